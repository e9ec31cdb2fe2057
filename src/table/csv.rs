//! A table as a spreadsheet saves it.

use ::csv::{ReaderBuilder, Trim};

use super::error::Error;
use super::lines::Line;
use super::notes::Notes;
use super::options::Layout;
use super::row::Row;
use super::separator::{self, CONVINCING};
use super::split::Split;
use super::{cell, header, mask, names, words};

/// How many rows may stand above the header: a title and the like.
const MAX_TITLES: usize = 8;

/// Whether the table has a header of comma-separated names, and rows that go with it.
pub fn fits(lines: &[Line]) -> bool {
    let Some((at, delimiter)) = find_header(lines) else {
        return false;
    };
    let rows = records(&lines[at..], delimiter);
    let Some((header, rows)) = rows.split_first() else {
        return false;
    };
    let output = header.cells.iter().rposition(|it| names::is_output(it));
    let least = output.map_or(header.cells.len(), |at| at + 1);
    let count = |text: String| text.matches(char::from(delimiter)).count();
    let is_sound = |row: &&Split| {
        // A spreadsheet would have quoted `[1,2]`.
        let cuts_list = count(mask::nested(&row.line.text)) < count(mask::quotes(&row.line.text));
        !cuts_list && row.cells.len() <= header.cells.len()
    };
    let rows: Vec<&Split> = rows.iter().filter(|row| !is_aside(row)).collect();
    let whole = rows.iter().filter(|row| row.cells.len() >= least).count();
    let has_rival = |row: &&Split| has_other_separator(row.line);
    let is_header = output.is_some()
        || !rows.iter().any(has_rival)
            && rows.iter().all(|row| {
                row.cells
                    .last()
                    .is_some_and(|it| cell::starts_with_value(it))
            });
    is_header && whole * 2 > rows.len() && rows.iter().all(is_sound)
}

fn has_other_separator(line: &Line) -> bool {
    let strength = |layout| separator::strength(layout, &line.text);
    let mut layouts = separator::ROW_LAYOUTS.into_iter();
    layouts.any(|layout| layout != Layout::Comma && strength(layout) >= CONVINCING)
}

/// The header's index and its delimiter.
fn find_header(lines: &[Line]) -> Option<(usize, u8)> {
    let written = lines.iter().enumerate().filter(|(_, it)| !it.is_blank());
    let mut found = Vec::new();
    for (at, line) in written.take(MAX_TITLES + 1) {
        // Tabs have a layout of their own, but it knows nothing of quoting every field.
        let delimiters: &[u8] = match line.text.contains("\"\t\"") {
            true => b"\t",
            false if !has_other_separator(line) => b";,",
            false if line.text.contains(':') => continue,
            false => break,
        };
        for &delimiter in delimiters {
            let Some(row) = records(&lines[at..=at], delimiter).pop() else {
                continue;
            };
            let cells: Vec<&String> = row.cells.iter().filter(|it| !it.is_empty()).collect();
            let is_name = |text: &&String| {
                !cell::starts_with_value(text)
                    && words::of(text).count() <= 4
                    && !text.contains([',', ';'])
                    && text.contains(|it: char| it.is_alphabetic() || it == '#')
            };
            if cells.len() > 1 && cells.iter().all(is_name) {
                let has_output = cells.iter().any(|it| names::is_output(it));
                let is_first = lines[..at].iter().all(|it| !has_other_separator(it));
                found.extend((has_output || is_first).then_some((!has_output, at, delimiter)));
            }
        }
        if cell::starts_with_value(&line.text) && found.is_empty() {
            break;
        }
    }
    found
        .into_iter()
        .min()
        .map(|(_, at, delimiter)| (at, delimiter))
}

/// An empty row, or a comment.
fn is_aside(row: &Split) -> bool {
    row.cells.iter().all(String::is_empty) || words::comment(&row.line.text).is_some()
}

fn records(lines: &[Line], delimiter: u8) -> Vec<Split<'_>> {
    let (mut text, mut starts) = (String::new(), Vec::new());
    for line in lines {
        starts.push(text.len());
        text.extend([&line.text, "\n"]);
    }
    let reader = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::None)
        .from_reader(text.as_bytes());
    // Some programs quote every field. Otherwise quotes that CSV has no need of mark a string.
    let quotes_all = text.starts_with('"');
    let split = |record: ::csv::StringRecord| {
        let start = record.position().map_or(0, |it| it.byte() as usize);
        let start = text.len() - text[start..].trim_start_matches('\n').len();
        let line = &lines[starts.partition_point(|&at| at <= start) - 1];
        let mut raw = &text[start..];
        let mut cell = |field: &str| {
            let is_quoted = raw.starts_with('"');
            let length = field.len() + usize::from(is_quoted) * (2 + field.matches('"').count());
            raw = raw.get(length + 1..).unwrap_or_default();
            let needs_quotes = field.contains([char::from(delimiter), '"', '\n', ',']);
            match is_quoted {
                true if !needs_quotes && !quotes_all => format!("\"{field}\""),
                true => field.to_owned(),
                false => field.trim().to_owned(),
            }
        };
        Split::new(line, record.iter().map(&mut cell).collect())
    };
    reader.into_records().flatten().map(split).collect()
}

pub fn read(lines: &[Line], notes: &mut Notes) -> Result<Vec<Row>, Error> {
    let has_semicolon = |line: &Line| mask::quotes(&line.text).contains(';');
    let first = lines.iter().find(|line| !line.is_blank());
    let plain = (
        0,
        if first.is_some_and(has_semicolon) {
            b';'
        } else {
            b','
        },
    );
    let (at, delimiter) = find_header(lines).filter(|_| fits(lines)).unwrap_or(plain);
    for line in &lines[..at] {
        notes.skip(line, "above the header");
    }
    let mut rows = records(&lines[at..], delimiter);
    if let Some(last) = rows.last()
        && lines[at..]
            .iter()
            .filter(|it| it.number >= last.number)
            .map(|it| it.text.matches('"').count())
            .sum::<usize>()
            % 2
            == 1
        && last.cells.last().is_some_and(|it| it.ends_with('\n'))
    {
        return Err(Error::new("a quote opens in this row and never closes").on_line(last.number));
    }
    // A spreadsheet pads every row to the widest.
    let used = |row: &Split| {
        row.cells
            .iter()
            .rposition(|it| !it.is_empty())
            .map_or(0, |at| at + 1)
    };
    let width = rows.iter().map(used).max().unwrap_or(0).max(2);
    rows.retain_mut(|row| {
        row.cells.truncate(width);
        let has_decimal_comma = |text: &String| {
            let parts = text.trim_start_matches('-').split_once(',');
            parts.is_some_and(|(a, b)| [a, b].iter().all(|it| it.parse::<u128>().is_ok()))
        };
        if is_aside(row) {
            notes.skip(row.line, words::skip_reason(row.line).unwrap_or("empty row"));
            return false;
        } else if row.cells.len() < 2 {
            notes.skip_with_warning(row.line, "no separator between input and output");
        } else if delimiter == b';' && row.cells.iter().any(has_decimal_comma) {
            let message = "a comma between digits was not read as a decimal point; write a point there, or a space after the comma";
            notes.warn(row.number, message);
        }
        row.cells.len() > 1
    });
    Ok(header::assign(&rows, notes))
}
