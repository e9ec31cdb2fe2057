//! The steps that start and end loops and calls.

use super::code::Kernel;
use super::memo::Memo;
use super::step::{KernelStep, Operation};
use super::workspace::{KernelFrame, Workspace};
use crate::machine::frames::{Function, MAX_CALL_DEPTH};
use crate::machine::{Instruction, Machine, Next, coverage};
use crate::value::{Limit, Result, Value, meter, push_onto};

impl Workspace {
    #[inline(never)]
    pub(super) fn open(&mut self, machine: &mut Machine, site: &Instruction) -> Result<()> {
        coverage::record(site.command().map_or("", |it| it.word.name), true);
        match machine.open(site)? {
            Next::For(items) => push_onto(&mut self.frames, KernelFrame::For(items)),
            Next::Repeat(driver) => {
                let outer = machine.enter_own_stack(0);
                push_onto(
                    &mut self.frames,
                    KernelFrame::Repeat(outer, driver, Memo::default()),
                );
            }
            _ => unreachable!("the row has the form of a loop"),
        }
        Ok(())
    }

    /// This and the next two say whether there is another pass.
    #[inline(always)]
    pub(super) fn next(&mut self, step: &KernelStep) -> Result<bool> {
        let Some(KernelFrame::For(items)) = self.frames.last_mut() else {
            unreachable!("a pass ends inside its loop")
        };
        let item = items.advance()?;
        Ok(item
            .map(|it| self.registers[usize::from(step.result)].set(it))
            .is_some())
    }

    #[inline(always)]
    pub(super) fn start(&mut self, machine: &mut Machine, step: &KernelStep) -> Result<bool> {
        let Some(KernelFrame::Repeat(_, driver, _)) = self.frames.last_mut() else {
            unreachable!("the loop has just opened")
        };
        let first = &mut self.registers[usize::from(step.result)];
        driver.advance(first, None, &mut machine.state.stack)
    }

    #[inline(always)]
    pub(super) fn pass(&mut self, machine: &mut Machine, step: &KernelStep) -> Result<bool> {
        let result = self.fetch(step, 0);
        let Some(KernelFrame::Repeat(_, driver, memo)) = self.frames.last_mut() else {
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
        if let Some(KernelFrame::Repeat(outer, ..)) = self.frames.last() {
            machine.clear_own_stack();
            machine.state.cursor = outer.cursor;
        }
    }

    #[inline(never)]
    pub(super) fn close(&mut self, machine: &mut Machine, step: &KernelStep) -> Result<()> {
        self.conclude(step, Value::Int(0));
        match self.frames.pop() {
            Some(KernelFrame::Repeat(outer, driver, _)) => {
                machine.leave_own_stack(outer);
                self.put(step.result, driver.finish()?);
            }
            Some(KernelFrame::Own(outer)) => machine.leave_own_stack(outer),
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
        // Each frame is charged as 8 slots, which covers the vector's spare room.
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
        push_onto(&mut self.frames, KernelFrame::Call(outer, caller, place));
        Ok(())
    }

    /// Ends the innermost call, and gives the place to go on from. `None` if there is no call.
    #[inline(never)]
    pub(super) fn leave(
        &mut self,
        machine: &mut Machine,
        kernel: &Kernel,
        step: &KernelStep,
    ) -> Result<Option<usize>> {
        let has_top = matches!(step.operation, Operation::Return { has_top: true, .. });
        let Some(&KernelFrame::Call(outer, caller, place)) = self.frames.last() else {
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
