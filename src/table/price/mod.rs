//! Step two: one price for any reading. It is the sum of what is unusual in the shape, of the lines
//! that no case explains, and of the cells that are unlike data or unlike their column.
//!
//! What is dear enough to matter in the reading that wins becomes a warning.

mod cells;
mod doubts;
pub mod lines;
mod weed;

pub use cells::{alone, is_arbitrary, picture};

use super::cell::clean;
use super::notes::Doubt;
use super::options::Options;
use super::reading::{Price, Reading};
use super::text::{Line, Place};

pub struct Priced {
    pub reading: Reading,
    pub price: Price,
    /// The places of the lines that are part of no case, and why.
    pub skipped: Vec<(usize, &'static str)>,
    pub doubts: Vec<(usize, Doubt)>,
}

fn shape(reading: &Reading, lines: &[Line]) -> Price {
    let skipped = lines::unexplained(reading, lines).into_iter();
    reading.price + skipped.map(|(_, skip)| skip.1).sum::<Price>()
}

/// What a reading costs at least, which is quick to find.
pub fn floor(reading: &Reading, lines: &[Line]) -> Price {
    let firm = reading.rows.iter().filter(|row| !row.is_tentative);
    shape(reading, lines) + firm.map(|row| row.price).sum::<Price>()
}

/// A reading as it stands once its cells are clean.
pub fn settle(mut reading: Reading, keeps_notes: bool, options: &Options) -> Reading {
    weed::weed(&mut reading);
    clean::clean(&mut reading, keeps_notes, options);
    reading
}

pub fn of(reading: &Reading, lines: &[Line]) -> Price {
    shape(reading, lines) + cells::price(reading)
}

/// The reading that won, with what it passes over and what is doubtful in it.
pub fn itemised(reading: Reading, price: Price, lines: &[Line], options: &Options) -> Priced {
    let mut doubts = doubts::of(&reading, options);
    // A fence says where a cell ends.
    if lines.iter().any(|line| line.place == Place::InsideFence) {
        doubts.retain(|it| it.1 != Doubt::RunsOn);
    }
    let mut skipped = Vec::new();
    for (at, (why, _, doubt)) in lines::unexplained(&reading, lines) {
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
