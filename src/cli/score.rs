//! `antgolf score`.

use std::path::PathBuf;

use super::error::{CliError, ExitResult, exit_code};
use super::source::{ProgramSource, SourceFlags, is_piped, refuse_code};
use super::terminal;
use crate::challenge::languages::Languages;
use crate::challenge::{BrokenEntry, Entry, Facts};
use crate::program::Spelling;
use crate::report::scores::{ScoreRow, listing};

/// Count the bytes of entries
///
/// Antgolf is counted in code-page bytes, other languages in the file's bytes. A byte-order mark,
/// CRLF line ends and one final newline are not counted. The score adds the penalty from the
/// entry's .toml.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antgolf score golf/ant-cube/entries
  antgolf score -w 'map dup mul end sum'")]
pub struct Args {
    /// Files, or folders of files, or - for Antgolf on standard input
    #[arg(required_unless_present_any = ["glyphs", "words"], value_name = "ENTRY")]
    entries: Vec<PathBuf>,
    #[command(flatten)]
    source: SourceFlags,
    /// Print the scores as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> ExitResult {
    let languages = Languages::load(None)?;
    let (piped, files): (Vec<_>, Vec<_>) = args.entries.into_iter().partition(|it| is_piped(it));
    files.iter().try_for_each(|path| refuse_code(path))?;
    let mut entries = Entry::load_all(&files, None)?;
    if args.source.inline().is_some() || !piped.is_empty() {
        entries.insert(0, Ok(entry(args.source.read(|| piped.into_iter().next())?)));
    }
    let scores: Vec<ScoreRow> = entries
        .into_iter()
        .map(|it| scored(it, &languages))
        .collect();
    if scores.is_empty() {
        return Err(CliError::failed("no entries to score"));
    }
    if args.json {
        terminal::print_json(&scores)?;
    } else {
        terminal::print(listing(&scores))?;
    }
    let has_error = scores.iter().any(|scored| scored.error.is_some());
    Ok(exit_code(has_error))
}

fn entry(source: ProgramSource) -> Entry {
    let file = match source.spelling {
        Spelling::Bytes => ".antb",
        Spelling::Glyphs => ".ant",
        Spelling::Words => ".antw",
    };
    let facts = Facts {
        raw: true,
        ..Facts::default()
    };
    let mut entry = Entry::new((source.name.clone() + file).as_ref(), source.code, facts);
    entry.name = source.name;
    entry
}

fn scored(entry: Result<Entry, BrokenEntry>, languages: &Languages) -> ScoreRow {
    match entry {
        Ok(entry) => ScoreRow {
            language: Some(languages.name(&entry)),
            bytes: languages.bytes(&entry),
            score: languages
                .bytes(&entry)
                .map(|bytes| bytes + entry.facts.penalty),
            claimed: entry.facts.claimed,
            claim_only: languages.is_claim_only(&entry),
            ends_in_white_space: matches!(entry.spelling(), None | Some(Spelling::Glyphs))
                && entry.code.last().is_some_and(u8::is_ascii_whitespace),
            error: entry.counted().err().cloned(),
            entry: entry.name,
        },
        Err(broken) => ScoreRow {
            entry: broken.name,
            error: Some(broken.error.to_string()),
            ..ScoreRow::default()
        },
    }
}
