//! A table as a spreadsheet saves it.

use std::ops::Range;

use ::csv::{ReaderBuilder, StringRecord};
use itertools::Itertools;

use super::cut::Cut;
use super::separated;
use super::separator::Separator;
use crate::error::Error;
use crate::table::cell::multiline;
use crate::table::notes::{Doubt, Skip};
use crate::table::options::Layout;
use crate::table::reading::{Price, Reading, Sink};
use crate::table::text::lines::Joined;
use crate::table::text::{Line, LineKind, mask};

struct Record {
    lines: Range<usize>,
    /// The fields, end to end, with a space after each.
    text: String,
    fields: Vec<Range<usize>>,
}

pub fn propose(lines: &[Line], offer: Sink) {
    // The `tab` layout reads plain tabs, so tabs are tried here only between quoted fields.
    for (delimiter, sign) in [(',', ","), (';', ";"), ('\t', "\"\t\"")] {
        if lines.iter().any(|line| line.text().contains(sign)) {
            delimited(&multiline::unjoin(lines), delimiter, offer);
        }
    }
}

fn delimited(lines: &[Line], delimiter: char, offer: Sink) {
    let records = records(&Joined::of(lines), delimiter);
    let unclosed = records.last().filter(|it| it.lines.end > lines.len());
    let error = Error::new("a quote opens in this row and never closes");
    let fault = unclosed.map(|it| error.on_line(lines[it.lines.start].number));
    // A spreadsheet pads every row to the widest.
    let used = records
        .iter()
        .filter_map(|it| it.fields.iter().rposition(|it| !it.is_empty()));
    let width = used.max().unwrap_or(0).max(1) + 1;
    let mut cuts = Vec::new();
    for record in &records {
        let line = &lines[record.lines.start];
        // A spreadsheet would have quoted `[1,2]`, and puts no space after a comma.
        let count = |text: &str| text.matches(delimiter).count();
        let price = 2 * Price::from(delimiter != '\t')
            + 8 * Price::from(count(line.mask()) < count(&mask::quotes(line.text())))
            + 3 * Price::from(line.mask().contains(", "));
        if record.fields.len() > 1 && line.kind() != LineKind::Comment {
            let cells = record.fields.iter().take(width).cloned().collect();
            let mut cut = Cut::new(lines, record.lines.start, cells, price);
            (cut.text, cut.is_tentative) = (&record.text, false);
            cuts.push(cut);
        }
    }
    let is_decimal =
        |text: &String| text.contains(',') && text.replacen(',', ".", 1).parse::<f64>().is_ok();
    separated::readings(lines, &cuts, Separator::Tab, &mut |mut reading: Reading| {
        let has_header = reading.frame.iter().any(|it| it.1 == Skip::Header);
        for row in &mut reading.rows {
            let own = records.partition_point(|it| lines[it.lines.start].index < row.lines[0]);
            row.cover(lines.get(records[own].lines.clone()).unwrap_or_default());
            if delimiter == ';' && row.cells().any(is_decimal) {
                row.doubt = Some(Doubt::DecimalComma);
            }
            row.price += if has_header { 0 } else { 5 };
        }
        (reading.layout, reading.fault) = (Layout::Csv, fault.clone());
        offer(reading);
    });
}

fn records(joined: &Joined, delimiter: char) -> Vec<Record> {
    let text = &joined.text;
    // Some programs quote every field. Otherwise quotes that CSV has no need of mark a string.
    let quotes_all = text.starts_with('"');
    let record = |own: StringRecord| {
        let start = own.position().map_or(0, |it| it.byte() as usize);
        let mut raw = text[start..].trim_start_matches('\n');
        let first = joined.line_at(text.len() - raw.len());
        let lines = first..first + 1 + own.as_slice().matches('\n').count();
        let (mut text, mut fields) = (String::new(), Vec::new());
        for field in &own {
            let is_quoted = raw.starts_with('"');
            let length = field.len() + usize::from(is_quoted) * (2 + field.matches('"').count());
            raw = raw.get(length + 1..).unwrap_or_default();
            let is_string =
                is_quoted && !quotes_all && !field.contains([delimiter, '"', '\n', ',']);
            let (start, quote) = (text.len(), if is_string { "\"" } else { "" });
            text.extend([quote, field, quote, " "]);
            fields.push(start..text.len() - 1);
        }
        Record {
            lines,
            text,
            fields,
        }
    };
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true);
    let reader = builder
        .delimiter(delimiter as u8)
        .from_reader(text.as_bytes());
    reader.into_records().flatten().map(record).collect_vec()
}
