//! One round of `verify`: loading, judging and reporting.

use std::path::PathBuf;

use crate::challenge::Challenge;
use crate::cli::cases::TableFlags;
use crate::cli::error::CliResult;
use crate::cli::verifier::{Verifier, VerifyFlags};
use crate::judge::Batch;
use crate::report::standings::{Leaderboards, csv, json, page};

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
    #[command(flatten)]
    pub flags: VerifyFlags,
    /// Verify again whenever a file is saved, and show the change in bytes
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    table: TableFlags,
}

pub struct Round<'a> {
    pub args: &'a Args,
    pub verifier: Verifier<'a>,
}

impl Round<'_> {
    pub fn load(&self) -> CliResult<Vec<Batch>> {
        let challenges = Challenge::load_all(&self.args.challenge, &self.args.table.options())?;
        let batch = |challenge: Challenge| {
            let entries = challenge.entries(&self.args.entries)?;
            self.verifier.batch(challenge, entries)
        };
        challenges.into_iter().map(batch).collect()
    }

    /// Judges the batches, and prints the report.
    pub fn report<'b>(&self, batches: &'b mut [Batch]) -> CliResult<Leaderboards<'b>> {
        let standings = self.verifier.judge(batches, None)?;
        let passed_over = |challenge: &Challenge| challenge.passed_over(&self.args.entries);
        let report = Leaderboards::new(standings, passed_over, self.verifier.seed);
        let parts = |shown| match self.args.flags.is_document() {
            true => page::apart(&report, shown),
            false => page::merged(&report, shown),
        };
        let records = || csv::records(&report, &[]);
        self.verifier
            .print(|| json::render(&report), records, parts)?;
        Ok(report)
    }
}
