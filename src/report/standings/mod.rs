//! What `verify` found: leaderboards and failures, as text, Markdown or JSON.

mod content;
pub mod json;
pub mod markdown;
pub mod text;

pub use content::{Report, rows};
