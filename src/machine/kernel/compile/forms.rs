//! Modifiers, and blocks with a stack of their own.

use super::{Compiler, Exit, cost};
use crate::machine::kernel::step::Operation;
use crate::machine::{Body, Call, Form, Op, Traits};

/// Whether a body with so many arguments might use the machine's stack, or take an input.
fn reaches_beyond(body: &Body, arguments: usize) -> bool {
    let left = arguments.checked_sub(body.effect.takes);
    body.traits.has_any(Traits::UNEVEN)
        || left.is_none_or(|left| left == 0 && body.effect.gives == 0)
}

impl Compiler {
    pub(super) fn block(&mut self, op: Op, call: &Call) -> Option<()> {
        match op {
            Op::If | Op::Open(Form::When) => self.branches(call),
            Op::While => self.while_loop(call, false),
            Op::Open(Form::CountWhile) => self.while_loop(call, true),
            Op::For => self.for_loop(call),
            Op::Recurse | Op::Open(Form::Function) => self.call(call),
            Op::Open(form) => {
                let exit = std::mem::replace(&mut self.scope.exit, Exit::Unknown);
                self.form(form, call)?;
                self.scope.exit = exit;
                Some(())
            }
            _ => None,
        }
    }

    fn form(&mut self, form: Form, call: &Call) -> Option<()> {
        let (first, count) = (call.operands.first()?, call.effect().takes);
        match form {
            Form::Loop(arguments) => self.passes(call, Some(arguments.into()))?,
            Form::Each => self.passes(call, Some(count))?,
            Form::Seeded => self.passes(call, None)?,
            Form::ApplyAt => self.apply_at(call)?,
            Form::Keep => {
                self.duplicate(count, count)?;
                self.sequence(first)?;
            }
            Form::Dip => {
                self.need(count)?;
                self.around(1, first)?;
            }
            Form::Twice => {
                self.need(count)?;
                self.around(first.effect.takes, first)?;
                self.sequence(first)?;
            }
            Form::Both => {
                let (second, takes) = (&call.operands[1], first.effect.takes);
                self.duplicate(count, second.effect.takes)?;
                self.consume(Operation::Drop, count - takes, takes + second.effect.takes);
                self.around(second.effect.takes, first)?;
                self.sequence(second)?;
            }
            Form::BothPair => {
                self.duplicate(count, count)?;
                self.apply(first, count)?;
                let result = self.take(1)?[0];
                (self.scope.stack).insert(self.scope.stack.len() - count, result);
                self.apply(&call.operands[1], count)?;
                self.compute(Operation::Pair, 2)?;
            }
            Form::Unchanged => {
                self.need(count)?;
                let deepest = self.scope.stack.len() - count;
                self.scope.stack.insert(deepest, self.scope.stack[deepest]);
                self.apply(first, count)?;
                self.compute(Operation::Same, 2)?;
            }
            Form::List => {
                let pinned = self.pin(usize::MAX, 0)?;
                self.emit(Operation::Enter, &[], 0);
                self.sequence(first)?;
                self.flush(0);
                self.emit(Operation::Gather, &[], 0);
                self.pop_results(1)?;
                self.close()?;
                self.unpin(pinned, 1);
            }
            _ => return None,
        }
        Some(())
    }

    /// One index into a list is edited directly. Any other case goes through the row's loop.
    fn apply_at(&mut self, call: &Call) -> Option<()> {
        self.need(2)?;
        let pinned = self.pin(usize::MAX, 2)?;
        let (before, item) = (self.settle()?, self.allocate()?);
        let cost = cost(&call.operands[0])?;
        let lend = self.emit(Operation::Lend { cost }, &before, item);
        self.scope.stack.push(item);
        self.apply(&call.operands[0], 1)?;
        self.compute(Operation::Assign, 3)?;
        let (homes, skip) = (self.settle()?, self.jump(0));
        self.land(lend)?;
        self.scope.stack = before;
        self.passes(call, Some(1))?;
        self.move_to(&homes)?;
        self.land(skip)?;
        self.unpin(pinned, 1);
        Some(())
    }

    /// Makes sure of so many values, and copies so many of them from the top.
    fn duplicate(&mut self, needed: usize, copied: usize) -> Option<()> {
        self.need(needed)?;
        (self.scope.stack).extend_from_within(self.scope.stack.len() - copied..);
        Some(())
    }

    /// Runs a body with so many values from the top set aside.
    fn around(&mut self, count: usize, body: &Body) -> Option<()> {
        let pinned = self.pin(count, 0)?;
        self.sequence(body)?;
        self.unpin(pinned, 0);
        Some(())
    }

    /// Runs a body, and leaves only its top.
    fn result_of(&mut self, body: &Body) -> Option<()> {
        self.sequence(body)?;
        self.need(1)?;
        self.consume(Operation::Drop, usize::MAX, 1);
        Some(())
    }

    /// Runs a body on a stack of its own, which starts with so many values from the top.
    fn apply(&mut self, body: &Body, count: usize) -> Option<()> {
        let (pinned, has_frame) = (self.pin(usize::MAX, count)?, reaches_beyond(body, count));
        if has_frame {
            self.emit(Operation::Enter, &[], 0);
        }
        self.result_of(body)?;
        if has_frame {
            self.close()?;
        }
        self.unpin(pinned, 1);
        Some(())
    }

    /// Ends a frame that has no result.
    fn close(&mut self) -> Option<()> {
        let unused = self.allocate()?;
        self.emit(Operation::Close, &[], unused);
        Some(())
    }

    /// A loop whose row gives it a source and a sink. Each pass gets its first argument in a
    /// register, and any others on the machine's stack. `None` if their number is not known.
    fn passes(&mut self, call: &Call, arguments: Option<usize>) -> Option<()> {
        let (body, has_item) = (&call.operands[0], call.command.has_own_stack());
        self.consume(Operation::Push, call.effect().takes, 0);
        let pinned = self.pin(usize::MAX, 0)?;
        self.emit(Operation::Open, &[], 0);
        let outer = match has_item {
            true => Some(self.begin_loop(body.traits.has_any(Traits::COUNTS))?),
            false => None,
        };
        let (first, cost) = (self.allocate()?, cost(body)?);
        self.scope.pinned.extend(has_item.then_some(first));
        self.scope.items.extend(has_item.then_some(first));
        let (start, top) = (
            self.emit(Operation::Start { cost }, &[], first),
            self.label()?,
        );
        if let Some(count) = arguments {
            self.scope.stack.push(first);
            self.pop_results(count - 1)?;
        } else {
            self.emit(Operation::Insert, &[first], 0);
        }
        self.result_of(body)?;
        if has_item {
            if self.scope.stack.last() == self.scope.indices.last() {
                self.settle()?;
            }
            self.count_pass()?;
        }
        if arguments.is_none_or(|count| reaches_beyond(body, count)) {
            self.emit(Operation::Reset, &[], 0);
        }
        let pass = Operation::Pass {
            remembers: has_item && arguments.is_some() && body.is_pure(),
            cost,
        };
        let result = self.take(1)?;
        let pass = self.emit(pass, &result, first);
        self.steps[pass].target = top;
        self.land(start)?;
        if let Some(outer) = outer {
            self.scope.items.pop();
            self.scope.pinned.pop();
            self.end_loop(outer)?;
        }
        self.scope.stack.push(first);
        self.compute(Operation::Close, 1)?;
        self.unpin(pinned, 1);
        Some(())
    }
}
