//! JSON Lines: `{"input": [ARG…], "output": VALUE}`, whose values are typed already.

use serde_json::Value as Json;

use super::case::{Accepted, Case};
use super::cell::notation::plain_decimal;
use super::notes::{Doubt, Notes, Skip};
use super::text::{Line, LineKind, words};
use crate::error::{Error, unknown};
use crate::value::{self, Value};

const SHAPE: &str = r#"each line is {"input": [ARG, …], "output": VALUE}"#;

/// Whether the text is meant as JSON Lines, even if it is not valid.
pub fn fits(lines: &[Line]) -> bool {
    const KEYS: [&str; 4] = ["\"input", "\"output", "“input", "'input'"];
    lines.iter().any(|line| {
        let text = line.text().trim().trim_end_matches(',');
        let has_key = |key: &str| text.to_lowercase().contains(key);
        let is_object = text.starts_with('{') && text.ends_with('}') && !text.contains("} -> ");
        // An indented JSON file is refused here, not read as a colon table.
        text.starts_with("\"input\":") || is_object && KEYS.into_iter().any(has_key)
    })
}

pub fn read(lines: &[Line], notes: &mut Notes) -> Result<Vec<Case>, Error> {
    let mut cases = Vec::new();
    for line in lines.iter().filter(|line| !line.is_blank()) {
        let text = line.text().trim();
        if text.starts_with("```") {
            notes.skip(line.number, text, Skip::Fence);
        } else if !text.starts_with('{')
            && (line.kind().is_prose()
                || matches!(line.kind(), LineKind::Rule | LineKind::Ellipsis))
        {
            notes.skip(line.number, text, Skip::Comment);
        } else if cases.is_empty() && !text.contains(['{', '}']) && words::prose(text) > 0 {
            notes.skip(line.number, text, Skip::Text);
        } else {
            cases.push(case(line, notes).map_err(|why| Error::new(why).on_line(line.number))?);
        }
    }
    Ok(cases)
}

fn case(line: &Line, notes: &mut Notes) -> Result<Case, String> {
    let json = serde_json::from_str(line.text()).map_err(|error| syntax(&error, line.text()))?;
    let Json::Object(mut fields) = json else {
        return Err(SHAPE.to_owned());
    };
    let (input, output) = (fields.remove("input"), fields.remove("output"));
    let mut outputs = Vec::from_iter(output);
    match fields.remove("accept") {
        Some(Json::Array(more)) => outputs.extend(more),
        Some(_) => return Err("`accept` is a list of outputs, so put even one in [ ]".to_owned()),
        None => {}
    }
    fields.retain(|key, _| !words::is_in(key, "name id comment note"));
    let stray = fields.keys().next();
    let stray = stray.map(|key| unknown("key", key, &["input", "output"]));
    let (Some(input), [first, more @ ..]) = (input, &outputs[..]) else {
        return Err(stray.unwrap_or_else(|| format!("a key is missing: {SHAPE}")));
    };
    if stray.is_some() {
        notes.doubt(line.number, Doubt::Keys);
    }
    let Json::Array(inputs) = input else {
        return Err("`input` is the list of a case's inputs, so put even one in [ ]".to_owned());
    };
    let inputs = inputs.iter().map(typed).collect::<Result<Vec<_>, _>>()?;
    let answer = |output: &Json| {
        Ok::<_, String>(match output {
            Json::Bool(truth) => Accepted::truth(&truth.to_string(), *truth),
            output => Accepted::of(&typed(output)?),
        })
    };
    let others = more.iter().map(answer).collect::<Result<Vec<_>, _>>()?;
    let mut case = Case::new(line.number, &inputs, answer(first)?);
    if !others.is_empty() {
        case.answers.extend(others);
        case.accept = case.answers.iter().map(|it| it.literal.clone()).collect();
        case.output = case.accept.join(" or ");
    }
    Ok(case)
}

/// Words a syntax error, naming the characters that web pages often put in.
fn syntax(error: &serde_json::Error, text: &str) -> String {
    if text.contains('“') && !text.contains("\"input\"") {
        return "JSON needs straight quotes (\"), and this line has curly ones".to_owned();
    }
    let column = error.column();
    if text[text.floor_char_boundary(column.saturating_sub(1))..].starts_with('\u{a0}') {
        return "JSON needs plain spaces, and this line has a non-breaking one".to_owned();
    }
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    format!("not JSON ({cause} at column {column}): {SHAPE}")
}

pub fn typed(json: &Json) -> Result<Value, String> {
    match json {
        Json::Bool(truth) => Ok(Value::from(*truth)),
        Json::String(text) => Ok(Value::from(text.as_str())),
        Json::Number(number) => plain_decimal(number.as_str())
            .and_then(|it| value::read(&it))
            .ok_or("this number is too large".to_owned()),
        Json::Array(items) => {
            let items = items.iter().map(typed).collect::<Result<_, _>>()?;
            Value::list(items).map_err(|fault| fault.to_string())
        }
        Json::Null | Json::Object(_) => {
            Err("a value is a number, a string or a list, not null or an object".to_owned())
        }
    }
}
