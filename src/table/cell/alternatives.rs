//! Outputs that offer a choice, such as `1 or 2`.

use std::collections::HashSet;

use super::parts;
use crate::table::notes::{Doubt, Notes};
use crate::table::options::{Kind, Options, unescaped};
use crate::table::reading::CaseRow;
use crate::table::text::{mask, words};

/// The parts of `a or b`, `a (or b)` or `a | b`, or of lines with `or` between them.
pub fn split(cell: &str) -> Option<Vec<&str>> {
    if !["or", "Or", "OR", " | "].iter().any(|it| cell.contains(it)) {
        return None;
    }
    let mut parts = Vec::new();
    if cell.contains('\n') {
        let mut joints = mask::runs(cell, |it| it != '\n');
        joints.retain(|line| words::is_or(&cell[line.clone()]));
        let between = mask::between(cell, joints).into_iter();
        parts.extend(between.map(|it| cell[it].trim_matches('\n')));
    } else {
        let bracket = mask::quotes(cell).find(" (or ");
        match bracket.filter(|_| cell.ends_with(')')) {
            Some(at) => parts.extend([cell[..at].trim(), &cell[at + 5..cell.len() - 1]]),
            None => parts.push(cell),
        }
        for joint in [", or ", " or ", " OR ", " | "] {
            parts = parts.iter().flat_map(|it| mask::split(it, joint)).collect();
        }
    }
    (parts.len() > 1 && !parts.contains(&"")).then_some(parts)
}

/// The alternatives that an output offers, or none. `known` holds every row's output.
pub fn offered(
    row: &CaseRow,
    known: &HashSet<&str>,
    options: &Options,
    notes: &mut Notes,
) -> Vec<String> {
    let meant = |part: &str| parts::placeholder(part).unwrap_or(part).to_owned();
    if let Some(joint) = options.alternatives.as_deref().filter(|it| !it.is_empty()) {
        let mut parts = mask::split(&row.output, &unescaped(joint));
        parts.retain(|part| !part.is_empty());
        if parts.len() < 2 {
            return Vec::new();
        }
        return parts.into_iter().map(meant).collect();
    }
    let Some(parts) = split(&row.output).filter(|_| row.accept.is_empty()) else {
        return row.accept.clone();
    };
    let is_datum = |it: &&str| parts::is_datum(it) || parts::placeholder(it).is_some();
    let has = |mark| row.output.contains(mark);
    let joint = if has(" | ") { "|" } else { " or " };
    let is_from_input = row.inputs.iter().any(|input| input.contains(joint));
    let are_data = parts.iter().all(is_datum);
    let is_certain = row.offers_choice
        || !is_from_input && [" (or ", " OR ", "\n"].into_iter().any(has)
        || options.kind() == Kind::Random
        || are_data && (joint != "|" || row.output.starts_with('"'));
    let is_marked = parts.iter().all(|it| !it.contains(' '))
        && parts.iter().any(|it| known.contains(it) || is_datum(it));
    if !is_certain && (is_from_input || !are_data && !is_marked) {
        if !is_from_input {
            notes.doubt(row.line, Doubt::Several);
        }
        return Vec::new();
    }
    if !is_certain {
        notes.doubt(row.line, Doubt::Alternatives);
    }
    parts.into_iter().map(meant).collect()
}
