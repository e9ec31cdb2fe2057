//! The running block's stack, which the inputs fill from beneath.

use super::Machine;
use crate::value::{Result, Value, meter};

/// A stack this short is not worth charging for.
pub(super) const FREE_SLOTS: usize = 1024;

impl Machine {
    #[inline]
    pub fn stack(&self) -> &[Value] {
        &self.state.stack[self.floor..]
    }

    #[inline]
    pub fn push(&mut self, value: Value) {
        self.state.stack.push(value);
    }

    /// The top of the stack or, if it is empty, the next input.
    #[inline]
    pub fn pop(&mut self) -> Result<Value> {
        if self.state.stack.len() > self.floor
            && let Some(top) = self.state.stack.pop()
        {
            return Ok(top);
        }
        self.next_input()
    }

    /// The top values, deepest first.
    pub fn pop_several(&mut self, count: usize) -> Result<Vec<Value>> {
        self.fill(count)?;
        Ok(self.state.stack.split_off(self.state.stack.len() - count))
    }

    pub fn push_several(&mut self, values: Vec<Value>) -> Result<()> {
        meter::prepare_items(values.len())?;
        self.state.stack.extend(values);
        self.charge_stack()
    }

    /// Puts inputs, in order, beneath the values present until there are enough.
    #[inline]
    pub fn fill(&mut self, count: usize) -> Result<()> {
        match count.saturating_sub(self.state.stack.len() - self.floor) {
            0 => Ok(()),
            missing => self.take_inputs(missing),
        }
    }

    fn take_inputs(&mut self, count: usize) -> Result<()> {
        // A modifier can ask for any number.
        if count > FREE_SLOTS {
            meter::prepare_items(count)?;
        }
        for _ in 0..count {
            let input = self.next_input()?;
            self.push(input);
        }
        // Moves them beneath the values that were there, of which there are mostly none or one.
        match &mut self.state.stack[self.floor..] {
            own if own.len() == count => {}
            [present, input] => std::mem::swap(present, input),
            own => own.rotate_right(count),
        }
        Ok(())
    }

    pub fn next_input(&mut self) -> Result<Value> {
        let input = self.input(self.state.cursor)?;
        self.state.cursor += 1;
        Ok(input)
    }

    /// Replaces the top values by copies of them, given by their places from the deepest.
    #[inline]
    pub(super) fn shuffle(&mut self, count: usize, order: &[u8]) {
        let stack = &mut self.state.stack;
        let start = stack.len() - count;
        for &place in order {
            stack.push(stack[start + usize::from(place)].clone());
        }
        stack.drain(start..start + count);
    }

    /// A body pushes only so many values, so once a body is often enough.
    #[inline]
    pub(super) fn charge_stack(&mut self) -> Result<()> {
        let (slots, charge) = &mut self.charged;
        if self.state.stack.len() > *slots {
            let more = self.state.stack.len() * 5 / 4 - *slots;
            charge.grow(more * size_of::<Value>())?;
            *slots += more;
        }
        Ok(())
    }
}
