//! The lines that start with a colon: each declared once, for reading, help, hints and Tab.

use itertools::Itertools;

use crate::cli::error::{CliError, CliResult};
use crate::program::Spelling;

#[derive(Clone, Copy)]
pub enum DirectiveKind {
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
    pub kind: DirectiveKind,
    pub name: &'static str,
    /// The argument is in square brackets if it may be left out.
    pub argument: &'static str,
    pub summary: &'static str,
}

const fn directive(
    kind: DirectiveKind,
    name: &'static str,
    argument: &'static str,
    summary: &'static str,
) -> Directive {
    Directive {
        kind,
        name,
        argument,
        summary,
    }
}

#[rustfmt::skip]
const DIRECTIVES: &[Directive] = &[
    directive(DirectiveKind::Help, "help", "[QUERY]", "find commands by name, glyph or meaning; `all` lists them"),
    directive(DirectiveKind::Input, "input", "[VALUES]", "set the inputs, such as  :input 3 [1 2] \"text\""),
    directive(DirectiveKind::Undo, "undo", "", "take back the last change to the program"),
    directive(DirectiveKind::Edit, "edit", "", "put the whole program on the line, to change it"),
    directive(DirectiveKind::Clear, "clear", "[all]", "start again; `all` also drops the inputs and the challenge"),
    directive(DirectiveKind::Glyphs, "glyphs", "", "type and paste golf code"),
    directive(DirectiveKind::Words, "words", "", "type words"),
    directive(DirectiveKind::Program, "program", "", "the whole program, in glyphs and in words"),
    directive(DirectiveKind::Output, "output", "", "what the program prints, in full"),
    directive(DirectiveKind::Explain, "explain", "", "the program step by step, with the stack"),
    directive(DirectiveKind::Cube, "cube", "", "draw the topmost cube on the stack as its net"),
    directive(DirectiveKind::Load, "load", "FILE", "replace the program with a .ant, .antw or .antb file"),
    directive(DirectiveKind::Save, "save", "[FILE]", "save as .ant, .antw or .antb; :save! overwrites unasked"),
    directive(DirectiveKind::SaveUnasked, "save!", "[FILE]", "save without asking"),
    directive(DirectiveKind::Challenge, "challenge", "PATH", "check every line against a challenge folder or a table"),
    directive(DirectiveKind::Table, "table", "[OPTIONS]", "the same, with a table that you paste"),
    directive(DirectiveKind::Verify, "verify", "", "list the cases that fail"),
    directive(DirectiveKind::Case, "case", "N", "take the Nth case as the input"),
    directive(DirectiveKind::Search, "search", "[SECONDS]", "look for the shortest program that passes"),
    directive(DirectiveKind::Shorten, "shorten", "[SECONDS]", "make a passing program shorter"),
    directive(DirectiveKind::Post, "post", "[FILE]", "the Markdown answer, ready to paste, or written to a file"),
    directive(DirectiveKind::PostUnasked, "post!", "FILE", "write the answer without asking"),
    directive(DirectiveKind::Quit, "quit", "", "leave, as Ctrl-D does"),
];

impl Directive {
    pub fn takes_path(&self) -> bool {
        self.argument.contains("FILE") || self.argument.contains("PATH")
    }
}

/// Leaves out the forms with `!`, so that the help fits on a screen of 24 lines.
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

/// Finds a directive by its name, or by a beginning that no other directive has.
pub fn find(typed: &str) -> CliResult<&'static Directive> {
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
    Err(CliError::usage(match near.is_empty() {
        true => format!("there is no :{shown}; :help lists what there is"),
        false => {
            let names = near.iter().map(|it| it.name).join(" or :");
            format!("there is no :{shown}; did you mean :{names}?")
        }
    }))
}

/// Reads flags that mean what they do for the named subcommand.
pub fn flags<T: clap::Args>(flags: &str, subcommand: &str) -> CliResult<T> {
    let command = T::augment_args(clap::Command::new("antgolf"));
    let command = command.no_binary_name(true).disable_help_flag(true);
    let matches = command.try_get_matches_from(flags.split_whitespace());
    matches
        .and_then(|it| T::from_arg_matches(&it))
        .map_err(|error| {
            let message = error.to_string();
            let first = message.lines().next().unwrap_or_default();
            let first = first.trim_start_matches("error: ");
            CliError::usage(format!(
                "{first}; `antgolf {subcommand} --help` has the flags"
            ))
        })
}
