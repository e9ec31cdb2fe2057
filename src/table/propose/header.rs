//! A header, and what its names say of the columns.

use itertools::Itertools;

use crate::table::cell::{CellKind, parts};
use crate::table::reading::Price;
use crate::table::text::words::{self, ASIDE, DATA, INPUT, OUTPUT, TITLE};

/// The price of taking cells for a header, if they could be one.
pub fn price(cells: &[&str], is_underlined: bool) -> Option<Price> {
    let names = |list| cells.iter().position(|cell| words::names(cell, list));
    let is_short = cells.iter().all(|cell| words::of(cell).count() < 8);
    let output = names(OUTPUT).filter(|_| is_short);
    let is_case = |cell: &&str| parts::placeholder(cell).is_some() || cell.contains(" -> ");
    if cells.iter().any(is_case) {
        return None;
    }
    if output.is_some_and(|at| is_underlined || names(INPUT).is_some_and(|it| it != at)) {
        return Some(0);
    }
    // `[w, h]` names its parts.
    let is_name = |cell: &&str| match CellKind::of_rough(cell) {
        CellKind::List => !cell.contains(char::is_numeric) && !parts::is_data(cell),
        kind => {
            !kind.is_data() && (cell.contains(char::is_alphabetic) || matches!(*cell, "#" | ""))
        }
    };
    let is_capital =
        |cell: &&str| cell.starts_with(char::is_uppercase) && cell.ends_with(char::is_lowercase);
    let doubt = match cells {
        _ if !cells.iter().all(is_name) || cells.concat().is_empty() => return None,
        _ if is_underlined || output.is_some() => return Some(0),
        [.., ""] => 12,
        _ if names("error none invalid").is_some() => 7,
        ["n" | "N", ..] => 2,
        _ if cells.iter().all(is_capital) || cells[0].starts_with('[') => 2,
        _ if is_short && names(INPUT).or(names(DATA)).is_some() => 2,
        _ => 6,
    };
    // A header's text costs what it would in a case.
    Some(doubt + cells.len() + cells.iter().filter(|it| it.contains(' ')).count())
}

/// Whether the cells name an input and an output, and so are a header even in the middle of a
/// table.
pub fn is_unmistakable(cells: &[&str]) -> bool {
    let is_input = |cell: &&str| words::names(cell, "input");
    let is_output = |cell: &&str| words::names(cell, OUTPUT) && !is_input(cell);
    let is_name = |cell: &&str| cell.len() < 40 && parts::placeholder(cell).is_none();
    cells.iter().all(is_name) && cells.iter().any(is_input) && cells.iter().any(is_output)
}

/// What each column holds.
#[derive(PartialEq)]
pub struct Roles {
    pub inputs: Vec<usize>,
    /// If there are several output columns, they are alternatives.
    pub outputs: Vec<usize>,
    /// How many columns a header names.
    pub named: usize,
}

impl Roles {
    pub fn new(inputs: Vec<usize>, output: usize) -> Self {
        Self {
            inputs,
            outputs: vec![output],
            named: 0,
        }
    }

    /// The roles that a header's names give, and whether one of them says which is the output.
    pub fn named(names: &[&str]) -> Option<(Self, bool)> {
        let is = |column: usize, list| words::names(names[column], list);
        let is_aside = |column: usize| {
            let first = names[0].to_lowercase();
            let is_count = matches!(first.as_str(), "#" | "no" | "no." | "id" | "");
            let is_label = is_count || is(0, TITLE) && is(1, INPUT);
            column == 0 && is_label || is(column, ASIDE) && !is(column, OUTPUT)
        };
        let mut data = (0..names.len())
            .filter(|&it| names.len() < 3 || !is_aside(it))
            .collect_vec();
        let (&first, &last) = data.first().zip(data.last()).filter(|(a, b)| a < b)?;
        let is_output =
            |&it: &usize| is(it, if it == first { "output" } else { OUTPUT }) && !is(it, "input");
        let named = data.iter().copied().find(is_output);
        let named = named.filter(|&it| it > first || !is_output(&last));
        let output = named.unwrap_or(last);
        // `Output 1` and `Output 2` are alternatives.
        let is_twin = |&mut it: &mut usize| {
            it == output
                || named.is_some()
                    && !is(it, "indexed based")
                    && words::of(names[it]).eq(words::of(names[output]))
        };
        let outputs = data.extract_if(.., is_twin).collect_vec();
        data.retain(|&it| it < output || output == first);
        // Columns between the inputs and the output show the working, and are dropped.
        if data.iter().any(|&it| is(it, "input in")) {
            while data.pop_if(|it| !is(*it, INPUT)).is_some() {}
        }
        let roles = Self {
            inputs: data,
            outputs,
            named: names.len(),
        };
        (!roles.inputs.is_empty()).then_some((roles, named.is_some()))
    }
}
