//! The compiler's picture of the stack: the registers that hold its top values.
//!
//! All beneath them is on the machine's stack. So any instruction can be compiled, as the values
//! can always be put there for it. Copies share a register, and the last to be used is spent.

use super::{Compiler, Fixed, MAX_DEPTH};
use crate::machine::kernel::step::{KernelStep, Operation, Register};
use crate::machine::kernel::workspace::REGISTER_COUNT;
use crate::value::Value;

impl Compiler {
    fn is_fixed(&self, register: Register) -> bool {
        usize::from(register) >= REGISTER_COUNT - self.fixed.len()
    }

    fn is_variable(&self, register: Register) -> bool {
        let fixed = self.fixed.get(usize::from(Register::MAX - register));
        matches!(fixed, Some(Fixed::Variable(_)))
    }

    pub(super) fn is_live(&self, register: Register) -> bool {
        let Self { scope, .. } = self;
        self.is_fixed(register) && !self.expiring.contains(&register)
            || scope.stack.contains(&register)
            || scope.pinned.contains(&register)
    }

    fn is_free(&self, register: Register) -> bool {
        !self.is_fixed(register) && !self.is_live(register)
    }

    pub(super) fn allocate(&mut self) -> Option<Register> {
        let register = (0..=Register::MAX).find(|&it| self.is_free(it))?;
        self.temporaries = self.temporaries.max(usize::from(register) + 1);
        Some(register)
    }

    /// Constants and variables take registers from the top down.
    pub(super) fn fix(&mut self, wanted: Fixed) -> Option<Register> {
        let is_same = |fixed: &Fixed| match (fixed, &wanted) {
            (Fixed::Constant(Value::Int(a)), Fixed::Constant(Value::Int(b))) => a == b,
            (Fixed::Variable(a), Fixed::Variable(b)) => a == b,
            _ => false,
        };
        let place = self.fixed.iter().position(is_same).unwrap_or_else(|| {
            self.fixed.push(wanted);
            self.fixed.len() - 1
        });
        (self.fixed.len() + self.temporaries <= REGISTER_COUNT)
            .then(|| Register::MAX - place as Register)
    }

    pub(super) fn number(&mut self, number: i64) -> Option<Register> {
        self.fix(Fixed::Constant(Value::Int(number)))
    }

    /// Adds a step, and gives its place. Its arguments must be off the stack already.
    pub(super) fn emit(
        &mut self,
        operation: Operation,
        used: &[Register],
        result: Register,
    ) -> usize {
        let mut step = KernelStep {
            operation,
            arguments: [used.first().copied().unwrap_or(0); 3],
            spent: 0,
            result,
            target: 0,
            site: self.site,
            row: self
                .sites
                .get(usize::from(self.site))
                .and_then(|it| it.command()),
        };
        for (place, &register) in used.iter().enumerate() {
            let is_needed = self.is_live(register) || used[place + 1..].contains(&register);
            step.arguments[place] = register;
            step.spent |= u8::from(!is_needed) << place;
        }
        self.steps.push(step);
        self.steps.len() - 1
    }

    /// Emits a step that turns so many values from the top into one.
    pub(super) fn compute(&mut self, operation: Operation, count: usize) -> Option<usize> {
        let used = self.take(count)?;
        // A spent argument's register often saves a move at the end of a loop.
        let spent = used.iter().copied().find(|&it| self.is_free(it));
        let result = spent.or_else(|| self.allocate())?;
        let place = self.emit(operation, &used, result);
        self.scope.stack.push(result);
        Some(place)
    }

    /// Brings values from the machine's stack or the inputs, until so many are in registers.
    pub(super) fn need(&mut self, count: usize) -> Option<()> {
        (count <= MAX_DEPTH).then_some(())?;
        while let missing @ 1.. = count.saturating_sub(self.scope.stack.len()) {
            let register = self.allocate()?;
            self.emit(Operation::Pop(missing as u8), &[], register);
            self.scope.stack.insert(0, register);
        }
        Some(())
    }

    /// Takes values off the top. They must be used before another register is allocated.
    pub(super) fn take(&mut self, count: usize) -> Option<Vec<Register>> {
        self.need(count)?;
        Some(self.scope.stack.split_off(self.scope.stack.len() - count))
    }

    /// Takes values from beneath the top so many, deepest first, for steps that have no result.
    pub(super) fn consume(&mut self, operation: Operation, count: usize, kept: usize) {
        let end = self.scope.stack.len() - kept;
        let start = end.saturating_sub(count);
        for _ in start..end {
            let register = self.scope.stack.remove(start);
            if !matches!(operation, Operation::Drop) || !self.is_live(register) {
                self.emit(operation, &[register], 0);
            }
        }
    }

    /// Puts all but the top so many values on the machine's stack.
    pub(super) fn flush(&mut self, kept: usize) {
        self.consume(Operation::Push, usize::MAX, kept);
    }

    /// Gives a value on the stack a register that nothing else uses.
    fn copy(&mut self, place: usize) -> Option<()> {
        let copy = self.allocate()?;
        self.move_one(place, copy);
        Some(())
    }

    fn move_one(&mut self, place: usize, home: Register) {
        let from = std::mem::replace(&mut self.scope.stack[place], home);
        self.emit(Operation::Move, &[from], home);
    }

    /// Copies the values that are still in a variable's register, or in any's, before it is set.
    pub(super) fn detach(&mut self, variable: Option<Register>, kept: usize) -> Option<()> {
        for place in 0..self.scope.stack.len() - kept {
            let register = self.scope.stack[place];
            if variable.map_or(self.is_variable(register), |it| it == register) {
                self.copy(place)?;
            }
        }
        Some(())
    }

    /// Sets aside values from beneath the top so many, until [`Self::unpin`]. Gives how many.
    pub(super) fn pin(&mut self, count: usize, kept: usize) -> Option<usize> {
        self.detach(None, kept)?;
        let end = self.scope.stack.len() - kept;
        let start = end.saturating_sub(count);
        (self.scope.pinned).extend(self.scope.stack.drain(start..end));
        Some(end - start)
    }

    /// Puts the last so many pinned values back, beneath the top so many.
    pub(super) fn unpin(&mut self, count: usize, kept: usize) {
        let place = self.scope.stack.len().saturating_sub(kept);
        for _ in 0..count {
            if let Some(register) = self.scope.pinned.pop() {
                self.scope.stack.insert(place, register);
            }
        }
    }

    /// Gives each value a register of its own, for another path to move its values to.
    pub(super) fn settle(&mut self) -> Option<Vec<Register>> {
        for place in (0..self.scope.stack.len()).rev() {
            let register = self.scope.stack[place];
            let is_shared = self.scope.stack[..place].contains(&register);
            if is_shared || self.is_fixed(register) || self.scope.pinned.contains(&register) {
                self.copy(place)?;
            }
        }
        Some(self.scope.stack.clone())
    }

    pub(super) fn move_to(&mut self, homes: &[Register]) -> Option<()> {
        (self.scope.stack.len() == homes.len()).then_some(())?;
        loop {
            let stack = &self.scope.stack;
            let mut astray = (0..homes.len()).filter(|&place| stack[place] != homes[place]);
            let Some(first) = astray.clone().next() else {
                return Some(());
            };
            match astray.find(|&place| !stack.contains(&homes[place])) {
                Some(place) => self.move_one(place, homes[place]),
                // A cycle, such as a swap, needs a spare register.
                None => self.vacate(homes[first])?,
            }
        }
    }

    /// Moves a register's value to another, for all on the stack that share it.
    fn vacate(&mut self, register: Register) -> Option<()> {
        let spare = self.allocate()?;
        let place = self.emit(Operation::Move, &[register], spare);
        self.steps[place].spent = 1;
        let users = self.scope.stack.iter_mut().filter(|it| **it == register);
        users.for_each(|user| *user = spare);
        Some(())
    }
}
