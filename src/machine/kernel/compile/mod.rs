//! Turns instructions into register code, by running them on a stack of register names.

mod flow;
mod function;

use std::cell::Cell;

use self::flow::Term;
pub use self::function::Calling;
use super::{Kernel, Operation, Register, Source, Step};
use crate::machine::{Body, Call, Instruction, IntOp, Op, Reduction};

#[derive(Clone, Copy)]
pub enum Start {
    /// On the current stack, reaching this deep.
    Current(usize),
    /// On its own stack, with only the top as the result.
    Own { arguments: usize, is_pass: bool },
    /// As a function.
    Call(Calling),
}

/// `None` for anything but integer arithmetic, shuffles, and blocks that keep the stack's depth.
pub(super) fn compile(instructions: &[Instruction], cost: usize, start: Start) -> Option<Kernel> {
    let (takes, is_own, is_pass) = match start {
        Start::Current(takes) => (takes, false, false),
        Start::Own { arguments, is_pass } => (arguments, true, is_pass),
        Start::Call(calling) => (calling.arguments, true, false),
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
    if let Start::Call(calling) = start {
        (compiler.calling, compiler.stack) = (Some(calling), Vec::new());
        compiler.tail(instructions)?;
    } else {
        compiler.sequence(instructions)?;
        if is_own {
            compiler.stack = compiler.pop_several(1)?;
        }
        compiler.emit(Operation::Return, 0, [0, 0])?;
    }
    let first = |register: usize| compiler.constants.get(register).copied().flatten();
    let varies = |&it: &Register| first(it.into()).is_none() && Some(it) != compiler.stored;
    let in_use = (0..=Register::MAX).take(compiler.constants.len());
    Some(Kernel {
        registers: std::array::from_fn(|register| Cell::new(first(register).unwrap_or(0))),
        variables: in_use.filter(varies).collect(),
        steps: compiler.steps,
        functions: compiler.functions,
        sources: compiler.sources,
        takes,
        results: compiler.stack,
        stored: compiler.stored,
        calling: compiler.calling,
    })
}

#[derive(Default)]
struct Compiler {
    steps: Vec<Step>,
    functions: Vec<Op>,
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
    stored: Option<Register>,
    calling: Option<Calling>,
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
        match self.calling {
            Some(_) => self.input(self.inputs_taken - 1),
            None => self.source(Source::NextInput(self.inputs_taken - 1)),
        }
    }

    fn stored(&mut self) -> Option<Register> {
        self.stored = self.stored.or_else(|| self.source(Source::Register));
        self.stored
    }

    fn pop<const COUNT: usize>(&mut self) -> Option<[Register; COUNT]> {
        self.pop_several(COUNT)?.try_into().ok()
    }

    fn pop_several(&mut self, count: usize) -> Option<Vec<Register>> {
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

    fn sequence(&mut self, mut code: &[Instruction]) -> Option<()> {
        while let [first, ..] = code {
            let done = self.instruction(first)?;
            (self.stack.len() < 64).then_some(())?;
            code = &code[done..];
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

    /// Gives how many instructions that has done.
    fn instruction(&mut self, instruction: &Instruction) -> Option<usize> {
        let width = usize::from(instruction.width);
        let result = match instruction.op {
            Op::Number(number) => self.constant(number)?,
            Op::Binary(operation) => self
                .pop()
                .and_then(|[a, b]| self.arithmetic(operation, a, b))?,
            Op::Twice(operation) => self
                .pop()
                .and_then(|[a]| self.arithmetic(operation, a, a))?,
            Op::Right(operation, right) => {
                let ([left], right) = (self.pop()?, self.constant(right)?);
                self.arithmetic(operation, left, right)?
            }
            Op::Left(left, operation) => {
                let (left, [right]) = (self.constant(left)?, self.pop()?);
                self.arithmetic(operation, left, right)?
            }
            op @ Op::OfOne(_) => self.pop().and_then(|[only]| self.function(op, [only; 2]))?,
            op @ Op::OfTwo(_) => self.pop().and_then(|both| self.function(op, both))?,
            Op::Item(outwards) => match self.items.iter().rev().nth(outwards) {
                Some(&item) => item,
                None if self.calling.is_some() => self.input(0)?,
                None => self.source(Source::Item(outwards - self.items.len()))?,
            },
            Op::Index => match self.passes.last() {
                Some(&pass) => {
                    let one = self.constant(1)?;
                    self.arithmetic(IntOp::Sub, pass, one)?
                }
                None if self.calling.is_some() => self.constant(0)?,
                None => self.source(Source::Index)?,
            },
            Op::Input(position) => self.input(position)?,
            Op::Recurse => self.recursion(instruction.command()?.takes)?,
            Op::Load | Op::Take => self.stored().and_then(|stored| self.copy(stored))?,
            Op::Store => {
                let ([value], stored) = (self.pop()?, self.stored()?);
                return self.emit(Operation::Move, stored, [value; 2]).map(|_| 1);
            }
            Op::NextInput => self.next_input()?,
            op => return self.structure(op, instruction.call()?),
        };
        self.stack.push(result);
        Some(width)
    }

    /// As [`Self::instruction`], for blocks and shuffles.
    fn structure(&mut self, op: Op, call: &Call) -> Option<usize> {
        const SUM: Reduction = Reduction::Fold(IntOp::Add);
        let arguments = self.pop_several(call.command.takes)?;
        match (op, call.reduction, &arguments[..], &call.operands[..]) {
            (Op::If, _, &[test], [then, otherwise]) => self.branches(test, then, otherwise)?,
            (Op::While, _, _, [test, body]) => self.while_loop(test, body)?,
            (Op::For, _, &[count], [body]) => self.for_loop(count, body)?,
            (Op::SumMap, _, &[count], [body]) => self.summing_loop(count, body, Term::Result)?,
            (Op::Map, Some(SUM), &[count], [body]) => {
                self.emit(Operation::Afford, 0, [count, count])?;
                self.summing_loop(count, body, Term::Result)?;
            }
            (Op::Filter, Some(SUM), &[count], [body]) => {
                self.summing_loop(count, body, Term::ItemIfTrue)?;
            }
            (Op::Filter, Some(Reduction::Count), &[count], [body]) => {
                self.summing_loop(count, body, Term::OneIfTrue)?;
            }
            // The loop after it reads a number as its range.
            (Op::Stream, None, &[count], _) if matches!(call.command.op, Op::Range) => {
                self.emit(Operation::Afford, 0, [count, count])?;
                self.stack.push(count);
            }
            _ => {
                let order = call.command.shuffle()?.iter();
                (self.stack).extend(order.map(|&place| arguments[usize::from(place)]));
            }
        }
        Some(1 + usize::from(call.reduction.is_some()))
    }

    fn function(&mut self, function: Op, arguments: [Register; 2]) -> Option<Register> {
        /// Near the dearest of them, so that the limits are looked at often enough.
        const COST: usize = 4;
        let result = self.allocate(None)?;
        self.cost += COST;
        let step = self.emit(Operation::Function, result, arguments)?;
        self.steps[step].target = u16::try_from(self.functions.len()).ok()?;
        self.functions.push(function);
        Some(result)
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
