//! `antgolf verify`.

mod watch;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::cases::TableFlags;
use super::failure::{FAILED, Failure, Outcome};
use super::{interrupt, terminal};
use crate::challenge::{Challenge, time_limit};
use crate::judge::languages::Languages;
use crate::judge::{self, CaseLimits, Contest, Host};
use crate::report::standings::{Report, json, markdown, text};

/// What a shell reports for a command ended by Ctrl-C.
pub const INTERRUPTED: u8 = 130;

/// Check entries in any language against a table of cases, and rank those that pass
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antgolf verify golf/ant-cube
  antgolf verify golf/ant-cube mine.py --random 200
  antgolf verify table.txt submissions/ --markdown")]
pub struct Args {
    /// A challenge folder, a folder of them, or a table file
    challenge: PathBuf,
    /// Files, or folders of files [default: the challenge's entries/]
    #[arg(value_name = "ENTRY")]
    entries: Vec<PathBuf>,
    /// Report as JSON
    #[arg(long, conflicts_with = "markdown")]
    json: bool,
    /// Report as Markdown, for a post
    #[arg(long)]
    markdown: bool,
    /// Show every failed case, not just each entry's first three
    #[arg(long)]
    all_failures: bool,
    /// Exit with 1 if an entry could not be run
    #[arg(long)]
    strict: bool,
    /// Also try N cases from the challenge's generator, and shrink a failure
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    random: Option<u32>,
    /// Repeat the random cases of an earlier run [default: a new seed, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Verify again whenever a file is saved, and show the change in bytes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    running: RunFlags,
    #[command(flatten)]
    table: TableFlags,
}

/// The flags of every subcommand that runs entries in other languages.
#[derive(clap::Args, Clone, Default)]
#[command(about = None, long_about = None)]
pub struct RunFlags {
    /// The time limit for one case [default: the challenge's, or 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Run other languages with your own rights: only for entries that you trust
    #[arg(long)]
    no_sandbox: bool,
    /// More languages [default: ~/.config/antgolf/languages.toml]
    #[arg(long, value_name = "FILE")]
    languages: Option<PathBuf>,
}

impl RunFlags {
    /// `private` are the table and the entries, which no entry may see.
    pub fn host<'a>(&self, private: impl IntoIterator<Item = &'a Path>) -> Result<Host, Failure> {
        let languages = Languages::load(self.languages.as_deref()).map_err(Failure::usage)?;
        Ok(Host::new(languages, !self.no_sandbox).hiding(private))
    }

    pub fn limits(&self, challenge: &Challenge, interrupt: &Arc<AtomicBool>) -> CaseLimits {
        let own = CaseLimits::of(&challenge.settings);
        CaseLimits {
            time: self.timeout.unwrap_or(own.time),
            interrupt: Some(Arc::clone(interrupt)),
            ..own
        }
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    time_limit(text.parse().unwrap_or(f64::NAN))
}

pub fn run(args: Args) -> Outcome {
    let new_seed = || RandomState::new().hash_one(()) % 1_000_000_000;
    let verifier = Verifier {
        seed: args.seed.unwrap_or_else(new_seed),
        interrupt: interrupt::catch(),
        args,
    };
    if verifier.args.watch {
        return watch::run(&verifier);
    }
    let mut contests = verifier.load()?;
    let report = verifier.judge(&mut contests)?;
    verifier.print(&report)?;
    Ok(if report.is_success(verifier.args.strict) {
        ExitCode::SUCCESS
    } else {
        ExitCode::from(FAILED)
    })
}

struct Verifier {
    args: Args,
    seed: u64,
    interrupt: Arc<AtomicBool>,
}

impl Verifier {
    fn is_interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }

    fn load(&self) -> Result<Vec<Contest>, Failure> {
        let challenges = Challenge::load_all(&self.args.challenge, &self.args.table.options())?;
        let contest = |challenge: Challenge| {
            Ok(Contest {
                entries: challenge.entries(&self.args.entries)?,
                limits: self.args.running.limits(&challenge, &self.interrupt),
                challenge,
                random: Vec::new(),
                settled: Vec::new(),
            })
        };
        challenges.into_iter().map(contest).collect()
    }

    fn judge<'a>(&self, contests: &'a mut [Contest]) -> Result<Report<'a>, Failure> {
        let count = self.args.random.unwrap_or(0) as usize;
        warn(contests, count)?;
        let host = self
            .args
            .running
            .host(contests.iter().flat_map(Contest::files))?;
        let bar = progress_bar(contests.iter().map(|contest| contest.entries.len()).sum());
        let standings = contests.iter_mut().try_for_each(|contest| {
            let Contest {
                challenge, limits, ..
            } = contest;
            contest.random = judge::random_cases(challenge, count, self.seed, &host, limits)?;
            Ok(())
        });
        let standings = standings.and_then(|()| judge::judge_all(contests, &host, || bar.inc(1)));
        bar.finish_and_clear();
        if self.is_interrupted() {
            return Err(Failure::rendered(INTERRUPTED, "Interrupted.\n".into()));
        }
        Ok(Report::new(standings?, self.seed))
    }

    fn print(&self, report: &Report) -> Result<(), Failure> {
        if self.args.json {
            terminal::print_json(&json::render(report))
        } else if self.args.markdown {
            terminal::print(markdown::render(report))
        } else {
            terminal::print(text::render(report, self.args.all_failures))
        }
    }
}

/// Says what is doubtful in the tables, and where `--random` can do nothing.
fn warn(contests: &[Contest], random: usize) -> Result<(), Failure> {
    let challenges = || contests.iter().map(|contest| &contest.challenge);
    for warning in challenges().flat_map(Challenge::warnings) {
        terminal::note(format!("Warning: {warning}"));
    }
    let without = challenges()
        .filter(|challenge| challenge.settings.generator.is_none())
        .count();
    match contests {
        _ if random == 0 || without == 0 => {}
        [only] => {
            return Err(Failure::usage(format!(
                "--random needs a `generator` and a `reference` in challenge.toml, and {} has no generator",
                only.challenge.name
            )));
        }
        _ => terminal::note(format!(
            "Note: {without} of the {} challenges have no generator, so only their tables are checked",
            contests.len()
        )),
    }
    Ok(())
}

/// On standard error, and only if that is a terminal.
fn progress_bar(entries: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("Verifying {bar:30} {pos} of {len} entries, {elapsed}");
    let bar = ProgressBar::new(entries as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
