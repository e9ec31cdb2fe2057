//! A program, one step a line.

mod steps;

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;

use super::{CompileError, Program, RunError, Spelling, reference};
use crate::commands;
use crate::machine::{Inputs, Limits, Machine, Mode, Trace, Traced};
use crate::syntax::Span;
use crate::value::{Cause, Value};
use steps::{Role, Step};

const NO_INPUT: &str = "no input";
/// How much of the output is kept to be shown, in bytes.
const OUTPUT_KEPT: usize = 400;

pub struct Explanation {
    /// Compiled from its bytes, so that each step has glyphs of its own.
    pub program: Program,
    steps: Vec<Step>,
    /// `None` if the program has not run, or wanted an input and had none.
    run: Option<Run>,
}

#[derive(Default)]
pub struct Row {
    pub glyphs: Span,
    pub depth: usize,
    pub words: String,
    pub summary: String,
    /// Deepest first.
    pub stack: Vec<String>,
}

struct Run {
    inputs: Vec<Value>,
    trace: Trace,
    output: String,
    error: Option<RunError>,
}

impl Explanation {
    /// Fails only for a program whose bytes are over a limit that its words were within.
    pub fn of(program: &Program) -> Result<Self, CompileError> {
        let program = Program::compile(program.bytes(), Spelling::Bytes)?;
        Ok(Self {
            steps: steps::split(&program),
            program,
            run: None,
        })
    }

    /// Runs the program, to show the overloads that ran and the stack after each step.
    pub fn run(&mut self, inputs: &[Value], limits: &Limits) {
        let given = Inputs::given(inputs.to_vec()).or_complain(NO_INPUT);
        let mut machine = Machine::new(given, limits);
        let output = Rc::new(RefCell::new(String::new()));
        let kept = Rc::clone(&output);
        machine.mode = Mode::Plain;
        machine.trace = Some(Trace::new());
        machine.sink = Some(Box::new(move |text| {
            let room = OUTPUT_KEPT.saturating_sub(kept.borrow().len());
            let text = &text[..text.ceil_char_boundary(room)];
            kept.borrow_mut().push_str(text);
            Ok(())
        }));
        let error = self.program.run_on(&mut machine, limits).err();
        let lacks_input = |error: &RunError| *error.cause() == Cause::Invalid(NO_INPUT.into());
        self.run = (!error.as_ref().is_some_and(lacks_input)).then(|| Run {
            inputs: inputs.to_vec(),
            trace: machine.trace.unwrap_or_default(),
            output: output.take(),
            error,
        });
    }

    pub fn has_run(&self) -> bool {
        self.run.is_some()
    }

    pub fn error(&self) -> Option<&RunError> {
        self.run.as_ref()?.error.as_ref()
    }

    /// Orders runs by how much they show: the steps reached, then the variety of the output.
    pub fn interest(&self) -> (usize, usize) {
        let variety = |run: &Run| run.output.trim().chars().unique().count().min(2);
        (self.run.as_ref()).map_or((0, 0), |run| (run.trace.len(), variety(run)))
    }

    pub fn rows(&self) -> Vec<Row> {
        let mut rows = self.steps.iter().filter_map(|s| self.row(s)).collect_vec();
        if let Some(run) = &self.run {
            let aside = |words: &str, summary: &str, values: Vec<String>| Row {
                words: words.into(),
                summary: summary.into(),
                stack: values,
                ..Row::default()
            };
            let inputs = run.inputs.iter().map(|input| input.abridged(40));
            if !run.inputs.is_empty() {
                rows.insert(0, aside("(input)", "", inputs.collect()));
            }
            if run.error.is_none() || !run.output.is_empty() {
                let printed = run.output.strip_suffix('\n').unwrap_or(&run.output);
                let shown = match printed.is_empty() || printed.contains(char::is_control) {
                    true => Value::from(printed).abridged(40),
                    false => printed.into(),
                };
                rows.push(aside("(output)", "", vec![shown]));
            }
        }
        rows
    }

    fn row(&self, step: &Step) -> Option<Row> {
        let traced = (self.run.as_ref().zip(step.key)).map(|(run, key)| run.trace.get(&key));
        let stopped_at = self.error().and_then(RunError::site);
        let is_stop = stopped_at.is_some_and(|site| Some(site.span.start) == step.key);
        let mut stack = match (step.role, traced) {
            (Role::Close, Some(None)) | (Role::Open(_), Some(Some(_))) | (_, None) => Vec::new(),
            (_, Some(None)) => vec!["(not run)".into()],
            (_, Some(Some(traced))) => stack_after(traced),
        };
        let summary = match step.role {
            Role::Close if stack.is_empty() && step.glyphs.is_empty() => return None,
            Role::Command(word) | Role::Open(word) => {
                stack.extend(is_stop.then(|| "(stopped here)".into()));
                match traced.flatten().and_then(|traced| traced.overload) {
                    Some(overload) => overload.summary.into(),
                    None => reference::summary(commands::row(word)),
                }
            }
            _ => String::new(),
        };
        Some(Row {
            glyphs: step.glyphs.clone(),
            depth: step.depth,
            words: step.words.clone(),
            summary,
            stack,
        })
    }
}

fn stack_after(traced: &Traced) -> Vec<String> {
    match &traced.stack {
        None => Vec::new(),
        Some(values) if values.is_empty() => vec!["(empty)".into()],
        Some(values) => {
            let beneath = (traced.hidden > 0).then(|| "…".to_owned());
            beneath.into_iter().chain(values.clone()).collect()
        }
    }
}
