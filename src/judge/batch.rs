//! Many entries on many challenges, in parallel, with results in a fixed order.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;

use super::check::RandomCase;
use super::fit::Fit;
use super::judging::Judge;
use super::limits::CaseLimits;
use super::outside::Host;
use super::ranking::{self, Standings};
use super::verdict::Verdict;
use crate::challenge::{BrokenEntry, Challenge, Entry, Error};

/// As much as a main thread has, so that a program runs here if `antgolf run` runs it.
const STACK_BYTES: usize = 8 << 20;

/// A challenge, and all that is to be judged on it.
pub struct Batch {
    pub challenge: Challenge,
    pub entries: Vec<Result<Entry, BrokenEntry>>,
    pub limits: CaseLimits,
    pub random: Vec<RandomCase>,
    /// Entries that were judged before, and are only to be ranked with the others.
    pub settled: Vec<Verdict>,
}

impl Batch {
    pub fn new(
        challenge: Challenge,
        entries: Vec<Result<Entry, BrokenEntry>>,
        limits: CaseLimits,
    ) -> Self {
        Self {
            challenge,
            entries,
            limits,
            random: Vec::new(),
            settled: Vec::new(),
        }
    }

    /// The table, the programs that the challenge names, and the entries.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let entries = self
            .entries
            .iter()
            .flatten()
            .map(|entry| entry.path.as_path());
        self.challenge.files().chain(entries)
    }
}

/// Calls `progress` after each entry. Fails only if a challenge's checker cannot be read.
pub fn judge_all<'a>(
    batches: &'a [Batch],
    host: &Host,
    progress: impl Fn() + Sync,
) -> Result<Vec<Standings<'a>>, Error> {
    let mut verdicts = each_entry(batches, progress, |judge, entry| {
        verdict(judge, entry, host)
    })?
    .into_iter();
    let standings = |batch: &'a Batch| {
        let mut verdicts: Vec<Verdict> = verdicts.by_ref().take(batch.entries.len()).collect();
        verdicts.extend_from_slice(&batch.settled);
        ranking::rank(&mut verdicts);
        Standings {
            challenge: &batch.challenge,
            random_cases: batch.random.len(),
            verdicts,
        }
    };
    Ok(batches.iter().map(standings).collect())
}

/// How each entry that can be read is called, in order.
pub fn fit_all(
    batch: &Batch,
    host: &Host,
    progress: impl Fn() + Sync,
) -> Result<Vec<Option<Fit>>, Error> {
    let fit = |judge: &Judge, entry: &Result<Entry, BrokenEntry>| {
        Some(judge.fit(entry.as_ref().ok()?, host))
    };
    each_entry(std::slice::from_ref(batch), progress, fit)
}

fn each_entry<T: Send>(
    batches: &[Batch],
    progress: impl Fn() + Sync,
    task: impl Fn(&Judge, &Result<Entry, BrokenEntry>) -> T + Sync,
) -> Result<Vec<T>, Error> {
    let jobs: Vec<(usize, &Result<Entry, BrokenEntry>)> = (batches.iter().enumerate())
        .flat_map(|(index, batch)| batch.entries.iter().map(move |entry| (index, entry)))
        .collect();
    let next = AtomicUsize::new(0);
    // Jobs are taken in order, so a thread prepares each challenge at most once.
    let work = || -> Result<Vec<(usize, T)>, Error> {
        let mut done = Vec::new();
        let mut prepared: Option<(usize, Judge)> = None;
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            let Some(&(index, entry)) = jobs.get(number) else {
                return Ok(done);
            };
            let Batch {
                challenge,
                limits,
                random,
                ..
            } = &batches[index];
            if limits.is_interrupted() {
                return Ok(done);
            }
            let judge = match prepared.take() {
                Some((held, judge)) if held == index => judge,
                _ => Judge::new(challenge, limits.clone())?.with_random(random),
            };
            done.push((number, task(&judge, entry)));
            prepared = Some((index, judge));
            progress();
        }
    };
    let shares = match rayon::ThreadPoolBuilder::new()
        .stack_size(STACK_BYTES)
        .build()
    {
        Ok(pool) => pool.broadcast(|_| work()),
        Err(_) => vec![work()],
    };
    let mut done: Vec<(usize, T)> = shares.into_iter().flatten_ok().try_collect()?;
    done.sort_unstable_by_key(|(number, _)| *number);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}

fn verdict(judge: &Judge, entry: &Result<Entry, BrokenEntry>, host: &Host) -> Verdict {
    match entry {
        Err(BrokenEntry { name, error }) => {
            let path = error.path.as_deref().unwrap_or(name.as_ref());
            Verdict::broken(name, path, error.to_string())
        }
        Ok(entry) => {
            catch_unwind(AssertUnwindSafe(|| judge.entry(entry, host))).unwrap_or_else(|_| {
                Verdict::broken(
                    &entry.name,
                    &entry.path,
                    "Antgolf itself crashed on this entry: please report it".into(),
                )
            })
        }
    }
}
