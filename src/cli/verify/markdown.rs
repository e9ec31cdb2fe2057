//! The report for a post.

use anstyle::Style;

use super::evidence::one_line;
use super::grid::Align::{Left, Right};
use super::grid::Grid;
use super::report::{self, Report, Row, number};
use crate::cli::terminal;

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
            report::rows(standings).partition(|row| row.verdict.rank.is_some());
        parts.extend(section(
            "### Leaderboard",
            &report::leaderboard(&ranked, false),
        ));
        parts.extend(section(
            "### Best per language",
            &report::best_per_language(standings),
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

/// Users' text as it must be written to stay text within a line, a heading or a table's cell.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in terminal::printable(text).chars() {
        match character {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            // On Code Golf Stack Exchange it is `\$` that opens MathJax.
            '$' => escaped += "&#36;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '@' => {
                escaped.extend(['\\', character])
            }
            // Bare addresses become links.
            '/' if escaped.ends_with(':') => escaped += "\\/",
            '.' if escaped.ends_with("www") => escaped += "\\.",
            _ => escaped.push(character),
        }
    }
    escaped
}
