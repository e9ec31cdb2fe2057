//! The commands and the syntax: here as JSON, and in `text` for a person. Both come from the
//! table of commands, and from nothing else.

#[cfg(feature = "native")]
pub mod text;

use itertools::Itertools;
use serde_json::json;

use crate::commands;
use crate::machine::Command;
use crate::program::index::{self, Hit, Topic};
use crate::program::reference::{summary, usage};
use crate::syntax::Construct;

/// With no query, this lists every command and none of the syntax.
pub fn json(query: &str) -> serde_json::Value {
    if query.trim().is_empty() {
        return commands::all().into_iter().map(to_json).collect();
    }
    let json = |found: Hit| match found.entry {
        Topic::Command(command) => to_json(command),
        Topic::Syntax(construct) => syntax_to_json(construct),
    };
    index::look_up(query).into_iter().map(json).collect()
}

/// A construct that has several glyphs is shown by its first.
fn glyphs(entry: Topic) -> String {
    match entry {
        Topic::Command(command) => command.word.code.glyphs(),
        Topic::Syntax(construct) => construct.glyphs.chars().take(1).collect(),
    }
}

/// Syntax gets every key that a command has, so that one reader serves both.
fn syntax_to_json(construct: &'static Construct) -> serde_json::Value {
    let entry = Topic::Syntax(construct);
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
        "aliases": Topic::Command(command).aliases().collect_vec(),
    })
}
