//! `antgolf contest`.

use std::path::PathBuf;

use super::error::{CliError, ExitResult, exit_code};
use super::terminal;
use super::verifier::{Verifier, VerifyFlags};
use crate::challenge::submissions::Submissions;
use crate::challenge::{Challenge, file};
use crate::judge::Batch;
use crate::report::standings::{Contest, unquote};

/// Judge many authors on several challenges, and show the standings
///
/// An author's best passing entry on a challenge earns 1,000 × the best score ÷ theirs. Submissions
/// are not trusted: a header, a footer and flags count as bytes, and nothing is written among them.
#[derive(clap::Args)]
#[command(after_help = "Example:
  antgolf contest examples/contest/challenges examples/contest/submissions --html > index.html")]
pub struct Args {
    /// A folder of challenge folders
    challenges: PathBuf,
    /// A folder with a folder for each author, as in SUBMISSIONS/AUTHOR/CHALLENGE.py
    submissions: PathBuf,
    /// The report's heading
    #[arg(long, value_name = "TEXT", default_value = "Standings")]
    title: String,
    /// Put each entry's code in the report
    #[arg(long)]
    show_code: bool,
    #[command(flatten)]
    flags: VerifyFlags,
}

pub fn run(args: Args) -> ExitResult {
    let verifier = Verifier::new(&args.flags);
    let (challenges, others) = Challenge::load_contest(&args.challenges)?;
    for folder in (others.iter()).filter(|it| !file::is_same(it, &args.submissions)) {
        let folder = folder.display();
        terminal::warn(format!(
            "{folder} has no cases.txt or cases.jsonl, so it is no challenge"
        ));
    }
    let submitted = Submissions::load(&args.submissions, &challenges)?;
    let is_unread = submitted.entries.iter().flatten().any(Result::is_err);
    let batch = |(challenge, entries)| {
        Ok::<_, CliError>(Batch {
            is_contest: true,
            ..verifier.batch(challenge, entries)?
        })
    };
    let batches = challenges.into_iter().zip(submitted.entries).map(batch);
    let mut batches = batches.collect::<Result<Vec<_>, _>>()?;
    let mut standings = verifier.judge(&mut batches, Some(&args.submissions))?;
    let verdicts = standings.iter_mut().flat_map(|it| &mut it.verdicts);
    for verdict in verdicts.filter(|_| !args.show_code) {
        // Only a document gets published. In the terminal the host sees each error whole.
        if args.flags.is_document() {
            unquote(verdict);
        }
        (verdict.code, verdict.flags) = (None, None);
    }
    let contest = Contest::new(
        args.title,
        &submitted.authors,
        standings,
        submitted.passed_over,
        verifier.seed,
    );
    verifier.print(
        || contest.json(),
        || contest.records(),
        |shown| contest.page(shown),
    )?;
    let is_short = args.flags.strict && (is_unread || !contest.is_whole());
    Ok(exit_code(is_short))
}
