//! The cheapest reading, and its nearest rival.

use std::cell::RefCell;

use itertools::Itertools;

use crate::table::cell::Sort;

use crate::table::error::Error;
use crate::table::options::{Layout, Options};
use crate::table::price::{self, Priced};
use crate::table::propose::{self, shown::First};
use crate::table::reading::{Price, Reading, Row};
use crate::table::text::{Line, Look};

/// A reading that costs less than this more than the cheapest could well be the right one.
const CLOSE: Price = 3;
/// Every layout is tried on so many lines of a long table, and only the likeliest on all of it.
const SAMPLE: usize = 400;

pub struct Choice {
    pub best: Priced,
    /// A close reading with other cases.
    pub rival: Option<Reading>,
    /// The price of skipping every line.
    pub ceiling: Price,
}

impl Choice {
    /// Whether any text might have been read as well: it has no marks of a table, and saves little.
    pub fn is_guess(&self, lines: &[Line]) -> bool {
        let reading = &self.best.reading;
        let is_data = |text: &String| Sort::of(text).is_data();
        let is_lone = matches!(&reading.rows[..], [row] if row.lines.len() > 2 && !row.inputs.iter().all(is_data));
        let (first, last) = (
            reading.rows[0].line,
            reading.rows[reading.rows.len() - 1].line,
        );
        let between = self
            .best
            .skipped
            .iter()
            .filter(|it| it.1 == "text" && (first..last).contains(&lines[it.0].number));
        let is_in_prose = reading.rows.iter().all(|row| row.lines.len() == 1)
            && between.count() * 2 > reading.rows.len();
        // One picture could be cut anywhere into two.
        let is_cut = |(row, next): (&Row, &Row)| {
            let is_apart = row.lines.iter().all(|it| it + 1 < next.lines[0]);
            row.inputs.iter().any(|it| Sort::of(it) == Sort::Picture)
                && !(is_apart && is_data(&row.output))
        };
        !reading.layout.is_marked()
            && (self.best.price * 5 > self.ceiling * 3
                || is_lone
                || is_in_prose
                || reading.is_bare && reading.rows.iter().tuple_windows().any(is_cut)
                || price::is_arbitrary(reading))
    }
}

/// `None` if no reading has a case.
pub fn choose(lines: &[Line], options: &Options) -> Result<Option<Choice>, Error> {
    let layouts = match options.given_layout() {
        Some(layout) => vec![layout],
        None if lines.len() > 2 * SAMPLE => {
            let mut sampled = cheapest(&lines[..SAMPLE], options, &[])?;
            sampled.extend(cheapest(&lines[lines.len() / 2..][..SAMPLE], options, &[])?);
            // A sample may lack the heading of a group.
            let groups = sampled.first().map(|_| Layout::Groups);
            sampled.iter().map(|it| it.1.layout).chain(groups).collect()
        }
        None => Vec::new(),
    };
    let mut found = cheapest(lines, options, &layouts)?.into_iter();
    let skip = |line: &Line| match line.look() {
        Look::Blank => 0,
        look if look.is_prose() => 3,
        _ => price::lines::DATA,
    };
    Ok(found.next().map(|(price, best)| Choice {
        rival: found
            .next()
            .filter(|it| {
                it.0 < price + CLOSE && (best.layout != Layout::Blocks || it.1.layout.is_marked())
            })
            .map(|it| it.1),
        ceiling: lines.iter().map(skip).sum(),
        best: price::itemised(best, price, lines, options),
    }))
}

/// The cheapest reading, and perhaps the next with other cases. No `layouts` is any layout.
fn cheapest(
    lines: &[Line],
    options: &Options,
    layouts: &[Layout],
) -> Result<Vec<(Price, Reading)>, Error> {
    let found = RefCell::new(Vec::<(Price, Reading)>::new());
    let keep = |reading: Reading| {
        if reading.rows.is_empty() {
            return;
        }
        let mut found = found.borrow_mut();
        found.push((price::of(&reading, lines), reading));
        found.sort_by_cached_key(|it| it.0);
        found.dedup_by(|a, b| a.1.has_same_cases(&b.1));
        found.truncate(2);
    };
    let first = First::of(options);
    let mut offer = |reading: Reading| match &first {
        Some(first) => shown(&reading, first, lines, options)
            .into_iter()
            .for_each(keep),
        None => {
            let bound = found.borrow().first().map(|best| best.0 + CLOSE);
            if !reading.rows.is_empty() && bound.is_none_or(|it| price::floor(&reading, lines) < it)
            {
                keep(price::settle(reading, false, options));
            }
        }
    };
    let wanted = |layout| layouts.is_empty() || layouts.contains(&layout);
    propose::readings(lines, options, &wanted, &mut offer)?;
    Ok(found.into_inner())
}

/// What a reading gives from the case that the user has shown on, if it has that case.
fn shown(reading: &Reading, first: &First, lines: &[Line], options: &Options) -> Vec<Reading> {
    /// A table has few rows above its first case.
    const REACH: usize = 64;
    let from = |at: usize| {
        let mut reading = Reading {
            rows: reading.rows[at..].to_vec(),
            fault: None,
            ..reading.clone()
        };
        reading.rows[0].is_tentative = false;
        let start = reading.rows[0].lines.iter().copied().min()?;
        let above = &lines[..lines.partition_point(|line| line.index < start)];
        reading.frame.splice(
            ..0,
            above
                .iter()
                .map(|line| (line.index, "before the first case")),
        );
        // Skipping to a later copy of the case would explain the lines before it for nothing.
        reading.price +=
            price::lines::DATA * above.iter().filter(|it| it.look() == Look::Data).count() + at;
        let narrowed =
            |keeps_notes| first.narrowed(price::settle(reading.clone(), keeps_notes, options));
        [false, true]
            .map(narrowed)
            .into_iter()
            .find(|it| !it.is_empty())
    };
    let rows = reading.rows.iter().take(REACH);
    let mut readings = rows
        .positions(|row| first.may_be(row, reading.layout))
        .take(3)
        .find_map(from)
        .unwrap_or_default();
    // The user has said what sort of thing an input is.
    for reading in &mut readings {
        let is_data = |row: &Row| {
            row.inputs
                .iter()
                .all(|it| it.is_empty() || Sort::of(it).is_data())
        };
        let unlike = reading.rows.iter().filter(|row| !is_data(row)).count();
        reading.price += if is_data(&reading.rows[0]) {
            8 * unlike
        } else {
            0
        };
    }
    readings
}
