//! Suggests what an unknown word was meant to be.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::index::{self, Topic};
use crate::syntax::code_page::KEYWORDS;
use crate::syntax::{Diagnostic, Span, Token};

/// The help for an unknown word that is like no other.
pub const LOOK_IT_UP: &str = "`antgolf commands QUERY` finds commands by meaning";
const MOST_SUGGESTED: usize = 3;

/// Gives help to the unknown words among the tokens. `known` are the names of earlier lines.
pub fn advise(tokens: &mut [(Token, Span)], source: &str, known: &[String]) {
    let mut names: BTreeSet<&str> = known.iter().map(String::as_str).collect();
    // Looking for suggestions is slow, and only the first few errors are shown.
    let mut left = Diagnostic::MOST;
    for (token, span) in tokens {
        let text = source.get(span.clone()).unwrap_or_default();
        match token {
            Token::Name { is_set: true, .. } => drop(names.insert(&text[1..])),
            Token::Error(error)
                if left > 0 && text.starts_with(|c: char| c.is_ascii_alphabetic()) =>
            {
                left -= 1;
                error.help = Some(match &suggestions(text, &names)[..] {
                    [] => LOOK_IT_UP.into(),
                    words => format!("did you mean `{}`?", words.join("` or `")),
                });
            }
            _ => {}
        }
    }
}

/// The user's own names come first, then what the word means elsewhere, then what it looks like.
fn suggestions<'a>(typed: &str, names: &BTreeSet<&'a str>) -> Vec<&'a str> {
    let typed = &typed[..typed.floor_char_boundary(40)];
    let word = |entry: Topic| -> Option<&'a str> { entry.word() };
    let words =
        |found: Vec<(Topic, _)>| found.into_iter().filter_map(|it| word(it.0)).collect_vec();
    let found = index::look_up(typed);
    let aliased = words(index::aliased(typed, true));
    let found = found.into_iter().filter_map(|it| word(it.entry));
    let (aliased, related): (Vec<_>, Vec<_>) = found.partition(|it| aliased.contains(it));
    let all = Topic::all().filter_map(word).chain(KEYWORDS.map(|it| it.0));
    let choices = [aliased, misspelt(typed, all), related];
    let best = choices
        .into_iter()
        .find(|it| !it.is_empty())
        .unwrap_or_default();
    let own = misspelt(typed, names.iter().copied());
    own.into_iter()
        .chain(best)
        .unique()
        .take(MOST_SUGGESTED)
        .collect()
}

/// The words that are the fewest typos away from what was typed, if those are few for its length.
fn misspelt<'a>(typed: &str, words: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let (typed, most) = (
        typed.replace('_', "-").to_lowercase(),
        (typed.len() / 4).max(1),
    );
    let near = words.filter(|word| word.len().abs_diff(typed.len()) <= most);
    let near = near.map(|word| (strsim::osa_distance(&typed, &word.to_lowercase()), word));
    let mut near = near
        .filter(|&(typos, _)| typos <= most)
        .min_set_by_key(|it| it.0);
    // A typo is rarely in the first letter.
    near.sort_unstable_by_key(|&(_, word)| (word.bytes().next() != typed.bytes().next(), word));
    near.into_iter().map(|it| it.1).collect()
}
