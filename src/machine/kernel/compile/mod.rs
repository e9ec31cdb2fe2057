//! Turns instructions into register code, by running them on a stack of register names.

mod flow;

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

/// Whether these start with a `map` whose list is only added up, and so need never be built.
pub(super) fn is_summed_map(instructions: &[Instruction]) -> bool {
    matches!(instructions, [map, sum, ..] if map.fast() == Fast::Map && sum.fast() == Fast::Sum)
}

#[derive(Default)]
struct Compiler {
    steps: Vec<Step>,
    sources: Vec<(Register, Source)>,
    /// One for each register in use: its value, if it is a constant.
    constants: Vec<Option<i64>>,
    stack: Vec<Register>,
    items: Vec<Register>,
    /// Each loop's pass, counted from 1.
    passes: Vec<Register>,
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

    fn sequence(&mut self, mut instructions: &[Instruction]) -> Option<()> {
        while let [first, rest @ ..] = instructions {
            let is_pair = is_summed_map(instructions);
            match &first.action {
                Action::Push(Value::Int(number)) => {
                    let register = self.constant(*number)?;
                    self.stack.push(register);
                }
                Action::Push(_) => return None,
                Action::Call(call) if is_pair || call.command.fast == Fast::SumMap => {
                    let count = self.pop(1)?[0];
                    self.summing_loop(count, &call.operands[0], is_pair)?;
                }
                Action::Call(call) => self.call(call)?,
            }
            (self.stack.len() < 64).then_some(())?;
            instructions = &rest[usize::from(is_pair)..];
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
            (Fast::Index, _) => match self.passes.last() {
                Some(&pass) => {
                    let one = self.constant(1)?;
                    self.arithmetic(IntOp::Sub, pass, one)?
                }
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
            (IntOp::Mod, _) => (Operation::Mod, right),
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
}
