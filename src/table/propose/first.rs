//! The first case, as the user shows it. What stands around its two cells narrows the cells of the
//! other generators' readings.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::picture;
use super::surroundings::Surroundings;
use crate::table::cell::parts;
use crate::table::options::{Layout, Options, unescaped};
use crate::table::reading::{Price, Reading, Row};
use crate::table::text::{lines, words};

/// The price of a line of a case that is in neither cell: so much that no reading gains by it.
pub const DROPPED: Price = 13;

pub struct First {
    /// As typed, and with `\n` as a line break.
    inputs: [String; 2],
    outputs: [String; 2],
}

impl First {
    pub fn of(options: &Options) -> Option<Self> {
        let spellings = |text: &String| {
            let text = text.replace("\r\n", "\n").replace(['“', '”'], "\"");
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

    /// Each place of the input in a text, with each of the output.
    pub fn pairs(&self, text: &str) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        iproduct!(places(&self.inputs, text), places(&self.outputs, text))
    }
}

/// How many lines of a row's cells have text on them.
pub fn height(row: &Row) -> usize {
    row.cells()
        .flat_map(|it| it.lines())
        .filter(|it| !it.trim().is_empty())
        .count()
}

/// Where a shown cell stands in a text, whatever its spacing, and not as part of a word.
fn places(spellings: &[String; 2], text: &str) -> Vec<Range<usize>> {
    const MOST_TRIED: usize = 200;
    let splits_word = |at: usize| {
        text[..at].ends_with(char::is_alphanumeric) && text[at..].starts_with(char::is_alphanumeric)
    };
    let mut places = Vec::new();
    for shown in spellings.iter().dedup() {
        let first = shown.split_whitespace().take(1);
        let starts = first.flat_map(|word| text.match_indices(word));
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
pub fn cell_text(text: &str, cell: Range<usize>, margin: usize) -> String {
    let before = text[..cell.start].trim_end_matches(' ');
    match text[cell.clone()].contains('\n') && (before.is_empty() || before.ends_with('\n')) {
        true => lines::block([&text[before.len()..cell.end]], margin),
        false => picture::cell(text, cell),
    }
}

/// Whether a cell is the one shown, whatever stands between its parts.
fn is_shown(spellings: &[String; 2], cell: &str) -> bool {
    let parts = |text: &str| {
        let text = parts::without_markdown(parts::placeholder(text.trim()).unwrap_or(text.trim()));
        let parts = text.split(|it: char| it.is_whitespace() || ",;|│`".contains(it));
        parts.filter(|it| !it.is_empty()).join(" ")
    };
    let is_near =
        |shown: &&String| shown.len().abs_diff(cell.len()) < shown.len().min(cell.len()) + 200;
    spellings.iter().dedup().filter(is_near).any(|shown| {
        parts(shown) == parts(cell) || cell.is_empty() && words::is_in(shown, "empty nothing")
    })
}
