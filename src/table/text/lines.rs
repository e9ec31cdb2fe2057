//! A pasted table as lines.

use std::cell::OnceCell;

use super::look::Look;
use super::mask;
use crate::table::error::Error;

/// Bounds the memory that reading takes.
const MAX_LINES: usize = 500_000;

#[derive(Clone)]
pub struct Line {
    /// Its place among the lines, from 0.
    pub index: usize,
    /// What the user calls it. Several lines may come from one line of HTML.
    pub number: usize,
    pub place: Place,
    text: String,
    look: OnceCell<Look>,
    mask: OnceCell<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// In a text with no code fence.
    Plain,
    InsideFence,
    OutsideFence,
}

impl Line {
    pub fn new(index: usize, number: usize, text: impl Into<String>) -> Self {
        Self {
            index,
            number,
            place: Place::Plain,
            text: text.into(),
            look: OnceCell::new(),
            mask: OnceCell::new(),
        }
    }

    /// The same line with another text.
    pub fn with(&self, text: impl Into<String>) -> Self {
        Self {
            place: self.place,
            ..Self::new(self.index, self.number, text)
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn look(&self) -> Look {
        *self.look.get_or_init(|| Look::of(&self.text))
    }

    /// The text with its quotes and brackets hidden.
    pub fn mask(&self) -> &str {
        self.mask.get_or_init(|| mask::nested(&self.text))
    }

    pub fn is_blank(&self) -> bool {
        self.look() == Look::Blank
    }

    pub fn indent(&self) -> usize {
        indent(&self.text)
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

/// Lines as one cell, without blank lines around them or `margin` spaces before each.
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

/// Without the lines at either end that fail a test.
pub fn trimmed(lines: &[Line], is_kept: impl Fn(&Line) -> bool) -> &[Line] {
    let end = lines.iter().rposition(&is_kept).map_or(0, |at| at + 1);
    &lines[lines.iter().position(is_kept).unwrap_or(0)..end]
}
