//! A failed case as a person needs to see it, with invisible differences made visible.

use anstyle::AnsiColor;
use unicode_width::UnicodeWidthStr;

use super::style::paint;
use super::text::{is_invisible, printable};
use crate::judge::FailedCase;

/// How much is shown before the place of a difference.
const LEAD_COLUMNS: usize = 30;
const LEAD_LINES: usize = 3;
/// How much is shown in all.
const WINDOW_COLUMNS: usize = 60;
const WINDOW_LINES: usize = 6;

/// Gives indented lines with the place and the reason, the input, and both outputs.
pub fn render(failure: &FailedCase) -> String {
    let place = failure
        .line
        .map_or_else(|| "random".to_owned(), |line| format!("line {line}"));
    at(&place, failure)
}

pub fn render_hidden(failure: &FailedCase) -> String {
    let line = failure.line.unwrap_or_default();
    at(&format!("hidden line {line}"), failure)
}

fn at(place: &str, failure: &FailedCase) -> String {
    let mut text = format!("  {place}: {}\n", printable(&failure.reason));
    let mut add = |label: &str, lines: Vec<String>| {
        for (index, line) in lines.iter().enumerate() {
            text += &format!("    {:8}  {line}\n", if index == 0 { label } else { "" });
        }
    };
    add("input", vec![one_line(&failure.input, 200)]);

    let (wanted, actual) = (&failure.wanted, &failure.actual);
    let is_quoted = needs_quotes(wanted) || needs_quotes(actual);
    let before = &actual[..failure.differs_at.unwrap_or(0)];
    let line = before.matches('\n').count();
    let column = before
        .rsplit('\n')
        .next()
        .unwrap_or_default()
        .chars()
        .count();
    let window = OutputWindow {
        first_line: line.saturating_sub(LEAD_LINES),
        first_column: if column < WINDOW_COLUMNS {
            0
        } else {
            column - LEAD_COLUMNS
        },
        is_quoted,
    };
    add("expected", window.lines(wanted));
    let mut lines = window.lines(actual);
    if let Some(offset) = failure.differs_at {
        let row = line - window.first_line + usize::from(window.first_line > 0);
        let lead = before
            .rsplit('\n')
            .next()
            .unwrap_or_default()
            .chars()
            .skip(window.first_column);
        let indent = escaped(lead, is_quoted).width()
            + usize::from(is_quoted)
            + usize::from(window.first_column > 0);
        let caret = format!("^{}", code_points(&wanted[offset..], &actual[offset..]));
        let caret = " ".repeat(indent) + &paint(AnsiColor::Red.on_default(), caret);
        lines.insert((row + 1).min(lines.len()), caret);
    }
    add("actual", lines);
    if let Some(original) = &failure.shrunk_from {
        add(
            "",
            vec![format!("(shrunk from {})", one_line(original, 200))],
        );
    }
    text
}

/// Shows about `length` characters, in quotes if white space would otherwise go unseen.
pub fn one_line(text: &str, length: usize) -> String {
    let is_literal = text.starts_with('"') && text.ends_with('"');
    let is_quoted = needs_quotes(text) && !is_literal;
    let quote = if is_quoted { "\"" } else { "" };
    let more = if text.chars().nth(length).is_some() {
        "…"
    } else {
        ""
    };
    format!(
        "{quote}{}{quote}{more}",
        escaped(text.chars().take(length), is_quoted)
    )
}

fn is_hidden(character: char) -> bool {
    is_invisible(character) || (character.is_whitespace() && character != ' ')
}

fn needs_quotes(text: &str) -> bool {
    text.is_empty() || text.trim() != text || text.contains(is_hidden)
}

fn escaped(characters: impl Iterator<Item = char>, is_quoted: bool) -> String {
    let mut shown = String::new();
    for character in characters {
        if is_hidden(character) || (is_quoted && matches!(character, '"' | '\\')) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Beyond ASCII, two different characters can look the same.
fn code_points(wanted: &str, actual: &str) -> String {
    match (wanted.chars().next(), actual.chars().next()) {
        (Some(wanted), Some(actual)) if !wanted.is_ascii() || !actual.is_ascii() => {
            format!(
                " U+{:04X}, not U+{:04X}",
                u32::from(actual),
                u32::from(wanted)
            )
        }
        _ => String::new(),
    }
}

/// The part that is shown of both the expected and the actual output.
struct OutputWindow {
    first_line: usize,
    first_column: usize,
    is_quoted: bool,
}

impl OutputWindow {
    fn lines(&self, text: &str) -> Vec<String> {
        let dots = |is_cut: bool| if is_cut { "…" } else { "" };
        let quote = if self.is_quoted { "\"" } else { "" };
        let cut = |line: &str| {
            let mut rest = line.chars().skip(self.first_column);
            let shown = escaped(rest.by_ref().take(WINDOW_COLUMNS), self.is_quoted);
            format!(
                "{}{quote}{shown}{quote}{}",
                dots(self.first_column > 0),
                dots(rest.next().is_some())
            )
        };
        let mut lines = Vec::from_iter((self.first_line > 0).then(|| "…".to_owned()));
        let mut rest = text.split('\n').skip(self.first_line);
        lines.extend(rest.by_ref().take(WINDOW_LINES).map(cut));
        lines.extend(rest.next().map(|_| "…".to_owned()));
        lines
    }
}
