//! Taking off the cells what is no part of a case: list marks, notes, wrappers, a function's name.
//!
//! One cell seldom shows what is data in it, so each step looks at the whole column.

use itertools::Itertools;

use super::sort::Sort;
use super::{notation, parts};
use crate::table::notes::Doubt;
use crate::table::options::{Layout, Options};
use crate::table::reading::{Reading, Row};
use crate::table::text::words;

/// Only a case that the user shows `keeps_notes`.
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
    let wrapped = rows.iter().filter(|row| row.cells().any(is_wrapped));
    let is_markdown =
        is_guessed && (layout == Layout::Markdown || wrapped.count() * 2 > rows.len());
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
    // Among values, these words need no brackets to be placeholders.
    let is_void = |text: &String| {
        ["empty", "nothing"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(text))
    };
    if rows.iter().any(|row| row.cells().any(is_void))
        && rows
            .iter()
            .flat_map(Row::cells)
            .all(|it| is_void(it) || Sort::of(it).is_data())
    {
        let cells = rows
            .iter_mut()
            .flat_map(|row| row.inputs.iter_mut().chain([&mut row.output]));
        cells.filter(|it| is_void(it)).for_each(String::clear);
    }
    respell(
        rows.iter_mut().map(|row| &mut row.output).collect(),
        &[',', ';', '.'],
    );
    if !options.text {
        let inputs = rows.iter_mut().filter_map(|row| row.inputs.last_mut());
        respell(inputs.collect(), &[',', ';', ':']);
        strip_calls(rows);
        split_alternative_inputs(rows);
    }
}

/// Where that makes data of a whole column, drops the stop after a value, and the commas between
/// the thousands of a number.
fn respell(mut column: Vec<&mut String>, stops: &[char]) {
    let bare = |text: &str| text.strip_suffix(stops).unwrap_or(text).len();
    let is_data = |text: &str| text.is_empty() || Sort::of(text).is_data();
    if column.iter().any(|text| text.ends_with(stops))
        && column
            .iter()
            .all(|text| is_data(&text[..bare(text)]) || is_data(text))
    {
        let stopped = column.iter_mut().filter(|text| !text.ends_with(".."));
        stopped.for_each(|text| text.truncate(bare(text)));
    }
    // `1,234` could be two values, but `64,000` could not, and nor would most lists have thousands.
    let is_sure = |text: &&mut String| text.contains(",0") || text.matches(',').count() > 1;
    let is_number = |text: &str| notation::ungrouped(text).is_some() || text.parse::<i16>().is_ok();
    if column.iter().any(is_sure) && column.iter().all(|text| is_number(text)) {
        column
            .iter_mut()
            .for_each(|text| text.retain(|it| it != ','));
    }
}

fn strip_notes(rows: &mut [Row], layout: Layout, options: &Options) {
    use Layout::{Alternating, Blocks, Groups, Transcript};
    let has_own_lines = matches!(layout, Groups | Alternating | Blocks | Transcript);
    if !rows
        .iter()
        .any(|row| row.cells().any(|it| it.contains([' ', '\t'])))
    {
        return;
    }
    // In a column of truths, whatever follows one is a note.
    let lead = |row: &Row| {
        row.output
            .split(' ')
            .next()
            .filter(|it| words::truth(it).is_some())
            .map(str::len)
    };
    if rows
        .iter()
        .all(|row| lead(row).is_some() && parts::alternatives(&row.output).is_none())
        && rows.iter().any(|row| lead(row) == Some(row.output.len()))
    {
        rows.iter_mut()
            .for_each(|row| row.output.truncate(lead(row).unwrap_or(0)));
    }
    let usual_input = Sort::usual(
        rows.iter()
            .flat_map(|it| it.inputs.last())
            .map(|it| Sort::of_rough(it)),
    );
    let usual_output = Sort::usual(rows.iter().map(|row| Sort::of_rough(&row.output)));
    // In a column of values or of single words, what follows one is a note.
    let fits = |cell: &str, usual: Sort| usual >= Sort::Word && Sort::of(cell) == usual;
    for row in rows {
        for input in &mut row.inputs {
            let Some(noted) = parts::before_note(input) else {
                continue;
            };
            let is_certain = noted.is_certain || !options.text && fits(noted.cell, usual_input);
            // Beside a separator, `2 (3 + 4)` is an expression.
            if is_certain && (has_own_lines || !options.text && parts::is_note(noted.note)) {
                input.truncate(noted.cell.len());
            }
        }
        if let Some(noted) = parts::before_note(&row.output) {
            // Brackets or a `#` that the input has too came through from it.
            let mark = noted.note.chars().next().unwrap_or_default();
            let is_source = |input: &String| {
                input.contains(mark) && !parts::is_data(input) && !input.ends_with(')')
                    || input.contains(" (") && !parts::is_data(input)
            };
            let is_echo = |input: &String| {
                noted.note.starts_with(char::is_alphabetic) && input.contains(noted.note)
            };
            if !noted.is_certain && row.inputs.iter().any(is_source)
                || row.inputs.iter().any(is_echo)
            {
                continue;
            }
            if !noted.is_certain && !fits(noted.cell, usual_output) {
                row.doubt = Some(Doubt::Dropped);
            }
            row.output.truncate(noted.cell.len());
        } else if row.output.contains('\n') {
            let bare = |line| {
                parts::before_note(line)
                    .filter(|it| it.is_certain)
                    .map(|it| it.cell)
            };
            if let Some(lines) = row.output.lines().map(bare).collect::<Option<Vec<_>>>() {
                row.output = lines.join("\n");
            }
        }
    }
}

/// Whether an output only says that none is asked for.
pub fn is_waiver(output: &str, usual: Sort) -> bool {
    const WAIVERS: &str =
        "need undefined unspecified any anything whatever optional supported handle handled care";
    let is_remark = || {
        output.starts_with(['(', '[', '<']) && words::prose(&output[1..]) > 0
            || usual == Sort::Truth && output.eq_ignore_ascii_case("undefined")
    };
    usual.is_data()
        && !output.contains([',', '"'])
        && is_remark()
        && words::mentions(output, WAIVERS)
}

/// `1 or 2 -> 3` among inputs that are values is two cases.
fn split_alternative_inputs(rows: &mut Vec<Row>) {
    // Each case copies the output, so their number is bounded.
    fn values(text: &str) -> Option<Vec<&str>> {
        let all = parts::alternatives(text).filter(|it| it.len() <= 16 && text.contains(" or "));
        all.filter(|all| all.iter().all(|it| parts::is_values(it)))
    }
    let is_plain = |row: &Row| matches!(&row.inputs[..], [only] if parts::is_values(only));
    let is_choice = |row: &Row| matches!(&row.inputs[..], [only] if values(only).is_some());
    if !rows.iter().any(is_choice)
        || !rows.iter().any(is_plain)
        || !rows.iter().all(|row| is_choice(row) || is_plain(row))
    {
        return;
    }
    let cases = |row: &Row| -> Vec<Row> {
        let Some(inputs) = values(&row.inputs[0]) else {
            return vec![row.clone()];
        };
        let outputs = values(&row.output).filter(|outputs| outputs.len() == inputs.len());
        let case = |(index, input): (usize, &str)| Row {
            inputs: vec![input.to_owned()],
            output: outputs
                .as_ref()
                .map_or(row.output.as_str(), |it| it[index])
                .to_owned(),
            doubt: Some(Doubt::Parted),
            ..row.clone()
        };
        inputs.into_iter().enumerate().map(case).collect()
    };
    *rows = rows.iter().flat_map(cases).collect();
}

/// Removes `- `, or a count such as `1. ` or `Case 1: `, from the start of every row.
fn strip_list_marks(rows: &mut [Row]) {
    let mark = |(index, row): (usize, &Row)| {
        let input = row.inputs.first().filter(|it| !it.contains('\n'))?;
        let titled = input.split_inclusive(": ").next();
        let titled =
            titled.filter(|it| it.len() < input.len() && words::mentions(it, words::TITLE));
        let mark = titled
            .map(str::trim_end)
            .or(input.split_once(' ').map(|it| it.0))?;
        let number = mark.trim_start_matches(|it: char| titled.is_some() && !it.is_ascii_digit());
        let number = number.strip_suffix(['.', ')', ':']);
        let is_counted = number.is_some_and(|it| it.parse() == Ok(index + 1));
        let is_bullet = matches!(mark, "-" | "*" | "•") && rows[0].inputs[0].starts_with(mark);
        (is_counted || is_bullet).then_some(mark.len())
    };
    let lengths: Option<Vec<usize>> = rows.iter().enumerate().map(mark).collect();
    for (row, length) in rows.iter_mut().zip(lengths.unwrap_or_default()) {
        row.inputs[0] = row.inputs[0][length..].trim_start().to_owned();
        if !row.inputs[0].starts_with('`') && !parts::is_data(&row.inputs[0]) {
            row.doubt = Some(Doubt::Dropped);
        }
    }
}

/// Turns `f(1, 2)` into `1, 2`, if every row calls the same function.
fn strip_calls(rows: &mut [Row]) {
    fn call(row: &Row) -> Option<(&str, &str)> {
        parts::call(row.inputs.iter().exactly_one().ok()?)
    }
    let calls: Option<Vec<_>> = rows.iter().map(call).collect();
    let calls = calls.filter(|calls| calls.iter().map(|call| call.0).all_equal());
    let arguments = calls.into_iter().flatten().map(|call| call.1.to_owned());
    for (arguments, row) in arguments.collect_vec().into_iter().zip(rows) {
        row.inputs = Vec::from_iter((!arguments.is_empty()).then_some(arguments));
    }
}
