//! The tokens that both lexers give, and the tree that the grammar makes of them.

use super::{Diagnostic, Literal, Shape, Word};

/// Byte offsets into the source text.
pub type Span = std::ops::Range<usize>;

#[derive(Debug, Clone, PartialEq)]
pub enum Token {
    Literal(Literal),
    Word(&'static Word),
    /// Opens a bare block.
    Block,
    /// Groups this many of the nodes that follow.
    Group(usize),
    /// `else` or `do`.
    Divider,
    End,
    EndAll,
    /// Stands in for a command, so that parsing goes on and finds the other errors.
    Error(Box<Diagnostic>),
}

impl Token {
    /// Whether an `end` belongs to it.
    pub fn opens_block(&self) -> bool {
        match self {
            Self::Word(word) => matches!(word.shape, Shape::Block(_)),
            other => *other == Self::Block,
        }
    }
}

impl From<Diagnostic> for Token {
    fn from(error: Diagnostic) -> Self {
        Self::Error(Box::new(error))
    }
}

#[derive(Debug, Clone)]
pub struct Node {
    pub kind: NodeKind,
    /// For a block or a modifier, only its opening token.
    pub span: Span,
}

#[derive(Debug, Clone, PartialEq)]
pub enum NodeKind {
    Literal(Literal),
    /// A command with the parts of its block, or a modifier with its operands.
    Command(&'static Word, Vec<Vec<Node>>),
    /// Several nodes that count as one.
    Group(Vec<Node>),
}

/// Where a node was written is no part of what it is.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}
