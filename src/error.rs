//! The error for a table, a challenge or an entry that cannot be read, and helpers for its message.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

/// Shown as `path, line N: message`, with whichever parts of the place are known.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Error {
    pub path: Option<PathBuf>,
    pub line: Option<usize>,
    pub message: String,
}

impl Error {
    pub fn new(message: impl Display) -> Self {
        Self {
            path: None,
            line: None,
            message: message.to_string(),
        }
    }

    pub fn on_line(self, line: usize) -> Self {
        Self {
            line: Some(line),
            ..self
        }
    }

    pub fn in_file(self, path: &Path) -> Self {
        Self {
            path: Some(path.to_owned()),
            ..self
        }
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (&self.path, self.line) {
            (Some(path), Some(line)) => write!(out, "{}, line {line}: ", path.display())?,
            (Some(path), None) => write!(out, "{}: ", path.display())?,
            (None, Some(line)) => write!(out, "line {line}: ")?,
            (None, None) => {}
        }
        out.write_str(&self.message)
    }
}

/// Returns the start of a text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    let text = text.trim();
    let line = text.lines().next().unwrap_or_default();
    let start: String = line.chars().take(40).collect();
    let mark = if start.len() < text.len() { "…" } else { "" };
    start + mark
}

/// Says that a name is none of the known ones, and suggests the nearest.
pub fn unknown(what: &str, name: &str, known: &[&str]) -> String {
    let name = excerpt(name);
    let likeness = |known: &str| strsim::jaro_winkler(&name.to_lowercase(), &known.to_lowercase());
    let nearest = known
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest.filter(|nearest| likeness(nearest) > 0.8) {
        Some(nearest) => format!("unknown {what} `{name}`; did you mean `{nearest}`?"),
        None => format!("unknown {what} `{name}`; choose from {}", known.join(", ")),
    }
}
