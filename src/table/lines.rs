//! A pasted table as lines.

use super::error::Error;

/// Bounds the memory that reading takes.
const MAX_LINES: usize = 500_000;

#[derive(Clone)]
pub struct Line {
    pub number: usize,
    pub text: String,
    pub place: Place,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// In a text with no code fence.
    Plain,
    InsideFence,
    OutsideFence,
}

impl Line {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn is_fenced_text(&self) -> bool {
        self.place == Place::InsideFence && !self.is_blank()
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
    let line = |(text, number): (&str, usize)| Line {
        number,
        text: text.to_owned(),
        place: Place::Plain,
    };
    let texts = text.split_terminator(['\n', '\r']);
    if texts.clone().count() > MAX_LINES {
        return Err(Error::new(format!("more than {MAX_LINES} lines")));
    }
    if let Some(index) = texts.clone().position(|text| text.contains('\0')) {
        return Err(Error::new("a zero byte: this is not a text file").on_line(index + 1));
    }
    Ok(texts.zip(1..).map(line).collect())
}

pub fn unescape_html(text: &str) -> String {
    let entities = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#124;", "|"),
        ("&nbsp;", " "),
        ("&amp;", "&"),
    ];
    let unescape = |text: String, (entity, plain)| text.replace(entity, plain);
    entities.into_iter().fold(text.to_owned(), unescape)
}

/// Lines as one cell, without blank lines around them or `margin` spaces before each.
pub fn block<'a>(lines: impl IntoIterator<Item = &'a str>, margin: usize) -> String {
    let lines = lines.into_iter();
    let mut lines: Vec<&str> = lines
        .skip_while(|text| text.trim().is_empty())
        .map(|text| &text[margin.min(indent(text))..])
        .collect();
    while lines.pop_if(|text| text.trim().is_empty()).is_some() {}
    lines.join("\n")
}

/// The runs of lines between blank ones.
pub fn paragraphs(lines: &[Line]) -> impl Iterator<Item = &[Line]> {
    lines.split(Line::is_blank).filter(|run| !run.is_empty())
}
