//! Giving cells their values.

use itertools::{Itertools, izip};

use super::case::{Answer, Case};
use super::notes::Notes;
use super::options::{Compare, Kind, Options, Spaces, unescaped};
use super::respelled::Respelled;
use super::row::Row;
use super::{cell, mask, notation, words};
use crate::value::{self, Value};

pub fn cases(rows: &[Row], options: &Options, notes: &mut Notes) -> Vec<Case> {
    let names = rows.iter().map(|row| Some(named(row)?.0));
    let has_names = !options.text && matches!(names.dedup().exactly_one(), Ok(Some(_)));
    if has_names
        && let Some((names, _)) = named(&rows[0])
        && names.len() == 1
        && names[0].eq_ignore_ascii_case("x")
    {
        notes.warn_of_shape(
            rows[0].line,
            "what stands before `=` was read as the input's name; --text keeps the whole cell",
        );
    }
    let states_truth = |row: &Row| {
        let agrees = row.group.is_some() && words::yes_or_no(&row.output) == row.group;
        agrees || words::truth(&row.output).is_some()
    };
    let is_about_truth = match options.compare {
        Some(compare) => compare == Compare::Truthy,
        None => rows.iter().all(states_truth),
    };
    let cells: Vec<Vec<&str>> = rows
        .iter()
        .map(|row| match named(row).filter(|_| has_names) {
            Some((_, cells)) => cells,
            None => row.inputs.iter().map(String::as_str).collect(),
        })
        .collect();
    let accepted: Vec<Vec<String>> = rows
        .iter()
        .map(|row| alternatives(row, options, notes))
        .collect();
    let (input_columns, outputs) = notations(rows, &cells, &accepted, options);
    let case = |(row, cells, accept): (&Row, &Vec<&str>, &Vec<String>)| {
        let values = |(text, column): (&&str, &Respelled)| match has_names {
            true => vec![read(column.get(text))],
            false => inputs(text, column, options),
        };
        let arguments: Vec<Value> = cells.iter().zip(&input_columns).flat_map(values).collect();
        let whole = accept.is_empty().then_some(&row.output);
        let mut answers = Vec::new();
        for text in accept.iter().chain(whole) {
            if cell::approximation(text).is_some() && !options.has_tolerance() {
                let message = "this output is approximate; say how near is enough with --tolerance";
                notes.warn(row.line, message);
            }
            let respelled = outputs.value(text).filter(|_| outputs.get(text) != text);
            answers.extend(respelled.iter().map(|value| Answer::new(text, value)));
            // An entry may print a list as the table does.
            if respelled.is_none() || text.contains(['(', '{']) {
                answers.push(answer(text, is_about_truth));
            }
            // Where spaces make lists of the inputs, they do of the outputs.
            if options.spaces == Some(Spaces::List) && words::truth(text).is_none() {
                answers.extend(
                    spaced_list(text, &Respelled::default()).map(|list| Answer::new(text, &list)),
                );
            }
        }
        Case {
            line: row.line,
            input: row.inputs.join(", "),
            output: row.output.clone(),
            accept: accept.clone(),
            arguments: arguments.iter().map(Value::literal).collect(),
            answers: answers.into_iter().dedup().collect(),
        }
    };
    izip!(rows, &cells, &accepted).map(case).collect()
}

/// How each column of inputs is written, and the outputs.
fn notations<'a>(
    rows: &'a [Row],
    cells: &[Vec<&'a str>],
    accepted: &'a [Vec<String>],
    options: &Options,
) -> (Vec<Respelled<'a>>, Respelled<'a>) {
    let mut columns: Vec<Vec<&str>> = Vec::new();
    for row in cells {
        columns.resize(columns.len().max(row.len()), Vec::new());
        for (column, text) in columns.iter_mut().zip(row) {
            match options.spaces {
                Some(_) => column.extend(spaced(text)),
                None => column.push(text),
            }
        }
    }
    let outputs = rows.iter().zip(accepted).flat_map(|(row, accept)| {
        accept
            .iter()
            .chain(accept.is_empty().then_some(&row.output))
    });
    let outputs = Respelled::outputs(&outputs.map(String::as_str).collect_vec());
    let inputs: Vec<Respelled> = columns.iter().map(|it| Respelled::inputs(it)).collect();
    // Where every output is its input written another way, the challenge is about the writing.
    if let [column] = &inputs[..]
        && !(column.is_empty() && outputs.is_empty())
    {
        let is_same = |(row, cells): (&Row, &Vec<&str>)| {
            let input = cells.first().and_then(|text| column.value(text));
            input.is_some() && input == outputs.value(&row.output)
        };
        let is_rewritten =
            |(row, cells): (&Row, &Vec<&str>)| cells.first() != Some(&row.output.as_str());
        if rows.iter().zip(cells).all(is_same) && rows.iter().zip(cells).any(is_rewritten) {
            return (vec![Respelled::default()], Respelled::default());
        }
    }
    (inputs, outputs)
}

/// As an input is read, allowing the minus sign of typeset mathematics.
fn read(text: &str) -> Value {
    let several = read_values(text).filter(|_| !text.starts_with('('));
    let one = several.and_then(|values| values.into_iter().exactly_one().ok());
    one.unwrap_or_else(|| Value::from(text))
}

fn read_values(text: &str) -> Option<Vec<Value>> {
    // Leading space in a block is part of a picture.
    if text.starts_with(' ') && !text.trim_start().starts_with('[') {
        return None;
    }
    let typeset = || value::read_several(&text.replace('−', "-"));
    value::read_several(text).or_else(|| text.contains('−').then(typeset)?)
}

fn inputs(text: &str, column: &Respelled, options: &Options) -> Vec<Value> {
    match options.spaces {
        _ if options.text => vec![Value::from(text)],
        Some(Spaces::Args) => items(text, column),
        Some(Spaces::List) => {
            vec![spaced_list(text, column).unwrap_or_else(|| read(column.get(text)))]
        }
        None => read_values(column.get(text)).unwrap_or_else(|| vec![Value::from(text)]),
    }
}

/// The parts that spaces separate, without the commas after them.
fn spaced(text: &str) -> impl Iterator<Item = &str> {
    let gaps = mask::runs(&mask::nested(text), char::is_whitespace);
    let parts = mask::between(text, gaps)
        .into_iter()
        .map(|part| &text[part]);
    parts.filter(|part| !part.is_empty()).map(|part| {
        let bare = part.trim_end_matches(',');
        if cell::is_values_in_any_notation(bare) || read_values(bare).is_some() {
            bare
        } else {
            part
        }
    })
}

/// The values that spaces, or commas, separate.
fn items(text: &str, column: &Respelled) -> Vec<Value> {
    let values = |part| read_values(column.get(part)).unwrap_or_else(|| vec![part.into()]);
    spaced(text).flat_map(values).collect()
}

/// A list of a line's items, or of several lines' lists. `None` if the text is a list already.
fn spaced_list(text: &str, column: &Respelled) -> Option<Value> {
    let list = |text: &str| Value::list(items(text, column)).ok();
    match column.value(text) {
        Some(value) if value.as_list().is_some() => None,
        None if text.contains('\n') => {
            Value::list(text.lines().map(list).collect::<Option<_>>()?).ok()
        }
        _ => list(text),
    }
}

/// The names and the values of `size = 3, mark = *`.
fn named(row: &Row) -> Option<(Vec<&str>, Vec<&str>)> {
    let lines = row.inputs.iter().flat_map(|input| mask::split(input, "\n"));
    let parts = lines.flat_map(|line| mask::split(line, ","));
    let pairs = parts.map(|part| {
        let (name, value) = part.split_once('=')?;
        let (name, value) = (name.trim(), value.trim());
        let is_name = name.starts_with(char::is_alphabetic)
            && name.chars().all(|it| it.is_alphanumeric() || it == '_');
        let is_word = !value.is_empty() && !value.contains([' ', '=']);
        (is_name && (is_word || cell::is_value(value))).then_some((name, value))
    });
    let (names, values): (Vec<&str>, Vec<&str>) = pairs.collect::<Option<_>>()?;
    // `y=2x+1` is an equation.
    values
        .iter()
        .any(|it| {
            cell::is_value(it) || notation::rewritten(it).is_some_and(|it| cell::is_value(&it))
        })
        .then_some((names, values))
}

fn answer(text: &str, is_about_truth: bool) -> Answer {
    let says_truthy_or_falsy = ["truthy", "falsy", "falsey"]
        .iter()
        .any(|it| it.eq_ignore_ascii_case(text));
    match words::yes_or_no(text) {
        Some(truth) if is_about_truth || says_truthy_or_falsy => Answer::truth(text, truth),
        _ => Answer::new(text, &read(cell::approximation(text).unwrap_or(text))),
    }
}

/// The alternatives that an output offers, or none.
fn alternatives(row: &Row, options: &Options, notes: &mut Notes) -> Vec<String> {
    let meant = |part| cell::placeholder(part).unwrap_or(part).to_owned();
    if let Some(joint) = options.alternatives.as_deref().filter(|it| !it.is_empty()) {
        let mut parts = mask::split(&row.output, &unescaped(joint));
        parts.retain(|part| !part.is_empty());
        return parts
            .iter()
            .filter(|_| parts.len() > 1)
            .map(|part| meant(part))
            .collect();
    }
    let Some(parts) = cell::alternatives(&row.output) else {
        return Vec::new();
    };
    let is_datum = |part: &&str| {
        cell::is_values_in_any_notation(part)
            || words::truth(part).is_some()
            || cell::placeholder(part).is_some()
    };
    let joint = if row.output.contains(" | ") {
        "|"
    } else {
        " or "
    };
    let is_from_input = row.inputs.iter().any(|input| input.contains(joint));
    let are_data = parts.iter().all(is_datum);
    let is_certain = row.offers_choice
        || options.kind() == Kind::Random
        || are_data && (joint != "|" || row.output.starts_with('"'));
    let is_likely =
        !is_from_input && (are_data || row.output.contains(" (or ") || row.output.contains(":\n"));
    if !is_certain {
        let reading = if is_likely {
            "alternatives"
        } else {
            "one text, not as alternatives"
        };
        let advice = "put quotes around the whole, or say what joins alternatives, as in --alternatives ' or '";
        notes.warn(
            row.line,
            format!("this output was read as {reading}; {advice}"),
        );
    }
    parts
        .into_iter()
        .filter(|_| is_certain || is_likely)
        .map(meant)
        .collect()
}
