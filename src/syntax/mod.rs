//! The three spellings of a program, and the tree that they share.

pub mod byte_lexer;
pub mod code_page;
mod constructs;
mod diagnostic;
pub mod dictionary;
mod encode;
mod grammar;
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
pub use encode::{Encoding, encode, would_merge};
pub use grammar::parse;
pub use literal::Literal;
pub use node::{Node, NodeKind, nodes};
pub use quote::unquote;
pub use tree::{Phrase, Token, Tree};
pub use vocabulary::{Code, Shape, Vocabulary, Word};
pub use words::to_words;
