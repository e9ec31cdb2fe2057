//! What became of each post of a thread.

use std::path::Path;

use anstyle::{AnsiColor, Style};
use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;
use serde_json::json;

use super::fits;
use super::grid::Align::{Left, Right};
use super::grid::{Cell, Grid};
use super::text::{counted, printable};
use crate::challenge::Entry;
use crate::challenge::languages::Languages;
use crate::judge::FitStatus;
use crate::thread::{Placed, Skipped};

pub struct ImportReport<'a> {
    pub entries: Vec<ImportedEntry>,
    pub skipped: Vec<Skipped>,
    pub folder: &'a Path,
    pub languages: &'a Languages,
    /// How many of the question's answers the source does not hold.
    pub missing: usize,
    pub has_table: bool,
    /// What the answers show to be amiss with the table.
    pub doubts: Vec<String>,
}

pub struct ImportedEntry {
    pub placed: Placed,
    /// `None` unless this import tried the entry.
    pub found: Option<FitStatus>,
}

/// How a post compares with the entry that an earlier import made of it.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Change {
    New,
    Changed,
    Same,
}

impl ImportedEntry {
    /// The entry as the folder has it, which an import never overwrites.
    fn entry(&self) -> &Entry {
        self.placed
            .stored
            .as_ref()
            .unwrap_or(&self.placed.answer.entry)
    }

    fn state(&self) -> Change {
        match &self.placed.stored {
            None => Change::New,
            Some(_) if self.placed.has_changed() => Change::Changed,
            Some(_) => Change::Same,
        }
    }
}

impl ImportReport<'_> {
    fn notes(&self, row: &ImportedEntry) -> Vec<String> {
        let posted = &row.placed.answer;
        match (row.state(), &row.found) {
            (Change::Same, _) => Vec::new(),
            (Change::Changed, _) => {
                let bytes = self.languages.bytes(&posted.entry);
                let size =
                    bytes.map(|it| format!(", with {} of code", counted(it, "byte", "bytes")));
                let now = format!("`{}`{}", posted.heading, size.unwrap_or_default());
                vec![format!(
                    "the post has changed to {now}; to take that, delete the entry and its .toml, and import again"
                )]
            }
            (_, found) => {
                let is_runnable = self
                    .languages
                    .of(&posted.entry)
                    .is_none_or(|it| !it.run.is_empty())
                    && posted.entry.extension != "txt";
                let is_news = |found: &&FitStatus| {
                    matches!(found, FitStatus::Nothing(_) | FitStatus::Doubt(_))
                        || matches!(found, FitStatus::NotRun(_)) && is_runnable
                };
                posted
                    .notes
                    .iter()
                    .cloned()
                    .chain(found.as_ref().filter(is_news).map(fits::outcome))
                    .collect()
            }
        }
    }

    pub fn text(&self) -> String {
        let number = |count: Option<usize>| count.map_or("-".into(), |count| count.to_string());
        let cells = |row: &ImportedEntry| {
            let entry = row.entry();
            let (called, style) = match (&row.found, &entry.facts.call) {
                (None, _) if row.state() == Change::Changed => {
                    ("(changed)".into(), AnsiColor::Yellow.on_default())
                }
                (Some(FitStatus::Nothing(_)), _) => {
                    ("no way found".into(), AnsiColor::Yellow.on_default())
                }
                (None | Some(FitStatus::NotRun(_)), _) => ("-".into(), Style::new()),
                (_, call) => (call.clone().unwrap_or("program".into()), Style::new()),
            };
            let claimed = entry.facts.claimed.map_or("-".into(), |it| it.to_string());
            let bytes = match self.languages.is_claim_only(entry) {
                true => "not counted".into(),
                false => number(self.languages.bytes(entry)),
            };
            [
                entry.name.clone().into(),
                self.languages.name(entry).into(),
                claimed.into(),
                bytes.into(),
                Cell::styled(called, style),
            ]
        };
        let columns = [
            ("Entry", Left),
            ("Language", Left),
            ("Claimed", Right),
            ("Bytes", Right),
            ("Called as", Left),
        ];
        let grid = Grid::new(
            columns,
            self.entries
                .iter()
                .filter(|row| row.state() != Change::Same)
                .map(cells),
        );
        // A missing language is one note for all of its entries.
        let mut named: IndexMap<String, Vec<&str>> = IndexMap::new();
        for row in &self.entries {
            for note in self.notes(row) {
                named.entry(note).or_default().push(&row.entry().name);
            }
        }
        let notes = named
            .iter()
            .map(|(note, names)| format!("{}: {note}", names.join(", ")));
        let skipped = self
            .skipped
            .iter()
            .map(|post| format!("Skipped `{}`: {}", post.heading, post.why));
        let lines = |lines: &mut dyn Iterator<Item = String>| {
            lines.map(|line| printable(&line) + "\n").join("")
        };
        let parts = [
            if grid.is_empty() {
                String::new()
            } else {
                grid.text()
            },
            lines(&mut notes.chain(skipped)),
            lines(&mut [self.summary()].into_iter().chain(self.warnings())),
        ];
        parts.iter().filter(|part| !part.is_empty()).join("\n")
    }

    fn summary(&self) -> String {
        let count = |state: Change| {
            self.entries
                .iter()
                .filter(|row| row.state() == state)
                .count()
        };
        let counts = [
            (count(Change::New), "new"),
            (count(Change::Changed), "changed"),
            (count(Change::Same), "unchanged"),
            (self.skipped.len(), "skipped"),
        ];
        let counts = counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, state)| format!("{count} {state}"))
            .join(", ");
        let total = counted(self.entries.len() + self.skipped.len(), "answer", "answers");
        if counts.is_empty() {
            "No answers were found.".into()
        } else if self.entries.is_empty() || !self.has_table {
            format!("{total}: {counts}.")
        } else {
            let folder = self.shell_folder();
            format!("{total}: {counts}. Next: antgolf verify {folder}")
        }
    }

    fn shell_folder(&self) -> String {
        let folder = self.folder.to_string_lossy();
        shlex::try_quote(&folder).map_or_else(|_| folder.to_string(), |quoted| quoted.into_owned())
    }

    fn warnings(&self) -> impl Iterator<Item = String> {
        let missing = (self.missing > 0).then(|| {
            format!(
                "The question has {} than this source: import its other pages too.",
                counted(self.missing, "more answer", "more answers")
            )
        });
        let table = (!self.has_table).then(|| {
            let path = self.folder.join("cases.txt");
            format!(
                "No table was found. Put the test cases in {}, then run: antgolf fit {}",
                path.display(),
                self.shell_folder()
            )
        });
        missing.into_iter().chain(table).chain(self.doubts.clone())
    }

    pub fn json(&self) -> serde_json::Value {
        let object = |row: &ImportedEntry| {
            let entry = row.entry();
            json!({
                "entry": entry.name,
                "language": self.languages.name(entry),
                "claimed": entry.facts.claimed,
                "bytes": self.languages.bytes(entry),
                "claim_only": self.languages.is_claim_only(entry),
                "heading": row.placed.answer.heading,
                "state": row.state(),
                "notes": self.notes(row),
            })
        };
        json!({
            "entries": self.entries.iter().map(object).collect_vec(),
            "skipped": self.skipped,
            "warnings": self.warnings().collect_vec(),
        })
    }
}
