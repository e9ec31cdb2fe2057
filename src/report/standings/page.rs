//! What a report says, in order, whatever form it takes.

use anstyle::AnsiColor;
use indexmap::IndexMap;
use itertools::Itertools;

use super::board::{Board, BoardRow};
use super::leaderboards::Leaderboards;
use crate::judge::{Lack, Status};
use crate::report::evidence;
use crate::report::grid::Align::{Below, Left, Right};
use crate::report::grid::{Cell, Grid};

/// `shown` is how many of an entry's failed cases a page shows, and this value shows them all.
pub const ALL_FAILURES: usize = usize::MAX;
/// How much of a header or footer the board shows. The notes give the whole of a longer one.
const UNCOUNTED_LENGTH: usize = 40;

/// Explains the results to readers who did not run the command.
const LEGEND: &str = "A verified entry passed every case, and only those are ranked. \
    One that is claimed only was not run here, or its result is in doubt.";
const CONTEST_LEGEND: &str = "Only entries that pass them all are ranked.";

/// Every `String` here may hold users' text.
pub enum PagePart {
    /// The heading of a whole contest.
    Banner(String),
    Overall(Grid),
    Title {
        name: String,
        title: Cell,
        cases: String,
        legend: &'static str,
    },
    Board(Grid),
    Table(&'static str, Grid),
    /// Users' text, and then our advice, in which backticks mark code.
    Paragraph(String, &'static str),
    Notes(Vec<Note>),
    /// Each note's evidence is an entry's code.
    Code(Vec<Note>),
}

/// What there is to say of an entry beyond its row.
pub struct Note {
    pub entries: String,
    /// This follows the entry's name.
    pub explanation: String,
    /// Failed cases, as styled lines.
    pub evidence: String,
    /// How many failed cases are left out.
    pub unshown: usize,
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
pub fn apart(report: &Leaderboards, shown: usize) -> Vec<PagePart> {
    let boards = report.boards.chunks(1);
    let boards = boards.flat_map(|one| board(report, one, shown));
    boards.chain(totals(report)).collect()
}

/// One board for all the challenges, which saves room in a terminal.
pub fn merged(report: &Leaderboards, shown: usize) -> Vec<PagePart> {
    let board = board(report, &report.boards, shown);
    board.into_iter().chain(totals(report)).collect()
}

fn totals(report: &Leaderboards) -> impl Iterator<Item = PagePart> {
    let heading = "Bytes in all, on the challenges where each peer has a record";
    let peers = Some(report.peer_totals()).filter(|grid| !grid.is_empty());
    let peers = peers.map(|grid| PagePart::Table(heading, grid));
    [PagePart::Paragraph(report.summary(), "")]
        .into_iter()
        .chain(peers)
}

pub(super) fn board(report: &Leaderboards, boards: &[Board], shown: usize) -> Vec<PagePart> {
    let rows = boards.iter().flat_map(Board::rows).collect_vec();
    let is_several = boards.len() > 1;
    let label = |challenge: &str, name: &str| match is_several {
        true => format!("{challenge}/{name}"),
        false => name.to_owned(),
    };
    let mut parts = vec![title(boards, report.cases(boards))];
    parts.extend((!rows.is_empty()).then(|| PagePart::Board(entries(&rows, is_several))));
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
    let notes = notes(
        &rows,
        |row| label(&row.challenge.name, row.full_name()),
        shown,
    );
    parts.extend((!notes.is_empty()).then_some(PagePart::Notes(notes)));
    parts
}

fn title(boards: &[Board], cases: String) -> PagePart {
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
    let legend = match boards[0].is_contest {
        true => CONTEST_LEGEND,
        false => LEGEND,
    };
    PagePart::Title {
        name,
        title,
        cases,
        legend,
    }
}

fn or_dash(value: Option<impl ToString>) -> Cell {
    value.map_or("-".into(), |it| it.to_string()).into()
}

fn entries(rows: &[BoardRow], is_several: bool) -> Grid {
    let has_penalty = rows.iter().any(|it| it.verdict.score != it.verdict.bytes);
    let only_if = |is_shown: bool, cell: Cell| if is_shown { cell } else { Cell::default() };
    let cells = |row: &BoardRow| {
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
            only_if(
                row.hidden_cases() > 0,
                or_dash(
                    verdict
                        .hidden_passed
                        .map(|it| format!("{it} of {}", row.hidden_cases())),
                ),
            ),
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
        ("Hidden", Right),
        ("Result", Left),
        ("Uncounted", Below),
    ];
    Grid::new(columns, rows.iter().map(cells))
}

/// `None` if there is only one language, or if no language has two ranked entries.
fn best_per_language(rows: &[BoardRow]) -> Option<PagePart> {
    let ranked = rows.iter().filter(|row| row.verdict.rank.is_some());
    let best = ranked.clone().unique_by(|row| &row.verdict.language);
    let cells = |row: &BoardRow| {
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
    is_news.then(|| PagePart::Table("Best per language", Grid::new(columns, best.map(cells))))
}

/// Says once what this machine lacks, however many entries that holds back.
fn advice(rows: &[BoardRow]) -> impl Iterator<Item = PagePart> {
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
            "A row in `languages.toml` adds one, and `language` in an entry's `.toml` corrects its name.",
        ),
        listed("Not run for lack of a sandbox", sandbox, ""),
    ];
    advice.into_iter().flatten()
}

/// `None` if there are no items.
fn listed(
    lead: &str,
    items: impl Iterator<Item = String>,
    advice: &'static str,
) -> Option<PagePart> {
    let items = items.unique().join(", ");
    (!items.is_empty()).then(|| PagePart::Paragraph(format!("{lead}: {items}."), advice))
}

/// Entries that could not be tried for one and the same reason share a note.
fn notes(rows: &[BoardRow], label: impl Fn(&BoardRow) -> String, shown: usize) -> Vec<Note> {
    let mut notes: IndexMap<_, Note> = IndexMap::new();
    for (place, row) in rows.iter().enumerate() {
        let Some(note) = note(row, label(row), shown) else {
            continue;
        };
        let is_untried = row.verdict.status == Status::NotRun && row.passed().is_none();
        let own_place = (!is_untried || !note.remarks.is_empty()).then_some(place);
        notes
            .entry((own_place, note.explanation.clone()))
            .and_modify(|first| first.entries += &format!(", {}", note.entries))
            .or_insert(note);
    }
    notes.into_values().collect()
}

fn note(row: &BoardRow, entries: String, shown: usize) -> Option<Note> {
    let (verdict, uncounted) = (row.verdict, row.uncounted(usize::MAX));
    let mut remarks = verdict.tally.notes.clone();
    if uncounted != row.uncounted(UNCOUNTED_LENGTH) {
        remarks.push(format!("uncounted {uncounted}"));
    }
    let brief = || (!remarks.is_empty()).then(|| format!("is {}", row.board.mark(verdict.status)));
    // The cases that an entry in doubt did not pass are not held against it.
    let is_blamed = verdict.status == Status::Fail || shown == ALL_FAILURES;
    let public = verdict.tally.failures.iter().map(evidence::render);
    let hidden = verdict.hidden_failures.iter().map(evidence::render_hidden);
    let doubts = verdict.doubts.iter().map(evidence::render);
    let mut failures = public.chain(hidden).filter(|_| is_blamed).chain(doubts);
    Some(Note {
        entries,
        explanation: row.explanation().or_else(brief)?,
        evidence: failures.by_ref().take(shown).collect(),
        unshown: failures.count(),
        remarks,
    })
}
