//! How each entry was found to be called.

use itertools::Itertools;
use serde_json::json;

use super::text::{counted, printable};
use crate::challenge::calling::UNKNOWN_CALL;
use crate::challenge::{Entry, Facts};
use crate::judge::{Fit, FitStatus};

pub struct FitRow {
    entry: String,
    /// The keys of the entry's `.toml` that say how it is called.
    calling: String,
    /// What became of the keys that were changed or removed.
    changed: Vec<String>,
    pub found: FitStatus,
    pub is_written: bool,
}

impl FitRow {
    pub fn new(entry: &Entry, fit: &Fit) -> Self {
        Self {
            entry: entry.name.clone(),
            calling: fit.facts.calling(&entry.facts),
            changed: changes(&entry.facts, &fit.facts),
            found: fit.found.clone(),
            is_written: fit.facts != entry.facts,
        }
    }

    pub fn not_run(entry: String, why: String) -> Self {
        Self {
            entry,
            calling: String::new(),
            changed: Vec::new(),
            found: FitStatus::NotRun(why),
            is_written: false,
        }
    }
}

/// Says what became of each key that the entry had.
fn changes(before: &Facts, after: &Facts) -> Vec<String> {
    let old = before
        .changes_from(after)
        .into_iter()
        .filter(|(key, _)| *key != "doubt");
    let new = after.changes_from(before);
    let change = |(key, old): (&str, Option<toml::Value>)| {
        let old = old.filter(|old| old.as_str() != Some(UNKNOWN_CALL))?;
        let is_kept = new
            .iter()
            .any(|(name, value)| *name == key && value.is_some());
        Some(match is_kept {
            true => format!("{key} was {old}"),
            false => format!("removed {key} = {old}"),
        })
    };
    old.filter_map(change).collect()
}

/// The result as the JSON names it.
fn status(found: &FitStatus) -> &'static str {
    match found {
        FitStatus::Right => "pass",
        FitStatus::Partly(..) => "fail",
        FitStatus::Doubt(_) | FitStatus::Nothing(_) | FitStatus::NotRun(_) => "not-run",
    }
}

pub fn outcome(found: &FitStatus) -> String {
    match found {
        FitStatus::Right => "passes".into(),
        FitStatus::Partly(passed, tried) => format!("passes {passed} of {tried} at best"),
        FitStatus::Doubt(why) | FitStatus::Nothing(why) => why.clone(),
        FitStatus::NotRun(why) => format!("not tried: {why}"),
    }
}

pub fn text(rows: &[FitRow]) -> String {
    let line = |row: &FitRow| {
        let how = match (&row.found, row.calling.as_str()) {
            (FitStatus::Right | FitStatus::Partly(..), "") if row.changed.is_empty() => {
                " as it stands".into()
            }
            (_, "") | (FitStatus::NotRun(_), _) => String::new(),
            (FitStatus::Right | FitStatus::Partly(..), keys) => format!(" with {keys}"),
            (_, keys) => format!("; it keeps {keys}"),
        };
        let changed = row
            .changed
            .iter()
            .map(|change| format!("; {change}"))
            .join("");
        printable(&format!(
            "{}: {}{how}{changed}",
            row.entry,
            outcome(&row.found)
        )) + "\n"
    };
    let written = rows.iter().filter(|row| row.is_written).count();
    format!(
        "{}\nChanged {}.\n",
        rows.iter().map(line).join(""),
        counted(written, ".toml file", ".toml files")
    )
}

pub fn json(rows: &[FitRow]) -> serde_json::Value {
    let object = |row: &FitRow| {
        json!({
            "entry": row.entry,
            "status": status(&row.found),
            "detail": outcome(&row.found),
            "written": row.is_written,
            "changed": row.changed,
        })
    };
    json!({"entries": rows.iter().map(object).collect_vec()})
}
