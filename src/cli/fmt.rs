//! `antgolf fmt`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use itertools::Itertools;

use super::error::{CliError, ExitResult, FAILED};
use super::source::{self, compile_failure};
use super::{interrupt, terminal};
use crate::challenge::{file, saved};
use crate::program::{CompileError, Spelling, editor};
use crate::report::text::printable;

/// Lay out programs in words
///
/// Indents by block, aligns comments and breaks lines over 80 columns. Your own line breaks stay,
/// and so do the program's bytes. A file with an error is left as it is.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  antgolf fmt examples/*.antw")]
pub struct Args {
    /// .antw files, or - to lay out standard input on standard output
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Change nothing: name the files that would change, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args) -> ExitResult {
    let (mut status, mut interrupt) = (ExitCode::SUCCESS, None);
    // Standard input comes first, while Ctrl-C still ends a wait for it.
    for path in args.files.iter().sorted_by_key(|it| !source::is_piped(it)) {
        if !source::is_piped(path) {
            // Ctrl-C takes effect between files, so that no temporary file is left behind.
            interrupt::check(interrupt.get_or_insert_with(interrupt::catch))?;
        }
        let outcome = lay_out(path, args.check).unwrap_or_else(CliError::report);
        if outcome != ExitCode::SUCCESS {
            status = outcome;
        }
    }
    Ok(status)
}

fn lay_out(path: &Path, is_check: bool) -> ExitResult {
    let (name, is_piped) = (source::name(path), source::is_piped(path));
    let contents = source::read_bytes(path)?;
    if !is_piped && Spelling::from_extension(&file::extension(path)) != Some(Spelling::Words) {
        let why = "only words, in a .antw file, can be laid out; in glyphs every space is a byte";
        return Err(CliError::usage(format!("{name}: {why}")));
    }
    let (text, is_changed) =
        formatted(&contents).map_err(|error| compile_failure(&name, &error))?;
    match (is_check, is_changed) {
        (true, true) => {
            terminal::print(format!("{} is not laid out\n", printable(&name)))?;
            return Ok(ExitCode::from(FAILED));
        }
        (false, _) if is_piped => terminal::written(terminal::write(text.as_bytes()))?,
        (false, true) => file::replace(path, text)
            .map_err(|error| CliError::failed(format!("cannot write {name}: {error}")))?,
        (_, false) => {}
    }
    Ok(ExitCode::SUCCESS)
}

/// A file's new contents, with its own kind of line end, and whether its layout has changed.
pub fn formatted(contents: &[u8]) -> Result<(String, bool), CompileError> {
    let words = saved::as_written(contents);
    let text = editor::format(&words)?;
    let line_end = if contents.contains(&b'\r') {
        "\r\n"
    } else {
        "\n"
    };
    let is_changed = text.as_bytes() != words;
    Ok(((text + "\n").replace('\n', line_end), is_changed))
}
