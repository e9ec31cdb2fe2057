//! Hot code that touches only machine integers, compiled to run in registers.
//!
//! Stack shuffles and literals vanish, and a comparison fuses with its branch. A kernel changes
//! nothing until it has finished, so on overflow, another type or a limit it just gives up, and
//! the run loop does the same work from the start. That is why the two always agree.

mod compile;
mod execute;

use std::cell::{Cell, OnceCell};

use super::paths::Path;
use super::{Body, Instruction, IntOp, Machine, Mode, Op};
use crate::value::{Result, Value};
use compile::{Calling, Start};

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
    /// The function that the step's target names.
    Function,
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
    /// Starts again from the first step with other arguments, and keeps the registers meanwhile.
    Call,
    /// Ends a call with its result.
    Leave,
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
    /// The program's own input, whatever function is running.
    Given(usize),
    Register,
}

struct Kernel {
    steps: Vec<Step>,
    functions: Vec<Op>,
    sources: Vec<(Register, Source)>,
    takes: usize,
    results: Vec<Register>,
    /// Where the language's register is, if the code uses it.
    stored: Option<Register>,
    calling: Option<Calling>,
    /// The registers that a call must keep.
    variables: Vec<Register>,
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

const WARM_UP: u8 = 8;
const MOST_DOUBT: u8 = 32;

impl Tier {
    #[inline(always)]
    fn is_given_up(&self) -> bool {
        self.doubt.get() >= MOST_DOUBT
    }

    #[inline]
    fn kernel(&self, warm_up: u8, compile: impl FnOnce() -> Option<Kernel>) -> Option<&Kernel> {
        if self.runs.get() < warm_up {
            self.runs.update(|runs| runs + 1);
            return None;
        }
        let kernel = self.kernel.get_or_init(|| compile().map(Box::new));
        if kernel.is_none() {
            self.doubt.set(MOST_DOUBT);
        }
        kernel.as_deref()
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
    #[inline(always)]
    fn may_try(&self, tier: &Tier) -> bool {
        !tier.is_given_up() && self.mode == Mode::Tuned
    }

    #[inline(always)]
    pub(super) fn try_kernel_on_body(&mut self, body: &Body) -> bool {
        self.may_try(&body.tiers[0]) && Path::KernelOfBody.note(self.run_kernel_on_body(body))
    }

    #[inline(never)]
    fn run_kernel_on_body(&mut self, body: &Body) -> bool {
        /// With fewer, loading a kernel takes longer than running them.
        const LEAST_INSTRUCTIONS: usize = 5;
        let compile = || {
            let start = Start::Current(body.effect.takes);
            (body.instructions.len() >= LEAST_INSTRUCTIONS).then_some(())?;
            compile::compile(&body.instructions, body.steps(), start)
        };
        let tier = &body.tiers[0];
        (tier.kernel(WARM_UP, compile)).is_some_and(|kernel| tier.note(self.run_on_stack(kernel)))
    }

    /// A whole loop is worth compiling the first time that it is met. Gives how many of the
    /// instructions were done.
    #[inline(never)]
    pub(super) fn try_kernel_on_loop(&mut self, code: &[Instruction]) -> Result<Option<usize>> {
        let Some(call) = code[0].call().filter(|call| self.may_try(&call.tier)) else {
            return Ok(None);
        };
        self.fill(call.command.takes)?;
        let count = 1 + usize::from(call.reduction.is_some());
        let start = Start::Current(code[0].action.effect().takes);
        let kernel = (call.tier).kernel(0, || compile::compile(&code[..count], 0, start));
        let kernel = kernel.filter(|_| self.streamed.is_none());
        let is_done = kernel.is_some_and(|kernel| call.tier.note(self.run_on_stack(kernel)));
        Ok(Path::KernelOfLoop.note(is_done).then_some(count))
    }

    /// The body's result for the arguments that are its stack. In a pass, the one is also the item.
    #[inline(always)]
    pub(super) fn try_kernel_on_own_stack(&mut self, body: &Body, is_pass: bool) -> Option<i64> {
        let tier = Some(&body.tiers[1]).filter(|tier| self.may_try(tier))?;
        let arguments = self.stack().len();
        let kernel = tier.kernel(WARM_UP, || {
            let start = Start::Own { arguments, is_pass };
            compile::compile(&body.instructions, body.steps(), start)
        })?;
        let finished = self.run_kernel(kernel, self.floor, 0);
        Path::KernelOfPass
            .note(tier.note(finished))
            .then(|| kernel.get(kernel.results[0]))
    }

    /// Does a whole call, with so many arguments on top, if it goes no more than `depth` deep.
    #[inline(always)]
    pub(super) fn try_kernel_on_call(&mut self, body: &Body, count: usize, depth: usize) -> bool {
        self.may_try(&body.tiers[1])
            && Path::KernelOfCall.note(self.run_kernel_on_call(body, count, depth))
    }

    #[inline(never)]
    fn run_kernel_on_call(&mut self, body: &Body, arguments: usize, depth: usize) -> bool {
        let calling = (self.inputs.known_count()).map(|inputs| Calling { arguments, inputs });
        let compile = || compile::compile(&body.instructions, body.steps(), Start::Call(calling?));
        let Some(kernel) = body.tiers[1].kernel(WARM_UP, compile) else {
            return false;
        };
        let start = self.state.stack.len() - arguments;
        let finished = kernel.calling == calling && self.run_kernel(kernel, start, depth);
        if finished {
            self.state.stack.truncate(start);
            self.push(Value::Int(kernel.get(0)));
        }
        body.tiers[1].note(finished)
    }

    /// With the stack from `start` on as its arguments. Says whether it finished.
    #[inline(always)]
    fn run_kernel(&mut self, kernel: &Kernel, start: usize, depth: usize) -> bool {
        let loaded = self.load(kernel, &self.state.stack[start..]);
        let finished = loaded.and_then(|()| kernel.execute(depth)).is_some();
        if let (true, Some(stored)) = (finished, kernel.stored) {
            self.state.register = Value::Int(kernel.get(stored));
        }
        finished
    }

    fn run_on_stack(&mut self, kernel: &Kernel) -> bool {
        let Some(kept) = self.stack().len().checked_sub(kernel.takes) else {
            return false;
        };
        if !self.run_kernel(kernel, self.floor + kept, 0) {
            return false;
        }
        self.state.stack.truncate(self.floor + kept);
        let results = kernel.results.iter();
        (self.state.stack).extend(results.map(|&register| Value::Int(kernel.get(register))));
        true
    }

    #[inline(always)]
    fn load(&self, kernel: &Kernel, arguments: &[Value]) -> Option<()> {
        for &(register, source) in &kernel.sources {
            let value = match source {
                Source::Stack(place) => arguments.get(place),
                Source::Item(outwards) => self.known_item(outwards),
                Source::Index => {
                    kernel.set(register, self.index() as i64);
                    continue;
                }
                Source::Given(index) => self.inputs.peek(index),
                Source::Register => Some(&self.state.register),
                Source::Input(position) => self.known_input(position),
                Source::NextInput(later) => self.known_input(self.state.cursor + later),
            };
            let Value::Int(number) = value? else {
                return None;
            };
            kernel.set(register, *number);
        }
        Some(())
    }
}
