//! Golfing by machine: the shortest programs for a challenge, and shorter forms of an entry.
//!
//! Values never leave their thread, so threads share only bytes and digests.

mod bytes;
mod crew;
mod digest;
mod endings;
mod finds;
mod grammar;
mod holes;
mod likely;
mod literals;
mod ordering;
mod prefixes;
mod shorten;
mod shortest;
mod stage;
#[cfg(test)]
mod tests;
mod trials;
mod varied;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

pub use shorten::shorten;
pub use trials::Budget;
pub use varied::varied_cases;

use self::crew::Crew;
use self::finds::Finds;
use self::shortest::Shortest;
use crate::challenge::{Challenge, Error};
use crate::judge::RandomCase;
use crate::machine::{Action, Body, Command};
use crate::program::{Program, Spelling};

pub struct Options {
    pub time: Duration,
    pub max_bytes: usize,
    /// For one case. By default 1000, or more if even the smallest case is large.
    pub steps: Option<u64>,
    /// In bytes, for the whole search.
    pub memory: usize,
    /// How many programs to give at most.
    pub count: usize,
    /// The bytes of which commands and literals may be made.
    pub alphabet: Vec<u8>,
    pub shard: Shard,
    pub interrupt: Arc<AtomicBool>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(60),
            max_bytes: usize::MAX,
            steps: None,
            memory: 2 << 30,
            count: 10,
            alphabet: (0..=u8::MAX).collect(),
            shard: Shard { index: 0, count: 1 },
            interrupt: Arc::default(),
        }
    }
}

/// Every `count`th job of each stage, from job `index`.
#[derive(Clone, Copy)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

impl Shard {
    fn share_of(self, jobs: usize) -> usize {
        jobs.saturating_sub(self.index).div_ceil(self.count)
    }

    fn job(self, own: usize) -> usize {
        own * self.count + self.index
    }
}

pub struct Progress<'a> {
    pub stage: &'a str,
    /// Of the stage.
    pub fraction: f64,
    pub tried: u64,
    /// The length of the shortest passing program so far.
    pub best: Option<usize>,
}

/// What cut the work short.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    Time,
    Interrupt,
    Memory,
}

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
}

/// The shortest programs that pass the table and the further cases.
pub fn search(
    challenge: &Challenge,
    further: &[RandomCase],
    options: &Options,
    progress: &dyn Fn(&Progress),
) -> Result<Report, Error> {
    let best = AtomicUsize::new(usize::MAX);
    let crew = Crew::new(challenge, further, options, progress, &best);
    let finds = Finds::new(options.count, &best);
    let mut shortest = Shortest::new(&crew)?;
    shortest.search(options.max_bytes, &finds)?;
    Ok(Report::new(&crew, &shortest, &finds))
}

impl Report {
    fn new(crew: &Crew, shortest: &Shortest, finds: &Finds) -> Self {
        Self {
            programs: finds.programs(),
            exhausted: shortest.exhausted,
            budget: shortest.budget,
            stop: crew.task.halted(),
            tried: crew.task.tried.load(Ordering::Relaxed),
            elapsed: crew.elapsed(),
            table_only: None,
        }
    }
}

fn compile(bytes: &[u8]) -> Option<Program> {
    Program::compile(bytes, Spelling::Bytes).ok()
}

fn uses(body: &Body, is_wanted: fn(&Command) -> bool) -> bool {
    body.instructions.iter().any(|each| match &each.action {
        Action::Push(_) => false,
        Action::Call(call) => {
            is_wanted(call.command) || call.operands.iter().any(|body| uses(body, is_wanted))
        }
    })
}
