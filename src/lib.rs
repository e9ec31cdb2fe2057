//! Antgolf, a tiny stack-based code-golf language: compile, score, run and verify programs.
//!
//! ```
//! use antgolf::{Limits, Program, Spelling};
//!
//! let program = Program::compile("map dup mul end sum", Spelling::Words)?;
//! assert_eq!(program.glyphs(), "M:*]S");
//! assert_eq!(program.score(), 5);
//! assert_eq!(antgolf::run(&program, &["3"], &Limits::default()).output, "14\n");
//! assert!(antgolf::verify(&program, "1 -> 1\n2 -> 5")?.is_pass());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod api;
mod challenge;
#[cfg(feature = "native")]
mod cli;
mod commands;
mod cube;
mod error;
mod html;
mod judge;
mod machine;
mod program;
mod report;
mod search;
mod syntax;
mod table;
#[cfg(feature = "native")]
mod thread;
mod value;

#[cfg(fuzzing)]
#[doc(hidden)]
pub use api::fuzzing;
pub use api::{Failure, Outcome, Report, TableError, explain, run, verify};
/// All that the playground's page asks for. Not part of the library's API.
#[doc(hidden)]
pub use api::{playground, playground_without_search};
/// The `antgolf` binary's whole behaviour. Not part of the library's API.
#[cfg(feature = "native")]
#[doc(hidden)]
pub use cli::main as command_line;
pub use machine::Limits;
pub use program::explain::{ExplainedRun, Explanation, Moment, Step};
pub use program::{CompileError, Diagnostic, Program, RunError, Spelling};
/// For the playground's page. Not part of the library's API.
#[cfg(all(target_family = "wasm", feature = "fetched-words"))]
#[doc(hidden)]
pub use syntax::dictionary::words::FETCH_WORDS;
