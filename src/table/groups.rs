//! Inputs listed under a truthy heading and a falsy one.

use itertools::Itertools;

use super::lines::{self, Line, Place};
use super::notes::Notes;
use super::options::Layout;
use super::row::Row;
use super::separator::{self, CONVINCING};
use super::words::{self, INPUT, OUTPUT, TITLE};
use super::{cell, mask};

/// The truth that a heading announces, and any inputs on the same line.
pub fn heading(line: &Line) -> Option<(bool, &str)> {
    let text = words::undecorated(&line.text);
    let (name, rest) = text.split_once(':').unwrap_or((text, ""));
    let rest = rest.strip_prefix("**").unwrap_or(rest).trim();
    let is_plain = |it: char| it.is_alphanumeric() || " ,.()/-*`'’".contains(it);
    let before_colon = line.text.trim().split(':').next().unwrap_or_default();
    let has_columns = before_colon.contains('\t') || before_colon.contains("  ");
    if name.len() > 120 || name.ends_with(' ') || !name.chars().all(is_plain) || has_columns {
        return None;
    }
    let words: Vec<String> = words::of(name).collect();
    let stated = words.iter().filter_map(|word| match word.as_str() {
        "valid" | "yes" => Some(true),
        "invalid" => Some(false),
        "no" if words.len() == 1 => Some(false),
        word => words::truth(word),
    });
    let truth = stated.dedup().exactly_one().ok()?;
    let is_negated = words.iter().any(|word| words::is_in(word, "not non never"));
    let is_filler = |word: &&String| {
        let lists = [
            TITLE,
            INPUT,
            OUTPUT,
            "value should be must give the all these are for a",
        ];
        lists.iter().any(|list| words::is_in(word, list))
    };
    let has_digit = name.contains(|it: char| it.is_ascii_digit());
    let is_bare = words.iter().filter(|word| !is_filler(word)).count() == 1 && !has_digit;
    let says_truthy_or_falsy = says_truthy_or_falsy(name);
    let is_marked = text.contains(':') || text.len() < line.text.trim().len();
    let is_heading = if rest.is_empty() {
        is_marked
            || is_bare
                && (says_truthy_or_falsy || words.len() > 1 || name.starts_with(char::is_uppercase))
            || line.place == Place::OutsideFence
            || says_truthy_or_falsy && words::is_prose(name, 4)
    } else {
        // `true: 4` is a row of a colon table.
        is_bare && (says_truthy_or_falsy || words.len() > 1 || rest.contains(", "))
    };
    // In `Falsy (not sorted):` the `not` describes the inputs.
    let is_flipped = is_negated && truth && !name.contains('(');
    is_heading.then_some((truth != is_flipped, rest))
}

fn says_truthy_or_falsy(text: &str) -> bool {
    words::mentions(text, "truthy falsy falsey")
}

struct Group<'a> {
    truth: bool,
    heading: &'a Line,
    inline: &'a str,
    body: &'a [Line],
    is_fenced: bool,
}

impl Group<'_> {
    fn items(&self) -> impl Iterator<Item = &Line> {
        self.body
            .iter()
            .filter(|line| !line.is_blank() && self.aside(line).is_none())
    }

    /// Why a line of the group is no input.
    fn aside(&self, line: &Line) -> Option<&'static str> {
        if self.is_fenced && line.place == Place::OutsideFence {
            return Some("outside the code fence");
        }
        // Strokes and words are inputs too, unless they are plainly not.
        match words::skip_reason(line)? {
            "rule" if line.number > self.heading.number + 1 || self.heading.text.contains(':') => {
                None
            }
            "heading" if !line.text.trim_end().ends_with(':') => None,
            why => Some(why),
        }
    }
}

/// The lines before the first heading, and the groups.
fn split(lines: &[Line]) -> (&[Line], Vec<Group<'_>>) {
    let mut preamble = &lines[..0];
    let mut groups = Vec::new();
    // Under `Truthy:`, a bare `True` is an input and `# not valid` a comment.
    let style = |line: &Line| {
        (
            line.text.trim_start().starts_with(['#', '/']),
            line.text.contains(':'),
        )
    };
    let usual = lines
        .iter()
        .find(|line| heading(line).is_some() && says_truthy_or_falsy(&line.text));
    let usual = usual
        .or_else(|| lines.iter().find(|line| heading(line).is_some()))
        .map(style);
    let is_in_style = |line: &Line| {
        says_truthy_or_falsy(&line.text)
            || Some(style(line)) == usual
            || style(line) == (false, true)
    };
    for run in lines.chunk_by(|_, next| heading(next).is_none() || !is_in_style(next)) {
        match heading(&run[0]).filter(|_| is_in_style(&run[0])) {
            Some((truth, inline)) => groups.push(Group {
                truth,
                heading: &run[0],
                inline,
                body: &run[1..],
                is_fenced: run[1..].iter().any(Line::is_fenced_text),
            }),
            None => preamble = run,
        }
    }
    (preamble, groups)
}

/// Whether the table is groups of bare inputs, rather than rows of `rival` under headings.
pub fn fits(lines: &[Line], rival: Option<Layout>, notes: &mut Notes) -> bool {
    let (preamble, groups) = split(lines);
    let is_empty = |group: &Group| group.inline.is_empty() && group.items().next().is_none();
    // When `True` is an output below its input, the last one heads nothing.
    let has_input_before = preamble
        .iter()
        .any(|line| !line.is_blank() && words::skip_reason(line).is_none());
    if groups
        .last()
        .is_none_or(|last| is_empty(last) && has_input_before)
    {
        return false;
    }
    // `Assume that the input is valid:` starts no group.
    if groups.iter().map(|group| group.truth).all_equal()
        && !says_truthy_or_falsy(&groups[0].heading.text)
        && rival.is_some()
    {
        return false;
    }
    let Some(rival) = rival else { return true };
    let (mut items, mut rows, mut agreeing) = (0, 0, 0);
    for group in &groups {
        for line in group.items() {
            items += 1;
            let marks = separator::marks(rival, &line.text);
            if let Some(mark) = marks.first().filter(|mark| mark.strength >= CONVINCING) {
                let output = line.text[mark.range.end..].trim();
                let word = output.split_whitespace().next().unwrap_or_default();
                rows += usize::from(
                    mark.range.start > 0 && !output.is_empty() && !cell::is_comment(output),
                );
                agreeing += usize::from(words::yes_or_no(word) == Some(group.truth));
            }
        }
    }
    let is_rows = agreeing * 2 > items || rows == items && items > 0 && rival != Layout::Columns;
    if agreeing * 2 <= items && rows * 2 > items {
        let reading = if is_rows {
            "an input and an output"
        } else {
            "one input"
        };
        let message = format!("each line under this heading was read as {reading}");
        notes.warn_of_shape(groups[0].heading.number, message);
    }
    !is_rows
}

pub fn read(lines: &[Line], notes: &mut Notes) -> Vec<Row> {
    let (preamble, groups) = split(lines);
    for line in preamble {
        match words::skip_reason(line) {
            Some(why) => notes.skip(line, why),
            None if line.is_blank() || words::is_prose(&line.text, 2) => notes.skip(line, "text"),
            None => notes.skip_with_warning(line, "under no truthy or falsy heading"),
        }
    }
    let has_pictures = has_pictures(&groups, notes);
    let is_one_line_each = groups
        .iter()
        .all(|it| it.items().count() + usize::from(!it.inline.is_empty()) == 1);
    let mut rows = Vec::new();
    for group in &groups {
        let mut inputs: Vec<(usize, String)> = Vec::new();
        if group.inline.is_empty() {
            notes.skip(group.heading, "heading");
        } else {
            inputs.push((group.heading.number, group.inline.to_owned()));
        }
        for paragraph in lines::paragraphs(group.body) {
            if has_pictures && paragraph.len() > 1 {
                let margin = paragraph.iter().map(Line::indent).min().unwrap_or(0);
                let picture = lines::block(paragraph.iter().map(|line| line.text.as_str()), margin);
                inputs.push((paragraph[0].number, picture));
            } else {
                inputs.extend(paragraph.iter().filter_map(|line| item(group, line, notes)));
            }
        }
        if is_one_line_each
            && let [(line, text)] = &inputs[..]
            && let Some(listed) = listed(text)
        {
            let message = "each item of this line was read as a case; if they are one case's inputs, put them in round brackets";
            notes.warn(*line, message);
            inputs = listed
                .into_iter()
                .map(|item| (*line, item.to_owned()))
                .collect();
        }
        let output = if group.truth { "truthy" } else { "falsy" };
        let row = |(line, input)| Row::new(line, vec![input], output.to_owned());
        rows.extend(inputs.into_iter().map(row));
    }
    rows
}

fn item(group: &Group, line: &Line, notes: &mut Notes) -> Option<(usize, String)> {
    match group.aside(line) {
        Some("heading") => {
            notes.skip(line, "heading");
            let message = "this heading says neither truthy nor falsy, so the group above goes on; add one of the two words";
            notes.warn(line.number, message);
        }
        Some("ellipsis") => notes.skip_with_warning(line, "ellipsis"),
        Some(why) => notes.skip(line, why),
        None => {
            if words::is_rule(&line.text)
                && line.text.trim().chars().all(|it| it == '-' || it == '=')
            {
                notes.warn_of_shape(line.number, "read as an input, but it may be a rule");
            }
            return Some((line.number, line.text.trim().to_owned()));
        }
    }
    None
}

/// The items of `1, 2, 3` or `1 2 3`.
fn listed(text: &str) -> Option<Vec<&str>> {
    let mut items = mask::split(text, ",");
    if items.len() == 1 {
        items = mask::split(text, " ");
        items.retain(|item| !item.is_empty());
        items
            .iter()
            .all(|item| cell::is_value(item))
            .then_some(())?;
    }
    items.pop_if(|last| matches!(*last, "" | "..." | "…"));
    (items.len() > 1).then_some(items)
}

/// Whether blank lines, not line ends, separate the inputs.
fn has_pictures(groups: &[Group], notes: &mut Notes) -> bool {
    let is_tall = |paragraph: &&[Line]| {
        let is_whole = |line: &Line| {
            line.text.trim_start().starts_with(['"', '[', '('])
                && cell::starts_with_value(line.text.trim())
        };
        paragraph.len() > 1 && !paragraph.iter().any(is_whole)
    };
    let tall = |group: &Group| lines::paragraphs(group.body).filter(is_tall).count();
    let Some(group) = groups.iter().find(|group| tall(group) > 1) else {
        return false;
    };
    let mut paragraphs = groups
        .iter()
        .flat_map(|group| lines::paragraphs(group.body));
    let are_grids =
        paragraphs.all(|lines| lines.iter().map(|it| it.text.chars().count()).all_equal());
    let unit = if are_grids { "paragraph" } else { "line" };
    let message = format!(
        "each {unit} under this heading was read as one input; quotes around each input settle it"
    );
    notes.warn(group.heading.number, message);
    are_grids
}
