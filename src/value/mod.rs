//! Numbers, strings and lists: their arithmetic, order, reading and printing.
//!
//! All work on a value, and all the memory that it holds, is charged to its thread's [`meter`].
//!
//! Functions that every command calls are not forced inline for wasm, as each copy would add to the
//! playground's download.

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
mod size;
pub mod sorting;
#[cfg(test)]
mod tests;
mod text;
mod types;
mod walk;

pub use fault::{Cause, Fault, Limit, Result, Site};
pub use list::MAX_NESTING;
pub use moving::{push_onto, warm};
pub use reader::{read, read_several, read_within_limits};
pub use sequence::{Items, Kind, Slicer};
pub use set::Set;
pub use size::ByteSize;
pub use text::{Text, TextBuilder};
pub use types::{List, Value};
pub use walk::Walk;
