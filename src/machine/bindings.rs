//! What `item`, `index` and the inputs are, inside loops and calls.

use super::frames::{Function, Pass};
use super::{Inputs, Limits, Machine};
use crate::value::{Result, Value};

impl Machine {
    #[inline(always)]
    pub(super) fn bind_item(&mut self, item: Value) {
        if let Some(pass) = self.passes.last_mut() {
            // `end_pass` has taken the last item, so there is nothing to drop.
            std::mem::forget(pass.item.replace(item));
        }
    }

    /// Counts the innermost loop's pass, and gives its item back.
    #[inline(always)]
    pub(super) fn end_pass(&mut self) -> Value {
        let item = self.passes.last_mut().and_then(|pass| {
            pass.index += 1;
            pass.item.take()
        });
        item.unwrap_or(Value::Int(0))
    }

    #[inline]
    fn visible_passes(&self) -> impl Iterator<Item = &Pass> {
        self.passes[self.function.loop_floor..].iter().rev()
    }

    #[inline]
    fn argument(&self, position: usize) -> Option<&Value> {
        let Function { start, count, .. } = self.function;
        (position < count).then(|| &self.held[start + position])
    }

    /// As [`Self::item`], but gives `None` if an input would have to be read.
    #[inline(always)]
    pub(super) fn known_item(&self, outwards: usize) -> Option<&Value> {
        if let (0, true) = (outwards, self.passes.len() == self.function.loop_floor) {
            return self.known_input(0);
        }
        let mut items = self.visible_passes().filter_map(|pass| pass.item.as_ref());
        items.nth(outwards).or_else(|| self.known_input(0))
    }

    /// The item of the loop this many out from the innermost, or else the first input.
    pub fn item(&mut self, outwards: usize) -> Result<Value> {
        match self.known_item(outwards) {
            Some(item) => Ok(item.clone()),
            None => self.input(0),
        }
    }

    #[inline]
    pub fn index(&self) -> usize {
        self.visible_passes().next().map_or(0, |pass| pass.index)
    }

    /// A machine on which code runs as it would here, in the midst of these blocks and loops.
    pub fn fork(&mut self, limits: &Limits) -> Result<Self> {
        let count = self.inputs.count()?.max(self.function.count);
        let inputs = (0..count).map(|position| self.input(position));
        let mut fork = Self::new(Inputs::given(inputs.collect::<Result<_>>()?), limits);
        fork.state.clone_from(&self.state);
        fork.state.stack.drain(..self.floor);
        fork.passes = self.passes[self.function.loop_floor..].to_vec();
        Ok(fork)
    }

    /// As [`Self::input`], but may give `None`, and never reads an input.
    #[inline(always)]
    pub(super) fn known_input(&self, position: usize) -> Option<&Value> {
        match self.function.count {
            0 => self.inputs.peek(position),
            count if position < count => self.argument(position),
            count if self.inputs.known_count()? > count => None,
            count => self.argument(position & (count - 1)),
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn input(&mut self, position: usize) -> Result<Value> {
        match self.known_input(position) {
            Some(input) => Ok(input.clone()),
            None => self.find_input(position),
        }
    }

    fn find_input(&mut self, position: usize) -> Result<Value> {
        let count = self.function.count;
        // The arguments count as inputs even where the program was given fewer.
        let index = match count == 0 || self.inputs.locate(count)? == count {
            true => self.inputs.locate(position)?,
            false => position % count,
        };
        match self.argument(index) {
            Some(argument) => Ok(argument.clone()),
            None => self.inputs.get(index),
        }
    }
}
