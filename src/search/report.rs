//! What a search found, and what it ruled out.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::alarm::Stop;
use super::crew::Crew;
use super::finds::Finds;
use super::shortest::Shortest;
use super::trials::Budget;
use crate::judge::FailedCase;

pub struct Report {
    /// All of one length, the likeliest first.
    pub programs: Vec<Vec<u8>>,
    /// Every program up to this length that keeps within the budget has been covered.
    pub exhausted: Option<usize>,
    pub budget: Budget,
    pub stop: Option<Stop>,
    /// Whole programs run or looked up. Each stands for all that were merged with it.
    pub tried: u64,
    pub elapsed: Duration,
    /// From `shorten`: a still shorter program that passes the table, but not the further cases.
    pub table_only: Option<Vec<u8>>,
    /// Where that program goes wrong.
    pub difference: Option<FailedCase>,
}

impl Report {
    pub(super) fn new(crew: &Crew, shortest: &Shortest, finds: &Finds) -> Self {
        Self {
            programs: finds.programs(),
            exhausted: shortest.exhausted,
            budget: shortest.budget,
            stop: crew.task.alarm.why(),
            tried: crew.task.tried.load(Ordering::Relaxed),
            elapsed: crew.task.alarm.elapsed(),
            table_only: None,
            difference: None,
        }
    }
}
