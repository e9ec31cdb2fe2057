//! An entry's `.toml`: what is true of it but must not cost bytes.

#[cfg(feature = "native")]
use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_aux::serde_introspection::serde_introspect;
use toml::value::Datetime;

#[cfg(feature = "native")]
use super::calling::UNKNOWN_CALL;
use super::calling::{AnswerSource, InputMethod, OutputFormat, Spare, Terms};
use super::claim::Claim;
use super::forms::Forms;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Facts {
    /// The language's name. Without it the extension decides.
    pub language: Option<String>,
    pub author: Option<String>,
    /// `YYYY-MM-DD`, perhaps followed by a time.
    #[serde(deserialize_with = "date")]
    pub date: Option<String>,
    /// Where it was posted.
    pub url: Option<String>,
    /// A link to the code on Try It Online or Attempt This Online. `fit` takes hints from it.
    pub link: Option<String>,
    /// The score that the author gave.
    pub claimed: Option<Claim>,
    /// The file is not what is scored, as with a listing of machine code, so it is not counted.
    pub claim_only: bool,
    #[serde(deserialize_with = "byte_count")]
    pub penalty: usize,
    /// Count and run the file exactly as it is.
    pub raw: bool,
    /// These are passed to the interpreter.
    #[serde(deserialize_with = "flags")]
    pub flags: Vec<String>,
    pub header: Option<String>,
    pub footer: Option<String>,
    /// The number from which its author says that it counts positions: 0 or 1.
    pub indexed: Option<u8>,

    /// One of the language's `calls`. Without it the code is a whole program.
    pub call: Option<String>,
    /// The name to call. Without it the code itself is the function.
    pub function: Option<String>,
    /// Without it a function takes parameters, and a program standard input.
    pub input: Option<InputMethod>,
    /// The text between the inputs, in place of a newline. It joins arguments into one.
    pub separator: Option<String>,
    /// End standard input with a newline.
    pub newline: bool,
    /// Take all of a case's inputs as one list.
    pub gather: bool,
    /// The forms of each input, in the table's order.
    pub forms: Vec<Forms>,
    /// The order in which the entry takes its inputs, counting from 1. Each occurs once.
    #[serde(deserialize_with = "order")]
    pub arguments: Option<Vec<usize>>,
    /// The inputs, from 1, that are positions which the table counts otherwise. 0 is the answer.
    pub positions: Vec<usize>,
    pub spare: Option<Spare>,
    /// The type of each parameter, in a language that needs types.
    pub types: Vec<String>,
    pub returns: Option<String>,
    /// Without it a function returns its answer, and a program prints it.
    pub result: Option<AnswerSource>,
    pub output: Option<OutputFormat>,
    /// The entry gives truthy for no, and falsy for yes.
    pub inverted: bool,
    /// What the entry gives for yes and for no, in place of truthy and falsy.
    pub truth: Option<[String; 2]>,
    /// Without it any of the ways that the site's rules allow will do.
    pub sequence: Option<Terms>,
    /// Why a failure may not be the entry's fault. If this is set, a failing entry is reported as
    /// not run.
    pub doubt: Option<String>,
}

impl Default for Facts {
    fn default() -> Self {
        Self {
            language: None,
            author: None,
            date: None,
            url: None,
            link: None,
            claimed: None,
            claim_only: false,
            penalty: 0,
            raw: false,
            flags: Vec::new(),
            header: None,
            footer: None,
            indexed: None,
            call: None,
            function: None,
            input: None,
            separator: None,
            newline: true,
            gather: false,
            forms: Vec::new(),
            arguments: None,
            positions: Vec::new(),
            spare: None,
            types: Vec::new(),
            returns: None,
            result: None,
            output: None,
            inverted: false,
            truth: None,
            sequence: None,
            doubt: None,
        }
    }
}

impl Facts {
    /// The same entry, with nothing said of how it is called.
    pub fn uncalled(&self) -> Self {
        let own = self.clone();
        Self {
            language: own.language,
            author: own.author,
            date: own.date,
            url: own.url,
            link: own.link,
            claimed: own.claimed,
            claim_only: own.claim_only,
            penalty: own.penalty,
            raw: own.raw,
            flags: own.flags,
            header: own.header,
            footer: own.footer,
            indexed: own.indexed,
            ..Self::default()
        }
    }

    /// What to add to input `number` (0 is the answer), if it is a position that the entry counts
    /// differently from the table.
    pub fn shift(&self, number: usize) -> i64 {
        match self.indexed.filter(|_| self.positions.contains(&number)) {
            Some(0) => -1,
            Some(1) => 1,
            _ => 0,
        }
    }

    /// Whether the entry is not to be blamed for a failure.
    #[cfg(feature = "native")]
    pub fn is_doubted(&self) -> bool {
        self.doubt.is_some() || self.call.as_deref() == Some(UNKNOWN_CALL)
    }

    /// The same call, with the values passed and read as they are.
    pub fn unformed(&self) -> Self {
        Self {
            separator: None,
            gather: false,
            forms: Vec::new(),
            positions: Vec::new(),
            output: None,
            inverted: false,
            truth: None,
            ..self.clone()
        }
    }

    /// The keys in which these facts differ from `base`, in order. A key that is back at its
    /// default has no value.
    pub fn changes_from(&self, base: &Self) -> Vec<(&'static str, Option<toml::Value>)> {
        let table = |facts: &Self| toml::Table::try_from(facts).unwrap_or_default();
        let (own, base, default) = (table(self), table(base), table(&Self::default()));
        let keys = serde_introspect::<Self>().iter();
        keys.filter(|key| own.get(**key) != base.get(**key))
            .map(|key| {
                (
                    *key,
                    own.get(*key)
                        .filter(|value| default.get(*key) != Some(value))
                        .cloned(),
                )
            })
            .collect()
    }

    /// On one line: the keys that say how it is called, and any other that differs from `before`.
    #[cfg(feature = "native")]
    pub fn calling(&self, before: &Self) -> String {
        let keys = self.changes_from(&before.uncalled()).into_iter();
        keys.filter(|(key, _)| {
            *key != "doubt" && (*key != "call" || self.call.as_deref() != Some(UNKNOWN_CALL))
        })
        .filter_map(|(key, value)| Some(format!("{key} = {}", value?)))
        .join(", ")
    }
}

fn byte_count<'de, D: Deserializer<'de>>(source: D) -> Result<usize, D::Error> {
    let count = u32::try_from(i64::deserialize(source)?);
    let count = count.map_err(|_| de::Error::custom("expected a number of bytes, from 0 up"))?;
    Ok(count as usize)
}

/// A TOML date, quoted or not.
fn date<'de, D: Deserializer<'de>>(source: D) -> Result<Option<String>, D::Error> {
    let date = match toml::Value::deserialize(source)? {
        toml::Value::Datetime(date) => Some(date),
        toml::Value::String(text) => text.parse::<Datetime>().ok(),
        _ => None,
    };
    match date {
        Some(date) if date.date.is_some() => Ok(Some(date.to_string())),
        _ => Err(de::Error::custom("expected a date such as 2016-03-14")),
    }
}

/// A list, or one string with spaces between the flags.
fn flags<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<String>, D::Error> {
    match toml::Value::deserialize(source)? {
        toml::Value::String(text) => Ok(text.split_whitespace().map(str::to_owned).collect()),
        list => list
            .try_into()
            .map_err(|_| de::Error::custom("expected a list such as [\"-p\"]")),
    }
}

fn order<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Vec<usize>>, D::Error> {
    let order = Vec::<usize>::deserialize(source)?;
    let mut sorted = order.clone();
    sorted.sort_unstable();
    if sorted.into_iter().eq(1..=order.len()) {
        Ok(Some(order))
    } else {
        Err(de::Error::custom(
            "expected each input's number once, counting from 1, such as [2, 1]",
        ))
    }
}
