//! The cheapest reading, and its nearest rival.

use crate::error::Error;
use crate::table::cell::multiline;
use crate::table::first_case::{self, FirstCase};
use crate::table::options::{Layout, Options};
use crate::table::price::{self, Priced};
use crate::table::propose;
use crate::table::reading::{Price, Reading};
use crate::table::text::{Line, LineKind};

/// A reading whose price is within this of the cheapest could well be the right one.
const CLOSE: Price = 3;
/// In a long table, every layout is tried on this many lines, and only the likeliest on all of
/// them.
const SAMPLE: usize = 400;

pub struct Cheapest {
    pub best: Priced,
    /// A close reading with other cases.
    pub rival: Option<Reading>,
    /// The price of skipping every line.
    pub ceiling: Price,
}

impl Cheapest {
    /// Whether the reading may be chance: its layout has no distinctive marks, and it costs little
    /// less than skipping every line.
    pub fn is_guess(&self) -> bool {
        let reading = &self.best.reading;
        !reading.layout.is_marked()
            && (self.best.price * 5 > self.ceiling * 3 || price::is_arbitrary(reading))
    }
}

/// `None` if no reading has a case.
pub fn choose(lines: &[Line], options: &Options) -> Result<Option<Cheapest>, Error> {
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
    let skip = |line: &Line| match line.kind() {
        LineKind::Blank => 0,
        kind if kind.is_prose() => 3,
        _ => price::skipped::DATA,
    };
    let Some((price, best)) = found.next() else {
        return Ok(None);
    };
    // Labels leave no doubt, unless the rival has marks of its own.
    let is_open = |rival: &Reading| best.layout != Layout::Blocks || rival.layout.is_marked();
    let rival = found.find(|it| it.0 < price + CLOSE && is_open(&it.1));
    Ok(Some(Cheapest {
        rival: rival.map(|it| it.1),
        ceiling: lines.iter().map(skip).sum(),
        best: price::itemised(best, price, lines, options),
    }))
}

/// Returns the cheapest reading, and perhaps the next that has other cases. If `layouts` is empty,
/// all are tried.
fn cheapest(
    lines: &[Line],
    options: &Options,
    layouts: &[Layout],
) -> Result<Vec<(Price, Reading)>, Error> {
    let mut found: Vec<(Price, Reading)> = Vec::new();
    let first = FirstCase::of(options);
    let wanted = |layout| layouts.is_empty() || layouts.contains(&layout);
    let mut offer = |reading: Reading| {
        let is_beaten = |best: &(Price, _)| price::floor(&reading, lines) >= best.0 + CLOSE;
        let settled = match &first {
            _ if reading.rows.is_empty() || !wanted(reading.layout) => return,
            Some(first) => first_case::filter::readings(&reading, first, lines, options),
            None if found.first().is_some_and(is_beaten) => return,
            None => vec![price::cleaned(reading, false, options)],
        };
        for reading in settled.into_iter().filter(|it| !it.rows.is_empty()) {
            found.push((price::of(&reading, lines), reading));
            found.sort_by_cached_key(|it| it.0);
            found.dedup_by(|a, b| a.1.has_same_cases(&b.1));
            found.truncate(2);
        }
    };
    propose::readings(lines, options, &wanted, &mut offer)?;
    if let Some(first) = &first
        && options.given_layout() != Some(Layout::Pattern)
    {
        first_case::generator::propose(first, &multiline::unjoin(lines), &mut offer);
    }
    Ok(found)
}
