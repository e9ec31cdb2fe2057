//! The loop that runs a kernel's steps.

use super::Kernel;
use super::loops::{self, Frame};
use super::registers::Registers;
use super::step::{Operation, Step};
use crate::machine::{Command, Instruction, IntOp, Machine, Run};
use crate::value::{Cause, Fault, Result, Value, meter};

impl Kernel {
    pub(super) fn run(
        &self,
        machine: &mut Machine,
        registers: &mut Registers,
        frames: &mut Vec<Frame>,
    ) -> Result<()> {
        let mut last = &self.steps[0];
        let ran = self.run_steps(machine, registers, frames, &mut last);
        ran.map_err(|fault| machine.blame(self.site(last), fault, 0))
    }

    #[inline(always)]
    fn site(&self, step: &Step) -> &Instruction {
        &self.sites[usize::from(step.site)]
    }

    /// Keeps `last` at the step that is running.
    #[inline(never)]
    fn run_steps<'a>(
        &'a self,
        machine: &mut Machine,
        registers: &mut Registers,
        frames: &mut Vec<Frame>,
        last: &mut &'a Step,
    ) -> Result<()> {
        let from = |place: usize| self.steps[place..].iter();
        let jump = |step: &Step, cost: u16| meter::spend(cost.into()).map(|()| from(step.target.into()));
        let mut code = from(0);
        while let Some(step) = code.next() {
            *last = step;
            #[cfg(test)]
            crate::machine::paths::note(step.operation.into(), true);
            // Each of these goes on to the next step, unless it is left to the row.
            macro_rules! integers {
                ($how:expr) => {
                    if let Some(result) = registers.combine(step, $how) {
                        registers.put(step.result, Value::Int(result));
                        continue;
                    }
                };
            }
            match step.operation {
                Operation::Add => integers!(i64::checked_add),
                Operation::Sub => integers!(i64::checked_sub),
                Operation::SubFrom => integers!(|a, b| b.checked_sub(a)),
                Operation::Mul => integers!(i64::checked_mul),
                Operation::Mod => integers!(|a, b| IntOp::Mod.apply(a, b)),
                Operation::Mask => integers!(|a, b| Some(a & (b - 1))),
                Operation::Shift => integers!(|a, b| Some(a >> b.trailing_zeros())),
                Operation::ExactShift => {
                    integers!(|a, b| (a & (b - 1) == 0).then(|| a >> b.trailing_zeros()));
                }
                Operation::Compare(orders) => {
                    if let Some(is_true) = registers.compare(step, orders) {
                        registers.put(step.result, is_true.into());
                        continue;
                    }
                }
                Operation::Test(orders) => {
                    if let Some(is_true) = registers.compare(step, orders)
                        && let Some(branch) = code.next()
                        && let Operation::Branch { costs } = branch.operation
                    {
                        match is_true {
                            true => meter::spend(costs[0].into())?,
                            false => code = jump(branch, costs[1])?,
                        }
                        continue;
                    }
                }
                Operation::Integer(operation) => integers!(|a, b| operation.apply(a, b)),
                Operation::Function => {
                    /// Near the dearest of them, so that the limits are looked at often enough.
                    const COST: usize = 4;
                    meter::spend(COST)?;
                    integers!(|a, b| step.row?.op.by_function(a, b));
                }
                Operation::Row => {}
                Operation::Move => {
                    let value = registers.fetch(step, 0);
                    registers.put(step.result, value);
                    continue;
                }
                Operation::Set => {
                    let value = registers.fetch(step, 0);
                    registers.set(step.result, value);
                    continue;
                }
                Operation::Drop => {
                    registers.release(step, 0);
                    continue;
                }
                Operation::Input(position) => {
                    registers.put(step.result, machine.input(position.into())?);
                    continue;
                }
                Operation::Push => {
                    machine.push(registers.fetch(step, 0));
                    machine.charge_stack()?;
                    continue;
                }
                Operation::Pop(depth) => {
                    if depth > 1 {
                        machine.fill(depth.into())?;
                    }
                    registers.put(step.result, machine.pop()?);
                    continue;
                }
                Operation::Jump { cost } => {
                    code = jump(step, cost)?;
                    continue;
                }
                Operation::Branch { costs } => {
                    let is_true = registers[step.arguments[0]].is_truthy();
                    registers.release(step, 0);
                    match is_true {
                        true => meter::spend(costs[0].into())?,
                        false => code = jump(step, costs[1])?,
                    }
                    continue;
                }
                Operation::Next { cost } => {
                    if let Some(Frame::For(items)) = frames.last_mut()
                        && let Some(item) = items.advance()?
                    {
                        registers[step.result].set(item);
                        code = jump(step, cost)?;
                    }
                    continue;
                }
                Operation::Start { cost } => {
                    match loops::start(machine, &mut registers[step.result], frames)? {
                        true => meter::spend(cost.into())?,
                        false => code = from(step.target.into()),
                    }
                    continue;
                }
                Operation::Pass { resets, remembers, cost } => {
                    let Some(Frame::Repeat(outer, driver, memo)) = frames.last_mut() else {
                        unreachable!("a pass ends inside its loop")
                    };
                    if resets {
                        machine.clear_own_stack();
                        machine.state.cursor = outer.cursor;
                    }
                    let result = registers.fetch(step, 0);
                    let first = &mut registers[step.result];
                    let goes_on = match remembers && first.as_ascii().is_some() {
                        true => memo.advance(&mut **driver, first, result, cost)?,
                        false => driver.advance(first, Some(result), &mut machine.state.stack)?,
                    };
                    if goes_on {
                        code = jump(step, cost)?;
                    }
                    continue;
                }
                Operation::Call { .. } => {
                    self.call(machine, registers, frames, self.steps.len() - code.len())?;
                    code = from(step.target.into());
                    continue;
                }
                Operation::Return { has_top, is_break } => {
                    let top = has_top.then(|| registers.fetch(step, 0));
                    match self.leave(machine, registers, frames, top)? {
                        Some(place) => code = from(place),
                        None if is_break => return Err(Cause::Break.into()),
                        None => break,
                    }
                    continue;
                }
                Operation::Open => {
                    loops::open(machine, frames, self.site(step))?;
                    continue;
                }
                Operation::Close => {
                    registers.conclude(step, loops::close(machine, frames)?);
                    continue;
                }
                Operation::Spill => {
                    machine.push_items(&registers[step.arguments[0]])?;
                    registers.release(step, 0);
                    continue;
                }
                Operation::Perform(_) | Operation::Gather | Operation::Insert | Operation::Enter | Operation::Pair | Operation::Same => {
                    self.run_seldom(machine, registers, frames, step)?;
                    continue;
                }
            }
            if let Some(command) = step.row {
                self.row(machine, registers, step, command)?;
            }
        }
        Ok(())
    }

    /// The steps that do so much that a call costs them little.
    #[inline(never)]
    fn run_seldom(
        &self,
        machine: &mut Machine,
        registers: &mut Registers,
        frames: &mut Vec<Frame>,
        step: &Step,
    ) -> Result<()> {
        let result = match step.operation {
            Operation::Perform(count) => {
                return machine.perform_all(&self.sites[step.site.into()..][..count.into()]);
            }
            Operation::Gather => return machine.gather(),
            Operation::Insert => {
                (machine.state.stack).insert(machine.floor, registers.fetch(step, 0));
                return Ok(());
            }
            Operation::Enter => {
                frames.push(Frame::Own(machine.enter_own_stack(0)));
                return Ok(());
            }
            Operation::Pair => Value::pair(registers.fetch(step, 0), registers.fetch(step, 1))?,
            Operation::Same => {
                let is_same = registers[step.arguments[0]] == registers[step.arguments[1]];
                meter::paid(Ok(is_same.into()))?
            }
            _ => unreachable!("the loop runs the others"),
        };
        registers.conclude(step, result);
        Ok(())
    }

    /// Runs a command of up to three arguments and one result.
    #[inline(always)]
    fn row(
        &self,
        machine: &mut Machine,
        registers: &mut Registers,
        step: &Step,
        command: &Command,
    ) -> Result<()> {
        let (left, right) = (&registers[step.arguments[0]], &registers[step.arguments[1]]);
        let overload = match command.takes {
            1 => command.overload([left]),
            2 => command.overload([left, right]),
            _ => None,
        };
        let result = match overload.map(|it| &it.run) {
            Some(Run::One(run)) => run(left),
            Some(Run::Two(run)) => run(left, right),
            run => return self.row_in_place(machine, registers, step, command, run),
        };
        let fault = match result {
            Ok(result) => match meter::spend(0) {
                Ok(()) => {
                    registers.conclude(step, result);
                    return Ok(());
                }
                Err(fault) => fault,
            },
            Err(fault) => meter::spend(0).err().unwrap_or(fault),
        };
        Err(self.blame(machine, step, fault, &[left.clone(), right.clone()][..command.takes]))
    }

    /// As [`Self::row`], with arguments of its own that it may change.
    #[inline(never)]
    fn row_in_place(
        &self,
        machine: &mut Machine,
        registers: &mut Registers,
        step: &Step,
        command: &Command,
        run: Option<&Run>,
    ) -> Result<()> {
        let mut fetch = |place| match place < command.takes {
            true => registers.fetch(step, place),
            false => Value::Int(0),
        };
        let mut arguments = [fetch(0), fetch(1), fetch(2)];
        let done = match (run, &mut arguments) {
            (Some(Run::EditTwo(edit)), [left, right, _]) => meter::paid(edit(left, right)),
            _ => command.apply(&mut arguments[..command.takes]),
        };
        if let Err(fault) = done {
            return Err(self.blame(machine, step, fault, &arguments[..command.takes]));
        }
        let [result, second, third] = &mut arguments;
        registers.put(step.result, result.take());
        second.take().discard();
        third.take().discard();
        std::mem::forget(arguments);
        Ok(())
    }

    #[cold]
    fn blame(&self, machine: &mut Machine, step: &Step, fault: Fault, arguments: &[Value]) -> Fault {
        machine.state.stack.extend_from_slice(arguments);
        machine.blame(self.site(step), fault, arguments.len())
    }
}
