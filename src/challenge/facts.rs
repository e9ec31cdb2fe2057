//! An entry's `.toml`: what is true of it but must not cost bytes.

use serde::{Deserialize, Deserializer, de};
use strum::{EnumString, IntoStaticStr, VariantNames};
use toml::value::Datetime;

use crate::table::Named;

#[derive(Clone, Debug, Deserialize)]
#[serde(default)]
pub struct Facts {
    /// By name. Without it the extension decides.
    pub language: Option<String>,
    pub author: Option<String>,
    /// `YYYY-MM-DD`, perhaps followed by a time, so that earlier dates sort first.
    #[serde(deserialize_with = "date")]
    pub date: Option<String>,
    /// For the interpreter.
    #[serde(deserialize_with = "flags")]
    pub flags: Vec<String>,
    #[serde(deserialize_with = "Named::deserialize_name")]
    pub input: InputMethod,
    /// End standard input with a newline.
    pub newline: bool,
    pub header: Option<String>,
    pub footer: Option<String>,
    #[serde(deserialize_with = "byte_count")]
    pub penalty: usize,
    /// The score that the author gave.
    pub claimed: Option<usize>,
    /// Count and run the file exactly as it is.
    pub raw: bool,
    /// The order in which the entry takes its inputs, counting from 1. Each occurs once.
    #[serde(deserialize_with = "order")]
    pub arguments: Option<Vec<usize>>,
}

/// How an entry in another language gets its inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum InputMethod {
    Stdin,
    Args,
}

impl Named for InputMethod {
    const WHAT: &str = "input method";
}

impl Default for Facts {
    fn default() -> Self {
        Self {
            language: None,
            author: None,
            date: None,
            flags: Vec::new(),
            input: InputMethod::Stdin,
            newline: true,
            header: None,
            footer: None,
            penalty: 0,
            claimed: None,
            raw: false,
            arguments: None,
        }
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
