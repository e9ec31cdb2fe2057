//! `antgolf commands`.

use std::process::ExitCode;

use itertools::Itertools;

use super::error::{CliError, CliResult, ExitResult};
use super::terminal;
use crate::program::reference;
use crate::report::commands;

/// List the commands and the syntax, or find some
///
/// Ask by glyph, by name, by meaning, or as you would in Jelly, 05AB1E, Vyxal, APL, Haskell or Python.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antgolf commands prime
  antgolf commands 'cumulative sum'")]
pub struct Args {
    #[arg(allow_hyphen_values = true)]
    query: Option<String>,
    /// More words of the query
    more: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print the whole reference, with the code page, as Markdown
    #[arg(long, conflicts_with_all = ["json", "query"])]
    markdown: bool,
}

pub fn run(args: Args) -> ExitResult {
    let query = &args.query.iter().chain(&args.more).join(" ");
    if args.markdown {
        terminal::print(reference::markdown())?;
    } else if args.json {
        terminal::print_json(&commands::json(query))?;
    } else {
        terminal::print(listing(query)?)?;
    }
    Ok(ExitCode::SUCCESS)
}

pub fn listing(query: &str) -> CliResult<String> {
    let missing = || CliError::failed(format!("no command matches `{query}`"));
    commands::text::listing(query).ok_or_else(missing)
}
