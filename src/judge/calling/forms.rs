//! A case's inputs, as an entry takes them.

use itertools::Itertools;

use crate::challenge::calling::{Form, Spare, Terms};
use crate::challenge::{Case, Facts};
use crate::judge::reading::number_or_list;
use crate::value::Value;

/// Whether [`arguments`] would only give the inputs back.
pub fn is_plain(facts: &Facts) -> bool {
    facts.forms.is_empty() && facts.arguments.is_none() && facts.spare.is_none() && !facts.gather
}

/// What a program that is called in this way is given on a case of the table.
pub fn case_inputs(case: &Case, facts: &Facts) -> Result<Vec<Value>, String> {
    let inputs = match (facts.sequence, case.inputs().as_slice()) {
        (Some(Terms::Forever), _) => Vec::new(),
        (Some(Terms::FromZero), [Value::Int(place)]) => vec![Value::from(place - 1)],
        (_, inputs) => inputs.to_vec(),
    };
    Ok(arguments(&inputs, facts)?.concat())
}

/// The inputs, each as the table wrote it where the entry gets it as text. `2/4` is not `0.5`.
pub fn as_written(
    inputs: &[Value],
    written: &[Option<String>],
    facts: &Facts,
    is_piped: bool,
) -> Vec<Value> {
    let input = |(place, value): (usize, &Value)| {
        let is_text = match facts.forms.get(place).and_then(|forms| forms.0.first()) {
            Some(Form::Text | Form::Characters | Form::Codes) => value.is_number(),
            Some(_) => false,
            None => is_piped,
        };
        let own = written.get(place).cloned().flatten();
        own.filter(|_| is_text && !facts.gather)
            .map_or_else(|| value.clone(), text)
    };
    inputs.iter().enumerate().map(input).collect()
}

/// The arguments that each input becomes, in the entry's order.
pub fn arguments(inputs: &[Value], facts: &Facts) -> Result<Vec<Vec<Value>>, String> {
    let gathered = facts.gather.then(|| [list(inputs.iter().cloned())]);
    let inputs = gathered.as_ref().map_or(inputs, |only| only);
    let changed = |place: usize| {
        let forms = facts
            .forms
            .get(place)
            .into_iter()
            .flat_map(|forms| &forms.0);
        forms.fold(vec![inputs[place].clone()], |values, form| {
            values
                .iter()
                .flat_map(|value| apply(*form, value))
                .collect()
        })
    };
    let mut groups: Vec<Vec<Value>> = match &facts.arguments {
        None => (0..inputs.len()).map(changed).collect(),
        Some(order) if order.len() == inputs.len() => {
            order.iter().map(|place| changed(place - 1)).collect()
        }
        Some(order) => {
            let (ordered, given) = (order.len(), inputs.len());
            return Err(format!(
                "`arguments` orders {ordered} inputs, but this case has {given}"
            ));
        }
    };
    groups.extend(facts.spare.map(|spare| match spare {
        Spare::Number => vec![Value::from(0_i64)],
        Spare::Text => vec![Value::from("")],
        Spare::List => vec![list([])],
    }));
    Ok(groups)
}

/// A form leaves alone what it does not suit.
fn apply(form: Form, value: &Value) -> Vec<Value> {
    let length = |value: &Value| match (value.as_list(), value.as_str()) {
        (Some(items), _) => Some(Value::from(items.len())),
        (_, text) => text.map(|text| Value::from(text.chars().count())),
    };
    let itself = [value.clone()].into_iter();
    match (form, value.as_list()) {
        (Form::Spread, Some(items)) => items.to_vec(),
        (Form::WithLength, _) => itself.chain(length(value)).collect(),
        (Form::LengthFirst, _) => length(value).into_iter().chain(itself).collect(),
        (Form::WithSize, Some(rows)) => {
            let width = rows.first().and_then(length).unwrap_or(Value::from(0_i64));
            itself.chain([Value::from(rows.len()), width]).collect()
        }
        (Form::Quoted, _) => vec![text(value.literal())],
        (Form::Words, Some(_)) => vec![text(lay_out(value, " "))],
        (Form::Commas, Some(_)) => vec![text(lay_out(value, ","))],
        (Form::Lines, Some(rows)) => {
            vec![text(rows.iter().map(|row| lay_out(row, " ")).join("\n"))]
        }
        _ => vec![deeply(form, value)],
    }
}

fn deeply(form: Form, value: &Value) -> Value {
    if let Some(items) = value.as_list() {
        return match form == Form::Joined && !value.is_nested() {
            true => text(items.iter().join("")),
            false => list(items.iter().map(|item| deeply(form, item))),
        };
    }
    let printed = value.to_string();
    let each = |character: fn(char) -> Value| list(printed.chars().map(character));
    match form {
        Form::Text => text(printed),
        Form::Characters => each(text),
        Form::Codes => each(|character| Value::from(character as usize)),
        Form::Digits if printed.bytes().all(|byte| byte.is_ascii_digit()) => {
            each(|digit| Value::from(digit as usize - '0' as usize))
        }
        Form::Rows => list(printed.split('\n').map(text)),
        Form::Split => {
            let words = |line: &str| {
                let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
                list(words.map(|word| number_or_list(word).unwrap_or_else(|| text(word))))
            };
            match printed.contains('\n') {
                true => list(printed.lines().map(words)),
                false => words(&printed),
            }
        }
        _ => value.clone(),
    }
}

/// Items with `between` them, and rows on lines of their own.
fn lay_out(value: &Value, between: &str) -> String {
    match value.as_list() {
        None => value.to_string(),
        Some(items) => {
            let gap = if value.is_nested() { "\n" } else { between };
            items.iter().map(|item| lay_out(item, between)).join(gap)
        }
    }
}

pub fn text(text: impl ToString) -> Value {
    Value::from(text.to_string().as_str())
}

/// A list too deep to be a value is shown as an ellipsis, which is no case's answer.
pub fn list(items: impl IntoIterator<Item = Value>) -> Value {
    Value::list(items.into_iter().collect()).unwrap_or_else(|_| text("…"))
}
