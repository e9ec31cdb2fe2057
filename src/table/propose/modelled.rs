//! Readings modelled on the first case, for the shapes that no other generator knows: the lines are
//! divided into cases that start as it does, and each is cut where it is.

use std::borrow::Cow;
use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::picture;
use super::shown::{DROPPED, First, cell_text, height};
use super::surroundings::{Surroundings, Tokens};
use crate::table::options::Layout;
use crate::table::reading::{Offer, Reading, Row};
use crate::table::text::{Line, Look, lines, mask, words};

pub fn propose(shown: &First, lines: &[Line], offer: Offer) {
    let (text, starts) = joined(lines);
    let line_of = |offset| starts.partition_point(|&at| at <= offset) - 1;
    let pairs = shown.pairs(&text);
    let pairs = pairs.filter(|(a, b)| a.end < b.start || b.end < a.start);
    // The cells of one case are close together, near the top, and mostly in order.
    let distance = |(a, b): &(Range<usize>, Range<usize>)| {
        let between = line_of(a.start.max(b.start)) - line_of(a.end.min(b.end));
        (between + line_of(a.start), b.start < a.start)
    };
    for (input, output) in pairs.min_set_by_key(distance).into_iter().take(3) {
        let is_reversed = output.start < input.start;
        let [first, second] = if is_reversed {
            [output, input]
        } else {
            [input, output]
        };
        let (top, bottom) = (line_of(first.start), line_of(second.end));
        let lines = &lines[top..];
        let is_labelled = !text[starts[top]..first.start].trim().is_empty();
        let is_tall = bottom > line_of(second.start);
        for cases in divisions(lines, bottom - top + 1, is_labelled) {
            // Lines between the cells may belong to other cases.
            let (own, own_starts) = joined(&cases[0]);
            let moved = |cell: &Range<usize>| {
                let at = line_of(cell.start);
                let own = cases[0]
                    .iter()
                    .position(|it| it.index == lines[at - top].index)?;
                let start = cell.start - starts[at] + own_starts[own];
                Some(start..start + cell.len())
            };
            let cells = [&first, &second]
                .map(moved)
                .into_iter()
                .flatten()
                .collect_vec();
            let Some(around) = Surroundings::of(&own, &cells).filter(|_| cells.len() == 2) else {
                continue;
            };
            for is_tall in [is_tall, bottom > top].into_iter().dedup() {
                let mut reading = Reading::new(Layout::Pattern, 8);
                let rows = cases
                    .iter()
                    .filter_map(|case| row(case, &around, is_reversed, is_tall));
                reading.rows = rows.collect();
                split_columns(&mut reading.rows);
                offer(reading);
            }
        }
    }
}

/// Lines as one text, and the offset of each.
fn joined(lines: &[Line]) -> (String, Vec<usize>) {
    let (mut text, mut starts) = (String::new(), Vec::new());
    for line in lines {
        starts.push(text.len());
        text.extend([line.text(), "\n"]);
    }
    text.truncate(text.trim_end().len());
    (text, starts)
}

/// The ways to divide lines into cases, of which the first has `height` lines or more.
fn divisions(lines: &[Line], height: usize, is_labelled: bool) -> Vec<Vec<Cow<'_, [Line]>>> {
    let is_written =
        |line: &&Line| !matches!(line.look(), Look::Blank | Look::Rule | Look::Comment);
    if height == 1 {
        let rest = lines[1..].iter().filter(is_written);
        return vec![
            lines[..1]
                .iter()
                .chain(rest)
                .map(|line| std::slice::from_ref(line).into())
                .collect(),
        ];
    }
    // A case starts as the first does, or is made of the same kinds of token.
    let outline = |line: &Line| {
        let kinds = Tokens::of(line.text().trim(), false).kinds();
        let label = words::of(line.text()).next().filter(|_| is_labelled);
        let start = (kinds.first().copied(), label);
        (start, kinds.into_iter().sorted().dedup().collect_vec())
    };
    let first = outline(&lines[0]);
    let likeness = |line| match outline(line) {
        own if own == first => 3,
        own if own.0 == first.0 => 2,
        _ => usize::from(is_written(&line) && !is_labelled),
    };
    let likeness = lines.iter().map(likeness).collect_vec();
    let starts = |(least, is_apart, least_height): (usize, bool, usize)| {
        let mut starts = vec![0];
        for at in height..lines.len() {
            let above = &lines[at - 1];
            let is_placed = !is_apart || !is_written(&above) || above.look().is_prose();
            if likeness[at] >= least && is_placed && at >= starts[starts.len() - 1] + least_height {
                starts.push(at);
            }
        }
        starts
    };
    let cases = |starts: Vec<usize>| {
        let ends = starts.into_iter().chain([lines.len()]).tuple_windows();
        ends.map(|(start, end)| lines[start..end].into()).collect()
    };
    let mut divisions: Vec<Vec<_>> = iproduct!([3, 2, 1], [true, false], [2, height])
        .map(starts)
        .unique()
        .map(cases)
        .collect();
    // All the inputs may come first, and then all the outputs.
    let (inputs, outputs) = lines.split_at(height - 1);
    let pairs = inputs
        .iter()
        .zip(outputs)
        .take_while(|(a, b)| is_written(a) && is_written(b));
    let pairs = pairs
        .map(|(a, b)| vec![a.clone(), b.clone()].into())
        .collect_vec();
    divisions.extend((pairs.len() > 1).then_some(pairs));
    divisions
}

/// `is_tall`: the second cell may take several lines.
fn row(case: &[Line], around: &Surroundings, is_reversed: bool, is_tall: bool) -> Option<Row> {
    let (text, starts) = joined(case);
    let line_of = |offset| starts.partition_point(|&at| at <= offset) - 1;
    let [first, mut second] = around.cells(&text)?.try_into().ok()?;
    let top = line_of(second.start);
    let own = &case[top..=line_of(second.end)];
    let end = top
        + if is_tall {
            picture::body(own).len().max(1)
        } else {
            1
        };
    second.end = second.end.min(starts[end - 1] + case[end - 1].text().len());
    let [first, second] =
        [first, second].map(|cell| cell_text(&text, cell, lines::margin(&case[..end])));
    let (input, output) = if is_reversed {
        (second, first)
    } else {
        (first, second)
    };
    let mut row = Row::new(&case[0], vec![input], output);
    row.cover(&case[..end]);
    let dropped = case[..end]
        .iter()
        .filter(|it| it.look() == Look::Data)
        .count()
        .saturating_sub(height(&row));
    row.price = 3 + 2 * row.lines.len() + DROPPED * dropped;
    row.is_tentative = case.len() == 1 && case[0].look().is_prose();
    Some(row)
}

/// An input that takes several columns in every row is several inputs.
fn split_columns(rows: &mut [Row]) {
    for joint in ["\t", " | ", "  "] {
        let cells = |row: &Row| {
            let cells = mask::split(&row.inputs[0], joint)
                .into_iter()
                .filter(|it| !it.is_empty());
            cells.map(str::to_owned).collect_vec()
        };
        let is_row = |row: &Row| row.inputs.len() == 1 && row.lines.len() == 1;
        if rows.iter().all(is_row)
            && rows
                .iter()
                .map(|row| cells(row).len())
                .all_equal_value()
                .is_ok_and(|it| it > 1)
        {
            rows.iter_mut().for_each(|row| row.inputs = cells(row));
        }
    }
}
