//! The report for a script.

use serde::Serialize;

use super::board::Board;
use super::report::Report;
use crate::challenge::Compare;
use crate::judge::{PeerTotal, Verdict};

#[derive(Serialize)]
struct Document<'a> {
    challenges: Vec<Section<'a>>,
    seed: Option<u64>,
    peers: &'a [PeerTotal],
}

#[derive(Serialize)]
struct Section<'a> {
    name: &'a str,
    title: Option<&'a str>,
    cases: usize,
    hidden_cases: usize,
    random_cases: usize,
    compare: Compare,
    warnings: Vec<String>,
    entries: &'a [Verdict],
    passed_over: Vec<String>,
}

fn section<'a>(board: &'a Board) -> Section<'a> {
    let (standings, passed_over) = (&board.standings, board.passed_over.iter());
    let challenge = standings.challenge;
    let warnings = challenge.table.warnings.iter();
    Section {
        name: &challenge.name,
        title: challenge.settings.title.as_deref(),
        cases: challenge.table.cases.len(),
        hidden_cases: standings.hidden_cases,
        random_cases: standings.random_cases,
        compare: challenge.compare,
        warnings: warnings.map(ToString::to_string).collect(),
        entries: &standings.verdicts,
        passed_over: passed_over.map(|it| it.display().to_string()).collect(),
    }
}

pub fn render(report: &Report) -> impl Serialize {
    Document {
        challenges: report.boards.iter().map(section).collect(),
        seed: report.seed,
        peers: &report.peers,
    }
}
