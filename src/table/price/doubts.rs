//! What is odd in the cells of the reading that wins: each by itself, and against its column.

use std::borrow::Cow;

use itertools::Itertools;

use super::cells::{self, Cell};
use crate::table::cell::{Sort, parts};
use crate::table::notes::Doubt;
use crate::table::options::{Layout, Options};
use crate::table::reading::Reading;
use crate::table::text::{mask, words};

/// What sets cells and notes apart.
const SIGNS: [&str; 8] = [" -> ", " => ", "→", " = ", ": ", " // ", " <-", "\t"];

pub fn of(reading: &Reading, options: &Options) -> Vec<(usize, Doubt)> {
    let rows = reading.rows.iter();
    let mut doubts = rows
        .filter_map(|row| Some((row.line, row.doubt?)))
        .collect_vec();
    for (place, cells) in cells::columns(&reading.rows).iter().enumerate() {
        let column = Column::new(cells, place == 0);
        // The user has said how these cells are read.
        let is_settled = options.spaces.is_some()
            || if column.is_output {
                options.alternatives.is_some()
            } else {
                options.text
            };
        for (at, cell) in cells.iter().enumerate() {
            let runs_on = cell.sort == Sort::Picture
                && reading.layout != Layout::Pattern
                && cells::picture(cell.text).1;
            let odd = || {
                let is_leftover = !options.has_shape() && column.has_leftover(cell);
                (column.oddity(cell))
                    .or(column.is_unlike(at).then_some(Doubt::Unlike))
                    .or(is_leftover.then_some(Doubt::Leftover))
            };
            let doubt = runs_on
                .then_some(Doubt::RunsOn)
                .or_else(|| odd().filter(|_| !is_settled));
            doubts.extend(doubt.map(|doubt| (cell.row.line, doubt)));
        }
    }
    doubts
}

struct Column<'a> {
    cells: &'a [Cell<'a>],
    is_output: bool,
    usual: Sort,
    has_values: bool,
    /// How many cells are data, and how many have a phrase in them.
    data: usize,
    phrases: usize,
    /// A word or a sign that every cell has, which is likelier the table's own than data.
    shared: Option<&'a str>,
}

impl<'a> Column<'a> {
    fn new(cells: &'a [Cell<'a>], is_output: bool) -> Self {
        let is_shared = |word: &&str| {
            let is_word = word.len() > 1 && word.starts_with(char::is_alphabetic)
                || SIGNS.iter().any(|it| it.trim() == *word);
            let has = |cell: &Cell| {
                matches!(cell.sort, Sort::Text | Sort::Sentence)
                    && cell.text.split(' ').contains(word)
            };
            is_word
                && cells.len() > 2
                && cells.iter().filter(|it| has(it)).count() * 5 > cells.len() * 4
        };
        let first = cells.get(cells.len() / 2).map_or("", |cell| cell.text);
        Self {
            cells,
            is_output,
            usual: Sort::usual(cells.iter().map(|cell| cell.sort)),
            has_values: cells.len() == 1 || cells.iter().any(|cell| parts::is_data(cell.text)),
            data: cells.iter().filter(|cell| cell.sort.is_data()).count(),
            phrases: cells.iter().filter(|cell| has_phrase(cell.text)).count(),
            shared: first.split(' ').take(8).find(is_shared),
        }
    }

    /// The rest of a cell's case, from which anything in the cell may have come.
    fn opposite<'b>(&self, cell: &Cell<'b>) -> Cow<'b, str> {
        match self.is_output {
            true => cell.row.inputs.concat().into(),
            false => cell.row.output.as_str().into(),
        }
    }

    /// Whether a cell is words, in a column that is not.
    fn is_unlike(&self, at: usize) -> bool {
        let (cell, count) = (&self.cells[at], self.cells.len());
        let is_wordy = match cell.sort {
            // A word such as `error` is a fine output, but as an input or on top it may be a heading.
            Sort::Word => {
                let is_hexadecimal = cell.text.chars().all(|it| it.is_ascii_hexdigit());
                (!self.is_output || at == 0 && self.data + 1 == count || self.usual == Sort::Truth)
                    && (!is_hexadecimal || self.data + 1 == count && count > 4)
            }
            Sort::Picture => self.is_output && self.data + 1 == count,
            sort => matches!(sort, Sort::Text | Sort::Sentence),
        };
        let is_total = !self.is_output
            && count > 2
            && at + 1 == count
            && cell
                .text
                .trim_end_matches(':')
                .eq_ignore_ascii_case("total");
        let is_remark = || {
            let is_lone = self.phrases == 1 && count > 5 && self.is_output;
            (is_lone
                || cell.sort == Sort::Picture
                    && self.phrases == 1
                    && count > 1
                    && cell.text.lines().last().is_some_and(has_phrase))
                && !cell.sort.is_data()
                && has_phrase(cell.text)
                && !has_phrase(&self.opposite(cell))
        };
        is_wordy && self.data * 2 > count && self.usual != Sort::Spaced || is_total || is_remark()
    }

    /// Whether a cell seems to hold some of the table's own syntax.
    fn has_leftover(&self, cell: &Cell) -> bool {
        let opposite = self.opposite(cell);
        if cell.sort == Sort::Picture {
            let is_labelled = |line: &str| {
                line.trim_start().starts_with(char::is_alphanumeric)
                    && [" = ", " // ", " ..."].iter().any(|it| line.contains(it))
            };
            let has_label = |line: &&str| {
                line.split_once(": ")
                    .is_some_and(|it| it.0.chars().all(char::is_alphabetic) && it.0.len() > 2)
            };
            let labels = cell.text.lines().filter(has_label).count();
            return (cell.text.lines().any(is_labelled)
                || labels > 0 && labels * 2 <= cell.text.lines().count())
                && (Sort::of(&opposite).is_data() || !opposite.contains(['=', '/', '.', ':']));
        }
        if !matches!(cell.sort, Sort::Text | Sort::Sentence) {
            return false;
        }
        let masked = mask::nested(cell.text);
        let has_sign = |text: &str| SIGNS.iter().any(|sign| text.contains(sign));
        self.is_output && has_sign(&masked) && !has_sign(&opposite) && !opposite.contains('=')
            || self.shared.is_some_and(|it| !opposite.contains(it))
    }

    /// Why a cell was probably meant as something else than it reads as.
    fn oddity(&self, cell: &Cell) -> Option<Doubt> {
        let (text, is_output) = (cell.text, self.is_output);
        let is_unseen = |it: char| {
            it.is_control() && !it.is_whitespace()
                || matches!(
                    it,
                    '\u{200b}' | '\u{200c}' | '\u{2060}' | '\u{feff}' | '\u{ad}' | '０'..='９'
                )
        };
        let has_escape = || {
            let is_byte = |it: &str| it.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
            text.replace("\\\\", "").split("\\x").skip(1).any(is_byte)
        };
        let is_abbreviated =
            text.contains("...") && text.contains(char::is_numeric) || text.contains('…');
        match cell.sort {
            _ if text.contains(is_unseen) => Some(Doubt::Unseen),
            Sort::Quoted | Sort::List | Sort::Values if has_escape() => Some(Doubt::Escape),
            Sort::Word | Sort::Text | Sort::Sentence if text.contains("\\n") => Some(Doubt::Escape),
            Sort::Number | Sort::Quoted | Sort::Empty | Sort::Truth | Sort::Picture => None,
            _ if parts::is_data(text) || parts::alternatives(text).is_some() && is_output => None,
            _ if is_abbreviated => Some(Doubt::Described),
            Sort::List => (!is_output && self.has_values).then_some(Doubt::Broken),
            Sort::Spaced
                if is_output && parts::spaced(text).all(|it| it.starts_with(['[', '"'])) =>
            {
                Some(Doubt::Several)
            }
            sort if sort.is_data() => None,
            _ if text.starts_with(['"', '[']) && (self.usual.is_data() || text.contains(',')) => {
                Some(Doubt::Broken)
            }
            _ if text.starts_with(['<', '(', '['])
                && words::mentions(
                    text,
                    "space newline empty nothing error undefined anything",
                ) =>
            {
                Some(Doubt::Described)
            }
            _ if is_output
                && self.usual == Sort::Word
                && text.contains(", ")
                && !self.opposite(cell).contains([',', ' ']) =>
            {
                Some(Doubt::Several)
            }
            _ => None,
        }
    }
}

/// Whether two words stand side by side in a text, as they do in prose.
fn has_phrase(text: &str) -> bool {
    let is_word = |token: &str| {
        let start = token.trim_start_matches('(').chars().take(2);
        start.filter(char::is_ascii_alphabetic).count() == 2
            && token.contains(char::is_lowercase)
            && !token.contains('\n')
    };
    let mut pairs = text
        .lines()
        .flat_map(|line| line.split(' ').tuple_windows());
    pairs.any(|(first, second)| {
        is_word(first)
            && is_word(second)
            && !second.starts_with(char::is_uppercase)
            && first.len() + second.len() > 4
    })
}
