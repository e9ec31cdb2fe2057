//! A table's reading and verdicts, and the post.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::display;
use super::setup::{self, PageResult};
use crate::api::post::{self, Examples};
use crate::api::session::{Session, typed};
use crate::challenge::calling::Terms;
use crate::challenge::{Case, Challenge, Facts};
use crate::judge::{FailedCase, FailureCause, Judge, Tally, case_inputs};
use crate::program::{Program, Spelling};
use crate::report::{self, reading};
use crate::value::Value;

/// Of a long table, this many cases are listed, and as many failures after them.
const MOST_LISTED: usize = 100;
const MOST_ALTERNATIVES: usize = 12;

/// Reads the table, and judges the program on it if `runs` is set.
pub fn judge(session: &Session, runs: bool) -> PageResult {
    let challenge = setup::challenge(session)?;
    let table = &challenge.table;
    let program = runs.then(|| setup::program(session).ok()).flatten();
    let tally = tally(session, &challenge, program.as_ref())?;
    let mut facts = session.facts()?;
    facts.sequence = tally.as_ref().map_or(facts.sequence, |it| it.sequence);
    let tried = tally.as_ref().map_or(0, |it| it.total() - it.untried);

    let mut listed = Vec::new();
    for (case, number) in table.cases.iter().zip(1..) {
        let failure = tally.as_ref().and_then(|it| it.failure(number));
        if number <= MOST_LISTED || failure.is_some() && listed.len() < 2 * MOST_LISTED {
            let so_far = &table.cases[..number];
            listed.push(listing(so_far, case, &facts, number <= tried, failure));
        }
    }
    let warnings = table.warnings.iter().map(ToString::to_string);
    let warnings = warnings.chain(reading::hint(table).map(String::from));
    Ok(json!({
        "summary": reading::summary(table, challenge.compare),
        "calling": report::post::calling(&facts),
        "warnings": warnings.chain(tally.iter().flat_map(|it| it.notes.clone())).collect_vec(),
        "skipped": table.skipped.iter().take(MOST_LISTED).collect_vec(),
        "totalSkipped": table.skipped.len(),
        "total": table.cases.len(),
        "passed": tally.as_ref().map(|it| it.passed),
        "cases": listed,
    }))
}

fn tally(
    session: &Session,
    challenge: &Challenge,
    program: Option<&Program>,
) -> PageResult<Option<Tally>> {
    let (judge, facts) = (
        Judge::new(challenge, setup::limits(session)?)?,
        session.facts()?,
    );
    // The program is judged from the bytes that are counted, not from its words.
    let counted = program.and_then(|it| Program::compile(it.bytes(), Spelling::Bytes).ok());
    Ok(counted.map(|program| judge.program(&program, &facts)))
}

/// Shows a case as the program gets it. `so_far` holds the table's cases up to and with this one.
fn listing(
    so_far: &[Case],
    case: &Case,
    facts: &Facts,
    is_tried: bool,
    failure: Option<&FailedCase>,
) -> Json {
    const LONGEST_TYPED: usize = 20_000;
    let inputs = case_inputs(case, facts).unwrap_or_else(|_| case.inputs());
    let expected = match facts.sequence {
        Some(Terms::FirstN) => {
            let terms = so_far.iter().map(|it| it.expected().swap_remove(0).value);
            Vec::from_iter(
                Value::list(terms.collect())
                    .ok()
                    .as_ref()
                    .map(display::value),
            )
        }
        _ => (case.expected().into_iter().take(MOST_ALTERNATIVES))
            .map(|it| match it.truth {
                Some(truth) => {
                    json!({"text": if truth != facts.inverted { "truthy" } else { "falsy" }})
                }
                None => display::value(&it.value),
            })
            .collect(),
    };
    let has_output = |it: &&FailedCase| !it.actual.is_empty() || it.cause == FailureCause::Wrong;
    let is_text = case.expected().iter().all(|it| it.value.as_str().is_some());
    let actual = |it: &FailedCase| match is_text {
        true => display::value(&it.actual.as_str().into()),
        false => display::printed(&it.actual),
    };
    json!({
        "line": case.line,
        "inputs": inputs.iter().take(MOST_ALTERNATIVES).map(display::value).collect_vec(),
        "typed": Some(typed(&inputs)).filter(|it| it.len() <= LONGEST_TYPED),
        "expected": expected,
        "status": match failure {
            Some(_) => "fail",
            None if is_tried => "pass",
            None => "untried",
        },
        "actual": failure.filter(has_output).map(actual),
        "reason": failure.map(|it| &it.reason),
    })
}

/// Judges the program again, so that the warnings are never those of an earlier version.
pub fn post(session: &Session, site: &str) -> PageResult {
    let program =
        setup::program(session).or(Err("there is no post yet, as the program has an error"))?;
    let judged = (!session.table.trim().is_empty()).then(|| {
        let challenge = setup::challenge(session)?;
        PageResult::Ok((tally(session, &challenge, Some(&program))?, challenge))
    });
    let doubts = match &judged {
        Some(Ok((_, challenge))) => challenge.warnings().collect(),
        Some(Err(error)) => vec![format!("the test cases cannot be read: {error}")],
        None => Vec::new(),
    };
    let (tally, challenge) = judged.and_then(Result::ok).unzip();
    let posted = post::in_antgolf(post::PostRequest {
        program: &program,
        facts: &session.facts()?,
        tally: tally.flatten().as_ref(),
        examples: match &challenge {
            Some(challenge) if session.inputs.is_empty() => Examples::Cases(&challenge.table.cases),
            _ => Examples::Inputs(setup::inputs(session)?.values),
        },
        link: Some((site.into(), session.clone())),
    })?;
    let warnings = [posted.warnings, doubts].concat();
    Ok(json!({"markdown": posted.markdown, "warnings": warnings}))
}
