//! What `verify` found. `board` words each entry, and `page` puts a report's parts in order.
//! The terminal, Markdown and HTML only lay those parts out; CSV and JSON give the entries as data.
//! A `contest` puts its overall table before the same parts.

mod board;
#[cfg(feature = "native")]
mod contest;
#[cfg(feature = "native")]
pub mod csv;
pub mod html;
pub mod json;
pub mod markdown;
pub mod page;
mod report;
#[cfg(test)]
mod tests;
pub mod text;
mod unquote;

pub use board::Board;
#[cfg(feature = "native")]
pub use contest::Contest;
pub use report::Report;
pub use unquote::unquote;
