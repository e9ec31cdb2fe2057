//! Shows what `verify` and `contest` found, in the same words in every form.
//!
//! `board` words each entry, and `page` puts a report's parts in order.
//! The terminal, Markdown and HTML only lay those parts out; CSV and JSON give the entries as data.
//! A `contest` puts its overall table before the same parts.

mod board;
mod contest;
pub mod csv;
pub mod html;
pub mod json;
mod leaderboards;
pub mod markdown;
pub mod page;
#[cfg(test)]
mod tests;
pub mod text;
mod unquote;

pub use board::Board;
pub use contest::Contest;
pub use leaderboards::Leaderboards;
pub use unquote::unquote;
