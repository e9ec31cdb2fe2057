//! A whole function, whose recursion stays inside its kernel.

use super::Compiler;
use crate::machine::kernel::{Operation, Register, Source};
use crate::machine::{Instruction, Op};

/// How a function was called. Its kernel holds only for the same.
#[derive(Clone, Copy, PartialEq)]
pub struct Calling {
    /// They are in the first registers.
    pub arguments: usize,
    /// How many the program has.
    pub inputs: usize,
}

impl Compiler {
    /// Inside a function, the arguments stand in for the first inputs.
    pub(super) fn input(&mut self, position: usize) -> Option<Register> {
        let Some(Calling { arguments, inputs }) = self.calling else {
            return self.source(Source::Input(position));
        };
        match position % arguments.max(inputs) {
            index if index < arguments => Register::try_from(index).ok(),
            index => self.source(Source::Given(index)),
        }
    }

    /// Code after which the function returns. The branches of a last `if` need not meet again, so
    /// they may differ in depth and take inputs.
    pub(super) fn tail(&mut self, code: &[Instruction]) -> Option<()> {
        let Some((last, before)) = code.split_last().filter(|it| matches!(it.0.op, Op::If)) else {
            self.sequence(code)?;
            let [result] = self.pop()?;
            return self.emit(Operation::Leave, 0, [result; 2]).map(drop);
        };
        self.sequence(before)?;
        let ([test], [then, otherwise]) = (self.pop()?, last.operands()) else {
            return None;
        };
        let skip_then = self.jump_unless(test)?;
        let before = (self.stack.clone(), self.inputs_taken);
        self.cost += then.steps();
        self.tail(&then.instructions)?;
        self.land(skip_then)?;
        (self.stack, self.inputs_taken) = before;
        self.cost += otherwise.steps();
        self.tail(&otherwise.instructions)
    }

    pub(super) fn recursion(&mut self, count: usize) -> Option<Register> {
        (self.calling?.arguments == count).then_some(())?;
        let (arguments, result) = (self.pop_several(count)?, self.allocate(None)?);
        self.emit(
            Operation::Call,
            result,
            [arguments[0], arguments[count - 1]],
        )?;
        Some(result)
    }
}
