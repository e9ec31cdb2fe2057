//! `antgolf languages`.

use std::process::ExitCode;

use itertools::Itertools;
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};

use super::error::ExitResult;
use super::judge_flags::JudgeFlags;
use super::terminal;
use crate::report::languages;

/// Say which other languages run here, and where to get the rest
///
/// Tries the simplest program in each. An interpreter that no package manager has is looked for in
/// $ANTGOLF_INTERPRETERS [default: ~/.local/share/antgolf/interpreters].
#[derive(clap::Args)]
#[command(after_help = "Example:\n  antgolf languages --json")]
pub struct Args {
    /// Report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    running: JudgeFlags,
}

pub fn run(args: Args) -> ExitResult {
    let host = args.running.host([])?;
    let rows = host
        .languages
        .runnable()
        .sorted_by_key(|it| it.name.to_lowercase())
        .collect_vec();
    let rows: Vec<_> = rows
        .par_iter()
        .map(|language| host.presence(language))
        .collect();
    match args.json {
        true => terminal::print_json(&serde_json::json!({"languages": rows}))?,
        false => terminal::print(languages::text(&rows))?,
    }
    Ok(ExitCode::SUCCESS)
}
