//! `:search` and `:shorten`.

use clap::Parser;

use super::{Done, Repl, directives};
use crate::cli::failure::Failure;
use crate::cli::search::{self, Effort};
use crate::cli::{interrupt, shorten};
use crate::report::findings::Findings;

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    effort: Effort,
}

/// The flags that the subcommands share. A number alone is `--seconds`.
fn effort(repl: &mut Repl, argument: &str) -> Result<Effort, Failure> {
    repl.limits.interrupt = Some(interrupt::catch());
    let is_number = argument.starts_with(|c: char| c.is_ascii_digit());
    let flags = format!("{}{argument}", if is_number { "--seconds " } else { "" });
    Ok(directives::flags::<Flags>(&flags, "shorten")?.effort)
}

pub fn search(repl: &mut Repl, argument: &str) -> Done {
    let effort = effort(repl, argument)?;
    let mut options = effort.options();
    let to_beat = (repl.tally(None)?.is_pass()).then(|| repl.draft.program.bytes().len());
    options.max_bytes = to_beat.unwrap_or(options.max_bytes);
    let findings = search::find(repl.challenge()?, &effort, options)?;
    adopt(repl, &findings, to_beat)
}

pub fn shorten(repl: &mut Repl, argument: &str) -> Done {
    let effort = effort(repl, argument)?;
    let findings = shorten::shorten(repl.challenge()?, &repl.draft.program, &effort)?;
    adopt(repl, &findings, findings.original)
}

fn adopt(repl: &mut Repl, findings: &Findings, to_beat: Option<usize>) -> Done {
    repl.screen.print(&findings.text());
    let best = findings.report.programs.first();
    let Some(best) = best.filter(|best| to_beat.is_none_or(|length| best.len() < length)) else {
        return Ok(());
    };
    repl.draft.replace(best)?;
    repl.screen
        .say("The first is now the program; :undo takes it back.");
    // A Ctrl-C that ended the search was not meant for what follows.
    repl.await_interrupt();
    repl.rerun()
}
