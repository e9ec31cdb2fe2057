//! `antgolf new`.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use super::cases::{self, TableFlags};
use super::failure::{Failure, Outcome};
use super::terminal;
use crate::challenge::{self, Layout, Named, Options, Table, file};
use crate::report::text::printable_lines;

/// Make a challenge folder from a table on standard input
///
/// Writes the table as it is, a challenge.toml that keeps the table options, and an empty entries
/// folder. Nothing is ever overwritten.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  printf '2 -> 4\\n3 -> 9\\n' | antgolf new squares")]
pub struct Args {
    /// The folder to make
    folder: PathBuf,
    /// The challenge's title
    #[arg(long)]
    title: Option<String>,
    /// Where the challenge was posted
    #[arg(long)]
    url: Option<String>,
    #[command(flatten)]
    flags: TableFlags,
}

pub fn run(args: Args) -> Outcome {
    let folder = args.folder.display();
    if challenge::is_challenge(&args.folder) {
        return Err(Failure::usage(format!(
            "{folder} already holds a challenge, and was left as it is"
        )));
    }
    let options = args.flags.options();
    let text = cases::pasted()?;
    let table = Table::read(&text, &options)?;
    let name = if table.layout == Layout::Jsonl {
        "cases.jsonl"
    } else {
        "cases.txt"
    };
    let write = || {
        fs::create_dir_all(args.folder.join("entries"))?;
        file::write_new(&args.folder.join(name), &text)?;
        file::write_new(
            &args.folder.join("challenge.toml"),
            &settings(&args, &options),
        )
    };
    write().map_err(|error| Failure::usage(format!("cannot write in {folder}: {error}")))?;

    let summary = cases::summary(&table, options.compare.unwrap_or(table.compare));
    let skipped = match table.skipped.len() {
        0 => String::new(),
        1 => ", 1 line skipped".to_owned(),
        count => format!(", {count} lines skipped"),
    };
    terminal::print(printable_lines(&format!(
        "Made {folder}: {summary}{skipped}.\n\
         `antgolf cases` shows the reading. Put entries in {}, then run `antgolf verify`.\n",
        args.folder.join("entries").display()
    )))?;
    cases::warn(&table);
    Ok(ExitCode::SUCCESS)
}

/// A `challenge.toml` with what was given, and the other common keys as comments.
fn settings(args: &Args, options: &Options) -> String {
    let keys: [(&str, Option<toml::Value>, &str); 9] = [
        ("title", args.title.clone().map(Into::into), "\"\""),
        ("url", args.url.clone().map(Into::into), "\"\""),
        ("task", None, "\"\""),
        (
            "layout",
            options.layout.map(|it| it.name().into()),
            "\"arrow\"",
        ),
        ("text", options.text.then_some(true.into()), "true"),
        (
            "spaces",
            options.spaces.map(|it| it.name().into()),
            "\"list\"",
        ),
        (
            "compare",
            options.compare.map(|it| it.name().into()),
            "\"trimmed\"",
        ),
        ("tolerance", options.tolerance.map(Into::into), "1e-6"),
        ("timeout", None, "5"),
    ];
    let line = |(key, value, example)| match value {
        Some(value) => format!("{key} = {value}\n"),
        None => format!("# {key} = {example}\n"),
    };
    keys.map(line).concat()
}
