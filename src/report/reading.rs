//! Says in a line how a table was read.

use super::text::counted;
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
