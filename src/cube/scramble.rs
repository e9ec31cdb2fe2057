//! Random sequences of face turns.

use super::Face;
use super::turn::ending;

/// No face comes twice running, and no axis three times. Takes at most three bytes a move.
///
/// `below(n)` gives a random number from 0 to n - 1.
pub fn scramble(length: usize, mut below: impl FnMut(usize) -> usize) -> String {
    let mut text = String::new();
    let mut allowed = Face::ALL.to_vec();
    let mut previous = None;
    for _ in 0..length {
        let face = allowed[below(allowed.len())];
        text.push(face.letter());
        text.push_str(ending(1 + below(3)));
        text.push(' ');
        let axis_is_spent = previous.replace(face) == Some(face.opposite());
        allowed.clear();
        allowed.extend(Face::ALL);
        allowed.retain(|&next| next != face && !(axis_is_spent && next == face.opposite()));
    }
    text.pop();
    text
}
