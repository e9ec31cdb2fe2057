//! Writing challenges and entries: all of the files or none, and never over the user's own.

use std::collections::{HashMap, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use toml_edit::DocumentMut;

use super::entry::Entry;
use super::entry_files::facts_path;
use super::facts::Facts;
use super::folder::{OUTPUT, SETTINGS, TERMS};
use super::{file, toml_file};
use crate::error::Error;
use crate::table::{Kind, Layout, Options, Table};

/// Files that are to be made together.
#[derive(Default)]
pub struct NewFiles(Vec<(PathBuf, Vec<u8>)>);

impl NewFiles {
    /// Adds a table as it was given, without any question around it, under the file name for its
    /// kind.
    pub fn add_table(&mut self, folder: &Path, text: &str, table: &Table) {
        let text = table.excerpt.as_ref().map_or(text, |it| &it.text);
        let name = match (table.kind, table.layout) {
            (Kind::Fixed, _) => OUTPUT,
            (Kind::Sequence, _) => TERMS,
            (_, Layout::Jsonl) => "cases.jsonl",
            _ => "cases.txt",
        };
        self.0.push((folder.join(name), text.into()));
    }

    /// Adds a `challenge.toml` with the keys that are known, and the other common keys as comments.
    pub fn add_settings(
        &mut self,
        folder: &Path,
        title: Option<&str>,
        url: Option<&str>,
        options: &Options,
    ) {
        let mut text = String::new();
        for (key, value) in [("title", title), ("url", url)] {
            text.extend(value.map(|value| format!("{key} = {}\n", toml::Value::from(value))));
        }
        text += &options.to_toml();
        let examples = [
            ("title", "\"\""),
            ("url", "\"\""),
            ("task", "\"\""),
            ("layout", "\"arrow\""),
            ("text", "true"),
            ("spaces", "\"list\""),
            ("compare", "\"trimmed\""),
            ("tolerance", "1e-6"),
            ("timeout", "5"),
        ];
        let given: toml::Table = text.parse().unwrap_or_default();
        for (key, example) in examples
            .into_iter()
            .filter(|(key, _)| !given.contains_key(*key))
        {
            text += &format!("# {key} = {example}\n");
        }
        self.0.push((folder.join(SETTINGS), text.into()));
    }

    pub fn add_entry(&mut self, entry: &Entry) {
        let facts = edited(DocumentMut::new(), &Facts::default(), &entry.facts);
        // The `.toml` is written first, so that the code is never there without it.
        self.0
            .push((entry.path.with_added_extension("toml"), facts.into()));
        self.add_code(entry);
    }

    /// Adds the code of each entry for which a killed import wrote only the `.toml`, and adds the
    /// entry to `stored`.
    pub fn resume<'a>(
        &mut self,
        present: &[PathBuf],
        posted: impl Iterator<Item = &'a Entry>,
        stored: &mut Vec<Entry>,
    ) {
        let origin = |it: &Facts| {
            let claim = it.claimed.map(|claimed| claimed.to_string());
            [
                it.language.clone(),
                it.author.clone(),
                it.url.clone(),
                claim,
            ]
        };
        let key = |it: &Entry| (origin(&it.facts), it.code.clone());
        let mut copies = stored.iter().map(key).counts();
        let mut missing: HashMap<_, VecDeque<&Entry>> = HashMap::new();
        for new in posted {
            match copies.get_mut(&key(new)) {
                Some(count @ 1..) => *count -= 1,
                _ => missing
                    .entry(origin(&new.facts))
                    .or_default()
                    .push_back(new),
            }
        }
        for path in present.iter().filter(|it| file::extension(it) == "toml") {
            let code_path = path.with_extension("");
            if code_path.symlink_metadata().is_err()
                && let Ok(facts) = file::parse::<Facts>(path, toml_file::parse)
                && let Some(new) = missing
                    .get_mut(&origin(&facts))
                    .and_then(VecDeque::pop_front)
                && new.extension == file::extension(&code_path)
            {
                let entry = Entry::exactly(&code_path, new.code.clone(), facts);
                self.add_code(&entry);
                stored.push(entry);
            }
        }
    }

    fn add_code(&mut self, entry: &Entry) {
        let ending: &[u8] = if entry.facts.raw { b"" } else { b"\n" };
        self.0
            .push((entry.path.clone(), [&entry.code, ending].concat()));
    }

    /// Writes the files, making `folder` if necessary. After an error, removes all that it has
    /// made.
    pub fn write(self, folder: &Path) -> Result<(), Error> {
        let unwritable = |error| Error::new(format!("cannot be written: {error}"));
        let is_missing = |folder: &&Path| !folder.exists();
        let missing: Vec<&Path> = folder.ancestors().take_while(is_missing).collect();
        let mut made = Vec::new();
        let mut write = || {
            fs::create_dir_all(folder).map_err(|error| unwritable(error).in_file(folder))?;
            for (path, content) in &self.0 {
                file::write_new(path, content).map_err(|error| unwritable(error).in_file(path))?;
                made.push(path);
            }
            Ok(())
        };
        write().inspect_err(|_| {
            made.iter().for_each(|path| drop(fs::remove_file(path)));
            missing
                .iter()
                .for_each(|folder| drop(fs::remove_dir(folder)));
        })
    }
}

/// Changes the keys of an entry's `.toml` in which `facts` differ, and keeps all else in it.
pub fn amend(entry: &Entry, facts: &Facts) -> Result<(), Error> {
    let (path, document) = match facts_path(&entry.path) {
        Some(path) => {
            let document = file::parse(&path, |text| text.parse().map_err(Error::new))?;
            (path, document)
        }
        None => (entry.path.with_added_extension("toml"), DocumentMut::new()),
    };
    file::replace(&path, edited(document, &entry.facts, facts))
        .map_err(|error| Error::new(format!("cannot be written: {error}")).in_file(&path))
}

fn edited(mut document: DocumentMut, old: &Facts, new: &Facts) -> String {
    let mut loose_comments = String::new();
    for (key, value) in new.changes_from(old) {
        match value.and_then(|value| value.to_string().parse::<toml_edit::Value>().ok()) {
            Some(mut value) => {
                if let Some(old) = document.get(key).and_then(|old| old.as_value()) {
                    *value.decor_mut() = old.decor().clone();
                }
                document[key] = value.into();
            }
            // Removing a key would remove its comments too, so they move to the end of the file.
            None if let Some((key, old)) = document.remove_entry(key) => {
                let after = old.as_value().and_then(|old| old.decor().suffix());
                let around = key.leaf_decor().prefix().into_iter().chain(after);
                let lines = around.filter_map(|text| text.as_str()).flat_map(str::lines);
                let comments = lines.map(str::trim).filter(|line| !line.is_empty());
                loose_comments.extend(comments.flat_map(|line| [line, "\n"]));
            }
            None => {}
        }
    }
    document.to_string() + &loose_comments
}
