//! One round of loading, judging and reporting.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::challenge::Challenge;
use crate::cli::cases::TableFlags;
use crate::cli::failure::Failure;
use crate::cli::judging::{RunFlags, progress_bar};
use crate::cli::{interrupt, terminal};
use crate::judge::{self, Batch};
use crate::report::standings::{Report, csv, html, json, markdown, page, text};

/// Check entries in any language against a table of cases, and show them on one board
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antgolf verify golf/ant-cube
  antgolf verify golf/ant-cube mine.py --random 200
  antgolf verify table.txt submissions/ --markdown")]
pub struct Args {
    /// A challenge folder, a folder of them, or a table file
    pub challenge: PathBuf,
    /// Files, or folders of files [default: the challenge's entries/]
    #[arg(value_name = "ENTRY")]
    pub entries: Vec<PathBuf>,
    /// Report as JSON
    #[arg(long, group = "form")]
    json: bool,
    /// Report as Markdown, for a post
    #[arg(long, group = "form")]
    markdown: bool,
    /// Report as a web page, in one file
    #[arg(long, group = "form")]
    html: bool,
    /// Report as CSV, for a spreadsheet
    #[arg(long, group = "form")]
    csv: bool,
    /// Show every failed case, not just each entry's first few
    #[arg(long)]
    all_failures: bool,
    /// Exit with 1 if an entry could not be run, or something that may be one was passed over
    #[arg(long)]
    pub strict: bool,
    /// Also try N cases from the challenge's generator, and shrink a failure
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    random: Option<u32>,
    /// Repeat the random cases of an earlier run [default: a new seed, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Verify again whenever a file is saved, and show the change in bytes
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub running: RunFlags,
    #[command(flatten)]
    table: TableFlags,
}

impl Args {
    /// Whether the report is a document, to which nothing may be added.
    pub fn is_document(&self) -> bool {
        self.json || self.markdown || self.html || self.csv
    }
}

pub struct Verifier {
    pub args: Args,
    seed: u64,
    interrupt: Arc<AtomicBool>,
}

impl Verifier {
    pub fn new(args: Args) -> Self {
        let new_seed = || RandomState::new().hash_one(()) % 1_000_000_000;
        Self {
            seed: args.seed.unwrap_or_else(new_seed),
            interrupt: interrupt::catch(),
            args,
        }
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }

    pub fn load(&self) -> Result<Vec<Batch>, Failure> {
        let challenges = Challenge::load_all(&self.args.challenge, &self.args.table.options())?;
        let batch = |challenge: Challenge| {
            let entries = challenge.entries(&self.args.entries)?;
            let limits = self.args.running.limits(&challenge, &self.interrupt);
            Ok(Batch::new(challenge, entries, limits))
        };
        challenges.into_iter().map(batch).collect()
    }

    pub fn judge<'a>(&self, batches: &'a mut [Batch]) -> Result<Report<'a>, Failure> {
        let count = self.args.random.unwrap_or(0) as usize;
        warn(batches, count)?;
        let host = self
            .args
            .running
            .host(batches.iter().flat_map(Batch::files))?;
        let bar = progress_bar(
            "Verifying",
            batches.iter().map(|batch| batch.entries.len()).sum(),
        );
        let standings = batches.iter_mut().try_for_each(|batch| {
            let Batch {
                challenge, limits, ..
            } = batch;
            batch.random = judge::random_cases(challenge, count, self.seed, &host, limits)?;
            Ok(())
        });
        let standings = standings.and_then(|()| judge::judge_all(batches, &host, || bar.inc(1)));
        bar.finish_and_clear();
        interrupt::check(&self.interrupt)?;
        let passed_over = |challenge: &Challenge| challenge.passed_over(&self.args.entries);
        Ok(Report::new(standings?, passed_over, self.seed))
    }

    pub fn print(&self, report: &Report) -> Result<(), Failure> {
        let shown = |usual| match self.args.all_failures {
            true => page::ALL_FAILURES,
            false => usual,
        };
        if self.args.json {
            terminal::print_json(&json::render(report))
        } else if self.args.markdown {
            terminal::print(markdown::render(&page::apart(report, shown(1))))
        } else if self.args.html {
            terminal::print(html::render(&page::apart(report, shown(3))))
        } else if self.args.csv {
            terminal::print(csv::render(report).map_err(Failure::failed)?)
        } else {
            terminal::print(text::render(&page::merged(report, shown(3))))
        }
    }
}

/// Says what is doubtful in the tables, and where `--random` can do nothing.
fn warn(batches: &[Batch], random: usize) -> Result<(), Failure> {
    let challenges = || batches.iter().map(|batch| &batch.challenge);
    for warning in challenges().flat_map(Challenge::warnings) {
        terminal::note(format!("Warning: {warning}"));
    }
    let without = challenges()
        .filter(|challenge| challenge.settings.generator.is_none())
        .count();
    match batches {
        _ if random == 0 || without == 0 => {}
        [only] => {
            return Err(Failure::usage(format!(
                "--random needs a `generator` and a `reference` in challenge.toml, and {} has no generator",
                only.challenge.name
            )));
        }
        _ => terminal::note(format!(
            "Note: {without} of the {} challenges have no generator, so only their tables are checked",
            batches.len()
        )),
    }
    Ok(())
}
