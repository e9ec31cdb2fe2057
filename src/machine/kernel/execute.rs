//! The loop that runs a kernel's steps.
//!
//! All but the smallest steps are calls, which leaves the processor's registers to the loop.

use super::code::Kernel;
use super::step::{KernelStep, Operation};
use super::workspace::{KernelFrame, Workspace};
use crate::machine::{IntOp, Machine};
use crate::value::{Cause, Result, Value, meter};

impl Workspace {
    #[inline(never)]
    pub(super) fn run(&mut self, machine: &mut Machine, kernel: &Kernel) -> Result<()> {
        let mut place = 0;
        loop {
            let step = &kernel.steps[place];
            place += 1;
            #[cfg(test)]
            crate::machine::coverage::record(step.operation.into(), true);

            // As `?`, with the blame on the step's instruction.
            macro_rules! attempt {
                ($result:expr) => {
                    match $result {
                        Ok(value) => value,
                        Err(fault) => return Err(kernel.blame(machine, step, fault, &[])),
                    }
                };
            }
            // Charges for the block that comes next, and goes there if it is elsewhere.
            macro_rules! enter {
                ($cost:expr $(, $jump:expr)?) => {{
                    attempt!(meter::spend($cost.into()));
                    $(place = $jump.target.into();)?
                }};
            }
            // Puts the result of an easy case in its register, or else runs the row.
            macro_rules! or_row {
                ($result:expr) => {
                    match $result {
                        Some(result) => self.put(step.result, Value::from(result)),
                        None => attempt!(self.row(machine, kernel, step)),
                    }
                };
            }

            // The same, with floats as a second easy case.
            macro_rules! arithmetic {
                ($integers:expr, $on_floats:expr, $floats:expr) => {
                    match self.combine(step, $integers) {
                        Some(result) => self.put(step.result, Value::Int(result)),
                        None => or_row!(self.combine_floats(step, $floats).filter(|_| $on_floats)),
                    }
                };
            }

            match step.operation {
                Operation::Add { on_floats } => {
                    arithmetic!(i64::checked_add, on_floats, |a, b| a + b)
                }
                Operation::Sub { on_floats } => {
                    arithmetic!(i64::checked_sub, on_floats, |a, b| a - b)
                }
                Operation::SubFrom => or_row!(self.combine(step, |a, b| b.checked_sub(a))),
                Operation::Mul { on_floats } => {
                    arithmetic!(i64::checked_mul, on_floats, |a, b| a * b)
                }
                Operation::Mod => or_row!(self.combine(step, |a, b| IntOp::Mod.apply(a, b))),
                Operation::Mask => or_row!(self.combine(step, |a, b| Some(a & (b - 1)))),
                Operation::Shift => {
                    or_row!(self.combine(step, |a, b| Some(a >> b.trailing_zeros())))
                }
                Operation::ExactShift => {
                    let exact = |a, b: i64| (a & (b - 1) == 0).then(|| a >> b.trailing_zeros());
                    or_row!(self.combine(step, exact));
                }
                Operation::Compare(orders) => or_row!(self.compare(step, orders)),
                Operation::Test(orders) => {
                    let branch = &kernel.steps[place];
                    match (self.compare(step, orders), branch.operation) {
                        (Some(true), Operation::Branch { costs }) => {
                            enter!(costs[0]);
                            place += 1;
                        }
                        (Some(false), Operation::Branch { costs }) => enter!(costs[1], branch),
                        _ => attempt!(self.row(machine, kernel, step)),
                    }
                }
                Operation::Integer(operation) => {
                    or_row!(self.combine(step, |a, b| operation.apply(a, b)))
                }
                Operation::Function => {
                    or_row!(self.combine(step, |a, b| step.row?.op.by_function(a, b)));
                }
                Operation::At => {
                    match self.index(step).map(|(items, index)| items[index].clone()) {
                        Some(item) => self.conclude(step, item),
                        None => attempt!(self.row(machine, kernel, step)),
                    }
                }
                Operation::Assign => match self.index(step) {
                    Some((_, index)) => attempt!(self.assign(step, index)),
                    None => attempt!(self.row(machine, kernel, step)),
                },
                Operation::Unary(table) => attempt!(self.unary(machine, kernel, step, table)),
                Operation::Row => attempt!(self.row(machine, kernel, step)),
                Operation::Lend { cost } => match self.index(step) {
                    Some((_, index)) => {
                        attempt!(meter::spend(cost.into()).and_then(|()| self.lend(step, index)))
                    }
                    None => place = step.target.into(),
                },
                Operation::Move => {
                    let value = self.fetch(step, 0);
                    self.put(step.result, value);
                }
                Operation::Set => {
                    let value = self.fetch(step, 0);
                    self.set(step.result, value);
                }
                Operation::Drop => self.release(step, 0),
                Operation::Input(position) => {
                    self.put(step.result, attempt!(machine.input(position.into())))
                }
                Operation::Push => {
                    machine.push(self.fetch(step, 0));
                    attempt!(machine.charge_stack());
                }
                Operation::Pop(depth) => {
                    if depth > 1 {
                        attempt!(machine.fill(depth.into()));
                    }
                    self.put(step.result, attempt!(machine.pop()));
                }
                Operation::Spill => {
                    place += attempt!(self.spill(machine, step, &kernel.steps[place..]))
                }
                Operation::Jump { cost } => enter!(cost, step),
                Operation::Branch { costs } => {
                    let is_true = self[step.arguments[0]].is_truthy();
                    self.release(step, 0);
                    match is_true {
                        true => enter!(costs[0]),
                        false => enter!(costs[1], step),
                    }
                }
                Operation::Open => attempt!(self.open(machine, kernel.site(step))),
                Operation::Next { cost } => {
                    if attempt!(self.next(step)) {
                        enter!(cost, step);
                    }
                }
                Operation::Start { cost } => match attempt!(self.start(machine, step)) {
                    true => enter!(cost),
                    false => place = step.target.into(),
                },
                Operation::Pass { cost, .. } => {
                    if attempt!(self.pass(machine, step)) {
                        enter!(cost, step);
                    }
                }
                Operation::Reset => self.reset(machine),
                Operation::Close => attempt!(self.close(machine, step)),
                Operation::Call { .. } => {
                    attempt!(self.call(machine, kernel, place - 1));
                    place = step.target.into();
                }
                Operation::Return { is_break, .. } => {
                    match attempt!(self.leave(machine, kernel, step)) {
                        Some(back) => place = back,
                        None if is_break => return Err(Cause::Break.into()),
                        None => return Ok(()),
                    }
                }
                Operation::Perform(_)
                | Operation::Insert
                | Operation::Enter
                | Operation::Gather
                | Operation::Pair
                | Operation::Same => {
                    attempt!(self.run_other(machine, kernel, step));
                }
            }
        }
    }

    #[inline(never)]
    fn run_other(
        &mut self,
        machine: &mut Machine,
        kernel: &Kernel,
        step: &KernelStep,
    ) -> Result<()> {
        match step.operation {
            Operation::Perform(count) => {
                machine.perform_all(&kernel.sites[step.site.into()..][..count.into()])?;
            }
            Operation::Insert => (machine.state.stack).insert(machine.floor, self.fetch(step, 0)),
            Operation::Enter => self
                .frames
                .push(KernelFrame::Own(machine.enter_own_stack(0))),
            Operation::Gather => machine.gather()?,
            Operation::Pair => {
                let pair = Value::pair(self.fetch(step, 0), self.fetch(step, 1))?;
                self.put(step.result, pair);
            }
            Operation::Same => {
                let is_same = self[step.arguments[0]] == self[step.arguments[1]];
                self.conclude(step, is_same.into());
            }
            _ => unreachable!("the loop runs the rest"),
        }
        meter::spend(0)
    }
}
