//! `antgolf fit`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::cases::{self, TableFlags};
use super::failure::{FAILED, Failure, Outcome};
use super::judging::RunFlags;
use super::terminal;
use crate::challenge::{Challenge, store};
use crate::judge::Found;
use crate::report::fits::{self, Fitted};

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
    running: RunFlags,
    #[command(flatten)]
    table: TableFlags,
}

pub fn run(args: Args) -> Outcome {
    let challenge = Challenge::load(&args.challenge, &args.table.options())?;
    cases::warn(&challenge.table);
    let entries = challenge.entries(&args.entries)?;
    if entries.is_empty() {
        return Err(Failure::failed(
            "no entries: name some after the challenge, or put them in its entries/ folder",
        ));
    }
    let fits = args.running.fit(challenge, entries.clone())?;
    let mut rows = Vec::new();
    for (entry, fit) in entries.into_iter().zip(fits) {
        rows.push(match (entry, fit) {
            (Ok(entry), Some(fit)) => {
                let is_written = fit.facts != entry.facts;
                if is_written {
                    store::amend(&entry, &fit.facts)?;
                }
                Fitted {
                    entry: entry.name,
                    calling: fit.facts.calling(&entry.facts),
                    changed: fits::changes(&entry.facts, &fit.facts),
                    found: fit.found,
                    is_written,
                }
            }
            (entry, _) => {
                let (entry, why) = entry.map_or_else(
                    |it| (it.name, it.error.to_string()),
                    |it| (it.name, String::new()),
                );
                Fitted {
                    entry,
                    calling: String::new(),
                    changed: Vec::new(),
                    found: Found::NotRun(why),
                    is_written: false,
                }
            }
        });
    }
    match args.json {
        true => terminal::print_json(&fits::json(&rows))?,
        false => terminal::print(fits::text(&rows))?,
    }
    let is_lost = |row: &Fitted| matches!(row.found, Found::Nothing(_));
    let is_found = |row: &Fitted| {
        matches!(
            row.found,
            Found::Right | Found::Partly(..) | Found::Doubt(_)
        )
    };
    Ok(ExitCode::from(
        if rows.iter().any(is_lost) || !rows.iter().any(is_found) {
            FAILED
        } else {
            0
        },
    ))
}
