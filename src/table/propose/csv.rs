//! A table as a spreadsheet saves it.

use ::csv::{ReaderBuilder, StringRecord};

use super::cut::Cut;
use super::rows;
use super::separator::Separator;
use crate::table::cell::join;
use crate::table::error::Error;
use crate::table::notes::Doubt;
use crate::table::options::Layout;
use crate::table::reading::Offer;
use crate::table::text::{Line, Look, mask};

pub fn propose(lines: &[Line], offer: Offer) {
    let has = |mark: &str| lines.iter().any(|line| line.text().contains(mark));
    // Tabs have a layout of their own, but it knows nothing of quoting every field.
    for (delimiter, _) in [(b',', ","), (b';', ";"), (b'\t', "\"\t\"")]
        .into_iter()
        .filter(|it| has(it.1))
    {
        let lines = &join::undone(lines);
        let (records, fault) = records(lines, delimiter);
        // A spreadsheet pads every row to the widest.
        let used = |record: &Record| {
            record
                .fields
                .iter()
                .rposition(|it| !it.is_empty())
                .map_or(0, |at| at + 1)
        };
        let width = records.iter().map(used).max().unwrap_or(0).max(2);
        let cut = |record| cut(record, lines, width, delimiter);
        let cuts: Vec<Cut> = records.iter().filter_map(cut).collect();
        rows::variants(lines, &cuts, Separator::Tab, &mut |mut reading| {
            let has_header = reading.frame.iter().any(|it| it.1 == "header");
            for row in &mut reading.rows {
                let start = row.lines[0] - lines[0].index;
                let own = records.binary_search_by_key(&start, |it| it.lines.start);
                row.cover(
                    own.ok()
                        .and_then(|at| lines.get(records[at].lines.clone()))
                        .unwrap_or_default(),
                );
                let is_decimal = |text: &String| {
                    text.split_once(',').is_some_and(|(a, b)| {
                        a.parse::<i128>().is_ok() && b.parse::<u128>().is_ok()
                    })
                };
                if delimiter == b';' && row.cells().any(is_decimal) {
                    row.doubt = Some(Doubt::DecimalComma);
                }
                row.price += if has_header { 0 } else { 5 };
            }
            reading.layout = Layout::Csv;
            reading.fault = fault.clone();
            offer(reading);
        });
    }
}

struct Record {
    lines: std::ops::Range<usize>,
    /// The fields, end to end, with a space after each.
    text: String,
    fields: Vec<std::ops::Range<usize>>,
}

fn cut<'a>(record: &'a Record, lines: &'a [Line], width: usize, delimiter: u8) -> Option<Cut<'a>> {
    let line = &lines[record.lines.start];
    let count = |text: &str| text.matches(char::from(delimiter)).count();
    // A spreadsheet would have quoted `[1,2]`, and puts no space after a comma.
    let cuts_list = count(line.mask()) < count(&mask::quotes(line.text()));
    let is_spaced = line.mask().contains(", ");
    (record.fields.len() > 1 && line.look() != Look::Comment).then(|| Cut {
        line,
        at: record.lines.start,
        text: &record.text,
        cells: record.fields.iter().take(width).cloned().collect(),
        price: usize::from(delimiter != b'\t') * 2
            + 8 * usize::from(cuts_list)
            + 3 * usize::from(is_spaced),
        is_tentative: false,
    })
}

fn records(lines: &[Line], delimiter: u8) -> (Vec<Record>, Option<Error>) {
    let (mut text, mut starts) = (String::new(), Vec::new());
    for line in lines {
        starts.push(text.len());
        text.extend([line.text(), "\n"]);
    }
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true);
    // Some programs quote every field. Otherwise quotes that CSV has no need of mark a string.
    let quotes_all = text.starts_with('"');
    let mut fault = None;
    let record = |fields: StringRecord| {
        let start = fields.position().map_or(0, |it| it.byte() as usize);
        let mut raw = text[start..].trim_start_matches('\n');
        let first = starts.partition_point(|&at| at <= text.len() - raw.len()) - 1;
        let height = 1 + fields.as_slice().matches('\n').count();
        if first + height > lines.len() {
            fault = Some(
                Error::new("a quote opens in this row and never closes")
                    .on_line(lines[first].number),
            );
        }
        let mut record = Record {
            lines: first..first + height,
            text: String::new(),
            fields: Vec::new(),
        };
        for field in &fields {
            let is_quoted = raw.starts_with('"');
            let length = field.len() + usize::from(is_quoted) * (2 + field.matches('"').count());
            raw = raw.get(length + 1..).unwrap_or_default();
            let is_string = is_quoted
                && !quotes_all
                && !field.contains([char::from(delimiter), '"', '\n', ',']);
            let (start, quote) = (record.text.len(), if is_string { "\"" } else { "" });
            record.text.extend([quote, field, quote, " "]);
            record.fields.push(start..record.text.len() - 1);
        }
        record
    };
    let records = builder
        .from_reader(text.as_bytes())
        .into_records()
        .flatten()
        .map(record)
        .collect();
    (records, fault)
}
