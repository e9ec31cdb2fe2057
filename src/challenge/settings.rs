//! The settings in `challenge.toml`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Deserializer, de};

use crate::table::Options;
use crate::value::ByteSize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Settings {
    pub title: Option<String>,
    pub url: Option<String>,
    pub task: Option<String>,

    /// The keys that are flags too.
    #[serde(skip)]
    pub options: Options,

    /// Once loaded, these four are paths that can be opened as they are.
    pub hidden: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub reference: Option<PathBuf>,

    /// The time limit for one case.
    #[serde(deserialize_with = "seconds")]
    pub timeout: Option<Duration>,
    pub max_steps: Option<u64>,
    /// In bytes.
    #[serde(deserialize_with = "size")]
    pub max_memory: Option<usize>,
    /// In bytes.
    #[serde(deserialize_with = "size")]
    pub max_output: Option<usize>,

    /// The shortest known answer in each other language, in bytes.
    pub records: BTreeMap<String, f64>,
    /// The languages of `records` whose answer used a looser form of input or output.
    pub loose: Vec<String>,
}

fn seconds<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Duration>, D::Error> {
    let limit = time_limit(f64::deserialize(source)?);
    limit.map(Some).map_err(de::Error::custom)
}

/// A time limit from a setting or a flag.
pub fn time_limit(seconds: f64) -> Result<Duration, &'static str> {
    match seconds > 0.0 && seconds <= 1e6 {
        true => Ok(Duration::from_secs_f64(seconds)),
        false => Err("expected seconds, above 0 and at most a million"),
    }
}

/// A number of bytes, or a string such as `"64 MiB"` or `"64M"`.
fn size<'de, D: Deserializer<'de>>(source: D) -> Result<Option<usize>, D::Error> {
    let bytes = match toml::Value::deserialize(source)? {
        toml::Value::Integer(bytes) => bytes.try_into().ok(),
        toml::Value::String(text) => text.parse().ok().map(|ByteSize(bytes)| bytes),
        _ => None,
    };
    let expected = || de::Error::custom("expected a number of bytes, or a size such as \"64 MiB\"");
    bytes.map(Some).ok_or_else(expected)
}
