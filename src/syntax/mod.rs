//! The three spellings of a program, and the tree that they share.

pub mod byte_lexer;
pub mod code_page;
mod constructs;
mod diagnostic;
pub mod dictionary;
mod encode;
mod grammar;
#[cfg(feature = "native")]
mod line_encoding;
mod literal;
mod node;
mod numeration;
mod packed;
mod quote;
mod tree;
mod vocabulary;
pub mod word_lexer;
mod words;

pub use constructs::{CONSTRUCTS, Construct};
pub use diagnostic::{Diagnostic, Span};
pub use encode::{Ending, encode, would_merge};
pub use grammar::parse;
#[cfg(feature = "native")]
pub use line_encoding::Encoding;
pub use literal::Literal;
pub use node::{Node, NodeKind, nodes};
pub use quote::unquote;
pub use tree::{Phrase, Token, Tree};
pub use vocabulary::{Code, Shape, Vocabulary, Word};
pub use words::to_words;
