//! One test case, and the values that it stands for.

use serde::Serialize;

use crate::value::Value;

#[derive(Clone, Debug, Serialize)]
pub struct Case {
    pub line: usize,
    /// The cell's text, without padding, comment or Markdown wrapper.
    pub input: String,
    pub output: String,
    /// The alternatives, when the output cell offers several.
    pub accept: Vec<String>,
    /// Each input as a literal, which reads back as the same value.
    pub arguments: Vec<String>,
    /// The text of each input whose numbers print otherwise, as `2/4` and `1.50` do.
    #[serde(skip)]
    pub written: Vec<Option<String>>,
    #[serde(skip)]
    pub(super) answers: Vec<Accepted>,
}

/// An [`Expected`] whose value is kept as a literal, so that a case can be shared between threads.
#[derive(Clone, Debug, PartialEq)]
pub struct Accepted {
    pub text: String,
    pub literal: String,
    pub truth: Option<bool>,
}

/// One acceptable output.
pub struct Expected {
    /// The text that `--compare exact` compares.
    pub text: String,
    pub value: Value,
    /// Set when the cell asks only for a truthy or a falsy output.
    pub truth: Option<bool>,
}

impl Case {
    /// A case with one right answer.
    pub fn new(line: usize, inputs: &[Value], answer: Accepted) -> Self {
        let arguments: Vec<String> = inputs.iter().map(Value::literal).collect();
        Self {
            line,
            input: arguments.join(", "),
            output: match answer.truth {
                Some(_) => answer.text.clone(),
                None => answer.literal.clone(),
            },
            accept: Vec::new(),
            arguments,
            written: Vec::new(),
            answers: vec![answer],
        }
    }

    pub fn inputs(&self) -> Vec<Value> {
        let literals = self.arguments.iter();
        literals.map(|literal| Value::from_input(literal)).collect()
    }

    /// Returns at least one output. An entry passes if it matches any of them.
    pub fn expected(&self) -> Vec<Expected> {
        let expected = |answer: &Accepted| Expected {
            text: answer.text.clone(),
            value: Value::from_input(&answer.literal),
            truth: answer.truth,
        };
        self.answers.iter().map(expected).collect()
    }
}

impl Accepted {
    /// Accepts a value, written as a program would print it.
    pub fn of(value: &Value) -> Self {
        Self::new(&value.to_string(), value)
    }

    pub fn new(text: &str, value: &Value) -> Self {
        Self {
            text: text.to_owned(),
            literal: value.literal(),
            truth: None,
        }
    }

    pub fn truth(text: &str, truth: bool) -> Self {
        Self {
            truth: Some(truth),
            ..Self::new(text, &Value::from(truth))
        }
    }
}
