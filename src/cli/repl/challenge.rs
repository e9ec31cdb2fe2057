//! Working against a challenge: its cases as inputs, and the count of those that pass.

use std::time::Duration;

use anstyle::AnsiColor;
use clap::Parser;

use super::console::Read;
use super::{Done, Repl, directives, files, view};
use crate::challenge::{Challenge, Facts, Options};
use crate::cli::cases::{self, TableFlags};
use crate::cli::failure::Failure;
use crate::cli::post;
use crate::judge::{CaseLimits, Judge, Tally};
use crate::report::text::{paint, printable};
use crate::report::{self, evidence};

/// For a case, after each line. Half-built programs are often very slow, and typing must go on.
const QUICK_LIMIT: Duration = Duration::from_millis(500);
const FAILURES_IN_FULL: usize = 4;
const LARGEST_TABLE: usize = 16 << 20;

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    table: TableFlags,
}

fn options(flags: &str) -> Result<Options, Failure> {
    Ok(directives::flags::<Flags>(flags, "cases")?.table.options())
}

pub fn open(repl: &mut Repl, argument: &str) -> Done {
    let (path, flags) = argument.split_at(argument.find(" --").unwrap_or(argument.len()));
    let challenge = Challenge::load(&files::path(path.trim_end()), &options(flags)?)?;
    adopt(repl, challenge)
}

pub fn paste(repl: &mut Repl, flags: &str) -> Done {
    let options = options(flags)?;
    if repl.console.is_interactive() {
        repl.screen
            .say("Paste the table and press Enter, or type it and end with a line of one dot.");
    }
    let mut text = String::new();
    loop {
        match repl.console.read("table> ", None)? {
            Read::Cancelled => return Err(view::interrupted()),
            Read::Text(line) if line.trim() != "." => {
                text.extend([&line, "\n"]);
                if text.len() > LARGEST_TABLE {
                    return Err(Failure::usage("this table is too large to paste"));
                }
                if line.contains('\n') {
                    break;
                }
            }
            _ => break,
        }
    }
    adopt(repl, Challenge::from_text(&text, &options)?)
}

fn adopt(repl: &mut Repl, challenge: Challenge) -> Done {
    // A checker that cannot be read is reported now, not after every line.
    Judge::new(&challenge, CaseLimits::default())?;
    let title = challenge.settings.title.as_ref().unwrap_or(&challenge.name);
    let summary = cases::summary(&challenge.table, challenge.compare);
    repl.screen.say(format!("{title}: {summary}"));
    cases::warn(&challenge.table);
    repl.challenge = Some(challenge);
    choose(repl, "1")
}

pub fn choose(repl: &mut Repl, number: &str) -> Done {
    let unreadable = |_| Failure::usage("write :case N, with the case's number from 1");
    let number: usize = number.parse().map_err(unreadable)?;
    let inputs = post::examples(repl.challenge()?, Some(number))?.concat();
    repl.draft.set_inputs(inputs);
    repl.case = Some(number - 1);
    repl.rerun()
}

pub fn verify(repl: &mut Repl, _: &str) -> Done {
    let tally = repl.tally(None)?;
    let (width, cases) = (repl.console.width(), &repl.challenge()?.table.cases);
    let mut unmatched = cases.iter().zip(1..);
    for (index, failure) in tally.failures.iter().enumerate() {
        let case = unmatched
            .find(|(case, _)| Some(case.line) == failure.line && case.input == failure.input);
        let label = format!("case {}", case.map_or(0, |(_, number)| number));
        repl.screen.print(&match index < FAILURES_IN_FULL {
            true => format!("{label},{}", &evidence::render(failure)[1..]),
            false => {
                let [input, actual, wanted] = [&failure.input, &failure.actual, &failure.wanted]
                    .map(|text| evidence::one_line(text, (width - 27) / 3));
                format!("{label}: {input} gives {actual}, not {wanted}\n")
            }
        });
    }
    for note in &tally.notes {
        repl.screen.say(format!("note: {note}"));
    }
    repl.screen.print(&(score(&tally) + "\n"));
    Ok(())
}

pub fn post(repl: &mut Repl, _: &str) -> Done {
    let tally = repl.tally(None)?;
    if !tally.is_pass() {
        return Err(post::refusal("the program", &tally));
    }
    let examples = post::examples(repl.challenge()?, None)?;
    let markdown = report::post::in_antgolf(&repl.draft.program, &Facts::default(), examples);
    repl.screen.print(&markdown.map_err(Failure::failed)?);
    Ok(())
}

fn score(tally: &Tally) -> String {
    let total = tally.passed + tally.failures.len() + tally.untried;
    let colour = match tally.is_pass() {
        true => AnsiColor::Green,
        false => AnsiColor::Yellow,
    };
    let score = format!("{} of {total} pass", tally.passed);
    paint(colour.on_default(), score)
}

impl Repl {
    pub(super) fn challenge(&self) -> Result<&Challenge, Failure> {
        let missing = || Failure::usage("first open a challenge, with :challenge PATH or :table");
        self.challenge.as_ref().ok_or_else(missing)
    }

    /// Within the challenge's own time limit, or a shorter one.
    pub(super) fn tally(&self, time: Option<Duration>) -> Result<Tally, Failure> {
        let challenge = self.challenge()?;
        let mut limits = CaseLimits::of(&challenge.settings);
        limits.time = time.map_or(limits.time, |time| time.min(limits.time));
        limits.interrupt = self.limits.interrupt.clone();
        let judge = Judge::new(challenge, limits)?;
        let tally = judge.program(&self.draft.program);
        match judge.limits.is_interrupted() {
            true => Err(view::interrupted()),
            false => Ok(tally),
        }
    }

    /// Such as `3 of 15 pass`, and the first case that does not, if that is news.
    pub(super) fn progress(&self) -> Option<String> {
        let cases = &self.challenge.as_ref()?.table.cases;
        let Ok(tally) = self.tally(Some(QUICK_LIMIT)) else {
            return Some("not checked; :verify checks them".into());
        };
        let is_slow = |reason: &str| reason.starts_with("time-out");
        let fails = |index: usize| {
            tally
                .failures
                .iter()
                .any(|it| it.line == Some(cases[index].line))
        };
        let remark = match (0..cases.len()).find(|&index| fails(index)) {
            _ if tally.failures.iter().any(|it| is_slow(&it.reason)) => {
                " quickly; :verify allows more time".into()
            }
            Some(first) if !self.case.is_some_and(fails) => format!("; :case {} fails", first + 1),
            _ => String::new(),
        };
        Some(score(&tally) + &printable(&remark))
    }
}
