//! `antgolf shorten`.

use std::path::PathBuf;

use super::cases::TableFlags;
use super::error::{CliError, CliResult, ExitResult};
use super::search::{SearchFlags, print, with_progress};
use super::source::compile_failure;
use crate::challenge::{Challenge, Facts};
use crate::program::Program;
use crate::report::findings::text::Findings;
use crate::search::{self, FURTHER_CASES, Refusal, SearchOptions, Shortened};

/// Make a passing Antgolf entry shorter
///
/// Deletes, reorders and replaces stretches until nothing helps, and prints the result. The file is
/// left alone. Ctrl-C stops it with the best so far.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  antgolf shorten golf/divisor-sum mine.antw --seconds 10")]
pub struct Args {
    /// A challenge folder, or a table file
    challenge: PathBuf,
    /// A .ant, .antw or .antb file that passes it
    entry: PathBuf,
    /// Report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    effort: SearchFlags,
    #[command(flatten)]
    table: TableFlags,
}

pub fn run(args: Args) -> ExitResult {
    let challenge = Challenge::load(&args.challenge, &args.table.options())?;
    let entry = challenge.entry(&args.entry)?;
    let name = args.entry.display().to_string();
    let Some(spelling) = entry.spelling() else {
        let message = format!("{name}: only Antgolf can be shortened: a .ant, .antw or .antb file");
        return Err(CliError::usage(message));
    };
    let program = Program::compile(&entry.code, spelling);
    let program = program.map_err(|error| compile_failure(&name, &error))?;
    let findings = shorten(&challenge, &program, entry.facts, &args.effort)?;
    print(&findings, args.json)
}

/// Shortens, with progress on standard error. Fails unless the program passes.
pub fn shorten(
    challenge: &Challenge,
    program: &Program,
    calling: Facts,
    effort: &SearchFlags,
) -> CliResult<Findings> {
    challenge.searchable()?;
    let options = SearchOptions {
        calling,
        ..effort.options()
    };
    let is_quick = effort.against.is_none()
        && matches!(&challenge.reference, Some(Ok(entry)) if entry.is_antgolf());
    let count = search::cases_for_shortening(is_quick);
    let random = effort.random_cases(challenge, &options, count)?;
    let varied = effort.further_count(FURTHER_CASES);
    let Shortened { report, further } = with_progress(|show| {
        search::shorten_entry(challenge, program, &random, varied, &options, show)
    })
    .map_err(|refusal| match refusal {
        Refusal::Challenge(error) => error.into(),
        other => CliError::failed(other),
    })?;
    let mut findings = Findings::new(challenge, report, options, further);
    findings.original = Some(program.score());
    Ok(findings)
}
