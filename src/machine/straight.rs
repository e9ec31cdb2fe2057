//! Runs instructions one after another, up to the next that opens a block.

use super::paths::Path;
use super::{Action, Call, Instruction, Machine, Op};
use crate::value::{Result, Value, Walk, meter, push_onto};

impl Machine {
    /// Gives the instructions that are left.
    #[inline(always)]
    pub(super) fn run_straight<'a>(
        &mut self,
        mut code: &'a [Instruction],
    ) -> Result<&'a [Instruction]> {
        while let [instruction, rest @ ..] = code {
            let stack = &mut self.state.stack;
            let fused = || {
                Path::FusedOperation.note(instruction.width > 1);
                &code[usize::from(instruction.width)..]
            };
            code = match (instruction.op, &mut stack[self.floor..]) {
                (Op::Right(operation, right), [.., Value::Int(left)])
                    if let Some(result) = operation.apply(*left, right) =>
                {
                    *left = result;
                    fused()
                }
                (
                    op @ (Op::Binary(_) | Op::OfTwo(_)),
                    [.., Value::Int(left), Value::Int(right)],
                ) if let Some(result) = op.of_two(*left, *right) => {
                    *left = result;
                    // An integer has nothing to drop.
                    std::mem::forget(stack.pop());
                    fused()
                }
                (op @ (Op::Left(..) | Op::Twice(_) | Op::OfOne(_)), [.., Value::Int(top)])
                    if let Some(result) = op.of_one(*top) =>
                {
                    *top = result;
                    rest
                }
                (Op::Number(number), _) => {
                    push_onto(stack, Value::Int(number));
                    rest
                }
                (Op::Dup, [.., copied]) | (Op::Over, [.., copied, _]) => {
                    let copy = copied.clone();
                    push_onto(stack, copy);
                    rest
                }
                (Op::Swap, [.., second, top]) => {
                    let moved = second.take();
                    second.set(top.take());
                    top.set(moved);
                    rest
                }
                (Op::Pop, [.., _]) => {
                    self.drop_top();
                    rest
                }
                (Op::Item(outwards), _) => {
                    match self.known_item(outwards) {
                        Some(item) => self.push(item.clone()),
                        None => self.perform(instruction)?,
                    }
                    rest
                }
                (Op::Take, _) => {
                    Path::TakenRegister.note(true);
                    push_onto(stack, self.state.register.take());
                    rest
                }
                (Op::Load, _) => {
                    push_onto(stack, self.state.register.clone());
                    rest
                }
                (Op::Store, [.., top]) => {
                    self.state.register.set(top.take());
                    self.drop_top();
                    rest
                }
                (Op::Literal, _) if let Action::Push(value) = &instruction.action => {
                    push_onto(stack, value.clone());
                    rest
                }
                // Takes the input, and tries again.
                (Op::Right(..) | Op::Left(..) | Op::Twice(_) | Op::OfOne(_) | Op::Dup, [])
                | (Op::Binary(_) | Op::OfTwo(_), [_]) => {
                    match self.known_input(self.state.cursor) {
                        Some(_) => self.fill(self.stack().len() + 1).map(|()| code)?,
                        None => self.perform(instruction).map(|()| rest)?,
                    }
                }
                (Op::Stream, _) => match self.stream(instruction)? {
                    true => fused(),
                    false => self.perform(instruction).map(|()| rest)?,
                },
                (Op::Open | Op::If | Op::Recurse, _) => break,
                (Op::While | Op::For | Op::Map | Op::SumMap | Op::Filter, _) => break,
                _ => {
                    self.perform(instruction)?;
                    rest
                }
            };
        }
        Ok(code)
    }

    /// Says whether the arguments are of a kind whose items can be had one at a time.
    #[inline(never)]
    fn stream(&mut self, instruction: &Instruction) -> Result<bool> {
        let Action::Call(call) = &instruction.action else {
            return Ok(false);
        };
        let takes = call.command.takes;
        (self.fill(takes)).map_err(|fault| self.blame(instruction, fault, 0))?;
        let start = self.state.stack.len() - takes;
        let Some(items) = call.command.walk(&self.state.stack[start..]) else {
            return Ok(false);
        };
        let stand_in = items.and_then(|items| self.stand_in(call, items));
        let stand_in = stand_in.map_err(|fault| self.blame(instruction, fault, takes))?;
        self.state.stack.truncate(start);
        self.push(stand_in);
        Ok(true)
    }

    /// What to push in place of a list of the items.
    fn stand_in(&mut self, call: &Call, mut items: Walk) -> Result<Value> {
        meter::afford_list(items.left())?;
        if Path::StreamedToReduction.note(call.reduction.is_some()) {
            let mut results = self.results(call, 0)?;
            items.try_for_each(|item| results.push(item?))?;
            return results.finish();
        }
        Ok(match items {
            Walk::Count(1, count) => Value::Int(count as i64),
            _ => {
                Path::StreamedToLoop.note(true);
                self.streamed = Some(items);
                Value::Int(0)
            }
        })
    }
}
