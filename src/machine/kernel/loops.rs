//! The loops and calls that a kernel is running.

use super::Kernel;
use super::registers::Registers;
use super::step::Operation;
use crate::machine::bindings::Function;
use crate::machine::block::Driver;
use crate::machine::frames::{MAX_CALL_DEPTH, Outer};
use crate::machine::{Instruction, Machine, Next, paths};
use crate::value::{Limit, Result, Value, Walk, meter, push_onto};

#[repr(usize)]
pub(super) enum Frame {
    For(Walk),
    Repeat(Outer, Box<dyn Driver>, Memo),
    Own(Outer),
    /// With the caller, and the place to go back to.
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
        item: &mut Value, mut result: Value,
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
            result = known.clone();
            meter::spend(cost.into())?;
        }
        Ok(false)
    }
}

#[inline(never)]
pub(super) fn open(machine: &mut Machine, frames: &mut Vec<Frame>, site: &Instruction) -> Result<()> {
    paths::note(site.command().map_or("", |it| it.word.name), true);
    match machine.open(site)? {
        Next::For(items) => push_onto(frames, Frame::For(items)),
        Next::Repeat(driver) => {
            let outer = machine.enter_own_stack(0);
            push_onto(frames, Frame::Repeat(outer, driver, Memo::default()));
        }
        _ => unreachable!("the row has the form of a loop"),
    }
    Ok(())
}

/// Says whether the loop that has just opened has a pass, and gets its arguments.
#[inline(never)]
pub(super) fn start(machine: &mut Machine, first: &mut Value, frames: &mut [Frame]) -> Result<bool> {
    match frames.last_mut() {
        Some(Frame::Repeat(_, driver, _)) => driver.advance(first, None, &mut machine.state.stack),
        _ => Ok(false),
    }
}

/// Gives the frame's result, or 0.
#[inline(never)]
pub(super) fn close(machine: &mut Machine, frames: &mut Vec<Frame>) -> Result<Value> {
    match frames.pop() {
        Some(Frame::Repeat(outer, driver, _)) => {
            machine.leave_own_stack(outer);
            return driver.finish();
        }
        Some(Frame::Own(outer)) => machine.leave_own_stack(outer),
        _ => {}
    }
    Ok(Value::Int(0))
}

impl Kernel {
    /// The caller's registers are held beneath the arguments.
    #[inline(never)]
    pub(super) fn call(
        &self,
        machine: &mut Machine, registers: &mut Registers, frames: &mut Vec<Frame>,
        place: usize,
    ) -> Result<()> {
        let step = &self.steps[place - 1];
let Operation::Call { count, kept, cost } = step.operation else { unreachable!() };
        meter::spend(cost.into())?;
        if frames.len() >= MAX_CALL_DEPTH {
            return Err(Limit::CallDepth(MAX_CALL_DEPTH).into());
        }
        // With the room that the frames' vector keeps to grow into.
        machine.charge_slots(machine.state.stack.len() + machine.held.len() + 8 * frames.len())?;
        let first = registers.fetch(step, 0);
        let second = (count == 2).then(|| registers.fetch(step, 1));
        for &register in &self.kept[usize::from(kept)] {
            push_onto(&mut machine.held, registers[register].take());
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
        push_onto(frames, Frame::Call(outer, caller, place));
        Ok(())
    }

    /// Ends the innermost call, and gives the place to go back to. `None` if there is no call.
    #[inline(never)]
    pub(super) fn leave(
        &self,
        machine: &mut Machine, registers: &mut Registers, frames: &mut Vec<Frame>, top: Option<Value>,
    ) -> Result<Option<usize>> {
        let Some(&Frame::Call(outer, caller, place)) = frames.last() else {
            machine.state.stack.extend(top);
            return Ok(None);
        };
        std::mem::forget(frames.pop());
        let step = &self.steps[place - 1];
        let result = match top {
Some(top) => top,
None => machine.pop()?,
};
        machine.leave_own_stack(outer);
        machine.drop_held(machine.function.start);
        machine.function = caller;
        if let Operation::Call { kept, .. } = step.operation {
            for &register in self.kept[usize::from(kept)].iter().rev() {
                registers.put(register, machine.held.pop().unwrap_or(Value::Int(0)));
            }
        }
        registers.put(step.result, result);
        Ok(Some(place))
    }
}
