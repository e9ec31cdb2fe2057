//! Challenges, entries and scores, as values in memory.
//!
//! Everything here holds text, never a `Value`, so that threads can share it.

mod definition;
mod entry;
#[cfg(feature = "native")]
mod entry_files;
mod facts;
#[cfg(feature = "native")]
pub mod file;
#[cfg(feature = "native")]
mod folder;
pub mod saved;
mod settings;
pub mod toml_file;

pub use crate::table::{Case, Compare, Error, Layout, Named, Options, Table};
pub use definition::Challenge;
pub use entry::{BrokenEntry, Entry};
pub use facts::{Facts, InputMethod};
#[cfg(feature = "native")]
pub use folder::is_challenge;
pub use settings::{Settings, time_limit};
