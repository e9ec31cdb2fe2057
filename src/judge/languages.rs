//! Languages other than Antgolf, as data: the built-in ones and a user's `languages.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use regex_lite::Regex;
use serde::Deserialize;

use crate::challenge::{Error, file, toml_file};

const BUILT_IN: &str = include_str!("languages.toml");

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    #[serde(default)]
    aliases: Vec<String>,
    extensions: Vec<String>,
    /// A pattern whose first group, if found in the code, names the source file.
    stem: Option<String>,
    #[serde(default)]
    pub(super) compile: Vec<String>,
    pub(super) run: Vec<String>,
    #[serde(default)]
    needs: Vec<String>,
    /// Arguments that make the interpreter print its own path, to get past a version manager.
    #[serde(default)]
    pub(super) locate: Vec<String>,
    /// More paths to show in the sandbox. A final `*` stands for any ending.
    #[serde(default)]
    pub(super) expose: Vec<String>,
    #[serde(default)]
    pub(super) environment: BTreeMap<String, String>,
    /// For an interpreter that exits with 0 after an error.
    #[serde(default)]
    pub(super) stderr_is_error: bool,
    pub(super) install: Option<String>,
}

impl Language {
    /// The programs that must be installed.
    pub(super) fn needs(&self) -> Vec<&String> {
        if !self.needs.is_empty() {
            return self.needs.iter().collect();
        }
        let programs = self.compile.first().into_iter().chain(self.run.first());
        programs.filter(|name| !name.contains('{')).collect()
    }

    /// The name that the code is run under. An entry's own file name never reaches a command.
    pub(super) fn file_name(&self, code: &[u8]) -> String {
        let named = self.stem.as_ref().and_then(|pattern| {
            let code = String::from_utf8_lossy(code);
            let found = Regex::new(pattern).ok()?.captures(&code)?.get(1)?.as_str();
            let is_plain = |c: char| c.is_alphanumeric() || c == '_';
            (found.len() < 100 && found.chars().all(is_plain)).then(|| found.to_owned())
        });
        let extension = self.extensions.first().map_or("txt", String::as_str);
        format!("{}.{extension}", named.as_deref().unwrap_or("Main"))
    }

    fn fault(&self) -> Option<String> {
        if self.run.is_empty() {
            return Some("`run` is empty".into());
        }
        let is_bare = |text: &String| !text.is_empty() && !text.contains(['.', '/']);
        if !self.extensions.iter().all(is_bare) {
            return Some("write each of `extensions` without a dot, as \"lua\"".into());
        }
        let error = Regex::new(self.stem.as_ref()?).err()?;
        Some(format!("`stem` is no regular expression: {error}"))
    }
}

/// Earlier ones win.
#[derive(Clone, Debug)]
pub struct Languages(Vec<Language>);

impl Languages {
    pub fn built_in() -> Self {
        let languages = toml::from_str(BUILT_IN)
            .ok()
            .and_then(|table| checked(table).ok());
        Self(languages.expect("the built-in languages are tested"))
    }

    /// The built-in languages, under those of `file` or else of the user's own `languages.toml`.
    /// That is never looked for beside a challenge, where a submission could plant one.
    pub fn load(file: Option<&Path>) -> Result<Self, Error> {
        let own = || user_file().filter(|path| path.exists());
        let Some(path) = file.map(Path::to_owned).or_else(own) else {
            return Ok(Self::built_in());
        };
        let read = checked(file::parse(&path, |text| {
            let document = toml_file::Document(text);
            document.read(document.table()?)
        })?);
        let mut languages = read.map_err(|fault| Error::new(fault).in_file(&path))?;
        languages.extend(Self::built_in().0);
        Ok(Self(languages))
    }

    /// By the name that an entry declares or, if it declares none, by its extension.
    pub fn find(&self, declared: Option<&str>, extension: &str) -> Option<&Language> {
        let by_extension = |wanted: &str| {
            let has = |known: &String| known.eq_ignore_ascii_case(wanted);
            self.0.iter().find(|known| known.extensions.iter().any(has))
        };
        let Some(declared) = declared else {
            return by_extension(extension);
        };
        let is_same = |name: &String| {
            let squashed = |text: &str| text.replace(' ', "").to_lowercase();
            squashed(name) == squashed(declared)
        };
        let is_named =
            |known: &&Language| is_same(&known.name) || known.aliases.iter().any(is_same);
        self.0
            .iter()
            .find(is_named)
            .or_else(|| by_extension(declared))
    }

    /// The name to report: a known language's own, else what was declared, else the extension.
    pub fn name(&self, declared: Option<&str>, extension: &str) -> String {
        match (self.find(declared, extension), declared) {
            (Some(language), _) => language.name.clone(),
            (None, Some(declared)) => declared.to_owned(),
            (None, None) if extension.is_empty() => "unknown".to_owned(),
            (None, None) => extension.to_owned(),
        }
    }
}

fn user_file() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.config_dir().join("antgolf").join("languages.toml"))
}

fn checked(table: BTreeMap<String, Language>) -> Result<Vec<Language>, String> {
    let checked = |(name, language): (String, Language)| match language.fault() {
        Some(fault) => Err(format!("in [{name}], {fault}")),
        None => Ok(Language { name, ..language }),
    };
    table.into_iter().map(checked).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_declared_name_wins_over_the_extension() {
        let languages = Languages::built_in();
        assert_eq!(languages.name(None, "PL"), "Perl");
        assert_eq!(languages.name(Some("swi-prolog"), "pl"), "Prolog");
        assert_eq!(languages.name(Some("python3"), "txt"), "Python");
        assert_eq!(languages.name(Some("Python 2"), "py"), "Python 2");
        assert!(languages.find(Some("Python 2"), "py").is_none());
        assert_eq!(languages.name(None, "jelly"), "jelly");
    }
}
