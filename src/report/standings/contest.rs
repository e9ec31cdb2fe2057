//! A contest's report: the overall table, and then the boards that `verify` would show.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use serde::Serialize;

use super::board::Board;
use super::leaderboards::Leaderboards;
use super::page::{self, Note, PagePart};
use super::{csv, json};
use crate::challenge::submissions::PassedOver;
use crate::judge::{self, Standing, Standings, Status, Verdict, whole_if_it_is};
use crate::report::escape::readable;
use crate::report::grid::Align::{Left, Right};
use crate::report::grid::{Cell, Grid};
use crate::report::text::counted;

const RULE: &str = "Under each challenge is the author's best score, in bytes. \
    It earns 1,000 × the best score ÷ theirs.";

pub struct Contest<'a> {
    title: String,
    overall: Vec<Standing>,
    passed_over: Vec<PassedOver>,
    report: Leaderboards<'a>,
}

#[derive(Serialize)]
struct ContestJson<'a, T> {
    title: &'a str,
    standings: Vec<AuthorJson<'a>>,
    #[serde(flatten)]
    boards: T,
    passed_over: &'a [PassedOver],
}

#[derive(Serialize)]
struct AuthorJson<'a> {
    author: &'a str,
    rank: usize,
    #[serde(serialize_with = "whole_if_it_is")]
    points: f64,
    scores: serde_json::Map<String, serde_json::Value>,
}

impl<'a> Contest<'a> {
    pub fn new(
        title: String,
        authors: &[String],
        challenges: Vec<Standings<'a>>,
        passed_over: Vec<PassedOver>,
        seed: u64,
    ) -> Self {
        let overall = judge::overall(authors, &challenges);
        let mut report = Leaderboards::new(challenges, |_| Vec::new(), seed);
        report.peers.clear();
        for board in &mut report.boards {
            board.is_contest = true;
        }
        Self {
            title,
            overall,
            passed_over,
            report,
        }
    }

    /// Whether everything that may be an entry was run.
    pub fn is_whole(&self) -> bool {
        let mut verdicts = self.challenges().flat_map(|it| &it.verdicts);
        self.passed_over.is_empty() && verdicts.all(|it| it.status != Status::NotRun)
    }

    fn challenges(&self) -> impl Iterator<Item = &Standings<'a>> {
        self.report.boards.iter().map(|board| &board.standings)
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        self.challenges().map(|it| &it.challenge.name)
    }

    pub fn page(&self, shown: usize) -> Vec<PagePart> {
        let size = format!(
            "{} on {}.",
            counted(self.overall.len(), "author", "authors"),
            counted(self.report.boards.len(), "challenge", "challenges")
        );
        let mut parts = vec![PagePart::Banner(self.title.clone())];
        if self.overall.is_empty() {
            let advice = "Give each author a folder, as in `SUBMISSIONS/AUTHOR/CHALLENGE.py`.";
            parts.push(PagePart::Paragraph(size, advice));
        } else {
            parts.extend([
                PagePart::Paragraph(size, RULE),
                PagePart::Overall(self.table()),
            ]);
        }
        let cells = |it: &PassedOver| [&it.path, &it.reason].map(|it| Cell::from(it.clone()));
        let columns = [("File", Left), ("Why", Left)];
        let unjudged = Grid::new(columns, self.passed_over.iter().map(cells));
        parts.extend((!unjudged.is_empty()).then_some(PagePart::Table("Not judged", unjudged)));
        for board in self.report.boards.chunks(1) {
            parts.extend(page::board(&self.report, board, shown));
            parts.extend(code(&board[0]));
        }
        parts.push(PagePart::Paragraph(self.report.summary(), ""));
        parts
    }

    fn table(&self) -> Grid {
        let cells = |it: &Standing| {
            let points = format!("{:.1}", it.points);
            [it.rank.to_string(), it.author.clone(), points].map(Cell::from)
        };
        let columns = [("Rank", Right), ("Author", Left), ("Points", Right)];
        let mut grid = Grid::new(columns, self.overall.iter().map(cells));
        for (column, name) in self.names().enumerate() {
            let scores = self.overall.iter().map(|it| it.scores[column]);
            let best = scores.clone().flatten().min();
            let cell = |score: Option<usize>| {
                let style = match score.is_some() && score == best {
                    true => AnsiColor::Green.on_default(),
                    false => Style::new(),
                };
                Cell::styled(score.map_or("-".into(), |it| it.to_string()), style)
            };
            grid.add_column(name, scores.map(cell));
        }
        grid
    }

    pub fn json(&self) -> impl Serialize {
        let rows = self.overall.iter().map(|it| {
            let scores = it.scores.iter().map(|score| (*score).into());
            AuthorJson {
                author: &it.author,
                rank: it.rank,
                points: it.points,
                scores: self.names().cloned().zip(scores).collect(),
            }
        });
        ContestJson {
            title: &self.title,
            standings: rows.collect(),
            boards: json::render(&self.report),
            passed_over: &self.passed_over,
        }
    }

    /// The overall table, an empty row, and then the entries.
    pub fn records(&self) -> Vec<Vec<String>> {
        let headings = ["author", "rank", "points"].map(String::from).into_iter();
        let headings = headings.chain(self.names().map(|name| csv::name(name)));
        let record = |it: &Standing| {
            let points = format!("{:.2}", it.points);
            let start = [csv::name(&it.author), it.rank.to_string(), points];
            let scores = it.scores.iter().map(|score| score.iter().join(""));
            start.into_iter().chain(scores).collect()
        };
        let mut records = vec![headings.collect()];
        records.extend(self.overall.iter().map(record));
        records.push(Vec::new());
        records.extend(csv::records(&self.report, &self.passed_over));
        records
    }
}

/// Lists the entries' code, if the host has asked for that.
fn code(board: &Board) -> Option<PagePart> {
    let note = |verdict: &Verdict| {
        let lines = verdict.code.as_ref()?.split('\n');
        let language = [&verdict.language].into_iter().chain(&verdict.flags);
        Some(Note {
            entries: verdict.path.clone(),
            explanation: format!("in {}", language.format(" ")),
            evidence: lines.map(|line| readable(line) + "\n").collect(),
            unshown: 0,
            remarks: Vec::new(),
        })
    };
    let notes = board
        .standings
        .verdicts
        .iter()
        .filter_map(note)
        .collect_vec();
    (!notes.is_empty()).then_some(PagePart::Code(notes))
}
