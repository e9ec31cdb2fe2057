//! Runs instructions one after another, up to the next that opens a block.

use super::{Action, Call, Instruction, Machine, Op, coverage};
use crate::value::{ItemStream, Result, Value, meter, push_onto};

impl Machine {
    /// Gives the instructions that have not run.
    #[inline(always)]
    pub(super) fn run_straight<'a>(
        &mut self,
        mut code: &'a [Instruction],
    ) -> Result<&'a [Instruction]> {
        while let [instruction, rest @ ..] = code {
            let is_done = match instruction.op {
                Op::Row => false,
                Op::Right(operation, right) => self.change_top(|it| operation.apply(it, right))?,
                Op::Left(left, operation) => self.change_top(|it| operation.apply(left, it))?,
                Op::Twice(operation) => self.change_top(|it| operation.apply(it, it))?,
                Op::OfOne(function) => self.change_top(function)?,
                Op::Binary(operation) => self.combine_top(|a, b| operation.apply(a, b))?,
                Op::OfTwo(function) => self.combine_top(function)?,
                Op::Number(number) => {
                    self.push(Value::Int(number));
                    true
                }
                Op::Literal if let Action::Push(value) = &instruction.action => {
                    push_onto(&mut self.state.stack, value.clone());
                    true
                }
                Op::Dup => self.push_copy(|it| it.stack().last()),
                Op::Over => self.push_copy(|it| it.stack().iter().nth_back(1)),
                Op::Item(outwards) => self.push_copy(|it| it.known_item(outwards)),
                Op::Input(position) => self.push_copy(|it| it.known_input(position)),
                Op::Load => self.push_copy(|it| Some(&it.state.register)),
                Op::Take => {
                    push_onto(&mut self.state.stack, self.state.register.take());
                    coverage::record("taken register", true);
                    true
                }
                Op::Swap if let [.., second, top] = &mut self.state.stack[self.floor..] => {
                    std::mem::swap(second, top);
                    true
                }
                Op::Pop if !self.stack().is_empty() => {
                    self.drop_top();
                    true
                }
                Op::Stream => self.stream(instruction)?,
                Op::Open(_) | Op::If | Op::Recurse | Op::While | Op::For => break,
                _ => false,
            };
            code = match is_done {
                true if instruction.width == 1 => rest,
                true => {
                    coverage::record("fused operation", true);
                    &code[usize::from(instruction.width)..]
                }
                false => self.perform(instruction).map(|()| rest)?,
            };
        }
        Ok(code)
    }

    /// Runs instructions by their rows, unless the first is a stream that does the work of all.
    #[inline(never)]
    pub(super) fn perform_all(&mut self, code: &[Instruction]) -> Result<()> {
        if matches!(code[0].op, Op::Stream) && self.stream(&code[0])? {
            return Ok(());
        }
        code.iter().try_for_each(|it| self.perform(it))
    }

    /// Whether the stack has so many values, once given any inputs that are known already.
    #[inline(always)]
    fn has(&mut self, count: usize) -> Result<bool> {
        let missing = count.saturating_sub(self.state.stack.len() - self.floor);
        if missing > 0 {
            if self.known_input(self.state.cursor + missing - 1).is_none() {
                return Ok(false);
            }
            self.fill(count)?;
        }
        Ok(true)
    }

    /// This and the next two give false if the case is not an easy one, and the row must run.
    #[inline(always)]
    fn change_top(&mut self, change: impl FnOnce(i64) -> Option<i64>) -> Result<bool> {
        if self.has(1)?
            && let [.., Value::Int(top)] = &mut self.state.stack[..]
            && let Some(result) = change(*top)
        {
            *top = result;
            return Ok(true);
        }
        Ok(false)
    }

    #[inline(always)]
    fn combine_top(&mut self, combine: impl FnOnce(i64, i64) -> Option<i64>) -> Result<bool> {
        if self.has(2)?
            && let [.., Value::Int(left), Value::Int(right)] = &mut self.state.stack[..]
            && let Some(result) = combine(*left, *right)
        {
            *left = result;
            // An integer has nothing to drop.
            std::mem::forget(self.state.stack.pop());
            return Ok(true);
        }
        Ok(false)
    }

    #[inline(always)]
    fn push_copy(&mut self, find: impl FnOnce(&Self) -> Option<&Value>) -> bool {
        let Some(value) = find(self) else {
            return false;
        };
        let copy = value.clone();
        push_onto(&mut self.state.stack, copy);
        true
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
        let Some(items) = call.command.item_stream(&self.state.stack[start..]) else {
            return Ok(false);
        };
        let stand_in = items.and_then(|items| self.stand_in(call, items));
        let stand_in = stand_in.map_err(|fault| self.blame(instruction, fault, takes))?;
        self.state.stack.truncate(start);
        self.push(stand_in);
        Ok(true)
    }

    /// What to push in place of a list of the items.
    fn stand_in(&mut self, call: &Call, mut items: ItemStream) -> Result<Value> {
        meter::afford_list(items.left())?;
        if call.reduction.is_some() {
            coverage::record("streamed to a reduction", true);
            let mut results = self.results(call, 0)?;
            items.try_for_each(|item| results.push(item?))?;
            return results.finish();
        }
        Ok(match items {
            ItemStream::Count(1, count) => Value::Int(count as i64),
            _ => {
                coverage::record("streamed to a loop", true);
                self.streamed = Some(items);
                Value::Int(0)
            }
        })
    }
}
