//! Looking over the cases for signs that the table was misread.

use std::collections::HashMap;

use itertools::Itertools;

use super::notes::Notes;
use super::separator::{self, CONVINCING, SPACED_ARROW};
use super::{Case, Layout, Named, Options};
use super::{cell, mask, words};

/// The same inputs with another output.
pub fn contradictions(cases: &[Case], notes: &mut Notes) {
    let mut seen = HashMap::new();
    for case in cases {
        let first: &Case = seen.entry(&case.arguments).or_insert(case);
        let mut answers = case
            .answers
            .iter()
            .take(16)
            .cartesian_product(first.answers.iter().take(16));
        if !answers.any(|(ours, theirs)| ours.literal == theirs.literal) {
            let message = "an earlier case has the same input and another output; if either will do, write one case with `A or B`";
            notes.warn(case.line, message);
        }
    }
}

/// Separators that are still inside the cells.
pub fn leftovers(cases: &[Case], layout: Layout, notes: &mut Notes) {
    let holds = |layout, text: &str| {
        let marks = separator::marks(layout, &mask::nested(text));
        let is_inside =
            |mark: &separator::Mark| mark.range.start > 0 && mark.range.end < text.len();
        let least = if layout == Layout::Arrow {
            SPACED_ARROW
        } else {
            CONVINCING
        };
        !text.contains('\n') && marks.iter().any(|it| it.strength >= least && is_inside(it))
    };
    if matches!(layout, Layout::Arrow | Layout::Colon | Layout::Equals) {
        let is_twice = |case: &&Case| holds(layout, &case.output);
        for case in cases.iter().filter(is_twice) {
            let message = "this line has the separator more than once, and was split at the first; put quotes around the cell that holds it";
            notes.warn(case.line, message);
        }
    }
    if matches!(layout, Layout::Blocks | Layout::Groups | Layout::Markdown) {
        return;
    }
    for rival in [
        Layout::Arrow,
        Layout::Tab,
        Layout::Markdown,
        Layout::Colon,
        Layout::Columns,
    ] {
        let is_split = |case: &Case| case.accept.is_empty() && holds(rival, &case.output);
        if rival != layout && !cases.is_empty() && cases.iter().all(is_split) {
            let name = rival.name();
            notes.guess(
                cases[0].line,
                format!("every row also fits the `{name}` layout"),
            );
        }
    }
}

/// Two columns of grids, which look just like rows of short texts.
pub fn pictures_in_columns(cases: &[Case], notes: &mut Notes) {
    let runs: Vec<&[Case]> = cases
        .chunk_by(|above, case| case.line != above.line + 2)
        .collect();
    let is_grid = |run: &&[Case]| {
        let is_row =
            |case: &Case| !case.input.starts_with(['"', '[']) && !cell::is_values(&case.input);
        run.iter().all(is_row)
            && run
                .iter()
                .map(|case| case.input.chars().count())
                .all_equal()
    };
    if runs.len() > 1 && runs.len() < cases.len() && runs.iter().all(is_grid) {
        notes.guess(
            cases[0].line,
            "each line was read as a case, though each paragraph may be one",
        );
    }
}

/// Cells that were probably meant as something else.
pub fn odd_cells(cases: &[Case], options: &Options, notes: &mut Notes) {
    if !options.text && options.spaces.is_none() {
        let inputs = cases.iter().map(|case| (case.line, case.input.as_str()));
        let mut inputs: Vec<_> = inputs.collect();
        // Several inputs, named or in columns, were each read by themselves.
        if cases.iter().all(|case| case.arguments.len() > 1) {
            inputs.clear();
        }
        odd_column(&inputs, "input", ", or choose --text or --spaces", notes);
        if let Some(odd) = cases
            .iter()
            .find(|it| it.arguments.len() != cases[0].arguments.len())
        {
            let message = "this case and the first differ in their number of inputs; if each cell is one list use --spaces list, if one text --text";
            notes.warn(odd.line, message);
        }
    }
    let single = cases.iter().filter(|case| case.accept.is_empty());
    let outputs = single.map(|case| (case.line, case.output.as_str()));
    let outputs: Vec<_> = outputs
        .filter(|(_, it)| cell::approximation(it).is_none())
        .collect();
    if options.spaces.is_none() {
        odd_column(&outputs, "output", "", notes);
    }
    for case in cases {
        let is_unseen = |it: char| {
            it.is_control() && !it.is_whitespace()
                || matches!(
                    it,
                    '\u{200b}' | '\u{200c}' | '\u{2060}' | '\u{feff}' | '\u{ad}'
                )
        };
        if case.input.contains(is_unseen) || case.output.contains(is_unseen) {
            notes.warn(case.line, "this case holds an invisible character; delete it, or write the case as JSON Lines");
        }
    }
}

fn odd_column(cells: &[(usize, &str)], side: &str, options: &str, notes: &mut Notes) {
    let is_value = |text: &str| cell::is_values(&text.replace('−', "-"));
    let (values, texts): (Vec<_>, Vec<_>) =
        cells.iter().copied().partition(|(_, text)| is_value(text));
    let values: Vec<&str> = values.into_iter().map(|(_, text)| text).collect();
    let has_quoted = values.iter().any(|text| text.starts_with(['"', '\'']));
    let has_lists = values
        .iter()
        .any(|text| text.starts_with('[') && text.contains(char::is_alphanumeric));
    let is_mostly_values = values.len() >= texts.len();
    for &(line, text) in texts.iter().filter(|(_, text)| !text.is_empty()) {
        let is_number_like =
            |text: &str| text.parse::<f64>().is_ok() && !text.ends_with(char::is_alphabetic);
        let what = if text.contains("...") && text.contains(char::is_numeric) || text.contains('…')
        {
            "looks abbreviated"
        } else if text.starts_with('"')
            && (has_quoted || text.matches('"').count() >= 2 || text.len() > 1 && side == "input")
        {
            "starts with a quote but is no single string"
        } else if text.starts_with('[') && (has_lists || text.contains(',')) {
            "looks like a list but does not read as one"
        } else if side == "input"
            && text.starts_with(['(', '{'])
            && text.contains(',')
            && text.contains(char::is_numeric)
        {
            "looks like a list but has no square brackets"
        } else if text.strip_suffix([',', ';']).is_some_and(is_value) {
            "has punctuation after its value"
        } else if text.starts_with(['<', '(', '['])
            && words::mentions(text, "space newline empty nothing error undefined anything")
        {
            "looks like a placeholder"
        } else if text.contains("\\n") {
            "has a `\\n`, which is a line break only in quotes"
        } else if is_mostly_values && text.contains(['e', 'E', '.', '+']) && is_number_like(text) {
            "is a number in a form that is not read"
        } else if is_mostly_values
            && !is_spaced_values(text)
            && !text.contains('\n')
            && (text.contains([' ', ',']) || has_quoted && side == "input")
        {
            "is unlike the values in its column"
        } else {
            continue;
        };
        let message = format!(
            "this {side} {what}, and was read as plain text; mend it or put it in quotes{options}"
        );
        notes.warn(line, message);
    }
}

/// `3 4 5`, which a table of spaced lists holds beside plain numbers.
fn is_spaced_values(text: &str) -> bool {
    text.split_whitespace().all(cell::is_value)
}
