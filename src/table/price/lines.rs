//! The price of the lines that no case explains.

use crate::table::cell::Sort;
use crate::table::notes::Doubt;
use crate::table::options::Layout;
use crate::table::reading::{Price, Reading};
use crate::table::text::{Line, Look, Place, lines, words};

/// The price of skipping a line that looks like data. No sound row costs as much.
pub const DATA: Price = 14;

/// Why a line is skipped, at what price, and whether that is doubtful.
pub type Skip = (&'static str, Price, Option<Doubt>);

/// Each such line's place.
pub fn unexplained(reading: &Reading, lines: &[Line]) -> Vec<(usize, Skip)> {
    let start = lines.first().map_or(0, |line| line.index);
    // `Some("")` is a line of a case.
    let mut parts = vec![None; lines.last().map_or(0, |line| line.index + 1 - start)];
    let rows = reading.rows.iter().flat_map(|row| &row.lines);
    for (index, part) in reading
        .frame
        .iter()
        .copied()
        .chain(rows.map(|&it| (it, "")))
    {
        if let Some(slot) = parts.get_mut(index - start) {
            *slot = Some(part);
        }
    }
    let (first, last) = (&reading.rows[0], &reading.rows[reading.rows.len() - 1]);
    let has_values = first.inputs.iter().all(|it| Sort::of(it).is_data());
    let header = reading.frame.iter().find(|it| it.1 == "header");
    let has_fenced = lines::has_fenced(lines);
    let skip = |line: &Line| {
        let (text, is_at_top) = (line.trimmed(), line.number < first.line);
        // A reading that passes over labels or captions has missed the shape.
        let is_between = (first.line..last.line).contains(&line.number);
        let caption = || 3 * Price::from(is_between && !words::mentions(text, words::TITLE));
        let is_label = || words::is_in(&words::of(text).collect::<String>(), "input output");
        let is_capital = text.starts_with(char::is_uppercase) || text.starts_with("sep=");
        let is_names = || {
            text.contains(' ')
                && words::of(text).count() > 0
                && !text.contains(char::is_numeric)
                && !text.starts_with(['"', '['])
        };
        match line.look() {
            Look::Comment if words::comment(text).is_some_and(is_case) => {
                ("comment", 2, Some(Doubt::CommentedOut))
            }
            Look::Comment => ("comment", 1, None),
            // Only a table in Markdown has such a rule.
            Look::Rule if reading.layout != Layout::Markdown && text.contains("-|") => {
                ("rule", 8, None)
            }
            Look::Rule => ("rule", 1, None),
            Look::Heading => ("heading", if is_label() { 10 } else { 2 + caption() }, None),
            Look::Ellipsis | Look::Blank => ("ellipsis", 0, None),
            _ if has_fenced && line.place == Place::OutsideFence && !is_case(text) => {
                ("outside the code fence", 2, None)
            }
            Look::Sentence if !is_at_top && text.contains(" -> ") => {
                ("text", 6, Some(Doubt::Skipped))
            }
            Look::Sentence => ("text", 3 + caption(), None),
            _ if matches!(text, "{" | "}" | "};")
                || text.len() > 1 && text.trim_matches([',', ';']).is_empty() =>
            {
                ("punctuation", 6, None)
            }
            _ if is_at_top && has_values && is_names() => ("header", 7, None),
            Look::Title if is_at_top => ("text", 5, None),
            Look::Title => ("text", 8, Some(Doubt::Skipped)),
            _ if is_at_top && is_capital && header.is_some_and(|it| it.0 > line.index) => {
                ("above the header", 6, None)
            }
            Look::Data => ("fits no case", DATA, Some(Doubt::Skipped)),
        }
    };
    let written = lines.iter().enumerate().filter(|it| !it.1.is_blank());
    let skipped = written.filter_map(|(at, line)| match parts[line.index - start] {
        Some("") => None,
        Some(why) => Some((at, (why, 0, None))),
        None => Some((at, skip(line))),
    });
    skipped.collect()
}

/// A line that is written to the reader may be a case all the same.
fn is_case(text: &str) -> bool {
    let sides = text.split_once(" -> ").or(text.split_once(" => "));
    sides.is_some_and(|it| Sort::of(it.0).is_data() && Sort::of_rough(it.1).is_data())
}
