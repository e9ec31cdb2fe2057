//! Readings with a case to a row. They differ in their header, in which cells are the inputs and
//! the output, and in what becomes of the lines that have no separator.

use itertools::Itertools;

use super::cell_choice::{self, CellChoice};
use super::cut::{self, Cut};
use super::header::{self, Roles};
use super::row_builder::RowBuilder;
use super::separator::Separator;
use crate::table::cell::CellKind;
use crate::table::notes::{Doubt, Skip};
use crate::table::reading::{Price, Reading, Sink};
use crate::table::text::{Line, LineKind};

/// Bounds the work of giving columns their roles.
const MAX_NAMES: usize = 256;

pub fn propose(lines: &[Line], separator: Separator, offer: Sink) {
    let cuts = cut::cuts(lines, separator);
    readings(lines, &cuts, separator, offer);
    if let Some(first) = cuts.first()
        && separator == Separator::Gap
        && first.cells.len() <= 16
    {
        let aligned = cut::under(lines, first);
        readings(lines, &aligned, separator, &mut |mut reading| {
            reading.price += 3 * Price::from(reading.frame.is_empty());
            offer(reading);
        });
    }
}

/// Offers the readings of some cut lines, both with a header and without.
pub fn readings(lines: &[Line], cuts: &[Cut], separator: Separator, offer: Sink) {
    // A title above the header may have separators too.
    let is_sentence = |cut: &Cut| cut.line.kind() == LineKind::Sentence;
    let is_title = |cut: &&Cut| {
        cut.texts()
            .iter()
            .all(|it| !CellKind::of_rough(it).is_data())
    };
    let is_header = |cut: &Cut| !is_sentence(cut) && header::price(&cut.texts(), false) == Some(0);
    let at = cuts.iter().take(4).take_while(is_title).position(is_header);
    let after_prose = cuts.iter().take(4).position(|it| !is_sentence(it));
    let at = at.or(after_prose).unwrap_or(0);
    let Some(first) = cuts.get(at) else { return };
    let is_ruled = |cut: &Cut| lines.get(cut.at + 1).map(Line::kind) == Some(LineKind::Rule);
    let is_underlined =
        is_ruled(first) && (separator == Separator::Bar || !cuts.get(at + 1).is_some_and(is_ruled));
    let header = header::price(&first.texts(), is_underlined);
    if let Some(price) = header {
        let price = if price == 0 { 0 } else { price + first.price };
        with_header(lines, Some(first), &cuts[at..], separator, price, offer);
    }
    // Reading a sure header as a case is expensive.
    let price = Price::from(header == Some(0)) * (20 + 3 * cuts.len());
    with_header(lines, None, cuts, separator, price, offer);
}

fn with_header(
    lines: &[Line],
    header: Option<&Cut>,
    cuts: &[Cut],
    separator: Separator,
    price: Price,
    offer: Sink,
) {
    let mut shape = Reading::new(separator.layout(), price);
    let mut rest = Vec::new();
    for cut in cuts {
        let is_repeat = header.is_some_and(|it| it.text.trim() == cut.text.trim());
        if is_repeat
            || cut.line.kind() != LineKind::Sentence && header::is_unmistakable(&cut.texts())
        {
            shape.frame.push((cut.line.index, Skip::Header));
        } else if cut.texts().iter().all(|it| matches!(*it, "..." | "…")) {
            shape.frame.push((cut.line.index, Skip::Ellipsis));
        } else if cut.text.trim_matches([',', ';', '\t', ' ']).is_empty() {
            shape.frame.push((cut.line.index, Skip::EmptyRow));
        } else {
            rest.push(cut);
        }
    }
    let mut names = header.map(Cut::texts).unwrap_or_default();
    if names.len() > MAX_NAMES {
        names.clear();
    }
    let is_output_named = Roles::named(&names).is_some_and(|it| it.1);
    let offers_choice = names
        .last()
        .is_some_and(|it| it.contains(" | ") || it.contains(" or "));
    // A spreadsheet that quotes its header quotes every field.
    let is_quoted = header.is_some_and(|it| it.text.starts_with('"') && it.text.contains('\t'));
    shape.price += 4 * Price::from(is_quoted);
    let builder = RowBuilder {
        lines,
        cuts: &rest,
        separator,
        start: header.map_or(0, |it| it.at + 1),
    };
    let firm = cuts
        .iter()
        .filter(|it| !it.is_tentative && it.line.is_content());
    let has_loose = lines.iter().filter(|it| it.is_content()).count() > firm.count()
        && !matches!(separator, Separator::Space | Separator::Comma(_));
    for (pick, price) in cell_choice::all(&rest, &names, separator) {
        let is_simple = matches!(pick, CellChoice::First | CellChoice::Columns(_));
        for has_pictures in [false, is_simple && has_loose].into_iter().dedup() {
            let mut reading = shape.clone();
            reading.price += price + Price::from(has_pictures);
            reading.rows = builder.rows(&pick, has_pictures);
            for row in &mut reading.rows {
                row.offers_choice = offers_choice;
            }
            let first = reading.rows.iter_mut().find(|row| !row.is_tentative);
            if let Some(row) = first.filter(|row| row.inputs.len() > 1 && !is_output_named) {
                row.doubt = row.doubt.or(Some(Doubt::Columns));
            }
            offer(reading);
        }
    }
}
