//! One move: which layers it turns, and how it was spelt.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use super::error::quoted;
use super::{Error, Face, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Layers {
    /// The layers from the first number to the second, counting the face itself as 1.
    Block(Face, u16, u16),
    Middle(Face),
    All(Face),
    /// A letter that can be inverted, simplified and counted, but turns nothing.
    Unknown(char),
}

impl Layers {
    /// Moves with the same axis can be made in any order.
    pub fn axis(self) -> Result<usize, char> {
        match self {
            Self::Block(face, ..) | Self::Middle(face) | Self::All(face) => Ok(face.axis()),
            Self::Unknown(letter) => Err(letter),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Turn<'a> {
    pub layers: Layers,
    /// The move as written, up to its letter: `3R` in `3Rw2`.
    pub name: &'a str,
    /// The `w` or `W`, which some write after the prime.
    pub wide: Option<char>,
    pub span: Range<usize>,
}

impl Turn<'_> {
    /// Gives the face that sets the direction, and the layers turned, counted from 0 at that face.
    pub fn on(&self, size: Size) -> Result<(Face, RangeInclusive<usize>), Error> {
        let count = size.layers();
        let error = |message| Error::new(self.span.clone(), message);
        match self.layers {
            Layers::Block(_, _, last) if usize::from(last) > count => Err(error(format!(
                "`{self}` turns layer {last}, but a {size} cube has only {count}"
            ))),
            Layers::Block(face, first, last) => {
                Ok((face, usize::from(first) - 1..=usize::from(last) - 1))
            }
            Layers::Middle(_) if count.is_multiple_of(2) => Err(error(format!(
                "`{self}` turns the middle layer, and a {size} cube has none"
            ))
            .help("name an inner layer by its number, as in `2R`")),
            Layers::Middle(face) => Ok((face, count / 2..=count / 2)),
            Layers::All(face) => Ok((face, 0..=count - 1)),
            Layers::Unknown(letter) => Err(not_a_move(self.span.clone(), letter)),
        }
    }
}

impl fmt::Display for Turn<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)?;
        self.wide.map_or(Ok(()), |wide| write!(formatter, "{wide}"))
    }
}

/// The ending of a move of one, two or three clockwise quarter turns.
pub(super) fn ending(quarters: usize) -> &'static str {
    ["", "2", "'"][quarters - 1]
}

pub(super) fn not_a_move(span: Range<usize>, character: char) -> Error {
    let help = match character {
        'w' | 'W' => "`w` widens one of the faces U R F D L B, as in `Rw`",
        'm' | 'e' => "slices are capitals: M, E and S",
        's' => "the slice is a capital S; for the old `Rs`, write `R L'`",
        'a' => "for the old `Ra`, write `R L`",
        '"' | '“' | '”' | '″' => "a half turn is `R2`, and an anticlockwise turn `R'`",
        ';' | '/' => "a commutator is `[R, U]`, a conjugate `[F: R]`, and a comment starts `//`",
        '*' | '×' => "a repeat follows brackets, as in `(R U)*3`",
        '^' | '<' | '>' => "an ant's path is not a sequence of moves",
        _ => "moves are U R F D L B, wide u r f d l b, slices M E S and rotations x y z",
    };
    Error::new(span, format!("{} is not a move", quoted(character))).help(help)
}
