//! Cutting one line into cells.

use std::ops::Range;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::Layout;
use super::lines::Line;
use super::notes::Notes;
use super::separator::{self, CONVINCING, Mark};
use super::{cell, header, mask, words};

#[derive(Clone)]
pub struct Split<'a> {
    pub line: &'a Line,
    /// Where the case starts, which is above `line` if its input is.
    pub number: usize,
    /// At least two.
    pub cells: Vec<String>,
    /// The separator, in a layout with only two cells to a row.
    pub mark: Option<Range<usize>>,
    pub is_underlined: bool,
    /// A blank line follows.
    pub is_set_off: bool,
    /// The truthy or falsy heading that the row is under.
    pub group: Option<bool>,
}

pub struct Splitter {
    pub layout: Layout,
    /// The table's usual separator, preferred where a row holds others too.
    usual: String,
    /// Whether most rows have a convincing separator, so that a weak one makes no row.
    is_strict: bool,
    /// Whether most rows start with a bar.
    is_framed: bool,
    /// The screen columns that each of the header's cells covers. With tabs, only their count matters.
    header: Vec<Range<usize>>,
}

impl Splitter {
    pub fn new(layout: Layout, lines: &[Line]) -> Self {
        let marked = lines.iter().flat_map(|line| {
            let marks = separator::marks(layout, &line.text).into_iter();
            let spelled = marks.map(|mark| (&line.text[mark.range], mark.strength, &line.text));
            spelled.unique_by(|mark| mark.0)
        });
        let marked: Vec<_> = marked.collect();
        let spellings = marked.iter().map(|mark| mark.0).counts();
        let usual = spellings
            .into_iter()
            .max_by_key(|&(text, count)| (count, text.contains('-'), text));
        let convincing = marked.iter().filter(|mark| mark.1 >= CONVINCING).count();
        let framed = marked
            .iter()
            .filter(|mark| mark.2.trim_start().starts_with(separator::BARS));
        Self {
            layout,
            usual: usual.unwrap_or_default().0.to_owned(),
            is_strict: convincing * 2 > marked.len() && layout != Layout::Columns,
            is_framed: framed.count() * 2 > marked.len(),
            header: Vec::new(),
        }
    }

    /// A lone tab is a case of two empty strings, or a spreadsheet's blank row.
    pub fn is_empty_row(&self, line: &Line) -> bool {
        self.layout == Layout::Tab && line.text == "\t"
    }

    /// Whether a line of strokes is a row about them, as `--- : ***` is.
    pub fn is_drawn_row(&self, text: &str) -> bool {
        let has_separator = separator::strength(self.layout, text) >= CONVINCING;
        let strokes = text.chars().filter(|it| "-=_~*".contains(*it)).unique();
        has_separator && (self.layout == Layout::Colon || strokes.count() > 1 || text.contains('*'))
    }

    pub fn split<'a>(&mut self, line: &'a Line, is_underlined: bool) -> Option<Split<'a>> {
        let text = line.text.as_str();
        let marks = separator::marks(self.layout, text);
        let mut mark = None;
        let cells = match self.layout {
            Layout::Columns => self.columns(text, marks, is_underlined)?,
            _ if self.is_strict && marks.first()?.strength < CONVINCING => return None,
            Layout::Tab | Layout::Markdown => self.grid(text, marks),
            _ => {
                let usual = marks.iter().find(|it| text[it.range.clone()] == self.usual);
                mark = Some(usual.or(marks.first())?.range.clone());
                mask::between(text, mark.clone())
            }
        };
        let cells = cells.into_iter().map(|cell| text[cell].trim().to_owned());
        let cells: Vec<String> = cells.collect();
        (cells.len() >= 2).then_some(Split {
            line,
            number: line.number,
            cells,
            mark,
            is_underlined,
            is_set_off: false,
            group: None,
        })
    }

    fn grid(&mut self, text: &str, marks: Vec<Mark>) -> Vec<Range<usize>> {
        let mut cells = mask::between(text, marks.into_iter().map(|mark| mark.range));
        let is_empty = |cell: &Range<usize>| text[cell.clone()].trim().is_empty();
        if self.layout == Layout::Tab {
            if self.header.is_empty() && !cells.iter().any(is_empty) {
                self.header = cells.clone();
            }
            // Tabs beyond the first full row's only line the columns up.
            if cells.len() == self.header.len() {
                return cells;
            } else if cells.iter().filter(|cell| !is_empty(cell)).count() >= 2 {
                cells.retain(|cell| !is_empty(cell));
            } else if cells.len() > 2 {
                cells = vec![cells[0].clone(), cells[1].start..text.len()];
            }
        } else if self.is_framed {
            cells.pop_if(|cell| is_empty(cell));
            if cells.first().is_some_and(is_empty) {
                cells.remove(0);
            }
        }
        cells
    }

    fn columns(
        &mut self,
        text: &str,
        gaps: Vec<Mark>,
        is_underlined: bool,
    ) -> Option<Vec<Range<usize>>> {
        let is_wide = gaps.first().is_some_and(|gap| gap.strength >= CONVINCING);
        let mut pieces = mask::between(text, gaps.into_iter().map(|gap| gap.range));
        pieces[0].start = text.len() - text.trim_start().len();
        // A comment is no column.
        let is_comment = |piece: &Range<usize>| cell::is_comment(&text[piece.clone()]);
        if let Some(comment) = pieces.iter().skip(2).position(is_comment) {
            pieces.truncate(comment + 2);
        }
        let names: Vec<String> = pieces
            .iter()
            .map(|it| text[it.clone()].to_owned())
            .collect();
        let spans = screen_columns(text, &pieces);
        if pieces.len() > 1
            && (header::is_certain(&names) || is_underlined && self.header.is_empty())
        {
            self.header = spans;
            return Some(pieces);
        }
        if self.header.is_empty() {
            return (is_wide || !words::is_prose(text, 2) || self.usual == " ").then_some(pieces);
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
        (cells.iter().filter(|cell| cell.end > 0).count() >= 2).then_some(cells)
    }
}

fn screen_columns(text: &str, pieces: &[Range<usize>]) -> Vec<Range<usize>> {
    let (mut offset, mut column) = (0, 0);
    let mut advance = |to: usize| {
        column += text[offset..to].width();
        offset = to;
        column
    };
    let span = |piece: &Range<usize>| advance(piece.start)..advance(piece.end);
    pieces.iter().map(span).collect()
}

impl Split<'_> {
    pub fn lacks_input(&self) -> bool {
        self.mark.is_some() && self.cells[0].is_empty()
    }

    pub fn lacks_output(&self) -> bool {
        self.mark.is_some() && self.cells[1].is_empty()
    }

    /// How many of the lines between this row and the next go on with this one's output.
    pub fn lines_continuing(&self, lines: &[&Line], next_lacks_input: bool) -> usize {
        match &self.mark {
            Some(_) if self.lacks_output() && !next_lacks_input => lines.len(),
            Some(mark) => {
                let column = self.line.text[..mark.end].width();
                lines.iter().take_while(|it| it.indent() >= column).count()
            }
            None => 0,
        }
    }

    /// The cases of a row such as `1 -> 1    2 -> 4`, which is mostly just one.
    pub fn side_by_side(self, layout: Layout, notes: &mut Notes) -> Vec<Self> {
        let text = &self.line.text;
        let Some(mark) = self.mark.clone() else {
            return vec![self];
        };
        let mut marks = separator::marks(layout, text);
        marks.retain(|other| text[other.range.clone()] == text[mark.clone()]);
        let parts = mask::between(text, marks.into_iter().map(|mark| mark.range));
        let parts: Vec<&str> = parts.into_iter().map(|part| text[part].trim()).collect();
        let [first, middle @ .., last] = &parts[..] else {
            return vec![self];
        };
        let halves = middle.iter().map(|part| {
            let halves = ["  ", "\t", "; ", ", "].into_iter().map(|gap| {
                let mut halves = mask::split(part, gap);
                halves.retain(|half| !half.is_empty());
                halves
            });
            let mut pairs = halves.filter(|halves| halves.len() == 2);
            pairs.next().filter(|pair| !cell::is_comment(pair[1]))
        });
        let halves: Option<Vec<Vec<&str>>> = halves.collect();
        let Some(halves) = halves.filter(|halves| !halves.is_empty()) else {
            return vec![self];
        };
        notes.guess(self.number, "read as several cases side by side");
        let cells = [*first].into_iter().chain(halves.concat()).chain([*last]);
        let case = |(input, output): (&str, &str)| Self {
            cells: vec![input.to_owned(), output.to_owned()],
            mark: None,
            ..self
        };
        cells.tuples().map(case).collect()
    }
}
