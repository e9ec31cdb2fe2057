//! What Tab completes: names, directives, paths, and `\name` as a glyph.

use rustyline::completion::{FilenameCompleter, Pair};

use super::directives::{self, Directive};
use super::lines;
use crate::program::Spelling;
use crate::program::editor::{self, Completion, Document};

/// Gives the start of the text to replace, and the choices.
pub fn complete(
    line: &str,
    cursor: usize,
    spelling: Spelling,
    known: &[String],
) -> rustyline::Result<(usize, Vec<Pair>)> {
    let before = line[..cursor].trim_end_matches(|c: char| c.is_ascii_lowercase() || c == '-');
    let (start, typed) = (before.len(), &line[before.len()..cursor]);
    let directive = (before.trim_start().split_once(' '))
        .filter(|_| directives::is_directive(line, spelling))
        .and_then(|(name, _)| directives::find(name).ok());
    Ok(match directive {
        Some(it) if it.takes_path() => FilenameCompleter::new().complete_path(line, cursor)?,
        Some(it) if it.name == "help" => (start, names(editor::completions_of(typed), "")),
        Some(_) => (start, Vec::new()),
        None if before.trim_start() == ":" => (start, directive_names(typed)),
        None => match editor::complete(&Document::continuing(line, spelling, known), cursor) {
            Some((span, found)) if before.ends_with('\\') => {
                (span.start, glyphs(found, typed, spelling))
            }
            Some((span, found)) => (span.start, names(found, " ")),
            None => (start, Vec::new()),
        },
    })
}

/// Offers the glyph if only one command fits what was typed, and otherwise the names that fit.
fn glyphs(mut found: Vec<Completion>, typed: &str, spelling: Spelling) -> Vec<Pair> {
    if found.iter().any(|it| it.name == typed) {
        found.retain(|it| it.name == typed);
    }
    let is_decided = found.len() == 1;
    let candidate = |Completion { name, glyphs, .. }| Pair {
        display: format!("{glyphs} {name}"),
        replacement: match spelling {
            _ if !is_decided => format!("\\{name}"),
            // Among words, `#` would start a comment, and only commands may be glyphs.
            Spelling::Words if lines::name_of_glyph(&glyphs).is_none() => name,
            _ => glyphs,
        },
    };
    found.into_iter().map(candidate).collect()
}

fn names(found: Vec<Completion>, ending: &str) -> Vec<Pair> {
    let candidate = |Completion { name, .. }| Pair {
        replacement: format!("{name}{ending}"),
        display: name,
    };
    found.into_iter().map(candidate).collect()
}

fn directive_names(typed: &str) -> Vec<Pair> {
    let found = directives::listed().filter(|it| it.name.starts_with(typed));
    let candidate = |directive: &Directive| Pair {
        display: format!(":{}", directive.name),
        replacement: format!("{} ", directive.name),
    };
    found.map(candidate).collect()
}
