//! A move sequence as it was written, with its groups and repeats.

use std::ops::Range;

use super::item::Item;
use super::lexer::MAX_TOKENS;
use super::parser::{self, Letters};
use super::{Cost, Error};

#[derive(Debug)]
pub struct Moves<'a> {
    pub(super) items: Vec<Item<'a>>,
    pub(super) span: Range<usize>,
}

impl<'a> Moves<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        Self::with(text, Letters::Moves)
    }

    /// Takes every ASCII letter as a move, which is enough to invert, simplify or count.
    pub fn parse_any_letters(text: &'a str) -> Result<Self, Error> {
        Self::with(text, Letters::Any)
    }

    /// This cost covers [`Self::metrics`] too.
    pub fn parsing_cost(text: &str) -> Cost {
        let tokens = Cost::of(text.len().min(MAX_TOKENS) as u64, 100, 320);
        Cost {
            steps: tokens.steps + text.len() as u64,
            ..tokens
        }
    }

    fn with(text: &'a str, letters: Letters) -> Result<Self, Error> {
        Ok(Self {
            items: parser::parse(text, letters)?,
            span: 0..text.len(),
        })
    }
}
