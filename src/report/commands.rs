//! The commands and the syntax, listed for a person and for a script.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use serde_json::json;

use super::markdown::inline_code;
use super::text::{counted, cut, pad, paint, printable};
use crate::commands;
use crate::machine::{Command, Overload};
use crate::program::editor::Subject;
use crate::program::index::{self, Entry, Found};
use crate::program::reference::{arguments, summary, usage};
use crate::syntax::Construct;

/// The cheat sheet for no query; else the matches, in full if they are few or exact.
pub fn listing(query: &str) -> Option<String> {
    const MOST_IN_FULL: usize = 4;
    if query.trim().is_empty() {
        return Some(cheat_sheet());
    }
    let found = index::look_up(query);
    let shown = |(place, it): (usize, &Found)| match found.len() <= MOST_IN_FULL
        || it.is_exact && place < MOST_IN_FULL
    {
        true => in_full(it.entry),
        false => in_brief(it.entry),
    };
    (!found.is_empty()).then(|| found.iter().enumerate().map(shown).collect())
}

/// With no query, the commands alone.
pub fn json(query: &str) -> serde_json::Value {
    if query.trim().is_empty() {
        return commands::all().into_iter().map(to_json).collect();
    }
    let json = |found: Found| match found.entry {
        Entry::Command(command) => to_json(command),
        Entry::Syntax(construct) => syntax_to_json(construct),
    };
    index::look_up(query).into_iter().map(json).collect()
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

fn cheat_sheet() -> String {
    let themes = Entry::all().chunk_by(|entry| entry.theme());
    let sections = themes.into_iter().map(|(theme, rows)| {
        let title = paint(Style::new().bold(), theme);
        format!("{title}\n{}", rows.map(in_brief).join(""))
    });
    sections.collect_vec().join("\n")
}

/// Of a construct that has several glyphs, the first stands for them all.
fn glyphs(entry: Entry) -> String {
    match entry {
        Entry::Command(command) => command.word.code.glyphs(),
        Entry::Syntax(construct) => construct.glyphs.chars().take(1).collect(),
    }
}

fn heading(entry: Entry) -> String {
    let glyphs = paint(AnsiColor::Cyan.on_default(), pad(&glyphs(entry), 2));
    format!("{glyphs} {}", pad(entry.name(), 17))
}

fn in_brief(entry: Entry) -> String {
    let summary = match entry {
        Entry::Command(command) => command.first().summary,
        Entry::Syntax(construct) => construct.summary,
    };
    format!("{} {summary}\n", heading(entry))
}

fn in_full(entry: Entry) -> String {
    let row = |meaning: &str, (example, result): (&str, &str)| {
        let example = format!("{example}  →  {}", printable(result));
        format!(
            "   {meaning}\n     {}\n",
            paint(Style::new().dimmed(), example)
        )
    };
    let (shape, rows) = match entry {
        Entry::Command(command) => {
            let rows = command
                .overloads
                .iter()
                .map(|it| row(&meaning(it), it.example));
            (shape(command), rows.collect())
        }
        Entry::Syntax(it) => ("syntax".into(), row(it.summary, it.example)),
    };
    format!("{} {shape}\n{rows}", heading(entry))
}

/// With every key that a command has, so that one reader serves both.
fn syntax_to_json(construct: &'static Construct) -> serde_json::Value {
    let entry = Entry::Syntax(construct);
    json!({
        "name": construct.name,
        "glyphs": glyphs(entry),
        "bytes": glyphs(entry).chars().count(),
        "summary": construct.summary,
        "theme": entry.theme(),
        "stack": "syntax",
        "deep": false,
        "overloads": [{
            "arguments": [],
            "summary": construct.summary,
            "example": construct.example.0,
            "result": construct.example.1,
            "spelling": if construct.glyphs.is_empty() { "words" } else { "glyphs" },
        }],
        "kind": "syntax",
        "words": construct.words,
        "aliases": entry.aliases().collect_vec(),
    })
}

pub fn to_json(command: &'static Command) -> serde_json::Value {
    let overloads = command.overloads.iter().map(|overload| {
        json!({
            "arguments": overload.types().map(|each| each.name()).collect_vec(),
            "summary": overload.summary,
            "example": overload.example.0,
            "result": overload.example.1,
            "spelling": "words",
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
        "kind": "command",
        "words": command.word.name,
        "aliases": Entry::Command(command).aliases().collect_vec(),
    })
}
