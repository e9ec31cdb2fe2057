//! The program so far, and the state that running all of it leaves.
//!
//! Running only the newest line, from the state that the others left, is a short cut that is
//! taken when it gives the same result.

use std::collections::VecDeque;

use super::Done;
use super::screen::Screen;
use crate::cli::failure::Failure;
use crate::cli::source::{compile_failure, run_failure};
use crate::commands::VOCABULARY;
use crate::machine::{Inputs, Limits, Machine, Random, State};
use crate::program::{Program, RunError, Spelling};
use crate::syntax::{self, Node, NodeKind};
use crate::value::{Cause, Value, meter};

const NO_INPUT: &str = "the stack ran out and there is no input (set one with :input)";
const UNDO_DEPTH: usize = 200;
/// A heavier state, in bytes, is not kept for `:undo` but computed again.
const HEAVIEST_KEPT: usize = 256 << 10;

pub struct Draft {
    /// Compiled from the very bytes that are shown, counted and saved.
    pub program: Program,
    inputs: Vec<Value>,
    /// `None` if the program fails on these inputs, or has yet to run on them.
    reached: Option<Reached>,
    earlier: VecDeque<(Vec<u8>, Option<Reached>)>,
    screen: Screen,
}

#[derive(Clone)]
struct Reached {
    state: State,
    random: Random,
    /// A `break` outside every loop has ended the program.
    has_left: bool,
}

impl Reached {
    fn is_light(&self) -> bool {
        let values = self.state.stack.iter().chain([&self.state.register]);
        let weights = values.map(|value| value.weight().saturating_add(size_of::<Value>()));
        weights.fold(0, usize::saturating_add) <= HEAVIEST_KEPT
    }
}

impl Draft {
    pub fn new(screen: Screen) -> Result<Self, Failure> {
        Ok(Self {
            program: compile(&[])?,
            inputs: Vec::new(),
            reached: None,
            earlier: VecDeque::new(),
            screen,
        })
    }

    pub fn inputs(&self) -> &[Value] {
        &self.inputs
    }

    pub fn stack(&self) -> Option<&[Value]> {
        Some(&self.reached.as_ref()?.state.stack)
    }

    pub fn has_left(&self) -> bool {
        self.reached.as_ref().is_some_and(|it| it.has_left)
    }

    /// Adds a line, or on any error changes nothing.
    pub fn extend(&mut self, line: &Program, spelling: Spelling, limits: &Limits) -> Done {
        let is_first = self.program.bytes().is_empty();
        // Pasted golf code keeps its own bytes until there is something to join it to.
        let whole = match is_first {
            true => compile(line.bytes())?,
            false => {
                let nodes = [self.program.tree(), line.tree()].concat();
                compile(&syntax::encode(&nodes, &VOCABULARY))?
            }
        };
        let reached = match &self.reached {
            _ if is_first => self.run("line", line, None, limits)?,
            // `recurse` runs the whole program, the new line included.
            Some(before) if !recurses(whole.tree()) => {
                self.run("line", line, Some(before.clone()), limits)?
            }
            _ => self.run_whole(&whole, spelling, limits)?,
        };
        meter::afford(0).map_err(Failure::failed)?;
        self.advance(whole, Some(reached));
        Ok(())
    }

    /// This, [`Self::undo`] and [`Self::set_inputs`] leave the running to [`Self::catch_up`].
    pub fn replace(&mut self, bytes: &[u8]) -> Done {
        if bytes != self.program.bytes() {
            self.advance(compile(bytes)?, None);
        }
        Ok(())
    }

    pub fn undo(&mut self) -> Done {
        let earlier = self.earlier.pop_back();
        let (bytes, reached) = earlier.ok_or_else(|| Failure::failed("nothing to undo"))?;
        (self.program, self.reached) = (compile(&bytes)?, reached);
        Ok(())
    }

    pub fn set_inputs(&mut self, inputs: Vec<Value>) {
        (self.inputs, self.reached) = (inputs, None);
        (self.earlier.iter_mut()).for_each(|(_, reached)| *reached = None);
    }

    pub fn catch_up(&mut self, spelling: Spelling, limits: &Limits) -> Done {
        if self.reached.is_none() {
            self.reached = Some(self.run_whole(&self.program, spelling, limits)?);
        }
        Ok(())
    }

    /// Runs the program as `antgolf run` would, implicit output included.
    pub fn print_output(&self, limits: &Limits) -> Done {
        let ran = self.program.run_on(&mut self.machine(limits), limits);
        ran.map_err(|error| failure("program", &self.program, &error))
    }

    fn machine(&self, limits: &Limits) -> Machine {
        let inputs = Inputs::given(self.inputs.clone()).or_complain(NO_INPUT);
        let mut machine = Machine::new(inputs, limits);
        machine.sink = Some(self.screen.sink());
        machine
    }

    fn advance(&mut self, program: Program, reached: Option<Reached>) {
        let before = std::mem::replace(&mut self.reached, reached).filter(Reached::is_light);
        let bytes = std::mem::replace(&mut self.program, program).bytes().into();
        self.earlier.push_back((bytes, before));
        if self.earlier.len() > UNDO_DEPTH {
            self.earlier.pop_front();
        }
    }

    /// An error is shown in the spelling that the user is typing.
    fn run_whole(
        &self,
        program: &Program,
        spelling: Spelling,
        limits: &Limits,
    ) -> Result<Reached, Failure> {
        let in_words = (spelling == Spelling::Words)
            .then(|| Program::compile(program.words(), spelling).ok())
            .flatten();
        self.run(
            "program",
            in_words.as_ref().unwrap_or(program),
            None,
            limits,
        )
    }

    fn run(
        &self,
        name: &str,
        code: &Program,
        start: Option<Reached>,
        limits: &Limits,
    ) -> Result<Reached, Failure> {
        let mut machine = self.machine(limits);
        match start {
            Some(start) if start.has_left => return Ok(start),
            Some(start) => (machine.state, machine.random) = (start.state, start.random),
            None => {}
        }
        let _scope = limits.enforce();
        let has_left = match machine.execute_until_break(code.body()) {
            Ok(()) => false,
            Err(fault) if *fault.cause() == Cause::Break => true,
            Err(fault) => return Err(failure(name, code, &RunError(fault))),
        };
        Ok(Reached {
            state: machine.state,
            random: machine.random,
            has_left,
        })
    }
}

fn compile(bytes: &[u8]) -> Result<Program, Failure> {
    Program::compile(bytes, Spelling::Bytes).map_err(|error| compile_failure("program", &error))
}

fn failure(name: &str, code: &Program, error: &RunError) -> Failure {
    match error.cause() {
        Cause::Interrupted => super::view::interrupted(),
        _ => run_failure(name, code, error),
    }
}

fn recurses(nodes: &[Node]) -> bool {
    nodes.iter().any(|node| match &node.kind {
        NodeKind::Literal(_) => false,
        NodeKind::Group(nodes) => recurses(nodes),
        NodeKind::Command(word, _) if word.name == "function" => false,
        NodeKind::Command(word, parts) => {
            word.name.starts_with("recurse") || parts.iter().any(|part| recurses(part))
        }
    })
}
