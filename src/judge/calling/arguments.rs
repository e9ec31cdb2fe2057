//! A case's inputs, as an entry takes them.

use crate::challenge::calling::{Spare, Terms};
use crate::challenge::forms::{list, shifted};
use crate::challenge::{Case, Facts};
use crate::value::Value;

/// What a program that is called in this way is given on a case of the table.
pub fn case_inputs(case: &Case, facts: &Facts) -> Result<Vec<Value>, String> {
    let inputs = match (facts.sequence, case.inputs().as_slice()) {
        (Some(Terms::Forever), _) => Vec::new(),
        (Some(Terms::FromZero), [Value::Int(place)]) => vec![Value::from(place - 1)],
        (_, inputs) => inputs.to_vec(),
    };
    Ok(arguments(&inputs, facts)?.concat())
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
