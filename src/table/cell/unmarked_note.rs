//! Finds notes that have no mark, by how they differ from the rest of their column.

use std::borrow::Cow;

use itertools::Itertools;

use super::{CellKind, alternatives, parts};
use crate::table::text::{mask, words};

/// Returns the offset at which a note starts in each cell. A note opens in a way that the first
/// cell and most others lack. Each cell is paired with the other side of its case, since text that
/// appears there too is probably data.
pub fn starts(column: &[(&str, Cow<str>)]) -> Vec<Option<usize>> {
    let first = column
        .first()
        .map_or(CellKind::Empty, |it| CellKind::of(it.0));
    let all = column.iter().map(|it| openings(it.0)).collect_vec();
    let counts = all.iter().flatten().counts_by(|it| it.0);
    let has = |openings: &[(char, usize)], kind| openings.iter().any(|it| it.0 == kind);
    let is_rare = |kind| !has(&all[0], kind) && counts[&kind] * 2 <= column.len();
    let end = |at: usize| {
        let ((text, other), own) = (&column[at], &all[at]);
        let &(kind, end) = own.iter().find(|it| it.1 > 0 && is_rare(it.0))?;
        let (kept, rest) = text.split_at(end);
        let is_below = rest.starts_with('\n');
        let lower = other.to_lowercase();
        let is_echo = |word: String| word.len() > 2 && lower.contains(&word);
        let is_note = match kind {
            'a' => (is_below || first.is_data()) && !words::of(rest).take(16).any(is_echo),
            _ if first < CellKind::Word || !rest.contains(char::is_alphanumeric) => false,
            _ => parts::is_data(other) || !has(&openings(other), kind),
        };
        let is_whole = parts::is_data(text) || alternatives::split(text).is_some();
        let is_usual = is_below || CellKind::of(kept).surprise(first) < 3;
        (is_note && is_usual && !is_whole && first != CellKind::Empty).then_some(end)
    };
    (0..column.len()).map(end).collect()
}

/// Returns the first offset at which each kind of note could start. The kind is a space for a gap,
/// `a` for words, or else a punctuation mark.
fn openings(text: &str) -> Vec<(char, usize)> {
    let (mut openings, mut end) = (Vec::new(), 0);
    let is_one_line = !text.contains('\n');
    for part in mask::runs(&mask::nested(text), |it| !it.is_whitespace()) {
        let rest = &text[part.start..text.floor_char_boundary(part.start + 40)];
        let rest = rest.lines().next().unwrap_or_default();
        let is_new = match end {
            0 => rest.starts_with(char::is_alphabetic),
            _ => is_one_line || text[end..part.start].contains('\n'),
        };
        let is_words = is_new && words::prose(rest) > 1 && words::of(rest).any(|it| it.len() > 2);
        let sign = rest.chars().next().filter(|it| "([#<←;=".contains(*it));
        let gap = (part.start > end + 1).then_some(' ');
        let marks = gap.into_iter().chain(sign).filter(|_| is_one_line);
        let kinds = marks.chain(is_words.then_some('a'));
        openings.extend(kinds.map(|kind| (kind, end)));
        end = part.end;
    }
    openings.into_iter().unique_by(|it| it.0).collect()
}
