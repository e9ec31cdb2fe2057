//! The shortest bytes for a program that grows line by line, as in the REPL.
//!
//! Encoding the whole program again after each line would make a long piped session quadratic.

use super::encode::{EncodedUnit, Encoder, Ending, backwards, units};
use super::{Node, Vocabulary};

#[derive(Clone)]
pub struct Encoding {
    vocabulary: &'static Vocabulary,
    /// For each unit, its forms if more code follows.
    steps: Vec<Vec<EncodedUnit>>,
    /// For each line, the index of its last unit, and that unit's forms if it ends the program.
    lines: Vec<(usize, Vec<EncodedUnit>)>,
}

impl Encoding {
    pub fn new(vocabulary: &'static Vocabulary) -> Self {
        Self {
            vocabulary,
            steps: Vec::new(),
            lines: Vec::new(),
        }
    }

    /// An empty line is not added.
    pub fn push(&mut self, line: &[Node]) {
        let (encoder, units) = (Encoder(self.vocabulary), units(line));
        for (unit, place) in units.iter().zip(1..) {
            let choices = |ending| encoder.choices(unit, ending, self.steps.last());
            if place == units.len() {
                self.lines.push((self.steps.len(), choices(Ending::Final)));
            }
            self.steps.push(choices(Ending::Outermost));
        }
    }

    pub fn pop(&mut self) {
        self.lines.pop();
        (self.steps).truncate(self.lines.last().map_or(0, |(before, _)| before + 1));
    }

    pub fn lines(&self) -> usize {
        self.lines.len()
    }

    pub fn length(&self) -> usize {
        let last = self.lines.last().into_iter().flat_map(|(_, last)| last);
        last.map(|choice| choice.total).min().unwrap_or(0)
    }

    /// The last `most` bytes, or all of them if there are fewer.
    pub fn tail(&self, most: usize) -> Vec<u8> {
        let Some((before, last)) = self.lines.last() else {
            return Vec::new();
        };
        let steps = self.steps[..*before].iter().chain([last]);
        let mut bytes: Vec<u8> = backwards(steps).take(most).collect();
        bytes.reverse();
        bytes
    }
}
