//! Hot code that touches only machine integers, compiled to run in registers.
//!
//! Stack shuffles and literals vanish, and a comparison fuses with its branch. A kernel changes
//! nothing until it has finished, so on overflow, another type or a limit it just gives up, and
//! the run loop does the same work from the start. That is why the two always agree.

mod compile;
mod execute;

use std::cell::{Cell, OnceCell};

use super::{Action, Body, Instruction, IntOp, Machine, Mode};
use crate::value::Value;
use compile::Start;

type Register = u8;

#[derive(Clone, Copy)]
enum Operation {
    // The commonest have variants of their own, to be reached in one jump.
    Add,
    Sub,
    Mul,
    Mod,
    Mask,
    Shift,
    /// Divides by a power of two, and gives up on a remainder.
    ExactShift,
    Other(IntOp),
    Move,
    /// Gives up if a list of this many items, which the kernel does without, would not fit.
    Afford,
    Jump,
    /// Counts a pass and jumps back, unless that was the last. Looks at the limits now and then.
    Repeat,
    JumpIfLess,
    JumpUnlessLess,
    JumpIfEqual,
    JumpUnlessEqual,
    Return,
}

#[derive(Clone, Copy)]
struct Step {
    operation: Operation,
    result: Register,
    left: Register,
    right: Register,
    target: u16,
    /// The steps that the run loop would have charged by here.
    cost: u16,
}

/// Where a register's first value comes from.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// Counted from the deepest value that the kernel uses.
    Stack(usize),
    Item(usize),
    Index,
    Input(usize),
    /// The input this many after the next.
    NextInput(usize),
}

struct Kernel {
    steps: Vec<Step>,
    sources: Vec<(Register, Source)>,
    takes: usize,
    results: Vec<Register>,
    /// Constants keep their registers from run to run.
    registers: [Cell<i64>; 256],
}

/// Decides when to compile, and stops trying a kernel that keeps giving up.
#[derive(Default)]
pub struct Tier {
    kernel: OnceCell<Option<Box<Kernel>>>,
    runs: Cell<u8>,
    /// Rises when the kernel gives up and falls when it finishes.
    doubt: Cell<u8>,
}

impl Clone for Tier {
    fn clone(&self) -> Self {
        Self::default()
    }
}

const WARM_UP: u8 = 8;
const MOST_DOUBT: u8 = 32;

impl Tier {
    #[inline]
    fn kernel(&self, warm_up: u8, compile: impl FnOnce() -> Option<Kernel>) -> Option<&Kernel> {
        if self.runs.get() < warm_up {
            self.runs.update(|runs| runs + 1);
            return None;
        }
        let kernel = self.kernel.get_or_init(|| compile().map(Box::new));
        kernel.as_deref().filter(|_| self.doubt.get() < MOST_DOUBT)
    }

    #[inline]
    fn note(&self, finished: bool) -> bool {
        match (finished, self.doubt.get()) {
            (true, 0) => {}
            (true, doubt) => self.doubt.set(doubt - 1),
            (false, doubt) => self.doubt.set(doubt + 2),
        }
        finished
    }
}

impl Machine {
    #[inline]
    pub(super) fn try_kernel_on_body(&mut self, body: &Body) -> bool {
        let start = Start::Current(body.effect.takes);
        let compile = || compile::compile(&body.instructions, body.steps(), start);
        let tier = &body.tiers[0];
        (tier.kernel(WARM_UP, compile)).is_some_and(|kernel| tier.note(self.run_on_stack(kernel)))
    }

    /// A whole loop is worth compiling the first time that it is met. Gives how many of the
    /// instructions were done.
    #[inline(never)]
    pub(super) fn try_kernel_on_loop(&mut self, instructions: &[Instruction]) -> Option<usize> {
        let (Action::Call(call), Mode::Tuned) = (&instructions[0].action, self.mode) else {
            return None;
        };
        let count = if compile::is_summed_map(instructions) {
            2
        } else {
            1
        };
        let compile = || {
            let start = Start::Current(instructions[0].action.effect().takes);
            compile::compile(&instructions[..count], 0, start)
        };
        let kernel = call.tier.kernel(0, compile)?;
        call.tier.note(self.run_on_stack(kernel)).then_some(count)
    }

    /// With an index, the one argument is also the loop's item.
    #[inline]
    pub(super) fn try_kernel_on_own_stack(
        &self,
        body: &Body,
        arguments: &[Value],
        index: Option<usize>,
    ) -> Option<i64> {
        let start = Start::Own {
            arguments: arguments.len(),
            is_pass: index.is_some(),
        };
        let tier = &body.tiers[1];
        let kernel = tier.kernel(WARM_UP, || {
            compile::compile(&body.instructions, body.steps(), start)
        })?;
        let index = index.unwrap_or_else(|| self.index());
        let finished = self
            .load(kernel, arguments, index)
            .and_then(|()| kernel.execute());
        (tier.note(finished.is_some())).then(|| kernel.get(kernel.results[0]))
    }

    fn run_on_stack(&mut self, kernel: &Kernel) -> bool {
        let Some(kept) = self.stack().len().checked_sub(kernel.takes) else {
            return false;
        };
        let loaded = self.load(kernel, &self.stack()[kept..], self.index());
        if loaded.and_then(|()| kernel.execute()).is_none() {
            return false;
        }
        self.state.stack.truncate(self.floor + kept);
        let results = kernel.results.iter();
        (self.state.stack).extend(results.map(|&register| Value::Int(kernel.get(register))));
        true
    }

    #[inline]
    fn load(&self, kernel: &Kernel, arguments: &[Value], index: usize) -> Option<()> {
        let input = |position: usize| match self.function.arguments[0].is_none() {
            true => self.inputs.peek(position),
            false => None,
        };
        for &(register, source) in &kernel.sources {
            let value = match source {
                Source::Stack(place) => arguments.get(place),
                Source::Item(outwards) => self.bound_item(outwards).or_else(|| input(0)),
                Source::Index => {
                    kernel.set(register, index as i64);
                    continue;
                }
                Source::Input(position) => input(position),
                Source::NextInput(later) => input(self.state.cursor + later),
            };
            let Value::Int(number) = value? else {
                return None;
            };
            kernel.set(register, *number);
        }
        Some(())
    }
}
