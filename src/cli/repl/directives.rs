//! The lines that start with a colon: each declared once, for reading, help, hints and Tab.

use itertools::Itertools;

use crate::cli::failure::Failure;
use crate::program::Spelling;

#[derive(Clone, Copy)]
pub enum Verb {
    Help,
    Input,
    Undo,
    Edit,
    Clear,
    Glyphs,
    Words,
    Program,
    Output,
    Explain,
    Cube,
    Load,
    Save,
    SaveUnasked,
    Challenge,
    Table,
    Verify,
    Case,
    Search,
    Shorten,
    Post,
    PostUnasked,
    Quit,
}

pub struct Directive {
    pub verb: Verb,
    pub name: &'static str,
    /// In square brackets if it may be left out.
    pub argument: &'static str,
    pub summary: &'static str,
}

const fn directive(
    verb: Verb,
    name: &'static str,
    argument: &'static str,
    summary: &'static str,
) -> Directive {
    Directive {
        verb,
        name,
        argument,
        summary,
    }
}

#[rustfmt::skip]
const DIRECTIVES: &[Directive] = &[
    directive(Verb::Help, "help", "[QUERY]", "find commands by name, glyph or meaning; `all` lists them"),
    directive(Verb::Input, "input", "[VALUES]", "set the inputs, such as  :input 3 [1 2] \"text\""),
    directive(Verb::Undo, "undo", "", "take back the last change to the program"),
    directive(Verb::Edit, "edit", "", "put the whole program on the line, to change it"),
    directive(Verb::Clear, "clear", "[all]", "start again; `all` also drops the inputs and the challenge"),
    directive(Verb::Glyphs, "glyphs", "", "type and paste golf code"),
    directive(Verb::Words, "words", "", "type words"),
    directive(Verb::Program, "program", "", "the whole program, in glyphs and in words"),
    directive(Verb::Output, "output", "", "what the program prints, in full"),
    directive(Verb::Explain, "explain", "", "the program step by step, with the stack"),
    directive(Verb::Cube, "cube", "", "draw the topmost cube on the stack as its net"),
    directive(Verb::Load, "load", "FILE", "replace the program with a .ant, .antw or .antb file"),
    directive(Verb::Save, "save", "[FILE]", "save as .ant, .antw or .antb; :save! overwrites unasked"),
    directive(Verb::SaveUnasked, "save!", "[FILE]", "save without asking"),
    directive(Verb::Challenge, "challenge", "PATH", "check every line against a challenge folder or a table"),
    directive(Verb::Table, "table", "[OPTIONS]", "the same, with a table that you paste"),
    directive(Verb::Verify, "verify", "", "list the cases that fail"),
    directive(Verb::Case, "case", "N", "take the Nth case as the input"),
    directive(Verb::Search, "search", "[SECONDS]", "look for the shortest program that passes"),
    directive(Verb::Shorten, "shorten", "[SECONDS]", "make a passing program shorter"),
    directive(Verb::Post, "post", "[FILE]", "the Markdown answer, ready to paste, or written to a file"),
    directive(Verb::PostUnasked, "post!", "FILE", "write the answer without asking"),
    directive(Verb::Quit, "quit", "", "leave, as Ctrl-D does"),
];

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
