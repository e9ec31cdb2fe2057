//! HTML as the Markdown that it would have been written in.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::lines::{self, Joined, Line};
use super::words;

/// Whether a text is a post's HTML, and not a table whose cases are about HTML.
pub fn is_html(lines: &[Line]) -> bool {
    const OPENERS: [&str; 9] = [
        "<p>",
        "<h1",
        "<h2",
        "<h3",
        "<div",
        "<!doctype",
        "<html",
        "<pre",
        "<table",
    ];
    let first = lines.iter().map(Line::trimmed).find(|it| !it.is_empty());
    let first = first.unwrap_or_default().to_lowercase();
    let has = |mark| lines.iter().any(|it| it.text().contains(mark));
    let is_row = words::has_arrow(&first) || first.contains('\t');
    OPENERS.iter().any(|tag| first.starts_with(tag))
        && (has("</pre>") || !is_row && (has("</table>") || has("</p>") && has("-&gt;")))
}

pub fn unescaped(text: &str) -> String {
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

/// Markdown may hold `<pre>` blocks of its own, which become fenced ones.
pub fn with_fences(lines: Vec<Line>) -> Vec<Line> {
    let (mut fenced, mut rest) = (Vec::new(), &lines[..]);
    let closes = |line: &Line| line.trimmed().ends_with("</pre>");
    while let Some(open) = rest.iter().position(|it| it.trimmed().starts_with("<pre"))
        && let Some(length) = rest[open..].iter().position(closes)
    {
        fenced.extend_from_slice(&rest[..open]);
        fenced.extend(to_markdown(&rest[open..=open + length]));
        rest = &rest[open + length + 1..];
    }
    fenced.extend_from_slice(rest);
    lines::renumber(&mut fenced);
    fenced
}

/// Each line keeps the number of the line of HTML that it starts on.
pub fn to_markdown(lines: &[Line]) -> Vec<Line> {
    let html = Joined::of(lines);
    let number = |offset| lines[html.line_at(offset)].number;
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let mut writer = Writer::default();
    for token in Tokenizer::new_with_emitter(&html.text, emitter).flatten() {
        match token {
            Token::StartTag(tag) => {
                // On a saved page, the answers follow the question.
                let id = tag.attributes.get(&b"id"[..]);
                if id.is_some_and(|id| id.value == b"answers") {
                    break;
                }
                writer.number = number(tag.span.start);
                writer.tag(&tag.name, true);
            }
            Token::EndTag(tag) => writer.tag(&tag.name, false),
            Token::String(text) if !writer.is_hidden => {
                writer.number = number(text.span.start);
                writer.text(&String::from_utf8_lossy(&text));
            }
            _ => {}
        }
    }
    writer.end_line();
    writer.lines
}

#[derive(Default)]
struct Writer {
    lines: Vec<Line>,
    line: String,
    number: usize,
    is_hidden: bool,
    is_preformatted: bool,
    is_table: bool,
}

impl Writer {
    fn tag(&mut self, name: &[u8], opens: bool) {
        match name {
            b"script" | b"style" | b"title" | b"button" | b"s" | b"strike" | b"del" => {
                self.is_hidden = opens;
            }
            b"pre" => {
                self.end_line();
                self.line += "```";
                self.break_line();
                self.is_preformatted = opens;
            }
            b"br" if self.is_table => self.line += "<br>",
            b"br" => self.break_line(),
            _ if self.is_preformatted => {}
            b"code" => self.line += "`",
            b"td" | b"th" if opens => self.line += " | ",
            b"tr" if !opens => {
                self.line += " |";
                self.break_line();
            }
            b"table" => {
                self.end_line();
                self.is_table = opens;
            }
            _ if self.is_table => {}
            [b'h', b'1'..=b'6'] | b"p" | b"div" | b"ul" | b"ol" | b"hr" => {
                self.end_line();
                if self.lines.last().is_some_and(|line| !line.is_blank()) {
                    self.break_line();
                }
                if opens && matches!(name, [b'h', b'1'..=b'6']) {
                    self.line += "## ";
                }
            }
            b"li" => self.end_line(),
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        for (index, part) in text.split('\n').enumerate() {
            if index > 0 && self.is_preformatted {
                self.break_line();
            } else if index > 0 && !self.is_table {
                self.end_line();
            }
            self.number += usize::from(index > 0);
            self.line += part;
        }
    }

    fn end_line(&mut self) {
        match self.line.trim().is_empty() {
            true => self.line.clear(),
            false => self.break_line(),
        }
    }

    fn break_line(&mut self) {
        let text = std::mem::take(&mut self.line);
        let text = if self.is_preformatted {
            &text
        } else {
            text.trim()
        };
        self.lines
            .push(Line::new(self.lines.len(), self.number.max(1), text));
    }
}
