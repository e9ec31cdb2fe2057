//! The report for a script.

use itertools::Itertools;
use serde_json::json;

use super::report::Report;
use crate::cli::terminal;
use crate::judge::Standings;

pub fn render(report: &Report) -> serde_json::Result<String> {
    let challenge = |standings: &Standings| {
        let challenge = standings.challenge;
        json!({
            "name": challenge.name,
            "title": challenge.settings.title,
            "cases": challenge.table.cases.len(),
            "random_cases": standings.random_cases,
            "compare": challenge.compare,
            "warnings": challenge.table.warnings.iter().map(ToString::to_string).collect_vec(),
            "entries": standings.verdicts,
        })
    };
    let text = serde_json::to_string_pretty(&json!({
        "challenges": report.standings.iter().map(challenge).collect_vec(),
        "seed": report.seed,
        "peers": report.peers,
    }))?;

    // JSON allows some characters bare that a terminal would act on.
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character != '\n' && terminal::is_invisible(character) {
            safe += &format!("\\u{:04x}", u32::from(character));
        } else {
            safe.push(character);
        }
    }
    Ok(safe + "\n")
}
