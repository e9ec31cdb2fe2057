//! The report for a post.

use anstyle::Style;

use super::content::{self, Report, Row, number};
use crate::report::evidence::one_line;
use crate::report::grid::Align::{Left, Right};
use crate::report::grid::Grid;
use crate::report::markdown::escape;

pub fn render(report: &Report) -> String {
    let mut parts = Vec::new();
    for standings in &report.standings {
        let challenge = standings.challenge;
        let title = challenge.settings.title.as_ref().unwrap_or(&challenge.name);
        parts.push(format!("## {}\n", escape(title)));
        parts.push(format!(
            "Checked on {}.\n",
            report.cases(std::slice::from_ref(standings))
        ));

        let (ranked, others): (Vec<Row>, Vec<Row>) =
            content::rows(standings).partition(|row| row.verdict.rank.is_some());
        parts.extend(section(
            "### Leaderboard",
            &content::leaderboard(&ranked, false),
        ));
        parts.extend(section(
            "### Best per language",
            &content::best_per_language(standings),
        ));
        parts.extend(section("### Not ranked", &unranked(&others)));
        let notes = ranked.iter().chain(&others).flat_map(|row| {
            row.verdict
                .tally
                .notes
                .iter()
                .map(|note| ([row.name.to_owned(), note.clone()], Style::new()))
        });
        parts.extend(section(
            "### Notes",
            &Grid::new([("Entry", Left), ("Note", Left)], notes),
        ));
    }
    parts.push(escape(&report.summary()) + "\n");
    parts.extend(section(
        "## Bytes in all, where each peer has a record",
        &report.peer_totals(),
    ));
    parts.join("\n")
}

fn section(heading: &str, grid: &Grid) -> Option<String> {
    (!grid.is_empty()).then(|| format!("{heading}\n\n{}", grid.markdown()))
}

fn unranked(rows: &[Row]) -> Grid {
    let cells = |row: &Row| {
        let verdict = row.verdict;
        let why = verdict.tally.failures.first().map(|failure| {
            let [input, wanted, actual] =
                [&failure.input, &failure.wanted, &failure.actual].map(|text| one_line(text, 60));
            format!(
                "{input} should give {wanted}, but gives {actual} ({})",
                failure.reason
            )
        });
        let cells = [
            row.name.to_owned(),
            row.author(),
            verdict.language.clone(),
            number(verdict.score),
            row.passed(),
            row.result().0.to_owned(),
            why.or_else(|| verdict.reason.clone()).unwrap_or_default(),
        ];
        (cells, Style::new())
    };
    let columns = [
        ("Entry", Left),
        ("Author", Left),
        ("Language", Left),
        ("Score", Right),
        ("Cases", Right),
        ("Result", Left),
        ("Why", Left),
    ];
    Grid::new(columns, rows.iter().map(cells))
}
