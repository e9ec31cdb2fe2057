//! Everything shown, as styled text, Markdown, SVG or data. Nothing here asks the terminal.

pub mod commands;
pub mod cube;
pub mod diagnostic;
pub mod evidence;
pub mod explanation;
pub mod findings;
pub mod fits;
mod grid;
mod html;
pub mod imported;
#[cfg(feature = "native")]
pub mod languages;
mod markdown;
pub mod post;
pub mod reading;
pub mod scores;
pub mod stack;
pub mod standings;
pub mod text;
