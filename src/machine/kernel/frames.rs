//! The loops and calls that a kernel is running.

use crate::machine::bindings::Function;
use crate::machine::block::Driver;
use crate::machine::frames::Outer;
use crate::machine::paths;
use crate::value::{Result, Value, Walk, meter};

#[repr(usize)]
pub(super) enum Frame {
    For(Walk),
    Repeat(Outer, Box<dyn Driver>, Memo),
    Own(Outer),
    /// With the caller, and the place of the step that called.
    Call(Outer, Function, usize),
}

/// A pure body's results for the ASCII characters that it has been given.
#[derive(Default)]
pub(super) struct Memo {
    passes: usize,
    results: Option<Box<[Option<Value>; 128]>>,
}

impl Memo {
    /// A shorter loop would not gain what the table costs.
    const LEAST_PASSES: usize = 24;
    /// In bytes. Larger results would hold memory that the program has let go.
    const HEAVIEST: usize = 256;

    /// Ends a pass over a character, and does all the next ones whose results are known.
    #[inline(never)]
    pub fn advance(
        &mut self,
        driver: &mut dyn Driver,
        item: &mut Value,
        mut result: Value,
        cost: u16,
    ) -> Result<bool> {
        self.passes += 1;
        if self.passes >= Self::LEAST_PASSES && result.weight() <= Self::HEAVIEST {
            let results = (self.results).get_or_insert_with(|| Box::new([const { None }; 128]));
            results[item.as_ascii().unwrap_or(0)] = Some(result.clone());
        }
        let no_others = &mut Vec::new();
        while driver.advance(item, Some(result), no_others)? {
            let known = item.as_ascii().zip(self.results.as_deref());
            let Some(known) = known.and_then(|(code, results)| results[code].as_ref()) else {
                return Ok(true);
            };
            paths::note("remembered result", true);
            meter::spend(cost.into())?;
            result = known.clone();
        }
        Ok(false)
    }
}
