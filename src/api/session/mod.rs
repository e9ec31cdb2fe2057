//! A session is all that the user has typed in the playground, and all that a link holds.
//!
//! Links and drafts are kept for good, so no key of its JSON may change its name or its meaning.

#[cfg(feature = "native")]
mod create;
mod link;

use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use crate::challenge::{Facts, Options};
use crate::program::Spelling;
use crate::value::{self, Value};

/// The keys of an entry's `.toml` that mean something for Antgolf.
const CALLING_KEYS: [&str; 9] = [
    "gather",
    "forms",
    "arguments",
    "spare",
    "output",
    "inverted",
    "truth",
    "sequence",
    "penalty",
];

/// Settings as they were typed, so that work with a wrong one can still be kept and shared.
pub type Keys = Map<String, Json>;

/// The two spellings that are text.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TextSpelling {
    #[default]
    Glyphs,
    Words,
}

impl From<TextSpelling> for Spelling {
    fn from(written: TextSpelling) -> Self {
        match written {
            TextSpelling::Glyphs => Self::Glyphs,
            TextSpelling::Words => Self::Words,
        }
    }
}

impl From<Spelling> for TextSpelling {
    fn from(spelling: Spelling) -> Self {
        match spelling {
            Spelling::Words => Self::Words,
            Spelling::Glyphs | Spelling::Bytes => Self::Glyphs,
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
// An error names this as the page does.
#[serde(default, expecting = "struct Source")]
pub struct SourceText {
    pub code: String,
    pub spelling: TextSpelling,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Session {
    pub code: String,
    pub spelling: TextSpelling,
    pub title: String,
    /// Each line is one input.
    pub inputs: String,
    pub table: String,
    pub options: Keys,
    /// Seconds for one run.
    pub timeout: Option<f64>,
    pub checker: Option<SourceText>,
    /// How the program is called on the table's cases.
    #[serde(skip_serializing_if = "Keys::is_empty")]
    pub calling: Keys,
    /// The fields of the page's cube.
    #[serde(skip_serializing_if = "Keys::is_empty")]
    pub cube: Keys,
}

impl Session {
    pub fn options(&self) -> Result<Options, String> {
        read(self.options.iter(), "the option `--")
    }

    pub fn facts(&self) -> Result<Facts, String> {
        let keys = self.calling.iter();
        read(
            keys.filter(|(key, _)| CALLING_KEYS.contains(&key.as_str())),
            "the key `",
        )
    }

    /// Leaves out the keys that are null or false.
    pub fn to_json(&self) -> Json {
        fn prune(json: &mut Json) {
            if let Json::Object(fields) = json {
                fields.values_mut().for_each(prune);
                fields.retain(|_, it| !it.is_null() && *it != false);
            }
        }
        let mut json = json!(self);
        prune(&mut json);
        json
    }
}

/// Adds one key at a time, so that an error can name it.
fn read<'a, T: Default + DeserializeOwned>(
    keys: impl Iterator<Item = (&'a String, &'a Json)>,
    naming: &str,
) -> Result<T, String> {
    let (mut so_far, mut settings) = (Keys::new(), T::default());
    for (key, value) in keys.filter(|(_, value)| !value.is_null()) {
        so_far.insert(key.clone(), value.clone());
        settings = serde_json::from_str(&json!(so_far).to_string())
            .map_err(|error| format!("in {naming}{key}`: {}", without_place(&error)))?;
    }
    Ok(settings)
}

/// Drops the error's line and column, which are in JSON that the user never sees.
pub fn without_place(error: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", error.line(), error.column());
    error.to_string().trim_end_matches(&place).into()
}

/// Writes inputs one a line. A text gets no quotes if it reads back as itself.
pub fn typed(inputs: &[Value]) -> String {
    let is_plain = |text: &&str| {
        let is_visible =
            !text.is_empty() && text.trim() == *text && !text.contains(char::is_control);
        is_visible && value::read(text).is_none()
    };
    let line = |input: &Value| {
        input
            .as_str()
            .filter(is_plain)
            .map_or_else(|| input.literal(), String::from)
    };
    inputs.iter().map(line).join("\n")
}
