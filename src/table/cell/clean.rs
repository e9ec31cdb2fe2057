//! Removes from the cells what is not data: list marks, notes, Markdown and a function's name.
//!
//! One cell seldom shows what is data in it, so each step looks at the whole column.

use itertools::Itertools;

use super::CellKind;
use super::{alternatives, notation, parts, trailing_note};
use crate::table::notes::Doubt;
use crate::table::options::{Layout, Options};
use crate::table::reading::{CaseRow, Reading};
use crate::table::tally::most;
use crate::table::text::words;

/// `keeps_notes` is set when the first case, as the user gave it, may include what looks like a
/// note.
pub fn clean(reading: &mut Reading, keeps_notes: bool, options: &Options) {
    let (layout, rows) = (reading.layout, &mut reading.rows);
    // A pattern says where each cell ends.
    let is_guessed = options.pattern.is_none();
    if is_guessed && !options.text {
        strip_list_marks(rows);
    }
    let is_wrapped = |text: &String| {
        text.starts_with(['`', '<', '\\'])
            && (parts::unwrapped(text).is_some() || text.matches('`').count() > 1)
    };
    let is_markdown = is_guessed && most(&*rows, |row| row.cells().any(is_wrapped));
    if is_guessed && !keeps_notes {
        strip_notes(rows, layout, options);
    }
    for row in rows.iter_mut() {
        // In `none -> (none)` the word came from the input.
        let word = row.output.trim_matches(|it: char| !it.is_alphabetic());
        let is_echo = row.inputs.iter().any(|input| input == word);
        for text in row.inputs.iter_mut().chain([&mut row.output]) {
            if let Some(meant) = parts::placeholder(text).filter(|_| !is_echo) {
                *text = meant.to_owned();
            } else if layout == Layout::Markdown {
                *text = parts::without_markdown(&text.replace("\\|", "|"));
            } else if is_markdown {
                *text = parts::without_markdown(text);
            }
        }
    }
    if !is_guessed || keeps_notes {
        return;
    }
    let outputs = rows.iter_mut().map(|row| &mut row.output);
    respell(outputs.collect(), &[',', ';', '.']);
    if !options.text {
        let inputs = rows.iter_mut().filter_map(|row| row.inputs.last_mut());
        respell(inputs.collect(), &[',', ';', ':', '.']);
        strip_calls(rows);
        split_alternative_inputs(rows);
    }
}

/// Drops the punctuation after each value, the word `nothing`, and the commas between thousands, if
/// the whole column is then data.
fn respell(mut column: Vec<&mut String>, stops: &[char]) {
    let bare = |text: &str| text.strip_suffix(stops).unwrap_or(text).len();
    let is_void = |text: &str| text == "nothing";
    let is_data = |text: &str| text.is_empty() || CellKind::of(text).is_data() || is_void(text);
    let fits = |text: &str| is_data(&text[..bare(text)]) || is_data(text);
    if column.iter().all(|text| fits(text)) {
        let stopped = column.iter_mut().filter(|text| !text.ends_with(".."));
        stopped.for_each(|text| text.truncate(if is_void(text) { 0 } else { bare(text) }));
    }
    // `1,234` could be two values, so some cell must be clearer, as `64,000` and `1,234,567` are.
    let is_sure = |text: &&mut String| text.contains(",0") || text.matches(',').count() > 1;
    let is_number = |text: &str| notation::is_grouped(text) || text.parse::<i16>().is_ok();
    if column.iter().any(is_sure) && column.iter().all(|text| is_number(text)) {
        column.iter_mut().for_each(|it| it.retain(|it| it != ','));
    }
}

fn strip_notes(rows: &mut [CaseRow], layout: Layout, options: &Options) {
    use Layout::{Alternating, Blocks, Groups, Transcript};
    let has_own_lines = matches!(layout, Groups | Alternating | Blocks | Transcript);
    let inputs = rows.iter().flat_map(|it| it.inputs.last());
    let usual_input = CellKind::usual(inputs.map(|it| CellKind::of_rough(it)));
    // In a column of values or of single words, what follows one is a note.
    let fits = |cell: &str| usual_input >= CellKind::Word && CellKind::of(cell) == usual_input;
    let usual_output = CellKind::usual(rows.iter().map(|row| CellKind::of_rough(&row.output)));
    for row in rows {
        for input in &mut row.inputs {
            // Beside a separator, `2 (3 + 4)` is an expression.
            if let Some(noted) = trailing_note::split(input)
                && (noted.is_certain || !options.text && fits(noted.cell))
                && (has_own_lines || !options.text && trailing_note::is_note(noted.note))
            {
                input.truncate(noted.cell.len());
            }
        }
        let bare = |line| {
            let noted = trailing_note::split(line)?;
            noted.is_certain.then_some(noted.cell)
        };
        if let Some(noted) = trailing_note::split(&row.output) {
            // If the input has brackets or a `#` too, then those in the output are probably data.
            let mark = &noted.note[..noted.note.ceil_char_boundary(1)];
            let is_source = |it: &String| {
                !parts::is_data(it)
                    && (it.contains(mark) && !it.ends_with(')') || it.contains(" ("))
            };
            if noted.is_certain || !row.inputs.iter().any(is_source) {
                let is_usual =
                    usual_output >= CellKind::Word && CellKind::of(noted.cell) == usual_output;
                if !noted.is_certain && !is_usual {
                    row.doubt = Some(Doubt::Dropped);
                }
                row.output.truncate(noted.cell.len());
            }
        } else if let Some(lines) = row.output.lines().map(bare).collect::<Option<Vec<_>>>() {
            row.output = lines.join("\n");
        }
    }
}

/// Makes two cases of `1 or 2 -> 3`, if other rows have plain values as inputs.
fn split_alternative_inputs(rows: &mut Vec<CaseRow>) {
    // Each case copies the output, so their number is bounded.
    fn values(text: &str) -> Option<Vec<&str>> {
        let all = alternatives::split(text).filter(|it| it.len() <= 16 && text.contains(" or "));
        all.filter(|all| all.iter().all(|it| parts::is_values(it)))
    }
    let is_choice = |row: &CaseRow| matches!(&row.inputs[..], [only] if values(only).is_some());
    let is_plain = |row: &CaseRow| matches!(&row.inputs[..], [only] if parts::is_values(only));
    if !rows.iter().any(is_choice) || !rows.iter().any(is_plain) {
        return;
    }
    for row in std::mem::take(rows) {
        let Some(inputs) = row.inputs.first().and_then(|it| values(it)) else {
            rows.push(row);
            continue;
        };
        let outputs = values(&row.output).filter(|outputs| outputs.len() == inputs.len());
        for (index, input) in inputs.into_iter().enumerate() {
            rows.push(CaseRow {
                inputs: vec![input.to_owned()],
                output: outputs.as_ref().map_or(&*row.output, |it| it[index]).into(),
                doubt: Some(Doubt::Parted),
                ..row.clone()
            });
        }
    }
}

/// Removes `- `, or a count such as `1. ` or `Case 1: `, from the start of every row.
fn strip_list_marks(rows: &mut [CaseRow]) {
    let mark = |(index, row): (usize, &CaseRow)| {
        let input = row.inputs.first().filter(|it| !it.contains('\n'))?;
        let titled = input
            .split_once(": ")
            .filter(|it| words::mentions(it.0, words::TITLE));
        let (mark, rest) = titled.or(input.split_once(' '))?;
        let number = match titled {
            Some(_) => Some(mark.trim_start_matches(|it: char| !it.is_ascii_digit())),
            None => mark.strip_suffix(['.', ')', ':']),
        };
        let is_counted = number.is_some_and(|it| it.parse() == Ok(index + 1));
        let is_bullet = matches!(mark, "-" | "*" | "•") && rows[0].inputs[0].starts_with(mark);
        (is_counted || is_bullet).then(|| rest.trim_start().to_owned())
    };
    let rests: Option<Vec<String>> = rows.iter().enumerate().map(mark).collect();
    for (row, rest) in rows.iter_mut().zip(rests.unwrap_or_default()) {
        if !rest.starts_with('`') && !parts::is_data(&rest) {
            row.doubt = Some(Doubt::Dropped);
        }
        row.inputs[0] = rest;
    }
}

/// Turns `f(1, 2)` into `1, 2`, if every row calls the same function.
fn strip_calls(rows: &mut [CaseRow]) {
    fn call(row: &CaseRow) -> Option<(&str, &str)> {
        parts::call(row.inputs.iter().exactly_one().ok()?)
    }
    let calls: Option<Vec<_>> = rows.iter().map(call).collect();
    let calls = calls.filter(|calls| calls.iter().map(|call| call.0).all_equal());
    let arguments = calls.into_iter().flatten().map(|call| call.1.to_owned());
    for (arguments, row) in arguments.collect_vec().into_iter().zip(rows) {
        row.inputs = Vec::from_iter((!arguments.is_empty()).then_some(arguments));
    }
}
