//! A post's HTML as a flat list of the parts that matter.

use super::regex::regex;
use crate::html::{self, Event, Tag};

#[derive(Clone, Debug)]
pub enum Block {
    Heading(Prose),
    Paragraph(Prose),
    Code(String),
    /// As Markdown writes it.
    Table(String),
    Rule,
}

#[derive(Clone, Debug, Default)]
pub struct Prose {
    /// The text, without what is struck out, and with code in backticks.
    pub words: String,
    pub codes: Vec<String>,
    pub links: Vec<String>,
    pub starts_bold: bool,
}

impl Block {
    pub fn text(&self) -> Option<&Prose> {
        match self {
            Self::Heading(text) | Self::Paragraph(text) => Some(text),
            _ => None,
        }
    }

    pub fn code(&self) -> Option<&str> {
        match self {
            Self::Code(code) => Some(code),
            _ => None,
        }
    }
}

pub fn of_html(source: &str) -> Vec<Block> {
    // Authors use these references for control characters, but HTML reads them as Windows-1252.
    let control =
        |found: &regex_lite::Captures| String::from_iter(found[1].parse::<u8>().map(char::from));
    let source = regex!(r"&#(12[89]|1[3-5]\d);").replace_all(source, control);
    read(&mut html::events(&source), usize::MAX / 2)
}

/// Reads until this many more `div`s have closed than opened.
pub fn read(events: &mut impl Iterator<Item = Event>, mut open_divs: usize) -> Vec<Block> {
    let mut reader = BlockReader::default();
    for event in events {
        match event {
            Event::Open(tag) => {
                open_divs += usize::from(tag.name == "div");
                reader.open(&tag);
            }
            Event::Close(name) if name == "div" && open_divs == 1 => break,
            Event::Close(name) => {
                open_divs -= usize::from(name == "div");
                reader.close(&name);
            }
            Event::Text(text) => reader.write(&text),
        }
    }
    reader.close("pre");
    reader.close("table");
    reader.end_text();
    reader.blocks
}

#[derive(Default)]
struct BlockReader {
    blocks: Vec<Block>,
    text: Prose,
    is_heading: bool,
    /// The element that is struck out or never shown, and how many of its name are open.
    hidden: Option<(String, usize)>,
    /// A MathJax formula is open, and its drawing has shown no text so far.
    is_blank_formula: bool,
    preformatted: Option<String>,
    code: Option<String>,
    table: Option<String>,
}

/// The elements that end a paragraph.
const BREAKS: [&str; 6] = ["p", "li", "div", "blockquote", "ul", "ol"];

impl BlockReader {
    fn hides(&self, tag: &Tag) -> bool {
        let name = tag.name.as_str();
        let may_be_heading = self.is_heading || self.text.starts_bold || self.blocks.is_empty();
        let words = &self.text.words;
        let tail = &words[words.floor_char_boundary(words.len().saturating_sub(2))..];
        match name {
            // In a heading, a superscript just after a word or a number marks a footnote.
            "sup" => may_be_heading && regex!(r"(?:\S|\d )$").is_match(tail),
            // MathJax writes a formula again for screen readers.
            _ if name == "math" || tag.has("class", "MJX_Assistive_MathML") => {
                !self.is_blank_formula
            }
            _ => html::is_ignored(name) || tag.has("class", "MathJax_Preview"),
        }
    }

    fn open(&mut self, tag: &Tag) {
        self.is_blank_formula |= tag.has("class", "MathJax") || tag.has("class", "MathJax_SVG");
        if let Some((name, depth)) = &mut self.hidden {
            *depth += usize::from(*name == tag.name && name == "span");
        } else if self.hides(tag) {
            self.hidden = Some((tag.name.clone(), 1));
        }
        match tag.name.as_str() {
            "br" if self.preformatted.is_some() => self.write("\n"),
            _ if self.preformatted.is_some() => {}
            "br" if self.table.is_some() => self.write("<br>"),
            "br" if !self.text.words.ends_with('\n') => self.write("\n"),
            "code" => self.code = Some(String::new()),
            "a" => self
                .text
                .links
                .extend(tag.attribute("href").map(String::from)),
            "b" | "strong" => self.text.starts_bold |= self.text.words.is_empty(),
            "td" | "th" => self.write(" | "),
            _ if self.table.is_some() => {}
            name if matches!(name, "pre" | "table" | "hr") || html::is_heading(name) => {
                self.end_text();
                match name {
                    "pre" => self.preformatted = Some(String::new()),
                    "table" => self.table = Some(String::new()),
                    "hr" => self.blocks.push(Block::Rule),
                    _ => self.is_heading = true,
                }
            }
            name if BREAKS.contains(&name) => self.end_text(),
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        if let Some((open, depth)) = &mut self.hidden
            && (open == name || html::is_struck_out(name) && html::is_struck_out(open))
        {
            *depth -= 1;
            self.hidden.take_if(|(_, depth)| *depth == 0);
            // A space keeps the text on either side from joining into one word.
            if self.preformatted.is_none() && (html::is_struck_out(name) || name == "sup") {
                self.write(" ");
            }
        }
        match name {
            "pre" if let Some(mut code) = self.preformatted.take() => {
                if code.ends_with('\n') {
                    code.pop();
                }
                self.blocks.push(Block::Code(code));
            }
            _ if self.preformatted.is_some() => {}
            "code"
                if let Some(code) = self.code.take()
                    && !code.is_empty() =>
            {
                self.write(&format!("`{code}`"));
                self.text.codes.push(code);
            }
            "tr" if let Some(table) = &mut self.table => *table += " |\n",
            "table" if let Some(table) = self.table.take() => {
                let rows = table.lines().map(str::trim_start);
                self.blocks
                    .push(Block::Table(rows.flat_map(|row| [row, "\n"]).collect()));
            }
            name if html::is_heading(name) => self.end_text(),
            name if BREAKS.contains(&name) && self.table.is_none() => self.end_text(),
            _ => {}
        }
    }

    fn write(&mut self, text: &str) {
        self.is_blank_formula &= self.hidden.is_some() || text.trim().is_empty();
        match (&mut self.preformatted, &mut self.code, &mut self.table) {
            _ if self.hidden.is_some() => {}
            (Some(code), ..) | (_, Some(code), _) => *code += text,
            (.., Some(table)) => table.extend(text.chars().filter(|&it| it != '\n')),
            _ if self.text.words.is_empty() => self.text.words += text.trim_start(),
            _ if self.text.words.ends_with('\n') => {
                self.text.words += text.trim_start_matches('\n')
            }
            _ => self.text.words += text,
        }
    }

    fn end_text(&mut self) {
        let mut text = std::mem::take(&mut self.text);
        text.words.truncate(text.words.trim_end().len());
        let kind = if self.is_heading {
            Block::Heading
        } else {
            Block::Paragraph
        };
        if !text.words.is_empty() || !text.links.is_empty() {
            self.blocks.push(kind(text));
        }
        // A tag that is never closed reaches no further than its paragraph.
        (self.is_heading, self.hidden, self.code) = (false, None, None);
    }
}
