//! Turns results into what is shown: styled text, Markdown, HTML, SVG or data.
//!
//! Nothing here reads a file or asks the terminal, and users' text is escaped for the form that it
//! goes into. The modules behind `native` serve only the command line.

pub mod commands;
pub mod explanation;
pub mod findings;
mod markdown;
pub mod post;
pub mod reading;
pub mod text;

#[cfg(feature = "native")]
pub mod case_list;
#[cfg(feature = "native")]
pub mod cube;
#[cfg(feature = "native")]
pub mod diagnostic;
#[cfg(feature = "native")]
pub mod escape;
#[cfg(feature = "native")]
pub mod evidence;
#[cfg(feature = "native")]
pub mod fits;
#[cfg(feature = "native")]
mod grid;
#[cfg(feature = "native")]
pub mod imported;
#[cfg(feature = "native")]
pub mod languages;
#[cfg(feature = "native")]
pub mod scores;
#[cfg(feature = "native")]
pub mod stack;
#[cfg(feature = "native")]
pub mod standings;
#[cfg(feature = "native")]
pub mod style;
