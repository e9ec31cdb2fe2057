//! The loops and calls that a kernel is running.

use crate::machine::frames::{Function, Outer};
use crate::machine::loops::{Driver, Known};
use crate::value::{Result, Value, Walk};

#[repr(usize)]
pub(super) enum Frame {
    For(Walk),
    Repeat(Outer, Box<dyn Driver>, Memo),
    Own(Outer),
    /// With the caller, and the place of the step that called.
    Call(Outer, Function, usize),
}

/// What a loop with a pure body has learnt.
#[derive(Default)]
pub(super) struct Memo {
    passes: usize,
    known: Option<Box<Known>>,
}

impl Memo {
    /// A shorter loop would not gain what the table costs.
    const LEAST_PASSES: usize = 24;
    /// In bytes. Larger results would hold memory that the program has let go.
    const HEAVIEST: usize = 256;

    /// Ends a pass over an ASCII character, and keeps its result.
    #[inline(never)]
    pub fn advance(
        &mut self,
        driver: &mut dyn Driver,
        item: &mut Value,
        result: Value,
        cost: u16,
    ) -> Result<bool> {
        self.passes += 1;
        if self.passes < Self::LEAST_PASSES || result.weight() > Self::HEAVIEST {
            return driver.advance(item, Some(result), &mut Vec::new());
        }
        let nothing = || {
            Box::new(Known {
                results: [const { None }; 128],
                cost,
            })
        };
        let known = self.known.get_or_insert_with(nothing);
        known.results[item.as_ascii().unwrap_or(0)] = Some(result.clone());
        driver.advance_past(known, item, result)
    }
}
