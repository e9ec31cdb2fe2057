//! How each entry was found to be called.

use itertools::Itertools;
use serde_json::json;

use super::text::{counted, printable};
use crate::judge::Found;

pub struct Fitted {
    pub entry: String,
    /// The keys of its `.toml` that say how.
    pub calling: String,
    pub found: Found,
    pub is_written: bool,
}

/// The name that JSON gives it.
pub fn status(found: &Found) -> &'static str {
    match found {
        Found::Right => "pass",
        Found::Partly(..) => "fail",
        Found::Nothing(_) | Found::NotRun(_) => "not-run",
    }
}

pub fn outcome(found: &Found) -> String {
    match found {
        Found::Right => "passes".into(),
        Found::Partly(passed, tried) => format!("passes {passed} of {tried} at best"),
        Found::Nothing(seen) if seen.is_empty() => "no way to call it was found".into(),
        Found::Nothing(seen) => format!("no way to call it was found (in the likeliest: {seen})"),
        Found::NotRun(why) => format!("not tried: {why}"),
    }
}

pub fn text(rows: &[Fitted]) -> String {
    let line = |row: &Fitted| {
        let how = match (&row.found, row.calling.as_str()) {
            (Found::Nothing(_) | Found::NotRun(_), _) => String::new(),
            (_, "") => " as it stands".into(),
            (_, keys) => format!(" with {keys}"),
        };
        printable(&format!("{}: {}{how}", row.entry, outcome(&row.found))) + "\n"
    };
    let written = rows.iter().filter(|row| row.is_written).count();
    format!(
        "{}\nChanged {}.\n",
        rows.iter().map(line).join(""),
        counted(written, ".toml file", ".toml files")
    )
}

pub fn json(rows: &[Fitted]) -> serde_json::Value {
    let object = |row: &Fitted| json!({"entry": row.entry, "status": status(&row.found), "detail": outcome(&row.found), "written": row.is_written});
    json!({"entries": rows.iter().map(object).collect_vec()})
}
