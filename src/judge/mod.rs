//! Judging entries: comparison, other languages, the sandbox, random cases and ranking.
//!
//! A [`Judge`] holds values, so each thread makes its own from the shared challenge.

#[cfg(feature = "native")]
mod batch;
mod check;
mod compare;
#[cfg(feature = "native")]
mod entries;
mod judging;
#[cfg(feature = "native")]
pub mod languages;
mod limits;
mod local;
#[cfg(feature = "native")]
mod outside;
mod peers;
#[cfg(feature = "native")]
mod random;
mod ranking;
mod reading;
#[cfg(feature = "native")]
mod runner;
#[cfg(feature = "native")]
mod shrink;
mod verdict;

pub use check::{Check, RandomCase};
pub use judging::Judge;
pub use limits::CaseLimits;
pub use peers::{PeerTotal, Total, peer_totals};
pub use ranking::Standings;
pub use verdict::{FailedCase, Status, Tally, Verdict};
#[cfg(feature = "native")]
pub use {
    batch::{Contest, judge_all},
    outside::Host,
    random::random_cases,
};
