//! Runs instructions on a stack, within limits.

mod body;
mod command;
mod dispatch;
mod frames;
mod inputs;
mod integer;
mod kernel;
mod limits;
mod quick;
mod random;
mod run;
mod stack;
mod trace;

use std::rc::Rc;

pub use body::{Action, Body, Call, Effect, Instruction, Operands};
pub use command::{Command, Fast, Overload, Run, Type};
pub use frames::{looping_items, stopping_at_break};
pub use inputs::Inputs;
pub use integer::IntOp;
pub use limits::Limits;
pub use random::Random;
pub use trace::{Trace, Traced};

use crate::value::meter::Charge;
use crate::value::{Limit, Result, Value};

/// What one command hands on to the next.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    pub stack: Vec<Value>,
    pub register: Value,
    /// How many inputs have been taken.
    pub cursor: usize,
    pub printed: bool,
}

impl Default for State {
    fn default() -> Self {
        Self {
            stack: Vec::new(),
            register: Value::Int(0),
            cursor: 0,
            printed: false,
        }
    }
}

/// How hard the machine works at being fast. Results and errors are the same, and so are steps,
/// but for a copy of the register that the plain mode does not spare.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// Every command through its row in the table: the reference.
    Plain,
    /// Integers change in place, and hot loops over them run as register code.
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
    pub trace: Option<Trace>,
    output_limit: usize,
    written: usize,
    /// Where the running block's own stack begins.
    floor: usize,
    /// The stack's length up to which memory has been charged.
    charged: (usize, Charge),
    loops: Vec<frames::Pass>,
    function: frames::Function,
    depth: usize,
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
            loops: Vec::new(),
            function: frames::Function::default(),
            depth: 0,
        }
    }

    /// Runs a whole program, or a line of one, from the present state.
    /// Steps, time and memory are held to the limits of the [`Limits::enforce`] in force.
    pub fn execute(&mut self, program: &Rc<Body>) -> Result<()> {
        stopping_at_break(self.execute_until_break(program))
    }

    /// As [`Self::execute`], but a `break` that ends the program comes back as its fault.
    pub fn execute_until_break(&mut self, program: &Rc<Body>) -> Result<()> {
        self.written = 0;
        self.function = frames::Function::program(program);
        self.run(program)
    }

    /// The implicit output at the end of a program.
    pub fn finish(&mut self) -> Result<()> {
        if self.state.printed {
            return Ok(());
        }
        let top = self.pop()?;
        let printed = self.write(&top, "\n");
        self.push(top);
        printed
    }

    pub fn write(&mut self, value: &Value, ending: &str) -> Result<()> {
        self.state.printed = true;
        let text = value.string()?;
        value.visit()?;
        self.written += text.len() + ending.len();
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
