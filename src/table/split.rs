//! Cutting one line into cells.

use std::ops::Range;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::columns::{Columns, margin_after};
use super::lines::Line;
use super::notes::Notes;
use super::options::Layout;
use super::separator::{self, CONVINCING, Mark};
use super::{cell, mask};

#[derive(Clone)]
pub struct Split<'a> {
    pub line: &'a Line,
    /// Where the case starts, which is above `line` if its input is.
    pub number: usize,
    /// At least two.
    pub cells: Vec<String>,
    /// The separator, in a layout with only two cells to a row.
    pub mark: Option<Range<usize>>,
    /// The screen column from which a line below may go on with the output.
    pub output_margin: Option<usize>,
    pub is_underlined: bool,
    /// A blank line follows.
    pub is_above_blank_line: bool,
    /// The truthy or falsy heading that the row is under.
    pub group: Option<bool>,
}

pub struct Splitter {
    pub layout: Layout,
    /// The table's usual separator, preferred where a row holds others too.
    usual: String,
    /// Whether most rows have a convincing separator, so that a weak one makes no row.
    needs_convincing_mark: bool,
    /// Whether most rows start with a bar.
    has_outer_bars: bool,
    /// How many cells the first full row has, with tabs.
    tabbed_cells: Option<usize>,
    columns: Columns,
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
            needs_convincing_mark: convincing * 2 > marked.len() && layout != Layout::Columns,
            has_outer_bars: framed.count() * 2 > marked.len(),
            tabbed_cells: None,
            columns: match layout {
                Layout::Columns => Columns::of(lines.iter()),
                _ => Columns::default(),
            },
        }
    }

    /// A lone tab is a case of two empty strings, or a spreadsheet's blank row.
    pub fn is_empty_row(&self, line: &Line) -> bool {
        self.layout == Layout::Tab && line.text == "\t"
    }

    /// Whether a line of strokes is a row about them, as `--- : ***` is.
    pub fn is_case_about_strokes(&self, text: &str) -> bool {
        let has_separator = separator::strength(self.layout, text) >= CONVINCING;
        let strokes = text.chars().filter(|it| "-=_~*".contains(*it)).unique();
        has_separator && (self.layout == Layout::Colon || strokes.count() > 1 || text.contains('*'))
    }

    pub fn split<'a>(&mut self, line: &'a Line, is_underlined: bool) -> Option<Split<'a>> {
        let text = line.text.as_str();
        let marks = separator::marks(self.layout, text);
        let mut mark = None;
        let cells = match self.layout {
            Layout::Columns => self.columns.cut(line, is_underlined, self.usual == " ")?,
            _ if self.needs_convincing_mark && !self.is_separator(text, marks.first()?) => {
                return None;
            }
            Layout::Tab | Layout::Markdown => self.grid(text, marks),
            _ => {
                let usual = marks.iter().find(|it| text[it.range.clone()] == self.usual);
                mark = Some(usual.or(marks.first())?.range.clone());
                mask::between(text, mark.clone())
            }
        };
        let output_margin = match (&mark, &cells[..]) {
            (Some(mark), _) => Some(text[..mark.end].width()),
            (_, [.., input, _]) if self.layout == Layout::Columns => {
                Some(margin_after(text, input))
            }
            _ => None,
        };
        let cells = cells.into_iter().map(|cell| text[cell].trim().to_owned());
        let cells: Vec<String> = cells.collect();
        (cells.len() >= 2).then_some(Split {
            mark,
            output_margin,
            is_underlined,
            ..Split::new(line, cells)
        })
    }

    /// Whether a mark is a convincing separator, or the usual one short of a space.
    fn is_separator(&self, text: &str, mark: &Mark) -> bool {
        let is_usual = text[mark.range.clone()] == self.usual;
        mark.strength >= CONVINCING || is_usual && separator::spaced_sides(text, &mark.range) == 1
    }

    fn grid(&mut self, text: &str, marks: Vec<Mark>) -> Vec<Range<usize>> {
        let mut cells = mask::between(text, marks.into_iter().map(|mark| mark.range));
        let is_empty = |cell: &Range<usize>| text[cell.clone()].trim().is_empty();
        if self.layout == Layout::Tab {
            if self.tabbed_cells.is_none() && !cells.iter().any(is_empty) {
                self.tabbed_cells = Some(cells.len());
            }
            // Tabs beyond the first full row's only line the columns up.
            if Some(cells.len()) == self.tabbed_cells {
                return cells;
            } else if cells.iter().filter(|cell| !is_empty(cell)).count() >= 2 {
                cells.retain(|cell| !is_empty(cell));
            } else if cells.len() > 2 {
                cells = vec![cells[0].clone(), cells[1].start..text.len()];
            }
        } else if self.has_outer_bars {
            cells.pop_if(|cell| is_empty(cell));
            if cells.first().is_some_and(is_empty) {
                cells.remove(0);
            }
        }
        cells
    }
}

impl<'a> Split<'a> {
    pub fn new(line: &'a Line, cells: Vec<String>) -> Self {
        Self {
            line,
            number: line.number,
            cells,
            mark: None,
            output_margin: None,
            is_underlined: false,
            is_above_blank_line: false,
            group: None,
        }
    }

    pub fn lacks_input(&self) -> bool {
        self.mark.is_some() && self.cells[0].is_empty()
    }

    pub fn lacks_output(&self) -> bool {
        self.mark.is_some() && self.cells[1].is_empty()
    }

    /// How many of the lines between this row and the next go on with this one's output.
    pub fn lines_continuing(&self, lines: &[&Line], next_lacks_input: bool) -> usize {
        if self.lacks_output() && !next_lacks_input {
            return lines.len();
        }
        let is_under = |line: &&&Line| self.output_margin.is_some_and(|it| line.indent() >= it);
        lines.iter().take_while(is_under).count()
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
        notes.warn_of_shape(self.number, "read as several cases side by side");
        let cells = [*first].into_iter().chain(halves.concat()).chain([*last]);
        let case = |(input, output): (&str, &str)| Self {
            cells: vec![input.to_owned(), output.to_owned()],
            mark: None,
            ..self
        };
        cells.tuples().map(case).collect()
    }
}
