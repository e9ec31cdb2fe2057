//! The steps that run a command of up to three arguments and one result.

use super::code::Kernel;
use super::step::{KernelStep, Operation};
use super::workspace::Workspace;
use crate::machine::command::kind;
use crate::machine::{Command, Machine, Run, coverage};
use crate::value::{Result, Value, meter};

impl Workspace {
    #[inline(never)]
    pub(super) fn row(
        &mut self,
        machine: &mut Machine,
        kernel: &Kernel,
        step: &KernelStep,
    ) -> Result<()> {
        let Some(command) = step.row else {
            return Ok(());
        };
        let (left, right) = (&self[step.arguments[0]], &self[step.arguments[1]]);
        let overload = match command.takes {
            1 => command.overload([left]),
            2 => command.overload([left, right]),
            _ => None,
        };
        let result = match overload.map(|it| &it.run) {
            Some(Run::One(run)) => run(left),
            Some(Run::Two(run)) => run(left, right),
            None if command.takes == 1 && !command.may_change(left) => command.of_one(left),
            run => return self.row_in_place(machine, kernel, step, command, run),
        };
        self.end_row(machine, kernel, step, result)
    }

    #[inline(always)]
    pub(super) fn unary(
        &mut self,
        machine: &mut Machine,
        kernel: &Kernel,
        step: &KernelStep,
        table: u16,
    ) -> Result<()> {
        let only = &self[step.arguments[0]];
        match kernel.unary[usize::from(table)][kind(only)] {
            Some(run) => self.end_row(machine, kernel, step, run(only)),
            None => self.row(machine, kernel, step),
        }
    }

    /// Stores the result of a row that has only borrowed its arguments.
    #[inline(always)]
    fn end_row(
        &mut self,
        machine: &mut Machine,
        kernel: &Kernel,
        step: &KernelStep,
        result: Result<Value>,
    ) -> Result<()> {
        match result {
            Ok(result) if meter::is_paid_up() => self.conclude(step, result),
            other => return self.end_row_slowly(machine, kernel, step, other),
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn end_row_slowly(
        &mut self,
        machine: &mut Machine,
        kernel: &Kernel,
        step: &KernelStep,
        result: Result<Value>,
    ) -> Result<()> {
        let result = meter::if_paid(result).map_err(|fault| {
            let arguments = step.arguments.map(|it| self[it].clone());
            let count = step.row.map_or(0, |it| it.takes);
            kernel.blame(machine, step, fault, &arguments[..count])
        });
        result.map(|result| self.conclude(step, result))
    }

    /// Runs a row that owns its arguments, and so may change them in place.
    #[inline(always)]
    fn row_in_place(
        &mut self,
        machine: &mut Machine,
        kernel: &Kernel,
        step: &KernelStep,
        command: &Command,
        run: Option<&Run>,
    ) -> Result<()> {
        let mut fetch = |place| match place < command.takes {
            true => self.fetch(step, place),
            false => Value::Int(0),
        };
        let mut arguments = [fetch(0), fetch(1), fetch(2)];
        let done = match (run, &mut arguments) {
            (Some(Run::EditOne(edit)), [only, ..]) => meter::if_paid(edit(only)),
            (Some(Run::EditTwo(edit)), [left, right, _]) => meter::if_paid(edit(left, right)),
            _ => command.apply(&mut arguments[..command.takes]),
        };
        if let Err(fault) = done {
            return Err(kernel.blame(machine, step, fault, &arguments[..command.takes]));
        }
        let [result, second, third] = &mut arguments;
        self.put(step.result, result.take());
        second.take().discard();
        third.take().discard();
        std::mem::forget(arguments);
        Ok(())
    }

    /// Where the next steps would pop just a list's items, those go straight to their registers.
    /// Gives how many steps that has done.
    #[inline(never)]
    pub(super) fn spill(
        &mut self,
        machine: &mut Machine,
        step: &KernelStep,
        next: &[KernelStep],
    ) -> Result<usize> {
        let sequence = self.fetch(step, 0);
        let done = match (sequence.as_list(), next[0].operation) {
            (Some(items), Operation::Pop(depth @ 1..)) if items.len() == usize::from(depth) => {
                coverage::record("unpacked list", true);
                meter::spend(items.len())?;
                for (item, pop) in items.iter().rev().zip(next) {
                    self.put(pop.result, item.clone());
                }
                items.len()
            }
            _ => machine.push_items(&sequence).map(|()| 0)?,
        };
        sequence.discard();
        Ok(done)
    }

    /// Where the second argument points in the first, if that is a list with items.
    #[inline(always)]
    pub(super) fn index(&self, step: &KernelStep) -> Option<(&[Value], usize)> {
        match (&self[step.arguments[0]], &self[step.arguments[1]]) {
            (Value::List(list), &Value::Int(index)) => match list.items() {
                items if (index as u64) < items.len() as u64 => Some((items, index as usize)),
                items => Some((
                    items,
                    index.checked_rem_euclid(items.len() as i64)? as usize,
                )),
            },
            _ => None,
        }
    }

    /// Takes an item out of the list that is the first argument, so that it can change in place.
    #[inline(never)]
    pub(super) fn lend(&mut self, step: &KernelStep, index: usize) -> Result<()> {
        if let Value::List(list) = &mut self[step.arguments[0]] {
            let item = list.unshare()?.take(index);
            self.put(step.result, item);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn assign(&mut self, step: &KernelStep, index: usize) -> Result<()> {
        if let (Value::List(mut list), item) = (self.fetch(step, 0), self.fetch(step, 2)) {
            list.unshare()?.replace(index, item)?;
            self.put(step.result, list.into());
        }
        Ok(())
    }
}
