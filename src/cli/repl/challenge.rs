//! Working against a challenge: its cases as inputs, and the count of those that pass.

use super::console::ReadLine;
use super::draft::interrupted;
use super::state::{Repl, score};
use super::{directives, files, saved_keys};
use crate::challenge::{Challenge, Options};
use crate::cli::cases::{self, TableFlags};
use crate::cli::error::{CliError, CliResult};
use crate::cli::link::Site;
use crate::cli::post;
use crate::judge::{CaseLimits, Judge};
use crate::report::{evidence, reading};

const FAILURES_IN_FULL: usize = 4;
const LARGEST_TABLE: usize = 16 << 20;

fn options(flags: &str) -> CliResult<Options> {
    Ok(directives::flags::<TableFlags>(flags, "cases")?.options())
}

pub fn open(repl: &mut Repl, argument: &str) -> CliResult {
    let (path, flags) = argument.split_at(argument.find(" --").unwrap_or(argument.len()));
    let challenge = Challenge::load(&files::path(path.trim_end()), &options(flags)?)?;
    adopt(repl, challenge)
}

pub fn paste(repl: &mut Repl, flags: &str) -> CliResult {
    let options = options(flags)?;
    if repl.console.is_interactive() {
        repl.screen
            .say("Paste the table and press Enter, or type it and end with a line of one dot.");
    }
    let mut text = String::new();
    loop {
        match repl.console.read("table> ", None)? {
            ReadLine::Cancelled => return Err(interrupted()),
            ReadLine::Text(line) if line.trim() != "." => {
                text.extend([&line, "\n"]);
                if text.len() > LARGEST_TABLE {
                    return Err(CliError::usage("this table is too large to paste"));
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

fn adopt(repl: &mut Repl, challenge: Challenge) -> CliResult {
    // A checker that cannot be read is reported now, not after every line.
    Judge::new(&challenge, CaseLimits::default())?;
    let title = challenge.settings.title.as_ref().unwrap_or(&challenge.name);
    let summary = reading::summary(&challenge.table, challenge.compare);
    repl.screen.say(format!("{title}: {summary}"));
    cases::warn(&challenge.table);
    repl.unflagged = saved_keys::without_flags(&challenge);
    repl.challenge = Some(challenge);
    choose(repl, "1")
}

pub fn choose(repl: &mut Repl, number: &str) -> CliResult {
    let unreadable = |_| CliError::usage("write :case N, with the case's number from 1");
    let number: usize = number.parse().map_err(unreadable)?;
    post::case(repl.challenge()?, number)?;
    repl.case = Some(number - 1);
    repl.rerun()
}

pub fn verify(repl: &mut Repl) -> CliResult {
    let tally = repl.tally(None)?;
    let width = repl.console.width();
    for (index, failure) in tally.failures.iter().enumerate() {
        let label = format!("case {}", failure.case.unwrap_or_default());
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

pub fn post(repl: &mut Repl, file: &str, is_forced: bool) -> CliResult {
    let tally = repl.tally(None)?;
    if !tally.is_pass() {
        return Err(post::refusal("the program", &tally));
    }
    let (program, challenge) = (repl.draft.code().compile()?, repl.challenge()?);
    let facts = repl.facts();
    let posted = post::in_antgolf(&program, &facts, challenge, &tally, None, &Site::default())?;
    if file.is_empty() {
        repl.screen.print(&posted.markdown);
    } else {
        let path = files::target(file, "answer.md")?;
        if files::write(
            repl,
            &path,
            posted.markdown.as_bytes(),
            (!is_forced).then_some("post"),
        )? {
            repl.screen.say(format!("Wrote {}.", path.display()));
        }
    }
    post::warn(&posted);
    Ok(())
}
