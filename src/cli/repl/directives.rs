//! The lines that start with a colon: each declared once, for running, help, hints and Tab.

use itertools::Itertools;

use super::console::Read;
use super::{Done, Repl, challenge, files, golfing, view};
use crate::cli::failure::Failure;
use crate::cli::{commands, explain};
use crate::program::Spelling;
use crate::report::{stack, text::pad};
use crate::value::{self, Value};

pub struct Directive {
    pub name: &'static str,
    /// In square brackets if it may be left out.
    pub argument: &'static str,
    pub summary: &'static str,
    run: fn(&mut Repl, &str) -> Done,
}

const fn directive(
    name: &'static str,
    argument: &'static str,
    summary: &'static str,
    run: fn(&mut Repl, &str) -> Done,
) -> Directive {
    Directive {
        name,
        argument,
        summary,
        run,
    }
}

#[rustfmt::skip]
const DIRECTIVES: &[Directive] = &[
    directive("help", "[QUERY]", "find commands by name, glyph or meaning; `all` lists them", help),
    directive("input", "[VALUES]", "set the inputs, such as  :input 3 [1 2] \"text\"", input),
    directive("undo", "", "take back the last change to the program", undo),
    directive("edit", "", "put the whole program on the line, to change it", edit),
    directive("clear", "[all]", "start again; `all` also drops the inputs and the challenge", clear),
    directive("glyphs", "", "type and paste golf code", |repl, _| spell(repl, Spelling::Glyphs)),
    directive("words", "", "type words", |repl, _| spell(repl, Spelling::Words)),
    directive("program", "", "the whole program, in glyphs and in words", view::program),
    directive("output", "", "what the program prints, in full", view::output),
    directive("explain", "", "the program step by step, with the stack", explain),
    directive("cube", "", "draw the topmost cube on the stack as its net", view::cube),
    directive("load", "FILE", "replace the program with a .ant, .antw or .antb file", files::load),
    directive("save", "[FILE]", "save as .ant, .antw or .antb; :save! overwrites unasked", files::save),
    directive("save!", "[FILE]", "save without asking", files::overwrite),
    directive("challenge", "PATH", "check every line against a challenge folder or a table", challenge::open),
    directive("table", "[OPTIONS]", "the same, with a table that you paste", challenge::paste),
    directive("verify", "", "list the cases that fail", challenge::verify),
    directive("case", "N", "take the Nth case as the input", challenge::choose),
    directive("search", "[SECONDS]", "look for the shortest program that passes", golfing::search),
    directive("shorten", "[SECONDS]", "make a passing program shorter", golfing::shorten),
    directive("post", "", "the Markdown answer, ready to paste", challenge::post),
    directive("quit", "", "leave, as Ctrl-D does", quit),
];

const KEYS: &str = "\
Any other line is added to the program; on an error it is not.
Tab completes, \\name then Tab gives a glyph, and Ctrl-C stops a running line.";

impl Directive {
    pub fn takes_path(&self) -> bool {
        self.argument.contains("FILE") || self.argument.contains("PATH")
    }
}

/// Few enough that the help fits on a screen of 24 lines.
pub fn listed() -> impl Iterator<Item = &'static Directive> {
    DIRECTIVES.iter().filter(|it| !it.name.ends_with('!'))
}

/// In glyphs `:` is `dup`, so there only a directive's whole name makes a directive.
pub fn is_directive(line: &str, spelling: Spelling) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    match (first.strip_prefix(':'), spelling) {
        (None | Some(""), _) => false,
        (Some(name), Spelling::Words) => name.starts_with(|c: char| c.is_ascii_lowercase()),
        (Some(name), _) => DIRECTIVES.iter().any(|it| it.name == name),
    }
}

/// By its name with the colon, or by a beginning that only it has.
pub fn find(typed: &str) -> Result<&'static Directive, Failure> {
    let name = typed.strip_prefix(':').unwrap_or(typed);
    if let Some(exact) = DIRECTIVES.iter().find(|it| it.name == name) {
        return Ok(exact);
    }

    let mut near = listed()
        .filter(|it| it.name.starts_with(name))
        .collect_vec();
    if let [only] = near[..] {
        return Ok(only);
    }
    let shown: String = name.chars().take(40).collect();
    if near.is_empty() {
        near.extend(listed().filter(|it| strsim::osa_distance(it.name, &shown) <= 2));
    }
    Err(Failure::usage(match near.is_empty() {
        true => format!("there is no :{shown}; :help lists what there is"),
        false => {
            let names = near.iter().map(|it| it.name).join(" or :");
            format!("there is no :{shown}; did you mean :{names}?")
        }
    }))
}

pub fn obey(repl: &mut Repl, line: &str) -> Done {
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
    (directive.run)(repl, argument)
}

/// Reads flags that mean what they do for the named subcommand.
pub fn flags<T: clap::Parser>(flags: &str, subcommand: &str) -> Result<T, Failure> {
    let command = T::command().no_binary_name(true).disable_help_flag(true);
    let matches = command.try_get_matches_from(flags.split_whitespace());
    matches
        .and_then(|it| T::from_arg_matches(&it))
        .map_err(|error| {
            let message = error.to_string();
            let first = message.lines().next().unwrap_or_default();
            let first = first.trim_start_matches("error: ");
            Failure::usage(format!(
                "{first}; `antgolf {subcommand} --help` has the flags"
            ))
        })
}

fn help(repl: &mut Repl, query: &str) -> Done {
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

fn input(repl: &mut Repl, text: &str) -> Done {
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

fn undo(repl: &mut Repl, _: &str) -> Done {
    repl.draft.undo()?;
    repl.rerun()
}

fn edit(repl: &mut Repl, _: &str) -> Done {
    if !repl.console.is_interactive() {
        return Err(Failure::usage(":edit needs a terminal"));
    }
    let before = match repl.spelling {
        Spelling::Words => repl.draft.program.words(),
        _ => repl.draft.program.glyphs(),
    };
    let mut text = before.clone();
    loop {
        text = match repl.console.edit("edit> ", &text, Some(repl.spelling))? {
            Read::Text(text) if text != before && !text.is_empty() => text,
            _ => return repl.show(),
        };
        match repl.compile(&text) {
            Ok(program) => {
                repl.console.remember(&text);
                repl.draft.replace(program.bytes())?;

                return repl.rerun();
            }
            Err(failure) => repl.complain(failure),
        }
    }
}

fn clear(repl: &mut Repl, what: &str) -> Done {
    match what {
        "" => {}
        "all" => {
            (repl.challenge, repl.case, repl.file) = (None, None, None);
            repl.draft.set_inputs(Vec::new());
        }
        _ => return Err(Failure::usage("write :clear, or :clear all")),
    }
    repl.draft.replace(&[])?;
    repl.rerun()
}

fn spell(repl: &mut Repl, spelling: Spelling) -> Done {
    repl.spelling = spelling;
    Ok(())
}

fn explain(repl: &mut Repl, _: &str) -> Done {
    if repl.draft.program.bytes().is_empty() {
        return Err(Failure::failed("there is no program yet"));
    }
    let mut limits = repl.limits.clone();
    limits.time = Some(explain::TIME_LIMIT);
    let (draft, width) = (&repl.draft, repl.console.width());
    explain::show(&draft.program, draft.inputs(), &limits, width)
}

fn quit(repl: &mut Repl, _: &str) -> Done {
    repl.is_over = true;
    Ok(())
}
