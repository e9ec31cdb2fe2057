//! Lines that comment on a table from outside its layout, and would mislead the choice of one.

use itertools::Itertools;

use super::lines::Line;
use super::notes::Notes;
use super::options::Layout;
use super::separator::{self, CONVINCING, ROW_LAYOUTS, SPACED_ARROW};
use super::{cell, mask, names, words};

/// Blanks a header with an arrow above rows that all have another separator.
pub fn drop_unlike_header(lines: &mut [Line], notes: &mut Notes) {
    let is_content = |line: &Line| !line.is_blank() && words::skip_reason(line).is_none();
    let Some(at) = lines.iter().position(is_content) else {
        return;
    };
    let text = &lines[at].text;
    let Ok(arrow) = separator::marks(Layout::Arrow, text)
        .into_iter()
        .exactly_one()
    else {
        return;
    };
    let cells = mask::between(text, [arrow.range]).into_iter();
    let cells: Vec<String> = cells.map(|it| text[it].trim().to_owned()).collect();
    let is_underlined = lines.get(at + 1).is_some_and(|it| words::is_rule(&it.text));
    let is_name = |text: &String| !text.is_empty() && !cell::starts_with_value(text);
    let is_header =
        names::are_input_and_output(&cells) || is_underlined && cells.iter().all(is_name);
    let all_have = |layout| {
        let rows = lines[at + 1..].iter().filter(|line| is_content(line));
        let has = rows.map(|line| separator::strength(layout, &line.text) >= CONVINCING);
        has.dedup().eq([true])
    };
    let has_arrow = |line: &Line| separator::strength(Layout::Arrow, &line.text) >= CONVINCING;
    if arrow.strength == SPACED_ARROW
        && is_header
        && !lines[at + 1..].iter().any(has_arrow)
        && ROW_LAYOUTS.into_iter().any(all_have)
    {
        notes.skip(&lines[at], "header");
        lines[at].text.clear();
    }
}

/// Blanks the footnotes that end a table, and the marks that point to them.
pub fn drop_footnotes(lines: &mut [Line], notes: &mut Notes) {
    const MAX_FOOTNOTES: usize = 8;
    let is_mark = |it: char| "*†‡".contains(it);
    for _ in 0..MAX_FOOTNOTES {
        let Some(at) = lines.iter().rposition(|line| !line.is_blank()) else {
            return;
        };
        let (above, [note, ..]) = lines.split_at_mut(at) else {
            return;
        };
        let text = note.text.trim();
        let words = text.trim_start_matches(is_mark);
        let mark = text[..text.len() - words.len()].to_owned();
        let is_row = |layout| separator::strength(layout, words.trim()) >= CONVINCING;
        if mark.is_empty()
            || !words::is_prose(words, 3)
            || [Layout::Arrow, Layout::Tab, Layout::Columns]
                .into_iter()
                .any(is_row)
        {
            return;
        }
        let length_without = |line: &Line| {
            let before = line.text.trim_end().strip_suffix(&mark)?;
            let is_pointer = !before.contains(is_mark) && cell::ends_in_data(before.trim_end());
            is_pointer.then_some(before.trim_end().len())
        };
        if !above.iter().any(|line| length_without(line).is_some()) {
            return;
        }
        for line in above {
            line.text
                .truncate(length_without(line).unwrap_or(line.text.len()));
        }
        notes.skip(note, "footnote");
        note.text.clear();
    }
}
