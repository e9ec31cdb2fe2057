//! The offset of every 32nd character, so that text outside ASCII is indexed in constant time.

use std::collections::VecDeque;

use crate::value::Result;
use crate::value::meter::{self, Charge};

pub const STRIDE: usize = 32;

/// Offsets are found only as far as they are needed, and survive changes at either end.
#[derive(Default)]
pub struct CharOffsets {
    /// These count from the start of the buffer, which may have unused bytes before the text.
    offsets: VecDeque<usize>,
    /// The index of the character at the first offset.
    first: usize,
    charge: Charge,
}

/// The offset after so many characters.
pub fn ahead(text: &str, count: usize) -> usize {
    let found = text.char_indices().nth(count);
    found.map_or(text.len(), |(offset, _)| offset)
}

/// The offset before the last so many characters.
pub fn behind(text: &str, count: usize) -> usize {
    let found = text.char_indices().rev().take(count).last();
    found.map_or(text.len(), |(offset, _)| offset)
}

impl CharOffsets {
    /// The offset of a character, at least a stride in, of the text that starts at `start`.
    pub fn offset(&mut self, buffer: &str, start: usize, index: usize) -> Result<usize> {
        if self.offsets.is_empty() {
            self.offsets.push_back(start);
            self.first = 0;
        }
        while index < self.first {
            self.pay()?;
            (self.offsets).push_front(behind(&buffer[..self.offsets[0]], STRIDE));
            self.first -= STRIDE;
        }
        let after = |offset: usize, count| offset + ahead(&buffer[offset..], count);
        let (mark, rest) = ((index - self.first) / STRIDE, (index - self.first) % STRIDE);
        while self.offsets.len() <= mark {
            self.pay()?;
            (self.offsets).push_back(after(self.offsets[self.offsets.len() - 1], STRIDE));
        }
        Ok(after(self.offsets[mark], rest))
    }

    fn pay(&mut self) -> Result<()> {
        (self.charge).reach(2 * self.offsets.len() * meter::WORD)?;
        meter::spend(STRIDE / 8)
    }

    /// Call this when the text has lost `dropped` characters at its start, and all bytes from `end`
    /// on.
    pub fn cut(&mut self, dropped: usize, end: usize) {
        while self.first < dropped && self.offsets.pop_front().is_some() {
            self.first += STRIDE;
        }
        self.first = self.first.saturating_sub(dropped);
        while self.offsets.pop_back_if(|last| *last > end).is_some() {}
    }

    /// Call this when the text has gained characters at its start.
    pub fn shift(&mut self, added: usize) {
        self.first += added;
    }
}
