//! Reading a `.toml` so that each mistake names its line and what was probably meant.

use serde::de::DeserializeOwned;
pub use serde_aux::serde_introspection::serde_introspect as keys;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

use crate::error::{Error, excerpt, unknown};

const MOST_CHARACTERS: usize = 400;

/// A file whose keys are the fields of `T`.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    TomlDocument::new(text).parse()
}

/// As [`parse`], for a file that may hold code, of which an error must not quote a line.
pub fn parse_unquoted<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let document = TomlDocument {
        text,
        quotes_lines: false,
    };
    document.parse().map_err(|mut error| {
        error.message = error.message.chars().take(MOST_CHARACTERS).collect();
        error
    })
}

pub struct TomlDocument<'a> {
    text: &'a str,
    /// Whether an error may quote the line at fault.
    quotes_lines: bool,
}

impl<'a> TomlDocument<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            quotes_lines: true,
        }
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let table = self.table()?;
        self.check_keys(&table, keys::<T>())?;
        self.read(table)
    }

    pub fn table(&self) -> Result<DeTable<'a>, Error> {
        let table = DeTable::parse(self.text).map_err(|error| self.explain(&error))?;
        Ok(table.into_inner())
    }

    pub fn check_keys(&self, table: &DeTable, known: &[&str]) -> Result<(), Error> {
        let strays = table
            .keys()
            .filter(|key| !known.contains(&key.get_ref().as_ref()));
        match strays.min_by_key(|key| key.span().start) {
            Some(key) => Err(self.error_at(key.span().start, unknown("key", key.get_ref(), known))),
            None => Ok(()),
        }
    }

    pub fn read<T: DeserializeOwned>(&self, table: DeTable) -> Result<T, Error> {
        let table = Deserializer::from(Spanned::new(0..self.text.len(), table));
        T::deserialize(table).map_err(|error| self.explain(&error))
    }

    pub fn error_at(&self, offset: usize, message: String) -> Error {
        Error::new(message).on_line(self.line_index(offset) + 1)
    }

    fn line_index(&self, offset: usize) -> usize {
        self.text[..self.text.floor_char_boundary(offset)]
            .matches('\n')
            .count()
    }

    fn explain(&self, error: &toml::de::Error) -> Error {
        let offset = error.span().map_or(0, |span| span.start);
        let line = self
            .text
            .lines()
            .nth(self.line_index(offset))
            .unwrap_or_default();
        let message = match error.message() {
            _ if line.contains(['“', '”', '‘', '’']) && !line.contains('"') => {
                "TOML needs straight quotes (\"), and this line has curly ones".to_owned()
            }
            _ if line.contains(['\u{a0}', '\u{202f}']) => {
                "TOML needs plain spaces, and this line has a non-breaking one".to_owned()
            }
            message if let Some(named) = message.strip_prefix("unknown variant `") => {
                let (name, known) = named.rsplit_once("`, expected").unwrap_or((named, ""));
                unknown(
                    "value",
                    name,
                    &Vec::from_iter(known.split('`').skip(1).step_by(2)),
                )
            }
            message if message.starts_with("unknown") => message.to_owned(),
            message if !self.quotes_lines => without_rust_types(message),
            message => format!("{}, in `{}`", without_rust_types(message), excerpt(line)),
        };
        self.error_at(offset, message)
    }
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
