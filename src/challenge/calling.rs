//! The words in which an entry's `.toml` says how it is called.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantNames};

use crate::table::Named;

/// The `call` of an entry for which no way was found.
pub const UNKNOWN_CALL: &str = "unknown";

/// How a program gets its inputs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum InputMethod {
    Stdin,
    Args,
}

/// One change to the way that an input is passed.
#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Form {
    Plain,
    Text,
    Quoted,
    Characters,
    Codes,
    Digits,
    Split,
    Rows,
    Joined,
    Words,
    Commas,
    Lines,
    Spread,
    WithLength,
    LengthFirst,
    WithSize,
}

impl Named for Form {
    const WHAT: &str = "form";
}

/// The changes to one input, in order: `"rows characters"`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Forms(pub Vec<Form>);

impl TryFrom<String> for Forms {
    type Error = String;

    fn try_from(names: String) -> Result<Self, String> {
        // Each can multiply the input's size.
        const MOST: usize = 4;
        let forms: Result<Vec<Form>, _> = names.split_whitespace().map(Form::from_name).collect();
        match forms? {
            forms if forms.len() > MOST => {
                Err(format!("at most {MOST} forms can apply to an input"))
            }
            forms => Ok(Self(forms)),
        }
    }
}

impl From<Forms> for String {
    fn from(forms: Forms) -> Self {
        let names: Vec<&str> = forms.0.into_iter().map(Form::name).collect();
        names.join(" ")
    }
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
pub enum Source {
    Returned,
    Printed,
    /// In the spare argument, or else in the first list or text.
    Changed,
    ExitStatus,
}

/// How the answer is written.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Output {
    /// In the language's own notation.
    Value,
    Words,
    Lines,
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
    /// In the order of trying. An endless entry is slow to fail any other way, so that comes soon.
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
