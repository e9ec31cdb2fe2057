//! Which files are entries, and reading them.

use std::path::{Path, PathBuf};

use super::entry::{BrokenEntry, Entry};
use super::facts::Facts;
use super::{file, toml_file};
use crate::table::Error;

impl Entry {
    /// Reads a file, and the `.toml` beside it if there is one.
    pub fn load(path: &Path) -> Result<Self, Error> {
        let saved = file::read_bytes(path)?;
        let facts = facts_path(path).map(|facts| file::parse(&facts, toml_file::parse));
        Ok(Self::new(
            path,
            saved,
            facts.transpose()?.unwrap_or_else(Facts::default),
        ))
    }

    /// The entries that ENTRY arguments name: files, and folders of files in order of name.
    /// Only a path that is not there is an error for the whole.
    pub fn load_all(paths: &[PathBuf]) -> Result<Vec<Result<Self, BrokenEntry>>, Error> {
        let mut files = Vec::new();
        let mut misnamed = Vec::new();
        for path in paths {
            let kind = path.metadata();
            if kind
                .map_err(|error| file::unreadable(error).in_file(path))?
                .is_dir()
            {
                let (strays, entries): (Vec<_>, Vec<_>) = file::list(path)?
                    .into_iter()
                    .partition(|path| is_stray(path));
                misnamed.extend(
                    strays
                        .iter()
                        .filter_map(|stray| misnamed_facts(stray, &entries)),
                );
                files.extend(entries);
            } else if !is_facts_of_an_entry(path) {
                files.push(path.clone());
            }
        }
        let load = |path: &PathBuf| {
            Self::load(path).map_err(|error| BrokenEntry {
                name: file::name(path),
                error,
            })
        };
        Ok(files
            .iter()
            .map(load)
            .chain(misnamed.into_iter().map(Err))
            .collect())
    }
}

pub(super) fn facts_path(entry: &Path) -> Option<PathBuf> {
    let paths = ["toml", "TOML"].map(|extension| entry.with_added_extension(extension));
    paths.into_iter().find(|path| path.is_file())
}

/// `walk.toml` beside `walk.pl` would be passed over, and its penalty with it.
fn misnamed_facts(path: &Path, entries: &[PathBuf]) -> Option<BrokenEntry> {
    if file::extension(path) != "toml" || is_facts_of_an_entry(path) {
        return None;
    }
    let entry = entries
        .iter()
        .find(|entry| entry.file_stem() == path.file_stem())?;
    let message = format!(
        "this describes no entry; did you mean {}.toml?",
        file::name(entry)
    );
    Some(BrokenEntry {
        name: file::name(path),
        error: Error::new(message).in_file(path),
    })
}

/// A shell's `entries/*` names each `.toml` too.
fn is_facts_of_an_entry(path: &Path) -> bool {
    file::extension(path) == "toml" && path.with_extension("").is_file()
}

/// Whether something in a folder of entries is no entry: the doing of a system or an editor, or notes.
fn is_stray(path: &Path) -> bool {
    const NAMES: &[&str] = &[
        "thumbs.db",
        "desktop.ini",
        "icon\r",
        "cases.txt",
        "cases.jsonl",
    ];
    const NOTES: &[&str] = &["readme", "license", "licence", "notes"];
    const EXTENSIONS: &[&str] = &[
        "toml", "md", "bak", "orig", "rej", "swp", "swo", "tmp", "log", "class", "pyc", "o", "zip",
        "png", "jpg", "pdf",
    ];
    let name = file::name(path).to_lowercase();
    let looks_stray = name.starts_with(['.', '#', '~'])
        || name.ends_with('~')
        || name.ends_with(":zone.identifier")
        || NAMES.contains(&name.as_str())
        || NOTES.contains(&name.trim_end_matches(".txt"))
        || EXTENSIONS.contains(&file::extension(path).as_str());
    // A link to nothing is reported as broken; a folder or a pipe is passed over.
    let is_no_file = path.exists() && !path.is_file();
    is_no_file || looks_stray && facts_path(path).is_none()
}
