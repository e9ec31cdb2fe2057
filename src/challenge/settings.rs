//! `challenge.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Deserializer, de};

use super::toml_file;
use crate::table::{Error, Options, unknown};
use crate::value::ByteSize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub title: Option<String>,
    pub url: Option<String>,
    pub task: Option<String>,

    /// The keys that are flags too.
    #[serde(skip)]
    pub options: Options,

    /// Once loaded, these three are paths that can be opened as they are.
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
    pub(super) fn load(path: &Path) -> Result<Self, Error> {
        let (mut settings, options): (Self, _) = toml_file::read_with_options(path)?;
        settings.options = options;
        let folder = path.parent().unwrap_or(Path::new(""));
        for program in [
            &mut settings.checker,
            &mut settings.generator,
            &mut settings.reference,
        ] {
            *program = program.take().map(|name| locate(folder, &name));
        }
        match settings.contradiction() {
            Some(message) => Err(Error::new(message).in_file(path)),
            None => Ok(settings),
        }
    }

    fn contradiction(&self) -> Option<String> {
        if let Some(message) = self.options.contradiction() {
            return Some(message.to_owned());
        }
        let peers: Vec<&str> = self.records.keys().map(String::as_str).collect();
        // TOML files a key under the last heading, and these would pass there as a language.
        let limits = ["timeout", "max-steps", "max-memory", "max-output"].map(String::from);
        let mut strays = limits.into_iter().chain(Options::keys());
        if let Some(key) = strays.find(|key| self.records.contains_key(key)) {
            return Some(format!("`{key}` must come before [records]"));
        }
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

/// A program is named from the challenge's folder or, failing that, from its entries.
fn locate(folder: &Path, name: &Path) -> PathBuf {
    let (beside, among_entries) = (folder.join(name), folder.join("entries").join(name));
    if !beside.exists() && among_entries.exists() {
        among_entries
    } else {
        beside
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
