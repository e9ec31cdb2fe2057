//! Finds matches, under the meter. The regex crates' own searches cannot be stopped.
//!
//! It backtracks, but never takes one fork at one place twice. So all the matches together take
//! at most the text's length times the pattern's.

use std::ops::Range;

use super::compile::{Pattern, PatternStep};
use crate::value::Result;
use crate::value::meter::{self, Charge};

const UNSET: usize = usize::MAX;

pub struct Matcher<'a> {
    pattern: &'a Pattern,
    text: &'a str,
    /// Where each group starts and ends.
    slots: Vec<usize>,
    /// A bit for each place and fork.
    taken: Vec<u64>,
    /// A step and a place to try next; or, past the steps, a slot and the value to put back.
    pending: Vec<(usize, usize)>,
    charges: [Charge; 2],
    /// Where the last match ended.
    end: Option<usize>,
}

impl<'a> Matcher<'a> {
    pub fn new(pattern: &'a Pattern, text: &'a str) -> Result<Self> {
        let words = meter::saturated((text.len() as u64 + 1) * pattern.forks as u64 / 64 + 1);
        let charges = [Charge::of(words, meter::WORD)?, Charge::default()];
        meter::spend(words / 8)?;
        Ok(Self {
            pattern,
            text,
            slots: vec![UNSET; 2 * pattern.groups.len()],
            taken: vec![0; words],
            pending: Vec::new(),
            charges,
            end: None,
        })
    }

    /// The text of a group in the last match. A group that took no part is empty.
    pub fn group(&self, index: usize) -> &'a str {
        match self.slots.chunks(2).nth(index) {
            Some(&[start, end]) => self.text.get(start..end).unwrap_or_default(),
            _ => "",
        }
    }

    /// The next match. An empty one cannot be where the last ended.
    pub fn next_match(&mut self) -> Result<Option<Range<usize>>> {
        let (text, from) = (self.text, self.end.unwrap_or(0));
        let starts = text[from..].char_indices().map(|(offset, _)| from + offset);
        self.slots.fill(UNSET);
        for start in starts.chain([text.len()]) {
            let Some(end) = self.match_at(start)? else {
                continue;
            };
            // The forks taken beyond its end have all failed, and would again.
            let forks = self.pattern.forks;
            meter::spend(1 + (forks + self.slots.len()) / 8)?;
            for fork in 0..forks {
                let (word, mask) = self.bit(end, fork);
                *word &= !mask;
            }
            if self.end.replace(end) != Some(end) {
                return Ok(Some(start..end));
            }
            self.slots.fill(UNSET);
        }
        Ok(None)
    }

    /// Where it is noted that a fork was taken at a place. There can be over 2^32 such bits.
    #[inline]
    fn bit(&mut self, place: usize, fork: usize) -> (&mut u64, u64) {
        let bit = place as u64 * self.pattern.forks as u64 + fork as u64;
        (&mut self.taken[meter::saturated(bit / 64)], 1 << (bit % 64))
    }

    fn remember(&mut self, entry: (usize, usize)) -> Result<()> {
        if self.pending.len() == self.pending.capacity() {
            let room = self.pending.len() / 2 + 16;
            self.charges[1].reach((self.pending.len() + room) * 2 * meter::WORD)?;
            self.pending.reserve_exact(room);
        }
        self.pending.push(entry);
        Ok(())
    }

    fn match_at(&mut self, start: usize) -> Result<Option<usize>> {
        let (steps, bytes) = (&self.pattern.steps, self.text.as_bytes());
        let (mut step, mut place) = (0, start);
        self.pending.clear();
        loop {
            meter::spend(usize::from(step % 2 == 0))?;
            let next = match &steps[step] {
                PatternStep::Match => return Ok(Some(place)),
                PatternStep::Jump(target) => Some(*target),
                PatternStep::Class(class) => {
                    meter::spend(class.non_ascii.len() / 8)?;
                    let next = self.text[place..].chars().next();
                    next.filter(|&it| class.has(it)).map(|character| {
                        place += character.len_utf8();
                        step + 1
                    })
                }
                PatternStep::Look(holds) => {
                    let before = bytes[..place].last().copied();
                    holds(before, bytes.get(place).copied()).then_some(step + 1)
                }
                PatternStep::Save(slot) => {
                    let old = std::mem::replace(&mut self.slots[*slot], place);
                    self.remember((steps.len() + slot, old))?;
                    Some(step + 1)
                }
                PatternStep::Fork(fork, first, second) => {
                    meter::spend(1)?;
                    let (word, mask) = self.bit(place, *fork);
                    let is_new = std::mem::replace(word, *word | mask) & mask == 0;
                    is_new
                        .then(|| self.remember((*second, place)))
                        .transpose()?
                        .map(|()| *first)
                }
            };
            match next.map(|next| (next, place)).or_else(|| self.backtrack()) {
                Some(next) => (step, place) = next,
                None => return Ok(None),
            }
        }
    }

    fn backtrack(&mut self) -> Option<(usize, usize)> {
        loop {
            let (step, place) = self.pending.pop()?;
            match step.checked_sub(self.pattern.steps.len()) {
                Some(slot) => self.slots[slot] = place,
                None => return Some((step, place)),
            }
        }
    }
}
