//! A table's reading and verdicts, and the post.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::setup::{self, Answer};
use super::shown;
use crate::challenge::Facts;
use crate::judge::{FailedCase, Judge};
use crate::program::{Program, Spelling};
use crate::report::link::{Session, Written, typed};
use crate::report::{post, reading};
use crate::table::{Answer as Output, Case};
use crate::value::Value;

/// Of a long table, this many cases are listed, and as many failures after them.
const MOST_LISTED: usize = 100;
const MOST_ALTERNATIVES: usize = 12;

/// Unless it `runs` a program, this is only the reading.
pub fn judge(session: &Session, runs: bool) -> Answer {
    let challenge = setup::challenge(session)?;
    let table = &challenge.table;
    let program = runs.then(|| counted_program(session)).flatten();
    let judge = Judge::new(&challenge, setup::limits(session)?)?;
    let tally = program.map(|program| judge.program(&program));
    let tried = tally
        .as_ref()
        .map_or(0, |it| table.cases.len().saturating_sub(it.untried));

    // Several cases may share a line, so their failures are matched in order.
    let mut failures: HashMap<usize, Vec<&FailedCase>> = HashMap::new();
    for failure in tally.iter().flat_map(|it| it.failures.iter().rev()) {
        failures
            .entry(failure.line.unwrap_or_default())
            .or_default()
            .push(failure);
    }
    let mut listed = Vec::new();
    for (index, case) in table.cases.iter().enumerate() {
        let own = failures.get_mut(&case.line);
        let failure = own.and_then(|own| own.pop_if(|it| it.input == case.input));
        if index < MOST_LISTED || failure.is_some() && listed.len() < 2 * MOST_LISTED {
            listed.push(listing(case, index < tried, failure));
        }
    }
    let warnings = table.warnings.iter().map(ToString::to_string);
    let warnings = warnings.chain(reading::hint(table).map(String::from));
    Ok(json!({
        "summary": reading::summary(table, challenge.compare),
        "warnings": warnings.chain(tally.iter().flat_map(|it| it.notes.clone())).collect_vec(),
        "skipped": table.skipped.iter().take(MOST_LISTED).collect_vec(),
        "total": table.cases.len(),
        "passed": tally.as_ref().map(|it| it.passed),
        "cases": listed,
    }))
}

/// What is counted is what is judged.
fn counted_program(session: &Session) -> Option<Program> {
    Program::compile(setup::program(session).ok()?.bytes(), Spelling::Bytes).ok()
}

fn listing(case: &Case, is_tried: bool, failure: Option<&FailedCase>) -> Json {
    const LONGEST_TYPED: usize = 20_000;
    let inputs = case.inputs();
    let expected = case.expected().into_iter().take(MOST_ALTERNATIVES);
    let expected = expected.map(|it| match it.truth {
        Some(truth) => json!({"text": if truth { "truthy" } else { "falsy" }}),
        None => shown::value(&it.value),
    });
    let has_output = |it: &&FailedCase| !it.actual.is_empty() || it.reason.starts_with("wrong");
    let is_text = case.expected().iter().all(|it| it.value.as_str().is_some());
    let actual = |it: &FailedCase| match is_text {
        true => shown::value(&it.actual.as_str().into()),
        false => shown::printed(&it.actual),
    };
    json!({
        "line": case.line,
        "inputs": inputs.iter().take(MOST_ALTERNATIVES).map(shown::value).collect_vec(),
        "typed": Some(typed(&inputs)).filter(|it| it.len() <= LONGEST_TYPED),
        "expected": expected.collect_vec(),
        "status": match failure {
            Some(_) => "fail",
            None if is_tried => "pass",
            None => "untried",
        },
        "actual": failure.filter(has_output).map(actual),
        "reason": failure.map(|it| &it.reason),
    })
}

/// The inputs to open an example on.
pub fn typical_inputs(session: &Session) -> Answer<String> {
    let challenge = setup::challenge(session)?;
    let case = challenge.table.typical_case();
    Ok(case.map_or(String::new(), |case| typed(&case.inputs())))
}

pub fn post(session: &Session, site: &str) -> Answer<String> {
    let program =
        setup::program(session).map_err(|error| format!("there is no post yet: {error}"))?;
    let cases = setup::challenge(session).map_or(Vec::new(), |it| it.table.cases);
    let inputs = setup::inputs(&session.inputs)?;
    let own = Case::new(0, &inputs, Output::of(&Value::from("")));
    let posted = Session {
        code: program.glyphs(),
        spelling: Written::Glyphs,
        inputs: match inputs.is_empty() {
            true => typical_inputs(session).unwrap_or_default(),
            false => session.inputs.clone(),
        },
        ..session.clone()
    };
    Ok(post::in_antgolf(&post::Answer {
        program: &program,
        facts: &Facts::default(),
        cases: &cases,
        example: (!inputs.is_empty() || cases.is_empty()).then_some(&own),
        link: Some(&posted.link_for_post(site)?),
    })?)
}
