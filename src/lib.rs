//! Antgolf, a tiny stack-based code-golf language.

mod challenge;
mod cli;
mod commands;
mod cube;
mod judge;
mod machine;
mod program;
mod search;
mod syntax;
mod value;

/// The `antgolf` binary's whole behaviour. Not part of the library's API.
#[doc(hidden)]
pub use cli::main as command_line;
