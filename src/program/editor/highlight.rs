//! What each stretch of a program is, for colouring.

use serde::Serialize;

use super::document::Document;
use crate::syntax::{Literal, Phrase, Shape, Span, Token};

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Highlight {
    Number,
    String,
    /// A command that stands for a literal, and any other literal.
    Constant,
    Command,
    /// A name for a value.
    Name,
    Modifier,
    /// What opens, divides or closes a block, and a grouper.
    Keyword,
    Comment,
    Error,
}

/// In order, and never overlapping.
pub fn highlight(document: &Document) -> Vec<(Span, Highlight)> {
    let comments = document.tree.comments.iter();
    let mut all: Vec<_> = (comments.map(|span| (span.clone(), Highlight::Comment))).collect();
    for phrase in document.tree.walk() {
        all.push((phrase.span.clone(), of(phrase)));
        all.extend(phrase.closer.clone().map(|span| (span, Highlight::Keyword)));
    }
    all.sort_by_cached_key(|(span, _)| span.start);
    all
}

fn of(phrase: &Phrase) -> Highlight {
    match &phrase.token {
        _ if phrase.is_fraction() => Highlight::Number,
        Token::Literal(Literal::Number(_)) => Highlight::Number,
        Token::Literal(Literal::Text(_)) => Highlight::String,
        Token::Literal(Literal::List(_)) => Highlight::Constant,
        Token::Word(word) => match word.shape {
            Shape::Plain => Highlight::Command,
            Shape::Constant(_) => Highlight::Constant,
            Shape::Modifier(_) => Highlight::Modifier,
            Shape::Block(_) => Highlight::Keyword,
        },
        Token::Name { .. } => Highlight::Name,
        Token::Error(_) => Highlight::Error,
        _ => Highlight::Keyword,
    }
}
