//! Numbers, strings and lists: their arithmetic, order, reading and printing.
//!
//! All work on a value, and all the memory that it holds, is charged to its thread's [`meter`].
//!
//! Functions that every command calls are not forced inline for wasm, as each copy would add to the
//! playground's download.

mod byte_size;
mod collecting;
mod fault;
mod list;
pub mod meter;
mod moving;
pub mod number;
mod order;
mod print;
mod reader;
mod sequence;
mod set;
pub mod sorting;
mod stream;
#[cfg(test)]
mod tests;
mod text;
mod types;

pub use byte_size::ByteSize;
pub use fault::{Cause, Fault, Limit, Result, Site};
pub use list::MAX_NESTING;
pub use moving::{prefetch, push_onto};
pub use reader::{read, read_several, read_within_limits};
pub use sequence::{Items, Kind, Slicer};
pub use set::Set;
pub use stream::ItemStream;
pub use text::{Text, TextBuilder};
pub use types::{List, Value};
