//! `challenge.toml`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Deserializer, de};

use super::toml_file::{self, Document};
use crate::error::{Error, excerpt, unknown};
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

    /// For one case.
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

impl Settings {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let document = Document(text);
        let mut own = document.table()?;
        let option_keys = toml_file::keys::<Options>();
        let keys = [toml_file::keys::<Self>(), option_keys].concat();
        document.check_keys(&own, &keys)?;
        let records = own
            .get("records")
            .and_then(|records| records.get_ref().as_table());
        for (peer, record) in records.into_iter().flatten() {
            let (name, record) = (excerpt(peer.get_ref()), record.get_ref());
            // TOML files a key under the last heading, where it would pass as a language.
            let message = if keys.contains(&name.as_str()) {
                format!("`{name}` must come before [records]")
            } else if record.is_integer() || record.is_float() {
                continue;
            } else {
                format!("a record is a number of bytes, without quotes, such as `{name} = 2`")
            };
            return Err(document.error_at(peer.span().start, message));
        }
        // serde's `flatten` would lose the lines.
        let options = option_keys.iter().filter_map(|key| own.remove_entry(*key));
        let settings = Self {
            options: document.read(options.collect())?,
            ..document.read(own)?
        };
        settings
            .contradiction()
            .map_or(Ok(settings), |message| Err(Error::new(message)))
    }

    fn contradiction(&self) -> Option<String> {
        if let Some(message) = self.options.contradiction() {
            return Some(message.to_owned());
        }
        let peers: Vec<&str> = self.records.keys().map(String::as_str).collect();
        let is_size = |bytes: f64| bytes.is_finite() && bytes >= 0.0;
        if let Some((peer, _)) = self.records.iter().find(|(_, bytes)| !is_size(**bytes)) {
            return Some(format!("the record of {peer} is not a number of bytes"));
        }
        let missing = self
            .loose
            .iter()
            .find(|peer| !self.records.contains_key(*peer))?;
        Some(format!(
            "in `loose`: {}",
            unknown("record", missing, &peers)
        ))
    }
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
