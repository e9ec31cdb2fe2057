//! A case's inputs, as an entry takes them.

use crate::challenge::calling::{Spare, Terms};
use crate::challenge::forms::{list, shifted, text};
use crate::challenge::{Case, Facts};
use crate::value::Value;

/// Whether [`arguments`] would only give the inputs back.
pub fn is_plain(facts: &Facts) -> bool {
    let is_unformed = facts.forms.is_empty() && facts.positions.is_empty() && !facts.gather;
    is_unformed && facts.arguments.is_none() && facts.spare.is_none()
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
        let first = facts.forms.get(place).and_then(|forms| forms.0.first());
        let is_text = match first.map(|form| form.name) {
            Some("text" | "characters" | "codes") => value.is_number(),
            None | Some("plain" | "bare") => is_piped,
            Some(_) => false,
        };
        let own = written.get(place).cloned().flatten();
        own.filter(|_| is_text && !facts.gather)
            .map_or_else(|| value.clone(), text)
    };
    inputs.iter().enumerate().map(input).collect()
}

/// The arguments that each input becomes, in the entry's order.
pub fn arguments(inputs: &[Value], facts: &Facts) -> Result<Vec<Vec<Value>>, String> {
    let counted = |(input, number)| shifted(input, facts.shift(number));
    let mut inputs: Vec<Value> = inputs.iter().zip(1..).map(counted).collect();
    if facts.gather {
        inputs = vec![list(inputs)];
    }
    let changed = |place: usize| match facts.forms.get(place) {
        Some(forms) => forms.apply(&inputs[place]),
        None => vec![inputs[place].clone()],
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
