//! `antgolf explain`.

use std::process::ExitCode;
use std::time::Duration;

use super::error::{CliResult, ExitResult};
use super::run::{LimitFlags, ProgramArgs};
use super::source::{compile_failure, run_failure};
use super::{judge_flags, terminal};
use crate::machine::Limits;
use crate::program::Program;
use crate::program::explain::Explanation;
use crate::report::explanation;
use crate::value::Value;

const PIPED_WIDTH: usize = 90;
pub const TIME_LIMIT: Duration = Duration::from_secs(3);

/// Break a program down, one step a line
///
/// Given inputs, also shows the stack after each step: from the first time that the step ran, or
/// from the pass of a loop in which an error came.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antgolf explain golf/ant-cube/entries/builtin.ant '^^>^'
  antgolf explain -w 'map dup mul 7 mod end sum' 4
  antgolf explain -w 'map dup mul 7 mod end sum' 4 --pass 3")]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    /// Show the Nth pass of each loop, or the last of a shorter one [default: a failing one, if any]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pass: Option<u64>,
    /// Stop after this long, and show how far the program got [default: 3]
    #[arg(long, value_name = "SECONDS", value_parser = judge_flags::seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(args: Args) -> ExitResult {
    let mut limits = args.limits.limits();
    limits.time = args.timeout.or(Some(TIME_LIMIT));
    let (source, inputs) = args.program.read()?;
    let width = terminal::width().map_or(PIPED_WIDTH, |columns| columns.max(40));
    show(&source.compile()?, &inputs, args.pass, &limits, width)?;
    Ok(ExitCode::SUCCESS)
}

/// Prints the explanation, as far as the program gets, and then fails if the program did.
pub fn show(
    program: &Program,
    inputs: &[Value],
    pass: Option<u64>,
    limits: &Limits,
    width: usize,
) -> CliResult {
    // An error's place is in the glyphs, whatever the spelling of the source.
    let name = "glyphs";
    let explanation = Explanation::of(program, Some(inputs), pass, limits);
    let explanation = explanation.map_err(|error| compile_failure(name, &error))?;
    terminal::print(explanation::full::render(&explanation, width))?;
    if explanation.run.is_none() {
        terminal::note("Given an input, this also shows the stack after each step.");
    }
    let failure = |error| run_failure(name, &explanation.glyphs, error);
    explanation.error().map(failure).map_or(Ok(()), Err)
}
