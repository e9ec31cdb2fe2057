//! A post's HTML as a flat list of the parts that matter.
//!
//! Only tokens are read. No tree is built, so deep nesting costs nothing.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::pattern::pattern;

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

    pub fn code(&self) -> Option<&str> {
        match self {
            Self::Code(code) => Some(code),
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

/// Whether the word is among those of an attribute.
pub fn has(tag: &StartTag<()>, name: &str, word: &str) -> bool {
    attribute(tag, name).is_some_and(|words| words.split_whitespace().any(|it| it == word))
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
    // Authors mean control characters by these, which HTML would take for Windows-1252.
    let control =
        |found: &regex_lite::Captures| String::from_iter(found[1].parse::<u8>().map(char::from));
    let html = pattern!(r"&#(12[89]|1[3-5]\d);").replace_all(html, control);
    read(&mut tokens(&html), usize::MAX / 2)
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
    /// The element that is struck out or never shown, and how many of its name are open.
    hidden: Option<(Vec<u8>, usize)>,
    /// Within a formula of MathJax's whose drawing has had no text.
    is_blank_formula: bool,
    preformatted: Option<String>,
    code: Option<String>,
    table: Option<String>,
}

const STRUCK: [&[u8]; 3] = [b"s", b"strike", b"del"];
const UNSEEN: [&[u8]; 4] = [b"script", b"style", b"title", b"button"];
const BREAKS: [&[u8]; 6] = [b"p", b"li", b"div", b"blockquote", b"ul", b"ol"];

impl Reader {
    fn hides(&self, tag: &StartTag<()>) -> bool {
        let name = tag.name.as_slice();
        let may_be_heading = self.is_heading || self.text.starts_bold || self.blocks.is_empty();
        let words = &self.text.words;
        let tail = &words[words.floor_char_boundary(words.len().saturating_sub(2))..];
        match name {
            // In a heading, close behind a word or a number, it is a footnote's mark.
            b"sup" => may_be_heading && pattern!(r"(?:\S|\d )$").is_match(tail),
            // MathJax writes a formula again for screen readers.
            _ if name == b"math" || has(tag, "class", "MJX_Assistive_MathML") => {
                !self.is_blank_formula
            }
            _ => {
                STRUCK.contains(&name)
                    || UNSEEN.contains(&name)
                    || has(tag, "class", "MathJax_Preview")
            }
        }
    }

    fn open(&mut self, tag: &StartTag<()>) {
        self.is_blank_formula |= has(tag, "class", "MathJax") || has(tag, "class", "MathJax_SVG");
        if let Some((name, depth)) = &mut self.hidden {
            *depth += usize::from(*name == tag.name && name == b"span");
        } else if self.hides(tag) {
            self.hidden = Some((tag.name.to_vec(), 1));
        }
        match tag.name.as_slice() {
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
        if let Some((open, depth)) = &mut self.hidden
            && (open == name || STRUCK.contains(&name) && STRUCK.contains(&open.as_slice()))
        {
            *depth -= 1;
            self.hidden.take_if(|(_, depth)| *depth == 0);
            // What stood on either side of it is not one word.
            if self.preformatted.is_none() && (STRUCK.contains(&name) || name == b"sup") {
                self.write(" ");
            }
        }
        match name {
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
