//! `antgolf fit`.

use std::path::PathBuf;

use super::cases::{self, TableFlags};
use super::error::{CliError, ExitResult, exit_code};
use super::judge_flags::JudgeFlags;
use super::terminal;
use crate::challenge::{Challenge, store};
use crate::judge::FitStatus;
use crate::report::fits::{self, FitRow};

/// Find how each entry is called, and write that to its .toml
///
/// Tries each entry as a program and as a function, with its inputs and its answer in the usual
/// forms. Only the keys that say how it is called are changed, and the code never is.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  antgolf fit gaps gaps/entries/mine.py")]
pub struct Args {
    /// A challenge folder or a table file
    challenge: PathBuf,
    /// Files, or folders of files [default: the challenge's entries/]
    #[arg(value_name = "ENTRY")]
    entries: Vec<PathBuf>,
    /// Report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    running: JudgeFlags,
    #[command(flatten)]
    table: TableFlags,
}

pub fn run(args: Args) -> ExitResult {
    let challenge = Challenge::load(&args.challenge, &args.table.options())?;
    cases::warn(&challenge.table);
    let entries = challenge.entries(&args.entries)?;
    if entries.is_empty() {
        return Err(CliError::failed(
            "no entries: name some after the challenge, or put them in its entries/ folder",
        ));
    }
    let fits = args.running.fit(challenge, entries.clone())?;
    let mut rows = Vec::new();
    for (entry, fit) in entries.into_iter().zip(fits) {
        rows.push(match (entry, fit) {
            (Ok(entry), Some(fit)) => {
                let row = FitRow::new(&entry, &fit);
                if row.is_written {
                    store::amend(&entry, &fit.facts)?;
                }
                row
            }
            (Ok(entry), None) => FitRow::not_run(entry.name, String::new()),
            (Err(broken), _) => FitRow::not_run(broken.name, broken.error.to_string()),
        });
    }
    match args.json {
        true => terminal::print_json(&fits::json(&rows))?,
        false => terminal::print(fits::text(&rows))?,
    }
    let is_lost = |row: &FitRow| matches!(row.found, FitStatus::Nothing(_));
    let is_found = |row: &FitRow| {
        matches!(
            row.found,
            FitStatus::Right | FitStatus::Partly(..) | FitStatus::Doubt(_)
        )
    };
    Ok(exit_code(
        rows.iter().any(is_lost) || !rows.iter().any(is_found),
    ))
}
