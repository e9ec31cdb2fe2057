//! Making cases of lines that are marked as the start of an input or of an output.
//!
//! Labels, prompts and captions all mark lines. Where only one side is marked, the other is what
//! lies between the marks.

use super::picture;
use crate::error::Error;
use crate::table::notes::Skip;
use crate::table::options::Layout;
use crate::table::reading::{CaseRow, Price, Reading};
use crate::table::text::{Line, LineKind, lines, words};

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Input,
    Output,
    /// Neither, as `Binary:` between `Input:` and `Output:`.
    Aside,
}

#[derive(Clone)]
pub struct Mark {
    /// The line's position in the table. One line may have two marks.
    pub at: usize,
    pub side: Side,
    /// The part of the cell that is on the marked line.
    pub rest: String,
}

impl Mark {
    pub fn new(at: usize, side: Side, rest: &str) -> Self {
        let rest = rest.to_owned();
        Self { at, side, rest }
    }
}

pub fn read(lines: &[Line], marks: &[Mark], layout: Layout, price: Price) -> Reading {
    let mut reading = Reading::new(layout, price);
    let has = |side| marks.iter().any(|mark| mark.side == side);
    let (has_inputs, has_outputs) = (has(Side::Input), has(Side::Output));
    let below = |index: usize| {
        let (at, next) = (marks[index].at, marks.get(index + 1));
        let run = &lines[at + 1..next.map_or(lines.len(), |it| it.at.max(at + 1))];
        // Markdown makes a heading of `Input` by underlining it.
        let is_rule = |line: &Line| line.is_divider() && line.text().starts_with(['-', '=']);
        let is_bare = marks[index].rest.is_empty() && !lines[at].text().contains(':');
        &run[usize::from(is_bare && run.first().is_some_and(is_rule))..]
    };
    // Markdown marks code by indenting it.
    let blocks = (0..marks.len()).filter(|&it| marks[it].rest.is_empty() || !has_outputs);
    let depth =
        |it| lines::margin(picture::body(below(it))).saturating_sub(lines[marks[it].at].indent());
    let code = match blocks.map(depth).min().unwrap_or(0) {
        depth if marks.iter().all(|it| it.rest.is_empty()) && has_inputs && has_outputs => depth,
        4.. => 4,
        _ => 0,
    };
    let mut open: Option<CaseRow> = None;
    let mut unclaimed = &lines[..marks.first().map_or(0, |mark| mark.at)];
    for (index, Mark { at, side, rest }) in marks.iter().enumerate() {
        let (line, run) = (&lines[*at], below(index));
        let next = marks.get(index + 1);
        let is_answered = next.is_some_and(|it| it.side == Side::Output);
        let is_caption = *side == Side::Input
            && !rest.is_empty()
            && (!has_outputs || !is_answered && run.iter().any(|it| it.kind() == LineKind::Data));
        let (own, text) = match is_caption || rest.is_empty() {
            true => (
                picture::body(run),
                picture::text(picture::body(run), line.indent() + code),
            ),
            false => continued(line, rest, if has_inputs { run } else { &[] }),
        };
        let covered = [line].into_iter().chain(own);
        match side {
            Side::Aside => reading
                .frame
                .extend(covered.map(|it| (it.index, Skip::Note))),
            Side::Input => {
                let mut row = open
                    .take()
                    .unwrap_or_else(|| CaseRow::new(line, &[], "", 0));
                row.price += if row.inputs.is_empty() { 1 } else { 3 };
                row.cover(covered);
                if is_caption {
                    row.inputs.push(rest.clone());
                    row.output = text;
                    row.price += if has_outputs || own.is_empty() { 6 } else { 2 };
                    reading.rows.push(row);
                } else {
                    row.inputs.push(text);
                    open = Some(row);
                }
            }
            Side::Output => {
                let lead = picture::lead(unclaimed);
                let unlabelled = || {
                    let price = if has_inputs { 8 + lead.len() } else { 3 };
                    let input = picture::text(lead, lines::margin(lead));
                    let mut row = CaseRow::new(lead.first()?, &[&input], "", price);
                    row.cover(lead);
                    Some(row)
                };
                if let Some(mut row) = open.take().or_else(unlabelled) {
                    let label = line.text().replace(rest, "");
                    row.cover(covered);
                    row.price += 1;
                    row.offers_choice = words::mentions(&label, "possible valid acceptable");
                    row.output = text;
                    reading.rows.push(row);
                }
            }
        }
        unclaimed = lines::after(run, own);
    }
    if let Some(row) = open.filter(|_| has_outputs) {
        reading.fault = Some(Error::new("this input has no output after it").on_line(row.line));
    }
    reading
}

/// Reads a cell that starts on its label's line. Returns the further lines that it takes, and its
/// text.
fn continued<'a>(label: &Line, rest: &str, run: &'a [Line]) -> (&'a [Line], String) {
    let column = label.text().trim_end().len().saturating_sub(rest.len());
    let own = lines::leading(run, |line| match line.kind() {
        LineKind::Data => true,
        LineKind::Blank => false,
        LineKind::Comment if line.text().contains(char::is_alphabetic) => false,
        _ => line.indent() >= column || words::is_or(line.text()),
    });
    let is_aligned = lines::margin(own) >= column;
    let margin = if is_aligned { column } else { label.indent() };
    let texts = [rest].into_iter().chain(own.iter().map(Line::text));
    (own, lines::block(texts, margin))
}
