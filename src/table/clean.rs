//! Taking off the cells what is no part of a case: list marks, comments, wrappers, a function's name.

use itertools::Itertools;

use super::notes::Notes;
use super::options::{Layout, Options};
use super::row::Row;
use super::{cell, lines, mask, words};

pub fn rows(rows: &mut Vec<Row>, layout: Layout, options: &Options, notes: &mut Notes) {
    if layout == Layout::Pattern {
        // The pattern says where each cell ends.
        let cells = rows
            .iter_mut()
            .flat_map(|row| row.inputs.iter_mut().chain([&mut row.output]));
        return cells.for_each(|text| *text = plain(text, layout, false));
    }
    if !options.text {
        strip_list_marks(rows, notes);
    }
    let is_wrapped = |text: &&String| {
        text.starts_with(['`', '<'])
            && (cell::unwrapped(text).is_some() || text.matches('`').count() > 1)
    };
    let has_wrapper = |row: &&Row| {
        row.inputs
            .iter()
            .chain([&row.output])
            .any(|it| is_wrapped(&it))
    };
    let is_markdown =
        layout == Layout::Markdown || rows.iter().filter(has_wrapper).count() * 2 > rows.len();
    let has_notes_on_inputs = matches!(
        layout,
        Layout::Groups | Layout::Alternating | Layout::Blocks | Layout::Transcript
    );
    for row in rows.iter_mut() {
        for input in &mut row.inputs {
            let comment = cell::before_comment(input);
            match comment.map(|it| (it.cell.len(), it.is_certain)) {
                // Beside a separator, `2 (3 + 4)` is an expression.
                Some((length, true))
                    if has_notes_on_inputs
                        || !options.text && cell::is_comment(input[length..].trim_start()) =>
                {
                    input.truncate(length)
                }
                Some(_) if has_notes_on_inputs && !options.text => {
                    let message = "what looks like a comment was kept as part of the input; put the input in quotes, or confirm with --text";
                    notes.warn(row.line, message);
                }
                _ => {}
            }
        }
        strip_output_comment(row, notes);
        for text in row.inputs.iter_mut().chain([&mut row.output]) {
            *text = plain(text, layout, is_markdown);
        }
    }
    strip_notes_on_values(rows, notes);
    if !options.text {
        strip_calls(rows, notes);
        split_alternative_inputs(rows, notes);
    }
}

/// Among outputs that are values, words are a note on one, or say that there is none.
fn strip_notes_on_values(rows: &mut Vec<Row>, notes: &mut Notes) {
    const WAIVERS: &str =
        "need undefined unspecified any anything whatever optional supported handle handled care";
    let is_value = |row: &&Row| {
        cell::is_values_in_any_notation(&row.output) || words::truth(&row.output).is_some()
    };
    if rows.iter().filter(is_value).count() * 3 < rows.len() {
        return;
    }
    rows.retain_mut(|row| {
        let output = &row.output;
        let is_remark = output.starts_with(['(', '[', '<']) && words::is_prose(&output[1..], 1)
            || output.to_lowercase().starts_with("undefined behavio");
        if is_remark && !output.contains([',', '"']) && words::mentions(output, WAIVERS) {
            notes.skip_row(row, "no output is asked for");
            return false;
        }
        row.output
            .truncate(cell::before_words(output).map_or(output.len(), str::len));
        true
    });
}

/// `1 or 2 -> 3` among inputs that are values is two cases.
fn split_alternative_inputs(rows: &mut Vec<Row>, notes: &mut Notes) {
    fn values(text: &str) -> Option<Vec<&str>> {
        cell::alternatives(text)
            .filter(|parts| text.contains(" or ") && parts.iter().all(|it| cell::is_values(it)))
    }
    let is_plain = |row: &Row| matches!(&row.inputs[..], [only] if cell::is_values(only));
    let is_choice = |row: &Row| matches!(&row.inputs[..], [only] if values(only).is_some());
    if !rows.iter().any(is_plain) || !rows.iter().all(|row| is_plain(row) || is_choice(row)) {
        return;
    }
    let mut split = Vec::new();
    for row in rows.drain(..) {
        // Each case copies the output, so their number is bounded.
        let Some(inputs) = values(&row.inputs[0]).filter(|it| it.len() <= 16) else {
            split.push(row);
            continue;
        };
        let message = "each of this input's alternatives was read as a case; write them as cases of their own, or keep the cell whole with --text";
        notes.warn(row.line, message);
        let outputs = values(&row.output).filter(|outputs| outputs.len() == inputs.len());
        for (index, input) in inputs.into_iter().enumerate() {
            let output = outputs.as_ref().map_or(row.output.as_str(), |it| it[index]);
            split.push(Row {
                inputs: vec![input.to_owned()],
                output: output.to_owned(),
                ..row
            });
        }
    }
    *rows = split;
}

fn strip_output_comment(row: &mut Row, notes: &mut Notes) {
    let Some(found) = cell::before_comment(&row.output) else {
        return;
    };
    if !found.is_certain {
        // Brackets or a `#` that the input has too came through from it.
        let mark = row.output[found.cell.len()..].trim_start().chars().next();
        let is_in_input = |input: &String| mark.is_some_and(|mark| input.contains(mark));
        if row.inputs.iter().any(|input| {
            is_in_input(input) && !cell::is_values(input) && !input.ends_with(')')
                || input.contains(" (")
        }) {
            let message = "what may be a comment was kept as part of the output; quotes around the output settle it";
            return notes.warn(row.line, message);
        }
        let message =
            "the end of this line was dropped as a comment; quotes around the output settle it";
        notes.warn(row.line, message);
    }
    row.output.truncate(found.cell.len());
}

/// A cell without its Markdown, and a placeholder as what it stands for.
fn plain(text: &str, layout: Layout, is_markdown: bool) -> String {
    if let Some(meant) = cell::placeholder(text) {
        return meant.to_owned();
    }
    if !is_markdown {
        return text.to_owned();
    }
    let text = match layout {
        Layout::Markdown => text.replace("\\|", "|"),
        _ => text.to_owned(),
    };
    let line = |text: &str| match cell::unwrapped(text) {
        Some(inside) if text.starts_with('`') => inside.to_owned(),
        Some(inside) => lines::unescape_html(cell::unwrapped(inside).unwrap_or(inside)),
        // Several spans, as in "`1` or `2`".
        None if text.starts_with('`') && text.matches('`').count().is_multiple_of(2) => {
            text.replace('`', "")
        }
        None if text.starts_with('"') => text.to_owned(),
        None => lines::unescape_html(text),
    };
    mask::split(&text, "<br>").into_iter().map(line).join("\n")
}

/// Removes `- `, or a count such as `1. ` or `Case 1: `, from the start of every row.
fn strip_list_marks(rows: &mut [Row], notes: &mut Notes) {
    let mark = |index: usize, row: &Row| {
        let input = row.inputs.first()?;
        let titled = input
            .split_inclusive(": ")
            .next()
            .filter(|it| it.len() < input.len() && words::mentions(it, words::TITLE));
        let mark = titled
            .map(str::trim_end)
            .or(input.split_once(' ').map(|it| it.0))?;
        let number = mark.trim_start_matches(|it: char| titled.is_some() && !it.is_ascii_digit());
        let is_counted = number
            .strip_suffix(['.', ')', ':'])
            .is_some_and(|it| it.parse() == Ok(index + 1));
        let is_bullet = matches!(mark, "-" | "*" | "•") && rows[0].inputs[0].starts_with(mark);
        (is_counted || is_bullet)
            .then_some(mark.len())
            .filter(|_| !row.inputs[0].contains('\n'))
    };
    let lengths = rows.iter().enumerate().map(|(index, row)| mark(index, row));
    let Some(lengths) = lengths.collect::<Option<Vec<usize>>>() else {
        return;
    };
    for (row, length) in rows.iter_mut().zip(lengths) {
        row.inputs[0] = row.inputs[0][length..].trim_start().to_owned();
    }
    let is_datum = |row: &&Row| row.inputs[0].starts_with('`') || cell::is_values(&row.inputs[0]);
    if let Some(row) = rows.iter().find(|row| !is_datum(row)) {
        let message = "the bullet or number before each row was dropped; --text keeps it";
        notes.warn(row.line, message);
    }
}

/// Turns `f(1, 2)` into `1, 2`, if every row calls the same function.
fn strip_calls(rows: &mut [Row], notes: &mut Notes) {
    fn call(row: &Row) -> Option<(&str, &str)> {
        let [input] = &row.inputs[..] else {
            return None;
        };
        cell::call(input)
    }
    let Some(calls) = rows.iter().map(call).collect::<Option<Vec<_>>>() else {
        return;
    };
    let Ok(name) = calls.iter().map(|call| call.0).dedup().exactly_one() else {
        return;
    };
    if name != "f" {
        let message = "read as a call, whose arguments are the inputs; --text keeps the whole cell";
        notes.warn_of_shape(rows[0].line, message);
    }
    let arguments: Vec<String> = calls.into_iter().map(|call| call.1.to_owned()).collect();
    for (row, arguments) in rows.iter_mut().zip(arguments) {
        row.inputs = Vec::from_iter((!arguments.is_empty()).then_some(arguments));
    }
}
