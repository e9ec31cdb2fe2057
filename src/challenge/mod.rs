//! Challenges, entries and scores, as values in memory.
//!
//! Everything here holds text, never a `Value`, so that threads can share it.

pub mod calling;
mod claim;
mod definition;
mod entry;
#[cfg(feature = "native")]
mod entry_files;
mod facts;
#[cfg(feature = "native")]
pub mod file;
#[cfg(feature = "native")]
mod folder;
pub mod forms;
#[cfg(feature = "native")]
mod hidden;
pub mod languages;
#[cfg(feature = "native")]
mod matching;
pub mod saved;
mod settings;
#[cfg(feature = "native")]
pub mod store;
#[cfg(feature = "native")]
pub mod submissions;
pub mod toml_file;

pub use crate::table::{Case, Compare, Options, Table};
pub use claim::Claim;
pub use definition::Challenge;
pub use entry::{BrokenEntry, Entry, to_bytes};
pub use facts::Facts;
#[cfg(feature = "native")]
pub use folder::{entries_folder, has_table, is_challenge, settings_in};
#[cfg(feature = "native")]
pub use hidden::Hidden;
pub use settings::{Settings, time_limit};
