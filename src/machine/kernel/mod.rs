//! A program with loops or recursion, compiled once to code that works on registers.
//!
//! Literals, shuffles and names vanish, and a block becomes jumps. Machine integers are worked on
//! in place, and any other value goes straight from its register to the command's row.

mod blocks;
mod code;
mod compile;
mod execute;
mod frames;
mod registers;
mod rows;
mod step;

use self::code::{Kernel, Variable};
use self::registers::Memory;
use super::types::Compiled;
use super::{Body, Machine, Traits};
use crate::value::{Result, meter};

#[cfg(test)]
pub use step::Operation;

fn compile_if_it_repeats(program: &Body) -> Option<Compiled> {
    let repeats = program.traits.has_any(Traits::LOOPS.with(Traits::CALLS));
    let kernel = repeats.then(|| compile::compile(program))??;
    Some(Box::new(move |machine| machine.run_compiled(&kernel)))
}

impl Machine {
    /// `None` if the program has no kernel, or none that suits the present state.
    pub(super) fn run_kernel(&mut self, program: &Body) -> Option<Result<()>> {
        let compiled = program
            .kernel
            .get_or_init(|| compile_if_it_repeats(program));
        compiled.as_ref()?(self)
    }

    fn run_compiled(&mut self, kernel: &Kernel) -> Option<Result<()>> {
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
