//! Working against a challenge: its cases as inputs, and the count of those that pass.

use clap::Parser;

use super::console::Read;
use super::draft::interrupted;
use super::session::{Session, score};
use super::{calling, directives, files};
use crate::challenge::{Challenge, Options};
use crate::cli::cases::{self, TableFlags};
use crate::cli::failure::{Done, Failure};
use crate::cli::link::Site;
use crate::cli::post;
use crate::judge::{CaseLimits, Judge};
use crate::report::evidence;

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

pub fn open(session: &mut Session, argument: &str) -> Done {
    let (path, flags) = argument.split_at(argument.find(" --").unwrap_or(argument.len()));
    let challenge = Challenge::load(&files::path(path.trim_end()), &options(flags)?)?;
    adopt(session, challenge)
}

pub fn paste(session: &mut Session, flags: &str) -> Done {
    let options = options(flags)?;
    if session.console.is_interactive() {
        session
            .screen
            .say("Paste the table and press Enter, or type it and end with a line of one dot.");
    }
    let mut text = String::new();
    loop {
        match session.console.read("table> ", None)? {
            Read::Cancelled => return Err(interrupted()),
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
    adopt(session, Challenge::from_text(&text, &options)?)
}

fn adopt(session: &mut Session, challenge: Challenge) -> Done {
    // A checker that cannot be read is reported now, not after every line.
    Judge::new(&challenge, CaseLimits::default())?;
    let title = challenge.settings.title.as_ref().unwrap_or(&challenge.name);
    let summary = cases::summary(&challenge.table, challenge.compare);
    session.screen.say(format!("{title}: {summary}"));
    cases::warn(&challenge.table);
    session.unflagged = calling::without_flags(&challenge);
    session.challenge = Some(challenge);
    choose(session, "1")
}

pub fn choose(session: &mut Session, number: &str) -> Done {
    let unreadable = |_| Failure::usage("write :case N, with the case's number from 1");
    let number: usize = number.parse().map_err(unreadable)?;
    post::case(session.challenge()?, number)?;
    session.case = Some(number - 1);
    session.rerun()
}

pub fn verify(session: &mut Session) -> Done {
    let tally = session.tally(None)?;
    let width = session.console.width();
    for (index, failure) in tally.failures.iter().enumerate() {
        let label = format!("case {}", failure.case.unwrap_or_default());
        session.screen.print(&match index < FAILURES_IN_FULL {
            true => format!("{label},{}", &evidence::render(failure)[1..]),
            false => {
                let [input, actual, wanted] = [&failure.input, &failure.actual, &failure.wanted]
                    .map(|text| evidence::one_line(text, (width - 27) / 3));
                format!("{label}: {input} gives {actual}, not {wanted}\n")
            }
        });
    }
    for note in &tally.notes {
        session.screen.say(format!("note: {note}"));
    }
    session.screen.print(&(score(&tally) + "\n"));
    Ok(())
}

pub fn post(session: &mut Session, file: &str, is_forced: bool) -> Done {
    let tally = session.tally(None)?;
    if !tally.is_pass() {
        return Err(post::refusal("the program", &tally));
    }
    let (program, challenge) = (session.draft.code().compile()?, session.challenge()?);
    let facts = session.facts();
    let posted = post::in_antgolf(&program, &facts, challenge, &tally, None, &Site::default())?;
    if file.is_empty() {
        session.screen.print(&posted.markdown);
    } else {
        let path = files::target(file, "answer.md")?;
        if files::write(
            session,
            &path,
            posted.markdown.as_bytes(),
            (!is_forced).then_some("post"),
        )? {
            session.screen.say(format!("Wrote {}.", path.display()));
        }
    }
    post::warn(&posted);
    Ok(())
}
