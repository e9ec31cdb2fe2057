//! Reading a challenge from a folder, or from just a table's file.

use std::path::{Path, PathBuf};

use super::definition::Challenge;
use super::entry::{BrokenEntry, Entry};
use super::file;
use super::settings::Settings;
use crate::table::{Error, Options};

const SETTINGS: &str = "challenge.toml";
const TABLES: [&str; 4] = ["cases.txt", "cases.jsonl", "cases.md", "cases.tsv"];
/// These yield to the others, as a stored folder may hold a spreadsheet's export beside its table.
const LATER_TABLES: [&str; 1] = ["cases.csv"];

impl Challenge {
    /// The challenges that a CHALLENGE argument names, in order of name: at least one.
    pub fn load_all(path: &Path, flags: &Options) -> Result<Vec<Self>, Error> {
        let paths = challenge_paths(path)?;
        paths.iter().map(|path| Self::read(path, flags)).collect()
    }

    /// For subcommands that work on one challenge.
    pub fn load(path: &Path, flags: &Options) -> Result<Self, Error> {
        match challenge_paths(path)?.as_slice() {
            [only] => Self::read(only, flags),
            several => Err(Error::new(format!(
                "this holds {} challenges; name one, such as {}",
                several.len(),
                several[0].display()
            ))
            .in_file(path)),
        }
    }

    /// The entries that ENTRY arguments name or, with none, those in `entries/`.
    pub fn entries(&self, paths: &[PathBuf]) -> Result<Vec<Result<Entry, BrokenEntry>>, Error> {
        let own = match &self.folder {
            Some(folder) if paths.is_empty() => find(&file::list(folder)?, &["entries"]).pop(),
            _ => None,
        };
        Entry::load_all(&[paths, own.as_slice()].concat())
    }

    fn read(path: &Path, flags: &Options) -> Result<Self, Error> {
        let folder = path.is_dir().then(|| path.to_owned());
        let (table_path, mut settings) = match &folder {
            Some(folder) => {
                let files = file::list(folder)?;
                let settings = find(&files, &[SETTINGS]).pop();
                let settings = settings
                    .map(|path| file::parse(&path, Settings::parse))
                    .transpose()?;
                let table = only_table(&files).map_err(|error| error.in_file(path))?;
                (table, settings.unwrap_or_default())
            }
            None => (path.to_owned(), Settings::default()),
        };
        settings.options = flags.or(&settings.options);
        let bare = file::parse(&table_path, |text| Self::from_text(text, &settings.options))?;
        let load = |name: &mut Option<PathBuf>| {
            *name = name.take().map(|name| locate(path, &name));
            name.as_deref().map(Entry::load)
        };
        Ok(Self {
            name: match &folder {
                // `.` has a name too.
                Some(folder) if folder.file_name().is_none() => {
                    file::name(&folder.canonicalize().unwrap_or_else(|_| folder.clone()))
                }
                Some(folder) => file::name(folder),
                None => file::name(&path.with_extension("")),
            },
            folder,
            table_path: Some(table_path),
            checker: load(&mut settings.checker),
            generator: load(&mut settings.generator),
            reference: load(&mut settings.reference),
            settings,
            ..bare
        })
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

fn challenge_paths(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() || is_challenge(path) {
        return Ok(vec![path.to_owned()]);
    }
    let mut inner = file::list(path)?;
    inner.retain(|path| !file::name(path).starts_with('.') && is_challenge(path));
    if inner.is_empty() {
        let message = "no cases.txt or cases.jsonl here, nor in any folder directly inside";
        return Err(Error::new(message).in_file(path));
    }
    Ok(inner)
}

/// Whether a folder holds a table or a `challenge.toml`.
pub fn is_challenge(folder: &Path) -> bool {
    let files = file::list(folder).unwrap_or_default();
    !find(&files, &[&TABLES[..], &LATER_TABLES, &[SETTINGS]].concat()).is_empty()
}

fn only_table(files: &[PathBuf]) -> Result<PathBuf, Error> {
    let mut tables = find(files, &TABLES);
    if tables.is_empty() {
        tables = find(files, &LATER_TABLES);
    }
    match tables.as_slice() {
        [] => Err(Error::new("no table: expected cases.txt or cases.jsonl")),
        [only] => Ok(only.clone()),
        [first, second, ..] => Err(Error::new(format!(
            "two tables, {} and {}: keep one",
            file::name(first),
            file::name(second)
        ))),
    }
}

/// The files with one of these names, in upper or lower case.
fn find(files: &[PathBuf], names: &[&str]) -> Vec<PathBuf> {
    let is_named = |path: &&PathBuf| names.contains(&file::name(path).to_lowercase().as_str());
    files.iter().filter(is_named).cloned().collect()
}
