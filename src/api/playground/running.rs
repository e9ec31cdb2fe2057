//! Runs a program on its inputs. A program that does not compile gives `null`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use serde_json::{Value as Json, json};
use web_time::Instant;

use super::display;
use super::offsets::Offsets;
use super::problems;
use super::setup::{self, PageResult, ProgressListener};
use crate::api::session::{Session, typed};
use crate::machine::{Inputs, Limits, Machine};
use crate::program::{Program, RunError};
use crate::value::{Cause, Limit, Value};

/// More output than this, in bytes, would make the page slow to lay out.
const MOST_SHOWN: usize = 100_000;
/// A run that takes longer can be stopped, so the page must have its output as it comes.
const QUICK: Duration = Duration::from_millis(150);
const NO_INPUT: &str = "it takes an input and has none, so it got \"\": type one under Inputs";

#[derive(Default)]
struct ShownOutput {
    shown: String,
    hidden_bytes: usize,
}

struct PageRun {
    printed: ShownOutput,
    error: Option<RunError>,
    lacks_input: bool,
    time: Duration,
}

pub fn run(session: &Session, seed: u64, progress: ProgressListener) -> PageResult {
    let Ok(program) = setup::program(session) else {
        return Ok(Json::Null);
    };
    let limits = setup::limits(session)?.for_machine(seed);
    let inputs = setup::inputs(session)?;
    // A message for each write would slow the usual run. So the program first runs quietly, and
    // only if it is slow does it start again and send its output as it goes.
    let quick = Limits {
        time: limits.time.min(Some(QUICK)),
        ..limits.clone()
    };
    let mut run = run_once(&program, &inputs.values, &quick, |_, _| {});
    let is_slow = |it: &RunError| matches!(it.cause(), Cause::Limit(Limit::Time(_)));
    if run.error.as_ref().is_some_and(is_slow) && quick.time < limits.time {
        let tell = move |output: &str| _ = progress(&json!({ "output": output }).to_string());
        let told = run.printed.shown.len();
        tell(&run.printed.shown);
        run = run_once(&program, &inputs.values, &limits, move |start, text| {
            if start >= told {
                tell(text);
            }
        });
    }
    let ShownOutput {
        shown: output,
        hidden_bytes,
    } = run.printed;
    let picture = display::printed(output.trim_end_matches('\n'));
    let has_picture = ["grid", "net"].iter().any(|key| picture.get(key).is_some());
    let (error, help) = run.error.as_ref().map(problems::of_run).unzip();
    let help = match run.lacks_input && program.score() > 0 {
        true => Some(NO_INPUT.into()),
        false => help.flatten(),
    };
    let diagnostic = run.error.as_ref().and_then(RunError::diagnostic);
    let problem = diagnostic
        .zip(error.clone())
        .map(|(mut diagnostic, message)| {
            (diagnostic.message, diagnostic.help) = (message, help.clone());
            problems::at_place(&diagnostic, &session.code, &Offsets::new(&session.code))
        });
    Ok(json!({
        "output": output,
        "hiddenBytes": hidden_bytes,
        "picture": has_picture.then_some(picture),
        "error": error,
        "help": help,
        "problem": problem,
        "case": inputs.line.map(|line| json!({"line": line, "inputs": typed(&inputs.values)})),
        "milliseconds": run.time.as_secs_f64() * 1000.0,
    }))
}

/// `on_write` gets each piece of the output that is shown, and where it starts.
fn run_once(
    program: &Program,
    inputs: &[Value],
    limits: &Limits,
    on_write: impl Fn(usize, &str) + 'static,
) -> PageRun {
    let lacks_input = Rc::new(Cell::new(false));
    let lack = Rc::clone(&lacks_input);
    let inputs = match inputs {
        [] => Inputs::lazy(move || {
            lack.set(true);
            Ok(None)
        }),
        _ => Inputs::given(inputs.to_vec()),
    };
    let printed = Rc::new(RefCell::new(ShownOutput::default()));
    let kept = Rc::clone(&printed);
    let mut machine = Machine::new(inputs, limits);
    machine.sink = Some(Box::new(move |text| {
        let kept = &mut *kept.borrow_mut();
        let room = MOST_SHOWN.saturating_sub(kept.shown.len() + kept.hidden_bytes);
        let shown = &text[..text.floor_char_boundary(room)];
        if !shown.is_empty() {
            on_write(kept.shown.len(), shown);
        }
        kept.shown += shown;
        kept.hidden_bytes += text.len() - shown.len();
        Ok(())
    }));
    let start = Instant::now();
    let error = program.run_on(&mut machine, limits).err();
    PageRun {
        printed: printed.take(),
        error,
        lacks_input: lacks_input.get(),
        time: start.elapsed(),
    }
}
