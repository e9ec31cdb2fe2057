//! The report for a script.

use serde::Serialize;

use super::board::Board;
use super::leaderboards::Leaderboards;
use crate::challenge::Compare;
use crate::judge::{PeerTotal, Verdict};

#[derive(Serialize)]
struct ReportJson<'a> {
    challenges: Vec<BoardJson<'a>>,
    seed: Option<u64>,
    peers: &'a [PeerTotal],
}

#[derive(Serialize)]
struct BoardJson<'a> {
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

fn board_json<'a>(board: &'a Board) -> BoardJson<'a> {
    let (standings, passed_over) = (&board.standings, board.passed_over.iter());
    let challenge = standings.challenge;
    let warnings = challenge.table.warnings.iter();
    BoardJson {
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

pub fn render(report: &Leaderboards) -> impl Serialize {
    ReportJson {
        challenges: report.boards.iter().map(board_json).collect(),
        seed: report.seed,
        peers: &report.peers,
    }
}
