//! What every form of the report says.

use std::collections::HashSet;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use crate::judge::{self, PeerTotal, Standings, Status, Total, Verdict};
use crate::report::grid::Align::{Left, Right};
use crate::report::grid::Grid;
use crate::report::text::counted;

pub struct Report<'a> {
    pub standings: Vec<Standings<'a>>,
    pub peers: Vec<PeerTotal>,
    /// `None` if there were no random cases.
    pub seed: Option<u64>,
}

/// An entry's verdict, with what it is called in the report.
pub struct Row<'a> {
    pub standings: &'a Standings<'a>,
    pub verdict: &'a Verdict,
    /// The path, where two entries have one file name.
    pub name: &'a str,
}

pub fn rows<'a>(standings: &'a Standings) -> impl Iterator<Item = Row<'a>> {
    let repeated: HashSet<&String> = standings
        .verdicts
        .iter()
        .map(|verdict| &verdict.entry)
        .duplicates()
        .collect();
    standings.verdicts.iter().map(move |verdict| {
        let name = if repeated.contains(&verdict.entry) {
            &verdict.path
        } else {
            &verdict.entry
        };
        Row {
            standings,
            verdict,
            name,
        }
    })
}

impl Row<'_> {
    pub fn passed(&self) -> String {
        match self.verdict.status {
            Status::Error | Status::NotRun => "-".into(),
            _ => format!(
                "{} of {}",
                self.verdict.tally.passed,
                self.standings.challenge.table.cases.len()
            ),
        }
    }

    pub fn result(&self) -> (&'static str, Style) {
        let is_random = self
            .verdict
            .tally
            .failures
            .first()
            .is_some_and(|first| first.line.is_none());
        let (word, colour) = match self.verdict.status {
            Status::Pass => ("pass", AnsiColor::Green),
            Status::Fail if is_random => ("fail (random)", AnsiColor::Red),
            Status::Fail => ("fail", AnsiColor::Red),
            Status::Error => ("error", AnsiColor::Red),
            Status::NotRun => ("not run", AnsiColor::Yellow),
        };
        (word, colour.on_default())
    }

    pub fn author(&self) -> String {
        self.verdict.author.clone().unwrap_or_default()
    }
}

pub fn number(count: Option<usize>) -> String {
    count.map_or_else(|| "-".into(), |count| count.to_string())
}

/// `with_challenge` is for rows from several challenges.
pub fn leaderboard(rows: &[Row], with_challenge: bool) -> Grid {
    let has_penalty = rows
        .iter()
        .any(|row| row.verdict.score != row.verdict.bytes);
    let cells = |row: &Row| {
        let (verdict, (result, style)) = (row.verdict, row.result());
        let cells = [
            if with_challenge {
                row.standings.challenge.name.clone()
            } else {
                String::new()
            },
            number(verdict.rank),
            row.name.to_owned(),
            row.author(),
            verdict.language.clone(),
            number(verdict.bytes),
            if has_penalty {
                number(verdict.score)
            } else {
                String::new()
            },
            row.passed(),
            result.to_owned(),
        ];
        (cells, style)
    };
    let columns = [
        ("Challenge", Left),
        ("Rank", Right),
        ("Entry", Left),
        ("Author", Left),
        ("Language", Left),
        ("Bytes", Right),
        ("Score", Right),
        ("Cases", Right),
        ("Result", Left),
    ];
    Grid::new(columns, rows.iter().map(cells))
}

pub fn best_per_language(standings: &Standings) -> Grid {
    let ranked = rows(standings).filter(|row| row.verdict.rank.is_some());
    let cells = |row: Row| {
        let cells = [
            row.verdict.language.clone(),
            number(row.verdict.score),
            row.name.to_owned(),
            row.author(),
        ];
        (cells, Style::new())
    };
    let best = ranked
        .unique_by(|row| row.verdict.language.as_str())
        .map(cells);
    Grid::new(
        [
            ("Language", Left),
            ("Score", Right),
            ("Entry", Left),
            ("Author", Left),
        ],
        best,
    )
}

impl<'a> Report<'a> {
    pub fn new(standings: Vec<Standings<'a>>, seed: u64) -> Self {
        let seed = standings
            .iter()
            .any(|one| one.random_cases > 0)
            .then_some(seed);
        Self {
            peers: judge::peer_totals(&standings),
            standings,
            seed,
        }
    }

    fn count(&self, status: Status) -> usize {
        let verdicts = self
            .standings
            .iter()
            .flat_map(|standings| &standings.verdicts);
        verdicts.filter(|verdict| verdict.status == status).count()
    }

    pub fn is_success(&self, is_strict: bool) -> bool {
        let not_run = if is_strict {
            self.count(Status::NotRun)
        } else {
            0
        };
        self.count(Status::Pass) > 0
            && self.count(Status::Fail) + self.count(Status::Error) + not_run == 0
    }

    /// What the entries of these challenges were tried on.
    pub fn cases(&self, standings: &[Standings]) -> String {
        let table = standings
            .iter()
            .map(|one| one.challenge.table.cases.len())
            .sum();
        let random: usize = standings.iter().map(|one| one.random_cases).sum();
        match self.seed.filter(|_| random > 0) {
            Some(seed) => format!(
                "{}, and {random} random with --seed {seed}",
                counted(table, "case", "cases")
            ),
            None => counted(table, "case", "cases"),
        }
    }

    pub fn summary(&self) -> String {
        let kinds = [
            (Status::Pass, "passes", "pass"),
            (Status::Fail, "fails", "fail"),
            (Status::Error, "has an error", "have an error"),
            (Status::NotRun, "was not run", "were not run"),
        ];
        let kinds = kinds.map(|(status, one, many)| (self.count(status), one, many));
        let total = kinds.iter().map(|kind| kind.0).sum();
        if total == 0 {
            return "No entries: name some after the challenge, or put them in its entries/ folder.".into();
        }
        let parts = kinds
            .iter()
            .filter(|kind| kind.0 > 0)
            .map(|&(count, one, many)| counted(count, one, many));
        let mut summary = format!(
            "{}: {}.",
            counted(total, "entry", "entries"),
            { parts }.join(", ")
        );
        let empty = self.standings.iter().filter(|one| one.verdicts.is_empty());
        let empty = empty.map(|one| &one.challenge.name).join(", ");
        if !empty.is_empty() {
            summary += &format!(" No entries for {empty}.");
        }
        summary
    }

    /// Empty unless an Antgolf entry passes a challenge that has records.
    pub fn peer_totals(&self) -> Grid {
        let has_loose = self
            .peers
            .iter()
            .any(|peer| peer.all.challenges != peer.without_loose.challenges);
        let against = |Total {
                           challenges,
                           antgolf,
                           record,
                       }| match has_loose {
            true if challenges == 0 => "-".to_owned(),
            true => format!("{antgolf} to {record} on {challenges}"),
            false => String::new(),
        };
        let cells = |PeerTotal {
                         peer,
                         all,
                         without_loose,
                         unsolved,
                     }: &PeerTotal| {
            let lead = ((all.antgolf as f64 - all.record) * 1e6).round() / 1e6;
            let cells = [
                peer.clone(),
                match unsolved {
                    0 => all.challenges.to_string(),
                    _ => format!("{} of {}", all.challenges, all.challenges + unsolved),
                },
                all.antgolf.to_string(),
                all.record.to_string(),
                if lead == 0.0 {
                    "0".into()
                } else {
                    format!("{lead:+}")
                },
                against(*without_loose),
            ];
            (cells, Style::new())
        };
        let columns = [
            ("Peer", Left),
            ("Challenges", Right),
            ("Antgolf", Right),
            ("Records", Right),
            ("Difference", Right),
            ("Without loose records", Left),
        ];
        Grid::new(
            columns,
            self.peers
                .iter()
                .filter(|peer| peer.all.challenges > 0)
                .map(cells),
        )
    }
}
