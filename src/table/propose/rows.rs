//! Readings with a case to a row. They differ in their header, in which cells are the inputs and
//! the output, and in what becomes of the lines that have no separator.

use itertools::Itertools;

use super::build::{Builder, Pick};
use super::cut::{Cut, cuts, under_header};
use super::header::{self, Roles};
use super::separator::Separator;
use crate::table::cell::Sort;
use crate::table::notes::Doubt;
use crate::table::reading::{Offer, Price, Reading};
use crate::table::text::{Line, Look};

/// Bounds the work of giving columns their roles.
const MOST_NAMES: usize = 256;

pub fn propose(lines: &[Line], separator: Separator, offer: Offer) {
    let cuts = cuts(lines, separator);
    variants(lines, &cuts, separator, offer);
    if separator == Separator::Gap
        && let Some(cuts) = under_header(lines, &cuts)
    {
        variants(lines, &cuts, separator, offer);
    }
}

pub fn variants(lines: &[Line], cuts: &[Cut], separator: Separator, offer: Offer) {
    // A title above the header may have separators too.
    let at = cuts.iter().take(4).position(|cut| {
        cut.line.look() != Look::Sentence && header::price(&cut.texts(), &[], false) == Some(0)
    });
    let is_title = |cut: &Cut| cut.texts().iter().all(|it| !Sort::of_rough(it).is_data());
    let at = at.filter(|&at| cuts[..at].iter().all(is_title));
    let at = at
        .or_else(|| {
            cuts.iter().take(4).position(|cut| {
                cut.line.look() != Look::Sentence
                    && (cut.line.look() != Look::Heading || cut.cells.len() < 5)
            })
        })
        .unwrap_or(0);
    let Some(first) = cuts.get(at) else { return };
    let is_ruled = |cut: &Cut| {
        lines
            .get(cut.at + 1)
            .is_some_and(|it| it.look() == Look::Rule)
    };
    let is_underlined = is_ruled(first)
        && (first.text.contains(['|', '│', '║']) || !cuts.get(at + 1).is_some_and(is_ruled));
    let next = cuts.get(at + 1).map(Cut::texts).unwrap_or_default();
    let header = header::price(&first.texts(), &next, is_underlined);
    let header = header.map(|it| if it == 0 { 0 } else { it + first.price });
    let is_loose = |line: &&Line| matches!(line.look(), Look::Data | Look::Title);
    let has_loose = lines.iter().filter(is_loose).count()
        > cuts
            .iter()
            .filter(|it| !it.is_tentative && is_loose(&it.line))
            .count();
    let headers = header.map(|price| (Some(first), price)).into_iter();
    let headless = if header == Some(0) {
        20 + 3 * cuts.len()
    } else {
        0
    };
    for (header, price) in headers.chain([(None, headless)]) {
        let mut shape = Reading::new(separator.layout(), price);
        let mut rest = Vec::new();
        for cut in &cuts[if header.is_some() { at } else { 0 }..] {
            let texts = cut.texts();
            let is_repeat = header.is_some_and(|it| it.text.trim() == cut.text.trim());
            if is_repeat || cut.line.look() != Look::Sentence && header::is_unmistakable(&texts) {
                shape.frame.push((cut.line.index, "header"));
            } else if texts.iter().all(|it| matches!(*it, "..." | "…")) {
                shape.frame.push((cut.line.index, "ellipsis"));
            } else if cut.text.trim_matches([',', ';', '\t', ' ']).is_empty() {
                shape.frame.push((cut.line.index, "empty row"));
            } else {
                rest.push(cut);
            }
        }
        let names = header
            .map(Cut::texts)
            .filter(|names| names.len() <= MOST_NAMES)
            .filter(|names| {
                rest.iter()
                    .any(|it| it.cells.len() + 1 > names.len() || separator.makes_columns())
            })
            .unwrap_or_default();
        // A name such as `f(n, k)` says which column is the output.
        let is_output_named = names.len() > 1
            && (Roles::named(&names).1
                || names.iter().position(|it| it.contains('(')) == Some(names.len() - 1));
        // A spreadsheet that quotes its header quotes every field.
        shape.price += 4 * Price::from(
            separator == Separator::Tab
                && first.text == first.line.text()
                && first.text.starts_with('"')
                && header.is_some(),
        );
        let offers_choice = names
            .last()
            .is_some_and(|it| it.contains(" | ") || it.contains(" or "));
        for (pick, price) in picks(&rest, &names, separator) {
            let is_simple = matches!(pick, Pick::First | Pick::Columns)
                && !matches!(separator, Separator::Space | Separator::Comma(_));
            for has_pictures in [false, is_simple && has_loose].into_iter().dedup() {
                let mut reading = shape.clone();
                reading.price += price + Price::from(has_pictures);
                let builder = Builder {
                    lines,
                    separator,
                    pick: &pick,
                    has_pictures,
                    header: header.map(|it| it.at),
                    names: names.len(),
                };
                reading.rows = builder.rows(&rest);
                reading
                    .rows
                    .iter_mut()
                    .for_each(|row| row.offers_choice = offers_choice);
                if let Some(row) = reading
                    .rows
                    .iter_mut()
                    .find(|row| !row.is_tentative)
                    .filter(|row| row.inputs.len() > 1 && !is_output_named)
                {
                    row.doubt = row.doubt.or(Some(Doubt::Columns));
                }
                offer(reading);
            }
        }
    }
}

/// The ways to pick cells from these rows, each with its price.
fn picks(cuts: &[&Cut], names: &[&str], separator: Separator) -> Vec<(Pick, Price)> {
    let widest = cuts.iter().map(|cut| cut.cells.len()).max().unwrap_or(0);
    let (named, says_output) = match names {
        [] => (None, false),
        _ => {
            let (mut roles, says_output) = Roles::named(names);
            // What stands between two arrows is a step.
            roles.inputs.truncate(if separator == Separator::Arrow {
                1
            } else {
                names.len()
            });
            (Some(roles), says_output)
        }
    };
    let is_reversed = named.as_ref().is_some_and(|it| it.outputs[0] == 0);
    let mut picks = Vec::new();
    if names.len() > 2 || is_reversed {
        picks.extend(named.map(|roles| (Pick::Named(roles), 0)));
    }
    let other = if !picks.is_empty() && says_output {
        40
    } else {
        0
    };
    match separator {
        _ if widest <= 2 => picks.push((Pick::First, other)),
        Separator::Comma(_) => picks.extend([(Pick::Last, other), (Pick::First, other + 5)]),
        _ if separator.makes_columns() => {
            let two = if names.len() == 2 { 2 } else { 4 };
            picks.extend([
                (Pick::Columns, other + 4 - two),
                (Pick::First, other + two),
                (Pick::Last, other + two + 1),
            ]);
        }
        _ => picks.extend([
            (Pick::First, other),
            (Pick::Last, other + 3),
            (Pick::Ends, other),
            (Pick::Across, other + 2),
            (Pick::Columns, other + 6),
        ]),
    }
    // The columns after the output may be notes.
    if !matches!(separator, Separator::Space | Separator::Comma(_)) {
        let roles = |output| Roles {
            inputs: (0..output).collect(),
            outputs: vec![output],
        };
        picks.extend(
            (1..widest.saturating_sub(1).min(6))
                .map(|output| (Pick::Roles(roles(output)), other + 3)),
        );
    }
    // In `2 < 3` and `4 > 1`, the sign is the answer.
    let signs = || {
        cuts.iter().map(|cut| {
            cut.texts()
                .into_iter()
                .collect_array()
                .map(|[_, sign, _]| sign)
        })
    };
    let is_sign = |sign: Option<&str>| {
        sign.is_some_and(|it| it.chars().all(|it| "<>=!≠≤≥".contains(it)) && it != "=>")
    };
    if separator == Separator::Space && signs().all(is_sign) && !signs().all_equal() {
        picks.iter_mut().for_each(|pick| pick.1 += 6);
        picks.push((
            Pick::Roles(Roles {
                inputs: vec![0, 2],
                outputs: vec![1],
            }),
            0,
        ));
    }
    picks
}
