//! How a table was read.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::text::{counted, pad, paint, printable};
use crate::table::{Case, Compare, Kind, Named, Table};

pub fn summary(table: &Table, compare: Compare) -> String {
    let cases = counted(table.cases.len(), "case", "cases");
    let (layout, compare) = (table.layout.name(), compare.name());
    let kind = match table.kind {
        Kind::Cases => String::new(),
        kind => format!("kind: {}, ", kind.name()),
    };
    let place = match &table.excerpt {
        Some(it) if it.first == it.last => format!(" from line {}", it.first),
        Some(it) => format!(" from lines {}-{}", it.first, it.last),
        None => String::new(),
    };
    format!("{cases}{place} ({kind}layout: {layout}, compare: {compare})")
}

/// The cases and the skipped lines, in the table's order.
pub fn listing(table: &Table) -> String {
    /// One long input does not push every output off the screen.
    const WIDEST: usize = 40;
    let inputs = |case: &Case| match &case.arguments[..] {
        [] => "(none)".to_owned(),
        arguments => printable(&arguments.join(", ")),
    };
    let widths = table.cases.iter().map(|case| inputs(case).width());
    let width = widths.filter(|&width| width <= WIDEST).max().unwrap_or(0);
    let row = |input: &str, output: &str| format!("{}  {output}", pad(input, width.max(6)));
    let cases = table.cases.iter();
    let cases = cases.map(|case| (case.line, row(&inputs(case), &outputs(case))));
    let skipped = table.skipped.iter().map(|skipped| {
        let text = format!("skipped ({}): {}", skipped.why, printable(&skipped.text));
        (skipped.line, paint(AnsiColor::Yellow.on_default(), text))
    });
    let heading = format!("line  {}", row("inputs", "output"));
    let lines = cases.merge_by(skipped, |a, b| a.0 <= b.0);
    let lines: String = lines
        .map(|(line, text)| format!("{line:>4}  {text}\n"))
        .collect();
    format!(
        "{}\n{lines}{}",
        paint(Style::new().bold(), heading),
        hint(table).map_or(String::new(), |hint| format!("\n{hint}\n"))
    )
}

/// What a case accepts, as values.
pub fn outputs(case: &Case) -> String {
    let mut shown = case
        .expected()
        .into_iter()
        .map(|expected| match expected.truth {
            Some(true) => "truthy".to_owned(),
            Some(false) => "falsy".to_owned(),
            None => printable(&expected.value.literal()),
        });
    shown.join(" or ")
}

/// Numbers with spaces between are one text unless the user says otherwise.
pub fn hint(table: &Table) -> Option<&'static str> {
    let is_spaced_numbers = |case: &Case| {
        let mut words = case.input.split_whitespace();
        let is_one_text = matches!(&case.arguments[..], [only] if only.starts_with('"'));
        is_one_text && case.input.contains(' ') && words.all(|word| word.parse::<f64>().is_ok())
    };
    let hint =
        "Numbers with spaces between are one text; --spaces args or --spaces list splits them.";
    table.cases.iter().any(is_spaced_numbers).then_some(hint)
}
