//! The tokens that both lexers give, and the tree of a program as it is written.

use super::{Diagnostic, Literal, Shape, Span, Word};

#[derive(Debug, Clone, PartialEq)]
pub enum Token {
    Literal(Literal),
    Word(&'static Word),
    /// In words, `=name` or a later `name`. It must be replaced before nodes are made.
    Name {
        name: String,
        is_set: bool,
    },
    /// Opens a bare block.
    Block,
    /// Groups this many of the phrases that follow.
    Group(usize),
    /// `else` or `do`.
    Divider,
    End,
    EndAll,
    Comment,
    /// Stands in for a command, so that parsing goes on and finds the other errors.
    Error(Box<Diagnostic>),
}

impl Token {
    /// Whether an `end` closes what this token opens.
    pub fn opens_block(&self) -> bool {
        match self {
            Self::Word(word) => matches!(word.shape, Shape::Block(_)),
            other => *other == Self::Block,
        }
    }

    /// How many of the phrases after it a modifier or a grouper takes.
    pub fn operands(&self) -> usize {
        match self {
            Self::Group(count)
            | Self::Word(Word {
                shape: Shape::Modifier(count),
                ..
            }) => *count,
            _ => 0,
        }
    }

    pub fn nests(&self) -> bool {
        self.opens_block() || self.operands() > 0
    }

    /// Whether it ends a block or a part of one.
    pub fn is_boundary(&self) -> bool {
        matches!(self, Self::Divider | Self::End | Self::EndAll)
    }
}

impl From<Diagnostic> for Token {
    fn from(error: Diagnostic) -> Self {
        Self::Error(Box::new(error))
    }
}

/// Every token and comment of a program with its span, whatever errors it has.
pub struct Tree {
    pub phrases: Vec<Phrase>,
    pub comments: Vec<Span>,
}

/// A token, and all that belongs to it.
pub struct Phrase {
    pub token: Token,
    pub span: Span,
    /// A modifier's or a grouper's operands, or a block's body with its dividers.
    pub children: Vec<Phrase>,
    /// A block has none if it was left off, or if one byte closes a block around it too.
    pub closer: Option<Span>,
}

impl Phrase {
    pub(super) fn leaf((token, span): &(Token, Span)) -> Self {
        Self {
            token: token.clone(),
            span: span.clone(),
            children: Vec::new(),
            closer: None,
        }
    }

    /// Where the last of its tokens ends.
    pub fn end(&self) -> usize {
        match (&self.closer, self.children.last()) {
            (Some(closer), _) => closer.end,
            (None, Some(child)) => child.end(),
            (None, None) => self.span.end,
        }
    }

    /// In words `1/3` is a group of three tokens that share one span.
    pub fn is_fraction(&self) -> bool {
        (self.children.first()).is_some_and(|child| child.span == self.span)
    }
}

impl Tree {
    /// Every phrase, in the order of the source.
    pub fn walk(&self) -> impl Iterator<Item = &Phrase> {
        let mut waiting: Vec<&Phrase> = self.phrases.iter().rev().collect();
        std::iter::from_fn(move || {
            let phrase = waiting.pop()?;
            if !phrase.is_fraction() {
                waiting.extend(phrase.children.iter().rev());
            }
            Some(phrase)
        })
    }
}
