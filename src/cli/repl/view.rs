//! What the REPL shows on request.

use itertools::Itertools;

use super::directives::{Directive, find, is_directive, listed};
use super::session::Session;
use crate::cli::failure::{Done, Failure};
use crate::cli::{commands, explain};
use crate::program::Spelling;
use crate::report::stack::{cube_size, net, row};
use crate::report::text::{counted, pad, printable};

const LARGEST_NET: usize = 20;
const KEYS: &str = "\
Any other line is added to the program; on an error it is not.
Tab completes, \\name then Tab gives a glyph, and Ctrl-C stops a running line.";

pub fn help(session: &mut Session, query: &str) -> Done {
    let row = |it: &Directive| {
        let usage = format!(":{} {}", it.name, it.argument);
        format!("{} {}\n", pad(&usage, 18), it.summary)
    };
    match query {
        "" => session.screen.say(listed().map(row).join("") + KEYS),
        "all" => session.screen.print(&commands::listing("")?),
        _ if is_directive(query, Spelling::Words) => session.screen.print(&row(find(query)?)),
        _ => session.screen.print(&commands::listing(query)?),
    }
    Ok(())
}

pub fn explain(session: &mut Session) -> Done {
    if session.draft.code().length() == 0 {
        return Err(Failure::failed("there is no program yet"));
    }
    let mut limits = session.limits.clone();
    limits.time = Some(explain::TIME_LIMIT);
    let (draft, width) = (&session.draft, session.console.width());
    explain::show(
        &draft.code().compile()?,
        draft.inputs(),
        None,
        &limits,
        width,
    )
}

pub fn program(session: &mut Session) -> Done {
    let program = session.draft.code().compile()?;
    let size = counted(program.score(), "byte", "bytes");
    session.screen.print(&row(&size, &program.glyphs()));
    let words = session
        .draft
        .code()
        .written()
        .unwrap_or_else(|| program.words());
    for (place, line) in words.split('\n').enumerate() {
        session.screen.print(&row(
            if place == 0 { "words" } else { "" },
            &printable(line),
        ));
    }
    Ok(())
}

pub fn output(session: &mut Session) -> Done {
    session.draft.print_output(&session.limits)?;
    session.screen.end_line();
    Ok(())
}

/// The inputs lie beneath the stack, so a cube among them counts too.
pub fn cube(session: &mut Session) -> Done {
    let stack = session.draft.stack().unwrap_or_default().iter().rev();
    let sized = |value| Some((value, cube_size(value)?));
    let (value, size) = (stack.chain(session.draft.inputs()).find_map(sized))
        .ok_or_else(|| Failure::failed("there is no cube on the stack; try  3 \"R U\" twist"))?;
    if size.layers() > LARGEST_NET {
        return Err(Failure::failed(format!(
            "nets are drawn here up to size {LARGEST_NET}"
        )));
    }
    session.screen.print(&net(value, size));
    Ok(())
}
