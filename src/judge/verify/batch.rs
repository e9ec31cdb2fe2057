//! Many entries on many challenges, in parallel, with results in a fixed order.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;

use super::entry::Extras;
use super::hidden::HiddenJudge;
use crate::challenge::submissions::author_of;
use crate::challenge::{BrokenEntry, Challenge, Entry, HiddenTable};
use crate::error::Error;
use crate::judge::check::RandomCase;
use crate::judge::fit::Fit;
use crate::judge::limits::CaseLimits;
use crate::judge::standings::ranking::{self, Standings};
use crate::judge::subprocess::Host;
use crate::judge::table_judge::Judge;
use crate::judge::verdict::Verdict;

/// This is as much stack as a main thread has, so that any program that `antgolf run` runs also
/// runs here.
const STACK_BYTES: usize = 8 << 20;

/// A challenge, and all that is to be judged on it.
pub struct Batch {
    pub challenge: Challenge,
    pub entries: Vec<Result<Entry, BrokenEntry>>,
    pub limits: CaseLimits,
    pub random: Vec<RandomCase>,
    pub hidden: Option<HiddenTable>,
    /// The entries are a contest's, so they are fitted, and what they say is not trusted.
    pub is_contest: bool,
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
            hidden: None,
            is_contest: false,
            settled: Vec::new(),
        }
    }

    /// The tables, the programs that the challenge names, and any entries that have real paths.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let entries = self
            .entries
            .iter()
            .flatten()
            .filter(|_| !self.is_contest)
            .map(|entry| entry.path.as_path());
        self.challenge.files().chain(entries)
    }
}

/// Calls `progress` after each entry. Fails only if a challenge's checker cannot be run.
pub fn judge_all<'a>(
    batches: &'a [Batch],
    host: &Host,
    progress: impl Fn() + Sync,
) -> Result<Vec<Standings<'a>>, Error> {
    let mut verdicts = each_entry(batches, host, progress, |prepared, entry| {
        verdict(prepared, entry, host)
    })?
    .into_iter();
    let standings = |batch: &'a Batch| {
        let mut verdicts: Vec<Verdict> = verdicts.by_ref().take(batch.entries.len()).collect();
        verdicts.extend_from_slice(&batch.settled);
        ranking::rank(&mut verdicts);
        Standings {
            challenge: &batch.challenge,
            hidden_cases: batch.hidden.as_ref().map_or(0, |it| it.cases.len()),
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
    let fit = |prepared: &Prepared, entry: &Result<Entry, BrokenEntry>| {
        Some(prepared.judge.fit(entry.as_ref().ok()?, host))
    };
    each_entry(std::slice::from_ref(batch), host, progress, fit)
}

/// One thread's own judges for a batch.
struct Prepared<'a> {
    judge: Judge<'a>,
    hidden: Option<HiddenJudge<'a>>,
    is_contest: bool,
}

impl<'a> Prepared<'a> {
    fn new(batch: &'a Batch, host: &Host) -> Result<Self, Error> {
        let judge = Judge::with_host(&batch.challenge, batch.limits.clone(), host)?;
        Ok(Self {
            hidden: (batch.hidden.as_ref()).map(|table| HiddenJudge::new(&judge, table)),
            judge: judge.with_random(&batch.random),
            is_contest: batch.is_contest,
        })
    }
}

fn each_entry<T: Send>(
    batches: &[Batch],
    host: &Host,
    progress: impl Fn() + Sync,
    task: impl Fn(&Prepared, &Result<Entry, BrokenEntry>) -> T + Sync,
) -> Result<Vec<T>, Error> {
    let jobs: Vec<(usize, &Result<Entry, BrokenEntry>)> = (batches.iter().enumerate())
        .flat_map(|(index, batch)| batch.entries.iter().map(move |entry| (index, entry)))
        .collect();
    let next = AtomicUsize::new(0);
    // Jobs are taken in order, so a thread prepares each challenge at most once.
    let work = || -> Result<Vec<(usize, T)>, Error> {
        let mut done = Vec::new();
        let mut prepared: Option<(usize, Prepared)> = None;
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            let Some(&(index, entry)) = jobs.get(number) else {
                return Ok(done);
            };
            if batches[index].limits.is_interrupted() {
                return Ok(done);
            }
            let own = match prepared.take() {
                Some((held, own)) if held == index => own,
                _ => Prepared::new(&batches[index], host)?,
            };
            done.push((number, task(&own, entry)));
            prepared = Some((index, own));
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

fn verdict(prepared: &Prepared, entry: &Result<Entry, BrokenEntry>, host: &Host) -> Verdict {
    let (judge, hidden) = (&prepared.judge, prepared.hidden.as_ref());
    let judged = |entry| match prepared.is_contest {
        true => judge.submission(entry, hidden, host),
        false => judge.verdict(entry, hidden, Extras::Free, host),
    };
    let mut verdict = match entry {
        Err(BrokenEntry { name, error }) => {
            let path = error.path.as_deref().unwrap_or(name.as_ref());
            Verdict::broken(name, path, error.to_string())
        }
        Ok(entry) => catch_unwind(AssertUnwindSafe(|| judged(entry))).unwrap_or_else(|_| {
            let why = "Antgolf itself crashed on this entry: please report it";
            Verdict::broken(&entry.name, &entry.path, why.into())
        }),
    };
    if prepared.is_contest {
        verdict.author = Some(author_of(&verdict.path).to_owned());
    }
    verdict
}
