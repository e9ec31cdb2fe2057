//! The first case, as `--first-input` and `--first-output` give it, and where its cells are in a
//! row.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::surroundings::Surroundings;
use crate::table::cell::parts;
use crate::table::options::{Layout, Options, unescaped};
use crate::table::propose::picture;
use crate::table::reading::{CaseRow, Price, Reading};
use crate::table::text::{lines, words};

/// The price of a case's line that is in neither cell. It is high, so that no reading gains by
/// dropping lines.
pub const DROPPED: Price = 13;

pub struct FirstCase {
    /// Each cell has two spellings: with `\n` as a line break, and as typed.
    inputs: [String; 2],
    outputs: [String; 2],
}

impl FirstCase {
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

    /// Whether both cells are somewhere in a row. This is a quick test before [`Self::narrowed`].
    pub fn may_be(&self, row: &CaseRow, layout: Layout) -> bool {
        let input = row.inputs.join(" ");
        let holds = |given, cell: &str| is_given(given, cell) || !places(given, cell).is_empty();
        holds(&self.inputs, &input)
            && (layout == Layout::Groups || holds(&self.outputs, &row.output))
    }

    /// If the given cells are only parts of the first row's cells, cuts every row down to the same
    /// parts. Returns each way to do so.
    pub fn narrowed(&self, reading: Reading) -> Vec<Reading> {
        let Some(first) = reading.rows.first() else {
            return Vec::new();
        };
        // Under a heading, the output is some or all of the heading.
        let is_heading = |given: &String| {
            reading.layout == Layout::Groups
                && words::prose(given) > 0
                && words::truth(given).is_none_or(|it| Some(it) == words::truth(&first.output))
        };
        let input = first.inputs.join(" ");
        let inputs = ways(&self.inputs, &input, false);
        let is_under_heading = self.outputs.iter().any(is_heading);
        let outputs = ways(&self.outputs, &first.output, is_under_heading);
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

    /// Returns every pair of a position of the input and a position of the output in a text.
    pub fn pairs(&self, text: &str) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        iproduct!(places(&self.inputs, text), places(&self.outputs, text))
    }
}

/// How many lines of a row's cells have text on them.
pub fn height(row: &CaseRow) -> usize {
    let lines = row.cells().flat_map(|it| it.lines());
    lines.filter(|it| !it.trim().is_empty()).count()
}

/// Finds a given cell in a text, whatever its spacing, but not as part of a word.
fn places(spellings: &[String; 2], text: &str) -> Vec<Range<usize>> {
    const MAX_TRIED: usize = 200;
    let splits_word = |at: usize| {
        text[..at].ends_with(char::is_alphanumeric) && text[at..].starts_with(char::is_alphanumeric)
    };
    let mut places = Vec::new();
    for given in spellings.iter().dedup() {
        let first = given.split_whitespace().take(1);
        let starts = first.flat_map(|word| text.match_indices(word));
        for (start, first) in starts.filter(|it| !splits_word(it.0)).take(MAX_TRIED) {
            let mut words = given.split_whitespace().skip(1);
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

/// Returns the ways to get the given cell from `cell`. `None` is the whole of it, and `Some` is
/// what surrounds the first or last occurrence.
fn ways<'a>(given: &[String; 2], cell: &'a str, is_whole: bool) -> Vec<Option<Surroundings<'a>>> {
    if is_whole || is_given(given, cell) {
        return vec![None];
    }
    let places = places(given, cell);
    let ends = places.first().into_iter().chain(places.last()).dedup();
    ends.filter_map(|it| Surroundings::of(cell, std::slice::from_ref(it)))
        .map(Some)
        .collect()
}

fn inner(text: &str, around: &Surroundings) -> String {
    let cell = around.cells(text).and_then(|mut cells| cells.pop());
    cell_text(text, cell.unwrap_or(0..text.len()), 0)
}

/// Returns a part of a text as a cell. A picture that starts a line keeps the spaces before it.
pub fn cell_text(text: &str, cell: Range<usize>, margin: usize) -> String {
    let before = text[..cell.start].trim_end_matches(' ');
    match text[cell.clone()].contains('\n') && (before.is_empty() || before.ends_with('\n')) {
        true => lines::block([&text[before.len()..cell.end]], margin),
        false => picture::cell(text, cell),
    }
}

/// Whether a cell equals the given one, ignoring Markdown and the separators between its parts.
fn is_given(spellings: &[String; 2], cell: &str) -> bool {
    let parts = |text: &str| {
        let text = parts::without_markdown(parts::placeholder(text.trim()).unwrap_or(text.trim()));
        let parts = text.split(|it: char| it.is_whitespace() || ",;|│`".contains(it));
        parts.filter(|it| !it.is_empty()).join(" ")
    };
    let is_near =
        |given: &&String| given.len().abs_diff(cell.len()) < given.len().min(cell.len()) + 200;
    spellings.iter().dedup().filter(is_near).any(|given| {
        parts(given) == parts(cell) || cell.is_empty() && words::is_in(given, "empty nothing")
    })
}
