//! `antgolf shorten`.

use std::path::PathBuf;

use super::cases::TableFlags;
use super::failure::{Failure, Outcome};
use super::search::{Effort, print, with_progress};
use super::source::Source;
use crate::challenge::{Challenge, Facts};
use crate::program::{Program, Spelling};
use crate::report::findings::{Checked, Findings};
use crate::search::{self, FURTHER_CASES, Options, Refusal, Shortened};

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
    effort: Effort,
    #[command(flatten)]
    table: TableFlags,
}

pub fn run(args: Args) -> Outcome {
    let challenge = Challenge::load(&args.challenge, &args.table.options())?;
    let entry = challenge.entry(&args.entry)?;
    let name = args.entry.display().to_string();
    if !entry.is_antgolf() {
        let message = format!("{name}: only Antgolf can be shortened: a .ant, .antw or .antb file");
        return Err(Failure::usage(message));
    }
    let source = Source {
        path: Some(entry.path.clone()),
        spelling: entry.spelling().unwrap_or(Spelling::Glyphs),
        code: entry.code,
        name,
    };
    let findings = shorten(&challenge, &source.compile()?, entry.facts, &args.effort)?;
    print(&findings, args.json)
}

/// Shortens, with progress on standard error. Fails unless the program passes.
pub fn shorten(
    challenge: &Challenge,
    program: &Program,
    calling: Facts,
    effort: &Effort,
) -> Result<Findings, Failure> {
    challenge.searchable()?;
    let options = Options {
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
        other => Failure::failed(other),
    })?;
    let checked = Checked::new(challenge, further);
    Ok(Findings {
        report,
        options,
        checked,
        original: Some(program.score()),
    })
}
