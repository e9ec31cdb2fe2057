//! Which files are entries, and reading them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::entry::Entry;
use super::facts::Facts;
use super::{file, toml_file};
use crate::error::Error;

/// An entry whose file or `.toml` cannot be read.
#[derive(Clone, Debug)]
pub struct BrokenEntry {
    pub name: String,
    pub error: Error,
}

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

    /// Refuses a link to the `hidden` table, because an error message could quote its content.
    pub(super) fn load_unless(path: &Path, hidden: Option<&Path>) -> Result<Self, Error> {
        let is_hidden = |path: &Path| hidden.is_some_and(|it| file::is_same(it, path));
        match is_hidden(path) || facts_path(path).is_some_and(|it| is_hidden(&it)) {
            true => Err(Error::new("this leads to the hidden table").in_file(path)),
            false => Self::load(path),
        }
    }

    /// The entries that ENTRY arguments name: files, and folders of files in order of name.
    /// Only a path that is not there is an error for the whole.
    pub fn load_all(
        paths: &[PathBuf],
        hidden: Option<&Path>,
    ) -> Result<Vec<Result<Self, BrokenEntry>>, Error> {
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
            Self::load_unless(path, hidden).map_err(|error| BrokenEntry {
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

    /// What [`Self::load_all`] leaves out of these folders, though it may be an entry or hold one.
    pub fn passed_over(paths: &[PathBuf]) -> Vec<PathBuf> {
        let named: HashSet<_> = paths.iter().flat_map(|it| it.canonicalize()).collect();
        let is_named = |path: &Path| path.canonicalize().is_ok_and(|it| named.contains(&it));
        let mut found = Vec::new();
        for listing in paths.iter().flat_map(|path| file::list(path)) {
            let (strays, entries): (Vec<_>, Vec<_>) =
                listing.into_iter().partition(|path| is_stray(path));
            found.extend(strays.into_iter().filter(|stray| {
                !is_clutter(stray)
                    && !is_facts_of_an_entry(stray)
                    && !is_named(stray)
                    && misnamed_facts(stray, &entries).is_none()
            }));
        }
        found
    }
}

pub(super) fn facts_path(entry: &Path) -> Option<PathBuf> {
    let paths = ["toml", "TOML"].map(|extension| entry.with_added_extension(extension));
    paths.into_iter().find(|path| path.is_file())
}

/// Reports `walk.toml` beside `walk.pl`, which would otherwise be ignored along with its penalty.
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

/// Whether something in a folder of entries is not to be run.
fn is_stray(path: &Path) -> bool {
    // A link to nothing is reported as broken; a folder or a pipe is passed over.
    let is_no_file = path.exists() && !path.is_file();
    is_no_file || looks_stray(path) && facts_path(path).is_none()
}

pub(super) fn looks_stray(path: &Path) -> bool {
    const EXTENSIONS: &[&str] = &["toml", "md", "zip", "png", "jpg", "pdf"];
    is_clutter(path)
        || file::name(path).starts_with(['#', '~'])
        || EXTENSIONS.contains(&file::extension(path).as_str())
}

/// Whether a file is certainly no entry: it was left by a system, an editor or a compiler, or is
/// the host's notes.
pub(super) fn is_clutter(path: &Path) -> bool {
    const FOLDERS: &[&str] = &[
        "__macosx",
        "__pycache__",
        "$recycle.bin",
        "@eadir",
        "lost+found",
        "system volume information",
    ];
    const NAMES: &[&str] = &[
        "thumbs.db",
        "desktop.ini",
        "icon\r",
        "cases.txt",
        "cases.jsonl",
        "challenge.toml",
        "languages.toml",
    ];
    const NOTES: &[&str] = &["readme", "license", "licence", "notes"];
    const EXTENSIONS: &[&str] = &[
        "bak", "orig", "rej", "swp", "swo", "tmp", "log", "class", "pyc", "o",
    ];
    let name = file::name(path).to_lowercase();
    if path.is_dir() {
        return name.starts_with('.') || FOLDERS.contains(&name.as_str());
    }
    name.starts_with('.')
        || name.starts_with("~$")
        || name.starts_with('#') && name.ends_with('#')
        || name.ends_with('~')
        || name.ends_with(":zone.identifier")
        || NAMES.contains(&name.as_str())
        || NOTES.contains(&name.trim_end_matches(".txt").trim_end_matches(".md"))
        || EXTENSIONS.contains(&file::extension(path).as_str())
}
