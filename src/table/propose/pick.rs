//! Which cells of a row are its inputs and its output.

use itertools::Itertools;

use super::cut::Cut;
use super::header::Roles;
use super::separator::Separator;
use crate::table::cell::{Sort, parts};
use crate::table::notes::Doubt;
use crate::table::price;
use crate::table::reading::{Price, Row};
use crate::table::text::{mask, words};

#[derive(PartialEq)]
pub enum Pick {
    /// The first cell, and all the rest as one.
    First,
    /// All but the last as one, and the last.
    Last,
    /// Each but the last, and the last. A row should have this many cells, if any number.
    Columns(Option<usize>),
    /// The steps between the first and the last are left out.
    Ends,
    /// Several cases stand side by side.
    Across,
    Roles(Roles),
}

/// The ways to pick cells from rows under these names, each with its price.
pub fn all(cuts: &[&Cut], names: &[&str], separator: Separator) -> Vec<(Pick, Price)> {
    let widest = cuts.iter().map(|cut| cut.cells.len()).max().unwrap_or(0);
    let count = Some(names.len()).filter(|&it| it > 0);
    let two = if names.len() == 2 { 2 } else { 4 };
    let mut picks = match separator {
        _ if widest <= 2 => vec![(Pick::First, 0)],
        Separator::Comma(_) => vec![(Pick::Last, 0), (Pick::First, 5)],
        _ if separator.makes_columns() => vec![
            (Pick::Columns(count), 4 - two),
            (Pick::First, two),
            (Pick::Last, two + 1),
        ],
        _ => vec![
            (Pick::First, 0),
            (Pick::Last, 3),
            (Pick::Ends, 0),
            (Pick::Across, 2),
        ],
    };
    // The columns after the output may be notes.
    if !matches!(separator, Separator::Space | Separator::Comma(_)) {
        let roles = |output| Pick::Roles(Roles::new((0..output).collect(), output));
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
        picks.insert(0, (Pick::Roles(roles), 0));
    }
    picks
}

impl Pick {
    pub fn rows(&self, cut: &Cut) -> Vec<Row> {
        let (cells, last) = (cut.texts(), cut.cells.len() - 1);
        let row = |inputs: &[&str], output: &str| Row {
            is_tentative: cut.is_tentative,
            ..Row::new(cut.line, inputs, output, cut.price)
        };
        let columns = |count: Option<usize>| {
            let mut row = row(&cells[..last], cells[last]);
            row.price += 7 * Price::from(count.is_some_and(|it| it != cells.len()));
            row
        };
        vec![match self {
            Self::First => row(&cells[..1], cut.span(1, last)),
            Self::Last => Row {
                // The input holds the separator too.
                doubt: (last > 1 && !Sort::of(cut.span(0, last - 1)).is_data())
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
            Self::Roles(roles)
                if roles
                    .inputs
                    .iter()
                    .chain(&roles.outputs[..1])
                    .any(|&it| it > last) =>
            {
                columns(Some(roles.named).filter(|&it| it > 0))
            }
            Self::Roles(Roles {
                inputs,
                outputs,
                named,
            }) => {
                let own = |places: &[usize]| {
                    places
                        .iter()
                        .filter_map(|&it| cells.get(it).copied())
                        .collect_vec()
                };
                let accept = own(outputs)
                    .into_iter()
                    .filter(|it| !it.is_empty())
                    .collect_vec();
                let mut row = row(&own(inputs), &accept.join(" or "));
                if accept.len() > 1 {
                    row.accept = accept.into_iter().map(str::to_owned).collect();
                }
                let is_dropped =
                    |it: &usize| last >= *named && !inputs.contains(it) && !outputs.contains(it);
                without(row, &own(&(0..=last).filter(is_dropped).collect_vec()))
            }
        }]
    }
}

/// What a row leaves out is cheap if it is plainly a note.
fn without(mut row: Row, dropped: &[&str]) -> Row {
    let is_note = |text: &str| text.is_empty() || parts::is_note(text) || words::prose(text) > 1;
    row.price += 3 * dropped.len().min(1);
    for odd in dropped.iter().filter(|it| !is_note(it)).take(3) {
        row.price += price::alone(odd, Sort::of(odd)).max(3);
        row.doubt = Some(Doubt::Dropped);
    }
    row
}

/// Each text as the output of one case and the input of the next.
fn halves<'a>(texts: &[&'a str]) -> Option<Vec<&'a str>> {
    let mut halves = Vec::new();
    for text in texts {
        let at = |gap| {
            mask::split(text, gap)
                .into_iter()
                .filter(|it| !it.is_empty())
                .collect_array::<2>()
        };
        let pair = ["  ", "\t", "; ", ", "].into_iter().find_map(at);
        halves.extend(pair.filter(|pair| !parts::is_note(pair[1]))?);
    }
    Some(halves)
}
