//! Sequences made from a sequence: its inverse and its simplest form, written out in full.

use std::collections::HashMap;
use std::fmt::Write;

use super::item::{Item, Part};
use super::turn::{Turn, ending};
use super::{Cost, Error, Moves};

const MAX_LENGTH: u64 = 1_000_000;

/// A turn and its clockwise quarters, 0 to 3.
type Move<'a> = (&'a Turn<'a>, usize);

impl Moves<'_> {
    pub fn inverse(&self) -> Result<String, Error> {
        let mut moves = self.written_out()?;
        invert(&mut moves);
        Ok(spell(&moves))
    }

    /// Merges moves of the same layers that have only parallel moves between them. A merged move
    /// keeps the place and the spelling of the first.
    pub fn simplified(&self) -> Result<String, Error> {
        let mut kept: Vec<Move> = Vec::new();
        // Stretches of `kept` on one axis: where each starts, and how many of its moves are not 0.
        let mut runs: Vec<(usize, usize)> = Vec::new();
        let mut places = HashMap::new();
        for (turn, quarters) in self.written_out()? {
            let (start, mut live) = runs
                .pop_if(|(start, _)| kept[*start].0.layers.axis() == turn.layers.axis())
                .unwrap_or((kept.len(), 0));
            let place = *places.entry((start, turn.layers)).or_insert_with(|| {
                kept.push((turn, 0));
                kept.len() - 1
            });
            let total = &mut kept[place].1;
            live -= usize::from(*total != 0);
            *total = (*total + quarters) % 4;
            live += usize::from(*total != 0);
            if live > 0 {
                runs.push((start, live));
            } else {
                for (turn, _) in kept.drain(start..) {
                    places.remove(&(start, turn.layers));
                }
            }
        }
        Ok(spell(&kept))
    }

    /// Gives the cost of [`Self::inverse`] or [`Self::simplified`], and fails as they do.
    pub fn rewriting_cost(&self) -> Result<Cost, Error> {
        match self.length() {
            length @ ..=MAX_LENGTH => Ok(Cost::of(length, 100, 192)),
            _ => {
                let message = format!("written out, this sequence has over {MAX_LENGTH} moves");
                Err(Error::new(self.span.clone(), message))
            }
        }
    }

    fn written_out(&self) -> Result<Vec<Move<'_>>, Error> {
        self.rewriting_cost()?;
        let mut moves = Vec::new();
        write_out(&self.items, &mut moves);
        Ok(moves)
    }
}

/// Visits each item once and copies the rest, so that repeating nothing takes no time.
fn write_out<'a>(items: &'a [Item], moves: &mut Vec<Move<'a>>) {
    for item in items.iter().filter(|item| item.amount != 0) {
        let start = moves.len();
        match &item.part {
            Part::Turn(turn) => {
                moves.push((turn, item.quarters()));
                continue;
            }
            Part::Group(body) => write_out(body, moves),
            Part::Commutator(first, second) | Part::Conjugate(first, second) => {
                write_out(first, moves);
                let middle = moves.len();
                write_out(second, moves);
                let end = moves.len();
                let undone = match item.part {
                    Part::Commutator(..) => [start..middle, middle..end],
                    _ => [start..middle, end..end],
                };
                for range in undone {
                    let copy = moves.len();
                    moves.extend_from_within(range);
                    invert(&mut moves[copy..]);
                }
            }
        }
        if item.amount < 0 {
            invert(&mut moves[start..]);
        }
        let once = start..moves.len();
        if !once.is_empty() {
            (1..item.amount.abs()).for_each(|_| moves.extend_from_within(once.clone()));
        }
    }
}

fn invert(moves: &mut [Move]) {
    moves.reverse();
    for (_, quarters) in moves {
        *quarters = (4 - *quarters) % 4;
    }
}

fn spell(moves: &[Move]) -> String {
    let mut text = String::new();
    for &(turn, quarters) in moves.iter().filter(|(_, quarters)| *quarters != 0) {
        // Writing to a string cannot fail.
        let _ = write!(text, "{turn}{} ", ending(quarters));
    }
    text.pop();
    text
}
