//! What is at the cursor.

use super::document::Document;
use crate::commands::{self, VOCABULARY};
use crate::machine::Command;
use crate::program::Spelling;
use crate::syntax::{self, Node, NodeKind, Phrase, Span, Token, code_page};

pub enum Subject {
    Command(&'static Command),
    Literal {
        words: String,
        glyphs: String,
    },
    /// A name, a closer, a divider or a grouper, and what it does.
    Syntax(String),
}

/// A cursor just after a token counts as on it.
pub fn hover(document: &Document, cursor: usize) -> Option<(Span, Subject)> {
    let tokens = document.tree.walk().flat_map(|phrase| {
        let closer = phrase.closer.iter().map(move |span| (span, phrase));
        closer.chain([(&phrase.span, phrase)])
    });
    let touching = tokens.filter(|(span, _)| (span.start..=span.end).contains(&cursor));
    let (span, phrase) = touching.max_by_key(|(span, _)| span.start)?;
    let subject = match &phrase.token {
        _ if *span == phrase.span => subject(document, phrase)?,
        Token::Word(word) => Subject::Syntax(format!("closes `{}`", word.name)),
        _ => Subject::Syntax("closes `block`".into()),
    };
    Some((span.clone(), subject))
}

fn subject(document: &Document, phrase: &Phrase) -> Option<Subject> {
    let text = &document.text[phrase.span.clone()];
    let syntax = |byte: u8| {
        let keyword = code_page::KEYWORDS.iter().find(|it| it.1 == byte);
        keyword.map(|it| Subject::Syntax(it.2.into()))
    };
    match &phrase.token {
        Token::Word(word) => Some(Subject::Command(commands::row(word))),
        Token::Literal(literal) => {
            let node = Node {
                kind: NodeKind::Literal(literal.clone()),
                span: phrase.span.clone(),
            };
            let glyphs = match document.spelling {
                Spelling::Words => code_page::to_glyphs(&syntax::encode(&[node], &VOCABULARY)),
                _ => text.into(),
            };
            let words = literal.to_string();
            Some(Subject::Literal { words, glyphs })
        }
        Token::Name { name, is_set } => Some(Subject::Syntax(match is_set {
            true => format!("moves the top to the name `{name}`"),
            false => format!("the value of the last `={name}`"),
        })),
        Token::Block => syntax(code_page::BLOCK),
        Token::Divider => syntax(code_page::DIVIDER),
        Token::Group(count) if !phrase.is_fraction() => {
            Some(Subject::Syntax(format!("groups the next {count} commands")))
        }
        // A glyph typed among words.
        Token::Error(_) => match code_page::from_glyphs(text).ok()?[..] {
            [byte] => Some(Subject::Command(commands::row(VOCABULARY.by_byte(byte)?))),
            _ => None,
        },
        _ => None,
    }
}
