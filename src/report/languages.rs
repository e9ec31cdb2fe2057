//! Which languages run here.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use super::grid::Align::Left;
use super::grid::{Cell, Grid};
use super::text::printable;
use crate::judge::Presence;

pub fn text(languages: &[Presence]) -> String {
    let cells = |it: &Presence| {
        let (runs, style) = match it.runs {
            true => ("yes", Style::new()),
            false => ("no", AnsiColor::Yellow.on_default()),
        };
        let extensions = it.extensions.iter().map(|it| format!(".{it}")).join(" ");
        let version = it.version.clone().unwrap_or_else(|| "-".into());
        [
            it.language.clone().into(),
            extensions.into(),
            runs.to_owned().into(),
            Cell::styled(version, style),
        ]
    };
    let columns = [
        ("Language", Left),
        ("Files", Left),
        ("Runs here", Left),
        ("Version", Left),
    ];
    let missing = languages
        .iter()
        .filter_map(|it| Some((it.reason.as_ref()?, &it.language)));
    let missing = missing.collect_vec();
    // A missing sandbox is one reason for them all.
    let advice = missing.iter().unique_by(|it| it.0).map(|(reason, _)| {
        let names = missing
            .iter()
            .filter(|it| it.0 == *reason)
            .map(|it| it.1)
            .join(", ");
        printable(&format!("{names}: {reason}")) + "\n"
    });
    let parts = [
        Grid::new(columns, languages.iter().map(cells)).text(),
        advice.collect(),
    ];
    parts.iter().filter(|part| !part.is_empty()).join("\n")
}
