//! One cell, and one column of cells: what is data in it, what kind of data, and its value.

pub mod clean;
pub mod foreign;
pub mod join;
pub mod memo;
pub mod notation;
pub mod parts;
pub mod sort;
pub mod typing;

pub use sort::Sort;
