//! Reading a challenge from a folder or from just a table's file, and the user's languages.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::definition::Challenge;
use super::entry::Entry;
use super::entry_files::{BrokenEntry, is_clutter};
use super::file::{self, is_same};
use super::languages::Languages;
use super::settings::Settings;
use crate::error::Error;
use crate::table::{Kind, Options, Table};

pub(super) const SETTINGS: &str = "challenge.toml";
/// The expected text of a challenge with no input, and the terms of a sequence.
pub(super) const OUTPUT: &str = "output.txt";
pub(super) const TERMS: &str = "terms.txt";
const TABLES: [&str; 5] = [
    "cases.txt",
    "cases.jsonl",
    "cases.md",
    "cases.tsv",
    "cases.csv",
];
/// These count only if none of `TABLES` is there, since a folder may have an unrelated `output.txt`
/// beside its table.
const LATER_TABLES: [&str; 2] = [OUTPUT, TERMS];

impl Challenge {
    /// The challenges that a CHALLENGE argument names, in order of name: at least one.
    pub fn load_all(path: &Path, flags: &Options) -> Result<Vec<Self>, Error> {
        let paths = challenge_paths(path)?;
        paths.iter().map(|path| Self::read(path, flags)).collect()
    }

    /// Loads a contest's challenges, of which there is at least one. Also gives the folders that
    /// hold no challenge.
    pub fn load_contest(path: &Path) -> Result<(Vec<Self>, Vec<PathBuf>), Error> {
        let flags = &Options::default();
        let is_one = !path.is_dir() || is_clearly_a_challenge(path);
        let mut inner = if is_one {
            Vec::new()
        } else {
            file::list(path)?
        };
        inner.retain(|it| it.is_dir() && !is_clutter(it));
        let (folders, others): (Vec<_>, Vec<_>) =
            inner.into_iter().partition(|it| is_challenge(it));
        let challenges = match folders.is_empty() {
            true => Self::load_all(path, flags),
            false => folders.iter().map(|it| Self::read(it, flags)).collect(),
        };
        Ok((challenges?, others))
    }

    /// Loads the one challenge at `path`, and fails if there are several.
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
        Entry::load_all(&self.entry_paths(paths), self.settings.hidden.as_deref())
    }

    /// The tables and the programs, which no entry may see.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let settings = &self.settings;
        [
            &self.table_path,
            &settings.hidden,
            &settings.checker,
            &settings.generator,
            &settings.reference,
        ]
        .into_iter()
        .filter_map(Option::as_deref)
    }

    pub fn entry(&self, path: &Path) -> Result<Entry, Error> {
        Entry::load_unless(path, self.settings.hidden.as_deref())
    }

    /// The files and folders among those entries that are not run, though they may be entries.
    pub fn passed_over(&self, paths: &[PathBuf]) -> Vec<PathBuf> {
        Entry::passed_over(&self.entry_paths(paths))
    }

    fn entry_paths(&self, paths: &[PathBuf]) -> Vec<PathBuf> {
        let own = match &self.folder {
            Some(folder) if paths.is_empty() => {
                Some(entries_folder(folder)).filter(|it| it.exists())
            }
            _ => None,
        };
        [paths, own.as_slice()].concat()
    }

    fn read(path: &Path, flags: &Options) -> Result<Self, Error> {
        let folder = path.is_dir().then(|| path.to_owned());
        let (table_path, mut settings) = match &folder {
            Some(folder) => {
                let mut settings = settings_in(folder)?.unwrap_or_default();
                settings.hidden = settings.hidden.map(|name| folder.join(name));
                let mut files = file::list(folder)?;
                files.retain(|it| !settings.hidden.iter().any(|hidden| is_same(it, hidden)));
                let table = only_table(&files).map_err(|error| error.in_file(path))?;
                (table, settings)
            }
            None => (path.to_owned(), Settings::default()),
        };
        settings.options = flags.or(&settings.options);
        if folder.is_some() {
            let kinds = [(OUTPUT, Kind::Fixed), (TERMS, Kind::Sequence)];
            let name = file::name(&table_path).to_lowercase();
            let named = kinds.into_iter().find(|(file, _)| *file == name);
            settings.options.kind = settings.options.kind.or(named.map(|(_, kind)| kind));
        }
        settings.options.is_stored = folder.is_some();
        let options = &settings.options;
        let bare = file::parse(&table_path, |text| {
            Ok(Self::of(text, Table::find(text, options)?, options))
        })?;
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

/// A program's path is relative to the challenge's folder or, failing that, to its `entries/`.
fn locate(folder: &Path, name: &Path) -> PathBuf {
    let (beside, among_entries) = (folder.join(name), folder.join("entries").join(name));
    if !beside.exists() && among_entries.exists() {
        among_entries
    } else {
        beside
    }
}

fn challenge_paths(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() || is_clearly_a_challenge(path) {
        return Ok(vec![path.to_owned()]);
    }
    let mut inner = file::list(path)?;
    inner.retain(|path| !file::name(path).starts_with('.') && is_clearly_a_challenge(path));
    if inner.is_empty() && has_table(path) {
        return Ok(vec![path.to_owned()]);
    }
    if inner.is_empty() {
        let message = "no cases.txt or cases.jsonl here, nor in any folder directly inside";
        return Err(Error::new(message).in_file(path));
    }
    Ok(inner)
}

/// Stricter than [`is_challenge`], because a folder of logs may well hold an output.txt.
fn is_clearly_a_challenge(folder: &Path) -> bool {
    holds(folder, &TABLES) || holds(folder, &[SETTINGS])
}

/// Whether a folder holds a table or a `challenge.toml`.
pub fn is_challenge(folder: &Path) -> bool {
    has_table(folder) || holds(folder, &[SETTINGS])
}

pub fn has_table(folder: &Path) -> bool {
    holds(folder, &TABLES) || holds(folder, &LATER_TABLES)
}

/// `None` if the folder has no `challenge.toml`.
pub fn settings_in(folder: &Path) -> Result<Option<Settings>, Error> {
    let path = find(&file::list(folder).unwrap_or_default(), &[SETTINGS]).pop();
    path.map(|path| file::parse(&path, Settings::parse))
        .transpose()
}

/// Where a challenge's entries are, or would be.
pub fn entries_folder(folder: &Path) -> PathBuf {
    let found = find(&file::list(folder).unwrap_or_default(), &["entries"]).pop();
    found.unwrap_or_else(|| folder.join("entries"))
}

fn holds(folder: &Path, names: &[&str]) -> bool {
    !find(&file::list(folder).unwrap_or_default(), names).is_empty()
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

impl Languages {
    /// The built-in languages, under those of `file` or else of the user's own `languages.toml`.
    /// That is never looked for beside a challenge, where a submission could plant one.
    pub fn load(file: Option<&Path>) -> Result<Self, Error> {
        let own = || {
            let folders = etcetera::choose_base_strategy().ok()?;
            let path = folders.config_dir().join("antgolf").join("languages.toml");
            path.exists().then_some(path)
        };
        match file.map(Path::to_owned).or_else(own) {
            Some(path) => {
                let beside = |name: &str| file::read_text(&path.with_file_name(name));
                file::parse(&path, |text| Self::under(text, beside))
            }
            None => Ok(Self::built_in()),
        }
    }
}
