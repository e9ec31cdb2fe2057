//! A move sequence as it was written, with its groups and repeats.

use std::ops::Range;

use super::lexer::MAX_TOKENS;
use super::parser::{self, Letters};
use super::turn::Turn;
use super::{Cost, Error};

#[derive(Debug)]
pub struct Moves<'a> {
    pub(super) items: Vec<Item<'a>>,
    pub(super) span: Range<usize>,
}

#[derive(Debug)]
pub(super) struct Item<'a> {
    pub part: Part<'a>,
    /// How many times the part is made; if negative, undone.
    pub amount: i64,
}

#[derive(Debug)]
pub(super) enum Part<'a> {
    Turn(Turn<'a>),
    Group(Vec<Item<'a>>),
    /// `A B A' B'`
    Commutator(Vec<Item<'a>>, Vec<Item<'a>>),
    /// `A B A'`
    Conjugate(Vec<Item<'a>>, Vec<Item<'a>>),
}

impl Item<'_> {
    /// The amount of a turn, as 0 to 3 clockwise quarters.
    pub fn quarters(&self) -> usize {
        self.amount.rem_euclid(4) as usize
    }
}

impl<'a> Moves<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        Self::with(text, Letters::Moves)
    }

    /// Takes every ASCII letter as a move. Enough to invert, simplify or count.
    pub fn parse_any_letters(text: &'a str) -> Result<Self, Error> {
        Self::with(text, Letters::Any)
    }

    /// Covers [`Self::metrics`] too.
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
