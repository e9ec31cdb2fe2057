//! `antgolf search`, and what `antgolf shorten` shares with it.

use std::cell::Cell;
use std::path::PathBuf;
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use super::cases::TableFlags;
use super::error::{CliResult, ExitResult, exit_code};
use super::judge_flags::{JudgeFlags, seconds};
use super::run::parse_size;
use super::{interrupt, terminal};
use crate::challenge::Challenge;
use crate::judge::{self, RandomCase};
use crate::report::findings::text::Findings;
use crate::search::{self, FURTHER_CASES, Progress, SearchOptions, Shard};
use crate::syntax::code_page;

const LEAST_MEMORY: usize = 64 << 20;

/// Find the shortest programs that pass a challenge
///
/// Tries all the shortest programs, and then the likeliest longer ones, on all cores. Ctrl-C stops
/// it with the best so far.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antgolf search golf/divisor-sum
  antgolf search table.txt --max-bytes 3
  parallel antgolf search table.txt --seconds 3600 --shard {}/8 ::: $(seq 8)")]
pub struct Args {
    /// A challenge folder, or a table file
    challenge: PathBuf,
    /// Try no longer programs than this
    #[arg(long, value_name = "N")]
    max_bytes: Option<usize>,
    /// Do only the Kth of N parts of the work, counting from 1
    #[arg(long, value_name = "K/N", value_parser = shard)]
    shard: Option<Shard>,

    /// Report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    effort: SearchFlags,
    #[command(flatten)]
    table: TableFlags,
}

/// The flags of both `search` and `shorten`.
#[derive(clap::Args, Clone, Default)]
#[command(about = None, long_about = None)]
pub struct SearchFlags {
    /// Stop after this long, with the best so far [default: 60]
    #[arg(long, value_name = "N", value_parser = seconds)]
    pub seconds: Option<Duration>,
    /// Show at most this many programs [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: Option<u32>,
    /// Make new commands and literals of these glyphs alone, which reaches longer programs
    #[arg(long, value_name = "GLYPHS", value_parser = alphabet, allow_hyphen_values = true)]
    only: Option<Box<[u8]>>,
    /// How many cases beyond the table a program must pass; 0 trusts the table
    /// [default: 100, or 1000 to shorten against an Antgolf reference]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=10_000))]
    random: Option<u32>,
    /// Also check finds against this passing entry, in any language, on inputs beyond the table's
    #[arg(long, value_name = "ENTRY")]
    pub against: Option<PathBuf>,
    /// Other cases from the generator [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The steps that every candidate is allowed on a case [default: 1000, more for large cases]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    max_steps: Option<u64>,
    /// Memory for the whole search, in bytes or with K, M or G [default: 2G]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    max_memory: Option<usize>,
    #[command(flatten)]
    running: JudgeFlags,
}

impl SearchFlags {
    /// From now on Ctrl-C stops the work, not the process.
    pub fn options(&self) -> SearchOptions {
        let default = SearchOptions::default();
        SearchOptions {
            time: self.seconds.unwrap_or(default.time),
            steps: self.max_steps,
            memory: self.max_memory.unwrap_or(default.memory),
            count: self.count.map_or(default.count, |count| count as usize),
            alphabet: self.only.clone().map_or(default.alphabet, Vec::from),
            interrupt: interrupt::catch(),
            ..default
        }
    }

    pub fn further_count(&self, default: usize) -> usize {
        self.random.map_or(default, |count| count as usize)
    }

    /// There are no cases without a generator or an entry to check against.
    pub fn random_cases(
        &self,
        challenge: &Challenge,
        options: &SearchOptions,
        default_count: usize,
    ) -> CliResult<Vec<RandomCase>> {
        for warning in challenge.warnings() {
            terminal::warn(warning);
        }
        if challenge.settings.generator.is_none() && self.against.is_none() {
            return Ok(Vec::new());
        }
        let against = self.against.as_ref().map(|path| challenge.entry(path));
        let challenge = &Challenge {
            reference: against.or_else(|| challenge.reference.clone()),
            ..challenge.clone()
        };
        let host = self.running.host(challenge.files())?;
        let limits = self.running.limits(challenge, &options.interrupt);
        let (count, seed) = (self.further_count(default_count), self.seed.unwrap_or(0));
        let cases = judge::random_cases(challenge, count, seed, &host, &limits)?;
        if cases.is_empty() && count > 0 {
            terminal::warn("the entry to check against answered no input beyond the table's");
        }
        Ok(cases)
    }
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let parts = text.split_once('/');
    match parts.map(|(part, count)| (part.parse::<u32>(), count.parse::<u32>())) {
        Some((Ok(part), Ok(count))) if (1..=count).contains(&part) => Ok(Shard {
            index: part as usize - 1,
            count: count as usize,
        }),
        _ => Err("expected K/N with K from 1 to N, such as 2/8"),
    }
}

fn alphabet(glyphs: &str) -> Result<Box<[u8]>, String> {
    let mut bytes = code_page::from_glyphs(glyphs).map_err(|errors| errors[0].message.clone())?;
    bytes.sort_unstable();
    bytes.dedup();
    Ok(bytes.into())
}

fn memory(text: &str) -> Result<usize, &'static str> {
    match parse_size(text)? {
        ..LEAST_MEMORY => Err("a search needs at least 64M"),
        size => Ok(size.min(usize::MAX / 16)),
    }
}

pub fn run(args: Args) -> ExitResult {
    let challenge = Challenge::load(&args.challenge, &args.table.options())?;
    let default = args.effort.options();
    let options = SearchOptions {
        max_bytes: args.max_bytes.unwrap_or(default.max_bytes),
        shard: args.shard.unwrap_or(default.shard),
        ..default
    };
    print(&find(&challenge, &args.effort, options)?, args.json)
}

pub fn print(findings: &Findings, as_json: bool) -> ExitResult {
    match as_json {
        true => terminal::print_json(&findings.json())?,
        false => terminal::print(findings.text())?,
    }
    let is_empty = findings.report.programs.is_empty() && findings.report.keyed.is_empty();
    Ok(exit_code(is_empty))
}

/// Searches, with progress on standard error.
pub fn find(
    challenge: &Challenge,
    effort: &SearchFlags,
    options: SearchOptions,
) -> CliResult<Findings> {
    let note = challenge
        .searchable()?
        .filter(|_| options.calling.sequence.is_none());
    note.into_iter().for_each(terminal::note);
    let further = effort.random_cases(challenge, &options, FURTHER_CASES)?;
    let report = with_progress(|show| search::search(challenge, &further, &options, show))?;
    Ok(Findings::new(challenge, report, options, further.len()))
}

/// Shows progress as a bar on a terminal, and as a line now and then in a log.
pub fn with_progress<T>(work: impl FnOnce(&dyn Fn(&Progress)) -> T) -> T {
    const STEPS: u64 = 1000;
    const LOG_INTERVAL: Duration = Duration::from_secs(20);
    let logged = Cell::new(0);
    let style = ProgressStyle::with_template("{elapsed:>3} {bar:20} {wide_msg}");
    let bar =
        ProgressBar::new(STEPS).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let result = work(&|progress| {
        let best = progress
            .best
            .as_ref()
            .map(|best| format!(", best {} bytes", best.len()));
        let (stage, tried) = (progress.stage, HumanCount(progress.tried));
        let message = format!("{stage}, {tried} tried{}", best.unwrap_or_default());
        if bar.is_hidden() && bar.elapsed() > LOG_INTERVAL * (logged.get() + 1) {
            logged.update(|lines| lines + 1);
            terminal::note(format!("{} s: {message}", bar.elapsed().as_secs()));
        }
        bar.set_position((progress.fraction * STEPS as f64) as u64);
        bar.set_message(message);
    });
    bar.finish_and_clear();
    result
}
