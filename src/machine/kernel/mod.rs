//! A program with loops or recursion, compiled once to code that works on registers.
//!
//! Literals, shuffles and names vanish, and a block becomes jumps. Machine integers are worked on
//! in place, and any other value goes straight from its register to the command's row.

mod blocks;
mod compile;
mod execute;
mod frames;
mod registers;
mod rows;
mod step;

use std::cell::RefCell;

use self::registers::Memory;
use self::step::{Register, Step};
use super::{Body, Instruction, Machine, Owner, Traits};
use crate::value::{Fault, Result, Value, meter};

#[cfg(test)]
pub use step::Operation;

/// One of the language's own registers, which a kernel keeps in one of its own while it runs.
#[derive(Clone, Copy, PartialEq)]
enum Variable {
    Register,
    Numbered(usize, Owner),
}

/// For a number, a string and a list.
type Functions = [Option<fn(&Value) -> Result<Value>>; 3];

pub(super) struct Kernel {
    steps: Vec<Step>,
    /// The instructions that the steps come from, for their rows and to take the blame.
    sites: Vec<Instruction>,
    /// For each call, the registers that it must keep.
    kept: Vec<Vec<Register>>,
    /// For each step that runs a command of one argument, its functions.
    unary: Vec<Functions>,
    variables: Vec<(Register, Variable)>,
    /// The registers from this one up hold variables, and constants that stay from run to run.
    first_fixed: usize,
    /// The steps to charge on entry.
    cost: usize,
    memory: RefCell<Memory>,
}

impl Kernel {
    #[inline(always)]
    fn site(&self, step: &Step) -> &Instruction {
        &self.sites[usize::from(step.site)]
    }

    #[cold]
    #[inline(never)]
    fn blame(
        &self,
        machine: &mut Machine,
        step: &Step,
        fault: Fault,
        arguments: &[Value],
    ) -> Fault {
        machine.state.stack.extend_from_slice(arguments);
        machine.blame(self.site(step), fault, arguments.len())
    }
}

impl Machine {
    /// `None` if the program has no kernel, or none that suits the present state.
    pub(super) fn run_kernel(&mut self, program: &Body) -> Option<Result<()>> {
        let repeats = program.traits.has_any(Traits::LOOPS.with(Traits::CALLS));
        let compile = || repeats.then(|| compile::compile(program))?;
        let kernel = program.kernel.get_or_init(compile).as_ref()?;
        // Only the rows report a clash between a name and a number.
        let may_clash = |&(_, variable): &(_, Variable)| match variable {
            Variable::Numbered(number, owner) => self.state.clashes(number, owner),
            Variable::Register => false,
        };
        if kernel.variables.iter().any(may_clash) {
            return None;
        }
        let memory = &mut *kernel.memory.borrow_mut();
        let outer = (self.floor, self.function, self.held.len());
        self.trade_variables(kernel, memory);
        let ran = meter::spend(kernel.cost).and_then(|()| memory.run(self, kernel));
        self.trade_variables(kernel, memory);
        if ran.is_err() {
            memory.clear(kernel.first_fixed);
            (self.floor, self.function) = (outer.0, outer.1);
            self.drop_held(outer.2);
        }
        Some(ran)
    }

    /// Swaps the variables into the kernel's registers, or back again.
    fn trade_variables(&mut self, kernel: &Kernel, memory: &mut Memory) {
        for &(register, variable) in &kernel.variables {
            let was_set = memory.forget_setting(register);
            let home = match variable {
                Variable::Register => Some(&mut self.state.register),
                Variable::Numbered(number, owner) if was_set => Some(self.state.own(number, owner)),
                Variable::Numbered(number, _) => self.state.numbered.get_mut(number),
            };
            if let Some(home) = home {
                std::mem::swap(home, &mut memory[register]);
            }
        }
    }
}
