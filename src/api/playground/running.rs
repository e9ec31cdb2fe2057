//! Running a program on the typed inputs. One that does not compile gives `null`.

use itertools::Itertools;
use serde_json::{Value as Json, json};
use web_time::Instant;

use super::setup::{self, Answer};
use super::shown::{self, Offsets};
use crate::program::explain::{Explanation, Moment, Step};
use crate::report::link::Session;
use crate::value;

/// More output than this, in bytes, would make the page slow to lay out.
const MOST_SHOWN: usize = 100_000;
const MOST_STEPS: usize = 1000;

pub fn run(session: &Session, seed: u64) -> Answer {
    let Ok(program) = setup::program(session) else {
        return Ok(Json::Null);
    };
    let limits = setup::limits(session)?.for_machine(seed);
    let inputs = setup::inputs(&session.inputs)?;
    let start = Instant::now();
    let run = program.run(&inputs, &limits);
    let milliseconds = start.elapsed().as_secs_f64() * 1000.0;
    let output = &run.output[..run.output.floor_char_boundary(MOST_SHOWN)];
    let picture = shown::printed(output.trim_end_matches('\n'));
    let has_picture = ["grid", "net"].iter().any(|key| picture.get(key).is_some());
    let diagnostic = run.error.as_ref().and_then(|error| error.diagnostic());
    Ok(json!({
        "output": output,
        "hiddenBytes": run.output.len() - output.len(),
        "picture": has_picture.then_some(picture),
        "error": run.error.map(|error| error.to_string()),
        "problem": diagnostic.map(|it| Offsets::new(&session.code).problem(&it)),
        "milliseconds": milliseconds,
    }))
}

pub fn explain(session: &Session, seed: u64) -> Answer {
    let Some(program) = setup::program(session).ok().filter(|it| it.score() > 0) else {
        return Ok(Json::Null);
    };
    let limits = setup::limits(session)?.for_machine(seed);
    let inputs = setup::inputs(&session.inputs)?;
    let explanation = Explanation::of(&program, Some(&inputs), &limits)?;
    let step = |step: &Step| {
        json!({
            "glyphs": explanation.glyphs[step.span.clone()],
            "depth": step.depth,
            "words": step.words,
            "summary": step.summary,
            "stack": step.stack,
            "isSkipped": step.is_skipped,
            "isStop": step.is_stop,
        })
    };
    let moments = explanation.run.as_ref().map_or(&[][..], |run| &run.moments);
    let note = match &explanation.run {
        _ if explanation.steps.len() > MOST_STEPS => {
            format!("Only the first {MOST_STEPS} steps are listed.")
        }
        None => "Give the program its inputs to step through a run.".to_owned(),
        Some(run) if run.is_cut_short => {
            format!("The run goes on after these {} steps.", moments.len())
        }
        Some(_) => String::new(),
    };
    Ok(json!({
        "steps": explanation.steps.iter().take(MOST_STEPS).map(step).collect_vec(),
        "inputs": inputs.iter().take(20).map(shown::value).collect_vec(),
        "moments": moments.iter().map(moment).collect_vec(),
        "note": note,
    }))
}

fn moment(moment: &Moment) -> Json {
    let drawn = |text: &String| {
        value::read(text).map_or_else(|| json!({ "text": text }), |it| shown::value(&it))
    };
    let stack = moment.stack.iter().map(drawn).collect_vec();
    json!({"step": moment.step, "stack": stack})
}
