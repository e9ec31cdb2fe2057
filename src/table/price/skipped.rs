//! The price of the lines that no case explains.

use crate::table::cell::CellKind;
use crate::table::notes::{Doubt, Skip};
use crate::table::options::Layout;
use crate::table::reading::{Price, Reading};
use crate::table::text::{Fence, Line, LineKind, lines, words};

/// The price of skipping a line that looks like data. No sound row costs as much.
pub const DATA: Price = 14;

/// Why a line is skipped, at what price, and the doubt that this raises.
pub type Charge = (Skip, Price, Option<Doubt>);

/// What a reading makes of a line.
#[derive(Clone, Copy)]
enum Usage {
    Case,
    Frame(Skip),
    Unexplained,
}

/// Returns the position of each line that is part of no case, with why it is skipped.
pub fn unexplained(reading: &Reading, lines: &[Line]) -> Vec<(usize, Charge)> {
    let start = lines.first().map_or(0, |line| line.index);
    let count = lines.last().map_or(0, |line| line.index + 1 - start);
    let mut usages = vec![Usage::Unexplained; count];
    let frame = reading
        .frame
        .iter()
        .map(|&(at, why)| (at, Usage::Frame(why)));
    let cases = reading.rows.iter().flat_map(|row| &row.lines);
    for (index, usage) in frame.chain(cases.map(|&at| (at, Usage::Case))) {
        if let Some(slot) = usages.get_mut(index - start) {
            *slot = usage;
        }
    }
    let (first, last) = (&reading.rows[0], &reading.rows[reading.rows.len() - 1]);
    let has_values = first.inputs.iter().all(|it| CellKind::of(it).is_data());
    let header = reading.frame.iter().find(|it| it.1 == Skip::Header);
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
        match line.kind() {
            LineKind::Comment if words::comment(text).is_some_and(is_case) => {
                (Skip::Comment, 2, Some(Doubt::CommentedOut))
            }
            LineKind::Comment => (Skip::Comment, 1, None),
            // Only a Markdown table has a rule with bars in it.
            LineKind::Rule if reading.layout != Layout::Markdown && text.contains("-|") => {
                (Skip::Rule, 8, None)
            }
            LineKind::Rule => (Skip::Rule, 1, None),
            LineKind::Heading => (
                Skip::Heading,
                if is_label() { 10 } else { 2 + caption() },
                None,
            ),
            LineKind::Ellipsis | LineKind::Blank => (Skip::Ellipsis, 0, None),
            _ if has_fenced && line.fence == Fence::Outside && !is_case(text) => {
                (Skip::OutsideFence, 2, None)
            }
            LineKind::Sentence if !is_at_top && text.contains(" -> ") => {
                (Skip::Text, 6, Some(Doubt::Skipped))
            }
            LineKind::Sentence => (Skip::Text, 3 + caption(), None),
            _ if matches!(text, "{" | "}" | "};")
                || text.len() > 1 && text.trim_matches([',', ';']).is_empty() =>
            {
                (Skip::Punctuation, 6, None)
            }
            _ if is_at_top && has_values && is_names() => (Skip::Header, 7, None),
            LineKind::Title if is_at_top => (Skip::Text, 5, None),
            LineKind::Title => (Skip::Text, 8, Some(Doubt::Skipped)),
            _ if is_at_top && is_capital && header.is_some_and(|it| it.0 > line.index) => {
                (Skip::AboveHeader, 6, None)
            }
            LineKind::Data => (Skip::NoCase, DATA, Some(Doubt::Skipped)),
        }
    };
    let written = lines.iter().enumerate().filter(|it| !it.1.is_blank());
    let skipped = written.filter_map(|(at, line)| match usages[line.index - start] {
        Usage::Case => None,
        Usage::Frame(why) => Some((at, (why, 0, None))),
        Usage::Unexplained => Some((at, skip(line))),
    });
    skipped.collect()
}

/// Whether a comment or a line of prose is a case all the same.
fn is_case(text: &str) -> bool {
    let sides = text.split_once(" -> ").or(text.split_once(" => "));
    sides.is_some_and(|it| CellKind::of(it.0).is_data() && CellKind::of_rough(it.1).is_data())
}
