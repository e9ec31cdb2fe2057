//! The price of the cases: each cell by itself, and against its column.

use std::collections::HashMap;

use itertools::Itertools;

use crate::table::cell::cache::CellCache;
use crate::table::cell::{CellKind, alternatives};
use crate::table::options::Layout;
use crate::table::reading::{CaseRow, Price, Reading};
use crate::table::tally::{commonest, most};
use crate::table::text::{LineKind, mask, words};

/// A cell in its column.
pub struct TypedCell<'a> {
    pub row: &'a CaseRow,
    pub text: &'a str,
    pub kind: CellKind,
}

/// The outputs, then each column of inputs.
pub fn columns(rows: &[CaseRow]) -> Vec<Vec<TypedCell<'_>>> {
    let mut columns = vec![Vec::new()];
    for row in rows {
        columns.resize_with(columns.len().max(row.inputs.len() + 1), Vec::new);
        let first = alternatives::split(&row.output).map(|all| all[0]);
        let first = first.or(row.accept.first().map(String::as_str));
        let (text, kind) = (&row.output, CellKind::of(first.unwrap_or(&row.output)));
        columns[0].push(TypedCell { row, text, kind });
        for (column, text) in columns[1..].iter_mut().zip(&row.inputs) {
            let kind = CellKind::of(text);
            column.push(TypedCell { row, text, kind });
        }
    }
    columns
}

/// Whether a reading only pairs off lines that are alike, with nothing to show where a case ends.
pub fn is_arbitrary(reading: &Reading) -> bool {
    let kind = |text: &str| CellKind::of(text.lines().next().unwrap_or_default());
    let is_alike = |row: &CaseRow| row.inputs.first().map(|it| kind(it)) == Some(kind(&row.output));
    let is_arbitrary = |(row, next): &(&CaseRow, &CaseRow)| {
        let own = row.lines.iter().chain(&next.lines[..1]).sorted();
        let steps = own.tuple_windows().map(|(a, b)| b - a).collect_vec();
        let after = steps
            .split_last()
            .map(|(last, rest)| rest.iter().max() >= Some(last));
        after == Some(true) && (is_alike(row) || is_alike(next))
    };
    let pairs = reading.rows.iter().tuple_windows();
    reading.is_bare && pairs.filter(is_arbitrary).count() * 2 >= reading.rows.len().max(2)
}

pub fn price(reading: &Reading) -> Price {
    let rows = &reading.rows;
    // Any text at all can be read as one case.
    let mut price = match &rows[..] {
        [row] if reading.layout == Layout::Colon => 4 + 2 * row.lines.len(),
        [_] => 6,
        _ => 0,
    };
    price += 5 * rows.len() * Price::from(is_arbitrary(reading));
    let count = commonest(rows.iter().map(|row| row.inputs.len())).unwrap_or(0);
    let mut outputs = HashMap::new();
    for row in rows {
        let contradicts = *outputs.entry(&row.inputs).or_insert(&row.output) != &row.output;
        let denies_group = row.group.is_some() && words::yes_or_no(&row.output) != row.group;
        price +=
            row.price + 5 * Price::from(row.inputs.len() != count) + 5 * Price::from(contradicts);
        price += 4 * Price::from(denies_group);
    }
    for (place, column) in columns(rows).iter().enumerate() {
        let usual = CellKind::usual(column.iter().map(|cell| cell.kind));
        // Inputs that are listed on one line are charged as one.
        let is_listed = |a: &&TypedCell, b: &&TypedCell| {
            reading.layout == Layout::Groups && a.row.line == b.row.line && a.kind == b.kind
        };
        for &TypedCell { text, kind, .. } in column.iter().dedup_by(is_listed) {
            let own = match kind {
                CellKind::Picture => picture(text).0,
                _ => alone(text, kind),
            };
            let is_label = matches!(reading.layout, Layout::Colon | Layout::Alternating)
                && place > 0
                && matches!(kind, CellKind::Word | CellKind::Truth)
                && words::mentions(text, "input output in out truthy falsy falsey");
            let is_arrow = reading.layout == Layout::Columns
                && matches!(text, "->" | "=>" | "-->" | "→" | "|");
            price += own + kind.surprise(usual) + 6 * Price::from(is_label || is_arrow);
        }
    }
    price
}

/// The price of a text by itself. It is charged wherever a reading puts the text, so that no
/// reading gains by hiding lines in a big cell.
pub fn alone(text: &str, kind: CellKind) -> Price {
    let price = match kind {
        CellKind::Empty | CellKind::Sentence => 3,
        CellKind::Text | CellKind::Picture => 2,
        CellKind::Word | CellKind::Spaced => 1,
        _ => return 0,
    };
    let masked = mask::nested(text.trim());
    let is_cut = masked.contains(['(', ')', '[', ']', '{', '}', '"'])
        || masked.ends_with([',', ':', '|'])
        || masked.len() > 2 && masked.starts_with([',', ':', '=', '>', '|']);
    #[rustfmt::skip]
    const SEPARATORS: [(&str, Price); 16] = [
        (" -> ", 7), (" => ", 7), ("--> ", 7), ("==> ", 7), (" → ", 7), ("\t", 5), (" | ", 7), (" : ", 4),
        ("->", 3), ("  ", 3), (" = ", 3), (": ", 3), (" >> ", 3), (" - ", 2), (" > ", 2), ("\0=", 2),
    ];
    let separator = SEPARATORS.iter().find(|it| masked.contains(it.0));
    price + 2 * Price::from(is_cut) + separator.map_or(0, |it| it.1)
}

/// The price of a cell of several lines, and whether it seems to run on past its end.
pub fn picture(text: &str) -> (Price, bool) {
    thread_local!(static KNOWN: CellCache<(Price, bool)> = CellCache::default());
    KNOWN.with(|known| known.get(text, find_picture))
}

fn find_picture(text: &str) -> (Price, bool) {
    let lines = text.lines().collect_vec();
    let is_even = lines.iter().map(|line| line.chars().count()).all_equal();
    let is_text =
        words::prose(lines[0]) > 1 || lines.len() > 2 && most(&lines, |it| words::prose(it) > 1);
    let is_drawn = |text: &str| !text.contains(char::is_alphanumeric);
    let is_choice = lines.iter().any(|line| words::is_or(line));
    let (is_all_drawn, is_indented) = (is_drawn(text), text.contains("\n "));
    let (mut price, mut runs_on, mut closed) = (Price::from(!is_even), false, 0);
    for line in &lines {
        let odd = match LineKind::of(line) {
            _ if is_choice => 0,
            LineKind::Blank => 3,
            kind if kind.is_prose() && !is_text && words::prose(line) > 1 => 6,
            LineKind::Rule if !is_all_drawn && !is_even && line.chars().all_equal() => 4,
            LineKind::Heading => 2,
            _ => 0,
        };
        runs_on |= odd == 6 || odd == 3 && !is_all_drawn && !is_indented;
        // Pictures are full of gaps and strokes, but seldom hold a whole row.
        let own = if is_drawn(line) {
            1
        } else {
            alone(line, CellKind::of(line))
        };
        closed += usize::from(
            !is_drawn(line) && matches!(CellKind::of(line), CellKind::Quoted | CellKind::List),
        );
        let is_laid_out = (is_even || line.starts_with(' ')) && !words::has_arrow(line);
        price += 2 + odd + if is_laid_out { own.min(2) } else { own };
    }
    // A whole value is seldom one line of a picture.
    if closed < lines.len() && !is_choice {
        price += 4 * closed.min(2);
    }
    (price, runs_on)
}
