//! Cutting lines into columns that spaces line up.

use std::ops::Range;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::lines::Line;
use super::options::Layout;
use super::separator::{self, CONVINCING};
use super::{cell, mask, names, words};

/// Ranges are of screen columns here, and of bytes where they are called pieces or cells.
#[derive(Default)]
pub struct Columns {
    /// The cells of the first row with wide gaps, which the others line up with.
    guide: Vec<Range<usize>>,
    is_guide_a_header: bool,
    /// The cells of the latest header.
    header: Vec<Range<usize>>,
    /// Where a single space ends a right-aligned column in every row.
    narrow_gap: Option<usize>,
    /// The margin after the inputs of the row above, and its last line.
    above: Option<(usize, usize)>,
}

/// The text between a line's widest kind of gaps, and whether those are wide.
fn pieces(text: &str) -> (Vec<Range<usize>>, bool) {
    let gaps = separator::marks(Layout::Columns, text);
    let is_wide = gaps.first().is_some_and(|gap| gap.strength >= CONVINCING);
    let mut pieces = mask::between(text.trim_end(), gaps.into_iter().map(|gap| gap.range));
    pieces[0].start = (text.len() - text.trim_start().len()).min(pieces[0].end);
    (pieces, is_wide)
}

/// The first screen column that is clear of a cell.
pub fn margin_after(text: &str, cell: &Range<usize>) -> usize {
    text[..cell.end].width() + 2
}

fn texts(text: &str, pieces: &[Range<usize>]) -> Vec<String> {
    pieces
        .iter()
        .map(|it| text[it.clone()].to_owned())
        .collect()
}

fn on_screen(text: &str, pieces: &[Range<usize>]) -> Vec<Range<usize>> {
    let (mut offset, mut column) = (0, 0);
    let mut advance = |to: usize| {
        column += text[offset..to].width();
        offset = to;
        column
    };
    let span = |piece: &Range<usize>| advance(piece.start)..advance(piece.end);
    pieces.iter().map(span).collect()
}

/// The pieces, cut again at each single space whose screen column passes a test.
fn cut_again(
    text: &str,
    pieces: &[Range<usize>],
    test: impl Fn(usize) -> bool,
) -> Vec<Range<usize>> {
    let mut words = mask::runs(&mask::nested(text), |it| !it.is_whitespace());
    words.retain(|word| pieces.last().is_some_and(|last| word.end <= last.end));
    let mut cells: Vec<Range<usize>> = Vec::new();
    for (word, span) in words.iter().zip(on_screen(text, &words)) {
        let starts_piece = pieces
            .binary_search_by_key(&word.start, |it| it.start)
            .is_ok();
        match cells.last_mut() {
            Some(cell) if !starts_piece && !test(span.start - 1) => cell.end = word.end,
            _ => cells.push(word.clone()),
        }
    }
    cells
}

impl Columns {
    pub fn of<'a>(lines: impl Iterator<Item = &'a Line>) -> Self {
        let rows = lines.filter(|line| !line.is_blank() && words::skip_reason(line).is_none());
        let rows = rows.map(|line| (line.text.as_str(), pieces(&line.text)));
        let rows: Vec<_> = rows
            .filter(|row| row.1.1)
            .map(|(text, it)| (text, it.0))
            .collect();
        let Some((text, first)) = rows.first() else {
            return Self::default();
        };
        let number_before_word = |(text, pieces): &(&str, Vec<Range<usize>>)| {
            let last = pieces.last()?;
            let (number, word) = text[last.clone()].split_once(' ')?;
            let is_pair =
                cell::is_value(number) && !cell::starts_with_value(word) && !word.contains(' ');
            let start = text[..last.start].width();
            (is_pair && !word.starts_with('(')).then_some(start..start + number.width())
        };
        let numbers: Option<Vec<_>> = rows.iter().map(number_before_word).collect();
        let padded = numbers.filter(|spans| !spans.iter().map(|it| it.start).all_equal());
        let narrow_gap =
            padded.and_then(|spans| spans.iter().map(|it| it.end).all_equal_value().ok());
        Self {
            guide: on_screen(
                text,
                &cut_again(text, first, |column| Some(column) == narrow_gap),
            ),
            is_guide_a_header: names::are_input_and_output(&texts(text, first)),
            narrow_gap,
            ..Self::default()
        }
    }

    /// Whether a line with no wide gap belongs to the columns all the same.
    pub fn accounts_for(&self, line: &Line) -> bool {
        let Some(last) = self.guide.last() else {
            return false;
        };
        line.indent() >= last.start
            || self.is_guide_a_header && cell::is_value(line.text.trim())
            || self
                .cut_as_guide(&line.text, &pieces(&line.text).0)
                .is_some()
    }

    /// Full cells leave only one space between them.
    fn cut_as_guide(&self, text: &str, pieces: &[Range<usize>]) -> Option<Vec<Range<usize>>> {
        let is_gap = |column: usize| {
            self.guide
                .binary_search_by_key(&(column + 1), |it| it.start)
                .is_ok()
                || self
                    .guide
                    .binary_search_by_key(&column, |it| it.end)
                    .is_ok_and(|at| at + 1 < self.guide.len())
        };
        let cells = cut_again(text, pieces, is_gap);
        let is_data = |it: &Range<usize>| cell::is_values(&text[it.clone()]);
        let is_whole = pieces.len() < cells.len() && cells.len() == self.guide.len();
        (is_whole && cells.iter().rev().skip(1).all(is_data)).then_some(cells)
    }

    /// `has_pairs`: one space between two words is the table's usual gap.
    pub fn cut(
        &mut self,
        line: &Line,
        is_underlined: bool,
        has_pairs: bool,
    ) -> Option<Vec<Range<usize>>> {
        if let Some((column, number)) = self.above
            && line.indent() >= column
            && line.number == number + 1
        {
            self.above = Some((column, line.number));
            return None;
        }
        let cells = self.cells(line, is_underlined, has_pairs)?;
        self.above = match &cells[..] {
            [.., input, output] if !output.is_empty() && !input.is_empty() => {
                Some((margin_after(&line.text, input), line.number))
            }
            _ => None,
        };
        Some(cells)
    }

    fn cells(
        &mut self,
        line: &Line,
        is_underlined: bool,
        has_pairs: bool,
    ) -> Option<Vec<Range<usize>>> {
        let text = line.text.as_str();
        let (mut pieces, is_wide) = pieces(text);
        // A comment is no column.
        let is_comment = |piece: &Range<usize>| cell::is_comment(&text[piece.clone()]);
        if let Some(comment) = pieces.iter().skip(2).position(is_comment) {
            pieces.truncate(comment + 2);
        }
        let spans = on_screen(text, &pieces);
        let is_header = names::are_input_and_output(&texts(text, &pieces))
            || is_underlined && self.header.is_empty();
        if pieces.len() > 1 && is_header {
            self.header = spans;
            return Some(pieces);
        }
        if let Some(cells) = self.cut_as_guide(text, &pieces) {
            return Some(cells);
        }
        if self.header.is_empty() {
            if is_wide && let Some(gap) = self.narrow_gap {
                return Some(cut_again(text, &pieces, |column| column == gap));
            }
            return (is_wide || !words::is_prose(text, 2) || has_pairs).then_some(pieces);
        }
        if pieces.len() == self.header.len() && (is_wide || spans[1].end > self.header[1].start) {
            return Some(pieces);
        }
        // Each piece goes under the last heading that starts before its end.
        let mut cells = vec![0..0; self.header.len().min(64)];
        for (piece, span) in pieces.into_iter().zip(spans) {
            let under = self.header.partition_point(|name| name.start < span.end);
            let is_long_input = span.start <= self.header[0].end;
            let cell = cells.get_mut(if is_long_input { 0 } else { under.max(1) - 1 })?;
            let start = if cell.end == 0 {
                piece.start
            } else {
                cell.start
            };
            *cell = start..piece.end;
        }
        let input = &text[cells[0].clone()];
        let is_lone_input = cell::is_value(input)
            || input.width() < self.header[1].start
                && !input.is_empty()
                && !input.contains(' ')
                && words::skip_reason(line).is_none();
        (is_lone_input || cells.iter().filter(|cell| cell.end > 0).count() >= 2).then_some(cells)
    }
}
