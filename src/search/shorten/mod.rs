//! Makes a passing program shorter.

mod attempt;
mod edits;
mod policy;
mod solving;
mod steps;
mod stretch;
mod tactics;

pub use policy::{
    FURTHER_CASES, Refusal, Shortened, cases_for_shortening, shorten_entry, shorten_find,
};
