//! The three spellings of a program, and the tree that they share.

pub mod byte_lexer;
pub mod code_page;
mod diagnostic;
mod encode;
mod grammar;
mod literal;
mod packed;
mod quote;
mod tree;
mod vocabulary;
pub mod word_lexer;
mod words;

pub use diagnostic::Diagnostic;
pub use encode::{encode, would_merge};
pub use grammar::parse;
pub use literal::Literal;
pub use quote::unquote;
pub use tree::{Node, NodeKind, Span, Token};
pub use vocabulary::{Code, Shape, Vocabulary, Word};
pub use words::to_words;
