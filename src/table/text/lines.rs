//! A pasted table as lines.

use std::cell::OnceCell;

use itertools::Itertools;

use super::line_kind::LineKind;
use super::mask;
use crate::error::Error;

/// Bounds the memory that reading takes.
const MAX_LINES: usize = 500_000;

#[derive(Clone)]
pub struct Line {
    /// The line's position among the lines, from 0.
    pub index: usize,
    /// The line number to show the user. Several lines may come from one line of HTML.
    pub number: usize,
    pub fence: Fence,
    text: String,
    kind: OnceCell<LineKind>,
    mask: OnceCell<String>,
}

/// Where a line is, relative to the code fences.
#[derive(Clone, Copy, PartialEq)]
pub enum Fence {
    /// The text has no code fence.
    Absent,
    Inside,
    Outside,
}

impl Line {
    pub fn new(index: usize, number: usize, text: impl Into<String>) -> Self {
        Self {
            index,
            number,
            fence: Fence::Absent,
            text: text.into(),
            kind: OnceCell::new(),
            mask: OnceCell::new(),
        }
    }

    /// The same line with another text.
    pub fn with(&self, text: impl Into<String>) -> Self {
        Self {
            fence: self.fence,
            ..Self::new(self.index, self.number, text)
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn trimmed(&self) -> &str {
        self.text.trim()
    }

    pub fn kind(&self) -> LineKind {
        *self.kind.get_or_init(|| LineKind::of(&self.text))
    }

    /// The text with its quotes and brackets hidden.
    pub fn mask(&self) -> &str {
        self.mask.get_or_init(|| mask::nested(&self.text))
    }

    pub fn is_blank(&self) -> bool {
        self.kind() == LineKind::Blank
    }

    /// Whether the line is likely to be part of a case.
    pub fn is_content(&self) -> bool {
        matches!(self.kind(), LineKind::Data | LineKind::Title)
    }

    /// Whether the line is a rule of one repeated character, which is seldom part of a picture.
    pub fn is_divider(&self) -> bool {
        self.kind() == LineKind::Rule && self.trimmed().trim_matches(['<', '>']).chars().all_equal()
    }

    pub fn indent(&self) -> usize {
        indent(&self.text)
    }
}

/// Lines as one text, with a line break after each.
pub struct Joined {
    pub text: String,
    starts: Vec<usize>,
}

impl Joined {
    pub fn of(lines: &[Line]) -> Self {
        let (mut text, mut starts) = (String::new(), Vec::new());
        for line in lines {
            starts.push(text.len());
            text.extend([line.text(), "\n"]);
        }
        Self { text, starts }
    }

    pub fn start(&self, line: usize) -> usize {
        self.starts[line]
    }

    /// Returns the position of the line that an offset is on.
    pub fn line_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|&at| at <= offset) - 1
    }
}

pub fn renumber(lines: &mut [Line]) {
    for (index, line) in lines.iter_mut().enumerate() {
        line.index = index;
    }
}

pub fn indent(text: &str) -> usize {
    text.len() - text.trim_start_matches(' ').len()
}

pub fn numbered(text: &str) -> Result<Vec<Line>, Error> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let texts = text.split_terminator(['\n', '\r']);
    if let Some(index) = texts.clone().position(|text| text.contains('\0')) {
        return Err(Error::new("a zero byte: this is not a text file").on_line(index + 1));
    }
    let line = |(index, text)| Line::new(index, index + 1, text);
    bounded(texts.take(MAX_LINES + 1).enumerate().map(line).collect())
}

pub fn bounded(lines: Vec<Line>) -> Result<Vec<Line>, Error> {
    match lines.len() > MAX_LINES {
        true => Err(Error::new(format!("more than {MAX_LINES} lines"))),
        false => Ok(lines),
    }
}

/// Joins lines into one cell. Drops the blank lines around them, and up to `margin` spaces before
/// each.
pub fn block<'a>(lines: impl IntoIterator<Item = &'a str>, margin: usize) -> String {
    let mut lines: Vec<&str> = (lines.into_iter())
        .flat_map(|text| text.split('\n'))
        .skip_while(|text| text.trim().is_empty())
        .map(|text| &text[margin.min(indent(text))..])
        .collect();
    while lines.pop_if(|text| text.trim().is_empty()).is_some() {}
    lines.join("\n")
}

/// The indentation that all the lines with text on them share.
pub fn margin<'a>(lines: impl IntoIterator<Item = &'a Line>) -> usize {
    let written = lines.into_iter().filter(|line| !line.is_blank());
    written.map(Line::indent).min().unwrap_or(0)
}

/// The runs of lines between blank ones.
pub fn paragraphs(lines: &[Line]) -> impl Iterator<Item = &[Line]> {
    lines.split(Line::is_blank).filter(|run| !run.is_empty())
}

/// Drops the lines at either end that fail a test.
pub fn trimmed(lines: &[Line], is_kept: impl Fn(&Line) -> bool) -> &[Line] {
    let end = lines.iter().rposition(&is_kept).map_or(0, |at| at + 1);
    &lines[lines.iter().position(is_kept).unwrap_or(0)..end]
}

/// The lines at the start that pass a test.
pub fn leading(lines: &[Line], is_kept: impl Fn(&Line) -> bool) -> &[Line] {
    &lines[..lines.iter().take_while(|it| is_kept(it)).count()]
}

/// Returns the lines that follow `part`, which is a slice of `lines`.
pub fn after<'a>(lines: &'a [Line], part: &[Line]) -> &'a [Line] {
    let last = part.last().map(|it| it.index);
    &lines[lines.partition_point(|it| Some(it.index) <= last)..]
}

/// Whether any text stands in a code fence.
pub fn has_fenced(lines: &[Line]) -> bool {
    let mut written = lines.iter().filter(|it| !it.is_blank());
    written.any(|it| it.fence == Fence::Inside)
}
