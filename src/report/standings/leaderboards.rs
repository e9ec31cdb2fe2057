//! The boards of one run, and their totals.

use std::path::PathBuf;

use itertools::Itertools;

use super::board::Board;
use crate::challenge::Challenge;
use crate::judge::{self, PeerTotal, Standings, Status, Total};
use crate::report::grid::Align::{Left, Right};
use crate::report::grid::{Cell, Grid};
use crate::report::text::counted;

pub struct Leaderboards<'a> {
    pub boards: Vec<Board<'a>>,
    pub peers: Vec<PeerTotal>,
    /// `None` if there were no random cases.
    pub seed: Option<u64>,
}

impl<'a> Leaderboards<'a> {
    pub fn new(
        standings: Vec<Standings<'a>>,
        passed_over: impl Fn(&Challenge) -> Vec<PathBuf>,
        seed: u64,
    ) -> Self {
        let has_random = standings.iter().any(|one| one.random_cases > 0);
        let board = |standings: Standings<'a>| Board {
            passed_over: passed_over(standings.challenge),
            standings,
            is_contest: false,
        };
        Self {
            peers: judge::peer_totals(&standings),
            boards: standings.into_iter().map(board).collect(),
            seed: has_random.then_some(seed),
        }
    }

    /// Every entry's status, with the best first.
    fn statuses(&self) -> Vec<Status> {
        let verdicts = self.boards.iter().flat_map(|it| &it.standings.verdicts);
        verdicts.map(|verdict| verdict.status).sorted().collect()
    }

    pub fn is_success(&self, is_strict: bool) -> bool {
        let statuses = self.statuses();
        let has = |status| statuses.contains(&status);
        let is_whole =
            !has(Status::NotRun) && self.boards.iter().all(|it| it.passed_over.is_empty());
        has(Status::Pass) && !has(Status::Fail) && !has(Status::Error) && (is_whole || !is_strict)
    }

    /// What the entries of these boards were tried on.
    pub fn cases(&self, boards: &[Board]) -> String {
        let all = || boards.iter().map(|board| &board.standings);
        let table = all().map(|one| one.challenge.table.cases.len()).sum();
        let table = match all().map(|one| one.hidden_cases).sum() {
            0_usize => counted(table, "case", "cases"),
            hidden => format!("{} and {hidden} hidden", counted(table, "case", "cases")),
        };
        let random: usize = all().map(|one| one.random_cases).sum();
        let kind = match all().any(|one| one.challenge.generator.is_some()) {
            true => "random",
            false => "varied",
        };
        match self.seed.filter(|_| random > 0) {
            Some(seed) => format!("{table}, and {random} {kind} with --seed {seed}"),
            None => table,
        }
    }

    pub fn summary(&self) -> String {
        let statuses = self.statuses();
        let first = &self.boards[0];
        if statuses.is_empty() && first.is_contest {
            return "No entries: name each file after its challenge, in its author's folder."
                .into();
        }
        if statuses.is_empty() {
            return "No entries: name some after the challenge, or put them in its entries/ folder.".into();
        }
        let marks = statuses.iter().map(|it| first.mark(*it)).dedup_with_count();
        let marks = marks
            .map(|(count, mark)| format!("{count} {mark}"))
            .join(", ");
        let mut summary = format!("{}: {marks}.", counted(statuses.len(), "entry", "entries"));
        let all = self.boards.iter().map(|board| &board.standings);
        let empty = all.filter(|one| one.verdicts.is_empty());
        let empty = empty.map(|one| &one.challenge.name).join(", ");
        if !empty.is_empty() {
            summary += &format!(" No entries for {empty}.");
        }
        summary
    }

    /// Empty unless an Antgolf entry passes a challenge that has records.
    pub fn peer_totals(&self) -> Grid {
        let has_loose =
            (self.peers.iter()).any(|it| it.all.challenges != it.without_loose.challenges);
        let against = |total: Total| match has_loose {
            true if total.challenges == 0 => "-".to_owned(),
            true => format!(
                "{} to {} on {}",
                total.antgolf, total.record, total.challenges
            ),
            false => String::new(),
        };
        let cells = |totals: &PeerTotal| {
            let all = totals.all;
            let lead = ((all.antgolf as f64 - all.record) * 1e6).round() / 1e6;
            [
                totals.peer.clone(),
                match totals.unsolved {
                    0 => all.challenges.to_string(),
                    unsolved => format!("{} of {}", all.challenges, all.challenges + unsolved),
                },
                all.antgolf.to_string(),
                all.record.to_string(),
                match lead == 0.0 {
                    true => "0".into(),
                    false => format!("{lead:+}"),
                },
                against(totals.without_loose),
            ]
            .map(Cell::from)
        };
        let columns = [
            ("Peer", Left),
            ("Challenges", Right),
            ("Antgolf", Right),
            ("Records", Right),
            ("Difference", Right),
            ("Without loose records", Left),
        ];
        let met = self.peers.iter().filter(|peer| peer.all.challenges > 0);
        Grid::new(columns, met.map(cells))
    }
}
