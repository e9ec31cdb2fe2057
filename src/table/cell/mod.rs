//! Finds the data in a cell, its kind and its value. One cell seldom settles these, so a whole
//! column is always read in one way.

pub mod alternatives;
pub mod cache;
pub mod cell_kind;
pub mod clean;
pub mod multiline;
pub mod notation;
pub mod parts;
pub mod trailing_note;
pub mod unmarked_note;
pub mod values;

pub use cell_kind::CellKind;
