//! Judges entries: calls each as its `.toml` says, compares what it prints, and ranks the results.
//!
//! An entry is blamed only for its own faults, never for the machine's or the challenge's, and
//! nothing that it does can affect the verdict on another.
//!
//! A [`Judge`] holds values, so each thread makes its own from the shared challenge. By itself it
//! runs Antgolf on this thread. `subprocess` adds workers and the sandbox, `fit` finds how an entry
//! is called, and `verify` takes whole entries to their verdicts.

mod calling;
mod check;
mod compare;
#[cfg(feature = "native")]
mod fit;
mod guard;
mod limits;
mod local;
mod output_text;
mod printed;
mod runner;
mod sampling;
mod sequence;
#[cfg(feature = "native")]
mod standings;
#[cfg(feature = "native")]
mod subprocess;
mod table_judge;
mod tally;
mod varied_inputs;
#[cfg(feature = "native")]
mod verdict;
#[cfg(feature = "native")]
mod verify;

pub use calling::arguments::{arguments, case_inputs};
pub use check::{Check, RandomCase};
pub use limits::CaseLimits;
pub use table_judge::Judge;
pub use tally::{FailedCase, FailureCause, Tally};
pub use varied_inputs::varied_cases;
#[cfg(fuzzing)]
pub use {
    calling::AnswerReader,
    printed::{Ending, Printed},
};
#[cfg(feature = "native")]
pub use {
    fit::Fit,
    standings::{PeerTotal, Standing, Standings, Total, overall, peer_totals, whole_if_it_is},
    subprocess::{Host, Presence, worker},
    verdict::{FitStatus, Lack, Status, Uncounted, Verdict},
    verify::{Batch, fit_all, judge_all, random_cases},
};
