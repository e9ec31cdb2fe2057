//! Judging entries: comparison, other languages, the sandbox, random cases and ranking.

pub mod languages;
