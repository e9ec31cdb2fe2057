//! `antgolf shorten`.

use std::path::PathBuf;

use super::cases::TableFlags;
use super::failure::{Failure, Outcome};
use super::search::{Effort, FURTHER_CASES, print, with_progress};
use super::source::Source;
use crate::challenge::{Challenge, Entry};
use crate::judge::{CaseLimits, Judge};
use crate::program::{Program, Spelling};
use crate::report::findings::{Checked, Findings};
use crate::search;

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
    let entry = Entry::load(&args.entry)?;
    let name = args.entry.display().to_string();
    if !entry.is_antgolf() {
        let message = format!("{name}: only Antgolf can be shortened: a .ant, .antw or .antb file");
        return Err(Failure::usage(message));
    }
    if entry.facts.arguments.is_some() {
        let message = format!("{name}: `arguments` in its .toml cannot be used with shorten");
        return Err(Failure::usage(message));
    }
    let source = Source {
        spelling: Spelling::from_extension(&entry.extension).unwrap_or(Spelling::Glyphs),
        code: entry.code,
        name,
    };
    let findings = shorten(&challenge, &source.compile()?, &args.effort)?;
    print(&findings, args.json)
}

/// Shortens, with progress on standard error. Fails unless the program passes.
pub fn shorten(
    challenge: &Challenge,
    program: &Program,
    effort: &Effort,
) -> Result<Findings, Failure> {
    let options = effort.options();
    // Edits readily find what is wrong on rare inputs, and more cases cost them almost nothing.
    let reference = challenge.settings.reference.as_deref().map(Entry::load);
    let is_quick = reference.is_some_and(|entry| entry.is_ok_and(|entry| entry.is_antgolf()));
    let count = FURTHER_CASES * if is_quick { 10 } else { 1 };
    let mut further = effort.random_cases(challenge, &options, count)?;
    let limits = CaseLimits {
        interrupt: Some(options.interrupt.clone()),
        ..CaseLimits::of(&challenge.settings)
    };
    let mut judge = Judge::new(challenge, limits)?.with_random(&further);
    judge.checks.append(&mut judge.random);
    let tally = judge.program(program);
    if !tally.is_pass() {
        let why = tally
            .failures
            .first()
            .map_or("interrupted".into(), |failure| {
                let input: String = failure.input.chars().take(200).collect();
                let case = match failure.line {
                    Some(line) => format!("line {line} of the table"),
                    None => format!("the random input `{input}`"),
                };
                format!(
                    "only a passing program can be shortened, and this fails on {case}: {}",
                    failure.reason
                )
            });
        return Err(Failure::failed(why));
    }
    let mut checked = Checked::new(challenge, further.len());
    if challenge.settings.generator.is_none() {
        further = search::varied_cases(challenge, program, effort.further_count(FURTHER_CASES));
        checked.varied = further.len();
    }
    let bytes = program.bytes();
    let report = with_progress(|show| search::shorten(challenge, &further, bytes, &options, show))?;
    Ok(Findings {
        report,
        options,
        checked,
        original: Some(bytes.len()),
    })
}
