//! Runs instructions on a stack, within limits. Short of a limit, every [`Mode`] gives the same
//! results and errors as [`Mode::Plain`].

mod bindings;
mod body;
mod command;
mod coverage;
mod dispatch;
mod effect;
mod frames;
mod inputs;
mod integer;
mod kernel;
mod limits;
mod loops;
mod op;
mod perform;
mod random;
mod results;
mod rewrite;
mod run;
mod saved;
mod stack;
mod state;
mod straight;
#[cfg(test)]
pub mod tests;
mod trace;
mod traits;
mod types;

pub use command::Type;
pub use effect::Effect;
pub use inputs::Inputs;
pub use integer::IntOp;
pub use limits::Limits;
pub use loops::Loop;
pub use op::{Form, Op, Reduction};
pub use random::Random;
pub use results::Results;
pub use saved::Saved;
pub use state::{Owner, State};
pub use trace::WHOLE_WIDTH;
pub use traits::Traits;
#[cfg(feature = "native")]
pub use types::OutputSink;
pub use types::{
    Action, Body, Call, Command, Gives, Instruction, Machine, Mode, Next, Overload, Run, Trace,
    TracedInstruction,
};

use crate::value::meter::{self, Charge};
use crate::value::{Cause, Limit, Result, Value};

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
            charged_slots: stack::FREE_SLOTS,
            stack_charge: Charge::default(),
            held: Vec::new(),
            passes: Vec::new(),
            function: frames::Function::default(),
            streamed: None,
            outer_programs: 0,
            outer_frames: 0,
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
