//! Judging entries: comparison, other languages, the sandbox, random cases and ranking.
//!
//! A [`Judge`] holds values, so each thread makes its own from the shared challenge.

mod batch;
mod check;
mod compare;
mod judging;
pub mod languages;
mod limits;
mod outside;
mod peers;
mod random;
mod ranking;
mod reading;
mod runner;
mod shrink;
mod verdict;

pub use batch::{Contest, Standings, judge_all};
pub use check::Check;
pub use judging::Judge;
pub use limits::CaseLimits;
pub use outside::Host;
pub use peers::{PeerTotal, Total, peer_totals};
pub use random::{RandomCase, random_cases};
pub use verdict::{FailedCase, Status, Tally, Verdict};
