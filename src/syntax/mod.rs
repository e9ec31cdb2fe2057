//! Reads and writes the three spellings of a program: bytes, glyphs and words. A lexer gives
//! tokens, `parse` nests them in a `Tree`, `nodes` keeps only their meaning, and `encode` or
//! `to_words` writes that out again.
//!
//! Any tokens parse, and what a released byte string means never changes.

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
mod to_words;
mod tree;
mod vocabulary;
pub mod word_lexer;

pub use constructs::{CONSTRUCTS, Construct};
pub use diagnostic::{Diagnostic, Span};
pub use encode::{Ending, encode, would_merge};
pub use grammar::parse;
#[cfg(feature = "native")]
pub use line_encoding::Encoding;
pub use literal::Literal;
pub use node::{Node, NodeKind, nodes};
pub use quote::unquote;
pub use to_words::to_words;
pub use tree::{Phrase, Token, Tree};
pub use vocabulary::{Opcode, Shape, Vocabulary, Word};
