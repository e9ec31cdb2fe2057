//! What a process is given, for one case.

use itertools::Itertools;

use super::arguments::arguments;
use super::harness_input;
use crate::challenge::Facts;
use crate::challenge::calling::InputMethod;
use crate::challenge::forms::text;
use crate::challenge::languages::{Language, Takes, Values};
use crate::value::Value;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Launch {
    /// The line that a function's harness reads first.
    pub request: String,
    pub arguments: Vec<String>,
    pub input: String,
    /// For an endless program: how many terms to wait for.
    pub terms: Option<usize>,
}

/// An entry in another language, and how it is called.
#[derive(Clone, Copy)]
pub struct Caller<'a> {
    pub language: &'a Language,
    pub takes: Takes,
    pub facts: &'a Facts,
}

impl Caller<'_> {
    /// `None` for a function that takes parameters.
    pub fn channel(&self) -> Option<InputMethod> {
        let usual = self.language.input.unwrap_or(InputMethod::Stdin);
        let usual = (self.takes == Takes::Input).then_some(usual);
        self.facts.input.or(usual)
    }

    /// `written` is each input's text, where that is not how it prints. `most_items` is how many to
    /// take from an endless result.
    pub fn launch(
        &self,
        inputs: &[Value],
        written: &[Option<String>],
        most_items: usize,
    ) -> Result<Launch, String> {
        let (facts, channel) = (self.facts, self.channel());
        let is_text = channel.is_some() && !self.quotes();
        let groups = arguments(&as_written(inputs, written, facts, is_text), facts)?;
        let request = match (self.takes, channel) {
            (Takes::Input, _) => String::new(),
            // One input may have become several arguments.
            (Takes::Curried, None)
                if let [only] = groups.as_slice()
                    && only.len() > 1 =>
            {
                harness_input::request(
                    most_items,
                    &only.iter().map(|it| vec![it.clone()]).collect_vec(),
                )
            }
            (Takes::Curried, None) if !groups.is_empty() => {
                harness_input::request(most_items, &groups)
            }
            (_, None) => harness_input::request(most_items, &[groups.concat()]),
            (_, Some(_)) => harness_input::request(most_items, &[Vec::new()]),
        };
        let mut launch = Launch {
            request,
            ..Launch::default()
        };
        let texts = || self.texts(groups.concat());
        match (channel, &facts.separator) {
            (None, _) => {}
            (Some(InputMethod::Args), None) => launch.arguments = texts(),
            (Some(InputMethod::Args), Some(between)) => {
                launch.arguments = vec![texts().join(between)]
            }
            (Some(InputMethod::Stdin), between) => {
                let texts = texts();
                launch.input = texts.join(between.as_deref().unwrap_or("\n"));
                launch
                    .input
                    .extend((facts.newline && !texts.is_empty()).then_some('\n'));
            }
        }
        Ok(launch)
    }

    fn quotes(&self) -> bool {
        let mut forms = self.facts.forms.iter().flat_map(|forms| &forms.0);
        self.language.values == Some(Values::Quoted) && !forms.any(|form| form.name == "bare")
    }

    fn texts(&self, values: Vec<Value>) -> Vec<String> {
        if self.language.lists.outer && values.iter().any(Value::is_list) {
            return vec![format!(
                "[{}]",
                values.iter().map(Value::literal).format(", ")
            )];
        }
        let text = |value: &Value| match value.is_list() || self.quotes() {
            true => self.literal(value),
            false => value.to_string(),
        };
        values.iter().map(text).collect()
    }

    fn literal(&self, value: &Value) -> String {
        match (value.as_list(), &self.language.lists.takes) {
            (Some(items), Some([open, between, close])) => {
                let items = items.iter().map(|item| self.literal(item));
                format!("{open}{}{close}", items.format(between))
            }
            _ => value.literal(),
        }
    }
}

/// Gives each input as the table wrote it, where the entry gets it as text. `2/4` must not become
/// `0.5`.
fn as_written(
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
