//! Languages as data: the built-in ones, under those of a user's `languages.toml`.
//!
//! All that is known of a language is in its row, so adding one needs no Rust.

mod catalog;
#[cfg(feature = "native")]
pub mod environments;
mod language;
mod names;
mod pattern;
mod rows;
mod running;
pub mod template;

pub use language::{Language, Lists};
pub use {
    catalog::Languages,
    language::{Call, SupportFile, Takes, Types, Values},
    pattern::LazyRegex,
    running::latin_1,
};
