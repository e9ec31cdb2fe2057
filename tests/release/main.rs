//! What a release must keep: its bytes, its entries and its manual.

#[path = "../common/mod.rs"]
pub mod common;
mod docs;
mod frozen;
mod golf;
mod help;
mod imports;
mod stored;
