//! Branches, loops on the current stack, and calls.
//!
//! Where paths meet, they must agree on the registers that hold the stack. They can if each keeps
//! its depth. Otherwise they put all their values on the machine's stack.

use super::{Compiler, Exit, FunctionScope, cost};
use crate::machine::kernel::step::{Operation, Register};
use crate::machine::{Body, Call, Traits};

/// How the paths through a block meet.
pub(super) struct Meeting {
    in_registers: bool,
    /// How many values lie beneath those that the block can reach.
    pinned: usize,
}

impl Compiler {
    /// The place of the next step, for a jump to land on.
    pub(super) fn label(&mut self) -> Option<u16> {
        self.settled = self.steps.len();
        u16::try_from(self.settled).ok()
    }

    pub(super) fn land(&mut self, jump: usize) -> Option<()> {
        self.steps[jump].target = self.label()?;
        Some(())
    }

    pub(super) fn jump(&mut self, cost: u16) -> usize {
        self.emit(Operation::Jump { cost }, &[], 0)
    }

    /// Decides how a block's paths will meet. `taken` of its arguments are off the stack already,
    /// and the rest are in registers.
    fn prepare(&mut self, call: &Call, taken: usize) -> Option<Meeting> {
        let reach = call.effect().takes - taken;
        let is_even = !call.traits().has_any(Traits::UNEVEN);
        if is_even && reach <= self.scope.stack.len() {
            return self.pin(usize::MAX, reach).map(|pinned| Meeting {
                in_registers: true,
                pinned,
            });
        }
        self.flush(call.command.takes - taken);
        Some(Meeting {
            in_registers: false,
            pinned: 0,
        })
    }

    /// Ends the first path, and gives the registers that the others must move their values to.
    fn arrive(&mut self, meeting: &Meeting) -> Option<Vec<Register>> {
        if !meeting.in_registers {
            self.flush(0);
        }
        self.settle()
    }

    fn join(&mut self, meeting: &Meeting, homes: &[Register]) -> Option<()> {
        if !meeting.in_registers {
            self.flush(0);
        }
        self.move_to(homes)
    }

    /// Emits a jump, to be landed later, that is taken when the top is false.
    fn branch(&mut self, costs: [u16; 2]) -> Option<usize> {
        let test = self.take(1)?;
        if !self.is_live(test[0])
            && let [.., last] = &mut self.steps[self.settled..]
            && let (Operation::Compare(orders), true) = (last.operation, last.result == test[0])
        {
            last.operation = Operation::Test(orders);
        }
        Some(self.emit(Operation::Branch { costs }, &test, 0))
    }

    /// `if`, or `when`, which has no second part.
    pub(super) fn branches(&mut self, call: &Call) -> Option<()> {
        let (then, otherwise) = (&call.operands[0], call.operands.get(1));
        self.need(1)?;
        let meeting = self.prepare(call, 0)?;
        let skip_then = self.branch([cost(then)?, otherwise.map_or(Some(0), |it| cost(it))?])?;
        let before = self.scope.stack.clone();
        self.sequence(then)?;
        let homes = self.arrive(&meeting)?;
        let skip_otherwise = self.jump(0);
        self.land(skip_then)?;
        self.scope.stack = before;
        otherwise.map_or(Some(()), |it| self.sequence(it))?;
        self.join(&meeting, &homes)?;
        self.land(skip_otherwise)?;
        self.unpin(meeting.pinned, usize::MAX);
        Some(())
    }

    /// Gives the loop an index, if it is wanted, and makes `break` leave it.
    pub(super) fn begin_loop(&mut self, has_index: bool) -> Option<Exit> {
        let mut index = self.number(0)?;
        if has_index {
            let zero = std::mem::replace(&mut index, self.allocate()?);
            self.emit(Operation::Move, &[zero], index);
        }
        self.scope.pinned.push(index);
        self.scope.indices.push(index);
        Some(std::mem::replace(
            &mut self.scope.exit,
            Exit::Jump(Vec::new()),
        ))
    }

    /// Adds 1 to the loop's index. No value on the stack may share the index's register.
    pub(super) fn count_pass(&mut self) -> Option<()> {
        let index = *self.scope.indices.last()?;
        if index != self.number(0)? {
            let one = self.number(1)?;
            self.emit(Operation::Add { on_floats: false }, &[index, one], index);
        }
        Some(())
    }

    /// Lands the loop's `break`s, and gives the register of its index.
    pub(super) fn end_loop(&mut self, outer: Exit) -> Option<Register> {
        if let Exit::Jump(jumps) = std::mem::replace(&mut self.scope.exit, outer) {
            jumps.into_iter().try_for_each(|jump| self.land(jump))?;
        }
        self.scope.pinned.pop();
        self.scope.indices.pop()
    }

    pub(super) fn break_out(&mut self) -> Option<()> {
        self.flush(0);
        let place = self.emit(
            Operation::Return {
                has_top: false,
                is_break: true,
            },
            &[],
            0,
        );
        match &mut self.scope.exit {
            Exit::Return => {}
            Exit::Jump(jumps) => {
                self.steps[place].operation = Operation::Jump { cost: 0 };
                jumps.push(place);
            }
            Exit::Unknown => return None,
        }
        Some(())
    }

    pub(super) fn while_loop(&mut self, call: &Call, pushes_count: bool) -> Option<()> {
        let (test, body) = (&call.operands[0], &call.operands[1]);
        let meeting = self.prepare(call, 0)?;
        let homes = self.arrive(&meeting)?;
        let outer = self.begin_loop(pushes_count || call.traits().has_any(Traits::COUNTS))?;
        let enter = self.jump(cost(test)?);
        self.land(enter)?;
        self.sequence(test)?;
        self.need(1)?;
        if !meeting.in_registers {
            self.flush(1);
        }
        let (exit, after) = (self.branch([cost(body)?, 0])?, self.scope.stack.clone());
        self.sequence(body)?;
        self.join(&meeting, &homes)?;
        self.count_pass()?;
        self.steps.push(self.steps[enter]);
        self.land(exit)?;
        self.scope.stack = after;
        let index = self.end_loop(outer)?;
        self.scope.stack.extend(pushes_count.then_some(index));
        self.unpin(meeting.pinned, usize::MAX);
        Some(())
    }

    pub(super) fn for_loop(&mut self, call: &Call) -> Option<()> {
        let body = &call.operands[0];
        self.consume(Operation::Push, 1, 0);
        self.emit(Operation::Open, &[], 0);
        let meeting = self.prepare(call, 1)?;
        let homes = self.arrive(&meeting)?;
        let outer = self.begin_loop(body.traits.has_any(Traits::COUNTS))?;
        let item = self.allocate()?;
        self.scope.pinned.push(item);
        self.scope.items.push(item);
        let (start, top) = (self.jump(0), self.label()?);
        self.sequence(body)?;
        self.join(&meeting, &homes)?;
        self.count_pass()?;
        self.land(start)?;
        let next = self.emit(Operation::Next { cost: cost(body)? }, &[], item);
        self.steps[next].target = top;
        self.scope.items.pop();
        self.scope.pinned.pop();
        self.end_loop(outer)?;
        self.emit(Operation::Close, &[item], item);
        self.unpin(meeting.pinned, usize::MAX);
        Some(())
    }

    /// Compiles the program or a `function`, where the next step is.
    pub(super) fn function(&mut self, body: &Body) -> Option<()> {
        let scope = FunctionScope {
            entry: (self.label()?, cost(body)?),
            ..FunctionScope::default()
        };
        let outer = std::mem::replace(&mut self.scope, scope);
        self.sequence(body)?;
        let has_top = !self.scope.stack.is_empty();
        self.flush(has_top.into());
        let top = self.take(has_top.into())?;
        self.emit(
            Operation::Return {
                has_top,
                is_break: false,
            },
            &top,
            0,
        );
        self.scope = outer;
        Some(())
    }

    /// Calls the operand, or else the function that it is in.
    pub(super) fn call(&mut self, call: &Call) -> Option<()> {
        let (mut entry, mut cost) = self.scope.entry;
        if let [body] = &call.operands[..] {
            let skip = self.jump(0);
            (entry, cost) = (self.label()?, super::cost(body)?);
            self.function(body)?;
            self.land(skip)?;
        }
        let count = call.command.takes;
        self.need(count)?;
        let pinned = self.pin(usize::MAX, count)?;
        let is_kept = |it: &Register| self.scope.pinned.contains(it);
        let temporaries = (0..=Register::MAX).take(self.temporaries);
        self.kept.push(temporaries.filter(is_kept).collect());
        let (count, kept) = (count as u8, (self.kept.len() - 1) as u16);
        let place = self.compute(Operation::Call { count, kept, cost }, count.into())?;
        self.steps[place].target = entry;
        self.unpin(pinned, 1);
        Some(())
    }
}
