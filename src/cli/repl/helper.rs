//! The line editor's colours and hints.

use std::borrow::Cow;

use anstyle::{AnsiColor, Style};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::Validator;
use unicode_width::UnicodeWidthStr;

use super::{directives, lines};
use crate::commands::{self, VOCABULARY};
use crate::program::{Spelling, reference};
use crate::report::text::{cut, paint};
use crate::syntax::{Shape, Span, Token, byte_lexer, code_page, word_lexer};

/// A longer line would be lexed again at every key, for little gain.
const LONGEST_HELPED: usize = 10_000;

pub struct Helper {
    pub spelling: Spelling,
    /// The columns after the prompt.
    pub room: usize,
}

impl Helper {
    fn tokens(&self, line: &str) -> Vec<(Token, Span)> {
        match self.spelling {
            _ if line.len() > LONGEST_HELPED => Vec::new(),
            Spelling::Words => {
                let mut tokens = word_lexer::lex(line, &VOCABULARY);
                for (token, span) in &mut tokens {
                    let name = line.get(span.clone()).and_then(lines::name_of_glyph);
                    if let (Token::Error(_), Some(word)) =
                        (&token, name.and_then(|it| VOCABULARY.by_name(it)))
                    {
                        *token = Token::Word(word);
                    }
                }
                tokens
            }
            _ => code_page::from_glyphs(line)
                .map_or(Vec::new(), |bytes| byte_lexer::lex(&bytes, &VOCABULARY)),
        }
    }

    fn describe(&self, line: &str, cursor: usize) -> Option<String> {
        if directives::is_directive(line, self.spelling) {
            let directive = directives::find(line.trim()).ok()?;
            return Some(format!("{}  {}", directive.argument, directive.summary));
        }
        let mut tokens = self.tokens(line).into_iter();
        let (Token::Word(word), _) = tokens.rfind(|(_, span)| span.start < cursor)? else {
            return None;
        };
        let command = commands::row(word);
        let other_spelling = match self.spelling {
            Spelling::Words => word.code.glyphs(),
            _ => word.name.into(),
        };
        let (usage, summary) = (reference::usage(command), reference::summary(command));
        Some(format!("{other_spelling}  ({usage})  {summary}"))
    }
}

/// A hint that is only to be read: the right arrow does not type it.
pub struct Remark(String);

impl Hint for Remark {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Helper {
    type Hint = Remark;

    fn hint(&self, line: &str, cursor: usize, _: &rustyline::Context<'_>) -> Option<Remark> {
        const NARROWEST: usize = 12;
        let used = line.rsplit('\n').next()?.width();
        let room = self
            .room
            .checked_sub(used + 1)
            .filter(|&it| it >= NARROWEST)?;
        let remark = format!("   # {}", self.describe(line, cursor)?.trim_start());
        Some(Remark(cut(&remark, room)))
    }
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        if directives::is_directive(line, self.spelling) {
            let end = line.trim_start().find(char::is_whitespace);
            let (name, rest) = line
                .split_at(end.map_or(line.len(), |end| end + line.len() - line.trim_start().len()));
            return (paint(Style::new().bold(), name) + rest).into();
        }
        let (mut painted, mut copied) = (String::new(), 0);
        for (token, span) in self.tokens(line) {
            let colour = match token {
                // A word that is still being typed is not wrong yet.
                Token::Error(_) if span.end == cursor => continue,
                Token::Error(_) => AnsiColor::Red,
                Token::Literal(_) => AnsiColor::Green,
                Token::Word(word) => match word.shape {
                    Shape::Plain => AnsiColor::Cyan,
                    Shape::Constant(_) => AnsiColor::Green,
                    Shape::Modifier(_) => AnsiColor::Yellow,
                    Shape::Block(_) => AnsiColor::Magenta,
                },
                _ => AnsiColor::Magenta,
            };
            // The tokens of a fraction share one span.
            if let Some((before, text)) = line.get(copied..span.start).zip(line.get(span.clone())) {
                painted.extend([before, &paint(colour.on_default(), text)]);
                copied = span.end;
            }
        }
        (painted + &line[copied..]).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        paint(Style::new().dimmed(), hint).into()
    }

    fn highlight_char(&self, line: &str, _: usize, _: CmdKind) -> bool {
        line.len() <= LONGEST_HELPED
    }
}

impl Validator for Helper {}

impl rustyline::Helper for Helper {}
