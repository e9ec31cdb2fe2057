//! The program so far, and the state that running all of it leaves.
//!
//! A new line runs alone, from the state that the others left, whenever that gives the same result
//! as running the whole program. So earlier lines do not print or take their time again.

use std::collections::VecDeque;
use std::path::PathBuf;

use super::program_lines::ProgramLines;
use super::screen::Screen;
use crate::challenge::Facts;
use crate::cli::error::{CliError, CliResult, FAILED};
use crate::cli::source::run_failure;
use crate::machine::{Action, Call, Inputs, Instruction, Limits, Machine, Saved};
use crate::program::{Names, Program, RunError, Spelling};
use crate::value::{Cause, Value, meter};

const NO_INPUT: &str = "the stack ran out and there is no input (set one with :input)";
const UNDO_DEPTH: usize = 200;
/// A state over either of these sizes is not kept, and `:undo` computes it again.
const MAX_KEPT_BYTES: usize = 256 << 10;
const MAX_KEPT_DEPTH: usize = 100;

pub struct Draft {
    code: ProgramLines,
    inputs: Vec<Value>,
    /// `None` if the program fails on these inputs, or has yet to run on them.
    state: Option<RunState>,
    pub origin: LoadedEntry,
    undo_steps: VecDeque<UndoStep>,
    screen: Screen,
}

/// The entry that the program is a version of.
#[derive(Default, PartialEq)]
pub struct LoadedEntry {
    /// The last file loaded or saved.
    pub file: Option<PathBuf>,
    /// The keys beside the file that was loaded.
    pub facts: Facts,
}

/// What a change replaced.
struct UndoStep {
    /// `None` if the change only added a line.
    code: Option<ProgramLines>,
    /// Undoing a `:load` restores this too, or `:save!` would put one file's program in another.
    origin: Option<LoadedEntry>,
    state: Option<RunState>,
}

#[derive(Clone)]
struct RunState {
    saved: Saved,
    /// The names' registers in this state, which may differ from those in the program's bytes.
    names: Names,
    /// A `break` outside every loop has ended the program.
    has_ended_early: bool,
}

impl RunState {
    fn is_small(&self) -> bool {
        self.saved.stack().len() <= MAX_KEPT_DEPTH && self.saved.weight() <= MAX_KEPT_BYTES
    }
}

impl Draft {
    pub fn new(screen: Screen) -> Self {
        Self {
            code: ProgramLines::empty(),
            inputs: Vec::new(),
            state: None,
            origin: LoadedEntry::default(),
            undo_steps: VecDeque::new(),
            screen,
        }
    }

    pub fn code(&self) -> &ProgramLines {
        &self.code
    }

    /// The names to compile the next line with.
    pub fn names(&self) -> &Names {
        self.state
            .as_ref()
            .map_or(self.code.names(), |it| &it.names)
    }

    pub fn inputs(&self) -> &[Value] {
        &self.inputs
    }

    pub fn stack(&self) -> Option<&[Value]> {
        Some(self.state.as_ref()?.saved.stack())
    }

    pub fn has_ended_early(&self) -> bool {
        self.state.as_ref().is_some_and(|it| it.has_ended_early)
    }

    /// Adds a line, or on any error changes nothing.
    pub fn extend(
        &mut self,
        line: &Program,
        names: Names,
        spelling: Spelling,
        limits: &Limits,
    ) -> CliResult {
        let is_first = self.code.length() == 0;
        self.code.push(line, spelling)?;

        let beneath = self.set_aside(line);
        let state = match &self.state {
            _ if is_first => self.run("line", line, names, None, limits),
            Some(before) if !self.code.runs_as_a_whole() => {
                self.run("line", line, names, Some(before), limits)
            }
            _ => self.run_whole(spelling, limits),
        };
        let is_affordable = |it| meter::afford(0).map(|()| it).map_err(CliError::failed);
        let done = state.and_then(is_affordable).map(|state| {
            // Without what lay beneath, the state before is no use to `:undo`.
            self.state.take_if(|_| !beneath.is_empty());
            self.record_change(None, None, Some(state));
        });
        if let Some(state) = &mut self.state {
            let top = std::mem::replace(&mut state.saved.state.stack, beneath);
            state.saved.state.stack.extend(top);
        }
        done.inspect_err(|_| self.code.pop())
    }

    /// Adds a line without running it: a comment, or a line that the program fails before.
    pub fn append(&mut self, line: &Program, spelling: Spelling) -> CliResult {
        self.code.push(line, spelling)?;
        self.record_change(None, None, self.state.clone());
        Ok(())
    }

    /// Takes away the part of a deep stack that the line cannot most_values_taken, so that it is not copied.
    fn set_aside(&mut self, line: &Program) -> Vec<Value> {
        let (Some(state), Some(taken)) = (&mut self.state, most_values_taken(line)) else {
            return Vec::new();
        };
        let stack = &mut state.saved.state.stack;
        let depth = stack.len().saturating_sub(taken);
        if depth <= MAX_KEPT_DEPTH || self.code.runs_as_a_whole() {
            return Vec::new();
        }
        let top = stack.split_off(depth);
        std::mem::replace(stack, top)
    }

    /// This, [`Self::undo`] and [`Self::set_inputs`] leave the running to [`Self::catch_up`].
    pub fn replace(&mut self, code: ProgramLines, origin: Option<LoadedEntry>) {
        let origin = origin.filter(|it| *it != self.origin);
        let contents = |code: &ProgramLines| (code.tail(usize::MAX), code.written());
        if origin.is_some() || contents(&code) != contents(&self.code) {
            let code = std::mem::replace(&mut self.code, code);
            let origin = origin.map(|it| std::mem::replace(&mut self.origin, it));
            self.record_change(Some(code), origin, None);
        }
    }

    pub fn undo(&mut self) -> CliResult {
        let earlier = self.undo_steps.pop_back();
        let earlier = earlier.ok_or_else(|| CliError::failed("nothing to undo"))?;
        match earlier.code {
            Some(code) => self.code = code,
            None => self.code.pop(),
        }
        if let Some(origin) = earlier.origin {
            self.origin = origin;
        }
        self.state = earlier.state;
        Ok(())
    }

    pub fn set_inputs(&mut self, inputs: Vec<Value>) {
        (self.inputs, self.state) = (inputs, None);
        (self.undo_steps.iter_mut()).for_each(|it| it.state = None);
    }

    pub fn catch_up(&mut self, spelling: Spelling, limits: &Limits) -> CliResult {
        if self.state.is_none() {
            self.state = Some(self.run_whole(spelling, limits)?);
        }
        Ok(())
    }

    /// Runs the program as `antgolf run` would, implicit output included.
    pub fn print_output(&self, limits: &Limits) -> CliResult {
        let program = self.code.compile()?;
        let ran = program.run_on(&mut self.machine(limits), limits);
        ran.map_err(|error| failure("program", &program, &error))
    }

    fn machine(&self, limits: &Limits) -> Machine {
        let inputs = Inputs::given(self.inputs.clone()).or_fail_with(NO_INPUT);
        let mut machine = Machine::new(inputs, limits);
        machine.sink = Some(self.screen.sink());
        machine
    }

    fn record_change(
        &mut self,
        code: Option<ProgramLines>,
        origin: Option<LoadedEntry>,
        state: Option<RunState>,
    ) {
        let state = std::mem::replace(&mut self.state, state).filter(RunState::is_small);
        self.undo_steps.push_back(UndoStep {
            code,
            origin,
            state,
        });
        if self.undo_steps.len() > UNDO_DEPTH {
            self.undo_steps.pop_front();
        }
    }

    /// An error is shown in the spelling that the user is typing.
    fn run_whole(&self, spelling: Spelling, limits: &Limits) -> CliResult<RunState> {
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
        start: Option<&RunState>,
        limits: &Limits,
    ) -> CliResult<RunState> {
        let mut machine = self.machine(limits);
        match start {
            Some(start) if start.has_ended_early => {
                return Ok(RunState {
                    names,
                    ..start.clone()
                });
            }
            Some(start) => machine.restore(&start.saved),
            None => {}
        }
        let _scope = limits.enforce();
        let has_ended_early = match machine.execute_until_break(code.body()) {
            Ok(()) => false,
            Err(fault) if *fault.cause() == Cause::Break => true,
            Err(fault) => return Err(failure(name, code, &RunError(fault))),
        };
        Ok(RunState {
            saved: machine.save(),
            names,
            has_ended_early,
        })
    }
}

/// The most values that the line can take, if that is known.
fn most_values_taken(line: &Program) -> Option<usize> {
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

pub fn interrupted() -> CliError {
    // The return writes over the terminal's own `^C`.
    CliError::rendered(FAILED, "\rInterrupted.\n".into())
}

fn failure(name: &str, code: &Program, error: &RunError) -> CliError {
    match error.cause() {
        Cause::Interrupted => interrupted(),
        _ => run_failure(name, code.source(), error),
    }
}
