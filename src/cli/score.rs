//! `antgolf score`.

use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::failure::{FAILED, Failure, Outcome};
use super::terminal;
use crate::challenge::{BrokenEntry, Entry};
use crate::judge::languages::Languages;
use crate::program::Spelling;

/// Count the bytes of entries
///
/// Antgolf is counted in code-page bytes, other languages in the file's bytes. A byte-order mark,
/// CRLF line ends and one final newline are not counted. The score adds the penalty from the
/// entry's .toml.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  antgolf score golf/ant-cube/entries")]
pub struct Args {
    /// Files, or folders of files
    #[arg(required = true, value_name = "ENTRY")]
    entries: Vec<PathBuf>,
    /// Print the scores as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Scored {
    entry: String,
    language: Option<String>,
    bytes: Option<usize>,
    score: Option<usize>,
    claimed: Option<usize>,
    /// Why there is no score.
    error: Option<String>,
    /// Bytes that the author may not know are there.
    #[serde(skip)]
    ends_in_white_space: bool,
}

pub fn run(args: Args) -> Outcome {
    let languages = Languages::load(None).map_err(Failure::usage)?;
    let entries = Entry::load_all(&args.entries)?.into_iter();
    let scores: Vec<Scored> = entries.map(|entry| scored(entry, &languages)).collect();
    if scores.is_empty() {
        return Err(Failure::failed("no entries to score"));
    }
    if args.json {
        terminal::print_json(&scores)?;
    } else {
        terminal::print(listing(&scores))?;
    }
    let has_error = scores.iter().any(|scored| scored.error.is_some());
    Ok(ExitCode::from(if has_error { FAILED } else { 0 }))
}

fn scored(entry: Result<Entry, BrokenEntry>, languages: &Languages) -> Scored {
    match entry {
        Ok(entry) => Scored {
            language: Some(if entry.is_antgolf() {
                "Antgolf".to_owned()
            } else {
                languages.name(entry.facts.language.as_deref(), &entry.extension)
            }),
            bytes: entry.bytes,
            score: entry.score(),
            claimed: entry.facts.claimed,
            ends_in_white_space: matches!(entry.spelling(), None | Some(Spelling::Glyphs))
                && entry.code.last().is_some_and(u8::is_ascii_whitespace),
            error: entry
                .count()
                .err()
                .map(|error| format!("does not compile: {error}")),
            entry: entry.name,
        },
        Err(broken) => Scored {
            entry: broken.name,
            error: Some(broken.error.to_string()),
            ..Scored::default()
        },
    }
}

fn listing(scores: &[Scored]) -> String {
    let row = |scored: &Scored| {
        let score = scored
            .score
            .map_or("-".to_owned(), |score| score.to_string());
        let language = scored.language.clone().unwrap_or_default();
        [score, scored.entry.clone(), language, remark(scored)].map(|it| terminal::printable(&it))
    };
    let heading = ["score", "entry", "language", ""].map(str::to_owned);
    let rows: Vec<[String; 4]> = [heading]
        .into_iter()
        .chain(scores.iter().map(row))
        .collect();
    let [first, second, third] =
        [0, 1, 2].map(|at| rows.iter().map(|row| row[at].width()).max().unwrap_or(0));
    let line = |[score, entry, language, remark]: &[String; 4]| {
        let (entry, language) = (terminal::pad(entry, second), terminal::pad(language, third));
        format!("{score:>first$}  {entry}  {language}  {remark}")
            .trim_end()
            .to_owned()
            + "\n"
    };
    rows.iter().map(line).collect()
}

fn remark(scored: &Scored) -> String {
    let (Some(bytes), Some(score)) = (scored.bytes, scored.score) else {
        return scored.error.clone().unwrap_or_default();
    };
    let penalty = (score > bytes).then(|| format!("{bytes} + {} penalty", score - bytes));
    let claim = scored.claimed.filter(|&claimed| claimed != score);
    let space = scored
        .ends_in_white_space
        .then(|| "ends in white space".to_owned());
    let remarks = [
        penalty,
        claim.map(|claimed| format!("claimed {claimed}")),
        space,
    ];
    remarks.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
