//! An entry: its code exactly as counted and run, and its score.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::facts::Facts;
use super::file_name;
use crate::program::{self, Spelling};

#[derive(Clone, Debug)]
pub struct Entry {
    /// The file's name.
    #[cfg_attr(not(feature = "native"), expect(dead_code))]
    pub name: String,
    pub path: PathBuf,
    /// In lower case, and empty if there is none.
    pub extension: String,
    /// What is counted and run, without header and footer.
    pub code: Vec<u8>,
    pub facts: Facts,
    /// An Antgolf entry's bytes, or why it does not compile.
    compiled: OnceLock<Result<Vec<u8>, String>>,
}

impl Entry {
    /// Takes the code as it is. The playground uses only this, and so needs no tables of encodings.
    pub fn exactly(path: &Path, code: Vec<u8>, facts: Facts) -> Self {
        Self {
            name: file_name::name(path),
            path: path.to_owned(),
            extension: file_name::extension(path),
            code,
            facts,
            compiled: OnceLock::new(),
        }
    }

    pub fn is_antgolf(&self) -> bool {
        self.spelling().is_some()
    }

    /// The language as far as the entry itself says: its `.toml`, else its extension.
    #[cfg(feature = "native")]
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

    /// Sets the entry's bytes to what `compile` gives, unless they are known already.
    #[cfg(feature = "native")]
    pub fn count_with(&self, compile: impl FnOnce() -> Result<Vec<u8>, String>) {
        self.compiled.get_or_init(compile);
    }
}

pub fn to_bytes(code: &[u8], spelling: Spelling) -> Result<Vec<u8>, String> {
    program::convert(code, spelling, Spelling::Bytes)
        .map_err(|error| format!("does not compile: {error}"))
}
