//! A header, and which columns are the inputs and the output.

use itertools::Itertools;

use crate::table::cell::{Sort, parts};
use crate::table::reading::Price;
use crate::table::text::words::{self, ASIDE, DATA, INPUT, OUTPUT, TITLE};

/// The price of taking cells for a header, if they could be one. `next` is the row below.
pub fn price(cells: &[&str], next: &[&str], is_underlined: bool) -> Option<Price> {
    let is_data = |cell: &&str| Sort::of_rough(cell).is_data();
    let is_name = |cell: &&str| cell.contains(char::is_alphabetic) || matches!(*cell, "#" | "");
    let names = |list| cells.iter().position(|cell| words::names(cell, list));
    let is_short = cells.iter().all(|cell| words::of(cell).count() < 8)
        && !cells.last().is_some_and(|it| {
            it.strip_suffix('.')
                .is_some_and(|it| it.ends_with(char::is_numeric))
        });
    if cells
        .iter()
        .any(|it| parts::placeholder(it).is_some() || it.contains(" -> "))
    {
        return None;
    }
    if is_short
        && names(OUTPUT).is_some_and(|at| is_underlined || names(INPUT).is_some_and(|it| it != at))
    {
        return Some(0);
    }
    if cells.iter().any(is_data)
        || !cells.iter().all(is_name)
        || cells.iter().all(|it| it.is_empty())
    {
        return None;
    }
    let is_capital = |cell: &&str| {
        cell.starts_with(char::is_uppercase)
            && cell.ends_with(|it: char| it.is_lowercase() || it == ')')
    };
    let is_capital = cells.iter().all(is_capital) && !next.iter().any(is_capital);
    let doubt = match names(INPUT).or(names(DATA)) {
        _ if is_underlined || is_short && names(OUTPUT).is_some() => return Some(0),
        _ if cells.last() == Some(&"") => 12,
        _ if names("error none invalid").is_some() => 7,
        _ if matches!(cells[0], "n" | "N") => 2,
        _ if is_capital => 2,
        Some(at) if is_short && !cells[at].contains(['.', '/']) => 2,

        _ => 5,
    };
    // Its text costs what it would in a case.
    Some(
        doubt
            + cells
                .iter()
                .map(|it| 1 + Price::from(it.contains(' ')))
                .sum::<Price>(),
    )
}

/// Plain enough to be a header in any part of a table, where a case could stand too.
pub fn is_unmistakable(cells: &[&str]) -> bool {
    cells
        .iter()
        .all(|it| it.len() < 40 && parts::placeholder(it).is_none())
        && cells.iter().any(|it| words::names(it, "input"))
        && cells
            .iter()
            .any(|it| words::names(it, OUTPUT) && !words::names(it, "input"))
}

/// What each column holds.
#[derive(Clone, PartialEq)]
pub struct Roles {
    pub inputs: Vec<usize>,
    /// Several are alternatives.
    pub outputs: Vec<usize>,
}

impl Roles {
    /// The roles that a header's names give, and whether one of them says which is the output.
    pub fn named(names: &[&str]) -> (Self, bool) {
        let is = |column: usize, list| words::names(names[column], list);
        let is_aside = |&column: &usize| {
            let name = names[column].to_lowercase();
            let is_count = matches!(name.as_str(), "#" | "no" | "no." | "id" | "");
            let is_label =
                column == 0 && (is_count || names.len() > 1 && is(1, INPUT) && is(0, TITLE));
            is_label || is(column, ASIDE) && !is(column, OUTPUT)
        };
        let mut data = (0..names.len()).filter(|it| !is_aside(it)).collect_vec();
        if data.len() < 2 {
            data = (0..names.len()).collect();
        }
        let is_output =
            |column: &usize| is(*column, if *column == data[0] { "output" } else { OUTPUT });
        let mut outputs = data.iter().copied().filter(is_output).collect_vec();
        outputs.retain(|&column| !is(column, "input"));
        if outputs.len() == data.len() {
            outputs.remove(0);
        }
        let is_named = !outputs.is_empty();
        // `Output 1` and `Output 2` are alternatives.
        let stem = |&column: &usize| words::of(names[column]).collect_vec();
        if !outputs.iter().map(stem).all_equal()
            || outputs.iter().any(|&it| is(it, "indexed based"))
        {
            outputs.truncate(1);
        }
        if !is_named {
            outputs.extend(data.last());
        }
        let is_input = |column: &usize| {
            *column < outputs[0] || outputs[0] == data[0] && !outputs.contains(column)
        };
        let mut inputs = data.iter().copied().filter(is_input).collect_vec();
        // What stands between the inputs and the output is working.
        if inputs.iter().any(|&column| is(column, "input in")) {
            let last = inputs.iter().rposition(|&column| is(column, INPUT));
            inputs.truncate(last.map_or(0, |at| at + 1));
        }
        (Self { inputs, outputs }, is_named)
    }
}
