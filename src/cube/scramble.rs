//! Random sequences of face turns.

use itertools::Itertools;

use super::Face;
use super::turn::ending;

/// No face comes twice running, and no axis three times. Takes at most three bytes a move.
///
/// `below(n)` gives a random number from 0 to n - 1.
pub fn scramble(length: usize, below: impl FnMut(usize) -> usize) -> String {
    scramble_turns(below)
        .take(length)
        .map(|(letter, ending)| format!("{letter}{ending}"))
        .join(" ")
}

/// The turns of an endless scramble, each as its letter and its ending.
pub fn scramble_turns(
    mut below: impl FnMut(usize) -> usize,
) -> impl Iterator<Item = (char, &'static str)> {
    let mut allowed = Face::ALL.to_vec();
    let mut previous = None;
    std::iter::repeat_with(move || {
        let face = allowed[below(allowed.len())];
        let axis_is_spent = previous.replace(face) == Some(face.opposite());
        allowed.clear();
        allowed.extend(Face::ALL);
        allowed.retain(|&next| next != face && !(axis_is_spent && next == face.opposite()));
        (face.letter(), ending(1 + below(3)))
    })
}
