//! The three spellings of a program, and the tree that they share.

mod quote;

pub use quote::unquote;
