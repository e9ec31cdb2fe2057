//! The running block's stack, which the inputs fill from beneath.

use super::Machine;
use super::frames::Outer;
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

    /// Pops the top, and gives only whether it is true.
    #[inline(always)]
    pub fn pop_truth(&mut self) -> Result<bool> {
        self.fill(1)?;
        let is_true = self.state.stack.last().is_some_and(Value::is_truthy);
        self.drop_top();
        Ok(is_true)
    }

    /// For a stack that is not empty.
    #[inline(always)]
    pub(super) fn drop_top(&mut self) {
        match self.state.stack.last() {
            Some(top) if top.is_inline() => std::mem::forget(self.state.stack.pop()),
            _ => drop(self.state.stack.pop()),
        }
    }

    pub fn push_copies(&mut self, values: &[Value]) -> Result<()> {
        self.prepare_push(values.len())?;
        self.state.stack.extend_from_slice(values);
        Ok(())
    }

    /// Pushes copies of so many values from the top, which must be there.
    pub fn duplicate(&mut self, count: usize) -> Result<()> {
        self.prepare_push(count)?;
        let stack = &mut self.state.stack;
        stack.extend_from_within(stack.len() - count..);
        Ok(())
    }

    fn prepare_push(&mut self, count: usize) -> Result<()> {
        meter::spend(count)?;
        self.charge_slots(self.state.stack.len() + self.held.len() + count)
    }

    /// Sets so many values from the top, which must be there, aside until the block ends.
    #[inline]
    pub fn hold(&mut self, count: usize) {
        move_top(&mut self.state.stack, &mut self.held, count);
    }

    /// Puts the last so many held values back.
    #[inline]
    pub fn release(&mut self, count: usize) {
        move_top(&mut self.held, &mut self.state.stack, count);
    }

    /// Drops so many values from beneath the top so many.
    #[inline]
    pub fn drop_beneath(&mut self, dropped: usize, kept: usize) {
        if dropped > 0 {
            let end = self.state.stack.len() - kept;
            self.state.stack.drain(end - dropped..end);
        }
    }

    /// Makes all of the running block's stack one list.
    pub fn gather(&mut self) -> Result<()> {
        let list = Value::collect(self.state.stack.drain(self.floor..))?;
        self.push(list);
        Ok(())
    }

    /// Starts a stack with so many values from the top, which must be there.
    #[inline]
    pub(super) fn enter_own_stack(&mut self, count: usize) -> Outer {
        Outer {
            floor: std::mem::replace(&mut self.floor, self.state.stack.len() - count),
            cursor: self.state.cursor,
        }
    }

    #[inline(always)]
    pub(super) fn clear_own_stack(&mut self) {
        while self.state.stack.len() > self.floor {
            self.drop_top();
        }
    }

    #[inline]
    pub(super) fn leave_own_stack(&mut self, outer: Outer) {
        self.clear_own_stack();
        (self.floor, self.state.cursor) = (outer.floor, outer.cursor);
    }

    /// As [`Self::leave_own_stack`], but the top, which must be there, comes along.
    #[inline]
    pub(super) fn return_from_own_stack(&mut self, outer: Outer) {
        self.drop_beneath(self.stack().len() - 1, 1);
        (self.floor, self.state.cursor) = (outer.floor, outer.cursor);
    }

    /// Puts inputs, in order, beneath the values present until there are enough.
    #[inline]
    pub fn fill(&mut self, count: usize) -> Result<()> {
        match self.state.stack.len() - self.floor {
            present if present >= count => Ok(()),
            present => self.take_inputs(count - present),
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

    #[inline]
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
        self.charge_slots(self.state.stack.len() + self.held.len())
    }

    #[inline(always)]
    fn charge_slots(&mut self, count: usize) -> Result<()> {
        let (slots, charge) = &mut self.charged;
        if count > *slots {
            let more = count + count.min(1 << 16);
            charge.reach((more - FREE_SLOTS).saturating_mul(size_of::<Value>()))?;
            *slots = more;
        }
        Ok(())
    }
}

#[inline(always)]
fn move_top(from: &mut Vec<Value>, to: &mut Vec<Value>, count: usize) {
    match count {
        1 if let Some(top) = from.pop() => to.push(top),
        _ => to.extend(from.drain(from.len() - count..)),
    }
}
