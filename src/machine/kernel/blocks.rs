//! The steps that start and end loops and calls.

use super::code::Kernel;
use super::frames::{Frame, Memo};
use super::registers::Memory;
use super::step::{Operation, Step};
use crate::machine::frames::{Function, MAX_CALL_DEPTH};
use crate::machine::{Instruction, Machine, Next, paths};
use crate::value::{Limit, Result, Value, meter, push_onto};

impl Memory {
    #[inline(never)]
    pub(super) fn open(&mut self, machine: &mut Machine, site: &Instruction) -> Result<()> {
        paths::note(site.command().map_or("", |it| it.word.name), true);
        match machine.open(site)? {
            Next::For(items) => push_onto(&mut self.frames, Frame::For(items)),
            Next::Repeat(driver) => {
                let outer = machine.enter_own_stack(0);
                push_onto(
                    &mut self.frames,
                    Frame::Repeat(outer, driver, Memo::default()),
                );
            }
            _ => unreachable!("the row has the form of a loop"),
        }
        Ok(())
    }

    /// Here and in the next two, says whether there is another pass.
    #[inline(always)]
    pub(super) fn next(&mut self, step: &Step) -> Result<bool> {
        let Some(Frame::For(items)) = self.frames.last_mut() else {
            unreachable!("a pass ends inside its loop")
        };
        let item = items.advance()?;
        Ok(item
            .map(|it| self.registers[usize::from(step.result)].set(it))
            .is_some())
    }

    #[inline(always)]
    pub(super) fn start(&mut self, machine: &mut Machine, step: &Step) -> Result<bool> {
        let Some(Frame::Repeat(_, driver, _)) = self.frames.last_mut() else {
            unreachable!("the loop has just opened")
        };
        let first = &mut self.registers[usize::from(step.result)];
        driver.advance(first, None, &mut machine.state.stack)
    }

    #[inline(always)]
    pub(super) fn pass(&mut self, machine: &mut Machine, step: &Step) -> Result<bool> {
        let result = self.fetch(step, 0);
        let Some(Frame::Repeat(_, driver, memo)) = self.frames.last_mut() else {
            unreachable!("a pass ends inside its loop")
        };
        let first = &mut self.registers[usize::from(step.result)];
        if first.as_ascii().is_some()
            && let Operation::Pass {
                remembers: true,
                cost,
            } = step.operation
        {
            return memo.advance(&mut **driver, first, result, cost);
        }
        driver.advance(first, Some(result), &mut machine.state.stack)
    }

    #[inline(always)]
    pub(super) fn reset(&self, machine: &mut Machine) {
        if let Some(Frame::Repeat(outer, ..)) = self.frames.last() {
            machine.clear_own_stack();
            machine.state.cursor = outer.cursor;
        }
    }

    #[inline(never)]
    pub(super) fn close(&mut self, machine: &mut Machine, step: &Step) -> Result<()> {
        self.conclude(step, Value::Int(0));
        match self.frames.pop() {
            Some(Frame::Repeat(outer, driver, _)) => {
                machine.leave_own_stack(outer);
                self.put(step.result, driver.finish()?);
            }
            Some(Frame::Own(outer)) => machine.leave_own_stack(outer),
            _ => {}
        }
        Ok(())
    }

    /// The caller's registers are held beneath the arguments.
    #[inline(never)]
    pub(super) fn call(
        &mut self,
        machine: &mut Machine,
        kernel: &Kernel,
        place: usize,
    ) -> Result<()> {
        let (step, depth) = (&kernel.steps[place], self.frames.len());
        let Operation::Call { count, kept, cost } = step.operation else {
            unreachable!("only a call calls")
        };
        if depth >= MAX_CALL_DEPTH {
            return Err(Limit::CallDepth(MAX_CALL_DEPTH).into());
        }
        meter::spend(cost.into())?;
        // With the room that the frames' vector keeps to grow into.
        machine.charge_slots(machine.state.stack.len() + machine.held.len() + 8 * depth)?;
        let first = self.fetch(step, 0);
        let second = (count == 2).then(|| self.fetch(step, 1));
        for &register in &kernel.kept[usize::from(kept)] {
            push_onto(&mut machine.held, self[register].take());
        }
        let callee = Function {
            start: machine.held.len(),
            count: count.into(),
            loop_floor: 0,
        };
        push_onto(&mut machine.held, first);
        if let Some(second) = second {
            push_onto(&mut machine.held, second);
        }
        let outer = machine.enter_own_stack(0);
        machine.state.cursor = 0;
        let caller = std::mem::replace(&mut machine.function, callee);
        push_onto(&mut self.frames, Frame::Call(outer, caller, place));
        Ok(())
    }

    /// Ends the innermost call, and gives the place to go on from. `None` if there is no call.
    #[inline(never)]
    pub(super) fn leave(
        &mut self,
        machine: &mut Machine,
        kernel: &Kernel,
        step: &Step,
    ) -> Result<Option<usize>> {
        let has_top = matches!(step.operation, Operation::Return { has_top: true, .. });
        let Some(&Frame::Call(outer, caller, place)) = self.frames.last() else {
            machine
                .state
                .stack
                .extend(has_top.then(|| self.fetch(step, 0)));
            return Ok(None);
        };
        std::mem::forget(self.frames.pop());
        let result = if has_top {
            self.fetch(step, 0)
        } else {
            machine.pop()?
        };
        machine.leave_own_stack(outer);
        machine.drop_held(machine.function.start);
        machine.function = caller;
        let step = &kernel.steps[place];
        if let Operation::Call { kept, .. } = step.operation {
            for &register in kernel.kept[usize::from(kept)].iter().rev() {
                self.put(register, machine.held.pop().unwrap_or(Value::Int(0)));
            }
        }
        self.put(step.result, result);
        Ok(Some(place + 1))
    }
}
