//! A compiled program.

use std::cell::RefCell;

use super::step::{KernelStep, Register};
use super::workspace::Workspace;
use crate::machine::{Instruction, Machine, Owner};
use crate::value::{Fault, Result, Value};

pub(super) struct Kernel {
    pub steps: Vec<KernelStep>,
    /// The instructions that the steps come from, for their rows and to take the blame.
    pub sites: Vec<Instruction>,
    /// For each call, the registers that it must keep.
    pub kept: Vec<Vec<Register>>,
    /// For each step that runs a command of one argument, its functions.
    pub unary: Vec<UnaryFunctions>,
    pub variables: Vec<(Register, Variable)>,
    /// The registers from this one up hold variables, and constants that stay from run to run.
    pub first_fixed: usize,
    /// The steps to charge on entry.
    pub cost: usize,
    pub workspace: RefCell<Workspace>,
}

/// A register of the language. While a kernel runs, it keeps the value in a kernel register.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Variable {
    Register,
    Numbered(usize, Owner),
}

/// A command's functions for a number, a string and a list.
pub(super) type UnaryFunctions = [Option<fn(&Value) -> Result<Value>>; 3];

impl Kernel {
    #[inline(always)]
    pub fn site(&self, step: &KernelStep) -> &Instruction {
        &self.sites[usize::from(step.site)]
    }

    #[cold]
    #[inline(never)]
    pub fn blame(
        &self,
        machine: &mut Machine,
        step: &KernelStep,
        fault: Fault,
        arguments: &[Value],
    ) -> Fault {
        machine.state.stack.extend_from_slice(arguments);
        machine.blame(self.site(step), fault, arguments.len())
    }
}
