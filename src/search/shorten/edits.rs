//! Edits to a program's bytes. They know no grammar, so they move closers and split literals too.

use std::ops::Range;

/// The most bytes that are deleted at once.
const LONGEST_DELETED: usize = 64;
/// The most bytes that are moved, or deleted together with a byte elsewhere.
const LONGEST_MOVED: usize = 5;
/// How far apart the two halves of an edit may be.
const NEAR: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Edit {
    /// Deletes a stretch, or a short stretch and one more byte.
    Delete,
    /// A stretch goes elsewhere.
    Move,
    /// One byte becomes another.
    Change,
}

impl Edit {
    /// Visits each result of the edit at one place, for as long as `visit` says to go on.
    pub fn at(self, bytes: &[u8], place: usize, alphabet: &[u8], visit: &mut VisitBytes) -> bool {
        let stretches = |longest: usize| {
            let ends = place + 1..=bytes.len().min(place + longest);
            ends.map(|end| (&bytes[place..end], without(bytes, place..end)))
        };
        match self {
            Self::Delete => {
                stretches(LONGEST_DELETED)
                    .rev()
                    .all(|(_, rest)| visit(&rest))
                    && stretches(LONGEST_MOVED).all(|(_, rest)| less_one(&rest, place, visit))
            }
            Self::Move => stretches(LONGEST_MOVED).all(|(stretch, rest)| {
                let mut targets = near(place, rest.len() + 1).filter(|&target| target != place);
                targets.all(|target| visit(&[&rest[..target], stretch, &rest[target..]].concat()))
            }),
            Self::Change => {
                let mut changed = bytes.to_vec();
                alphabet.iter().all(|&byte| {
                    changed[place] = byte;
                    byte == bytes[place] || visit(&changed)
                })
            }
        }
    }
}

pub type VisitBytes<'a> = dyn FnMut(&[u8]) -> bool + 'a;

/// Visits each result of deleting one byte near a place.
pub fn less_one(bytes: &[u8], place: usize, visit: &mut VisitBytes) -> bool {
    near(place, bytes.len()).all(|gone| visit(&without(bytes, gone..gone + 1)))
}

fn near(place: usize, end: usize) -> Range<usize> {
    place.saturating_sub(NEAR)..end.min(place + NEAR)
}

fn without(bytes: &[u8], gone: Range<usize>) -> Vec<u8> {
    [&bytes[..gone.start], &bytes[gone.end..]].concat()
}
