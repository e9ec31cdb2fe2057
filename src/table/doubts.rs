//! Looking over the cases for signs that the table was misread.

use std::collections::HashMap;

use itertools::Itertools;

use super::case::{Answer, Case};
use super::notes::Notes;
use super::options::{Layout, Named, Options};
use super::separator::{self, CONVINCING, SPACED_ARROW};
use super::{cell, mask, words};

/// The same inputs with another output.
pub fn contradictions(cases: &[Case], notes: &mut Notes) {
    let mut seen = HashMap::new();
    let headings = notes.headings();
    for case in cases {
        let first: &Case = seen.entry(&case.arguments).or_insert(case);
        let mut answers = case
            .answers
            .iter()
            .take(16)
            .cartesian_product(first.answers.iter().take(16));
        if answers.any(|(ours, theirs)| ours.literal == theirs.literal) {
            continue;
        }
        let above = &headings[..headings.partition_point(|&line| line < case.line)];
        match above.last().filter(|&&line| line > first.line) {
            Some(&line) => {
                let message = format!(
                    "a second table starts here, and gives other outputs for the same inputs; choose one, as in --lines 1-{}",
                    line - 1
                );
                notes.warn(line, message);
            }
            None => {
                let message = "an earlier case has the same input and another output; if either will do, write one case with `A or B`";
                notes.warn(case.line, message);
            }
        }
    }
}

/// Options that would let wrong outputs pass.
pub fn lax_comparison(cases: &[Case], options: &Options, notes: &mut Notes) {
    let Some(first) = cases.first() else { return };
    let tolerances = [
        ("tolerance", options.tolerance),
        ("relative tolerance", options.relative_tolerance),
    ];
    for (name, amount) in tolerances {
        if let Some(amount) = amount.filter(|&amount| amount >= 1.0) {
            let message = format!(
                "a {name} of {amount:e} lets far-off outputs pass; a millionth is written 1e-6"
            );
            notes.warn(first.line, message.replace("e0 ", " "));
        }
    }
    let is_padded = |case: &&Case| {
        let places = case.output.split_once('.').map_or("", |it| it.1);
        places.len() > 1
            && places.ends_with('0')
            && !places.contains(['e', 'E'])
            && case.output.parse::<f64>().is_ok()
    };
    if options.compare.is_none()
        && !options.has_tolerance()
        && let Some(case) = cases.iter().find(is_padded)
    {
        let message = "this output passes without its final zeros too; if they matter use --compare exact, and if not --compare value";
        notes.warn(case.line, message);
    }
}

/// Outputs that hold more than the answer.
pub fn crowded_outputs(cases: &[Case], notes: &mut Notes) {
    let is_word = |text: &str| !text.is_empty() && text.chars().all(char::is_alphanumeric);
    let single_words = cases.iter().filter(|it| is_word(&it.output)).count();
    for case in cases
        .iter()
        .filter(|it| it.accept.is_empty() && !it.output.contains('\n'))
    {
        let output = case.output.as_str();
        let words = mask::split(output, ", ");
        let message = if shows_working(case) {
            "this output shows its working, and was read as plain text; to keep only the result use a --pattern that ends in `{_} = {output}`, or else put it in quotes"
        } else if is_spaced_lists(output) {
            "this output holds several values, and was read as plain text; if any will do use --alternatives ' ', and if only the first counts a --pattern that ends in `{output}  {_}`"
        } else if words.len() > 1
            && words.iter().all(|it| is_word(it))
            && !cell::is_values(output)
            && single_words * 2 > cases.len()
            && !case.input.contains([',', ' '])
        {
            "this output holds several words where the others hold one, and was read as one text; if any will do use --alternatives ', ', or else put it in quotes"
        } else {
            continue;
        };
        notes.warn(case.line, message);
    }
}

/// `2 + 3 = 5`, from an input that is no equation.
fn shows_working(case: &Case) -> bool {
    let parts = mask::split(&case.output, " = ");
    matches!(parts[..], [_, .., result] if cell::is_value(result)) && !case.input.contains('=')
}

/// `[1 4]  [2 2]`.
fn is_spaced_lists(text: &str) -> bool {
    let mut parts = mask::split(text, " ");
    parts.retain(|part| !part.is_empty());
    parts.len() > 1
        && parts
            .iter()
            .all(|it| it.starts_with(['[', '"']) && cell::is_value(it))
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
    let is_csv_quoted =
        |case: &&Case| case.input.starts_with("\"[") || case.input.contains("\"\"\"");
    if layout == Layout::Comma
        && let Some(case) = cases.iter().find(is_csv_quoted)
    {
        let message =
            "these quotes were read as a string's; if a spreadsheet added them, use --layout csv";
        notes.warn_unless_layout_given(case.line, message);
    }
    if matches!(
        layout,
        Layout::Blocks | Layout::Groups | Layout::Markdown | Layout::Csv
    ) {
        return;
    }
    for rival in [
        Layout::Arrow,
        Layout::Tab,
        Layout::Markdown,
        Layout::Colon,
        Layout::Columns,
    ] {
        let is_split = |case: &Case| {
            case.accept.is_empty() && !is_spaced_lists(&case.output) && holds(rival, &case.output)
        };
        if rival != layout && !cases.is_empty() && cases.iter().all(is_split) {
            let name = rival.name();
            notes.warn_of_shape(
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
        notes.warn_of_shape(
            cases[0].line,
            "each line was read as a case, though each paragraph may be one",
        );
    }
}

/// Cells that were probably meant as something else.
pub fn odd_cells(cases: &[Case], options: &Options, notes: &mut Notes) {
    if !options.text && options.spaces.is_none() {
        let inputs = cases.iter().map(|case| {
            let has_value = case.arguments.iter().any(|it| !it.starts_with('"'));
            (case.line, case.input.as_str(), has_value)
        });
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
    let is_single = |case: &&Case| {
        case.accept.is_empty() && !shows_working(case) && !is_spaced_lists(&case.output)
    };
    let outputs = cases.iter().filter(is_single).map(|case| {
        let is_value = |it: &Answer| it.truth.is_none() && !it.literal.starts_with('"');
        (
            case.line,
            case.output.as_str(),
            case.answers.iter().any(is_value),
        )
    });
    let outputs: Vec<_> = outputs
        .filter(|(_, it, _)| cell::approximation(it).is_none())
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

/// Each cell is its line, its text, and whether it was read as a number or a list.
fn odd_column(cells: &[(usize, &str, bool)], side: &str, options: &str, notes: &mut Notes) {
    let is_value = |text: &str| cell::is_values(&text.replace('−', "-"));
    let (values, texts): (Vec<_>, Vec<_>) = cells
        .iter()
        .copied()
        .partition(|&(_, text, is_read)| is_read || is_value(text));
    let values: Vec<&str> = values.into_iter().map(|cell| cell.1).collect();
    let has_quoted = values.iter().any(|text| text.starts_with(['"', '\'']));
    let has_lists = values
        .iter()
        .any(|text| text.starts_with('[') && text.contains(char::is_alphanumeric));
    let is_mostly_values = values.len() >= texts.len();
    for &(line, text, _) in texts.iter().filter(|cell| !cell.1.is_empty()) {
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
            "looks like a list, but not all of its column does"
        } else if text.strip_suffix([',', ';']).is_some_and(is_value) {
            "has punctuation after its value"
        } else if text.starts_with(['<', '(', '['])
            && words::mentions(text, "space newline empty nothing error undefined anything")
        {
            "looks like a placeholder"
        } else if text.contains("\\n") {
            "has a `\\n`, which is a line break only in quotes"
        } else if is_mostly_values && text.contains(['e', 'E', '.', '+']) && is_number_like(text) {
            "looks like a number, but not all of its column does"
        } else if is_mostly_values && side == "output" && words::is_prose(text, 3) {
            "is a sentence among values, so it may describe the output and not be it"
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
