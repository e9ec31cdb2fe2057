//! Carries out a directive.

use super::console::ReadLine;
use super::directives::{DirectiveKind, find};
use super::draft::LoadedEntry;
use super::program_lines::ProgramLines;
use super::state::Repl;
use super::{challenge, files, searching, view};
use crate::cli::error::{CliError, CliResult};
use crate::program::{Names, Spelling};
use crate::report::stack;
use crate::value::{self, Value};

pub fn run_directive(repl: &mut Repl, line: &str) -> CliResult {
    let (name, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (directive, argument) = (find(name)?, argument.trim());
    let name = directive.name;
    match (directive.argument, argument) {
        ("", "") => {}
        ("", _) => return Err(CliError::usage(format!(":{name} takes nothing after it"))),
        (wanted, "") if !wanted.starts_with('[') => {
            let summary = directive.summary;
            return Err(CliError::usage(format!(
                "write :{name} {wanted}, to {summary}"
            )));
        }
        _ => {}
    }
    match directive.kind {
        DirectiveKind::Help => view::help(repl, argument),
        DirectiveKind::Input => input(repl, argument),
        DirectiveKind::Undo => undo(repl),
        DirectiveKind::Edit => edit(repl),
        DirectiveKind::Clear => clear(repl, argument),
        DirectiveKind::Glyphs => spell(repl, Spelling::Glyphs),
        DirectiveKind::Words => spell(repl, Spelling::Words),
        DirectiveKind::Program => view::program(repl),
        DirectiveKind::Output => view::output(repl),
        DirectiveKind::Explain => view::explain(repl),
        DirectiveKind::Cube => view::cube(repl),
        DirectiveKind::Load => files::load(repl, argument),
        DirectiveKind::Save => files::save(repl, argument, false),
        DirectiveKind::SaveUnasked => files::save(repl, argument, true),
        DirectiveKind::Challenge => challenge::open(repl, argument),
        DirectiveKind::Table => challenge::paste(repl, argument),
        DirectiveKind::Verify => challenge::verify(repl),
        DirectiveKind::Case => challenge::choose(repl, argument),
        DirectiveKind::Search => searching::search(repl, argument),
        DirectiveKind::Shorten => searching::shorten(repl, argument),
        DirectiveKind::Post => challenge::post(repl, argument, false),
        DirectiveKind::PostUnasked => challenge::post(repl, argument, true),
        DirectiveKind::Quit => quit(repl),
    }
}

fn input(repl: &mut Repl, text: &str) -> CliResult {
    if text.is_empty() {
        let inputs = stack::values(repl.draft.inputs(), repl.console.width());
        repl.screen.print(&stack::row("input", &inputs));
        return Ok(());
    }
    let spaced = || Some(value::read(&format!("[{text}]"))?.as_list()?.to_vec());
    let inputs = value::read_several(text).or_else(spaced);
    repl.draft
        .set_inputs(inputs.unwrap_or_else(|| vec![Value::from(text)]));
    repl.case = None;
    repl.rerun()
}

fn undo(repl: &mut Repl) -> CliResult {
    repl.draft.undo()?;
    repl.rerun()
}

fn edit(repl: &mut Repl) -> CliResult {
    if !repl.console.is_interactive() {
        return Err(CliError::usage(":edit needs a terminal"));
    }
    let code = repl.draft.code();
    let program = code.compile()?;
    let before = match repl.spelling {
        Spelling::Words => code.written().unwrap_or_else(|| program.words()),
        _ => program.glyphs(),
    };
    let mut text = before.clone();
    loop {
        text = match repl.console.edit("edit> ", &text, Some(repl.spelling))? {
            ReadLine::Text(text) if text != before && !text.is_empty() => text,
            _ => return repl.show(),
        };
        match repl.compile(&text, &mut Names::default()) {
            Ok(program) => {
                repl.console.remember(&text);
                match repl.spelling {
                    Spelling::Words => repl
                        .draft
                        .replace(ProgramLines::of(&program, Spelling::Words)?, None),
                    _ => repl.take_bytes(program.bytes())?,
                }

                return repl.rerun();
            }
            Err(failure) => repl.show_error(failure),
        }
    }
}

fn clear(repl: &mut Repl, what: &str) -> CliResult {
    let origin = match what {
        "" => None,
        "all" => {
            (repl.challenge, repl.unflagged, repl.case) = (None, None, None);
            repl.draft.set_inputs(Vec::new());
            Some(LoadedEntry::default())
        }
        _ => return Err(CliError::usage("write :clear, or :clear all")),
    };
    repl.draft.replace(ProgramLines::empty(), origin);
    repl.rerun()
}

fn spell(repl: &mut Repl, spelling: Spelling) -> CliResult {
    repl.spelling = spelling;
    Ok(())
}

fn quit(repl: &mut Repl) -> CliResult {
    repl.has_quit = true;
    Ok(())
}
