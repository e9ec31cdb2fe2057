//! Whether a language runs here, and in which version.

use itertools::Itertools;
use serde::Serialize;

use super::host::Host;
use crate::challenge::languages::Language;
use crate::judge::limits::CaseLimits;

#[derive(Serialize)]
pub struct Presence {
    pub language: String,
    pub extensions: Vec<String>,
    pub runs: bool,
    pub version: Option<String>,
    /// Where to get it.
    pub install: Option<String>,
    /// Why it does not run.
    pub reason: Option<String>,
}

impl Host {
    pub fn presence(&self, language: &Language) -> Presence {
        let reason = match self.usable_toolchain(language) {
            Ok(_) => self.fault(language, &CaseLimits::default()),
            Err(error) => Some(error.into_reason()),
        };
        let version = || {
            language.version_command().first()?;
            let said = self
                .write_folder(language, self.toolchain(language).ok()?, b"", &[], &[])
                .ok()?
                .version()?;
            let words = said
                .split(|c: char| !c.is_ascii_digit() && c != '.')
                .map(|it| it.trim_matches('.'));
            words
                .find_or_first(|word| word.contains('.'))
                .filter(|it| !it.is_empty())
                .map(str::to_owned)
        };
        Presence {
            language: language.name.clone(),
            extensions: language.extensions.clone(),
            runs: reason.is_none(),
            version: reason.is_none().then(version).flatten(),
            install: language.install.clone(),
            reason,
        }
    }
}
