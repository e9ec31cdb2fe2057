//! Reading a contest's folder of submissions, in which nothing is trusted.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::definition::Challenge;
use super::entry::Entry;
use super::entry_files::{BrokenEntry, is_clutter, looks_stray};
use super::facts::Facts;
use super::matching::ChallengeNames;
use super::{file, toml_file};
use crate::error::Error;

/// These limits keep any one author from using up the host's memory or time, or filling the report.
const MOST_KIB: u64 = 256;
const MOST_TRIES: usize = 10;
const MOST_LISTED: usize = 20;
/// How deeply folders may nest within an author's own, as they do in an archive or a repository.
const MOST_DEPTH: usize = 3;

pub struct Submissions {
    /// Every author, once each, with or without entries.
    pub authors: Vec<String>,
    /// The entries for each challenge. Their paths are only labels, which start with the author's
    /// name.
    pub entries: Vec<Vec<Result<Entry, BrokenEntry>>>,
    pub passed_over: Vec<PassedOver>,
}

/// What was not judged, though it may be an entry or hold one.
#[derive(Serialize)]
pub struct PassedOver {
    pub path: String,
    pub reason: String,
    /// The nearest challenge's name, for a file that matches none.
    pub nearest: Option<String>,
}

/// The author of the entry with this label.
pub fn author_of(label: &str) -> &str {
    label.split('/').next().unwrap_or_default()
}

impl Submissions {
    /// Fails only if the folder itself cannot be read.
    pub fn load(folder: &Path, challenges: &[Challenge]) -> Result<Self, Error> {
        let names = ChallengeNames::new(challenges.iter().map(|it| it.name.clone()).collect());
        let mut all = Self {
            authors: Vec::new(),
            entries: vec![Vec::new(); challenges.len()],
            passed_over: Vec::new(),
        };
        let (mut taken, mut loose) = (HashSet::new(), Vec::new());
        for path in file::list(folder)?.iter().filter(|it| !is_clutter(it)) {
            let mut name = spelled(path.file_name().unwrap_or_default());
            if path.is_symlink() {
                loose.push(PassedOver::new(name, file::SYMBOLIC_LINK));
            } else if path.is_dir() {
                // An escaped name may equal another author's real name.
                while !taken.insert(name.clone()) {
                    name += "'";
                }
                all.add_author(path, name, &names);
            } else {
                loose.push(PassedOver::new(name, "this is in no author's folder"));
            }
        }
        all.pass_over(loose, "");
        Ok(all)
    }

    fn add_author(&mut self, folder: &Path, author: String, names: &ChallengeNames) {
        let (mut tries, mut strays) = (vec![0; self.entries.len()], Vec::new());
        // Each folder is queued with its label, its depth, and any challenge that it is named
        // after.
        let mut folders = VecDeque::from([(folder.to_owned(), author.clone(), 0, None)]);
        while let Some((folder, label, depth, of_folder)) = folders.pop_front() {
            let paths = file::list(&folder).unwrap_or_else(|error| {
                strays.push(PassedOver::new(label.clone(), error.message));
                Vec::new()
            });
            let paths = BTreeSet::from_iter(paths);
            let is_facts = |path: &Path| {
                file::extension(path) == "toml" && paths.contains(&path.with_extension(""))
            };
            for path in paths.iter().filter(|it| !is_clutter(it) && !is_facts(it)) {
                let name = spelled(path.file_name().unwrap_or_default());
                let label = format!("{label}/{name}");
                if path.is_dir() && !path.is_symlink() {
                    let challenge = names.find(&name, &author).or(of_folder);
                    match depth < MOST_DEPTH {
                        true => folders.push_back((path.clone(), label, depth + 1, challenge)),
                        false => strays.push(PassedOver::new(label, "this folder lies too deep")),
                    }
                    continue;
                }
                let stem = name.rsplit_once('.').map_or(name.as_str(), |it| it.0);
                match names.find(stem, &author).or(of_folder) {
                    _ if let Some(why) = no_code(path) => strays.push(PassedOver::new(label, why)),
                    None => strays.push(PassedOver::unmatched(label, names.nearest(stem))),
                    Some(place) if tries[place] == MOST_TRIES => {
                        let why = format!("only {MOST_TRIES} tries at a challenge are judged");
                        strays.push(PassedOver::new(label, why));
                    }
                    Some(place) => {
                        tries[place] += 1;
                        self.entries[place].push(load(path, name, &label, &paths));
                    }
                }
            }
        }
        self.pass_over(strays, &author);
        self.authors.push(author);
    }

    fn pass_over(&mut self, mut strays: Vec<PassedOver>, folder: &str) {
        if strays.len() > MOST_LISTED {
            let more = format!("and {} more", strays.len() - MOST_LISTED);
            strays.truncate(MOST_LISTED);
            strays.push(PassedOver::new(format!("{folder}/…"), more));
        }
        self.passed_over.append(&mut strays);
    }
}

impl PassedOver {
    fn new(path: String, reason: impl Into<String>) -> Self {
        Self {
            path,
            reason: reason.into(),
            nearest: None,
        }
    }

    fn unmatched(path: String, nearest: &str) -> Self {
        let reason = format!("this matches no challenge; the nearest is {nearest}");
        Self {
            nearest: Some(nearest.into()),
            ..Self::new(path, reason)
        }
    }
}

/// Why a file is no entry, whatever it is named after.
fn no_code(path: &Path) -> Option<&'static str> {
    match file::extension(path).as_str() {
        "toml" => Some("this describes no entry: the .toml of a.py is a.py.toml"),
        _ if path.is_symlink() && path.is_dir() => Some(file::SYMBOLIC_LINK),
        _ => looks_stray(path).then_some("this is no source file: unpack it, or save its code"),
    }
}

/// Loads one submitted file. `beside` lists everything in its folder.
fn load(
    path: &Path,
    name: String,
    label: &str,
    beside: &BTreeSet<PathBuf>,
) -> Result<Entry, BrokenEntry> {
    let broken = |error: Error, ending: &str| BrokenEntry {
        name: name.clone(),
        error: error.in_file(format!("{label}{ending}").as_ref()),
    };
    let read_facts = |path: &PathBuf| {
        let text = file::decode(&file::read_untrusted(path, MOST_KIB)?)?;
        toml_file::parse_unquoted::<Facts>(&text)
    };
    let saved = file::read_untrusted(path, MOST_KIB).map_err(|error| broken(error, ""))?;
    let facts = ["toml", "TOML"].map(|extension| path.with_added_extension(extension));
    let facts = facts.iter().find(|it| beside.contains(*it)).map(read_facts);
    let facts = facts.transpose().map_err(|error| broken(error, ".toml"))?;
    let mut entry = Entry::new(label.as_ref(), saved, facts.unwrap_or_default());
    // Notepad saves `a.py` as `a.py.txt`.
    let inner = file::extension(&path.with_extension(""));
    if entry.extension == "txt" && !inner.is_empty() {
        entry.extension = inner;
    }
    Ok(entry)
}

/// Escapes each byte that is not UTF-8, so that different names stay different.
fn spelled(name: &OsStr) -> String {
    let chunks = name.as_encoded_bytes().utf8_chunks();
    let chunk = |it: std::str::Utf8Chunk| format!("{}{}", it.valid(), it.invalid().escape_ascii());
    chunks.map(chunk).collect()
}
