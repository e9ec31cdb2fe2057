//! A program, one step at a time, and what each step did in a run.

mod parts;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use serde::Serialize;

use super::{CompileError, Program, RunError, Spelling, reference};
use crate::commands;
use crate::machine::{Inputs, Limits, Machine, Mode, Trace, Traced};
use crate::syntax::Span;
use crate::value::{Cause, Value};
use parts::{Part, Role};

const NO_INPUT: &str = "no input";
/// How much of the output is kept to be shown, in bytes.
const OUTPUT_KEPT: usize = 400;
const VALUE_WIDTH: usize = 40;

/// A program cut into steps, and what they did.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The program's glyphs, which every span here points into.
    pub glyphs: String,
    /// Each glyph is in exactly one.
    pub steps: Vec<Step>,
    /// `None` if the program wanted an input and had none.
    pub run: Option<ExplainedRun>,
}

/// A command with the literals that it takes, or a part of a block.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Byte offsets into the glyphs; empty for a closer that was left off.
    pub span: Span,
    /// How many blocks and modifiers it is in.
    pub depth: usize,
    /// Its words, with long literals cut.
    pub words: String,
    /// What the overload that ran does, or what they all do.
    pub summary: String,
    /// The stack after the first time that it ran, deepest first. Long values are cut, and `…`
    /// stands for all beneath the top six. A block's result is on the step that closes it.
    pub stack: Option<Vec<String>>,
    /// Whether the run never came to it.
    pub is_skipped: bool,
    /// Whether the run's error was here.
    pub is_stop: bool,
}

/// The run behind an explanation.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ExplainedRun {
    /// As literals, cut if they are long.
    pub inputs: Vec<String>,
    /// The first 400 bytes or so of what was printed.
    pub output: String,
    /// The steps in the order in which they finished, each pass of a loop included.
    pub moments: Vec<Moment>,
    /// Whether the run went on after the last moment: only its start is recorded.
    pub is_cut_short: bool,
    /// `None` if the program finished.
    #[serde(skip)]
    pub error: Option<RunError>,
}

/// One step finishing, once.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Moment {
    /// An index into the explanation's steps.
    pub step: usize,
    /// The stack after it, shown as a step's is.
    pub stack: Vec<String>,
}

impl Explanation {
    /// With no inputs given, not even an empty list of them, the program is not run.
    /// Fails only for a program whose bytes are over a limit that its words were within.
    pub(crate) fn of(
        program: &Program,
        inputs: Option<&[Value]>,
        limits: &Limits,
    ) -> Result<Self, CompileError> {
        // Compiled from its bytes, so that each step has glyphs of its own.
        let program = Program::compile(program.bytes(), Spelling::Bytes)?;
        let (trace, mut run) = inputs.and_then(|it| traced(&program, it, limits)).unzip();
        let error = run.as_ref().and_then(|run| run.error.as_ref());
        let stop = error.and_then(RunError::site).map(|site| site.span.start);
        let (mut steps, mut finished_by) = (Vec::new(), HashMap::new());
        for part in parts::split(&program) {
            let (key, role) = (part.key, part.role);
            let step = step(part, trace.as_ref(), stop);
            if role != Role::Close || !step.span.is_empty() || step.stack.is_some() {
                finished_by.extend(key.map(|key| (key, steps.len())));
                steps.push(step);
            }
        }
        if let Some((run, trace)) = run.as_mut().zip(trace) {
            let moment = |(key, traced): &(usize, Traced)| {
                let (step, stack) = (*finished_by.get(key)?, stack(traced)?);
                Some(Moment { step, stack })
            };
            run.moments = trace.moments.iter().filter_map(moment).collect();
            run.is_cut_short = trace.moments.len() == Trace::MOST_MOMENTS;
        }
        let glyphs = program.glyphs();
        Ok(Self { glyphs, steps, run })
    }

    pub(crate) fn error(&self) -> Option<&RunError> {
        self.run.as_ref()?.error.as_ref()
    }
}

fn traced(program: &Program, inputs: &[Value], limits: &Limits) -> Option<(Trace, ExplainedRun)> {
    let given = Inputs::given(inputs.to_vec()).or_complain(NO_INPUT);
    let mut machine = Machine::new(given, limits);
    let output = Rc::new(RefCell::new(String::new()));
    let kept = Rc::clone(&output);
    machine.mode = Mode::Plain;
    machine.trace = Some(Trace::default());
    machine.sink = Some(Box::new(move |text| {
        let room = OUTPUT_KEPT.saturating_sub(kept.borrow().len());
        let text = &text[..text.ceil_char_boundary(room)];
        kept.borrow_mut().push_str(text);
        Ok(())
    }));
    let error = program.run_on(&mut machine, limits).err();
    if (error.as_ref()).is_some_and(|it| *it.cause() == Cause::Invalid(NO_INPUT.into())) {
        return None;
    }
    let run = ExplainedRun {
        inputs: inputs.iter().map(|it| it.abridged(VALUE_WIDTH)).collect(),
        output: output.take(),
        error,
        ..ExplainedRun::default()
    };
    Some((machine.trace?, run))
}

fn step(part: Part, trace: Option<&Trace>, stop: Option<usize>) -> Step {
    let looked_up = trace
        .zip(part.key)
        .map(|(trace, key)| trace.first.get(&key));
    let traced = looked_up.flatten();
    let word = match part.role {
        Role::Command(word) | Role::Open(word) => Some(word),
        _ => None,
    };
    let summary = word.map(|word| match traced.and_then(|traced| traced.overload) {
        Some(overload) => overload.summary.into(),
        None => reference::summary(commands::row(word)),
    });
    Step {
        span: part.glyphs,
        depth: part.depth,
        words: part.words,
        summary: summary.unwrap_or_default(),
        stack: traced
            .filter(|_| !matches!(part.role, Role::Open(_)))
            .and_then(stack),
        is_skipped: looked_up.is_some() && traced.is_none() && part.role != Role::Close,
        is_stop: word.is_some() && stop.is_some() && stop == part.key,
    }
}

fn stack(traced: &Traced) -> Option<Vec<String>> {
    let beneath = (traced.hidden > 0).then(|| "…".to_owned());
    Some(beneath.into_iter().chain(traced.stack.clone()?).collect())
}
