//! `antgolf post`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::cases::{self, TableFlags};
use super::error::{CliError, CliResult, ExitResult, FAILED};
use super::judge_flags::{HiddenFlags, JudgeFlags};
use super::link::Site;
use super::{interrupt, terminal};
use crate::api::post::{self, Examples, Post, PostRequest};
use crate::api::session::Session;
use crate::challenge::{Challenge, Facts};
use crate::judge::{Judge, Status, Tally};
use crate::program::Program;
use crate::report::evidence;
use crate::report::text::{counted, printable};
use crate::table::Case;

/// Verify an entry, and print it as a Markdown answer that is ready to paste
///
/// An entry that does not pass is refused. An Antgolf entry gets its explanation.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  antgolf post golf/ant-cube golf/ant-cube/entries/builtin.ant")]
pub struct Args {
    /// A challenge folder or a table file
    challenge: PathBuf,
    /// A file, in any language
    entry: PathBuf,
    /// Explain with the Nth case [default: a short one that reaches the most steps]
    #[arg(long, value_name = "N")]
    case: Option<usize>,
    #[command(flatten)]
    site: Site,
    #[command(flatten)]
    hidden: HiddenFlags,
    #[command(flatten)]
    running: JudgeFlags,
    #[command(flatten)]
    table: TableFlags,
}

pub fn run(args: Args) -> ExitResult {
    let challenge = Challenge::load(&args.challenge, &args.table.options())?;
    cases::warn(&challenge.table);
    let hidden = args.hidden.load(&challenge)?;
    hidden
        .iter()
        .for_each(|it| args.running.warn_about_hidden(it));
    let entry = challenge.entry(&args.entry)?;
    let example = args.case.map(|it| case(&challenge, it)).transpose()?;
    let interrupt = interrupt::catch();
    let limits = args.running.limits(&challenge, &interrupt);
    let private = challenge.files().chain([entry.path.as_path()]);
    let host = args.running.host(private)?;
    let judge = Judge::with_host(&challenge, limits, &host)?;
    let verdict = judge.entry(&entry, hidden.as_ref(), &host);
    interrupt::check(&interrupt)?;
    match (verdict.status, &verdict.reason) {
        (Status::Pass, _) => {}
        (_, Some(reason)) => {
            return Err(CliError::failed(format!("{}: {reason}", entry.name)));
        }
        _ if let Some(hidden) = hidden.filter(|_| verdict.tally.is_pass()) => {
            let passed = verdict.hidden_passed.unwrap_or(0);
            let count = format!("{passed} of {} hidden cases", hidden.cases.len());
            let first = verdict.hidden_failures.first().map(evidence::render_hidden);
            return Err(passes_only(&entry.name, &count, first));
        }
        _ => return Err(refusal(&entry.name, &verdict.tally)),
    }
    let (facts, tally) = (&entry.facts, &verdict.tally);
    let posted = match entry.spelling() {
        Some(spelling) => {
            let program = Program::compile(&entry.code, spelling).map_err(CliError::failed)?;
            in_antgolf(&program, facts, &challenge, tally, example, &args.site)?
        }
        None => post::in_other_language(&entry, &verdict),
    };
    terminal::print(&posted.markdown)?;
    warn(&posted);
    Ok(ExitCode::SUCCESS)
}

pub fn in_antgolf(
    program: &Program,
    facts: &Facts,
    challenge: &Challenge,
    tally: &Tally,
    example: Option<&Case>,
    site: &Site,
) -> CliResult<Post> {
    let request = PostRequest {
        program,
        facts,
        tally: Some(tally),
        examples: match example {
            Some(case) => Examples::Cases(std::slice::from_ref(case)),
            None => Examples::Cases(&challenge.table.cases),
        },
        link: site
            .address()
            .map(|site| (site, Session::on(challenge, facts))),
    };
    post::in_antgolf(request).map_err(CliError::failed)
}

/// Finds a case by its number, counted from 1.
pub fn case(challenge: &Challenge, number: usize) -> CliResult<&Case> {
    let cases = &challenge.table.cases;
    cases.get(number.wrapping_sub(1)).ok_or_else(|| {
        let count = counted(cases.len(), "case", "cases");
        CliError::usage(format!("there is no case {number}: the table has {count}"))
    })
}

pub fn warn(post: &Post) {
    for warning in &post.warnings {
        terminal::warn(printable(warning));
    }
}

pub fn refusal(name: &str, tally: &Tally) -> CliError {
    let count = format!("{} of {}", tally.passed, tally.total());
    passes_only(name, &count, tally.failures.first().map(evidence::render))
}

fn passes_only(name: &str, count: &str, first: Option<String>) -> CliError {
    let heading = CliError::failed(format!(
        "{name} passes {count}, so there is nothing to post"
    ));
    let text = heading.text().to_owned() + &first.unwrap_or_default();
    CliError::rendered(FAILED, text)
}
