//! The kinds of cell, and the price of one kind in a column of another.

use itertools::Itertools;

use super::cache::CellCache;
use super::{alternatives, parts, trailing_note};
use crate::table::reading::Price;
use crate::table::text::{mask, words};

/// The order matters: kinds run from free text to data, and are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default, PartialOrd, Ord)]
pub enum CellKind {
    #[default]
    Empty,
    Sentence,
    Picture,
    Text,
    Word,
    /// Values with spaces between.
    Spaced,
    /// Values with commas between.
    Values,
    Named,
    Truth,
    Quoted,
    List,
    Number,
}

impl CellKind {
    pub fn of(text: &str) -> Self {
        thread_local!(static KNOWN: CellCache<CellKind> = CellCache::default());
        KNOWN.with(|known| known.get(text, Self::find))
    }

    fn find(text: &str) -> Self {
        let text = text.trim();
        let text = parts::unwrapped(text).unwrap_or(text);
        let is_number = |text: &str| {
            text.bytes().all(|it| it.is_ascii_digit()) || parts::approximation(text).is_some()
        };
        if text.is_empty() || parts::placeholder(text).is_some() {
            Self::Empty
        } else if is_number(text) {
            Self::Number
        } else if parts::is_data(text) {
            match text.chars().next() {
                _ if mask::nested(text).contains(',') => Self::Values,
                Some('"' | '\'') => Self::Quoted,
                Some('[' | '(' | '{') => Self::List,
                _ => Self::Number,
            }
        } else if words::truth(text).is_some() {
            Self::Truth
        } else if parts::named(text).is_some() {
            Self::Named
        } else if text.contains('\n') {
            Self::Picture
        } else if text.starts_with(['[', '{']) && text.contains(',') && mask::is_whole(text) {
            Self::List
        } else if !text.contains(char::is_whitespace) {
            Self::Word
        } else if parts::spaced(text).all(|it| is_number(it) || parts::is_data(it)) {
            Self::Spaced
        } else if words::prose(text) > 3 {
            Self::Sentence
        } else {
            Self::Text
        }
    }

    /// Finds the kind of a cell that may still end in a note or punctuation, or offer alternatives.
    pub fn of_rough(text: &str) -> Self {
        thread_local!(static KNOWN: CellCache<CellKind> = CellCache::default());
        KNOWN.with(|known| known.get(text, Self::find_rough))
    }

    fn find_rough(text: &str) -> Self {
        let text = trailing_note::split(text).map_or(text, |it| it.cell);
        let first = alternatives::split(text).map_or(text, |parts| parts[0]);
        let bare = first.strip_suffix([',', ';', ':', '.']).map(Self::of);
        let kind = bare
            .filter(|it| it.is_data())
            .unwrap_or_else(|| Self::of(first));
        if kind.is_data() { kind } else { Self::of(text) }
    }

    /// Whether the cell is written as a program would write it, and not as free text.
    pub fn is_data(self) -> bool {
        self >= Self::Spaced
    }

    /// Finds the kind that makes a column least surprising. In a tie, data wins.
    pub fn usual(kinds: impl Iterator<Item = Self>) -> Self {
        let kinds = kinds.filter(|kind| *kind != Self::Empty).sorted_unstable();
        let counts = kinds.dedup_with_count().collect_vec();
        let surprise = |usual: &Self| -> Price {
            let each = counts.iter().map(|it| it.0 * it.1.surprise(*usual));
            each.sum()
        };
        let usual = counts.iter().rev().map(|it| it.1).min_by_key(surprise);
        usual.unwrap_or_default()
    }

    /// The price of a cell of this kind in a column that mostly holds `usual`.
    pub fn surprise(self, usual: Self) -> Price {
        match (self, usual) {
            _ if self == usual => 0,
            (Self::Empty, _) => 1,
            (Self::Number | Self::Values | Self::Spaced, Self::Values | Self::Spaced) => 1,
            (Self::Values | Self::Spaced, Self::Number) => 2,
            (Self::Named, _) | (_, Self::Named) => 4,
            (Self::Picture, Self::Spaced) => 1,
            // One word among values is often `error` or `None`.
            (Self::Word, Self::Spaced) => 2,
            (Self::Word, _) if usual.is_data() => 5,
            _ if self.is_data() && usual.is_data() => 3,
            _ if usual.is_data() => 6,
            (Self::Sentence, Self::Word | Self::Picture) => 3,
            (Self::Number, _) => 2,
            _ if self.is_data() => 3,
            _ => 1,
        }
    }
}
