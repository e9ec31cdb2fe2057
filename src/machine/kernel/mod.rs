//! A program with loops or recursion, compiled once to code that works on registers.
//!
//! Literals, shuffles and names vanish, and a block becomes jumps. Machine integers are worked on
//! in place, and any other value goes straight from its register to the command's row.

mod code;
mod compile;
mod control;
mod execute;
mod memo;
mod rows;
mod step;
mod workspace;

use self::code::{Kernel, Variable};
use self::workspace::Workspace;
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
    /// Gives `None` if the program has no kernel, or its kernel cannot run from the present state.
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
        let workspace = &mut *kernel.workspace.borrow_mut();
        let outer = (self.floor, self.function, self.held.len());
        self.swap_variables(kernel, workspace);
        let ran = meter::spend(kernel.cost).and_then(|()| workspace.run(self, kernel));
        self.swap_variables(kernel, workspace);
        if ran.is_err() {
            workspace.clear(kernel.first_fixed);
            (self.floor, self.function) = (outer.0, outer.1);
            self.drop_held(outer.2);
        }
        Some(ran)
    }

    /// Swaps the variables into the kernel's registers, or back again.
    fn swap_variables(&mut self, kernel: &Kernel, workspace: &mut Workspace) {
        for &(register, variable) in &kernel.variables {
            let was_set = workspace.take_was_set(register);
            let home = match variable {
                Variable::Register => Some(&mut self.state.register),
                Variable::Numbered(number, owner) if was_set => Some(self.state.own(number, owner)),
                Variable::Numbered(number, _) => self.state.numbered.get_mut(number),
            };
            if let Some(home) = home {
                std::mem::swap(home, &mut workspace[register]);
            }
        }
    }
}
