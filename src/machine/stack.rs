//! The running block's stack, which the inputs fill from beneath.

use super::Machine;
use super::frames::Outer;
use crate::value::{Result, Value, meter, push_onto};

/// A stack this short is not worth charging for.
pub(super) const FREE_SLOTS: usize = 1024;

impl Machine {
    #[inline(always)]
    pub fn stack(&self) -> &[Value] {
        &self.state.stack[self.floor..]
    }

    /// How many loops `item` and `outer-item` can see.
    pub fn loops(&self) -> usize {
        self.passes.len() - self.function.loop_floor
    }

    #[inline(always)]
    pub fn push(&mut self, value: Value) {
        push_onto(&mut self.state.stack, value);
    }

    /// The top of the stack or, if it is empty, the next input.
    #[inline(always)]
    pub fn pop(&mut self) -> Result<Value> {
        if self.state.stack.len() > self.floor
            && let Some(top) = self.state.stack.pop()
        {
            return Ok(top);
        }
        self.pop_input()
    }

    #[inline(never)]
    fn pop_input(&mut self) -> Result<Value> {
        self.next_input()
    }

    /// Pops the top, and gives only whether it is true.
    #[inline(always)]
    pub fn pop_truth(&mut self) -> Result<bool> {
        self.fill(1)?;
        if let [.., Value::Int(top)] = self.state.stack[..] {
            std::mem::forget(self.state.stack.pop());
            return Ok(top != 0);
        }
        let is_true = self.state.stack.last().is_some_and(Value::is_truthy);
        self.drop_top();
        Ok(is_true)
    }

    /// The stack must not be empty.
    #[inline(always)]
    pub(super) fn drop_top(&mut self) {
        if let Some(top) = self.state.stack.pop() {
            top.discard();
        }
    }

    pub fn push_items(&mut self, sequence: &Value) -> Result<()> {
        let Value::List(list) = sequence else {
            return self.push_items(&sequence.to_list()?.into());
        };
        let values = list.items();
        self.prepare_push(values.len())?;
        for piece in values.chunks(1 << 16) {
            piece.iter().for_each(|value| self.push(value.clone()));
            meter::spend(piece.len())?;
        }
        Ok(())
    }

    /// Pushes copies of so many values from the top, which must be there.
    #[inline]
    pub fn duplicate(&mut self, count: usize) -> Result<()> {
        self.prepare_push(count)?;
        let end = self.state.stack.len();
        (end - count..end).for_each(|place| self.push(self.state.stack[place].clone()));
        Ok(())
    }

    #[inline]
    fn prepare_push(&mut self, count: usize) -> Result<()> {
        meter::spend(count)?;
        self.charge_slots(self.state.stack.len() + self.held.len() + count)
    }

    /// Sets so many values from the top, which must be there, aside until the block ends.
    #[inline(always)]
    pub fn hold(&mut self, count: usize) {
        move_top(&mut self.state.stack, &mut self.held, count);
    }

    /// Puts the last so many held values back.
    #[inline(always)]
    pub fn release(&mut self, count: usize) {
        move_top(&mut self.held, &mut self.state.stack, count);
    }

    /// Drops all but so many of the held values.
    #[inline(always)]
    pub(super) fn drop_held(&mut self, kept: usize) {
        while self.held.len() > kept
            && let Some(last) = self.held.pop()
        {
            last.discard();
        }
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

    #[inline(always)]
    pub(super) fn leave_own_stack(&mut self, outer: Outer) {
        self.clear_own_stack();
        (self.floor, self.state.cursor) = (outer.floor, outer.cursor);
    }

    /// As [`Self::leave_own_stack`], but the top, which must be there, comes along.
    #[inline(always)]
    pub(super) fn return_from_own_stack(&mut self, outer: Outer) {
        if self.stack().len() > 1 {
            self.state.stack.swap_remove(self.floor).discard();
            self.floor += 1;
            self.clear_own_stack();
        }
        (self.floor, self.state.cursor) = (outer.floor, outer.cursor);
    }

    /// Puts inputs, in order, beneath the values present until there are enough.
    #[inline(always)]
    pub fn fill(&mut self, count: usize) -> Result<()> {
        match self.state.stack.len() - self.floor {
            present if present >= count => Ok(()),
            present => self.take_inputs(count - present),
        }
    }

    #[inline(never)]
    fn take_inputs(&mut self, count: usize) -> Result<()> {
        // Nearly always, one known input is needed, and the stack has at most one value.
        if let (1, present @ ..2) = (count, self.stack().len())
            && let Some(input) = self.known_input(self.state.cursor)
        {
            let input = input.clone();
            let top = match present {
                0 => input,
                _ => std::mem::replace(&mut self.state.stack[self.floor], input),
            };
            self.state.cursor += 1;
            push_onto(&mut self.state.stack, top);
            return Ok(());
        }
        self.take_several_inputs(count)
    }

    #[inline(never)]
    fn take_several_inputs(&mut self, count: usize) -> Result<()> {
        // A modifier can ask for any number.
        if count > FREE_SLOTS {
            meter::prepare_items(count)?;
        }
        for _ in 0..count {
            let input = self.next_input()?;
            self.push(input);
        }
        if self.stack().len() > count {
            self.state.stack[self.floor..].rotate_right(count);
        }
        Ok(())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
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
            let copy = stack[start + usize::from(place)].clone();
            push_onto(stack, copy);
        }
        stack.drain(start..start + count);
    }

    /// Charges for the stack's memory. Once for each body is enough, as a body's pushes are
    /// bounded.
    #[inline]
    pub(super) fn charge_stack(&mut self) -> Result<()> {
        self.charge_slots(self.state.stack.len() + self.held.len())
    }

    #[inline(always)]
    pub(super) fn charge_slots(&mut self, count: usize) -> Result<()> {
        if count > self.charged_slots {
            let more = count + (count / 4).min(1 << 16);
            self.stack_charge
                .reach((more - FREE_SLOTS).saturating_mul(size_of::<Value>()))?;
            self.charged_slots = more;
        }
        Ok(())
    }
}

#[inline(always)]
fn move_top(from: &mut Vec<Value>, to: &mut Vec<Value>, count: usize) {
    match count {
        1 if let Some(top) = from.pop() => push_onto(to, top),
        _ => to.extend(from.drain(from.len() - count..)),
    }
}
