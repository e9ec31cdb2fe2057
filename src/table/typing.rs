//! Giving cells their values.

use itertools::Itertools;

use super::case::Answer;
use super::notes::Notes;
use super::{Case, Compare, Options, Spaces};
use super::{Row, cell, mask, words};
use crate::value::{self, Value};

pub fn cases(rows: &[Row], options: &Options, notes: &mut Notes) -> Vec<Case> {
    let names = rows.iter().map(|row| Some(named(row)?.0));
    let has_names = !options.text && matches!(names.dedup().exactly_one(), Ok(Some(_)));
    if has_names
        && let Some((names, _)) = named(&rows[0])
        && names.len() == 1
        && names[0].eq_ignore_ascii_case("x")
    {
        notes.guess(
            rows[0].line,
            "what stands before `=` was read as the input's name; --text keeps the whole cell",
        );
    }
    let states_truth = |row: &Row| {
        let agrees = row.group.is_some() && words::loose_truth(&row.output) == row.group;
        agrees || words::truth(&row.output).is_some()
    };
    let is_about_truth = match options.compare {
        Some(compare) => compare == Compare::Truthy,
        None => rows.iter().all(states_truth),
    };
    let case = |row: &Row| {
        let arguments: Vec<Value> = match named(row).filter(|_| has_names) {
            Some((_, cells)) => cells.into_iter().map(read).collect(),
            None => row
                .inputs
                .iter()
                .flat_map(|it| inputs(it, options))
                .collect(),
        };
        let accept = alternatives(row, notes);
        let whole = accept.is_empty().then_some(&row.output);
        let mut answers = Vec::new();
        for text in accept.iter().chain(whole) {
            if cell::approximation(text).is_some() && options.tolerance.is_none() {
                let message = "this output is approximate; say how near is enough with --tolerance";
                notes.warn(row.line, message);
            }
            answers.push(answer(text, is_about_truth));
            // Where spaces make lists of the inputs, they do of the outputs.
            if options.spaces == Some(Spaces::List) && words::truth(text).is_none() {
                answers.extend(spaced_list(text).map(|list| Answer::new(text, &list)));
            }
        }
        Case {
            line: row.line,
            input: row.inputs.join(", "),
            output: row.output.clone(),
            accept,
            arguments: arguments.iter().map(Value::literal).collect(),
            answers: answers.into_iter().dedup().collect(),
        }
    };
    rows.iter().map(case).collect()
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

fn inputs(text: &str, options: &Options) -> Vec<Value> {
    match options.spaces {
        _ if options.text => vec![Value::from(text)],
        Some(Spaces::Args) => items(text),
        Some(Spaces::List) => vec![spaced_list(text).unwrap_or_else(|| read(text))],
        None => read_values(text).unwrap_or_else(|| vec![Value::from(text)]),
    }
}

/// The values that spaces, or commas, separate.
fn items(text: &str) -> Vec<Value> {
    let gaps = mask::runs(&mask::nested(text), char::is_whitespace);
    let parts = mask::between(text, gaps)
        .into_iter()
        .map(|part| &text[part]);
    let values =
        |part: &str| read_values(part.trim_end_matches(',')).unwrap_or_else(|| vec![part.into()]);
    parts
        .filter(|part| !part.is_empty())
        .flat_map(values)
        .collect()
}

/// A list of a line's items, or of several lines' lists. `None` if the text is a list already.
fn spaced_list(text: &str) -> Option<Value> {
    let list = |text: &str| Value::list(items(text)).ok();
    match value::read(text) {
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
        .any(|it| cell::is_value(it))
        .then_some((names, values))
}

fn answer(text: &str, is_about_truth: bool) -> Answer {
    let is_golf_word = ["truthy", "falsy", "falsey"]
        .iter()
        .any(|it| it.eq_ignore_ascii_case(text));
    match words::loose_truth(text) {
        Some(truth) if is_about_truth || is_golf_word => Answer::truth(text, truth),
        _ => Answer::new(text, &read(cell::approximation(text).unwrap_or(text))),
    }
}

/// The alternatives that an output offers, or none.
fn alternatives(row: &Row, notes: &mut Notes) -> Vec<String> {
    let Some(parts) = cell::alternatives(&row.output) else {
        return Vec::new();
    };
    let is_datum = |part: &&str| {
        cell::is_values(part) || words::truth(part).is_some() || cell::placeholder(part).is_some()
    };
    let joint = if row.output.contains(" | ") {
        "|"
    } else {
        " or "
    };
    let is_from_input = row.inputs.iter().any(|input| input.contains(joint));
    let are_data = parts.iter().all(is_datum);
    let is_certain = row.offers_choice || are_data && (joint != "|" || row.output.starts_with('"'));
    let is_likely = !is_from_input && (are_data || row.output.contains(" (or "));
    if !is_certain {
        let reading = if is_likely {
            "alternatives"
        } else {
            "one text, not as alternatives"
        };
        let advice = "put quotes around the whole, or around each alternative";
        notes.warn(
            row.line,
            format!("this output was read as {reading}; {advice}"),
        );
    }
    let meant = |part| cell::placeholder(part).unwrap_or(part).to_owned();
    parts
        .into_iter()
        .filter(|_| is_certain || is_likely)
        .map(meant)
        .collect()
}
