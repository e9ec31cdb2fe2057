//! Making cases of lines that are marked as the start of an input or of an output.
//!
//! Labels, prompts and captions all mark lines. Where only one side is marked, the other is what
//! lies between the marks.

use itertools::Itertools;

use super::picture;
use crate::table::error::Error;
use crate::table::notes::Doubt;
use crate::table::reading::{Reading, Row};
use crate::table::text::{Line, Look, lines, words};

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Input,
    Output,
    /// Neither, as `Binary:` between `Input:` and `Output:`.
    Aside,
}

#[derive(Clone)]
pub struct Mark {
    /// The line's place in the table. One line may have two marks.
    pub at: usize,
    pub side: Side,
    /// What the line holds of the cell.
    pub rest: String,
}

pub fn read(lines: &[Line], marks: &[Mark], mut reading: Reading) -> Reading {
    let has = |side| marks.iter().any(|mark| mark.side == side);
    let (has_inputs, has_outputs) = (has(Side::Input), has(Side::Output));
    let ends = marks
        .iter()
        .skip(1)
        .map(|mark| mark.at)
        .chain([lines.len()]);
    let sections = marks
        .iter()
        .zip(ends)
        .map(|(mark, end)| (mark, &lines[mark.at + 1..end.max(mark.at + 1)]))
        .collect_vec();
    // Markdown marks code by indenting it.
    let is_code = |(mark, run): &(&Mark, &[Line])| {
        let first = lines::paragraphs(run).next().unwrap_or_default();
        !mark.rest.is_empty() && has_outputs || lines::margin(first) >= lines[mark.at].indent() + 4
    };
    let is_set_off = |(mark, run): &(&Mark, &[Line])| {
        mark.rest.is_empty() && mark.side == Side::Input || run.first().is_some_and(Line::is_blank)
    };
    let depth = |(mark, run): &(&Mark, &[Line])| {
        lines::margin(picture::body(run)).saturating_sub(lines[mark.at].indent())
    };
    let code = match sections.iter().all(|it| it.0.rest.is_empty()) && has_inputs && has_outputs {
        true => sections.iter().map(depth).min().unwrap_or(0),
        false if sections.iter().all(is_code) && sections.iter().any(is_set_off) => 4,
        false => 0,
    };
    let mut open: Option<Row> = None;
    let mut unclaimed = &lines[..marks.first().map_or(0, |mark| mark.at)];
    for (index, &(mark, run)) in sections.iter().enumerate() {
        let line = &lines[mark.at];
        // Markdown makes a heading of `Input` by underlining it.
        let is_underlined = !line.text().contains(':')
            && mark.rest.is_empty()
            && run
                .first()
                .is_some_and(|it| it.look() == Look::Rule && it.text().starts_with(['-', '=']));
        let run = &run[usize::from(is_underlined)..];
        let next = marks.get(index + 1).map(|it| it.side);
        let is_caption = mark.side == Side::Input
            && !mark.rest.is_empty()
            && (!has_outputs
                || next != Some(Side::Output) && run.iter().any(|it| it.look() == Look::Data));
        let own = match mark.side {
            _ if is_caption => picture::body(run),
            _ if mark.rest.is_empty() => picture::body(run),
            _ if !has_inputs => &[],
            _ => {
                &run[..run
                    .iter()
                    .take_while(|it| goes_on(it, line, &mark.rest))
                    .count()]
            }
        };
        let text = match &mark.rest {
            rest if rest.is_empty() || is_caption => picture::text(own, line.indent() + code),
            rest => {
                let column = column(line, rest);
                let margin = if lines::margin(own) >= column {
                    column
                } else {
                    line.indent()
                };
                lines::block(
                    [rest.as_str()]
                        .into_iter()
                        .chain(own.iter().map(Line::text)),
                    margin,
                )
            }
        };
        match (mark.side, &mut open) {
            (Side::Aside, _) => reading
                .frame
                .extend([line].into_iter().chain(own).map(|it| (it.index, "note"))),
            (Side::Input, open) => {
                let row = open.get_or_insert_with(|| Row::new(line, Vec::new(), String::new()));
                row.price += 1 + if row.inputs.is_empty() { 0 } else { 2 };
                row.cover([line].into_iter().chain(own));
                row.inputs.push(if is_caption {
                    mark.rest.clone()
                } else {
                    text.clone()
                });
                if is_caption && let Some(row) = open.take() {
                    reading.rows.push(Row {
                        output: text,
                        price: row.price + 2 + 4 * usize::from(has_outputs || own.is_empty()),
                        ..row
                    });
                }
            }
            (Side::Output, open) => {
                let lead = picture::lead(unclaimed);
                let unlabelled = lead.first().map(|first| {
                    let mut row = Row::new(
                        first,
                        vec![picture::text(lead, lines::margin(lead))],
                        String::new(),
                    );
                    row.cover(lead);
                    row.price = if has_inputs { 8 + lead.len() } else { 3 };
                    row
                });
                if let Some(mut row) = open.take().or(unlabelled) {
                    row.cover([line].into_iter().chain(own));
                    let is_ragged = !mark.rest.is_empty()
                        && own.iter().any(|it| it.indent() < column(line, &mark.rest));
                    row.doubt = is_ragged.then_some(Doubt::RunsOn);
                    row.price += 1;
                    row.offers_choice = words::mentions(
                        &line.text().replace(&mark.rest, ""),
                        "possible valid acceptable",
                    );
                    reading.rows.push(Row {
                        output: text,
                        ..row
                    });
                }
            }
        }
        unclaimed = &run[own
            .last()
            .map_or(0, |last| run.partition_point(|it| it.index <= last.index))..];
    }
    if let Some(row) = open.filter(|_| has_outputs) {
        reading.fault = Some(Error::new("this input has no output after it").on_line(row.line));
    }
    reading
}

/// The column at which a mark's cell starts.
fn column(line: &Line, rest: &str) -> usize {
    line.text().trim_end().len().saturating_sub(rest.len())
}

/// Whether a line is more of a cell that started on its label's line.
fn goes_on(line: &Line, label: &Line, rest: &str) -> bool {
    let is_aligned = line.indent() >= column(label, rest);
    match line.look() {
        Look::Data => true,
        Look::Blank => false,
        Look::Comment | Look::Rule => is_aligned && !line.text().contains(char::is_alphabetic),
        _ => is_aligned || words::is_or(line.text()),
    }
}
