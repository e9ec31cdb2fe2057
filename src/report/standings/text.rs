//! The report for a terminal.

use anstyle::Style;
use itertools::Itertools;

use super::content::{self, Report, Row};
use crate::judge::Status;
use crate::report::evidence;
use crate::report::text::{counted, paint, printable};

const FIRST_FAILURES: usize = 3;

pub fn render(report: &Report, all_failures: bool) -> String {
    let bold = |text: &str| paint(Style::new().bold(), printable(text));
    let rows = report
        .standings
        .iter()
        .flat_map(content::rows)
        .collect_vec();
    let is_several = report.standings.len() > 1;
    let subject = match report.standings.as_slice() {
        [only] => only.challenge.name.clone(),
        several => format!("{} challenges", several.len()),
    };
    let mut parts = vec![format!(
        "{}: {}\n",
        bold(&subject),
        report.cases(&report.standings)
    )];
    if !rows.is_empty() {
        parts.push(content::leaderboard(&rows, is_several).text());
    }
    if let [only] = report.standings.as_slice() {
        // Otherwise the leaderboard already says it.
        let ranked = rows.iter().filter(|row| row.verdict.rank.is_some()).count();
        if (2..ranked).contains(&only.best_per_language().count()) {
            parts.push(format!(
                "Best per language:\n{}",
                content::best_per_language(only).text()
            ));
        }
    }
    let shown = if all_failures {
        usize::MAX
    } else {
        FIRST_FAILURES
    };
    let title = |row: &Row| match is_several {
        true => bold(&format!("{}/{}", row.standings.challenge.name, row.name)),
        false => bold(row.name),
    };
    parts.extend(
        rows.iter()
            .filter_map(|row| Some(title(row) + &details(row, shown)?)),
    );
    parts.push(printable(&report.summary()) + "\n");
    let peers = report.peer_totals();
    if !peers.is_empty() {
        parts.push(format!(
            "Bytes in all, on the challenges where each peer has a record:\n{}",
            peers.text()
        ));
    }
    parts.join("\n")
}

/// What follows an entry's name, if there is more to say than its row does.
fn details(row: &Row, shown: usize) -> Option<String> {
    let (verdict, tally) = (row.verdict, &row.verdict.tally);
    let reason = printable(verdict.reason.as_deref().unwrap_or_default());
    let cases = row.standings.challenge.table.cases.len();
    let mut text = match verdict.status {
        Status::Pass if tally.notes.is_empty() => return None,
        Status::Pass => " passes\n".to_owned(),
        Status::Fail if tally.passed == cases => {
            format!(
                " passes the table, but fails random case {}\n",
                verdict.random_passed + 1
            )
        }
        Status::Fail => format!(" fails {} of {cases}\n", tally.failures.len()),
        Status::Error => format!(": {reason}\n"),
        Status::NotRun => format!(" was not run: {reason}\n"),
    };
    for failure in tally.failures.iter().take(shown) {
        text += &evidence::render(failure);
    }
    if tally.failures.len() > shown {
        let more = counted(
            tally.failures.len() - shown,
            "more failure",
            "more failures",
        );
        text += &format!("  and {more}, which --all-failures shows\n");
    }
    for note in &tally.notes {
        text += &format!("  note: {}\n", printable(note));
    }
    Some(text)
}
