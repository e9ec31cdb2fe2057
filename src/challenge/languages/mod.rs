//! Languages as data: the built-in ones, under those of a user's `languages.toml`.
//!
//! All that is known of a language is in its row, so adding one needs no Rust.

#[cfg(feature = "native")]
mod catalog;
#[cfg(feature = "native")]
pub mod environments;
mod language;
#[cfg(feature = "native")]
mod names;
mod pattern;
#[cfg(feature = "native")]
mod rows;
#[cfg(feature = "native")]
mod running;
#[cfg(feature = "native")]
pub mod template;

pub use language::{Language, Lists};
#[cfg(feature = "native")]
pub use {
    catalog::Languages,
    language::{Call, SupportFile, Takes, Types, Values},
    pattern::LazyRegex,
    running::latin_1,
};
