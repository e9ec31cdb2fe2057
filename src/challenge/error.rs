//! Why a table, a challenge or an entry cannot be read.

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
