//! Writes `docs/commands.md`.

use std::fmt::Write;

use itertools::Itertools;

use super::wording::{arguments, usage};
use crate::commands::{self, VOCABULARY};
use crate::syntax::CONSTRUCTS;
use crate::syntax::code_page::GLYPHS;

/// The bytes that have no meaning yet.
pub fn unassigned() -> Vec<u8> {
    let is_syntax = |byte: u8| {
        CONSTRUCTS
            .iter()
            .any(|it| it.glyphs.contains(GLYPHS[usize::from(byte)]))
    };
    (0..=255)
        .filter(|&byte| !is_syntax(byte) && VOCABULARY.by_byte(byte).is_none())
        .collect()
}

/// Code in a Markdown table.
fn code(text: &str) -> String {
    let text = text.replace('\n', "⏎").replace('|', "\\|");
    match text.as_str() {
        " " => "space".into(),
        _ if text.contains('`') => format!("`` {text} ``"),
        _ => format!("`{text}`"),
    }
}

const INTRODUCTION: &str = "# Commands

Made by `antgolf commands --markdown`. The [language page](language.md) has the rules that hold
for all of them. Arguments are listed deepest first; two that fit only the other way round are swapped.

| Type | Accepts |
|---|---|
| number, string, list, any | what it says |
| scalar | a number or a string |
| sequence | a string or a list |
| digits | a sequence, or an integer read as its digits |
| range | a sequence, or a number n read as 1 to n |

A *deep* command goes into a list that stands where none of its rows takes one. An example shows the stack that it
leaves, or what it prints, given the inputs 7, 8 and 9.
";

pub fn markdown() -> String {
    let mut page = String::from(INTRODUCTION);
    // Writing to a string cannot fail.
    let _ = write_commands(&mut page).and_then(|()| write_code_page(&mut page));
    page
}

fn write_commands(page: &mut String) -> std::fmt::Result {
    for (theme, rows) in &commands::all()
        .into_iter()
        .chunk_by(|command| commands::theme(command))
    {
        writeln!(
            page,
            "\n## {theme}\n\n| Glyph | Word | Stack | Arguments | Meaning | Example |"
        )?;
        writeln!(page, "|---|---|---|---|---|---|")?;
        for command in rows {
            let deep = if command.deep { ", deep" } else { "" };
            let glyphs = code(&command.word.code.glyphs());
            let mut head = format!(
                "{glyphs} | `{}` | {}{deep}",
                command.word.name,
                usage(command)
            );
            for overload in command.overloads {
                let (example, result) = (code(overload.example.0), code(overload.example.1));
                let (types, summary) = (arguments(overload), overload.summary);
                writeln!(
                    page,
                    "| {head} | {types} | {summary} | {example} → {result} |"
                )?;
                head = "| |".into();
            }
        }
    }
    Ok(())
}

fn write_code_page(page: &mut String) -> std::fmt::Result {
    writeln!(
        page,
        "\n## Syntax\n\n| Glyph | Name | Meaning | Example |\n|---|---|---|---|"
    )?;
    for construct in CONSTRUCTS {
        let glyphs = construct
            .glyphs
            .chars()
            .map(|glyph| code(&glyph.to_string()))
            .join(" ");
        let (name, summary) = (construct.name, construct.summary);
        let (example, result) = (code(construct.example.0), code(construct.example.1));
        writeln!(
            page,
            "| {glyphs} | {name} | {summary} | {example} → {result} |"
        )?;
    }
    writeln!(
        page,
        "\n## Code page\n\n```text\n    {}",
        (0..16).map(|low| format!("{low:X}")).join(" ")
    )?;
    for (high, row) in GLYPHS.chunks(16).enumerate() {
        writeln!(
            page,
            "{high:X}_  {}",
            row.iter().join(" ").replace('\n', "⏎")
        )?;
    }
    let free = unassigned();
    let glyphs = free.iter().map(|&byte| GLYPHS[usize::from(byte)]).join(" ");
    writeln!(
        page,
        "```\n\n0A is the newline and 20 the space. {} bytes are unassigned: {glyphs}",
        free.len()
    )
}
