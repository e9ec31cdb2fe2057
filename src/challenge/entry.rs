//! An entry: its code exactly as counted and run, and its score.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::facts::Facts;
use super::saved;
use crate::error::Error;
use crate::program::{self, Spelling};

#[derive(Clone, Debug)]
pub struct Entry {
    /// The file's name.
    pub name: String,
    pub path: PathBuf,
    /// In lower case, and empty if there is none.
    pub extension: String,
    /// What is counted and run, without header and footer.
    pub code: Vec<u8>,
    pub facts: Facts,
    /// For Antgolf: its bytes, or why it has none.
    compiled: OnceLock<Result<Vec<u8>, String>>,
}

/// An entry whose file or `.toml` cannot be read.
#[derive(Clone, Debug)]
pub struct BrokenEntry {
    pub name: String,
    pub error: Error,
}

impl Entry {
    /// `saved` is the file's content.
    pub fn new(path: &Path, saved: Vec<u8>, facts: Facts) -> Self {
        let is_exact = facts.raw || saved::extension(path) == "antb";
        Self::exactly(
            path,
            if is_exact {
                saved
            } else {
                saved::as_written(&saved)
            },
            facts,
        )
    }

    /// For code that no editor has saved. It spares the playground the tables of encodings.
    pub fn exactly(path: &Path, code: Vec<u8>, facts: Facts) -> Self {
        Self {
            name: saved::name(path),
            path: path.to_owned(),
            extension: saved::extension(path),
            code,
            facts,
            compiled: OnceLock::new(),
        }
    }

    pub fn is_antgolf(&self) -> bool {
        self.spelling().is_some()
    }

    /// The language as far as the entry itself says: its `.toml`, else its extension.
    pub fn language(&self) -> &str {
        match &self.facts.language {
            _ if self.is_antgolf() => "Antgolf",
            Some(language) => language,
            None if self.extension.is_empty() => "unknown",
            None => &self.extension,
        }
    }

    /// `None` for another language.
    pub fn spelling(&self) -> Option<Spelling> {
        let by_extension = Spelling::from_extension(&self.extension);
        match &self.facts.language {
            Some(language) if !language.eq_ignore_ascii_case("antgolf") => None,
            Some(_) => by_extension.or(Some(Spelling::Glyphs)),
            None => by_extension,
        }
    }

    /// What is counted and run: an Antgolf entry's bytes, or any other's code.
    pub fn counted(&self) -> Result<&[u8], &String> {
        match self.spelling() {
            Some(spelling) => self
                .compiled
                .get_or_init(|| to_bytes(&self.code, spelling))
                .as_deref(),
            None => Ok(&self.code),
        }
    }

    /// Has the bytes found elsewhere, unless they are known already.
    pub fn count_with(&self, compile: impl FnOnce() -> Result<Vec<u8>, String>) {
        self.compiled.get_or_init(compile);
    }
}

pub fn to_bytes(code: &[u8], spelling: Spelling) -> Result<Vec<u8>, String> {
    program::convert(code, spelling, Spelling::Bytes)
        .map_err(|error| format!("does not compile: {error}"))
}
