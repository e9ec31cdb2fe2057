//! The commands, listed for a person and for a script.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use serde_json::json;

use super::markdown::inline_code;
use super::text::{counted, cut, pad, paint, printable};
use crate::commands;
use crate::machine::{Command, Overload};
use crate::program::editor::Subject;
use crate::program::reference::{self, arguments, summary, usage};

/// The cheat sheet for no query; else the matches, in full if there are few.
pub fn listing(query: &str) -> Option<String> {
    const MOST_IN_FULL: usize = 4;
    let found = reference::look_up(query);
    let shown = |command: &&Command| match found.len() <= MOST_IN_FULL || command.word.name == query
    {
        true => in_full(command),
        false => in_brief(command),
    };
    match found.len() {
        0 => None,
        _ if query.is_empty() => Some(cheat_sheet(found)),
        _ => Some(found.iter().map(shown).collect()),
    }
}

pub fn json(query: &str) -> serde_json::Value {
    reference::look_up(query).into_iter().map(to_json).collect()
}

/// What an editor shows for the thing under the pointer.
pub fn markdown(subject: &Subject) -> String {
    const LONGEST_LITERAL: usize = 400;
    let command = match subject {
        Subject::Command(command) => command,
        Subject::Syntax(meaning) => return meaning.clone(),
        Subject::Literal { words, glyphs } => {
            let size = counted(glyphs.chars().count(), "byte", "bytes");
            let [words, glyphs] = [words, glyphs].map(|it| inline_code(&cut(it, LONGEST_LITERAL)));
            return format!("{words}\n\n{size}: {glyphs}");
        }
    };
    let rows = command.overloads.iter().map(|overload| {
        let [example, result] = [overload.example.0, overload.example.1].map(inline_code);
        format!("- {}  \n  {example} → {result}", meaning(overload))
    });
    let (name, glyphs) = (command.word.name, inline_code(&command.word.code.glyphs()));
    format!(
        "**{name}** {glyphs} ({})\n\n{}",
        shape(command),
        rows.format("\n")
    )
}

fn shape(command: &Command) -> String {
    usage(command)
        + if command.deep {
            ", deep over lists"
        } else {
            ""
        }
}

fn meaning(overload: &Overload) -> String {
    match arguments(overload).as_str() {
        "" => overload.summary.into(),
        types => format!("{types}: {}", overload.summary),
    }
}

fn cheat_sheet(all: Vec<&Command>) -> String {
    let themes = all.into_iter().chunk_by(|command| commands::theme(command));
    let sections = themes.into_iter().map(|(theme, rows)| {
        let title = paint(Style::new().bold(), theme);
        format!("{title}\n{}", rows.map(in_brief).join(""))
    });
    sections.collect_vec().join("\n")
}

fn heading(command: &Command) -> String {
    let glyphs = pad(&command.word.code.glyphs(), 2);
    let glyphs = paint(AnsiColor::Cyan.on_default(), glyphs);
    format!("{glyphs} {}", pad(command.word.name, 17))
}

fn in_brief(command: &Command) -> String {
    format!("{} {}\n", heading(command), command.overloads[0].summary)
}

fn in_full(command: &Command) -> String {
    let overloads = command.overloads.iter().map(|overload| {
        let (example, result) = overload.example;
        let example = format!("{example}  →  {}", printable(result));
        let example = paint(Style::new().dimmed(), example);
        format!("   {}\n     {example}\n", meaning(overload))
    });
    format!(
        "{} {}\n{}",
        heading(command),
        shape(command),
        overloads.format("")
    )
}

pub fn to_json(command: &Command) -> serde_json::Value {
    let overloads = command.overloads.iter().map(|overload| {
        json!({
            "arguments": overload.types().map(|each| each.name()).collect_vec(),
            "summary": overload.summary,
            "example": overload.example.0,
            "result": overload.example.1,
        })
    });
    json!({
        "name": command.word.name,
        "glyphs": command.word.code.glyphs(),
        "bytes": command.word.code.bytes().len(),
        "summary": summary(command),
        "theme": commands::theme(command),
        "stack": usage(command),
        "deep": command.deep,
        "overloads": overloads.collect_vec(),
    })
}
