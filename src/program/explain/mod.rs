//! Cuts a program into steps, and shows what each did in a run. Each glyph is in exactly one step.

mod parts;
mod written_names;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use serde::Serialize;

use super::{CompileError, Program, RunError, Spelling, reference};
use crate::commands;
use crate::machine::{Inputs, Limits, Machine, Mode, Trace, TracedInstruction, WHOLE_WIDTH};
use crate::syntax::Span;
use crate::value::{Cause, Fault, Limit, Value};
use parts::ExplainedPart;
pub(crate) use parts::Role;

const NO_INPUT: &str = "no input";
/// How much of the output is kept to be shown, in bytes.
const OUTPUT_KEPT: usize = 400;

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
    /// Its words, with the program's own names, and with long literals cut.
    pub words: String,
    /// What the overload that ran does, or what they all do.
    pub summary: String,
    /// The stack after the first time that it ran, deepest first; or, in a loop or a call that an
    /// error ended, after it ran in that pass. Values of over 2,000 characters are cut, and `…`
    /// stands for all beneath the top six. A block's result is on the step that closes it.
    pub stack: Option<Vec<String>>,
    /// Whether the run, or the pass that is shown, never came to it.
    pub is_skipped: bool,
    /// Whether the run's error was here.
    pub is_stop: bool,
    /// For a step that opens a loop: the pass that is shown, from 1, if just one is.
    pub pass: Option<u64>,
    /// With `pass`: how many there were, unless an error ended the loop.
    pub passes: Option<u64>,
    #[serde(skip)]
    pub(crate) role: Role,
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
    /// Whether the run was too long to record. The moments are then of its start, or of the
    /// passes that an error ended.
    pub is_cut_short: bool,
    /// How many passes its longest loop had.
    pub most_passes: u64,
    /// How deep in recursion the steps' stacks are from.
    pub calls: usize,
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
    /// With no inputs given, not even an empty list of them, the program is not run. `pass` is the
    /// one to show of each loop, in place of a failing one.
    /// Fails only for a program whose bytes are over a limit that its words were within.
    pub(crate) fn of(
        written: &Program,
        inputs: Option<&[Value]>,
        pass: Option<u64>,
        limits: &Limits,
    ) -> Result<Self, CompileError> {
        // Compiled from its bytes, so that each step has glyphs of its own.
        let program = Program::compile(written.bytes(), Spelling::Bytes)?;
        let traced = inputs.and_then(|inputs| in_passes(&program, inputs, pass, limits));
        let (trace, mut run) = traced.unzip();
        let names = written_names::of_registers(written);
        // Only the words can tell that a name and a computed register clash.
        if names.iter().any(Option::is_some)
            && names.contains(&None)
            && let Some((run, inputs)) = run.as_mut().filter(|it| it.error.is_none()).zip(inputs)
        {
            let error = written
                .run(inputs, limits)
                .error
                .filter(|it| !it.is_limit());
            run.error = error.map(|it| RunError(Fault::invalid(it.cause().to_string())));
        }
        let stop = trace.as_ref().and_then(Trace::stop);
        let (mut steps, mut finished_by) = (Vec::new(), HashMap::new());
        for part in parts::split(&program, names) {
            let key = part.key;
            let step = step(part, trace.as_ref(), stop);
            if step.role != Role::Close || !step.span.is_empty() || step.stack.is_some() {
                finished_by.extend(key.map(|key| (key, steps.len())));
                steps.push(step);
            }
        }
        if let Some((run, trace)) = run.as_mut().zip(trace) {
            let moment = |(key, stack)| {
                let step = *finished_by.get(&key)?;
                Some(Moment { step, stack })
            };
            run.moments = trace.moments.into_iter().filter_map(moment).collect();
        }
        let glyphs = program.glyphs();
        Ok(Self { glyphs, steps, run })
    }

    pub(crate) fn error(&self) -> Option<&RunError> {
        self.run.as_ref()?.error.as_ref()
    }
}

/// Runs the program, and again if the passes to show are not those that the first run recorded.
fn in_passes(
    program: &Program,
    inputs: &[Value],
    pass: Option<u64>,
    limits: &Limits,
) -> Option<(Trace, ExplainedRun)> {
    let (first, mut run) = traced(program, inputs, Trace::looking_for(pass), limits)?;
    let chosen = match run.error.as_ref().map(RunError::cause) {
        _ if pass.is_some() => Some(first.found_passes()),
        // No pass is to blame for these, and a second run would stop in another.
        Some(Cause::Limit(Limit::Time(_) | Limit::Steps(_)) | Cause::Interrupted) => None,
        _ => first.failing_passes(),
    };
    let Some(chosen) = chosen else {
        return Some((first, run));
    };
    let (mut second, _) = traced(program, inputs, Trace::of(chosen), limits)?;
    match pass {
        Some(_) => run.is_cut_short = second.is_cut_short,
        None => run.calls = first.calls(),
    }
    if pass.is_none() && !first.is_cut_short {
        second.moments = first.moments;
    }
    Some((second, run))
}

fn traced(
    program: &Program,
    inputs: &[Value],
    trace: Trace,
    limits: &Limits,
) -> Option<(Trace, ExplainedRun)> {
    let given = Inputs::given(inputs.to_vec()).or_fail_with(NO_INPUT);
    let mut machine = Machine::new(given, limits);
    let output = Rc::new(RefCell::new(String::new()));
    let kept = Rc::clone(&output);
    machine.mode = Mode::Plain;
    machine.trace = Some(Box::new(trace));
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
    let trace = *machine.trace?;
    let run = ExplainedRun {
        inputs: inputs.iter().map(|it| it.abridged(WHOLE_WIDTH)).collect(),
        output: output.take(),
        is_cut_short: trace.is_cut_short,
        most_passes: trace.most_passes,
        error,
        ..ExplainedRun::default()
    };
    Some((trace, run))
}

fn step(part: ExplainedPart, trace: Option<&Trace>, stop: Option<usize>) -> Step {
    let looked_up = trace
        .zip(part.key)
        .map(|(trace, key)| trace.visits.get(&key));
    let visit = looked_up.flatten();
    let word = match part.role {
        Role::Command(word) | Role::Open(Some(word)) => Some(word),
        _ => None,
    };
    let summary = word.map(|word| match visit.and_then(|visit| visit.overload) {
        Some(overload) => overload.summary.into(),
        None => reference::summary(commands::row(word)),
    });
    let is_open = matches!(part.role, Role::Open(_));
    let is_stop = word.is_some() && stop.is_some() && stop == part.key;
    // An `if` has one pass too, which is not worth a mention.
    let is_loop =
        |it: &&TracedInstruction| it.pass.max(it.passes) > Some(1) || is_stop && it.pass > Some(0);
    let looping = visit.filter(|_| is_open).filter(is_loop);
    Step {
        span: part.glyphs,
        depth: part.depth,
        words: part.words,
        // A summary that only repeats the name says nothing.
        summary: summary
            .filter(|it| word.is_some_and(|word| *it != word.name.replace('-', " ")))
            .unwrap_or_default(),
        stack: visit.filter(|_| !is_open).and_then(|it| it.stack.clone()),
        is_skipped: looked_up.is_some() && visit.is_none() && part.role != Role::Close,
        is_stop,
        pass: looping.and_then(|it| it.pass),
        passes: looping.and_then(|it| it.pass.and(it.passes)),
        role: part.role,
    }
}
