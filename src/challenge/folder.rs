//! A challenge: a folder, or just a table.

use std::path::{Path, PathBuf};

use super::{BrokenEntry, Compare, Entry, Error, Options, Settings, Table, file};

const SETTINGS: &str = "challenge.toml";
const TABLES: [&str; 4] = ["cases.txt", "cases.jsonl", "cases.md", "cases.tsv"];

#[derive(Clone, Debug)]
pub struct Challenge {
    /// The folder's name, or a bare table's without its extension.
    pub name: String,
    /// `None` for a bare table.
    pub folder: Option<PathBuf>,
    pub table_path: PathBuf,
    pub settings: Settings,
    /// From the flags, else `challenge.toml`, else the table itself.
    pub compare: Compare,
    /// From the flags, else `challenge.toml`.
    pub tolerance: Option<f64>,
    pub table: Table,
}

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

    /// A challenge that is only the text of a table, with no file behind it.
    pub fn from_table(text: &str) -> Result<Self, Error> {
        let table = Table::read(text, &Options::default())?;
        Ok(Self {
            name: String::new(),
            folder: None,
            table_path: PathBuf::new(),
            settings: Settings::default(),
            compare: table.compare,
            tolerance: None,
            table,
        })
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
        let (folder, table_path, settings) = if path.is_dir() {
            let files = file::list(path)?;
            let settings = find(&files, &[SETTINGS]).pop();
            let settings = settings.map(|path| Settings::load(&path)).transpose()?;
            let table = only_table(&files).map_err(|error| error.in_file(path))?;
            (Some(path.to_owned()), table, settings.unwrap_or_default())
        } else {
            (None, path.to_owned(), Settings::default())
        };
        let options = flags.or(&settings.options);
        let table = Table::read(&file::read_text(&table_path)?, &options)
            .map_err(|error| error.in_file(&table_path))?;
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
            table_path,
            settings,
            compare: options.compare.unwrap_or(table.compare),
            tolerance: options.tolerance,
            table,
        })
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
    !find(&files, &TABLES).is_empty() || !find(&files, &[SETTINGS]).is_empty()
}

fn only_table(files: &[PathBuf]) -> Result<PathBuf, Error> {
    match find(files, &TABLES).as_slice() {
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
