//! Reading a `.toml` so that each mistake names its line and what was probably meant.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

use super::file;
use crate::table::{Error, Options, excerpt, unknown};

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    let text = file::read_text(path)?;
    toml::from_str(&text).map_err(|error| explain(&error, &text, &[]).in_file(path))
}

/// A file that holds the table options among its own keys. serde's `flatten` would lose the lines.
pub fn read_with_options<T: DeserializeOwned>(path: &Path) -> Result<(T, Options), Error> {
    let text = file::read_text(path)?;
    let keys = Options::keys();
    let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
    let read = || {
        let mut own = DeTable::parse(&text)?;
        let taken = keys
            .iter()
            .filter_map(|key| own.get_mut().remove_entry(*key));
        let options = Spanned::new(0..text.len(), taken.collect());
        Ok((
            T::deserialize(Deserializer::from(own))?,
            Options::deserialize(Deserializer::from(options))?,
        ))
    };
    read().map_err(|error| explain(&error, &text, &keys).in_file(path))
}

fn explain(error: &toml::de::Error, text: &str, more_keys: &[&str]) -> Error {
    let start = error.span().map_or(0, |span| span.start);
    let before = &text[..text.floor_char_boundary(start)];
    let index = before.matches('\n').count();
    let line = text.lines().nth(index).unwrap_or_default();
    let message = error.message();
    // serde lists the known keys after the unknown one, each in backticks.
    let mut quoted = message.split('`').skip(1).step_by(2);
    let message = match quoted.next() {
        Some(key) if message.starts_with("unknown field") => unknown(
            "key",
            key,
            &[&quoted.collect::<Vec<_>>(), more_keys].concat(),
        ),
        // TOML files a key under the last heading.
        _ if before.contains("[records]") && message.ends_with("expected f64") => {
            let key = excerpt(line.split('=').next().unwrap_or_default());
            format!("`{key}` must come before [records], or be a number of bytes")
        }
        _ if line.contains(['“', '”', '‘', '’']) && !line.contains('"') => {
            "TOML needs straight quotes (\"), and this line has curly ones".to_owned()
        }
        _ if line.contains(['\u{a0}', '\u{202f}']) => {
            "TOML needs plain spaces, and this line has a non-breaking one".to_owned()
        }
        _ if message.starts_with("unknown") => message.to_owned(),
        _ => format!("{}, in `{}`", without_rust_types(message), excerpt(line)),
    };
    Error::new(message).on_line(index + 1)
}

fn without_rust_types(message: &str) -> String {
    let whole = "a whole number";
    let types = [
        ("usize", whole),
        ("u64", whole),
        ("i64", whole),
        ("f64", "a number"),
    ];
    let plain = |(name, words)| Some(format!("{}{words}", message.strip_suffix(name)?));
    types
        .into_iter()
        .find_map(plain)
        .unwrap_or_else(|| message.to_owned())
}
