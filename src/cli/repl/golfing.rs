//! `:search` and `:shorten`.

use clap::Parser;

use super::directives;
use super::session::Session;
use crate::cli::failure::{Done, Failure};
use crate::cli::search::{self, Effort};
use crate::cli::{interrupt, shorten};
use crate::report::findings::Findings;

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    effort: Effort,
}

/// The flags that the subcommands share. A number alone is `--seconds`.
fn effort(session: &mut Session, argument: &str) -> Result<Effort, Failure> {
    session.limits.interrupt = Some(interrupt::catch());
    let is_number = argument.starts_with(|c: char| c.is_ascii_digit());
    let flags = format!("{}{argument}", if is_number { "--seconds " } else { "" });
    Ok(directives::flags::<Flags>(&flags, "shorten")?.effort)
}

pub fn search(session: &mut Session, argument: &str) -> Done {
    let effort = effort(session, argument)?;
    let mut options = effort.options();
    options.calling = session.facts();
    let to_beat = (session.tally(None)?.is_pass()).then(|| session.draft.code().length());
    options.max_bytes = to_beat.unwrap_or(options.max_bytes);
    let findings = search::find(session.challenge()?, &effort, options)?;
    adopt(session, &findings, to_beat)
}

pub fn shorten(session: &mut Session, argument: &str) -> Done {
    let effort = effort(session, argument)?;
    let findings = shorten::shorten(
        session.challenge()?,
        &session.draft.code().compile()?,
        session.facts(),
        &effort,
    )?;
    adopt(session, &findings, findings.original)
}

fn adopt(session: &mut Session, findings: &Findings, to_beat: Option<usize>) -> Done {
    session.screen.print(&findings.text());
    let best = findings.report.programs.first().map(|it| &it.bytes);
    let Some(best) = best.filter(|best| to_beat.is_none_or(|length| best.len() < length)) else {
        return Ok(());
    };
    session.take_bytes(best)?;
    session
        .screen
        .say("The first is now the program; :undo takes it back.");
    // A Ctrl-C that ended the search was not meant for what follows.
    session.await_interrupt();
    session.rerun()
}
