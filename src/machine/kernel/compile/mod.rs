//! Turns instructions into steps, by running them on a stack of register names.

mod allocation;
mod flow;
mod forms;

use std::cell::RefCell;

use super::code::{Kernel, UnaryFunctions, Variable};
use super::step::{KernelStep, Operation, Register};
use super::workspace::{REGISTER_COUNT, Workspace};
use crate::machine::{Action, Body, Call, Command, Form, Instruction, IntOp, Op, Run, Traits};
use crate::value::Value;

/// Compiling is not charged for, so it is bounded.
const MOST_INSTRUCTIONS: usize = 4096;

/// More values than this in registers are not worth compiling.
const MAX_DEPTH: usize = 100;

/// Gives `None` for a huge program, for `run`, and for a `break` out of a modifier.
pub(super) fn compile(program: &Body) -> Option<Box<Kernel>> {
    (size(program) <= MOST_INSTRUCTIONS).then_some(())?;
    let attempt = |keeps_numbered| {
        let mut compiler = Compiler {
            keeps_numbered,
            ..Compiler::default()
        };
        compiler.function(program).map(|()| compiler)
    };
    let compiler = attempt(true).or_else(|| attempt(false))?;
    let (mut workspace, mut variables) = (Workspace::new(), Vec::new());
    let first_fixed = REGISTER_COUNT - compiler.fixed.len();
    for (register, fixed) in (0..=Register::MAX).rev().zip(compiler.fixed) {
        match fixed {
            Fixed::Constant(value) => workspace.put(register, value),
            Fixed::Variable(variable) => variables.push((register, variable)),
        }
    }
    Some(Box::new(Kernel {
        steps: compiler.steps,
        sites: compiler.sites,
        kept: compiler.kept,
        unary: compiler.unary,
        variables,
        first_fixed,
        cost: cost(program)?.into(),
        workspace: RefCell::new(workspace),
    }))
}

fn size(body: &Body) -> usize {
    let operands = body.instructions.iter().flat_map(Instruction::operands);
    body.steps() + operands.map(|it| size(it)).sum::<usize>()
}

/// The steps to charge on entering a block, with those of the operands that are sure to run.
fn cost(body: &Body) -> Option<u16> {
    let mut sum = u16::try_from(body.steps()).ok()?;
    for instruction in &body.instructions {
        let times = match instruction.op {
            Op::Open(Form::Twice) => 2,
            Op::Open(Form::Keep | Form::Dip | Form::Both) => 1,
            Op::Open(Form::BothPair | Form::Unchanged | Form::List) => 1,
            _ => continue,
        };
        for operand in instruction.operands() {
            sum = sum.checked_add(cost(operand)?.checked_mul(times)?)?;
        }
    }
    Some(sum)
}

enum Fixed {
    Constant(Value),
    Variable(Variable),
}

/// What `break` does.
#[derive(Default)]
enum Exit {
    #[default]
    Return,
    /// Leaves a loop. These are the jumps so far, which will land after the loop.
    Jump(Vec<usize>),
    Unknown,
}

/// What is known inside one function.
#[derive(Default)]
struct FunctionScope {
    stack: Vec<Register>,
    /// Values that the code being compiled cannot reach or change.
    pinned: Vec<Register>,
    items: Vec<Register>,
    indices: Vec<Register>,
    exit: Exit,
    /// The function's first step, and its cost.
    entry: (u16, u16),
}

#[derive(Default)]
struct Compiler {
    steps: Vec<KernelStep>,
    sites: Vec<Instruction>,
    kept: Vec<Vec<Register>>,
    unary: Vec<UnaryFunctions>,
    fixed: Vec<Fixed>,
    /// Variables that will be set before they are next got, so their values can be spent.
    expiring: Vec<Register>,
    /// How many registers have been used from the bottom up.
    temporaries: usize,
    scope: FunctionScope,
    site: u16,
    /// Steps before this one may be jumped past, so they cannot be rewritten.
    settled: usize,
    /// Whether numbered registers are variables. Then every number must be a literal.
    keeps_numbered: bool,
}

impl Compiler {
    fn sequence(&mut self, body: &Body) -> Option<()> {
        let (outer, mut code) = (self.site, &body.instructions[..]);
        while let [first, ..] = code {
            self.site = u16::try_from(self.sites.len()).ok()?;
            self.sites.push(first.rewritten_copy());
            code = &code[self.instruction(code)?..];
            let depth = self.scope.stack.len() + self.scope.pinned.len();
            (depth <= MAX_DEPTH && self.sites.len() <= 2 * MOST_INSTRUCTIONS).then_some(())?;
        }
        self.site = outer;
        Some(())
    }

    /// Compiles the first instruction, with any that are fused to it, and gives how many that was.
    fn instruction(&mut self, code: &[Instruction]) -> Option<usize> {
        let access = access(code).filter(|it| self.keeps_numbered || it.width == 1);
        let call = match (&code[0].action, access) {
            (_, Some(access)) => {
                // The command takes the blame for a missing input, and not its number.
                self.sites[usize::from(self.site)] = code[access.width - 1].clone();
                return self.variable(&access, &code[access.width..]);
            }
            (Action::Call(call), _) => call,
            (Action::Push(value), _) => {
                let constant = self.fix(Fixed::Constant(value.clone()))?;
                self.scope.stack.push(constant);
                return Some(1);
            }
        };
        // A loop or a stream may do the work of the `length` after it.
        let width = call.reduction.map_or(1, |_| code[0].width);
        let FunctionScope { items, indices, .. } = &self.scope;
        match code[0].op {
            Op::Item(outwards) if let Some(&item) = items.iter().nth_back(outwards) => {
                self.scope.stack.push(item);
            }
            Op::Item(_) => drop(self.compute(Operation::Input(0), 0)?),
            Op::Input(position) => drop(self.compute(Operation::Input(position as u8), 0)?),
            Op::Index => {
                let index = indices.last().copied().or_else(|| self.number(0))?;
                self.scope.stack.push(index);
            }
            Op::LoadAt(_) | Op::StoreAt(_) if self.keeps_numbered => return None,
            Op::Break => self.break_out()?,
            Op::Spill => {
                self.need(1)?;
                self.flush(1);
                self.consume(Operation::Spill, 1, 0);
            }
            Op::Stream => {
                let skipped = code[1..width.into()].iter();
                self.sites.extend(skipped.map(Instruction::rewritten_copy));
                self.perform(call, width)?;
            }
            op if call.command.opens() => self.block(op, call)?,
            _ if let Some(order) = call.command.shuffle() => {
                self.need(call.command.takes)?;
                let start = self.scope.stack.len() - call.command.takes;
                for &place in order {
                    (self.scope.stack).push(self.scope.stack[start + usize::from(place)]);
                }
                self.consume(Operation::Drop, call.command.takes, order.len());
            }
            op if call.command.is_function() && call.command.effect(&[]).gives == 1 => {
                self.row(op, call.command)?;
            }
            _ => self.perform(call, 1)?,
        }
        Some(width.into())
    }

    /// Runs instructions by their rows, on the machine's stack.
    fn perform(&mut self, call: &Call, count: u8) -> Option<()> {
        let effect = call.command.effect(&[]);
        let is_uneven = call.command.traits.has_any(Traits::UNEVEN);
        if is_uneven && !matches!(call.command.op, Op::NextInput) {
            self.flush(0);
            self.emit(Operation::Perform(count), &[], 0);
            return Some(());
        }
        self.consume(Operation::Push, effect.takes, 0);
        self.emit(Operation::Perform(count), &[], 0);
        self.pop_results(effect.gives)
    }

    /// Puts values that a row has just pushed on top of those in registers.
    fn pop_results(&mut self, count: usize) -> Option<()> {
        let place = self.scope.stack.len();
        for _ in 0..count {
            let register = self.allocate()?;
            self.emit(Operation::Pop(0), &[], register);
            self.scope.stack.insert(place, register);
        }
        Some(())
    }

    /// A command with one result.
    fn row(&mut self, op: Op, command: &Command) -> Option<()> {
        let takes = command.takes;
        self.need(takes)?;
        let top = *self.scope.stack.last()?;
        let (operation, right) = match op {
            Op::Binary(operation) | Op::Twice(operation) => {
                (self.integer(operation, top, true), None)
            }
            Op::Right(operation, right) => {
                let right = self.number(right)?;
                // The operation matches the row only on integers: `floor`, for example, adds 0.
                (self.integer(operation, right, false), Some(right))
            }
            Op::Left(left, IntOp::Sub) => (Operation::SubFrom, Some(self.number(left)?)),
            Op::At => (Operation::At, None),
            Op::Assign => (Operation::Assign, None),
            Op::OfOne(_) | Op::OfTwo(_) => (Operation::Function, None),
            _ if takes == 1 => {
                self.unary.push(std::array::from_fn(|kind| {
                    match command.fitting(kind)?.run {
                        Run::One(run) => Some(run),
                        _ => None,
                    }
                }));
                (Operation::Unary(self.unary.len() as u16 - 1), None)
            }
            _ => (Operation::Row, None),
        };
        let place = self.compute(operation, takes)?;
        if let Some(right) = right {
            self.steps[place].arguments[1] = right;
        }
        Some(())
    }

    fn integer(&self, operation: IntOp, right: Register, on_floats: bool) -> Operation {
        let constant = self.fixed.get(usize::from(Register::MAX - right));
        let is_power = matches!(constant, Some(Fixed::Constant(Value::Int(number @ 1..)))
            if number.count_ones() == 1);
        match operation {
            IntOp::Add => Operation::Add { on_floats },
            IntOp::Sub => Operation::Sub { on_floats },
            IntOp::Mul => Operation::Mul { on_floats },
            IntOp::Mod if is_power => Operation::Mask,
            IntOp::FloorDiv if is_power => Operation::Shift,
            IntOp::Div if is_power => Operation::ExactShift,
            IntOp::Mod => Operation::Mod,
            IntOp::Less => Operation::Compare(0b001),
            IntOp::Equal => Operation::Compare(0b010),
            IntOp::Greater => Operation::Compare(0b100),
            IntOp::AtMost => Operation::Compare(0b011),
            IntOp::AtLeast => Operation::Compare(0b110),
            IntOp::Unequal => Operation::Compare(0b101),
            other => Operation::Integer(other),
        }
    }

    fn variable(&mut self, access: &Access, rest: &[Instruction]) -> Option<usize> {
        let clashes = |fixed: &Fixed| match (fixed, access.variable) {
            (&Fixed::Variable(Variable::Numbered(a, first)), Variable::Numbered(b, second)) => {
                a == b && first != second
            }
            _ => false,
        };
        (!self.fixed.iter().any(clashes)).then_some(())?;
        let register = self.fix(Fixed::Variable(access.variable))?;
        if access.sets {
            self.need(1)?;
            self.detach(Some(register), 1)?;
            let value = self.take(1)?;
            self.scope.stack.extend(access.gets.then_some(value[0]));
            self.emit(Operation::Set, &value, register);
            self.expiring.retain(|&it| it != register);
        } else {
            if next_use(rest, access.variable) == Some(Use::Set) {
                self.expiring.push(register);
            }
            self.scope.stack.push(register);
        }
        Some(access.width)
    }
}

/// Instructions that get or set a variable, or both.
struct Access {
    variable: Variable,
    gets: bool,
    sets: bool,
    width: usize,
}

fn access(code: &[Instruction]) -> Option<Access> {
    let op = |place: usize| Some(code.get(place)?.command()?.op);
    let (variable, op, width) = match (&code[0].action, op(1)) {
        (
            &Action::Push(Value::Int(number @ 0..256)),
            Some(op @ (Op::LoadAt(owner) | Op::StoreAt(owner))),
        ) => (Variable::Numbered(number as usize, owner), op, 2),
        _ => {
            let op = op(0).filter(|op| matches!(op, Op::Load | Op::Store | Op::Remember))?;
            (Variable::Register, op, 1)
        }
    };
    Some(Access {
        variable,
        gets: !matches!(op, Op::Store | Op::StoreAt(_)),
        sets: !matches!(op, Op::Load | Op::LoadAt(_)),
        width,
    })
}

#[derive(PartialEq)]
enum Use {
    /// Sure to be set before anything gets it.
    Set,
    Other,
}

fn next_use(code: &[Instruction], variable: Variable) -> Option<Use> {
    (0..code.len()).find_map(|place| match access(&code[place..]) {
        Some(access) if access.variable != variable => None,
        Some(access) => Some(if access.sets { Use::Set } else { Use::Other }),
        None if (code[place].traits()).has_any(Traits::BREAKS.with(Traits::CALLS)) => {
            Some(Use::Other)
        }
        None => (code[place].operands().iter())
            .find_map(|it| next_use(&it.instructions, variable).and(Some(Use::Other))),
    })
}
