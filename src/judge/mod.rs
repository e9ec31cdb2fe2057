//! Judging entries: comparison, other languages, the sandbox, random cases and ranking.
//!
//! A [`Judge`] holds values, so each thread makes its own from the shared challenge.

#[cfg(feature = "native")]
mod batch;
mod calling;
mod chance;
mod check;
mod compare;
#[cfg(feature = "native")]
mod entries;
#[cfg(feature = "native")]
mod fit;
mod guard;
#[cfg(feature = "native")]
mod hidden;
mod judging;
mod limits;
mod local;
#[cfg(feature = "native")]
mod outside;
mod peers;
#[cfg(feature = "native")]
mod points;
#[cfg(feature = "native")]
mod protocol;
#[cfg(feature = "native")]
mod random;
mod ranking;
mod reading;
mod runner;
mod sequence;
#[cfg(feature = "native")]
mod shrink;
#[cfg(feature = "native")]
mod submission;
mod varied;
mod verdict;

pub use calling::arguments::{arguments, case_inputs};
pub use check::{Check, RandomCase};
pub use judging::Judge;
pub use limits::CaseLimits;
pub use peers::{PeerTotal, Total, peer_totals, whole_if_it_is};
pub use ranking::Standings;
pub use varied::varied_cases;
pub use verdict::{Cause, FailedCase, Found, Lack, Status, Tally, Uncounted, Verdict};
#[cfg(feature = "native")]
pub use {
    batch::{Batch, fit_all, judge_all},
    fit::Fit,
    outside::{Host, Presence, worker},
    points::{Standing, overall},
    random::random_cases,
};
#[cfg(fuzzing)]
pub use {
    calling::Reader,
    verdict::{Ending, Printed},
};
