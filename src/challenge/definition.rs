//! A challenge: its table, how outputs are compared, and the programs that it names.

use std::path::PathBuf;

use super::entry::Entry;
use super::settings::Settings;
use crate::error::Error;
use crate::table::{Compare, Kind, Options, Table};

#[derive(Clone, Debug)]
pub struct Challenge {
    #[cfg_attr(not(feature = "native"), expect(dead_code))]
    pub name: String,
    /// `None` for a bare table.
    #[cfg_attr(not(feature = "native"), expect(dead_code))]
    pub folder: Option<PathBuf>,
    /// `None` for a table that was pasted.
    pub table_path: Option<PathBuf>,
    /// `settings.options` holds the flags, filled in from `challenge.toml` where none was given.
    pub settings: Settings,
    /// From the options, else from the table itself.
    pub compare: Compare,
    /// The table as it was written, without any question around it.
    #[cfg_attr(not(feature = "native"), expect(dead_code))]
    pub text: String,
    pub table: Table,
    /// A program that cannot be read is reported only when it is needed.
    pub checker: Option<Result<Entry, Error>>,
    #[cfg_attr(not(feature = "native"), expect(dead_code))]
    pub generator: Option<Result<Entry, Error>>,
    #[cfg_attr(not(feature = "native"), expect(dead_code))]
    pub reference: Option<Result<Entry, Error>>,
}

impl Challenge {
    /// A challenge that is only the text of a table, or of a whole question.
    pub fn from_text(text: &str, options: &Options) -> Result<Self, Error> {
        Ok(Self::of(text, Table::find(text, options)?, options))
    }

    pub fn of(text: &str, table: Table, options: &Options) -> Self {
        Self {
            name: "table".into(),
            folder: None,
            table_path: None,
            settings: Settings {
                options: options.clone(),
                ..Settings::default()
            },
            compare: options.compare.unwrap_or(table.compare),
            text: table
                .excerpt
                .as_ref()
                .map_or(text, |it| &it.text)
                .to_owned(),
            table,
            checker: None,
            generator: None,
            reference: None,
        }
    }

    pub fn from_table(text: &str) -> Result<Self, Error> {
        Self::from_text(text, &Options::default())
    }

    /// Fails if `search` and `shorten` cannot work on this challenge. Otherwise gives any note that
    /// they must show.
    pub fn searchable(&self) -> Result<Option<&'static str>, Error> {
        match self.table.kind {
            Kind::Random => Err(Error::new(
                "search and shorten cannot work on random output: they run a program once a case",
            )),
            Kind::Sequence => Ok(Some(
                "Note: of the ways to give a sequence, only the nth term from 1 is looked for.",
            )),
            Kind::Cases | Kind::Fixed => Ok(None),
        }
    }

    /// The table's warnings, each with its file and line.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let file = self
            .table_path
            .as_ref()
            .map(|path| format!("{}, ", path.display()));
        let warnings = self.table.warnings.iter();
        warnings.map(move |warning| format!("{}{warning}", file.as_deref().unwrap_or_default()))
    }
}
