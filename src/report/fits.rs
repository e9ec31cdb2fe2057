//! How each entry was found to be called.

use itertools::Itertools;
use serde_json::json;

use super::text::{counted, printable};
use crate::challenge::Facts;
use crate::challenge::calling::UNKNOWN_CALL;
use crate::judge::Found;

pub struct Fitted {
    pub entry: String,
    /// The keys of its `.toml` that say how.
    pub calling: String,
    /// The keys that were changed or removed, but for new ones of `calling`.
    pub changed: Vec<String>,
    pub found: Found,
    pub is_written: bool,
}

/// What became of each key that the entry had.
pub fn changes(before: &Facts, after: &Facts) -> Vec<String> {
    let old = before
        .changes_from(after)
        .into_iter()
        .filter(|(key, _)| *key != "doubt");
    let new = after.changes_from(before);
    let change = |(key, old): (&str, Option<toml::Value>)| {
        let old = old.filter(|old| old.as_str() != Some(UNKNOWN_CALL))?;
        Some(
            match new
                .iter()
                .any(|(name, value)| *name == key && value.is_some())
            {
                true => format!("{key} was {old}"),
                false => format!("removed {key} = {old}"),
            },
        )
    };
    old.filter_map(change).collect()
}

/// The name that JSON gives it.
pub fn status(found: &Found) -> &'static str {
    match found {
        Found::Right => "pass",
        Found::Partly(..) => "fail",
        Found::Doubt(_) | Found::Nothing(_) | Found::NotRun(_) => "not-run",
    }
}

pub fn outcome(found: &Found) -> String {
    match found {
        Found::Right => "passes".into(),
        Found::Partly(passed, tried) => format!("passes {passed} of {tried} at best"),
        Found::Doubt(why) | Found::Nothing(why) => why.clone(),
        Found::NotRun(why) => format!("not tried: {why}"),
    }
}

pub fn text(rows: &[Fitted]) -> String {
    let line = |row: &Fitted| {
        let how = match (&row.found, row.calling.as_str()) {
            (Found::Right | Found::Partly(..), "") if row.changed.is_empty() => {
                " as it stands".into()
            }
            (_, "") | (Found::NotRun(_), _) => String::new(),
            (Found::Right | Found::Partly(..), keys) => format!(" with {keys}"),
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

pub fn json(rows: &[Fitted]) -> serde_json::Value {
    let object = |row: &Fitted| json!({"entry": row.entry, "status": status(&row.found), "detail": outcome(&row.found), "written": row.is_written, "changed": row.changed});
    json!({"entries": rows.iter().map(object).collect_vec()})
}
