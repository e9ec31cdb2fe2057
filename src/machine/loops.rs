//! The loops that run each pass on a stack of its own, such as `map` and `fold`.

use super::coverage;
use crate::value::{Result, Value, meter};

/// A source of passes, and a sink for their results. In a block, a pass's first argument is `item`.
pub trait Loop: 'static {
    /// Gives the next pass's first argument and pushes any others, unless there is no pass.
    fn start_pass(&mut self, others: &mut Vec<Value>) -> Result<Option<Value>>;

    fn take(&mut self, item: Value, result: Value) -> Result<()>;

    fn finish(self) -> Result<Value>;
}

/// A pure body's results for the ASCII characters that it has been given.
pub struct KnownResults {
    pub(super) results: [Option<Value>; 128],
    /// The steps to charge for each pass.
    pub(super) cost: u16,
}

/// A [`Loop`], as the run loop and the kernels see it.
pub trait Driver {
    /// Takes the item and the result of the pass that has just run, if one has. Then puts the next
    /// pass's first argument in the item's place, and says whether there is such a pass.
    fn advance(
        &mut self,
        first: &mut Value,
        result: Option<Value>,
        others: &mut Vec<Value>,
    ) -> Result<bool>;

    /// As [`Self::advance`], for passes of one argument. It skips the passes whose results are
    /// known.
    fn advance_past(
        &mut self,
        known: &KnownResults,
        first: &mut Value,
        result: Value,
    ) -> Result<bool>;

    fn finish(self: Box<Self>) -> Result<Value>;
}

impl<L: Loop> Driver for L {
    fn advance(
        &mut self,
        first: &mut Value,
        result: Option<Value>,
        others: &mut Vec<Value>,
    ) -> Result<bool> {
        if let Some(result) = result {
            self.take(first.take(), result)?;
        }
        let Some(next) = self.start_pass(others)? else {
            return Ok(false);
        };
        // The item has been taken, so there is nothing to drop.
        std::mem::forget(std::mem::replace(first, next));
        Ok(true)
    }

    fn advance_past(
        &mut self,
        known: &KnownResults,
        first: &mut Value,
        result: Value,
    ) -> Result<bool> {
        let no_others = &mut Vec::new();
        if !self.advance(first, Some(result), no_others)? {
            return Ok(false);
        }
        let mut item = first.take();
        while let Some(Some(result)) = item.as_ascii().map(|code| &known.results[code]) {
            coverage::record("remembered result", true);
            self.take(item, result.clone())?;
            meter::spend(known.cost.into())?;
            match self.start_pass(no_others)? {
                Some(next) => item = next,
                None => return Ok(false),
            }
        }
        first.set(item);
        Ok(true)
    }

    fn finish(self: Box<Self>) -> Result<Value> {
        Loop::finish(*self)
    }
}
