//! One worker's share of a search, or of shortening.

use std::sync::atomic::Ordering;

use serde::Deserialize;
use serde_json::json;

use super::display::spelled;
use super::setup::{self, PageResult, ProgressListener};
use crate::api::session::Session;
use crate::challenge::time_limit;
use crate::program::{Program, Spelling};
use crate::report::findings::{self, CheckedCases};
use crate::search::{self, FURTHER_CASES, Progress, SearchOptions, Shard};

/// The memory limit for all the workers together.
const MEMORY: usize = 1 << 30;

#[derive(Default, Deserialize)]
pub struct Effort {
    shorten: bool,
    seconds: f64,
    shard: usize,
    shards: usize,
}

pub fn golf(session: &Session, effort: &Effort, goes_on: ProgressListener) -> PageResult {
    let challenge = setup::challenge(session)?;
    challenge.searchable()?;
    let count = effort.shards.max(1);
    let options = SearchOptions {
        time: time_limit(effort.seconds)?,
        memory: MEMORY / count,
        shard: Shard {
            index: effort.shard % count,
            count,
        },
        threads: 0,
        calling: session.facts()?,
        ..SearchOptions::default()
    };
    let shown = |bytes: &Vec<u8>| Some(spelled(&Program::compile(bytes, Spelling::Bytes).ok()?));
    let progress = |it: &Progress| {
        let best = it.best.as_ref().and_then(shown);
        let told =
            json!({"stage": it.stage, "fraction": it.fraction, "tried": it.tried, "best": best});
        if !goes_on(&told.to_string()) {
            options.interrupt.store(true, Ordering::Relaxed);
        }
    };
    let (report, further, original) = if effort.shorten {
        let program = setup::program(session)?;
        let shortened = search::shorten_entry(
            &challenge,
            &program,
            &[],
            FURTHER_CASES,
            &options,
            &progress,
        )?;
        (shortened.report, shortened.further, Some(program.score()))
    } else {
        let report = search::search(&challenge, &[], &options, &progress)?;
        (report, 0, None)
    };
    let mut findings = findings::json(&report, &CheckedCases::new(&challenge, further), original);
    // The page also needs each program as it would be laid out in the editor.
    for key in ["programs", "with_keys"] {
        for find in findings[key].as_array_mut().into_iter().flatten() {
            let program = Program::compile(
                find["glyphs"].as_str().unwrap_or_default(),
                Spelling::Glyphs,
            );
            let own = program.iter().map(|program| json!(spelled(program)));
            let own = own.filter_map(|it| it.as_object().cloned()).flatten();
            own.for_each(|(key, value)| find[key] = value);
        }
    }
    Ok(findings)
}
