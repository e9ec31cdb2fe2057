//! Challenge folders, entries and scores.
//!
//! Everything here holds text, never a `Value`, so that threads can share it.

mod entry;
mod facts;
pub mod file;
mod folder;
mod settings;
pub mod toml_file;

pub use crate::table::{Case, Compare, Error, Layout, Named, Options, Table};
pub use entry::{BrokenEntry, Entry};
pub use facts::{Facts, InputMethod};
pub use folder::{Challenge, is_challenge};
pub use settings::{Settings, time_limit};
