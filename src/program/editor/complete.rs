//! The names that could finish what is being typed.

use itertools::Itertools;
use serde::Serialize;

use super::document::Document;
use crate::commands::{self, VOCABULARY};
use crate::program::{Spelling, index, reference};
use crate::syntax::code_page::{self, KEYWORDS};
use crate::syntax::{Literal, Span, Token};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Completion {
    pub name: String,
    /// Empty for a name of the program's own.
    pub glyphs: String,
    pub summary: String,
    /// The alias that matched what was typed, if the name itself did not.
    pub alias: Option<&'static str>,
}

impl Completion {
    /// The text to insert in this spelling.
    pub fn text(&self, spelling: Spelling) -> &str {
        match spelling {
            Spelling::Words => &self.name,
            _ => &self.glyphs,
        }
    }
}

/// The span to replace and the choices for it, or `None` where no name can stand. Among glyphs, a
/// name is typed after a backslash.
pub fn complete(document: &Document, cursor: usize) -> Option<(Span, Vec<Completion>)> {
    let typed = document.text.get(..cursor)?;
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '-';
    let mut before = typed.trim_end_matches(is_in_name);
    let name = &typed[before.len()..];
    match before.strip_suffix('\\') {
        Some(rest) => before = rest,
        None if document.spelling == Spelling::Words => {}
        None => return None,
    }
    let surrounds = |span: &Span| span.start < before.len() && cursor <= span.end;
    let is_in_string = (document.phrase_before(before.len())).is_some_and(|it| {
        let is_after = cursor == before.len() && cursor == it.span.end;
        matches!(it.token, Token::Literal(Literal::Text(_))) && surrounds(&it.span) && !is_after
    });
    let is_prose = is_in_string || document.tree.comments.iter().any(surrounds);
    if is_prose {
        return None;
    }
    let own = document.names(before.len()).into_iter();
    let own = own
        .filter(|it| it.starts_with(name))
        .map(|name| Completion {
            name,
            glyphs: String::new(),
            summary: "a name".into(),
            alias: None,
        });
    // After `=` a command would be no help.
    let is_setting = before.ends_with('=') && before.len() + name.len() == cursor;
    let commands = completions_of(name).into_iter().filter(|_| !is_setting);
    let all = own.chain(commands).unique_by(|it| it.name.clone());
    Some((before.len()..cursor, all.collect()))
}

/// The names that start with `beginning`, and then the commands that have it as a whole alias. If
/// no name starts with it, an alias need only start with it too.
pub fn completions_of(beginning: &str) -> Vec<Completion> {
    let named = named(beginning);
    let aliased = (beginning.len() > 1).then(|| index::aliased(beginning, !named.is_empty()));
    let aliased = aliased.into_iter().flatten().filter_map(|(entry, alias)| {
        let word = entry.word()?;
        let own = self::named(word).into_iter().find(|it| it.name == word)?;
        Some(Completion {
            alias: Some(alias),
            ..own
        })
    });
    named
        .into_iter()
        .chain(aliased)
        .unique_by(|it| it.name.clone())
        .collect()
}

/// The commands and keywords that start with `beginning`, in alphabetical order.
fn named(beginning: &str) -> Vec<Completion> {
    let keywords = KEYWORDS.iter().filter(|it| it.0.starts_with(beginning));
    let keywords = keywords.map(|&(name, byte, summary)| Completion {
        name: name.into(),
        glyphs: code_page::to_glyphs(&[byte]),
        summary: summary.into(),
        alias: None,
    });
    let words = (VOCABULARY.words()).filter(|word| word.name.starts_with(beginning));
    let commands = words.map(|word| Completion {
        name: word.name.into(),
        glyphs: word.code.glyphs(),
        summary: reference::summary(commands::row(word)),
        alias: None,
    });
    let mut all: Vec<_> = commands.chain(keywords).collect();
    all.sort_by(|left, right| left.name.cmp(&right.name));
    all
}
