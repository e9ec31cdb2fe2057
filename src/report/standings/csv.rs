//! The report for a spreadsheet.

use std::error::Error;

use csv::{QuoteStyle, WriterBuilder};
use itertools::Itertools;

use super::board::BoardRow;
use super::leaderboards::Leaderboards;
use crate::challenge::submissions::PassedOver;
use crate::report::escape::readable;
use crate::report::text::is_invisible;

type Column = (&'static str, fn(&BoardRow) -> Option<String>);
const COLUMNS: [Column; 20] = [
    ("challenge", |row| Some(row.challenge.name.clone())),
    ("rank", |row| Some(row.verdict.rank?.to_string())),
    ("entry", |row| Some(row.name.to_owned())),
    ("author", |row| row.verdict.author.clone()),
    ("language", |row| Some(row.verdict.language.clone())),
    ("bytes", |row| Some(row.verdict.bytes?.to_string())),
    ("score", |row| Some(row.verdict.score?.to_string())),
    ("claimed", |row| Some(row.verdict.claimed?.to_string())),
    ("result", |row| Some(row.result())),
    ("passed", |row| Some(row.passed()?.to_string())),
    ("cases", |row| Some(row.cases().to_string())),
    ("uncounted", |row| Some(row.uncounted(usize::MAX))),
    ("date", |row| row.verdict.date.clone()),
    ("url", |row| row.verdict.url.clone()),
    ("reason", |row| {
        row.verdict.reason.clone().or(row.explanation())
    }),
    ("notes", |row| Some(row.verdict.tally.notes.join("; "))),
    ("hidden_passed", |row| {
        Some(row.verdict.hidden_passed?.to_string())
    }),
    ("hidden_cases", |row| {
        Some(row.hidden_cases().to_string()).filter(|it| it != "0")
    }),
    ("flags", |row| row.verdict.flags.clone()),
    ("code", |row| row.verdict.code.clone()),
];
/// This many columns are always there. A later one is left out if it would be empty.
const USUAL_COLUMNS: usize = 16;

/// The headings, and a record for each entry and for each thing passed over.
pub fn records(report: &Leaderboards, passed_over: &[PassedOver]) -> Vec<Vec<String>> {
    let rows = || report.boards.iter().flat_map(|board| board.rows());
    let (usual, later) = COLUMNS.split_at(USUAL_COLUMNS);
    let is_used = |(_, value): &&Column| rows().any(|row| value(&row).is_some());
    let columns = usual
        .iter()
        .chain(later.iter().filter(is_used))
        .collect_vec();
    let record = |value: &dyn Fn(&Column) -> Option<String>| {
        let cells = columns.iter().map(|column| {
            let text = value(column).unwrap_or_default();
            match column.0 {
                "challenge" | "entry" | "author" | "code" => name(&text),
                _ => cell(&text),
            }
        });
        cells.collect_vec()
    };
    let unjudged = |challenge: &str, entry: &str, reason: &str| {
        record(&|(heading, _)| match *heading {
            "challenge" => Some(challenge.into()),
            "entry" => Some(entry.into()),
            "result" => Some("passed over".into()),
            "reason" => Some(reason.into()),
            _ => None,
        })
    };
    let mut records = vec![record(&|(heading, _)| Some((*heading).into()))];
    for board in &report.boards {
        records.extend(board.rows().map(|row| record(&|(_, value)| value(&row))));
        let (challenge, names) = (&board.standings.challenge.name, board.passed_over_names());
        records.extend(names.map(|name| unjudged(challenge, &name, "")));
    }
    records.extend(
        passed_over
            .iter()
            .map(|it| unjudged("", &it.path, &it.reason)),
    );
    records
}

/// Each record is filled out to the length of the longest.
pub fn render(records: Vec<Vec<String>>) -> Result<String, Box<dyn Error>> {
    // Quotes keep a cell whole where a spreadsheet also splits at semicolons or spaces.
    let mut builder = WriterBuilder::new();
    let mut writer = builder
        .quote_style(QuoteStyle::NonNumeric)
        .from_writer(Vec::new());
    let width = records.iter().map(Vec::len).max().unwrap_or(0);
    for mut record in records {
        record.resize(width, String::new());
        writer.write_record(record)?;
    }
    let text = String::from_utf8(writer.into_inner()?)?;
    // Without a byte order mark, Excel garbles every name that is not ASCII.
    let mark = if text.is_ascii() { "" } else { "\u{feff}" };
    Ok(format!("{mark}{text}"))
}

/// An apostrophe makes text of what a spreadsheet would take for a formula.
fn cell(text: &str) -> String {
    let text = readable(text);
    let seen = text.trim_start_matches(|it: char| it.is_whitespace() || is_invisible(it));
    match seen.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        true => format!("'{text}"),
        false => text,
    }
}

/// As [`cell`], and a name such as `007`, `1e5` or `3-1` does not become a number or a date.
pub fn name(text: &str) -> String {
    let is_numeric = |it: char| it.is_ascii_digit() || " .,:/-+%$()eE".contains(it);
    let looks_numeric =
        text.contains(|it: char| it.is_ascii_digit()) && text.chars().all(is_numeric);
    let survives = text.parse::<u32>().is_ok_and(|it| it.to_string() == text);
    let is_truth = ["true", "false"].contains(&text.to_lowercase().as_str());
    match looks_numeric && !survives || is_truth {
        true => format!("'{text}"),
        false => cell(text),
    }
}
