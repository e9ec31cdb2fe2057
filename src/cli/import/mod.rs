//! `antgolf import`: reads a thread, and writes what `api::import` makes of it.
//!
//! Nothing is written until the whole thread has been read and its entries have been tried.

mod fetch;
mod read_thread;

use std::path::PathBuf;

use super::cases::{self, TableFlags};
use super::error::{CliError, CliResult, ExitResult, exit_code};
use super::judge_flags::JudgeFlags;
use super::{interrupt, terminal};
use crate::api::import::{Importer, TableOrigin};
use crate::challenge::{self, Challenge, Entry};
use crate::report::{case_list, reading, style};

/// Make entries of a thread's answers, and find how each is called
///
/// Where the folder has no table, it is taken from the question. Importing again adds what is new
/// and reports what has changed. Nothing is ever overwritten.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antgolf import https://codegolf.stackexchange.com/questions/75522 ant
  antgolf import saved-page.html ant")]
pub struct Args {
    /// A question's address or number, a saved page, the API's JSON, a Markdown thread, or a folder of posts
    source: PathBuf,
    /// The challenge folder, which is made if it is missing
    folder: PathBuf,
    /// The base address of the Stack Exchange API
    #[arg(long, value_name = "URL", default_value = fetch::API)]
    api: String,
    /// Report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    running: JudgeFlags,
    #[command(flatten)]
    table: TableFlags,
}

pub fn run(args: Args) -> ExitResult {
    if args.folder.exists() && !args.folder.is_dir() {
        return Err(CliError::usage(format!(
            "{} is a file, and FOLDER must be a folder",
            args.folder.display()
        )));
    }
    let languages = args.running.languages()?;
    let (thread, unread) = read_thread::read(&args.source, &args.api)?;
    let answers = thread.answers(&languages);
    let mut answers = answers.map_err(|error| error.in_file(&args.source))?;
    answers.extend(unread.into_iter().map(Err));
    let fit = |challenge, entries: Vec<Entry>| {
        let fits = args
            .running
            .fit(challenge, entries.into_iter().map(Ok).collect())?;
        Ok(fits.into_iter().flatten().collect())
    };
    let importer = Importer {
        folder: &args.folder,
        flags: args.table.options(),
        languages: &languages,
        fit: &fit,
    };
    let (report, files) = importer.plan(&thread, answers, |challenge, origin| {
        show(challenge, origin, &args)
    })?;
    if !report.entries.is_empty() || thread.question.is_some() {
        interrupt::catch();
        files.write(&challenge::entries_folder(&args.folder))?;
    }
    match args.json {
        true => terminal::print_json(&report.json())?,
        false => terminal::print(report.text())?,
    }
    Ok(exit_code(report.entries.is_empty()))
}

fn show(challenge: &Challenge, origin: TableOrigin, args: &Args) -> CliResult {
    match origin {
        TableOrigin::Folder => {
            cases::warn(&challenge.table);
            return Ok(());
        }
        TableOrigin::Question => {}
        TableOrigin::Answers => {
            terminal::note(
                "Note: the table could be read in two ways, and the answers pass this one.",
            );
        }
    }
    let summary = reading::summary(&challenge.table, challenge.compare);
    let listing = case_list::listing(&challenge.table);
    let shown = format!("The table, from the question: {summary}\n\n{listing}\n");
    match args.json {
        true => terminal::note(style::plain(&shown)),
        false => terminal::print(shown)?,
    }
    cases::warn(&challenge.table);
    let tolerance = challenge.settings.options.tolerance;
    if let Some(tolerance) = tolerance.filter(|_| args.table.options().tolerance.is_none()) {
        terminal::note(format!(
            "Note: a long decimal may be off by a unit in its last place, and by {tolerance} at most; `rounded` and `tolerance` in challenge.toml change that."
        ));
    }
    Ok(())
}
