//! What Tab completes: names, directives, paths, and `\name` as a glyph.

use itertools::Itertools;
use rustyline::completion::{Completer, FilenameCompleter, Pair};

use super::directives;
use super::helper::Helper;
use crate::commands::VOCABULARY;
use crate::program::Spelling;
use crate::syntax::code_page::{self, BLOCK, DIVIDER, END};

const KEYWORDS: [(&str, u8); 4] = [
    ("block", BLOCK),
    ("do", DIVIDER),
    ("else", DIVIDER),
    ("end", END),
];

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let before = line[..cursor].trim_end_matches(|c: char| c.is_ascii_lowercase() || c == '-');
        let (start, typed) = (before.len(), &line[before.len()..cursor]);
        let directive = (before.trim_start().split_once(' '))
            .filter(|_| directives::is_directive(line, self.spelling))
            .and_then(|(name, _)| directives::find(name).ok());
        Ok(match directive {
            Some(directive) if directive.takes_path() => {
                FilenameCompleter::new().complete_path(line, cursor)?
            }
            Some(directive) if directive.name == "help" => (start, names(typed, "")),
            Some(_) => (start, Vec::new()),
            None if before.trim_start() == ":" => (start, directive_names(typed)),
            None if before.ends_with('\\') => (start - 1, self.glyphs(typed)),
            None if self.spelling == Spelling::Words => (start, names(typed, " ")),
            None => (start, Vec::new()),
        })
    }
}

impl Helper {
    /// The glyph if the name is whole or has only one ending; else the names, to narrow it down.
    fn glyphs(&self, typed: &str) -> Vec<Pair> {
        let mut found = matching(typed);
        if found.iter().any(|(name, _)| *name == typed) {
            found.retain(|(name, _)| *name == typed);
        }
        let is_decided = found.len() == 1;
        let candidate = |(name, glyphs): (&str, String)| Pair {
            display: format!("{glyphs} {name}"),
            replacement: match self.spelling {
                _ if !is_decided => format!("\\{name}"),
                // Among words, `#` would start a comment, and only commands may be glyphs.
                Spelling::Words if super::lines::name_of_glyph(&glyphs).is_none() => name.into(),
                _ => glyphs,
            },
        };
        found.into_iter().map(candidate).collect()
    }
}

/// Names and their glyphs.
fn matching(typed: &str) -> Vec<(&'static str, String)> {
    let keywords = KEYWORDS.map(|(name, byte)| (name, code_page::to_glyphs(&[byte])));
    let commands = VOCABULARY.words().map(|it| (it.name, it.code.glyphs()));
    let all = commands.chain(keywords);
    all.filter(|(name, _)| name.starts_with(typed))
        .sorted()
        .collect()
}

fn names(typed: &str, ending: &str) -> Vec<Pair> {
    let candidate = |(name, _): (&str, String)| Pair {
        display: name.into(),
        replacement: format!("{name}{ending}"),
    };
    matching(typed).into_iter().map(candidate).collect()
}

fn directive_names(typed: &str) -> Vec<Pair> {
    let found = directives::listed().filter(|it| it.name.starts_with(typed));
    let candidate = |directive: &directives::Directive| Pair {
        display: format!(":{}", directive.name),
        replacement: format!("{} ", directive.name),
    };
    found.map(candidate).collect()
}
