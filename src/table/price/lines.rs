//! The price of the lines that no case explains.

use crate::table::cell::Sort;
use crate::table::notes::Doubt;
use crate::table::options::Layout;
use crate::table::reading::{Price, Reading};
use crate::table::text::{Line, Look, Place, words};

/// The price of skipping a line that looks like data. No sound row costs as much.
pub const DATA: Price = 14;

pub struct Unexplained {
    pub at: usize,
    pub why: &'static str,
    pub price: Price,
    pub doubt: Option<Doubt>,
}

pub fn unexplained<'a>(
    reading: &Reading,
    lines: &'a [Line],
) -> impl Iterator<Item = Unexplained> + use<'a> {
    let start = lines.first().map_or(0, |line| line.index);
    // `Some("")` is a line of a case.
    let mut parts = vec![None; lines.last().map_or(0, |line| line.index + 1 - start)];
    let rows = reading
        .rows
        .iter()
        .flat_map(|row| &row.lines)
        .map(|&index| (index, ""));
    for (index, part) in reading.frame.iter().copied().chain(rows) {
        if let Some(slot) = parts.get_mut(index - start) {
            *slot = Some(part);
        }
    }
    let first_case = reading.rows.first().map_or(0, |row| row.line);
    let last_case = reading.rows.last().map_or(0, |row| row.line);
    let has_values = reading
        .rows
        .first()
        .is_some_and(|row| row.inputs.iter().all(|it| Sort::of(it).is_data()));
    let header = reading
        .frame
        .iter()
        .find(|it| it.1 == "header")
        .map(|it| it.0);
    let is_markdown = reading.layout == Layout::Markdown;
    let has_fenced = lines
        .iter()
        .any(|it| it.place == Place::InsideFence && !it.is_blank());
    let written = lines
        .iter()
        .enumerate()
        .filter(|(_, line)| !line.is_blank());
    written.filter_map(move |(at, line)| {
        let (why, price, doubt) = match parts[line.index - start] {
            Some("") => return None,
            Some(why) => (why, 0, None),
            // Only a table in Markdown has such a rule.
            None if line.look() == Look::Rule
                && !is_markdown
                && line.text().contains("-|") | line.text().contains("- |") =>
            {
                ("rule", 8, None)
            }
            None if header > Some(line.index)
                && line.number < first_case
                && line.look() == Look::Data
                && (line.text().starts_with(char::is_uppercase)
                    || line.text().starts_with("sep=")) =>
            {
                ("above the header", 6, None)
            }
            None => {
                let is_header = line.number < first_case
                    && has_values
                    && line.text().trim().contains(' ')
                    && !line.text().contains(char::is_numeric);
                let (why, price, doubt) =
                    skip(line, line.number < first_case, is_header, has_fenced);
                // A reading that passes over labels or captions has missed the shape.
                let is_between = (first_case..last_case).contains(&line.number)
                    && matches!(line.look(), Look::Heading | Look::Sentence);
                let is_label = line.look() == Look::Heading
                    && words::of(line.text()).all(|it| words::is_in(&it, "input output"))
                    && words::of(line.text()).count() == 1;
                let is_title = || words::mentions(line.text(), words::TITLE);
                (
                    why,
                    price
                        + if is_label {
                            8
                        } else if is_between && !is_title() {
                            3
                        } else {
                            0
                        },
                    doubt,
                )
            }
        };
        Some(Unexplained {
            at,
            why,
            price,
            doubt,
        })
    })
}

fn skip(
    line: &Line,
    is_at_top: bool,
    is_header: bool,
    has_fenced: bool,
) -> (&'static str, Price, Option<Doubt>) {
    let text = line.text().trim();
    // A line that is written to the reader may be a case all the same.
    let is_case = |text: &str| {
        let (input, output) = text
            .split_once(" -> ")
            .or_else(|| text.split_once(" => "))
            .unwrap_or_default();
        Sort::of(input).is_data()
            && Sort::of_rough(output).is_data()
            && !words::mentions(text, words::OUTPUT)
    };
    let is_name = || text.contains(char::is_alphabetic) && !text.starts_with(['"', '[']);
    match line.look() {
        Look::Comment if words::comment(text).is_some_and(is_case) => {
            ("comment", 2, Some(Doubt::CommentedOut))
        }
        Look::Comment => ("comment", 1, None),
        Look::Rule => ("rule", 1, None),
        Look::Heading => ("heading", 2, None),
        Look::Ellipsis | Look::Blank => ("ellipsis", 0, None),
        _ if has_fenced && line.place == Place::OutsideFence && !is_case(text) => {
            ("outside the code fence", 2, None)
        }
        Look::Sentence => (
            "text",
            3,
            (text.contains(" -> ") && !is_at_top).then_some(Doubt::Skipped),
        ),
        _ if matches!(text, "{" | "}" | "};")
            || text.len() > 1 && text.chars().all(|it| ",;".contains(it)) =>
        {
            ("punctuation", 6, None)
        }
        _ if is_header && is_name() => ("header", 7, None),
        Look::Title if is_at_top => ("text", 5, None),
        Look::Title => ("text", 8, Some(Doubt::Skipped)),
        Look::Data => ("fits no case", DATA, Some(Doubt::Skipped)),
    }
}
