//! What a search found, and what it ruled out.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::code::compile;
use super::exhaustive::Exhaustive;
use super::finds::Find;
use super::stop_signal::Stop;
use super::trials::Budget;
use super::ways::{Way, Ways};
use super::workers::{Task, Workers};
use crate::challenge::Facts;
use crate::judge::{CaseLimits, FailedCase, Judge};

pub struct SearchReport {
    /// The programs that pass as the table stands, the best first.
    pub programs: Vec<Find>,
    /// The best program for each other way of calling, where that beats `programs`.
    pub keyed: Vec<KeyedFind>,
    /// How unlikely the cases are to be passed by luck, in bits.
    pub evidence: Option<f32>,
    /// Every program up to this length that keeps within the budget has been covered.
    pub exhausted: Option<usize>,
    pub budget: Budget,
    pub stop: Option<Stop>,
    /// How many whole programs were run or looked up. Each stands for all that were merged with it.
    pub tried: u64,
    pub elapsed: Duration,
    /// A still shorter program that passes the table, but not the further cases.
    pub table_only: Option<Vec<u8>>,
    /// Where that program goes wrong.
    pub difference: Option<FailedCase>,
}

/// A find that needs other keys in its `.toml`.
pub struct KeyedFind {
    pub calling: Facts,
    pub find: Find,
}

impl SearchReport {
    pub(super) fn new(workers: &Workers, exhaustive: &Exhaustive, ways: &Ways) -> Self {
        let finds = ways.plain();
        let programs = finds.programs();
        let rank = |find: &Find| (find.may_be_luck, find.bytes.len());
        let keyed = |way: &Way| {
            let find = way.finds.programs().into_iter().next()?;
            let is_better = programs.first().is_none_or(|best| rank(&find) < rank(best));
            let calling = way.calling.clone();
            is_better.then_some(KeyedFind { calling, find })
        };
        let mut keyed: Vec<KeyedFind> = ways.all[1..].iter().filter_map(keyed).collect();
        keyed.sort_by_cached_key(|it| rank(&it.find));
        // No length is claimed that has a passing program, unless one as short is listed.
        let listed = programs.iter().map(|it| it.bytes.len()).min();
        let exhausted = match finds.shortest().filter(|&length| Some(length) < listed) {
            Some(unlisted) => exhaustive.exhausted.min(unlisted.checked_sub(1)),
            None => exhaustive.exhausted,
        };
        let table_only = finds.table_only();
        Self {
            programs,
            keyed,
            evidence: finds.luck.as_ref().map(|luck| luck.evidence),
            exhausted,
            budget: exhaustive.budget,
            stop: workers.task.signal.reason(),
            tried: workers.task.tried.load(Ordering::Relaxed),
            elapsed: workers.task.signal.elapsed(),
            difference: table_only
                .as_ref()
                .and_then(|it| difference(&workers.task, it)),
            table_only,
        }
    }
}

/// The first of the further cases that a program fails.
fn difference(task: &Task, bytes: &[u8]) -> Option<FailedCase> {
    let judge = Judge::new(task.challenge, CaseLimits::of(&task.challenge.settings)).ok()?;
    let (mut judge, program) = (judge.with_random(task.further), compile(bytes)?);
    let calling = Facts {
        sequence: None,
        ..task.options.calling.clone()
    };
    let further = std::mem::take(&mut judge.random);
    further.into_iter().find_map(|check| {
        judge.checks = vec![check];
        let failures = judge.program(&program, &calling).failures;
        failures.into_iter().next()
    })
}
