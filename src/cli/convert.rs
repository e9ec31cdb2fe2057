//! `antgolf convert`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::failure::Outcome;
use super::source::{Source, compile_failure};
use super::terminal;
use crate::program::{self, Spelling};

/// Write a program in another spelling, to standard output.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  antgolf convert examples/squares.antw --to glyphs")]
pub struct Args {
    /// A .ant, .antw or .antb file
    file: PathBuf,
    /// The spelling to write
    #[arg(long)]
    to: Target,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    Glyphs,
    Words,
    Bytes,
}

pub fn run(args: Args) -> Outcome {
    let source = Source::read(&args.file)?;
    let (spelling, ending) = match args.to {
        Target::Glyphs => (Spelling::Glyphs, "\n"),
        Target::Words => (Spelling::Words, "\n"),
        Target::Bytes => (Spelling::Bytes, ""),
    };
    let converted = program::convert(&source.code, source.spelling, spelling)
        .map_err(|error| compile_failure(&source.name, &error))?;
    terminal::written(terminal::write(&[&converted, ending.as_bytes()].concat()))?;
    Ok(ExitCode::SUCCESS)
}
