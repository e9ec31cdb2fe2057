//! Turns a post's HTML into lines of Markdown, which keep the HTML's line numbers.

use super::lines::{self, Joined, Line};
use super::words;
use crate::html::{self, Event};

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
    let source = Joined::of(lines);
    let mut writer = MarkdownWriter::default();
    for (offset, event) in html::located_events(&source.text) {
        let number = || lines[source.line_at(offset)].number;
        match event {
            // On a saved page, the answers follow the question.
            Event::Open(tag) if tag.attribute("id") == Some("answers") => break,
            Event::Open(tag) => {
                writer.number = number();
                writer.tag(&tag.name, true);
            }
            Event::Close(name) => writer.tag(&name, false),
            Event::Text(_) if writer.is_hidden => {}
            Event::Text(text) => {
                writer.number = number();
                writer.text(&text);
            }
        }
    }
    writer.end_line();
    writer.lines
}

#[derive(Default)]
struct MarkdownWriter {
    lines: Vec<Line>,
    line: String,
    number: usize,
    is_hidden: bool,
    is_preformatted: bool,
    is_table: bool,
}

impl MarkdownWriter {
    fn tag(&mut self, name: &str, opens: bool) {
        match name {
            _ if html::is_ignored(name) => self.is_hidden = opens,
            "pre" => {
                self.end_line();
                self.line += "```";
                self.break_line();
                self.is_preformatted = opens;
            }
            "br" if self.is_table => self.line += "<br>",
            "br" => self.break_line(),
            _ if self.is_preformatted => {}
            "code" => self.line += "`",
            "td" | "th" if opens => self.line += " | ",
            "tr" if !opens => {
                self.line += " |";
                self.break_line();
            }
            "table" => {
                self.end_line();
                self.is_table = opens;
            }
            _ if self.is_table => {}
            _ if html::is_heading(name) || matches!(name, "p" | "div" | "ul" | "ol" | "hr") => {
                self.end_line();
                if self.lines.last().is_some_and(|line| !line.is_blank()) {
                    self.break_line();
                }
                if opens && html::is_heading(name) {
                    self.line += "## ";
                }
            }
            "li" => self.end_line(),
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
