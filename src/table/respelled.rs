//! Deciding, for a whole column at once, whether its cells are in a post's own `notation`.
//!
//! One cell cannot say: `1e3` is also hexadecimal, and `{}` a string of brackets.

use std::collections::HashMap;

use super::{cell, notation, words};
use crate::value::{self, Value};

/// Bounds what the numbers of one column may grow to.
const MAX_BYTES: usize = 32 << 20;

/// The cells that need it, each with the text that reads as its values.
#[derive(Default)]
pub struct Respelled<'a>(HashMap<&'a str, String>);

impl<'a> Respelled<'a> {
    /// Every cell must then be values. Round brackets around a whole cell hold its inputs, unless
    /// their number varies.
    pub fn inputs(cells: &[&'a str]) -> Self {
        let count = |text: &str| Some(value::read_several(text)?.len());
        let as_tuple = |text: &str| match in_round_brackets(text) {
            Some(inside) if !cell::is_values(text) => {
                notation::rewritten(inside).filter(|it| count(it).is_some_and(|count| count > 1))
            }
            _ => None,
        };
        let spell = |text: &str| {
            as_tuple(text).or_else(|| notation::rewritten(text).filter(|_| !cell::is_values(text)))
        };
        let mut column = Self::of(cells, spell);
        let mut counts = cells.iter().map(|text| count(column.get(text)));
        let first = counts.next();
        let is_ragged = counts.any(|count| Some(count) != first);
        if is_ragged && cells.iter().all(|text| in_round_brackets(text).is_some()) {
            column = Self::of(cells, notation::rewritten);
        }
        let is_read = |text: &&str| text.is_empty() || cell::is_values(column.get(text));
        if cells.iter().all(is_read) {
            column
        } else {
            Self::default()
        }
    }

    /// A few cells may be words, such as `error`.
    pub fn outputs(cells: &[&'a str]) -> Self {
        let spell = |text: &str| notation::rewritten(text).filter(|it| cell::is_value(it));
        let column = Self::of(cells, spell);
        let is_text = |text: &&&str| !text.is_empty() && !cell::is_values(column.get(text));
        let texts: Vec<&&str> = cells.iter().filter(is_text).collect();
        let is_word = |text: &&&str| {
            words::is_prose(text, 1) && !text.chars().all(|it| it.is_ascii_hexdigit())
        };
        if texts.len() * 2 <= cells.len() && texts.iter().all(is_word) {
            column
        } else {
            Self::default()
        }
    }

    fn of(cells: &[&'a str], spell: impl Fn(&str) -> Option<String>) -> Self {
        let (mut column, mut bytes) = (HashMap::new(), 0);
        for &text in cells {
            let Some(plain) = spell(text).filter(|it| cell::is_values(it)) else {
                continue;
            };
            bytes += plain.len();
            if bytes > MAX_BYTES {
                return Self::default();
            }
            column.insert(text, plain);
        }
        // Brackets with nothing in them are a challenge about brackets.
        let has_item =
            |text: &&str| text.contains(|it: char| it.is_numeric() || "\"'".contains(it));
        if !column.keys().any(has_item) {
            column.clear();
        }
        Self(column)
    }

    pub fn get<'b>(&'b self, text: &'b str) -> &'b str {
        self.0.get(text).map_or(text, String::as_str)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn value(&self, text: &str) -> Option<Value> {
        value::read(self.get(text))
    }
}

/// The inside of `(1, (2, 3))`, but not of `(1), (2)`.
fn in_round_brackets(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('(')?.strip_suffix(')')?;
    let mut depth = 0_isize;
    let mut depths = super::mask::quotes(inside)
        .into_bytes()
        .into_iter()
        .map(|byte| {
            depth += isize::from(byte == b'(') - isize::from(byte == b')');
            depth
        });
    depths.all(|depth| depth >= 0).then_some(inside)
}
