//! What a report says, in order, whatever form it takes.

use anstyle::AnsiColor;
use itertools::Itertools;

use super::board::{Board, Row, mark};
use super::report::Report;
use crate::judge::{FailedCase, Lack, Status};
use crate::report::evidence;
use crate::report::grid::Align::{Below, Left, Right};
use crate::report::grid::{Cell, Grid};

const FIRST_FAILURES: usize = 3;
/// How much of a header or footer the board shows. The notes give the whole of a longer one.
const UNCOUNTED_LENGTH: usize = 40;

/// For readers who did not run the command.
pub const LEGEND: &str = "A verified entry passed every case, and only those are ranked. \
    One that is claimed only was not run here, or its result is in doubt.";

/// Every `String` here may hold users' text.
pub enum Part {
    Title {
        name: String,
        title: Cell,
        cases: String,
    },
    Board(Grid),
    Table(&'static str, Grid),
    /// Users' text, and then our advice, in which backticks mark code.
    Paragraph(String, &'static str),
    Notes(Vec<Note>),
}

/// What there is to say of an entry beyond its row.
pub struct Note {
    pub entry: String,
    /// Follows the entry's name.
    pub explanation: String,
    /// Failed cases, as styled lines.
    pub evidence: String,
    pub remarks: Vec<String>,
}

impl Note {
    pub fn sentence(&self) -> String {
        [&self.explanation]
            .into_iter()
            .chain(&self.remarks)
            .join("; ")
    }
}

/// A board for each challenge.
pub fn apart(report: &Report, all_failures: bool) -> Vec<Part> {
    let boards = report.boards.chunks(1);
    let boards = boards.flat_map(|one| board(report, one, all_failures));
    boards.chain(totals(report)).collect()
}

/// One board for all the challenges, which saves room in a terminal.
pub fn merged(report: &Report, all_failures: bool) -> Vec<Part> {
    let board = board(report, &report.boards, all_failures);
    board.into_iter().chain(totals(report)).collect()
}

fn totals(report: &Report) -> impl Iterator<Item = Part> {
    let heading = "Bytes in all, on the challenges where each peer has a record";
    let peers = Some(report.peer_totals()).filter(|grid| !grid.is_empty());
    let peers = peers.map(|grid| Part::Table(heading, grid));
    [Part::Paragraph(report.summary(), "")]
        .into_iter()
        .chain(peers)
}

fn board(report: &Report, boards: &[Board], all_failures: bool) -> Vec<Part> {
    let rows = boards.iter().flat_map(Board::rows).collect_vec();
    let is_several = boards.len() > 1;
    let label = |challenge: &str, name: &str| match is_several {
        true => format!("{challenge}/{name}"),
        false => name.to_owned(),
    };
    let mut parts = vec![title(boards, report.cases(boards))];
    parts.extend((!rows.is_empty()).then(|| Part::Board(entries(&rows, is_several))));
    parts.extend(advice(&rows));
    let passed_over = boards.iter().flat_map(|board| {
        let names = board.passed_over_names();
        names.map(|name| label(&board.standings.challenge.name, &name))
    });
    parts.extend(listed(
        "Passed over",
        passed_over,
        "To judge a file or a folder, name it after the challenge.",
    ));
    parts.extend(best_per_language(&rows).filter(|_| !is_several));
    let noted = |row: &Row| note(row, label(&row.challenge.name, row.name), all_failures);
    let notes = rows.iter().filter_map(noted).collect_vec();
    parts.extend((!notes.is_empty()).then_some(Part::Notes(notes)));
    parts
}

fn title(boards: &[Board], cases: String) -> Part {
    let (name, title) = match boards {
        [only] => {
            let (name, settings) = (
                &only.standings.challenge.name,
                &only.standings.challenge.settings,
            );
            let title = settings.title.as_ref().unwrap_or(name);
            (name.clone(), Cell::linked(title, settings.url.as_deref()))
        }
        several => {
            let name = format!("{} challenges", several.len());
            (name.clone(), name.into())
        }
    };
    Part::Title { name, title, cases }
}

fn or_dash(value: Option<impl ToString>) -> Cell {
    value.map_or("-".into(), |it| it.to_string()).into()
}

fn entries(rows: &[Row], is_several: bool) -> Grid {
    let has_penalty = rows.iter().any(|it| it.verdict.score != it.verdict.bytes);
    let only_if = |is_shown: bool, cell: Cell| if is_shown { cell } else { Cell::default() };
    let cells = |row: &Row| {
        let verdict = row.verdict;
        let size = |count: Option<usize>| match verdict.claim_only {
            true => or_dash(verdict.claimed),
            false => or_dash(count),
        };
        let colour = match verdict.status {
            Status::Pass => AnsiColor::Green,
            Status::Fail | Status::Error => AnsiColor::Red,
            Status::NotRun => AnsiColor::Yellow,
        };
        [
            only_if(is_several, row.challenge.name.clone().into()),
            or_dash(verdict.rank),
            Cell::linked(row.name, verdict.url.as_deref()),
            verdict.author.clone().unwrap_or_default().into(),
            verdict.language.clone().into(),
            size(verdict.bytes),
            only_if(has_penalty, size(verdict.score)),
            or_dash(row.passed().map(|it| format!("{it} of {}", row.cases()))),
            Cell::styled(row.result(), colour.on_default()),
            row.uncounted(UNCOUNTED_LENGTH).into(),
        ]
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
        ("Uncounted", Below),
    ];
    Grid::of_cells(columns, rows.iter().map(cells))
}

/// `None` where the board already shows just that.
fn best_per_language(rows: &[Row]) -> Option<Part> {
    let ranked = rows.iter().filter(|row| row.verdict.rank.is_some());
    let best = ranked.clone().unique_by(|row| &row.verdict.language);
    let cells = |row: &Row| {
        [
            row.verdict.language.clone().into(),
            or_dash(row.verdict.score),
            Cell::linked(row.name, row.verdict.url.as_deref()),
            row.verdict.author.clone().unwrap_or_default().into(),
        ]
    };
    let columns = [
        ("Language", Left),
        ("Score", Right),
        ("Entry", Left),
        ("Author", Left),
    ];
    let is_news = (2..ranked.count()).contains(&best.clone().count());
    is_news.then(|| {
        Part::Table(
            "Best per language",
            Grid::of_cells(columns, best.map(cells)),
        )
    })
}

/// Says once what this machine lacks, however many entries that holds back.
fn advice(rows: &[Row]) -> impl Iterator<Item = Part> {
    let lacking = |lack| {
        let verdicts = rows.iter().map(|row| row.verdict);
        verdicts.filter(move |it| it.status == Status::NotRun && it.lack == Some(lack))
    };
    let languages = |lack| {
        let names = lacking(lack).map(|verdict| verdict.language.clone());
        names.sorted_by_cached_key(|name| name.to_lowercase())
    };
    let sandbox = lacking(Lack::Sandbox).filter_map(|verdict| verdict.reason.clone());
    let advice = [
        listed(
            "Not installed here",
            languages(Lack::Interpreter),
            "`antgolf languages` says where to get each.",
        ),
        listed(
            "Not set up to run",
            languages(Lack::Row),
            "A row in `languages.toml` adds a language.",
        ),
        listed("Not run for lack of a sandbox", sandbox, ""),
    ];
    advice.into_iter().flatten()
}

/// `None` if there are no items.
fn listed(lead: &str, items: impl Iterator<Item = String>, advice: &'static str) -> Option<Part> {
    let items = items.unique().join(", ");
    (!items.is_empty()).then(|| Part::Paragraph(format!("{lead}: {items}."), advice))
}

fn note(row: &Row, entry: String, all_failures: bool) -> Option<Note> {
    let (verdict, uncounted) = (row.verdict, row.uncounted(usize::MAX));
    let mut remarks = verdict.tally.notes.clone();
    if uncounted != row.uncounted(UNCOUNTED_LENGTH) {
        remarks.push(format!("uncounted {uncounted}"));
    }
    let brief = || (!remarks.is_empty()).then(|| format!("is {}", mark(verdict.status)));
    let failures = &verdict.tally.failures;
    let evidence = match verdict.status {
        _ if all_failures => failures.iter().map(evidence::render).collect(),
        Status::Fail => first_failures(failures),
        // The cases that an entry in doubt did not pass are not held against it.
        _ => String::new(),
    };
    Some(Note {
        entry,
        explanation: row.explanation().or_else(brief)?,
        evidence,
        remarks,
    })
}

fn first_failures(failures: &[FailedCase]) -> String {
    let first = failures.iter().take(FIRST_FAILURES).map(evidence::render);
    let more = failures.len().saturating_sub(FIRST_FAILURES);
    let more = (more > 0).then(|| format!("  and {more} more, which --all-failures shows\n"));
    first.chain(more).collect()
}
