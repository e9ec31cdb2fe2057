//! The values of the keys with which an entry's `.toml` says how it is called.

use serde::{Deserialize, Serialize};
use strum::VariantNames;

/// The `call` of an entry for which no way was found.
#[cfg(feature = "native")]
pub const UNKNOWN_CALL: &str = "unknown";

/// How a program gets its inputs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum InputMethod {
    Stdin,
    Args,
}

/// An empty last argument, for a function to fill.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Spare {
    Number,
    Text,
    List,
}

/// Where the answer is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AnswerSource {
    Returned,
    Printed,
    /// The function writes it into the spare argument, or else into the first list or text.
    Changed,
    ExitStatus,
}

/// How the answer is written.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum OutputFormat {
    /// In the language's own notation.
    Value,
    Words,
    Lines,
    Paragraphs,
    Characters,
    Codes,
    Trimmed,
}

/// What an entry gives of a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Terms {
    #[serde(rename = "from-1")]
    FromOne,
    Forever,
    #[serde(rename = "from-0")]
    FromZero,
    FirstN,
}

impl Terms {
    /// They are tried in this order. An endless entry is slow to fail in any other way, so
    /// `Forever` comes early.
    pub const ALL: [Self; 4] = [Self::FromOne, Self::Forever, Self::FromZero, Self::FirstN];

    pub fn sentence(self) -> &'static str {
        match self {
            Self::FromOne => "Gives the nth term, counting from 1.",
            Self::FromZero => "Gives the nth term, counting from 0.",
            Self::FirstN => "Gives the first n terms.",
            Self::Forever => "Gives the terms for ever.",
        }
    }
}
