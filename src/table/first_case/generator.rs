//! Proposes readings for the shapes that no other generator knows. The lines are divided into cases
//! that start as the given first case does, and each is cut at the same places.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::given::{DROPPED, FirstCase, cell_text, height};
use super::surroundings::Surroundings;
use crate::table::options::Layout;
use crate::table::propose::{groups, picture};
use crate::table::reading::{CaseRow, Reading, Sink};
use crate::table::text::lines::Joined;
use crate::table::text::{Line, LineKind, lines, mask, words};

pub fn propose(given: &FirstCase, lines: &[Line], offer: Sink) {
    let all = Joined::of(lines);
    // The cells of one case are close together, near the top, and mostly in order.
    let distance = |(a, b): &(Range<usize>, Range<usize>)| {
        let between = all.line_at(a.start.max(b.start)) - all.line_at(a.end.min(b.end));
        (between + all.line_at(a.start), b.start < a.start)
    };
    let pairs = given
        .pairs(&all.text)
        .filter(|(a, b)| a.end < b.start || b.end < a.start);
    for (input, output) in pairs.min_set_by_key(distance).into_iter().take(3) {
        let is_reversed = output.start < input.start;
        let mut cells = [input, output];
        cells.rotate_left(usize::from(is_reversed));
        let (top, bottom) = (all.line_at(cells[0].start), all.line_at(cells[1].end));
        if is_reversed && top < all.line_at(cells[1].start) {
            groups::under_first_line(&lines[top..], offer);
        }
        let start = all.start(top);
        let end = all.start(bottom) + lines[bottom].text().len();
        let own = cells.clone().map(|it| it.start - start..it.end - start);
        let Some(around) = Surroundings::of(all.text[start..end].trim_end(), &own) else {
            continue;
        };
        if !is_reversed && let Some(reading) = parallel(&all, lines, &cells) {
            offer(reading);
        }
        let is_labelled = !all.text[start..cells[0].start].trim().is_empty();
        let is_tall = bottom > all.line_at(cells[1].start);
        let divisions = divisions(&lines[top..], bottom - top + 1, is_labelled);
        for (cases, is_tall) in iproduct!(&divisions, [is_tall, bottom > top].into_iter().dedup()) {
            let mut reading = Reading::new(Layout::Pattern, 8);
            let row = |case: &&[Line]| row(case, &around, is_reversed, is_tall);
            reading.rows = cases.iter().filter_map(row).collect();
            split_columns(&mut reading.rows);
            offer(reading);
        }
    }
}

/// Reads all the inputs and then all the outputs. The character after the first input separates the
/// items of both.
fn parallel(all: &Joined, lines: &[Line], [first, second]: &[Range<usize>; 2]) -> Option<Reading> {
    let joint = all.text[first.end..].chars().next().unwrap_or_default();
    let items = |from: usize, to: usize| {
        let end = if joint == '\n' { "\n\n" } else { "\n" };
        let text = all.text[from..to].split(end).next().unwrap_or_default();
        let items = mask::runs(&mask::nested(text), |it| it != joint).into_iter();
        items.map(move |it| (&lines[all.line_at(from + it.start)], text[it].trim()))
    };
    let inputs = items(first.start, second.start);
    let outputs = items(second.start, all.text.len());
    let mut reading = Reading::new(Layout::Pattern, 8);
    for ((above, input), (below, output)) in inputs.zip(outputs) {
        let mut row = CaseRow::new(above, &[input], output, if joint == '\n' { 7 } else { 0 });
        row.cover([below]);
        reading.rows.push(row);
    }
    (reading.rows.len() > 2).then_some(reading)
}

/// The ways to divide lines into cases, of which the first has `height` lines or more.
fn divisions(lines: &[Line], height: usize, is_labelled: bool) -> Vec<Vec<&[Line]>> {
    let is_written = |line: &Line| {
        !matches!(
            line.kind(),
            LineKind::Blank | LineKind::Rule | LineKind::Comment
        )
    };
    // A case starts as the first does, or is made of the same kinds of thing.
    let outline = |line: &Line| {
        let kinds = mask::outline(line.text());
        let label = words::of(line.text()).next().filter(|_| is_labelled);
        (
            (kinds.chars().next(), label),
            kinds.chars().sorted().dedup().collect_vec(),
        )
    };
    if height == 1 {
        let rest = lines[1..].chunks(1).filter(|it| is_written(&it[0]));
        return vec![[&lines[..1]].into_iter().chain(rest).collect()];
    }
    let first = outline(&lines[0]);
    let likeness = |line| match outline(line) {
        own if own == first => 3,
        own if own.0 == first.0 => 2,
        _ => usize::from(is_written(line) && !is_labelled),
    };
    let likeness = lines.iter().map(likeness).collect_vec();
    let starts = |(least, is_apart, least_height): (usize, bool, usize)| {
        let mut starts = vec![0];
        for at in height..lines.len() {
            let above = &lines[at - 1];
            let is_placed = !is_apart || !is_written(above) || above.kind().is_prose();
            if likeness[at] >= least && is_placed && at >= starts[starts.len() - 1] + least_height {
                starts.push(at);
            }
        }
        starts
    };
    let cases = |starts: Vec<usize>| {
        let ends = starts.into_iter().chain([lines.len()]).tuple_windows();
        ends.map(|(start, end)| &lines[start..end]).collect()
    };
    let ways = iproduct!([3, 2, 1], [true, false], [2, height]);
    ways.map(starts).unique().map(cases).collect()
}

/// Cuts one case. If `is_tall`, its second cell may take several lines.
fn row(case: &[Line], around: &Surroundings, is_reversed: bool, is_tall: bool) -> Option<CaseRow> {
    let all = Joined::of(case);
    let [first, mut second] = around.cells(all.text.trim_end())?.try_into().ok()?;
    let top = all.line_at(second.start);
    let body = picture::body(&case[top..=all.line_at(second.end)]);
    let last = top + if is_tall { body.len().max(1) - 1 } else { 0 };
    second.end = second.end.min(all.start(last) + case[last].text().len());
    let case = &case[..=last];
    let mut cells = [first, second].map(|it| cell_text(&all.text, it, lines::margin(case)));
    cells.rotate_left(usize::from(is_reversed));
    let mut row = CaseRow::new(&case[0], &[&cells[0]], &cells[1], 3);
    row.cover(case);
    let data = case.iter().filter(|it| it.kind() == LineKind::Data).count();
    row.price += 2 * row.lines.len() + DROPPED * data.saturating_sub(height(&row));
    row.is_tentative = case.len() == 1 && case[0].kind().is_prose();
    Some(row)
}

/// An input that takes several columns in every row is several inputs.
fn split_columns(rows: &mut [CaseRow]) {
    for joint in ["\t", " | ", "  "] {
        let cells = |row: &CaseRow| {
            let cells = mask::split(&row.inputs[0], joint).into_iter();
            cells.filter(|it| !it.is_empty()).map_into().collect_vec()
        };
        let count = |row: &CaseRow| (row.lines.len() == 1).then(|| cells(row).len());
        if let Ok(Some(2..)) = rows.iter().map(count).all_equal_value() {
            return rows.iter_mut().for_each(|row| row.inputs = cells(row));
        }
    }
}
