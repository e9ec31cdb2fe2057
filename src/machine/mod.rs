//! Runs instructions on a stack, within limits.

mod bindings;
mod block;
mod body;
mod command;
mod dispatch;
mod effect;
mod frames;
mod inputs;
mod integer;
mod kernel;
mod limits;
mod op;
mod paths;
mod perform;
mod random;
mod rewrite;
mod run;
mod stack;
mod state;
mod straight;
#[cfg(test)]
pub mod tests;
mod trace;
mod traits;

pub use block::{Arguments, BlockFn, Loop, Next, Results};
pub use body::{Action, Body, Call, Instruction};
pub use command::{Command, Gives, Overload, Run, Type};
pub use effect::Effect;
pub use inputs::Inputs;
pub use integer::IntOp;
pub use limits::Limits;
pub use op::{Form, Op, Reduction};
pub use random::Random;
pub use state::{Owner, Saved, State};
pub use trace::{Trace, Visit, WHOLE_WIDTH};
pub use traits::Traits;

use crate::value::meter::{self, Charge};
use crate::value::{Cause, Limit, Result, Value, Walk};

/// How hard the machine works at being fast. Results and errors are the same; steps and memory
/// are not, as fused operations spare some of both.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// Every command through its row in the table: the reference.
    Plain,
    /// As a kernel if it has loops or recursion, and else by the rewritten operations.
    Tuned,
    /// For millions of tiny programs: nothing is compiled, and errors have no place.
    Trial,
}

/// Takes a program's output as it is printed.
pub type Sink = Box<dyn FnMut(&str) -> Result<()>>;

pub struct Machine {
    pub state: State,
    pub inputs: Inputs,
    pub mode: Mode,
    pub random: Random,
    /// What was printed, unless there is a sink.
    pub output: String,
    pub sink: Option<Sink>,
    /// Filled in as the program runs, if present; that needs [`Mode::Plain`].
    pub trace: Option<Box<Trace>>,
    output_limit: usize,
    written: usize,
    /// Where the running block's own stack begins.
    floor: usize,
    /// The stack's length up to which memory has been charged.
    charged: (usize, Charge),
    /// Set aside by the modifiers and calls that are running.
    held: Vec<Value>,
    passes: Vec<bindings::Pass>,
    function: bindings::Function,
    /// Items on their way from one instruction to the loop after it.
    streamed: Option<Walk>,
    /// How many programs, and how many frames of theirs, wait for the running code.
    outside: (usize, usize),
    spare_frames: Vec<frames::Frame<'static>>,
}

impl Machine {
    pub fn new(inputs: Inputs, limits: &Limits) -> Self {
        Self {
            state: State::default(),
            inputs,
            mode: Mode::Tuned,
            random: Random::new(limits.seed),
            output: String::new(),
            sink: None,
            trace: None,
            output_limit: limits.output,
            written: 0,
            floor: 0,
            charged: (stack::FREE_SLOTS, Charge::default()),
            held: Vec::new(),
            passes: Vec::new(),
            function: bindings::Function::default(),
            streamed: None,
            outside: (0, 0),
            spare_frames: Vec::new(),
        }
    }

    /// Runs a whole program, or a line of one, from the present state.
    /// Steps, time and memory are held to the limits of the [`Limits::enforce`] in force.
    pub fn execute(&mut self, program: &Body) -> Result<()> {
        match self.execute_until_break(program) {
            Err(fault) if *fault.cause() == Cause::Break => Ok(()),
            other => other,
        }
    }

    /// As [`Self::execute`], but a `break` that ends the program comes back as its fault.
    pub fn execute_until_break(&mut self, program: &Body) -> Result<()> {
        self.written = 0;
        let compiled = match self.mode {
            Mode::Tuned => meter::running(|| self.run_kernel(program).transpose()).transpose(),
            _ => None,
        };
        let ran = compiled.unwrap_or_else(|| self.run_program(program));
        // However it ends, a run that has taken too long is a time-out.
        match ran {
            Err(fault) if fault.is_limit() => Err(fault),
            other => meter::check_time().and(other),
        }
    }

    /// The implicit output at the end of a program.
    pub fn finish(&mut self) -> Result<()> {
        if self.state.printed {
            return Ok(());
        }
        let top = self.pop()?;
        let printed = meter::running(|| self.write(&top, "\n"));
        self.push(top);
        printed.and_then(|()| meter::check_time())
    }

    pub fn write(&mut self, value: &Value, ending: &str) -> Result<()> {
        self.state.printed = true;
        let text = value.string()?;
        meter::spend(text.len() / size_of::<Value>())?;
        self.written = self.written.saturating_add(text.len() + ending.len());
        if self.written > self.output_limit {
            return Err(Limit::Output(self.output_limit).into());
        }
        match &mut self.sink {
            Some(sink) => sink(&text).and_then(|()| sink(ending)),
            None => {
                self.output.extend([&*text, ending]);
                Ok(())
            }
        }
    }
}
