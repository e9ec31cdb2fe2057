//! `antgolf convert`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::error::ExitResult;
use super::source::{SourceFlags, compile_failure, spelling};
use super::terminal;
use crate::program::{self, Spelling};

/// Write a program in another spelling, to standard output.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antgolf convert examples/squares.antw --to glyphs
  antgolf convert -e 'M:*]S' --to words")]
pub struct Args {
    /// A .ant, .antw or .antb file, or - for standard input
    #[arg(conflicts_with_all = ["glyphs", "words"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    source: SourceFlags,
    /// The spelling to write
    #[arg(long, value_name = "SPELLING", value_parser = spelling())]
    to: Spelling,
}

pub fn run(args: Args) -> ExitResult {
    let source = args.source.read(|| args.file)?;
    let ending = if args.to == Spelling::Bytes { "" } else { "\n" };
    let converted = program::convert(&source.code, source.spelling, args.to)
        .map_err(|error| compile_failure(&source.name, &error))?;
    terminal::written(terminal::write(&[&converted, ending.as_bytes()].concat()))?;
    Ok(ExitCode::SUCCESS)
}
