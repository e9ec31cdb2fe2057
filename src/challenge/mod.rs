//! Test tables, challenge folders, entries and scores.
//!
//! Everything here holds text, never a `Value`, so that threads can share it.

mod case;
mod entry;
mod error;
mod facts;
pub mod file;
mod folder;
mod options;
mod settings;
mod table;
pub mod toml_file;

pub use case::Case;
pub use entry::{BrokenEntry, Entry};
pub use error::Error;
pub use facts::Facts;
pub use folder::{Challenge, is_challenge};
pub use options::{Compare, InputMethod, Layout, Named, Options, Spaces};
pub use settings::{Settings, time_limit};
pub use table::Table;
