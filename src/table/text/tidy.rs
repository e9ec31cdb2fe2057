//! Removes what a web page, an editor or Markdown added to a pasted table.

use super::lines::{Fence, Line};
use super::words;
use crate::html;
use crate::table::notes::{Doubt, Notes, Skip};

pub fn tidy(lines: &mut [Line], notes: &mut Notes) {
    for line in lines.iter_mut() {
        straighten(line, notes);
        // A whole row may be one code span.
        let span = line.text().trim().strip_prefix('`');
        let span = span.and_then(|it| it.strip_suffix('`'));
        if let Some(row) = span.filter(|it| !it.contains('`') && it.contains(" -> ")) {
            *line = line.with(row);
        }
    }
    unescape(lines);
    unquote(lines);
    mark_fences(lines, notes);
    dedent(lines);
    while drop_footnote(lines, notes).is_some() && notes.skipped.len() < 8 {}
}

/// Undoes HTML's escapes. A copy of a page's source has every `<` and `>` escaped, but other text
/// may have only its arrows escaped.
fn unescape(lines: &mut [Line]) {
    let has = |mark| lines.iter().any(|line| line.text().contains(mark));
    if has("-&gt;") {
        let is_source = !has("<") && !has(">") && !has("& ");
        for line in lines {
            *line = line.with(match is_source {
                true => html::unescape_markup(line.text()),
                false => line.text().replacen("-&gt;", "->", 1),
            });
        }
    }
}

/// Undoes typography: non-breaking spaces, and curly quotes around a value.
fn straighten(line: &mut Line, notes: &mut Notes) {
    const SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];
    if line.text().is_ascii() {
        return;
    }
    let mut text = line.text().to_owned();
    for (curly, straight) in [(['“', '”'], "\""), (['‘', '’'], "'")] {
        let Some((before, _)) = text.split_once(curly[0]) else {
            continue;
        };
        let word_before = before.strip_suffix(' ').unwrap_or(before);
        if !word_before.ends_with(char::is_alphanumeric) && !text.contains(['"', '\'']) {
            text = text.replace(curly, straight);
            notes.doubt(line.number, Doubt::CurlyQuotes);
        }
    }
    let mut quoted = text.split('"').skip(1).step_by(2);
    if quoted.any(|part| part.contains(SPACES)) {
        notes.doubt(line.number, Doubt::HardSpace);
    }
    *line = line.with(text.replace(SPACES, " "));
}

/// Removes the `> ` of a Markdown quotation that holds the whole table.
fn unquote(lines: &mut [Line]) {
    let written = || lines.iter().filter(|it| !it.is_blank()).map(Line::text);
    let is_quoted = |text: &str| text.starts_with("> ") || text == ">";
    // `> -> x` is a case about `>`.
    let is_case = |text: &str| matches!(text.split(' ').nth(1), Some(":" | "->" | "=>" | "→"));
    if written().count() > 1 && written().all(is_quoted) && !written().any(is_case) {
        for line in lines {
            *line = line.with(line.text().get(2..).unwrap_or_default());
        }
    }
}

/// Blanks each code fence, and tells every line which side of one it is on.
fn mark_fences(lines: &mut [Line], notes: &mut Notes) {
    // Tildes are also drawn in pictures, so they only count around a whole table.
    let first = lines.iter().find(|line| !line.is_blank());
    let has_tildes = first.is_some_and(|line| line.text().trim().starts_with("~~~"));
    let is_fence = |text: &str| {
        let language = text.trim_start_matches(if has_tildes { '~' } else { '`' });
        let is_name = |letter: char| letter.is_alphanumeric() || letter == '-';
        text.len() - language.len() >= 3 && language.trim().chars().all(is_name)
    };
    let mut fences = 0;
    for line in lines.iter_mut() {
        if is_fence(line.text().trim()) {
            fences += 1;
            notes.skip(line.number, line.text(), Skip::Fence);
            *line = line.with("");
        }
        line.fence = [Fence::Outside, Fence::Inside][fences % 2];
    }
    // With half a fence there is no telling which side is the table.
    if fences == 0 || fences % 2 == 1 {
        lines.iter_mut().for_each(|line| line.fence = Fence::Absent);
    }
}

/// Removes the spaces or tabs that every line starts with.
fn dedent(lines: &mut [Line]) {
    for padding in ['\t', ' '] {
        let depth = |text: &str| text.len() - text.trim_start_matches(padding).len();
        let written = lines.iter().filter(|it| !it.is_blank());
        let shared = written.map(|it| depth(it.text())).min().unwrap_or(0);
        for line in lines.iter_mut().filter(|_| shared > 0) {
            *line = line.with(&line.text()[shared.min(depth(line.text()))..]);
        }
    }
}

/// Blanks a footnote that ends the text, and the marks that point to it.
fn drop_footnote(lines: &mut [Line], notes: &mut Notes) -> Option<()> {
    let at = lines.iter().rposition(|line| !line.is_blank())?;
    let (above, below) = lines.split_at_mut(at);
    let (mark, words) = footnote(&below[0])?;
    let without = |line: &Line| {
        let before = line.text().trim_end().strip_suffix(mark)?.trim_end();
        let is_data = |it: char| it.is_alphanumeric() || "\"')]}".contains(it);
        (!before.contains(FOOTNOTE_MARKS) && before.ends_with(is_data)).then(|| line.with(before))
    };
    if words.contains(['→', '\t']) || words.contains("->") || words.contains("  ") {
        return None;
    }
    above.iter().find_map(without)?;
    for line in above {
        if let Some(bare) = without(line) {
            *line = bare;
        }
    }
    notes.skip(below[0].number, below[0].text(), Skip::Footnote);
    below[0] = below[0].with("");
    Some(())
}

const FOOTNOTE_MARKS: [char; 3] = ['*', '†', '‡'];

/// A footnote's mark and its words.
pub fn footnote(line: &Line) -> Option<(&str, &str)> {
    // Markdown needs a backslash before a star that starts a line.
    let text = line.text().trim().trim_start_matches('\\');
    let words = text.trim_start_matches(FOOTNOTE_MARKS);
    let mark = &text[..text.len() - words.len()];
    (!mark.is_empty() && words::prose(words) > 2).then_some((mark, words.trim()))
}
