//! A post's HTML as a flat list of the parts that matter.
//!
//! Only tokens are read. No tree is built, so deep nesting costs nothing.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

#[derive(Clone, Debug)]
pub enum Block {
    Heading(Text),
    Paragraph(Text),
    Code(String),
    /// As Markdown writes it.
    Table(String),
    Rule,
}

#[derive(Clone, Debug, Default)]
pub struct Text {
    /// Without what is struck out, and with code in backticks.
    pub words: String,
    pub codes: Vec<String>,
    pub links: Vec<String>,
    pub starts_bold: bool,
}

impl Block {
    pub fn text(&self) -> Option<&Text> {
        match self {
            Self::Heading(text) | Self::Paragraph(text) => Some(text),
            _ => None,
        }
    }
}

pub fn tokens(html: &str) -> impl Iterator<Item = Token> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}

pub fn attribute(tag: &StartTag<()>, name: &str) -> Option<String> {
    let value = tag.attributes.get(name.as_bytes())?;
    Some(String::from_utf8_lossy(value).into_owned())
}

/// Text with its character references, such as `&#39;`, spelt out.
pub fn unescaped(text: &str) -> String {
    let text = text.replace('<', "&lt;");
    let strings = tokens(&text).filter_map(|token| match token {
        Token::String(text) => Some(String::from_utf8_lossy(&text).into_owned()),
        _ => None,
    });
    strings.collect()
}

pub fn of_html(html: &str) -> Vec<Block> {
    read(&mut tokens(html), usize::MAX / 2)
}

/// Reads until this many more `div`s have closed than opened.
pub fn read(tokens: &mut impl Iterator<Item = Token>, mut open_divs: usize) -> Vec<Block> {
    let mut reader = Reader::default();
    for token in tokens {
        match token {
            Token::StartTag(tag) => {
                open_divs += usize::from(tag.name == b"div");
                reader.open(&tag);
            }
            Token::EndTag(tag) if tag.name == b"div" && open_divs == 1 => break,
            Token::EndTag(tag) => {
                open_divs -= usize::from(tag.name == b"div");
                reader.close(&tag.name);
            }
            Token::String(text) => reader.write(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    reader.close(b"pre");
    reader.close(b"table");
    reader.end_text();
    reader.blocks
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    text: Text,
    is_heading: bool,
    /// Within what is struck out or never shown.
    is_hidden: bool,
    preformatted: Option<String>,
    code: Option<String>,
    table: Option<String>,
}

const HIDDEN: [&[u8]; 6] = [b"s", b"strike", b"del", b"script", b"style", b"title"];
const BREAKS: [&[u8]; 6] = [b"p", b"li", b"div", b"blockquote", b"ul", b"ol"];

impl Reader {
    fn open(&mut self, tag: &StartTag<()>) {
        match tag.name.as_slice() {
            name if HIDDEN.contains(&name) => self.is_hidden = true,
            b"br" if self.preformatted.is_some() => self.write("\n"),
            _ if self.preformatted.is_some() => {}
            b"br" if self.table.is_some() => self.write("<br>"),
            b"br" if !self.text.words.ends_with('\n') => self.write("\n"),
            b"code" => self.code = Some(String::new()),
            b"a" => self.text.links.extend(attribute(tag, "href")),
            b"b" | b"strong" => self.text.starts_bold |= self.text.words.is_empty(),
            b"td" | b"th" => self.write(" | "),
            _ if self.table.is_some() => {}
            b"pre" | b"table" | b"hr" | [b'h', b'1'..=b'6'] => {
                self.end_text();
                match tag.name.as_slice() {
                    b"pre" => self.preformatted = Some(String::new()),
                    b"table" => self.table = Some(String::new()),
                    b"hr" => self.blocks.push(Block::Rule),
                    _ => self.is_heading = true,
                }
            }
            name if BREAKS.contains(&name) => self.end_text(),
            _ => {}
        }
    }

    fn close(&mut self, name: &[u8]) {
        match name {
            name if HIDDEN.contains(&name) => {
                self.is_hidden = false;
                // What stood on either side of it is not one word.
                if self.preformatted.is_none() {
                    self.write(" ");
                }
            }
            b"pre" if let Some(mut code) = self.preformatted.take() => {
                if code.ends_with('\n') {
                    code.pop();
                }
                self.blocks.push(Block::Code(code));
            }
            _ if self.preformatted.is_some() => {}
            b"code"
                if let Some(code) = self.code.take()
                    && !code.is_empty() =>
            {
                self.write(&format!("`{code}`"));
                self.text.codes.push(code);
            }
            b"tr" if let Some(table) = &mut self.table => *table += " |\n",
            b"table" if let Some(table) = self.table.take() => {
                let rows = table.lines().map(str::trim_start);
                self.blocks
                    .push(Block::Table(rows.flat_map(|row| [row, "\n"]).collect()));
            }
            [b'h', b'1'..=b'6'] => self.end_text(),
            name if BREAKS.contains(&name) && self.table.is_none() => self.end_text(),
            _ => {}
        }
    }

    fn write(&mut self, text: &str) {
        match (&mut self.preformatted, &mut self.code, &mut self.table) {
            _ if self.is_hidden => {}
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
        (self.is_heading, self.is_hidden, self.code) = (false, false, None);
    }
}
