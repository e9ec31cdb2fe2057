//! A loop with a pure body runs it only once for each ASCII character of a long string.

use crate::machine::loops::{Driver, KnownResults};
use crate::value::{Result, Value};

/// The results that a loop has seen so far.
#[derive(Default)]
pub(super) struct Memo {
    passes: usize,
    known: Option<Box<KnownResults>>,
}

impl Memo {
    /// In a shorter loop, the table would cost more than it saves.
    const LEAST_PASSES: usize = 24;
    /// Results of more bytes are not kept, as they would hold memory that the program has let go.
    const MAX_WEIGHT: usize = 256;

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
        if self.passes < Self::LEAST_PASSES || result.weight() > Self::MAX_WEIGHT {
            return driver.advance(item, Some(result), &mut Vec::new());
        }
        let nothing = || {
            Box::new(KnownResults {
                results: [const { None }; 128],
                cost,
            })
        };
        let known = self.known.get_or_insert_with(nothing);
        known.results[item.as_ascii().unwrap_or(0)] = Some(result.clone());
        driver.advance_past(known, item, result)
    }
}
