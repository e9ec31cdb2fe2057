//! `antgolf new`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::cases::{self, TableFlags};
use super::error::{CliError, ExitResult};
use super::{interrupt, terminal};
use crate::challenge::store::NewFiles;
use crate::challenge::{self, Table};
use crate::report::reading;
use crate::report::text::printable_lines;

/// Make a challenge folder from a table or a question on standard input
///
/// Writes the table as it is, a challenge.toml that keeps its layout and the table options, and an
/// empty entries folder. Of a whole question, only the cases are kept. Nothing is ever overwritten.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  printf '2 -> 4\\n3 -> 9\\n' | antgolf new squares
  echo 'Hello, World!' | antgolf new hello --kind fixed
  echo '1, 1, 2, 3, 5, 8' | antgolf new fibonacci --kind sequence
  seq 6 | antgolf new die --kind random")]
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

pub fn run(args: Args) -> ExitResult {
    let folder = args.folder.display();
    if challenge::is_challenge(&args.folder) {
        return Err(CliError::usage(format!(
            "{folder} already holds a challenge, and was left as it is"
        )));
    }
    let options = args.flags.options();
    let text = cases::pasted()?;
    let table = Table::find(&text, &options)?;
    let mut files = NewFiles::default();
    files.add_table(&args.folder, &text, &table);
    files.add_settings(
        &args.folder,
        args.title.as_deref(),
        args.url.as_deref(),
        &table.shape.or(&options),
    );
    interrupt::catch();
    files.write(&args.folder.join("entries"))?;

    let summary = reading::summary(&table, options.compare.unwrap_or(table.compare));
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
