//! Reading a `.toml` so that each mistake names its line and what was probably meant.

use serde::de::DeserializeOwned;
pub use serde_aux::serde_introspection::serde_introspect as keys;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

use crate::error::{Error, excerpt, unknown};

const BEFORE_QUOTE: &str = ", in `";
const MOST_CHARACTERS: usize = 400;

/// A file whose keys are the fields of `T`.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let document = Document(text);
    let table = document.table()?;
    document.check_keys(&table, keys::<T>())?;
    document.read(table)
}

/// As [`parse`], for a file that may hold code, of which an error must not quote a line.
pub fn parse_unquoted<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    parse(text).map_err(|mut error| {
        let quote = error.message.find(BEFORE_QUOTE);
        error.message.truncate(quote.unwrap_or(usize::MAX));
        error.message = error.message.chars().take(MOST_CHARACTERS).collect();
        error
    })
}

pub struct Document<'a>(pub &'a str);

impl<'a> Document<'a> {
    pub fn table(&self) -> Result<DeTable<'a>, Error> {
        let table = DeTable::parse(self.0).map_err(|error| self.explain(&error))?;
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
        let table = Deserializer::from(Spanned::new(0..self.0.len(), table));
        T::deserialize(table).map_err(|error| self.explain(&error))
    }

    pub fn error_at(&self, offset: usize, message: String) -> Error {
        Error::new(message).on_line(self.line_index(offset) + 1)
    }

    fn line_index(&self, offset: usize) -> usize {
        self.0[..self.0.floor_char_boundary(offset)]
            .matches('\n')
            .count()
    }

    fn explain(&self, error: &toml::de::Error) -> Error {
        let offset = error.span().map_or(0, |span| span.start);
        let line = self
            .0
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
            message => format!(
                "{}{BEFORE_QUOTE}{}`",
                without_rust_types(message),
                excerpt(line)
            ),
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
