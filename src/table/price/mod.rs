//! Step two: gives any reading a price. That is the sum of how unusual its shape is, the lines that
//! no case explains, and the cells that are unlike data or unlike their column.
//!
//! Every layout is priced by the same function, so any two readings can be compared.

mod cells;
mod non_cases;
mod odd_cells;
pub mod skipped;

pub use cells::{alone, is_arbitrary, picture};

use super::cell::clean;
use super::notes::{Doubt, Skip};
use super::options::Options;
use super::reading::{Price, Reading};
use super::text::{Fence, Line};

pub struct Priced {
    pub reading: Reading,
    pub price: Price,
    /// The positions of the lines that are part of no case, and why.
    pub skipped: Vec<(usize, Skip)>,
    pub doubts: Vec<(usize, Doubt)>,
}

fn shape(reading: &Reading, lines: &[Line]) -> Price {
    let skipped = skipped::unexplained(reading, lines).into_iter();
    reading.price + skipped.map(|(_, skip)| skip.1).sum::<Price>()
}

/// A quick lower bound on the price, which spares most readings from being cleaned and priced.
pub fn floor(reading: &Reading, lines: &[Line]) -> Price {
    let firm = reading.rows.iter().filter(|row| !row.is_tentative);
    shape(reading, lines) + firm.map(|row| row.price).sum::<Price>()
}

/// Removes the rows that are no cases, and cleans the cells of the rest.
pub fn cleaned(mut reading: Reading, keeps_notes: bool, options: &Options) -> Reading {
    non_cases::remove(&mut reading);
    clean::clean(&mut reading, keeps_notes, options);
    reading
}

pub fn of(reading: &Reading, lines: &[Line]) -> Price {
    shape(reading, lines) + cells::price(reading)
}

/// Lists the skipped lines and the doubts of the reading that won.
pub fn itemised(reading: Reading, price: Price, lines: &[Line], options: &Options) -> Priced {
    let mut doubts = odd_cells::of(&reading, options);
    // A fence says where a cell ends.
    if lines.iter().any(|line| line.fence == Fence::Inside) {
        doubts.retain(|it| it.1 != Doubt::RunsOn);
    }
    let mut skipped = Vec::new();
    for (at, (why, _, doubt)) in skipped::unexplained(&reading, lines) {
        skipped.push((at, why));
        doubts.extend(doubt.map(|doubt| (lines[at].number, doubt)));
    }
    Priced {
        reading,
        price,
        skipped,
        doubts,
    }
}
