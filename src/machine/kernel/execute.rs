//! The loop that runs a kernel's steps.

use super::Kernel;
use super::loops::{self, Frame};
use super::registers::Registers;
use super::step::{Operation, Step};
use crate::machine::{Instruction, IntOp, Machine, Op, Run};
use crate::value::{Cause, Fault, Result, Value, meter};

impl Kernel {
    #[inline(never)]
    pub(super) fn run(
        &self,
        machine: &mut Machine,
        registers: &mut Registers,
        frames: &mut Vec<Frame>,
    ) -> Result<()> {
        let (steps, mut place) = (&self.steps[..], 0);
        while let Some(step) = steps.get(place) {
            #[cfg(test)]
            crate::machine::paths::note(step.operation.into(), true);
            place += 1;
            if let Err(fault) = self.step(step, &mut place, machine, registers, frames) {
                return Err(machine.blame(self.site(step), fault, 0));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn site(&self, step: &Step) -> &Instruction {
        &self.sites[usize::from(step.site)]
    }

    #[inline(always)]
    fn step(
        &self,
        step: &Step,
        place: &mut usize,
        machine: &mut Machine,
        registers: &mut Registers,
        frames: &mut Vec<Frame>,
    ) -> Result<()> {
        let is_among = |orders: u8, a: i64, b: i64| orders >> (a.cmp(&b) as i8 + 1) & 1;
        let integer = match step.operation {
            Operation::Add => registers.combine(step, i64::checked_add),
            Operation::Sub => registers.combine(step, i64::checked_sub),
            Operation::SubFrom => registers.combine(step, |a, b| b.checked_sub(a)),
            Operation::Mul => registers.combine(step, i64::checked_mul),
            Operation::Mod => registers.combine(step, |a, b| IntOp::Mod.apply(a, b)),
            Operation::Mask => registers.combine(step, |a, b| Some(a & (b - 1))),
            Operation::Shift => registers.combine(step, |a, b| Some(a >> b.trailing_zeros())),
            Operation::ExactShift => registers.combine(step, |a, b| {
                (a & (b - 1) == 0).then(|| a >> b.trailing_zeros())
            }),
            Operation::Compare(orders) => {
                registers.combine(step, |a, b| Some(is_among(orders, a, b).into()))
            }
            Operation::Test(orders) => {
                match registers.combine(step, |a, b| Some(is_among(orders, a, b) == 1)) {
                    Some(is_true) => {
                        *place += 1;
                        return branch(&self.steps[*place - 1], is_true, place);
                    }
                    None => None,
                }
            }
            Operation::Integer(operation) => registers.combine(step, |a, b| operation.apply(a, b)),
            Operation::Function => {
                let integer = registers.combine(step, |a, b| match self.site(step).op {
                    Op::OfOne(function) => function(a),
                    Op::OfTwo(function) => function(a, b),
                    _ => None,
                });
                meter::spend(FUNCTION_COST).map(|()| integer)?
            }
            Operation::Row => None,
            _ => return self.control(step, place, machine, registers, frames),
        };
        match integer {
            Some(integer) => registers.put(step.result, Value::Int(integer)),
            None => row(machine, registers, step, self.site(step))?,
        }
        Ok(())
    }

    /// The steps that have no row to fall back on.
    #[inline(always)]
    fn control(
        &self,
        step: &Step,
        place: &mut usize,
        machine: &mut Machine,
        registers: &mut Registers,
        frames: &mut Vec<Frame>,
    ) -> Result<()> {
        match step.operation {
            Operation::Pair => {
                let pair = Value::pair(registers.fetch(step, 0), registers.fetch(step, 1))?;
                registers.put(step.result, pair);
            }
            Operation::Same => {
                let is_same = registers[step.arguments[0]] == registers[step.arguments[1]];
                (0..2).for_each(|place| registers.release(step, place));
                registers.put(step.result, is_same.into());
                meter::spend(0)?;
            }
            Operation::Move => {
                let value = registers.fetch(step, 0);
                registers.set(step.result, value);
            }
            Operation::Drop => registers.release(step, 0),
            Operation::Input(position) => {
                registers.put(step.result, machine.input(position.into())?);
            }
            Operation::Push => {
                machine.push(registers.fetch(step, 0));
                machine.charge_stack()?;
            }
            Operation::Pop(depth) => {
                machine.fill(depth.into())?;
                registers.put(step.result, machine.pop()?);
            }
            Operation::Perform(count) => {
                machine.perform_all(&self.sites[step.site.into()..][..count.into()])?;
            }
            Operation::Insert => {
                (machine.state.stack).insert(machine.floor, registers.fetch(step, 0));
            }
            Operation::Enter => frames.push(Frame::Own(machine.enter_own_stack(0))),
            Operation::Gather => machine.gather()?,
            Operation::Jump { cost } => return jump(step, cost, place),
            Operation::Branch { .. } => {
                let is_true = registers[step.arguments[0]].is_truthy();
                registers.release(step, 0);
                return branch(step, is_true, place);
            }
            Operation::Open => {
                loops::open(machine, frames, self.site(step))?;
                #[cfg(test)]
                (self.site(step).command())
                    .inspect(|it| crate::machine::paths::note(it.word.name, true));
            }
            Operation::Next { cost } => {
                if let Some(Frame::For(items)) = frames.last_mut()
                    && let Some(item) = items.advance()?
                {
                    registers[step.result].set(item);
                    return jump(step, cost, place);
                }
            }
            Operation::Start { cost } => {
                if let Some(Frame::Repeat(_, driver, _)) = frames.last_mut()
                    && driver.advance(&mut registers[step.result], None, &mut machine.state.stack)?
                {
                    return meter::spend(cost.into());
                }
                *place = step.target.into();
            }
            Operation::Pass {
                resets,
                remembers,
                cost,
            } => {
                let Some(Frame::Repeat(outer, driver, memo)) = frames.last_mut() else {
                    unreachable!("a pass ends inside its loop")
                };
                if resets {
                    machine.clear_own_stack();
                    machine.state.cursor = outer.cursor;
                }
                let mut result = registers.fetch(step, 0);
                let first = &mut registers[step.result];
                let goes_on = if remembers && first.as_ascii().is_some() {
                    memo.advance(&mut **driver, (first, result), cost.into())
                } else {
                    let goes_on = driver.advance(first, Some(&mut result), &mut machine.state.stack);
                    // The driver has taken it.
                    std::mem::forget(result);
                    goes_on
                };
                if goes_on? {
                    return jump(step, cost, place);
                }
            }
            Operation::Close => {
                registers.release(step, 0);
                registers.put(step.result, loops::close(machine, frames)?);
            }
            Operation::Call { count, kept, cost } => {
                self.call((machine, registers, frames), step, (count, kept), *place)?;
                return jump(step, cost, place);
            }
            Operation::Return { is_break } => match frames.last() {
                Some(&Frame::Call(outer, caller, back)) => {
                    std::mem::forget(frames.pop());
                    self.leave((machine, registers), &self.steps[back - 1], (outer, caller))?;
                    *place = back;
                }
                _ if is_break => return Err(Cause::Break.into()),
                _ => *place = usize::MAX,
            },
            _ => {}
        }
        Ok(())
    }
}

/// Near the dearest of them, so that the limits are looked at often enough.
const FUNCTION_COST: usize = 4;

#[inline(always)]
fn jump(step: &Step, cost: u16, place: &mut usize) -> Result<()> {
    *place = step.target.into();
    meter::spend(cost.into())
}

#[inline(always)]
fn branch(step: &Step, is_true: bool, place: &mut usize) -> Result<()> {
    match step.operation {
        Operation::Branch { costs } if is_true => meter::spend(costs[0].into()),
        Operation::Branch { costs } => jump(step, costs[1], place),
        _ => Ok(()),
    }
}

/// Runs a command of up to three arguments and one result.
#[inline(never)]
fn row(
    machine: &mut Machine,
    registers: &mut Registers,
    step: &Step,
    site: &Instruction,
) -> Result<()> {
    let Some(command) = site.command() else {
        return Ok(());
    };
    let [left, right] = [0, 1].map(|place| &registers[step.arguments[place]]);
    let overload = match command.takes {
        1 => command.overload([left]),
        2 => command.overload([left, right]),
        _ => None,
    };
    let lent = match overload.map(|it| &it.run) {
        Some(Run::One(run)) => run(left),
        Some(Run::Two(run)) => run(left, right),
        Some(Run::EditOne(edit)) => {
            let mut only = registers.fetch(step, 0);
            return match meter::paid(edit(&mut only)) {
                Ok(()) => Ok(registers.put(step.result, only)),
                Err(fault) => Err(blame(machine, site, fault, &[only])),
            };
        }
        Some(Run::EditTwo(edit)) => {
            let (mut left, mut right) = (registers.fetch(step, 0), registers.fetch(step, 1));
            if let Err(fault) = meter::paid(edit(&mut left, &mut right)) {
                return Err(blame(machine, site, fault, &[left, right]));
            }
            right.discard();
            return Ok(registers.put(step.result, left));
        }
        _ => {
            (0..command.takes).for_each(|place| machine.push(registers.fetch(step, place)));
            machine.perform(site)?;
            return machine.pop().map(|it| registers.put(step.result, it));
        }
    };
    match meter::paid(lent) {
        Ok(result) => {
            registers.release(step, 0);
            registers.release(step, 1);
            registers.put(step.result, result);
            Ok(())
        }
        Err(fault) => {
            let arguments = [left.clone(), right.clone()];
            Err(blame(machine, site, fault, &arguments[..command.takes]))
        }
    }
}

#[cold]
fn blame(machine: &mut Machine, site: &Instruction, fault: Fault, arguments: &[Value]) -> Fault {
    machine.state.stack.extend_from_slice(arguments);
    machine.blame(site, fault, arguments.len())
}
