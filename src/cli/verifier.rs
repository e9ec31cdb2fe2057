//! What `verify` and `contest` share: their flags, and one round of judging and reporting.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::error::{CliError, CliResult};
use super::judge_flags::{HiddenFlags, JudgeFlags, progress_bar};
use super::{interrupt, terminal};
use crate::challenge::{BrokenEntry, Challenge, Entry};
use crate::judge::{self, Batch, Standings};
use crate::report::standings::page::{self, PagePart};
use crate::report::standings::{csv, html, markdown, text};

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct VerifyFlags {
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
    /// Also try N cases from the challenge's generator or, with only a reference, varied from its table
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    random: Option<u32>,
    /// Repeat the random cases of an earlier run [default: a new seed, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    hidden: HiddenFlags,
    #[command(flatten)]
    pub running: JudgeFlags,
}

impl VerifyFlags {
    /// Whether the report is a document, to which nothing may be added.
    pub fn is_document(&self) -> bool {
        self.json || self.markdown || self.html || self.csv
    }
}

pub struct Verifier<'a> {
    flags: &'a VerifyFlags,
    pub seed: u64,
    interrupt: Arc<AtomicBool>,
}

impl<'a> Verifier<'a> {
    pub fn new(flags: &'a VerifyFlags) -> Self {
        let new_seed = || RandomState::new().hash_one(()) % 1_000_000_000;
        Self {
            seed: flags.seed.unwrap_or_else(new_seed),
            interrupt: interrupt::catch(),
            flags,
        }
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }

    pub fn batch(
        &self,
        challenge: Challenge,
        entries: Vec<Result<Entry, BrokenEntry>>,
    ) -> CliResult<Batch> {
        let limits = self.flags.running.limits(&challenge, &self.interrupt);
        Ok(Batch {
            hidden: self.flags.hidden.load(&challenge)?,
            ..Batch::new(challenge, entries, limits)
        })
    }

    /// The sandbox hides the `private` folder and the batches' own files from every entry.
    pub fn judge<'b>(
        &self,
        batches: &'b mut [Batch],
        private: Option<&Path>,
    ) -> CliResult<Vec<Standings<'b>>> {
        let (count, running) = (self.flags.random.unwrap_or(0) as usize, &self.flags.running);
        warn(batches, count)?;
        for hidden in batches.iter().filter_map(|batch| batch.hidden.as_ref()) {
            running.warn_about_hidden(hidden);
        }
        let host = running.host(batches.iter().flat_map(Batch::files).chain(private))?;
        let bar = progress_bar(
            "Verifying",
            batches.iter().map(|batch| batch.entries.len()).sum(),
        );
        let standings = batches.iter_mut().try_for_each(|batch| {
            let Batch {
                challenge, limits, ..
            } = batch;
            batch.random = judge::random_cases(challenge, count, self.seed, &host, limits)?;
            if count > 0 && batch.random.is_empty() && challenge.reference.is_some() {
                let name = &challenge.name;
                let note = format!("Note: varying the table of {name} gave no new case");
                bar.suspend(|| terminal::note(note));
            }
            Ok(())
        });
        let standings = standings.and_then(|()| judge::judge_all(batches, &host, || bar.inc(1)));
        bar.finish_and_clear();
        interrupt::check(&self.interrupt)?;
        Ok(standings?)
    }

    /// Makes only the form that the flags ask for. `parts` is told how many failures to show.
    pub fn print<J: serde::Serialize>(
        &self,
        json: impl FnOnce() -> J,
        records: impl FnOnce() -> Vec<Vec<String>>,
        parts: impl FnOnce(usize) -> Vec<PagePart>,
    ) -> CliResult {
        let flags = self.flags;
        let page = |usual| match flags.all_failures {
            true => parts(page::ALL_FAILURES),
            false => parts(usual),
        };
        if flags.json {
            terminal::print_json(&json())
        } else if flags.markdown {
            terminal::print(markdown::render(&page(1)))
        } else if flags.html {
            terminal::print(html::render(&page(3)))
        } else if flags.csv {
            terminal::print(csv::render(records()).map_err(CliError::failed)?)
        } else {
            terminal::print(text::render(&page(3)))
        }
    }
}

/// Says what is doubtful in the tables, and where `--random` can do nothing.
fn warn(batches: &[Batch], random: usize) -> CliResult {
    let challenges = || batches.iter().map(|batch| &batch.challenge);
    for warning in challenges().flat_map(Challenge::warnings) {
        terminal::warn(warning);
    }
    let without = challenges()
        .filter(|challenge| challenge.generator.is_none() && challenge.reference.is_none())
        .count();
    match batches {
        _ if random == 0 || without == 0 => {}
        [only] => {
            return Err(CliError::usage(format!(
                "--random needs a `reference` in challenge.toml, best with a `generator`, and {} has no generator or reference",
                only.challenge.name
            )));
        }
        _ => terminal::note(format!(
            "Note: {without} of the {} challenges have no generator or reference, so only their tables are checked",
            batches.len()
        )),
    }
    Ok(())
}
