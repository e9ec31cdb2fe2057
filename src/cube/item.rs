//! The parts of a move sequence.

use super::turn::Turn;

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
