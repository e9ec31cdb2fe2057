//! What the REPL shows on request.

use itertools::Itertools;

use super::directives::{Directive, find, is_directive, listed};
use super::state::Repl;
use crate::cli::error::{CliError, CliResult};
use crate::cli::{commands, explain};
use crate::program::Spelling;
use crate::report::stack::{cube_size, net, row};
use crate::report::style::pad;
use crate::report::text::{counted, printable};

const LARGEST_NET: usize = 20;
const KEYS: &str = "\
Any other line is added to the program; on an error it is not.
Tab completes, \\name then Tab gives a glyph, and Ctrl-C stops a running line.";

pub fn help(repl: &mut Repl, query: &str) -> CliResult {
    let row = |it: &Directive| {
        let usage = format!(":{} {}", it.name, it.argument);
        format!("{} {}\n", pad(&usage, 18), it.summary)
    };
    match query {
        "" => repl.screen.say(listed().map(row).join("") + KEYS),
        "all" => repl.screen.print(&commands::listing("")?),
        _ if is_directive(query, Spelling::Words) => repl.screen.print(&row(find(query)?)),
        _ => repl.screen.print(&commands::listing(query)?),
    }
    Ok(())
}

pub fn explain(repl: &mut Repl) -> CliResult {
    if repl.draft.code().length() == 0 {
        return Err(CliError::failed("there is no program yet"));
    }
    let mut limits = repl.limits.clone();
    limits.time = Some(explain::TIME_LIMIT);
    let (draft, width) = (&repl.draft, repl.console.width());
    explain::show(
        &draft.code().compile()?,
        draft.inputs(),
        None,
        &limits,
        width,
    )
}

pub fn program(repl: &mut Repl) -> CliResult {
    let program = repl.draft.code().compile()?;
    let size = counted(program.score(), "byte", "bytes");
    repl.screen.print(&row(&size, &program.glyphs()));
    let words = repl
        .draft
        .code()
        .written()
        .unwrap_or_else(|| program.words());
    for (place, line) in words.split('\n').enumerate() {
        repl.screen.print(&row(
            if place == 0 { "words" } else { "" },
            &printable(line),
        ));
    }
    Ok(())
}

pub fn output(repl: &mut Repl) -> CliResult {
    repl.draft.print_output(&repl.limits)?;
    repl.screen.end_line();
    Ok(())
}

/// The inputs lie beneath the stack, so a cube among them counts too.
pub fn cube(repl: &mut Repl) -> CliResult {
    let stack = repl.draft.stack().unwrap_or_default().iter().rev();
    let sized = |value| Some((value, cube_size(value)?));
    let (value, size) = (stack.chain(repl.draft.inputs()).find_map(sized))
        .ok_or_else(|| CliError::failed("there is no cube on the stack; try  3 \"R U\" twist"))?;
    if size.layers() > LARGEST_NET {
        return Err(CliError::failed(format!(
            "nets are drawn here up to size {LARGEST_NET}"
        )));
    }
    repl.screen.print(&net(value, size));
    Ok(())
}
