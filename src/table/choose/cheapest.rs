//! The cheapest reading, and its nearest rival.

use std::cell::RefCell;

use crate::table::cell::clean::Keep;
use crate::table::error::Error;
use crate::table::options::{Layout, Options};
use crate::table::price::{self, Priced};
use crate::table::propose::{self, shown::First};
use crate::table::reading::{Price, Reading};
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

/// `None` if no reading has a case.
pub fn choose(lines: &[Line], options: &Options) -> Result<Option<Choice>, Error> {
    let layouts = match options.given_layout() {
        Some(layout) => vec![layout],
        None if lines.len() > 2 * SAMPLE => {
            let mut sampled = cheapest(&lines[..SAMPLE], options, &[])?;
            sampled.extend(cheapest(&lines[lines.len() / 2..][..SAMPLE], options, &[])?);
            // A sample may lack the heading of a group.
            let groups = sampled.first().map(|_| Layout::Groups);
            sampled
                .iter()
                .map(|it| it.reading.layout)
                .chain(groups)
                .collect()
        }
        None => Vec::new(),
    };
    let mut found = cheapest(lines, options, &layouts)?.into_iter();
    let skip = |line: &Line| match line.look() {
        Look::Blank => 0,
        look if look.is_prose() => 3,
        _ => price::lines::DATA,
    };
    Ok(found.next().map(|best| Choice {
        rival: found
            .next()
            .filter(|it| it.price < best.price + CLOSE)
            .map(|it| it.reading),
        ceiling: lines.iter().map(skip).sum(),
        best,
    }))
}

/// The cheapest reading, and perhaps the next with other cases. No `layouts` is any layout.
fn cheapest(lines: &[Line], options: &Options, layouts: &[Layout]) -> Result<Vec<Priced>, Error> {
    let found = RefCell::new(Vec::<Priced>::new());
    let keep = |reading: Reading| {
        if reading.rows.is_empty() {
            return;
        }
        let priced = price::of(reading, lines, options);
        let mut found = found.borrow_mut();
        found.push(priced);
        found.sort_by_key(|it| it.price);
        found.dedup_by(|a, b| a.reading.has_same_cases(&b.reading));
        found.truncate(2);
    };
    let first = First::of(options);
    let mut offer = |reading: Reading| match &first {
        Some(first) => shown(&reading, first, lines, options)
            .into_iter()
            .for_each(keep),
        None => {
            let bound = found.borrow().first().map(|best| best.price + CLOSE);
            if !reading.rows.is_empty() && bound.is_none_or(|it| price::floor(&reading, lines) < it)
            {
                keep(price::settle(reading, Keep::AllButNotes, options));
            }
        }
    };
    let wanted = |layout| layouts.is_empty() || layouts.contains(&layout);
    let is_known = |layout| layout != Layout::Pattern && wanted(layout);
    propose::readings(lines, options, &is_known, &mut offer)?;
    // Patterns are slow to try, so they are kept for a shown case that leaves a doubt.
    let is_settled = found
        .borrow()
        .first()
        .is_some_and(|it| it.doubts.is_empty());
    if first.is_some() && !is_settled && options.given_layout().is_none() {
        propose::readings(lines, options, &|it| it == Layout::Pattern, &mut offer)?;
    }
    Ok(found.into_inner())
}

/// The reading from the case that the user has shown, if it has that case.
fn shown(reading: &Reading, first: &First, lines: &[Line], options: &Options) -> Option<Reading> {
    /// A table has few rows above its first case.
    const REACH: usize = 64;
    let mut head = Reading::new(reading.layout, 0);
    let find = |(at, row): (usize, &crate::table::reading::Row)| {
        head.rows = vec![row.clone()];
        let is_raw_input = first.has_input(row);
        let keeps = [Keep::AllButNotes, Keep::All, Keep::FirstWord, Keep::Result];
        let fits = |keep: &Keep| {
            let settled = price::settle(head.clone(), *keep, options);
            settled.rows.first().is_some_and(|row| {
                (is_raw_input || first.has_input(row)) && first.has_output(row, reading.layout)
            })
        };
        Some((at, keeps.into_iter().find(fits)?))
    };
    let (at, keep) = reading.rows.iter().take(REACH).enumerate().find_map(find)?;
    let mut reading = reading.clone();
    let dropped = reading.rows.drain(..at).count();
    reading.rows[0].is_tentative = false;
    let start = reading.rows[0].lines.iter().copied().min()?;
    let above = lines.iter().take_while(|line| line.index < start);
    let framed = std::mem::take(&mut reading.frame);
    reading.frame = above
        .map(|line| (line.index, "before the first case"))
        .chain(framed)
        .collect();
    // Skipping to a later copy of the case would explain the lines before it for nothing.
    reading.price += price::lines::DATA * lines.partition_point(|line| line.index < start)
        + dropped
        + if keep == Keep::AllButNotes { 0 } else { 3 };
    Some(price::settle(reading, keep, options))
}
