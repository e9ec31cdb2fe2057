//! Holding a reading to the first case, as the user shows it.
//!
//! The reading must have that case. What stands around its cells is taken off the later ones, as is
//! whatever is foreign to their column, and a reading pays for each case that starts otherwise.

use itertools::{Itertools, izip};

use crate::table::cell::{Sort, foreign, parts};
use crate::table::notes::Doubt;
use crate::table::options::Options;
use crate::table::price;
use crate::table::propose::first::First;
use crate::table::reading::{Reading, Row};
use crate::table::tally::most;
use crate::table::text::{Line, Look, lines, mask, words};

/// What a reading gives from the shown case on, if it has that case.
pub fn readings(
    reading: &Reading,
    first: &First,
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
        let frame = above.iter().map(|it| (it.index, "before the first case"));
        reading.frame.splice(..0, frame);
        // Skipping to a later copy of the case would explain the lines before it for nothing.
        let data = above.iter().filter(|it| it.look() == Look::Data);
        reading.price += price::lines::DATA * data.count() + at;
        let narrowed =
            |keeps_notes| first.narrowed(price::settle(reading.clone(), keeps_notes, options));
        let mut ways = [false, true].into_iter().map(narrowed);
        ways.find(|it| !it.is_empty())
    };
    let rows = reading.rows.iter().take(REACH);
    let starts = rows.positions(|row| first.may_be(row, reading.layout));
    let mut readings = starts.take(3).find_map(from).unwrap_or_default();
    readings.iter_mut().for_each(conform);
    readings
}

fn conform(Reading { rows, price, .. }: &mut Reading) {
    let outputs = rows
        .iter()
        .map(|it| (&*it.output, it.inputs.concat().into()));
    let outputs = foreign::ends(&outputs.collect_vec());
    let inputs = rows.iter().map(|it| (input(it), it.output.as_str().into()));
    let inputs = foreign::ends(&inputs.collect_vec());
    let first = Sort::of(input(&rows[0]));
    for (row, input_end, output_end) in izip!(&mut *rows, inputs, outputs) {
        let input = row.inputs.last_mut().filter(|_| first > Sort::Spaced);
        let output = Some(&mut row.output);
        for (cell, end) in input
            .zip(input_end)
            .into_iter()
            .chain(output.zip(output_end))
        {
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
    let is_header = |row: &Row| row.cells().all(is_name);
    if rows[0].cells().all(|it| Sort::of(it).is_data()) && !most(&*rows, is_header) {
        rows.retain(|row| !is_header(row));
    }
    let is_odd = |row: &&Row| match Sort::of(input(row)) {
        Sort::Picture => first != Sort::Picture,
        Sort::Text | Sort::Sentence => first.is_data(),
        _ => false,
    };
    *price += 8 * rows.iter().filter(is_odd).count() + 10 * swallowed(rows);
}

fn input(row: &Row) -> &str {
    row.inputs.last().map_or("", String::as_str)
}

/// How many lines of the later outputs are like the first input, and like none of the first output.
fn swallowed(rows: &[Row]) -> usize {
    let outline = mask::outline(input(&rows[0]));
    let is_input = |line: &&str| mask::outline(line) == outline;
    if rows[0].output.lines().any(|it| is_input(&it)) {
        return 0;
    }
    let later = rows.iter().flat_map(|row| row.output.lines().skip(1));
    later.filter(is_input).count()
}
