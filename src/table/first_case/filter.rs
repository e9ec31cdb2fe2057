//! Keeps only the readings that start with the given first case.
//!
//! The text around that case's cells is removed from later cases too, as are notes that it lacks. A
//! reading pays for each later case that is unlike the first.

use itertools::{Itertools, izip};

use super::given::FirstCase;
use crate::table::cell::{CellKind, parts, unmarked_note};
use crate::table::notes::{Doubt, Skip};
use crate::table::options::Options;
use crate::table::price;
use crate::table::reading::{CaseRow, Reading};
use crate::table::tally::most;
use crate::table::text::{Line, LineKind, lines, mask, words};

/// Returns the variants of a reading that start at the given case, or none if it lacks that case.
pub fn readings(
    reading: &Reading,
    first: &FirstCase,
    lines: &[Line],
    options: &Options,
) -> Vec<Reading> {
    /// A table has few rows above its first case.
    const REACH: usize = 64;
    let from = |at: usize| {
        let mut reading = reading.clone();
        reading.fault = None;
        reading.rows.drain(..at);
        reading.rows[0].is_tentative = false;
        let above = lines::leading(lines, |line| line.number < reading.rows[0].line);
        let frame = above.iter().map(|it| (it.index, Skip::BeforeFirstCase));
        reading.frame.splice(..0, frame);
        // Skipping to a later copy of the case would explain the lines before it for nothing.
        let data = above.iter().filter(|it| it.kind() == LineKind::Data);
        reading.price += price::skipped::DATA * data.count() + at;
        let narrowed =
            |keeps_notes| first.narrowed(price::cleaned(reading.clone(), keeps_notes, options));
        let mut ways = [false, true].into_iter().map(narrowed);
        ways.find(|it| !it.is_empty())
    };
    let rows = reading.rows.iter().take(REACH);
    let starts = rows.positions(|row| first.may_be(row, reading.layout));
    let mut readings = starts.take(3).find_map(from).unwrap_or_default();
    readings.iter_mut().for_each(conform);
    readings
}

/// Removes the notes and headers that the first case lacks, and charges for inputs unlike its own.
fn conform(Reading { rows, price, .. }: &mut Reading) {
    let outputs = rows
        .iter()
        .map(|it| (&*it.output, it.inputs.concat().into()));
    let outputs = unmarked_note::starts(&outputs.collect_vec());
    let inputs = rows.iter().map(|it| (input(it), it.output.as_str().into()));
    let inputs = unmarked_note::starts(&inputs.collect_vec());
    let first = CellKind::of(input(&rows[0]));
    for (row, input_end, output_end) in izip!(&mut *rows, inputs, outputs) {
        let input = row.inputs.last_mut().filter(|_| first > CellKind::Spaced);
        let output = output_end.map(|end| (&mut row.output, end));
        for (cell, end) in input.zip(input_end).into_iter().chain(output) {
            cell.truncate(end);
            row.doubt = Some(Doubt::Dropped);
            *price += 6;
        }
    }
    // A row of names among rows of values is a header.
    let is_name = |text: &String| {
        words::of(text).count() > 0
            && !text.contains(char::is_numeric)
            && !parts::is_data(text)
            && words::truth(text).is_none()
    };
    let is_header = |row: &CaseRow| row.cells().all(is_name);
    if rows[0].cells().all(|it| CellKind::of(it).is_data()) && !most(&*rows, is_header) {
        rows.retain(|row| !is_header(row));
    }
    let is_odd = |row: &&CaseRow| match CellKind::of(input(row)) {
        CellKind::Picture => first != CellKind::Picture,
        CellKind::Text | CellKind::Sentence => first.is_data(),
        _ => false,
    };
    *price += 8 * rows.iter().filter(is_odd).count() + 10 * missed_cases(rows);
}

fn input(row: &CaseRow) -> &str {
    row.inputs.last().map_or("", String::as_str)
}

/// Counts the lines in later outputs that look like inputs, and so are probably missed cases.
fn missed_cases(rows: &[CaseRow]) -> usize {
    let outline = mask::outline(input(&rows[0]));
    let is_input = |line: &&str| mask::outline(line) == outline;
    if rows[0].output.lines().any(|it| is_input(&it)) {
        return 0;
    }
    let later = rows.iter().flat_map(|row| row.output.lines().skip(1));
    later.filter(is_input).count()
}
