//! The program so far, and the state that running all of it leaves.
//!
//! A new line runs alone, from the state that the others left, whenever that gives the same result
//! as running the whole program. So earlier lines do not print or take their time again.

use std::collections::VecDeque;
use std::mem;
use std::path::PathBuf;

use super::program_lines::ProgramLines;
use super::screen::Screen;
use crate::challenge::Facts;
use crate::cli::error::{CliError, CliResult, FAILED};
use crate::cli::source::run_failure;
use crate::machine::{Inputs, Limits, Machine, Saved};
use crate::program::{Names, Program, RunError, Spelling};
use crate::value::{Cause, Value, meter};

const NO_INPUT: &str = "the stack ran out and there is no input (set one with :input)";
const UNDO_DEPTH: usize = 200;
/// `:undo` computes a state again if it is over either of these sizes, as it is not kept.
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
    code: ProgramLines,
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
            code: ProgramLines::default(),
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
        self.state.as_ref().map_or(&self.code.names, |it| &it.names)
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
        let code = self.code.with_line(line, spelling)?;
        let state = match &self.state {
            _ if self.code.bytes.is_empty() => self.run("line", line, names, None, limits)?,
            Some(before) if !code.runs_as_a_whole() => {
                self.run("line", line, names, Some(before), limits)?
            }
            _ => self.run_whole(&code, spelling, limits)?,
        };
        // The memory limit holds for all that the lines have left, together.
        meter::afford(0).map_err(CliError::failed)?;
        self.change(code, None, Some(state));
        Ok(())
    }

    /// Adds a line without running it: a comment, or a line that the program fails before.
    pub fn append(&mut self, line: &Program, spelling: Spelling) -> CliResult {
        let code = self.code.with_line(line, spelling)?;
        self.change(code, None, self.state.clone());
        Ok(())
    }

    /// This, [`Self::undo`] and [`Self::set_inputs`] leave the running to [`Self::catch_up`].
    pub fn replace(&mut self, code: ProgramLines, origin: Option<LoadedEntry>) {
        let origin = origin.filter(|it| *it != self.origin);
        let is_same = code.bytes == self.code.bytes && code.written() == self.code.written();
        if origin.is_some() || !is_same {
            self.change(code, origin, None);
        }
    }

    pub fn undo(&mut self) -> CliResult {
        let earlier = self.undo_steps.pop_back();
        let earlier = earlier.ok_or_else(|| CliError::failed("nothing to undo"))?;
        (self.code, self.state) = (earlier.code, earlier.state);
        if let Some(origin) = earlier.origin {
            self.origin = origin;
        }
        Ok(())
    }

    pub fn set_inputs(&mut self, inputs: Vec<Value>) {
        (self.inputs, self.state) = (inputs, None);
        (self.undo_steps.iter_mut()).for_each(|it| it.state = None);
    }

    pub fn catch_up(&mut self, spelling: Spelling, limits: &Limits) -> CliResult {
        if self.state.is_none() {
            self.state = Some(self.run_whole(&self.code, spelling, limits)?);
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
        let inputs = Inputs::given(self.inputs.clone()).or_complain(NO_INPUT);
        let mut machine = Machine::new(inputs, limits);
        machine.sink = Some(self.screen.sink());
        machine
    }

    /// Makes a change that `:undo` can take back.
    fn change(&mut self, code: ProgramLines, origin: Option<LoadedEntry>, state: Option<RunState>) {
        self.undo_steps.push_back(UndoStep {
            code: mem::replace(&mut self.code, code),
            origin: origin.map(|it| mem::replace(&mut self.origin, it)),
            state: mem::replace(&mut self.state, state).filter(RunState::is_small),
        });
        if self.undo_steps.len() > UNDO_DEPTH {
            self.undo_steps.pop_front();
        }
    }

    /// An error is shown in the spelling that the user is typing.
    fn run_whole(
        &self,
        code: &ProgramLines,
        spelling: Spelling,
        limits: &Limits,
    ) -> CliResult<RunState> {
        let mut program = code.compile()?;
        if spelling == Spelling::Words && code.names.known().is_empty() {
            program = Program::compile(program.words(), spelling).unwrap_or(program);
        }
        self.run("program", &program, code.names.clone(), None, limits)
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
