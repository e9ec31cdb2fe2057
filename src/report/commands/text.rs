//! The commands and the syntax, listed for a person.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use super::glyphs;
use crate::machine::{Command, Overload};
use crate::program::editor::Subject;
use crate::program::index::{self, Hit, Topic};
use crate::program::reference::{arguments, usage};
use crate::report::markdown::inline_code;
use crate::report::style::{pad, paint};
use crate::report::text::{counted, cut, printable};

/// Lists the matches, in full if they are few or exact. An empty query gives the cheat sheet.
pub fn listing(query: &str) -> Option<String> {
    const MOST_IN_FULL: usize = 4;
    if query.trim().is_empty() {
        return Some(cheat_sheet());
    }
    let found = index::look_up(query);
    let shown = |(place, it): (usize, &Hit)| match found.len() <= MOST_IN_FULL
        || it.is_exact && place < MOST_IN_FULL
    {
        true => in_full(it.entry),
        false => in_brief(it.entry),
    };
    (!found.is_empty()).then(|| found.iter().enumerate().map(shown).collect())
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
    let themes = Topic::all().chunk_by(|entry| entry.theme());
    let sections = themes.into_iter().map(|(theme, rows)| {
        let title = paint(Style::new().bold(), theme);
        format!("{title}\n{}", rows.map(in_brief).join(""))
    });
    sections.collect_vec().join("\n")
}

fn heading(entry: Topic) -> String {
    let glyphs = paint(AnsiColor::Cyan.on_default(), pad(&glyphs(entry), 2));
    format!("{glyphs} {}", pad(entry.name(), 17))
}

fn in_brief(entry: Topic) -> String {
    let summary = match entry {
        Topic::Command(command) => command.first().summary,
        Topic::Syntax(construct) => construct.summary,
    };
    format!("{} {summary}\n", heading(entry))
}

fn in_full(entry: Topic) -> String {
    let row = |meaning: &str, (example, result): (&str, &str)| {
        let example = format!("{example}  →  {}", printable(result));
        format!(
            "   {meaning}\n     {}\n",
            paint(Style::new().dimmed(), example)
        )
    };
    let (shape, rows) = match entry {
        Topic::Command(command) => {
            let rows = command
                .overloads
                .iter()
                .map(|it| row(&meaning(it), it.example));
            (shape(command), rows.collect())
        }
        Topic::Syntax(it) => ("syntax".into(), row(it.summary, it.example)),
    };
    format!("{} {shape}\n{rows}", heading(entry))
}
