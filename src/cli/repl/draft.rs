//! The program so far, and the state that running all of it leaves.
//!
//! Running only the newest line, from the state that the others left, is a short cut that is
//! taken when it gives the same result.

use std::collections::VecDeque;
use std::path::PathBuf;

use super::code::Code;
use super::screen::Screen;
use crate::challenge::Facts;
use crate::cli::failure::{Done, FAILED, Failure};
use crate::cli::source::run_failure;
use crate::machine::{Action, Call, Inputs, Instruction, Limits, Machine, Saved};
use crate::program::{Names, Program, RunError, Spelling};
use crate::value::{Cause, Value, meter};

const NO_INPUT: &str = "the stack ran out and there is no input (set one with :input)";
const UNDO_DEPTH: usize = 200;
/// A heavier state, in bytes, is not kept for `:undo` but computed again.
const HEAVIEST_KEPT: usize = 256 << 10;
const DEEPEST_KEPT: usize = 100;

pub struct Draft {
    code: Code,
    inputs: Vec<Value>,
    /// `None` if the program fails on these inputs, or has yet to run on them.
    reached: Option<Reached>,
    pub origin: Origin,
    earlier: VecDeque<Earlier>,
    screen: Screen,
}

/// The entry that the program is a version of.
#[derive(Default, PartialEq)]
pub struct Origin {
    /// The last file loaded or saved.
    pub file: Option<PathBuf>,
    /// The keys beside the file that was loaded.
    pub facts: Facts,
}

/// What a change replaced.
struct Earlier {
    /// `None` if it added a line.
    code: Option<Code>,
    /// Undone with a `:load`, or `:save!` would put one file's program in another.
    origin: Option<Origin>,
    reached: Option<Reached>,
}

#[derive(Clone)]
struct Reached {
    saved: Saved,
    /// Where it holds the names. Their places in the bytes may have moved since.
    names: Names,
    /// A `break` outside every loop has ended the program.
    has_left: bool,
}

impl Reached {
    fn is_light(&self) -> bool {
        self.saved.stack().len() <= DEEPEST_KEPT && self.saved.weight() <= HEAVIEST_KEPT
    }
}

impl Draft {
    pub fn new(screen: Screen) -> Self {
        Self {
            code: Code::empty(),
            inputs: Vec::new(),
            reached: None,
            origin: Origin::default(),
            earlier: VecDeque::new(),
            screen,
        }
    }

    pub fn code(&self) -> &Code {
        &self.code
    }

    /// What the next line is to be compiled with.
    pub fn names(&self) -> &Names {
        self.reached
            .as_ref()
            .map_or(self.code.names(), |it| &it.names)
    }

    pub fn inputs(&self) -> &[Value] {
        &self.inputs
    }

    pub fn stack(&self) -> Option<&[Value]> {
        Some(self.reached.as_ref()?.saved.stack())
    }

    pub fn has_left(&self) -> bool {
        self.reached.as_ref().is_some_and(|it| it.has_left)
    }

    /// Adds a line, or on any error changes nothing.
    pub fn extend(
        &mut self,
        line: &Program,
        names: Names,
        spelling: Spelling,
        limits: &Limits,
    ) -> Done {
        let is_first = self.code.length() == 0;
        self.code.push(line, spelling)?;

        let beneath = self.set_aside(line);
        let reached = match &self.reached {
            _ if is_first => self.run("line", line, names, None, limits),
            Some(before) if !self.code.runs_as_a_whole() => {
                self.run("line", line, names, Some(before), limits)
            }
            _ => self.run_whole(spelling, limits),
        };
        let is_affordable = |it| meter::afford(0).map(|()| it).map_err(Failure::failed);
        let done = reached.and_then(is_affordable).map(|reached| {
            // Without what lay beneath, the state before is no use to `:undo`.
            self.reached.take_if(|_| !beneath.is_empty());
            self.advance(None, None, Some(reached));
        });
        if let Some(reached) = &mut self.reached {
            let top = std::mem::replace(&mut reached.saved.state.stack, beneath);
            reached.saved.state.stack.extend(top);
        }
        done.inspect_err(|_| self.code.pop())
    }

    /// Adds a line that has nothing to run, or that the program stops short of.
    pub fn append(&mut self, line: &Program, spelling: Spelling) -> Done {
        self.code.push(line, spelling)?;
        self.advance(None, None, self.reached.clone());
        Ok(())
    }

    /// Takes away the part of a deep stack that the line cannot reach, so that it is not copied.
    fn set_aside(&mut self, line: &Program) -> Vec<Value> {
        let (Some(reached), Some(reach)) = (&mut self.reached, reach(line)) else {
            return Vec::new();
        };
        let stack = &mut reached.saved.state.stack;
        let depth = stack.len().saturating_sub(reach);
        if depth <= DEEPEST_KEPT || self.code.runs_as_a_whole() {
            return Vec::new();
        }
        let top = stack.split_off(depth);
        std::mem::replace(stack, top)
    }

    /// This, [`Self::undo`] and [`Self::set_inputs`] leave the running to [`Self::catch_up`].
    pub fn replace(&mut self, code: Code, origin: Option<Origin>) {
        let origin = origin.filter(|it| *it != self.origin);
        let contents = |code: &Code| (code.tail(usize::MAX), code.written());
        if origin.is_some() || contents(&code) != contents(&self.code) {
            let code = std::mem::replace(&mut self.code, code);
            let origin = origin.map(|it| std::mem::replace(&mut self.origin, it));
            self.advance(Some(code), origin, None);
        }
    }

    pub fn undo(&mut self) -> Done {
        let earlier = self.earlier.pop_back();
        let earlier = earlier.ok_or_else(|| Failure::failed("nothing to undo"))?;
        match earlier.code {
            Some(code) => self.code = code,
            None => self.code.pop(),
        }
        if let Some(origin) = earlier.origin {
            self.origin = origin;
        }
        self.reached = earlier.reached;
        Ok(())
    }

    pub fn set_inputs(&mut self, inputs: Vec<Value>) {
        (self.inputs, self.reached) = (inputs, None);
        (self.earlier.iter_mut()).for_each(|it| it.reached = None);
    }

    pub fn catch_up(&mut self, spelling: Spelling, limits: &Limits) -> Done {
        if self.reached.is_none() {
            self.reached = Some(self.run_whole(spelling, limits)?);
        }
        Ok(())
    }

    /// Runs the program as `antgolf run` would, implicit output included.
    pub fn print_output(&self, limits: &Limits) -> Done {
        let program = self.code.compile()?;
        let ran = program.run_on(&mut self.machine(limits), limits);
        ran.map_err(|error| failure("program", &program, &error))
    }

    fn machine(&self, limits: &Limits) -> Machine {
        let inputs = Inputs::given(self.inputs.clone()).or_complain(NO_INPUT);
        let mut machine = Machine::new(inputs, limits);
        machine.sink = Some(self.screen.sink());
        machine
    }

    fn advance(&mut self, code: Option<Code>, origin: Option<Origin>, reached: Option<Reached>) {
        let reached = std::mem::replace(&mut self.reached, reached).filter(Reached::is_light);
        self.earlier.push_back(Earlier {
            code,
            origin,
            reached,
        });
        if self.earlier.len() > UNDO_DEPTH {
            self.earlier.pop_front();
        }
    }

    /// An error is shown in the spelling that the user is typing.
    fn run_whole(&self, spelling: Spelling, limits: &Limits) -> Result<Reached, Failure> {
        let program = &self.code.compile()?;
        let names = self.code.names().clone();
        let in_words = (spelling == Spelling::Words && names.known().is_empty())
            .then(|| Program::compile(program.words(), spelling).ok())
            .flatten();
        self.run(
            "program",
            in_words.as_ref().unwrap_or(program),
            names,
            None,
            limits,
        )
    }

    fn run(
        &self,
        name: &str,
        code: &Program,
        names: Names,
        start: Option<&Reached>,
        limits: &Limits,
    ) -> Result<Reached, Failure> {
        let mut machine = self.machine(limits);
        match start {
            Some(start) if start.has_left => {
                return Ok(Reached {
                    names,
                    ..start.clone()
                });
            }
            Some(start) => machine.restore(&start.saved),
            None => {}
        }
        let _scope = limits.enforce();
        let has_left = match machine.execute_until_break(code.body()) {
            Ok(()) => false,
            Err(fault) if *fault.cause() == Cause::Break => true,
            Err(fault) => return Err(failure(name, code, &RunError(fault))),
        };
        Ok(Reached {
            saved: machine.save(),
            names,
            has_left,
        })
    }
}

/// The most values that the line can take, if that is known.
fn reach(line: &Program) -> Option<usize> {
    let takes = |instruction: &Instruction| match &instruction.action {
        Action::Push(_) => Some(0),
        Action::Call(Call { command, .. }) => {
            let is_known =
                command.is_function() || command.shuffle().is_some() || command.has_own_stack();
            is_known.then(|| instruction.action.effect().takes)
        }
    };
    line.body().instructions.iter().map(takes).sum()
}

pub fn interrupted() -> Failure {
    // The return writes over the terminal's own `^C`.
    Failure::rendered(FAILED, "\rInterrupted.\n".into())
}

fn failure(name: &str, code: &Program, error: &RunError) -> Failure {
    match error.cause() {
        Cause::Interrupted => interrupted(),
        _ => run_failure(name, code.source(), error),
    }
}
