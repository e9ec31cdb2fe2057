//! The register machine.

use super::{Kernel, Operation, Register};
use crate::machine::IntOp;
use crate::value::meter;

/// Steps between looks at the limits.
const STRETCH: u64 = 1 << 16;

impl Kernel {
    #[inline(always)]
    pub(super) fn get(&self, register: Register) -> i64 {
        self.registers[usize::from(register)].get()
    }

    #[inline(always)]
    pub(super) fn set(&self, register: Register, number: i64) {
        self.registers[usize::from(register)].set(number);
    }

    #[inline(never)]
    fn function(&self, function: usize, left: i64, right: i64) -> Option<i64> {
        let function = self.functions[function];
        (function.of_one(left)).or_else(|| function.of_two(left, right))
    }

    /// `None` if it gave up, in which case no step has been charged.
    #[inline(always)]
    pub(super) fn execute(&self, depth: usize) -> Option<()> {
        match self.calling {
            None => self.run::<false>(depth),
            Some(_) => self.run::<true>(depth),
        }
    }

    /// Keeps the registers, and the place to come back to.
    #[inline(always)]
    fn call(&self, callers: &mut Vec<i64>, place: usize, arguments: [i64; 2]) -> Option<()> {
        callers.extend(self.variables.iter().map(|&register| self.get(register)));
        callers.push(place as i64);
        self.set(0, arguments[0]);
        if self.calling?.arguments > 1 {
            self.set(1, arguments[1]);
        }
        Some(())
    }

    /// Gives the caller its registers and the result, and gives its place. `None` if there is none.
    #[inline(always)]
    fn leave(&self, callers: &mut Vec<i64>, result: i64) -> Option<usize> {
        let place = callers.pop()? as usize;
        let start = callers.len() - self.variables.len();
        (self.variables.iter().zip(&callers[start..])).for_each(|(&it, &kept)| self.set(it, kept));
        callers.truncate(start);
        self.set(self.steps[place - 1].result, result);
        Some(place)
    }

    #[inline]
    fn run<const CALLS: bool>(&self, depth: usize) -> Option<()> {
        let (mut callers, most) = (Vec::new(), depth * (self.variables.len() + 1));
        let pay = |spent| meter::spend(meter::saturated(spent)).ok();
        let (mut place, mut spent, mut next_look) = (0, 0, STRETCH);
        loop {
            let step = self.steps.get(place)?;
            let (left, right) = (self.get(step.left), self.get(step.right));
            place += 1;
            spent += u64::from(step.cost);
            let target = usize::from(step.target);
            match step.operation {
                Operation::Add => self.set(step.result, left.checked_add(right)?),
                Operation::Sub => self.set(step.result, left.checked_sub(right)?),
                Operation::Mul => self.set(step.result, left.checked_mul(right)?),
                Operation::Mod => self.set(step.result, IntOp::Mod.apply(left, right)?),
                Operation::Mask => self.set(step.result, left & right),
                Operation::Shift => self.set(step.result, left >> right),
                Operation::ExactShift if left >> right << right != left => return None,
                Operation::ExactShift => self.set(step.result, left >> right),
                Operation::Other(other) => self.set(step.result, other.apply(left, right)?),
                Operation::Function => self.set(step.result, self.function(target, left, right)?),
                Operation::Move => self.set(step.result, left),
                Operation::Afford => meter::afford_list(usize::try_from(left.max(0)).ok()?).ok()?,
                Operation::Jump => place = target,
                Operation::Repeat if left >= right => {}
                Operation::Repeat => {
                    self.set(step.result, left + 1);
                    place = target;
                    if spent > next_look {
                        meter::would_allow(spent).then_some(())?;
                        next_look = spent + STRETCH;
                    }
                }
                Operation::JumpIfLess => branch(left < right, &mut place, target),
                Operation::JumpUnlessLess => branch(left >= right, &mut place, target),
                Operation::JumpIfEqual => branch(left == right, &mut place, target),
                Operation::JumpUnlessEqual => branch(left != right, &mut place, target),
                Operation::Call | Operation::Leave if !CALLS => return None,
                Operation::Call => {
                    self.call(&mut callers, place, [left, right])?;
                    (place, spent) = (0, spent + 1);
                    (callers.len() < most).then_some(())?;
                    if spent > next_look {
                        meter::afford(size_of_val(&callers[..])).ok()?;
                        meter::would_allow(spent).then_some(())?;
                        next_look = spent + STRETCH;
                    }
                }
                Operation::Leave => match self.leave(&mut callers, left) {
                    Some(caller) => place = caller,
                    None => return pay(spent).map(|()| self.set(0, left)),
                },
                Operation::Return => return pay(spent),
            }
        }
    }
}

#[inline(always)]
fn branch(taken: bool, place: &mut usize, target: usize) {
    if taken {
        // Keeps this a branch that the processor predicts, not a move that it waits for.
        std::hint::cold_path();
        *place = target;
    }
}
