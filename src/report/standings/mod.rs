//! What `verify` found. `board` words each entry, and `page` puts a report's parts in order.
//! The terminal, Markdown and HTML only lay those parts out; CSV and JSON give the entries as data.

mod board;
pub mod csv;
pub mod html;
pub mod json;
pub mod markdown;
pub mod page;
mod report;
#[cfg(test)]
mod tests;
pub mod text;

pub use board::Board;
pub use report::Report;
