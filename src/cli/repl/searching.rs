//! `:search` and `:shorten`.

use super::directives;
use super::state::Repl;
use crate::cli::error::CliResult;
use crate::cli::search::{self, SearchFlags};
use crate::cli::{interrupt, shorten};
use crate::report::findings::text::Findings;

/// Reads the flags of `search` and `shorten`. A number alone means `--seconds`.
fn effort(repl: &mut Repl, argument: &str) -> CliResult<SearchFlags> {
    repl.limits.interrupt = Some(interrupt::catch());
    let is_number = argument.starts_with(|c: char| c.is_ascii_digit());
    let flags = format!("{}{argument}", if is_number { "--seconds " } else { "" });
    directives::flags(&flags, "shorten")
}

pub fn search(repl: &mut Repl, argument: &str) -> CliResult {
    let effort = effort(repl, argument)?;
    let mut options = effort.options();
    options.calling = repl.facts();
    let to_beat = (repl.tally(None)?.is_pass()).then(|| repl.draft.code().length());
    options.max_bytes = to_beat.unwrap_or(options.max_bytes);
    let findings = search::find(repl.challenge()?, &effort, options)?;
    adopt(repl, &findings, to_beat)
}

pub fn shorten(repl: &mut Repl, argument: &str) -> CliResult {
    let effort = effort(repl, argument)?;
    let findings = shorten::shorten(
        repl.challenge()?,
        &repl.draft.code().compile()?,
        repl.facts(),
        &effort,
    )?;
    adopt(repl, &findings, findings.original)
}

fn adopt(repl: &mut Repl, findings: &Findings, to_beat: Option<usize>) -> CliResult {
    repl.screen.print(&findings.text());
    let best = findings.report.programs.first().map(|it| &it.bytes);
    let Some(best) = best.filter(|best| to_beat.is_none_or(|length| best.len() < length)) else {
        return Ok(());
    };
    repl.take_bytes(best)?;
    repl.screen
        .say("The first is now the program; :undo takes it back.");
    // A Ctrl-C that ended the search was not meant for what follows.
    repl.catch_interrupt();
    repl.rerun()
}
