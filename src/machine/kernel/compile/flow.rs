//! Branches and loops, where paths must agree on the registers that hold the stack.

use super::Compiler;
use crate::machine::kernel::{Operation, Register, Step};
use crate::machine::{Body, IntOp};

#[derive(Clone, Copy)]
pub(super) enum Term {
    Result,
    OneIfTrue,
    ItemIfTrue,
}

impl Compiler {
    /// Gives every value on the stack a register of its own, which later steps may overwrite.
    fn own_registers(&mut self) -> Option<Vec<Register>> {
        let homes = (0..self.stack.len()).map(|_| self.allocate(None));
        let homes: Vec<Register> = homes.collect::<Option<_>>()?;
        self.move_to(&homes)?;
        Some(homes)
    }

    /// Moves the stack into the given registers, where two paths meet.
    fn move_to(&mut self, homes: &[Register]) -> Option<()> {
        (self.stack.len() == homes.len()).then_some(())?;
        loop {
            let mut astray = (0..homes.len()).filter(|&place| self.stack[place] != homes[place]);
            let Some(first) = astray.clone().next() else {
                return Some(());
            };
            match astray.find(|&place| !self.stack.contains(&homes[place])) {
                Some(place) => self.move_one(place, homes[place])?,
                // A cycle, such as a swap, needs a spare register.
                None => {
                    let spare = self.copy(homes[first])?;
                    let users = self.stack.iter_mut().filter(|user| **user == homes[first]);
                    users.for_each(|user| *user = spare);
                }
            }
        }
    }

    /// Where it can, makes the step that computed the value put it in its home.
    fn move_one(&mut self, place: usize, home: Register) -> Option<()> {
        let from = std::mem::replace(&mut self.stack[place], home);
        let is_free = !self.stack.contains(&from) && !self.items.contains(&from);
        let touches =
            |step: &Step, register| [step.result, step.left, step.right].contains(&register);
        let mut recent = self.steps[self.settled..].iter_mut().rev();
        match recent.find(|step| touches(step, from) || touches(step, home)) {
            Some(step) if is_free && from != 0 && step.result == from => step.result = home,
            _ => drop(self.emit(Operation::Move, home, [from, from])?),
        }
        Some(())
    }

    /// Emits a jump, to be landed later, that is taken when the condition is false.
    pub(super) fn jump_unless(&mut self, condition: Register) -> Option<usize> {
        let is_spent = !self.stack.contains(&condition) && !self.items.contains(&condition);
        let last = self.steps[self.settled..].last().copied();
        let fused = last
            .filter(|step| is_spent && step.result == condition)
            .and_then(|step| {
                let (straight, crossed) = ([step.left, step.right], [step.right, step.left]);
                Some(match step.operation {
                    Operation::Other(IntOp::Less) => (Operation::JumpUnlessLess, straight),
                    Operation::Other(IntOp::Greater) => (Operation::JumpUnlessLess, crossed),
                    Operation::Other(IntOp::AtLeast) => (Operation::JumpIfLess, straight),
                    Operation::Other(IntOp::AtMost) => (Operation::JumpIfLess, crossed),
                    Operation::Other(IntOp::Equal) => (Operation::JumpUnlessEqual, straight),
                    Operation::Other(IntOp::Unequal) => (Operation::JumpIfEqual, straight),
                    _ => return None,
                })
            });
        let (operation, arguments) = match fused {
            Some(fused) => {
                self.cost += usize::from(self.steps.pop()?.cost);
                fused
            }
            None => (Operation::JumpIfEqual, [condition, self.constant(0)?]),
        };
        let jump = self.emit(operation, 0, arguments)?;
        self.label()?;
        Some(jump)
    }

    pub(super) fn branches(
        &mut self,
        condition: Register,
        then: &Body,
        otherwise: &Body,
    ) -> Option<()> {
        let skip_then = self.jump_unless(condition)?;
        let before = self.stack.clone();
        self.body(then)?;
        // Values that neither branch can reach stay where they are.
        let reach = then.effect.takes.max(otherwise.effect.takes);
        let untouched = before.len().checked_sub(reach)?;
        let mut homes = before[..untouched].to_vec();
        for _ in untouched..self.stack.len() {
            homes.push(self.allocate(None)?);
        }
        self.move_to(&homes)?;
        let skip_otherwise = self.emit(Operation::Jump, 0, [0, 0])?;
        self.land(skip_then)?;
        self.stack = before;
        self.body(otherwise)?;
        self.move_to(&homes)?;
        self.land(skip_otherwise)
    }

    pub(super) fn while_loop(&mut self, condition: &Body, body: &Body) -> Option<()> {
        let homes = self.own_registers()?;
        let one = self.constant(1)?;
        let pass = self.copy(one)?;
        self.passes.push(pass);
        let top = self.label()?;
        self.body(condition)?;
        let test = self.stack.pop()?;
        let (exit, stack) = (self.jump_unless(test)?, self.stack.clone());
        self.body(body)?;
        self.move_to(&homes)?;
        let endless = self.constant(i64::MAX)?;
        self.stack = stack;
        self.end_loop([pass, endless], top, exit)
    }

    pub(super) fn for_loop(&mut self, count: Register, body: &Body) -> Option<()> {
        self.loop_to(count, |compiler, _| compiler.body(body))
    }

    /// Adds up a term for each pass of a body on its own stack.
    pub(super) fn summing_loop(&mut self, count: Register, body: &Body, term: Term) -> Option<()> {
        let zero = self.constant(0)?;
        let outer = std::mem::replace(&mut self.stack, vec![zero]);
        let inputs = (self.may_take_inputs, self.inputs_taken);
        self.loop_to(count, |compiler, item| {
            let sum = std::mem::replace(&mut compiler.stack, vec![item])[0];
            compiler.may_take_inputs = true;
            compiler.cost += body.steps();
            compiler.sequence(&body.instructions)?;
            let [result] = compiler.pop()?;
            let result = match term {
                Term::Result => result,
                Term::OneIfTrue => compiler.arithmetic(IntOp::Unequal, result, zero)?,
                Term::ItemIfTrue => compiler.arithmetic(IntOp::And, result, item)?,
            };
            compiler.stack = vec![compiler.arithmetic(IntOp::Add, sum, result)?];
            Some(())
        })?;
        (self.may_take_inputs, self.inputs_taken) = inputs;
        self.stack.splice(..0, outer);
        Some(())
    }

    /// `pass` gets the register of the item, which goes from 1 to the count.
    fn loop_to(
        &mut self,
        count: Register,
        pass: impl FnOnce(&mut Self, Register) -> Option<()>,
    ) -> Option<()> {
        let (count, one) = (self.copy(count)?, self.constant(1)?);
        let homes = self.own_registers()?;
        let item = self.copy(one)?;
        let exit = self.emit(Operation::JumpIfLess, 0, [count, one])?;
        let top = self.label()?;
        self.items.push(item);
        self.passes.push(item);
        pass(self, item)?;
        self.move_to(&homes)?;
        self.items.pop();
        self.end_loop([item, count], top, exit)
    }

    fn end_loop(&mut self, [pass, count]: [Register; 2], top: u16, exit: usize) -> Option<()> {
        let repeat = self.emit(Operation::Repeat, pass, [pass, count])?;
        self.steps[repeat].target = top;
        self.passes.pop();
        self.land(exit)
    }
}
