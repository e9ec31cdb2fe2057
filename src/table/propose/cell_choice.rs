//! Which cells of a row are its inputs and its output.

use itertools::Itertools;

use super::cut::Cut;
use super::header::Roles;
use super::separator::Separator;
use crate::table::cell::{CellKind, trailing_note};
use crate::table::notes::Doubt;
use crate::table::price;
use crate::table::reading::{CaseRow, Price};
use crate::table::text::{mask, words};

#[derive(PartialEq)]
pub enum CellChoice {
    /// The first cell is the input, and all the rest are the output.
    First,
    /// The last cell is the output, and all the rest are one input.
    Last,
    /// The last cell is the output, and each other cell is an input. Holds the header's number of
    /// cells, if there is a header.
    Columns(Option<usize>),
    /// The steps between the first and the last are left out.
    Ends,
    /// Several cases stand side by side.
    Across,
    Roles(Roles),
}

/// The ways to pick cells from rows under these names, each with its price.
pub fn all(cuts: &[&Cut], names: &[&str], separator: Separator) -> Vec<(CellChoice, Price)> {
    let widest = cuts.iter().map(|cut| cut.cells.len()).max().unwrap_or(0);
    let count = Some(names.len()).filter(|&it| it > 0);
    let two = if names.len() == 2 { 2 } else { 4 };
    let mut picks = match separator {
        _ if widest <= 2 => vec![(CellChoice::First, 0)],
        Separator::Comma(_) => vec![(CellChoice::Last, 0), (CellChoice::First, 5)],
        _ if separator.makes_columns() => vec![
            (CellChoice::Columns(count), 4 - two),
            (CellChoice::First, two),
            (CellChoice::Last, two + 1),
        ],
        _ => vec![
            (CellChoice::First, 0),
            (CellChoice::Last, 3),
            (CellChoice::Ends, 0),
            (CellChoice::Across, 2),
        ],
    };
    // The columns after the output may be notes.
    if !matches!(separator, Separator::Space | Separator::Comma(_)) {
        let roles = |output| CellChoice::Roles(Roles::new((0..output).collect(), output));
        picks.extend((1..widest.saturating_sub(1).min(6)).map(|it| (roles(it), 3)));
    }
    // In `2 < 3` and `4 > 1`, the sign is the answer.
    let signs = cuts.iter().map(|cut| cut.span(1, 1));
    let is_sign = |sign: &str| sign.chars().all(|it| "<>=!≠≤≥".contains(it)) && sign != "=>";
    let mut said = None;
    if widest == 3 && signs.clone().all(is_sign) && !signs.clone().all_equal() {
        said = Some((Roles::new(vec![0, 2], 1), 6));
    } else if let Some((mut roles, says_output)) = Roles::named(names)
        && (names.len() > 2 || roles.outputs[0] == 0)
    {
        // What stands between two arrows is a step.
        if separator == Separator::Arrow {
            roles.inputs.truncate(1);
        }
        said = Some((roles, if says_output { 40 } else { 0 }));
    }
    if let Some((roles, other)) = said {
        picks.iter_mut().for_each(|pick| pick.1 += other);
        picks.insert(0, (CellChoice::Roles(roles), 0));
    }
    picks
}

impl CellChoice {
    pub fn rows(&self, cut: &Cut) -> Vec<CaseRow> {
        let (cells, last) = (cut.texts(), cut.cells.len() - 1);
        let row = |inputs: &[&str], output: &str| CaseRow {
            is_tentative: cut.is_tentative,
            ..CaseRow::new(cut.line, inputs, output, cut.price)
        };
        let columns = |count: Option<usize>| {
            let mut row = row(&cells[..last], cells[last]);
            row.price += 7 * Price::from(count.is_some_and(|it| it != cells.len()));
            row
        };
        vec![match self {
            Self::First => row(&cells[..1], cut.span(1, last)),
            Self::Last => CaseRow {
                // The input holds the separator too.
                doubt: (last > 1 && !CellKind::of(cut.span(0, last - 1)).is_data())
                    .then_some(Doubt::Leftover),
                ..row(&[cut.span(0, last - 1)], cells[last])
            },
            Self::Columns(count) => columns(*count),
            Self::Ends => without(row(&cells[..1], cells[last]), &cells[1..last.min(2)]),
            Self::Across if let Some(halves) = halves(&cells[1..last]) => {
                let cells = [cells[0]].into_iter().chain(halves).chain([cells[last]]);
                return cells.tuples().map(|(a, b)| row(&[a], b)).collect();
            }
            Self::Across => columns(Some(2)),
            Self::Roles(roles) => {
                let mut needed = roles.inputs.iter().chain(&roles.outputs[..1]);
                if needed.any(|&it| it > last) {
                    return vec![columns(Some(roles.named).filter(|&it| it > 0))];
                }
                let own = |places: &[usize]| {
                    let present = places.iter().filter_map(|&it| cells.get(it));
                    present.copied().collect_vec()
                };
                let mut accept = own(&roles.outputs);
                accept.retain(|it| !it.is_empty());
                let mut row = row(&own(&roles.inputs), &accept.join(" or "));
                if accept.len() > 1 {
                    row.accept = accept.into_iter().map(str::to_owned).collect();
                }
                let is_used = |it: &usize| roles.inputs.contains(it) || roles.outputs.contains(it);
                let dropped = (0..=last).filter(|it| last >= roles.named && !is_used(it));
                without(row, &own(&dropped.collect_vec()))
            }
        }]
    }
}

/// Charges a row for the cells that it drops. Those that are plainly notes cost less.
fn without(mut row: CaseRow, dropped: &[&str]) -> CaseRow {
    let is_note =
        |text: &str| text.is_empty() || trailing_note::is_note(text) || words::prose(text) > 1;
    row.price += 3 * dropped.len().min(1);
    for odd in dropped.iter().filter(|it| !is_note(it)).take(3) {
        row.price += price::alone(odd, CellKind::of(odd)).max(3);
        row.doubt = Some(Doubt::Dropped);
    }
    row
}

/// Splits each text into the output of one case and the input of the next.
fn halves<'a>(texts: &[&'a str]) -> Option<Vec<&'a str>> {
    let mut halves = Vec::new();
    for text in texts {
        let at = |gap| {
            let parts = mask::split(text, gap).into_iter();
            parts.filter(|it| !it.is_empty()).collect_array::<2>()
        };
        let pair = ["  ", "\t", "; ", ", "].into_iter().find_map(at);
        halves.extend(pair.filter(|pair| !trailing_note::is_note(pair[1]))?);
    }
    Some(halves)
}
