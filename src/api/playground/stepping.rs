//! Lists a program's steps, and a run through them. A program that does not compile gives `null`.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::setup::{self, PageResult};
use super::{display, problems};
use crate::api::session::Session;
use crate::program::explain::{Explanation, Moment, Step};
use crate::report::explanation::{call_note, remark};
use crate::value;

const MOST_STEPS: usize = 1000;

pub fn explain(session: &Session, seed: u64, pass: Option<u64>) -> PageResult {
    let Some(program) = setup::program(session).ok().filter(|it| it.score() > 0) else {
        return Ok(Json::Null);
    };
    let limits = setup::limits(session)?.for_machine(seed);
    let inputs = setup::inputs(session)?.values;
    let explanation = Explanation::of(&program, Some(&inputs), pass, &limits)?;
    let step = |step: &Step| {
        json!({
            "glyphs": explanation.glyphs[step.span.clone()],
            "depth": step.depth,
            "words": step.words,
            "summary": step.summary,
            "stack": step.stack,
            "remark": remark(step),
            "isStop": step.is_stop,
        })
    };
    let run = explanation.run.as_ref();
    let moments = run.map_or(&[][..], |run| &run.moments);
    let notes = [
        (explanation.steps.len() > MOST_STEPS)
            .then(|| format!("Only the first {MOST_STEPS} steps are listed.")),
        run.is_none()
            .then(|| "Give the program its inputs to step through a run.".into()),
        run.is_some_and(|run| run.is_cut_short).then(|| {
            "The run is too long to step through whole: choose a pass to see another part.".into()
        }),
        call_note(&explanation),
    ];
    Ok(json!({
        "steps": explanation.steps.iter().take(MOST_STEPS).map(step).collect_vec(),
        "inputs": inputs.iter().take(20).map(display::value).collect_vec(),
        "moments": moments.iter().map(moment).collect_vec(),
        "passes": run.map_or(0, |run| run.most_passes),
        "error": explanation.error().map(|error| problems::of_run(error).0),
        "note": notes.into_iter().flatten().join(" "),
    }))
}

fn moment(moment: &Moment) -> Json {
    let drawn = |text: &String| {
        value::read(text).map_or_else(|| json!({ "text": text }), |it| display::value(&it))
    };
    let stack = moment.stack.iter().map(drawn).collect_vec();
    json!({"step": moment.step, "stack": stack})
}
