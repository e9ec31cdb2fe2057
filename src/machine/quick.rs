//! Short cuts for the commonest instructions, chosen once when a body is built.
//!
//! Each applies only to the easy case, and leaves everything else to the command's row.

use super::{Action, Fast, Instruction, IntOp, Machine, Run};
use crate::value::{Result, Value};

#[derive(Clone, Copy)]
pub(super) enum Quick {
    None,
    Push(i64),
    /// A literal and the operation after it.
    Fused(i64, IntOp),
    Binary(IntOp),
    Unary(Fast),
    Dup,
    Swap,
    Pop,
    Item,
    /// A `load` whose value nothing else can see before the next `store`, and so need not be shared.
    TakeRegister,
    If,
    /// With how many arguments it takes.
    Loop(u8),
}

impl Quick {
    pub fn of(instruction: &Instruction, rest: &[Instruction]) -> Self {
        let call = match (
            &instruction.action,
            rest.first().map(|next| Self::of(next, &[])),
        ) {
            (Action::Push(Value::Int(number)), Some(Self::Binary(operation))) => {
                return Self::Fused(*number, operation);
            }
            (Action::Push(Value::Int(number)), _) => return Self::Push(*number),
            (Action::Push(_), _) => return Self::None,
            (Action::Call(call), _) => call,
        };
        match (call.command.fast, call.command.overloads[0].run) {
            (Fast::Binary(operation), _) => Self::Binary(operation),
            (fast @ (Fast::Right(..) | Fast::Left(..) | Fast::Twice(_)), _) => Self::Unary(fast),
            (Fast::Item(0), _) => Self::Item,
            (Fast::If, _) => Self::If,
            (Fast::Load, _) if stores_next(rest) => Self::TakeRegister,
            (Fast::While | Fast::For | Fast::Map | Fast::SumMap, _) => {
                Self::Loop(call.command.takes as u8)
            }
            (_, Run::Shuffle([0, 0])) => Self::Dup,
            (_, Run::Shuffle([1, 0])) => Self::Swap,
            (_, Run::Shuffle([])) => Self::Pop,
            _ => Self::None,
        }
    }
}

fn stores_next(instructions: &[Instruction]) -> bool {
    let is_blind = |each: &&Instruction| match &each.action {
        Action::Push(_) => true,
        Action::Call(call) => match call.command.overloads[0].run {
            Run::One(_) | Run::Two(_) | Run::Three(_) | Run::Split(_) | Run::Shuffle(_) => true,
            _ => matches!(
                each.fast(),
                Fast::Item(_) | Fast::Index | Fast::Input(_) | Fast::NextInput
            ),
        },
    };
    let first = instructions.iter().find(|each| !is_blind(each));
    first.is_some_and(|each| each.fast() == Fast::Store)
}

impl Machine {
    #[inline(always)]
    pub(super) fn perform_quickly(
        &mut self,
        instructions: &[Instruction],
        quick: &[Quick],
    ) -> Result<()> {
        let mut place = 0;
        while let Some(&short_cut) = quick.get(place) {
            let stack = &mut self.state.stack;
            let mut done = 1;
            match (short_cut, &mut stack[self.floor..]) {
                (Quick::Fused(right, operation), [.., Value::Int(left)])
                    if let Some(result) = operation.apply(*left, right) =>
                {
                    (*left, done) = (result, 2);
                }
                (Quick::Push(number) | Quick::Fused(number, _), _) => {
                    stack.push(Value::Int(number))
                }
                (Quick::Binary(operation), [.., Value::Int(left), Value::Int(right)])
                    if let Some(result) = operation.apply(*left, *right) =>
                {
                    *left = result;
                    // An integer has nothing to drop.
                    std::mem::forget(stack.pop());
                }
                (Quick::Unary(fast), [.., Value::Int(top)])
                    if let Some(result) = fast.of_one(*top) =>
                {
                    *top = result
                }
                (Quick::Dup, [.., top]) => {
                    let copy = top.clone();
                    stack.push(copy);
                }
                (Quick::Swap, [.., second, top]) => std::mem::swap(second, top),
                (Quick::Pop, [.., _]) => drop(stack.pop()),
                (Quick::If, [.., Value::Int(condition)]) => {
                    let part = usize::from(*condition == 0);
                    std::mem::forget(stack.pop());
                    let instruction = &instructions[place];
                    self.run(&instruction.operands()[part])
                        .map_err(|fault| instruction.blame(fault, &[]))?;
                }
                (Quick::TakeRegister, _) => {
                    stack.push(std::mem::replace(&mut self.state.register, Value::Int(0)))
                }
                (Quick::Item, _) => match self.bound_item(0) {
                    Some(item) => self.push(item.clone()),
                    None => self.perform(&instructions[place])?,
                },
                (Quick::Loop(takes), _) => {
                    let instruction = &instructions[place];
                    self.fill(takes.into())
                        .map_err(|fault| instruction.blame(fault, &[]))?;
                    match self.try_kernel_on_loop(&instructions[place..]) {
                        Some(count) => done = count,
                        None => self.perform(instruction)?,
                    }
                }
                _ => self.perform(&instructions[place])?,
            }
            place += done;
        }
        Ok(())
    }
}
