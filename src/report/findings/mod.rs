//! Says what a search found, what that was checked on, and what was ruled out: here as JSON, and in
//! `text` for a person. No find is shown without the cases that it was checked on.

#[cfg(feature = "native")]
pub mod text;

use itertools::Itertools;
use serde_json::json;

use crate::challenge::Challenge;
use crate::program::{Program, Spelling};
use crate::search::{Find, KeyedFind, SearchReport, Stop};
use crate::syntax::code_page::to_glyphs;

/// How many cases of each kind every program has passed.
pub struct CheckedCases {
    table: usize,
    random: usize,
    /// On these inputs, which are like the table's, each program printed what the entry does.
    varied: usize,
}

impl CheckedCases {
    /// The further cases are the generator's, if there is one.
    pub fn new(challenge: &Challenge, further: usize) -> Self {
        let has_generator = challenge.settings.generator.is_some();
        Self {
            table: challenge.table.cases.len(),
            random: if has_generator { further } else { 0 },
            varied: if has_generator { 0 } else { further },
        }
    }
}

/// `original` is the length of the entry that was shortened.
pub fn json(
    report: &SearchReport,
    checked: &CheckedCases,
    original: Option<usize>,
) -> serde_json::Value {
    let program = |bytes: &Vec<u8>| {
        let (glyphs, words) = (to_glyphs(bytes), words(bytes));
        json!({"glyphs": glyphs, "words": words, "bytes": bytes.len()})
    };
    let find = |find: &Find| {
        let mut json = program(&find.bytes);
        json["may_be_luck"] = json!(find.may_be_luck);
        json
    };
    let keyed = |keyed: &KeyedFind| {
        let keys = keyed
            .calling
            .changes_from(&keyed.calling.uncalled())
            .into_iter();
        let keys = keys.filter_map(|(key, value)| Some((key.to_owned(), json!(value?))));
        let mut json = find(&keyed.find);
        json["keys"] = keys.collect();
        json
    };
    let mut json = json!({
        "programs": report.programs.iter().map(find).collect_vec(),
        "with_keys": report.keyed.iter().map(keyed).collect_vec(),
        "evidence_bits": report.evidence.map(|bits| bits.round() as u64),
        "exhausted_bytes": report.exhausted,
        "budget": {"steps": report.budget.steps, "memory": report.budget.memory},
        "checked": {"table": checked.table, "random": checked.random, "varied": checked.varied},
        "stopped": report.stop.map(|stop| match stop {
            Stop::Time => "time",
            Stop::Interrupt => "interrupt",
            Stop::Memory => "memory",
        }),
        "table_only": report.table_only.as_ref().map(program),
        "difference": report.difference,
        "tried": report.tried,
        "seconds": report.elapsed.as_millis() as f64 / 1000.0,
    });
    if let Some(original) = original {
        json["original_bytes"] = json!(original);
    }
    json
}

fn words(bytes: &[u8]) -> String {
    Program::compile(bytes, Spelling::Bytes).map_or_else(|_| String::new(), |p| p.words())
}
