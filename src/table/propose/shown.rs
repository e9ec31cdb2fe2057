//! The first case, as the user shows it. What stands around its two cells narrows the cells of the
//! other generators' readings, and builds readings of the shapes that those do not know.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::picture;
use super::surroundings::{Surroundings, Tokens};
use crate::table::cell::parts;
use crate::table::options::{Layout, Options, unescaped};
use crate::table::reading::{Offer, Price, Reading, Row};
use crate::table::text::{Line, Look, lines, mask, words};

/// The price of a line of a case that is in neither cell: so much that no reading gains by it.
const DROPPED: Price = 13;

pub struct First {
    /// As typed, and with `\n` as a line break.
    inputs: [String; 2],
    outputs: [String; 2],
}

impl First {
    pub fn of(options: &Options) -> Option<Self> {
        let spellings = |text: &String| {
            let text = text
                .replace("\r\n", "\n")
                .replace('\u{a0}', " ")
                .replace(['“', '”'], "\"");
            [unescaped(&text), text]
        };
        Some(Self {
            inputs: spellings(options.first_input.as_ref()?),
            outputs: spellings(options.first_output.as_ref()?),
        })
    }

    /// Whether both cells are somewhere in a row, as a first sieve.
    pub fn may_be(&self, row: &Row, layout: Layout) -> bool {
        let input = row.inputs.join(" ");
        let holds = |shown, cell: &str| is_shown(shown, cell) || !places(shown, cell).is_empty();
        holds(&self.inputs, &input)
            && (layout == Layout::Groups || holds(&self.outputs, &row.output))
    }

    /// The readings that start with this case, once each column is narrowed as its first cell must be.
    pub fn narrowed(&self, reading: Reading) -> Vec<Reading> {
        let Some(first) = reading.rows.first() else {
            return Vec::new();
        };
        // Under a heading, the output is some or all of the heading.
        let is_heading = |shown: &String| {
            reading.layout == Layout::Groups
                && words::prose(shown) > 0
                && words::truth(shown).is_none_or(|it| Some(it) == words::truth(&first.output))
        };
        let input = first.inputs.join(" ");
        let inputs = ways(&self.inputs, &input, false);
        let outputs = ways(
            &self.outputs,
            &first.output,
            self.outputs.iter().any(is_heading),
        );
        let narrow = |(input, output): (&Option<Surroundings>, &Option<Surroundings>)| {
            let mut narrowed = reading.clone();

            for row in &mut narrowed.rows {
                let height = height(row);
                if let Some(input) = input {
                    row.inputs = vec![inner(&row.inputs.join(" "), input)];
                }
                if let Some(output) = output {
                    (row.output, row.doubt) = (inner(&row.output, output), None);
                }
                row.price += 2 * input.iter().chain(output).count()
                    + DROPPED * height.saturating_sub(self::height(row));
            }
            narrowed
        };
        let is_whole = |it: &&Option<_>| it.is_none() || first.inputs.len() == 1;
        iproduct!(inputs.iter().filter(is_whole), &outputs)
            .map(narrow)
            .collect()
    }

    /// The places of the lines on which the input could start.
    pub fn places(&self, lines: &[Line]) -> Vec<usize> {
        let starts = self.inputs.iter().filter_map(|it| it.trim().lines().next());
        let holds = |line: &Line| starts.clone().any(|it| line.text().contains(it.trim()));
        lines.iter().positions(holds).collect()
    }

    pub fn propose(&self, lines: &[Line], offer: Offer) {
        let (text, starts) = joined(lines);
        let line_of = |offset| starts.partition_point(|&at| at <= offset) - 1;
        let pairs = iproduct!(places(&self.inputs, &text), places(&self.outputs, &text));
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
                let Some(around) = Surroundings::of(&own, &cells).filter(|_| cells.len() == 2)
                else {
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
}

/// How many lines of a row's cells have text on them.
fn height(row: &Row) -> usize {
    row.cells()
        .flat_map(|it| it.lines())
        .filter(|it| !it.trim().is_empty())
        .count()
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

/// Where a shown cell stands in a text, whatever its spacing, and not as part of a word.
fn places(spellings: &[String; 2], text: &str) -> Vec<Range<usize>> {
    const MOST_TRIED: usize = 200;
    let splits_word = |at: usize| {
        text[..at].ends_with(char::is_alphanumeric) && text[at..].starts_with(char::is_alphanumeric)
    };
    let mut places = Vec::new();
    for shown in spellings.iter().dedup() {
        let starts = shown
            .split_whitespace()
            .take(1)
            .flat_map(|word| text.match_indices(word));
        for (start, first) in starts.filter(|it| !splits_word(it.0)).take(MOST_TRIED) {
            let mut words = shown.split_whitespace().skip(1);
            let rest = words.try_fold(&text[start + first.len()..], |rest, word| {
                rest.strip_prefix(char::is_whitespace)?
                    .trim_start()
                    .strip_prefix(word)
            });
            let end = rest.map(|rest| text.len() - rest.len());
            places.extend(end.filter(|&end| !splits_word(end)).map(|end| start..end));
        }
    }
    places
}

/// How a cell gives the one shown: whole, or by what surrounds its first or its last copy.
fn ways<'a>(shown: &[String; 2], cell: &'a str, is_whole: bool) -> Vec<Option<Surroundings<'a>>> {
    if is_whole || is_shown(shown, cell) {
        return vec![None];
    }
    let places = places(shown, cell);
    let ends = places.first().into_iter().chain(places.last()).dedup();
    ends.filter_map(|it| Surroundings::of(cell, std::slice::from_ref(it)))
        .map(Some)
        .collect()
}

fn inner(text: &str, around: &Surroundings) -> String {
    let cell = around.cells(text).and_then(|mut cells| cells.pop());
    cell_text(text, cell.unwrap_or(0..text.len()), 0)
}

/// A picture that starts a line keeps the spaces before it.
fn cell_text(text: &str, cell: Range<usize>, margin: usize) -> String {
    let before = text[..cell.start].trim_end_matches(' ');
    match text[cell.clone()].contains('\n') && (before.is_empty() || before.ends_with('\n')) {
        true => lines::block([&text[before.len()..cell.end]], margin),
        false => picture::cell(text, cell),
    }
}

/// The ways to divide lines into cases, of which the first has `height` lines or more.
fn divisions(lines: &[Line], height: usize, is_labelled: bool) -> Vec<Vec<Vec<Line>>> {
    let is_written =
        |line: &&Line| !matches!(line.look(), Look::Blank | Look::Rule | Look::Comment);
    if height == 1 {
        let rest = lines[1..].iter().filter(is_written);
        return vec![
            lines[..1]
                .iter()
                .chain(rest)
                .map(|line| vec![line.clone()])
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
        ends.map(|(start, end)| lines[start..end].to_vec())
            .collect()
    };
    let mut divisions: Vec<Vec<Vec<Line>>> = iproduct!([3, 2, 1], [true, false], [2, height])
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
    let pairs = pairs.map(|(a, b)| vec![a.clone(), b.clone()]).collect_vec();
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

/// Whether a cell is the one shown, whatever stands between its parts.
fn is_shown(spellings: &[String; 2], cell: &str) -> bool {
    let parts = |text: &str| {
        let text = parts::placeholder(text.trim())
            .map_or_else(|| parts::without_markdown(text.trim()), str::to_owned);
        let parts = text.split(|it: char| it.is_whitespace() || ",;|│`".contains(it));
        parts
            .filter(|it| !it.is_empty())
            .map(str::to_owned)
            .collect_vec()
    };
    let is_near =
        |shown: &&String| shown.len().abs_diff(cell.len()) < shown.len().min(cell.len()) + 200;
    spellings
        .iter()
        .dedup()
        .filter(is_near)
        .any(|shown| parts(shown) == parts(cell))
}
