//! Turns instructions into register code, by running them on a stack of register names.

use std::cell::Cell;

use super::{Kernel, Operation, Register, Source, Step};
use crate::machine::{Action, Body, Call, Fast, Instruction, IntOp, Run};
use crate::value::Value;

#[derive(Clone, Copy)]
pub enum Start {
    /// On the current stack, reaching this deep.
    Current(usize),
    /// On its own stack, with only the top as the result.
    Own { arguments: usize, is_pass: bool },
}

/// `None` for anything but integer arithmetic, shuffles, and blocks that keep the stack's depth.
pub(super) fn compile(instructions: &[Instruction], cost: usize, start: Start) -> Option<Kernel> {
    let (takes, is_own, is_pass) = match start {
        Start::Current(takes) => (takes, false, false),
        Start::Own { arguments, is_pass } => (arguments, true, is_pass),
    };
    let mut compiler = Compiler {
        may_take_inputs: is_own,
        cost,
        ..Compiler::default()
    };
    for place in 0..takes {
        let register = compiler.source(Source::Stack(place))?;
        compiler.stack.push(register);
    }
    if is_pass {
        compiler.items.push(compiler.stack[0]);
    }
    compiler.sequence(instructions)?;
    if is_own {
        compiler.stack = compiler.pop(1)?;
    }
    compiler.emit(Operation::Return, 0, [0, 0])?;
    let first = |register: usize| compiler.constants.get(register).copied().flatten();
    Some(Kernel {
        registers: std::array::from_fn(|register| Cell::new(first(register).unwrap_or(0))),
        steps: compiler.steps,
        sources: compiler.sources,
        takes,
        results: compiler.stack,
    })
}

#[derive(Default)]
struct Compiler {
    steps: Vec<Step>,
    sources: Vec<(Register, Source)>,
    /// One for each register in use: its value, if it is a constant.
    constants: Vec<Option<i64>>,
    stack: Vec<Register>,
    items: Vec<Register>,
    indices: Vec<Register>,
    /// Which input comes next is known only outside loops and branches.
    may_take_inputs: bool,
    inputs_taken: usize,
    /// Not yet put on a step.
    cost: usize,
    /// Steps before this one may be jumped past, so they cannot be rewritten.
    settled: usize,
}

impl Compiler {
    fn allocate(&mut self, constant: Option<i64>) -> Option<Register> {
        self.constants.push(constant);
        Register::try_from(self.constants.len() - 1).ok()
    }

    fn constant(&mut self, number: i64) -> Option<Register> {
        match self.constants.iter().position(|&c| c == Some(number)) {
            Some(register) => Register::try_from(register).ok(),
            None => self.allocate(Some(number)),
        }
    }

    fn source(&mut self, source: Source) -> Option<Register> {
        let register = self.allocate(None)?;
        self.sources.push((register, source));
        Some(register)
    }

    fn next_input(&mut self) -> Option<Register> {
        self.may_take_inputs.then_some(())?;
        self.inputs_taken += 1;
        self.source(Source::NextInput(self.inputs_taken - 1))
    }

    fn pop(&mut self, count: usize) -> Option<Vec<Register>> {
        for place in 0..count.saturating_sub(self.stack.len()) {
            let input = self.next_input()?;
            self.stack.insert(place, input);
        }
        Some(self.stack.split_off(self.stack.len() - count))
    }

    /// Gives the step's place.
    fn emit(
        &mut self,
        operation: Operation,
        result: Register,
        [left, right]: [Register; 2],
    ) -> Option<usize> {
        let cost = u16::try_from(std::mem::take(&mut self.cost)).ok()?;
        self.steps.push(Step {
            operation,
            result,
            left,
            right,
            target: 0,
            cost,
        });
        Some(self.steps.len() - 1)
    }

    /// The place of the next step, for a jump to land on.
    fn label(&mut self) -> Option<u16> {
        if self.cost > 0 {
            self.emit(Operation::Move, 0, [0, 0])?;
        }
        self.settled = self.steps.len();
        u16::try_from(self.settled).ok()
    }

    fn land(&mut self, jump: usize) -> Option<()> {
        self.steps[jump].target = self.label()?;
        Some(())
    }

    fn sequence(&mut self, instructions: &[Instruction]) -> Option<()> {
        for instruction in instructions {
            match &instruction.action {
                Action::Push(Value::Int(number)) => {
                    let register = self.constant(*number)?;
                    self.stack.push(register);
                }
                Action::Push(_) => return None,
                Action::Call(call) => self.call(call)?,
            }
            (self.stack.len() < 64).then_some(())?;
        }
        Some(())
    }

    fn body(&mut self, body: &Body) -> Option<()> {
        let may_take_inputs = std::mem::take(&mut self.may_take_inputs);
        self.cost += body.steps();
        self.sequence(&body.instructions)?;
        self.may_take_inputs = may_take_inputs;
        Some(())
    }

    fn call(
        &mut self,
        Call {
            command, operands, ..
        }: &Call,
    ) -> Option<()> {
        let arguments = self.pop(command.takes)?;
        let result = match (command.fast, &arguments[..]) {
            (Fast::Binary(operation), &[left, right]) => self.arithmetic(operation, left, right)?,
            (Fast::Twice(operation), &[only]) => self.arithmetic(operation, only, only)?,
            (Fast::Right(operation, right), &[left]) => {
                let right = self.constant(right)?;
                self.arithmetic(operation, left, right)?
            }
            (Fast::Left(left, operation), &[right]) => {
                let left = self.constant(left)?;
                self.arithmetic(operation, left, right)?
            }
            (Fast::Item(outwards), _) => match self.items.iter().rev().nth(outwards) {
                Some(&item) => item,
                None => self.source(Source::Item(outwards - self.items.len()))?,
            },
            (Fast::Index, _) => match self.indices.last() {
                Some(&index) => self.copy(index)?,
                None => self.source(Source::Index)?,
            },
            (Fast::Input(position), _) => self.source(Source::Input(position))?,
            (Fast::NextInput, _) => self.next_input()?,
            (Fast::If, &[condition]) => {
                return self.branches(condition, &operands[0], &operands[1]);
            }
            (Fast::While, _) => return self.while_loop(&operands[0], &operands[1]),
            (Fast::For, &[count]) => return self.for_loop(count, &operands[0]),
            _ => {
                let Run::Shuffle(order) = command.overloads[0].run else {
                    return None;
                };
                (self.stack).extend(order.iter().map(|&place| arguments[usize::from(place)]));
                return Some(());
            }
        };
        self.stack.push(result);
        Some(())
    }

    fn arithmetic(
        &mut self,
        operation: IntOp,
        left: Register,
        right: Register,
    ) -> Option<Register> {
        let constant = self.constants[usize::from(right)];
        let power_of_two = constant.filter(|&number| number > 0 && number.count_ones() == 1);
        let shift = |power: i64| i64::from(power.trailing_zeros());
        let (operation, right) = match (operation, power_of_two) {
            (IntOp::Add, _) => (Operation::Add, right),
            (IntOp::Sub, _) => (Operation::Sub, right),
            (IntOp::Mul, _) => (Operation::Mul, right),
            (IntOp::BitAnd, _) => (Operation::Mask, right),
            (IntOp::Mod, Some(power)) => (Operation::Mask, self.constant(power - 1)?),
            (IntOp::FloorDiv, Some(power)) => (Operation::Shift, self.constant(shift(power))?),
            (IntOp::Div, Some(power)) => (Operation::ExactShift, self.constant(shift(power))?),
            (other, _) => (Operation::Other(other), right),
        };
        let result = self.allocate(None)?;
        self.emit(operation, result, [left, right])?;
        Some(result)
    }

    fn copy(&mut self, register: Register) -> Option<Register> {
        let copy = self.allocate(None)?;
        self.emit(Operation::Move, copy, [register, register])?;
        Some(copy)
    }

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
    fn jump_unless(&mut self, condition: Register) -> Option<usize> {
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

    fn branches(&mut self, condition: Register, then: &Body, otherwise: &Body) -> Option<()> {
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

    fn while_loop(&mut self, condition: &Body, body: &Body) -> Option<()> {
        let is_counted = mentions_index(condition) || mentions_index(body);
        self.counted_loop(is_counted, |compiler, _| {
            compiler.body(condition)?;
            let condition = compiler.stack.pop()?;
            let exit = (compiler.jump_unless(condition)?, compiler.stack.clone());
            compiler.body(body).map(|()| exit)
        })
    }

    fn for_loop(&mut self, count: Register, body: &Body) -> Option<()> {
        let (count, one) = (self.copy(count)?, self.constant(1)?);
        self.counted_loop(true, |compiler, index| {
            let jump = compiler.emit(Operation::JumpUnlessLess, 0, [index, count])?;
            let exit = (jump, compiler.stack.clone());
            compiler.label()?;
            let item = compiler.arithmetic(IntOp::Add, index, one)?;
            compiler.items.push(item);
            compiler.body(body)?;
            compiler.items.pop().map(|_| exit)
        })
    }

    /// `pass` gets the index's register, and gives the jump that leaves and the stack there.
    fn counted_loop(
        &mut self,
        is_counted: bool,
        pass: impl FnOnce(&mut Self, Register) -> Option<(usize, Vec<Register>)>,
    ) -> Option<()> {
        let homes = self.own_registers()?;
        let (zero, one) = (self.constant(0)?, self.constant(1)?);
        let index = self.copy(zero)?;
        self.indices.push(index);
        let top = self.label()?;
        let (exit, stack) = pass(self, index)?;
        self.move_to(&homes)?;
        if is_counted {
            self.emit(Operation::Add, index, [index, one])?;
        }
        let repeat = self.emit(Operation::Repeat, 0, [0, 0])?;
        self.steps[repeat].target = top;
        self.indices.pop();
        self.stack = stack;
        self.land(exit)
    }
}

fn mentions_index(body: &Body) -> bool {
    body.instructions.iter().any(|each| match &each.action {
        Action::Push(_) => false,
        Action::Call(call) => {
            call.command.fast == Fast::Index
                || call.operands.iter().any(|body| mentions_index(body))
        }
    })
}
