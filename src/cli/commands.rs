//! `antgolf commands`.

use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use serde_json::json;

use super::failure::{Failure, Outcome};
use super::terminal::{self, Stream, pad};
use crate::commands;
use crate::machine::Command;
use crate::program::reference::{self, arguments, summary, usage};

/// List the commands, or find some by name, glyph or meaning.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  antgolf commands prime")]
pub struct Args {
    #[arg(allow_hyphen_values = true)]
    query: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print the whole reference, with the code page, as Markdown
    #[arg(long, conflicts_with_all = ["json", "query"])]
    markdown: bool,
}

pub fn run(args: Args) -> Outcome {
    let query = args.query.as_deref().unwrap_or_default();
    if args.markdown {
        terminal::print(reference::markdown())?;
    } else if args.json {
        terminal::print_json(
            &reference::look_up(query)
                .into_iter()
                .map(to_json)
                .collect_vec(),
        )?;
    } else {
        terminal::print(listing(query)?)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The cheat sheet for no query; else the matches, in full if there are few.
pub fn listing(query: &str) -> Result<String, Failure> {
    const MOST_IN_FULL: usize = 4;
    let found = reference::look_up(query);
    let is_named = |command: &Command| command.word.name == query;
    match found.len() {
        0 => Err(Failure::failed(format!("no command matches `{query}`"))),
        _ if query.is_empty() => Ok(cheat_sheet(found)),
        count => Ok((found.into_iter())
            .map(|command| match count <= MOST_IN_FULL || is_named(command) {
                true => in_full(command),
                false => in_brief(command),
            })
            .collect()),
    }
}

fn cheat_sheet(all: Vec<&Command>) -> String {
    let themes = all.into_iter().chunk_by(|command| commands::theme(command));
    let sections = themes.into_iter().map(|(theme, rows)| {
        let title = Stream::Output.paint(Style::new().bold(), theme);
        format!("{title}\n{}", rows.map(in_brief).join(""))
    });
    sections.collect_vec().join("\n")
}

fn heading(command: &Command) -> String {
    let glyphs = pad(&command.word.code.glyphs(), 2);
    let glyphs = Stream::Output.paint(AnsiColor::Cyan.on_default(), glyphs);
    format!("{glyphs} {}", pad(command.word.name, 17))
}

fn in_brief(command: &Command) -> String {
    format!("{} {}\n", heading(command), command.overloads[0].summary)
}

fn in_full(command: &Command) -> String {
    let deep = if command.deep {
        ", deep over lists"
    } else {
        ""
    };
    let overloads = command.overloads.iter().map(|overload| {
        let (example, result) = overload.example;
        let example = format!("{example}  →  {}", terminal::printable(result));
        let example = Stream::Output.paint(Style::new().dimmed(), example);
        let types = arguments(overload)
            + if overload.signature.is_empty() {
                ""
            } else {
                ": "
            };
        format!("   {types}{}\n     {example}\n", overload.summary)
    });
    format!(
        "{} {}{deep}\n{}",
        heading(command),
        usage(command),
        overloads.format("")
    )
}

fn to_json(command: &Command) -> serde_json::Value {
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
