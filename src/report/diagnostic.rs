//! An error shown at its place in a source, through ariadne.

use std::ops::Range;

use ariadne::{Color, Label, Report, ReportKind, Source};

use super::text::{is_invisible, printable};
use crate::program::Diagnostic;

/// The characters shown on each side of an error. Golf lines are long, and ariadne never trims.
const CONTEXT: usize = 30;

/// `name` says where the source came from.
pub fn render(diagnostic: &Diagnostic, name: &str, source: &str) -> String {
    let window = LineWindow::cut(source, &diagnostic.span);
    let name = printable(name);
    let mut report = Report::build(ReportKind::Error, (&name, window.span.clone()))
        .with_message(printable(&diagnostic.message))
        .with_label(
            Label::new((&name, window.span.clone()))
                .with_message(printable(diagnostic.label))
                .with_color(Color::Red),
        );
    report.with_helps(diagnostic.help.as_deref().map(printable));
    let shown = Source::from(window.text).with_display_line_offset(window.line - 1);
    let mut text = Vec::new();
    // Writing to a vector cannot fail.
    let _ = report.finish().write((&name, shown), &mut text);
    // ariadne counts columns from the window's edge.
    let place = |column: usize| format!("{name}:{}:{column}", window.line);
    String::from_utf8_lossy(&text).replacen(&place(window.span.start + 1), &place(window.column), 1)
}

/// The part of one line that surrounds a span.
struct LineWindow {
    text: String,
    /// The span counts characters of `text`.
    span: Range<usize>,
    line: usize,
    column: usize,
}

impl LineWindow {
    fn cut(source: &str, span: &Range<usize>) -> Self {
        let (before, rest) = source.split_at(source.floor_char_boundary(span.start));
        let line = before.matches('\n').count() + 1;
        let before = before.rsplit('\n').next().unwrap_or_default();
        let rest = rest.lines().next().unwrap_or_default();
        let column = before.chars().count() + 1;
        let marked = rest[..rest.floor_char_boundary(span.len())].chars().count();
        let marked = marked.clamp(1, CONTEXT);

        let mut text: Vec<char> = before.chars().rev().take(CONTEXT).collect();
        if column - 1 > CONTEXT {
            text.push('…');
        }
        text.reverse();
        let start = text.len();
        let mut after = rest.chars();
        text.extend(after.by_ref().take(marked + CONTEXT));
        if after.next().is_some() {
            text.push('…');
        }
        // An error at the very end needs a place to point at.
        text.resize(text.len().max(start + marked), ' ');
        let visible = |character: char| match character {
            '\t' => ' ',
            _ if is_invisible(character) => '\u{fffd}',
            _ => character,
        };
        Self {
            text: text.into_iter().map(visible).collect(),
            span: start..start + marked,
            line,
            column,
        }
    }
}
