//! Lists a table's cases as values, for a terminal.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::reading::hint;
use super::style::{pad, paint};
use super::text::printable;
use crate::table::{Case, Table};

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
fn outputs(case: &Case) -> String {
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
