//! Carries out a directive.

use super::code::Code;
use super::console::Read;
use super::directives::{Verb, find};
use super::draft::Origin;
use super::session::Session;
use super::{challenge, files, golfing, view};
use crate::cli::failure::{Done, Failure};
use crate::program::{Names, Spelling};
use crate::report::stack;
use crate::value::{self, Value};

pub fn obey(session: &mut Session, line: &str) -> Done {
    let (name, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (directive, argument) = (find(name)?, argument.trim());
    let name = directive.name;
    match (directive.argument, argument) {
        ("", "") => {}
        ("", _) => return Err(Failure::usage(format!(":{name} takes nothing after it"))),
        (wanted, "") if !wanted.starts_with('[') => {
            let summary = directive.summary;
            return Err(Failure::usage(format!(
                "write :{name} {wanted}, to {summary}"
            )));
        }
        _ => {}
    }
    match directive.verb {
        Verb::Help => view::help(session, argument),
        Verb::Input => input(session, argument),
        Verb::Undo => undo(session),
        Verb::Edit => edit(session),
        Verb::Clear => clear(session, argument),
        Verb::Glyphs => spell(session, Spelling::Glyphs),
        Verb::Words => spell(session, Spelling::Words),
        Verb::Program => view::program(session),
        Verb::Output => view::output(session),
        Verb::Explain => view::explain(session),
        Verb::Cube => view::cube(session),
        Verb::Load => files::load(session, argument),
        Verb::Save => files::save(session, argument, false),
        Verb::SaveUnasked => files::save(session, argument, true),
        Verb::Challenge => challenge::open(session, argument),
        Verb::Table => challenge::paste(session, argument),
        Verb::Verify => challenge::verify(session),
        Verb::Case => challenge::choose(session, argument),
        Verb::Search => golfing::search(session, argument),
        Verb::Shorten => golfing::shorten(session, argument),
        Verb::Post => challenge::post(session, argument, false),
        Verb::PostUnasked => challenge::post(session, argument, true),
        Verb::Quit => quit(session),
    }
}

fn input(session: &mut Session, text: &str) -> Done {
    if text.is_empty() {
        let inputs = stack::values(session.draft.inputs(), session.console.width());
        session.screen.print(&stack::row("input", &inputs));
        return Ok(());
    }
    let spaced = || Some(value::read(&format!("[{text}]"))?.as_list()?.to_vec());
    let inputs = value::read_several(text).or_else(spaced);
    session
        .draft
        .set_inputs(inputs.unwrap_or_else(|| vec![Value::from(text)]));
    session.case = None;
    session.rerun()
}

fn undo(session: &mut Session) -> Done {
    session.draft.undo()?;
    session.rerun()
}

fn edit(session: &mut Session) -> Done {
    if !session.console.is_interactive() {
        return Err(Failure::usage(":edit needs a terminal"));
    }
    let code = session.draft.code();
    let program = code.compile()?;
    let before = match session.spelling {
        Spelling::Words => code.written().unwrap_or_else(|| program.words()),
        _ => program.glyphs(),
    };
    let mut text = before.clone();
    loop {
        text = match session
            .console
            .edit("edit> ", &text, Some(session.spelling))?
        {
            Read::Text(text) if text != before && !text.is_empty() => text,
            _ => return session.show(),
        };
        match session.compile(&text, &mut Names::default()) {
            Ok(program) => {
                session.console.remember(&text);
                match session.spelling {
                    Spelling::Words => session
                        .draft
                        .replace(Code::of(&program, Spelling::Words)?, None),
                    _ => session.take_bytes(program.bytes())?,
                }

                return session.rerun();
            }
            Err(failure) => session.complain(failure),
        }
    }
}

fn clear(session: &mut Session, what: &str) -> Done {
    let origin = match what {
        "" => None,
        "all" => {
            (session.challenge, session.unflagged, session.case) = (None, None, None);
            session.draft.set_inputs(Vec::new());
            Some(Origin::default())
        }
        _ => return Err(Failure::usage("write :clear, or :clear all")),
    };
    session.draft.replace(Code::empty(), origin);
    session.rerun()
}

fn spell(session: &mut Session, spelling: Spelling) -> Done {
    session.spelling = spelling;
    Ok(())
}

fn quit(session: &mut Session) -> Done {
    session.is_over = true;
    Ok(())
}
