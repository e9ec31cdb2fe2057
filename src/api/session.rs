//! A piece of work, as the playground shows it and a link holds it.

use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use crate::challenge::{Challenge, Facts, Options};
use crate::program::{Program, Spelling};
use crate::syntax::code_page;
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
pub enum Written {
    #[default]
    Glyphs,
    Words,
}

impl From<Written> for Spelling {
    fn from(written: Written) -> Self {
        match written {
            Written::Glyphs => Self::Glyphs,
            Written::Words => Self::Words,
        }
    }
}

impl From<Spelling> for Written {
    fn from(spelling: Spelling) -> Self {
        match spelling {
            Spelling::Words => Self::Words,
            Spelling::Glyphs | Spelling::Bytes => Self::Glyphs,
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Source {
    pub code: String,
    pub spelling: Written,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Session {
    pub code: String,
    pub spelling: Written,
    pub title: String,
    /// One a line.
    pub inputs: String,
    pub table: String,
    pub options: Keys,
    /// Seconds for one run.
    pub timeout: Option<f64>,
    pub checker: Option<Source>,
    /// How the program is called on the table's cases.
    #[serde(skip_serializing_if = "Keys::is_empty")]
    pub calling: Keys,
    /// The fields of the page's cube.
    #[serde(skip_serializing_if = "Keys::is_empty")]
    pub cube: Keys,
}

impl Session {
    /// A program in words keeps its comments.
    pub fn of(program: &Program, spelling: Spelling, inputs: &[Value]) -> Self {
        Self {
            code: match spelling {
                Spelling::Words => program.source().to_owned(),
                _ => program.glyphs(),
            },
            spelling: spelling.into(),
            inputs: typed(inputs),
            ..Self::default()
        }
    }

    /// Work on a challenge, with no program yet.
    pub fn on(challenge: &Challenge, facts: &Facts) -> Self {
        let settings = &challenge.settings;
        let mut checkers = challenge.checker.iter().flatten();
        Self {
            title: settings.title.clone().unwrap_or_default(),
            table: challenge.text.clone(),
            options: changed(&settings.options),
            timeout: settings.timeout.map(|limit| limit.as_secs_f64()),
            checker: checkers
                .find_map(|it| it.counted().ok().filter(|_| it.is_antgolf()))
                .map(|bytes| Source {
                    code: code_page::to_glyphs(bytes),
                    spelling: Written::Glyphs,
                }),
            calling: calling(facts),
            ..Self::default()
        }
    }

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

    /// Without the keys that say nothing.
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

pub fn calling(facts: &Facts) -> Keys {
    let mut keys = changed(facts);
    keys.retain(|key, _| CALLING_KEYS.contains(&key.as_str()));
    keys
}

/// The keys that differ from the defaults.
fn changed<T: Default + Serialize>(settings: &T) -> Keys {
    let default = json!(T::default());
    let mut keys = json!(settings).as_object().cloned().unwrap_or_default();
    keys.retain(|key, value| default[key] != *value);
    keys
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

/// The place is in JSON that the user never sees.
pub fn without_place(error: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", error.line(), error.column());
    error.to_string().trim_end_matches(&place).into()
}

/// Inputs, one a line. Text is bare if it reads back as itself.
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
