//! The line editor's colours, hints and completion.

use std::borrow::Cow;

use anstyle::{AnsiColor, Style};
use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::Validator;
use unicode_width::UnicodeWidthStr;

use super::{complete, directives, lines};
use crate::program::editor::{self, Document, Highlight, Subject};
use crate::program::{Spelling, reference};
use crate::report::style::paint;
use crate::report::text::cut;

/// A longer line gets no colours or hints, as it would be lexed again at every key.
const LONGEST_COLOURED: usize = 10_000;

pub struct LineHelper {
    pub spelling: Spelling,
    /// The names that earlier lines have set.
    pub names: Vec<String>,
    /// The columns after the prompt.
    pub room: usize,
}

impl LineHelper {
    fn document<'a>(&'a self, line: &'a str) -> Document<'a> {
        Document::continuing(
            if line.len() > LONGEST_COLOURED {
                ""
            } else {
                line
            },
            self.spelling,
            &self.names,
        )
    }

    fn describe(&self, line: &str, cursor: usize) -> Option<String> {
        if directives::is_directive(line, self.spelling) {
            let directive = directives::find(line.trim()).ok()?;
            return Some(format!("{}  {}", directive.argument, directive.summary));
        }
        let last_typed = line[..cursor].trim_end().len().checked_sub(1)?;
        let (_, Subject::Command(command)) = editor::hover(&self.document(line), last_typed)?
        else {
            return None;
        };
        let other_spelling = match self.spelling {
            Spelling::Words => command.word.code.glyphs(),
            _ => command.word.name.into(),
        };
        let (usage, summary) = (reference::usage(command), reference::summary(command));
        Some(format!("{other_spelling}  ({usage})  {summary}"))
    }
}

impl Completer for LineHelper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        complete::complete(line, cursor, self.spelling, &self.names)
    }
}

/// A hint that is only to be read: the right arrow does not type it.
pub struct ReadOnlyHint(String);

impl Hint for ReadOnlyHint {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for LineHelper {
    type Hint = ReadOnlyHint;

    fn hint(&self, line: &str, cursor: usize, _: &rustyline::Context<'_>) -> Option<ReadOnlyHint> {
        const NARROWEST: usize = 12;
        let used = line.rsplit('\n').next()?.width();
        let room = self
            .room
            .checked_sub(used + 1)
            .filter(|&it| it >= NARROWEST)?;
        let remark = format!("   # {}", self.describe(line, cursor)?.trim_start());
        Some(ReadOnlyHint(cut(&remark, room)))
    }
}

impl Highlighter for LineHelper {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        if directives::is_directive(line, self.spelling) {
            let end = line.trim_start().find(char::is_whitespace);
            let (name, rest) = line
                .split_at(end.map_or(line.len(), |end| end + line.len() - line.trim_start().len()));
            return (paint(Style::new().bold(), name) + rest).into();
        }
        let (mut painted, mut copied) = (String::new(), 0);
        for (span, highlight) in editor::highlight(&self.document(line)) {
            let text = &line[span.clone()];
            let style = match highlight {
                Highlight::Error if lines::name_of_glyph(text).is_some() => AnsiColor::Cyan,
                // A word that is still being typed is not wrong yet.
                Highlight::Error if span.end == cursor => continue,
                Highlight::Error => AnsiColor::Red,
                Highlight::Number | Highlight::String | Highlight::Constant => AnsiColor::Green,
                Highlight::Command => AnsiColor::Cyan,
                Highlight::Name => AnsiColor::Blue,
                Highlight::Modifier => AnsiColor::Yellow,
                Highlight::Keyword => AnsiColor::Magenta,
                Highlight::Comment => AnsiColor::BrightBlack,
            };
            painted.extend([&line[copied..span.start], &paint(style.on_default(), text)]);
            copied = span.end;
        }
        (painted + &line[copied..]).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        paint(Style::new().dimmed(), hint).into()
    }

    fn highlight_char(&self, line: &str, _: usize, _: CmdKind) -> bool {
        line.len() <= LONGEST_COLOURED
    }
}

impl Validator for LineHelper {}

impl rustyline::Helper for LineHelper {}
