//! `antgolf commands`.

use std::process::ExitCode;

use super::failure::{Failure, Outcome};
use super::terminal;
use crate::program::reference;
use crate::report::commands;

/// List the commands, or find some by name, glyph or meaning.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  antgolf commands prime")]
pub struct Args {
    #[arg(allow_hyphen_values = true)]
    query: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print the whole reference, with the code page, as Markdown
    #[arg(long, conflicts_with_all = ["json", "query"])]
    markdown: bool,
}

pub fn run(args: Args) -> Outcome {
    let query = args.query.as_deref().unwrap_or_default();
    if args.markdown {
        terminal::print(reference::markdown())?;
    } else if args.json {
        terminal::print_json(&commands::json(query))?;
    } else {
        terminal::print(listing(query)?)?;
    }
    Ok(ExitCode::SUCCESS)
}

pub fn listing(query: &str) -> Result<String, Failure> {
    let missing = || Failure::failed(format!("no command matches `{query}`"));
    commands::listing(query).ok_or_else(missing)
}
