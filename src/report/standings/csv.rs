//! The report for a spreadsheet.

use std::error::Error;

use csv::{QuoteStyle, WriterBuilder};

use super::board::Row;
use super::report::Report;
use crate::report::text::{is_invisible, readable};

type Column = (&'static str, fn(&Row) -> Option<String>);
const COLUMNS: [Column; 16] = [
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
];

pub fn render(report: &Report) -> Result<String, Box<dyn Error>> {
    // Quotes keep a cell whole where a spreadsheet also splits at semicolons or spaces.
    let mut builder = WriterBuilder::new();
    let mut writer = builder
        .quote_style(QuoteStyle::NonNumeric)
        .from_writer(Vec::new());
    writer.write_record(COLUMNS.map(|(heading, _)| heading))?;
    for board in &report.boards {
        for row in board.rows() {
            writer
                .write_record(COLUMNS.map(|(_, value)| cell(&value(&row).unwrap_or_default())))?;
        }
        for name in board.passed_over_names() {
            writer.write_record(COLUMNS.map(|(heading, _)| match heading {
                "challenge" => cell(&board.standings.challenge.name),
                "entry" => cell(&name),
                "result" => "passed over".into(),
                _ => String::new(),
            }))?;
        }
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
