//! Challenges, entries and languages as values in memory, and the files that hold them.
//!
//! An entry's `code` is exactly what is counted and run. Challenges and entries hold text and never
//! a `Value`, so that threads can share them. Only files behind the feature `native` touch the disk.

pub mod calling;
mod claim;
mod definition;
mod entry;
#[cfg(feature = "native")]
mod entry_files;
mod facts;
#[cfg(feature = "native")]
pub mod file;
mod file_name;
#[cfg(feature = "native")]
mod folder;
pub mod forms;
#[cfg(feature = "native")]
mod hidden;
pub mod languages;
#[cfg(feature = "native")]
mod matching;
#[cfg(feature = "native")]
pub mod saved;
mod settings;
#[cfg(feature = "native")]
mod settings_file;
#[cfg(feature = "native")]
pub mod store;
#[cfg(feature = "native")]
pub mod submissions;
#[cfg(feature = "native")]
pub mod toml_file;

pub use crate::table::{Case, Compare, Options};
#[cfg(feature = "native")]
pub use claim::Claim;
pub use definition::Challenge;
pub use entry::Entry;
pub use facts::Facts;
pub use settings::{Settings, time_limit};

#[cfg(feature = "native")]
pub use {
    crate::table::Table,
    entry::to_bytes,
    entry_files::BrokenEntry,
    folder::{entries_folder, has_table, is_challenge, settings_in},
    hidden::HiddenTable,
};
