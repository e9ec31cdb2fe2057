//! One language's row, and its ways to call an entry. docs/languages.md explains each key.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::pattern::Pattern;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    pub aliases: Vec<String>,
    pub extensions: Vec<String>,
    /// Each character is one byte.
    pub code_page: bool,
    /// Its scores are not the size of its text, so entries are not counted.
    pub claim_only: bool,
    /// What an old post may mean by this name with no version after it.
    pub unversioned: Option<String>,

    /// Its first group, if found in the code, names the source file.
    pub(super) stem: Option<Pattern>,
    pub compile: Vec<String>,
    pub run: Vec<String>,
    pub(super) needs: Vec<String>,
    /// Arguments that make the interpreter print its own path, to get past a version manager.
    pub locate: Vec<String>,
    /// More paths to show in the sandbox. A final `*` stands for any ending.
    pub expose: Vec<String>,
    pub environment: BTreeMap<String, String>,
    pub install: Option<String>,
    /// A program that prints 1, which shows whether the language works here at all.
    pub hello: Option<String>,

    /// For an interpreter that exits with 0 after an error.
    pub stderr_is_error: bool,
    /// Printed forms of falsy values, beyond those that every language has.
    pub falsy: Vec<String>,
    /// Those of the common falsy forms that are truthy by this language's own rules.
    pub truthy: Vec<String>,
    /// What the language prints around values.
    pub noise: Option<Pattern>,

    /// Found in code that is probably a whole program.
    pub program: Option<Pattern>,
    pub usual_flags: Vec<Vec<String>>,
    /// Flags that golfers take for granted, each with the code that needs it.
    pub free_flags: BTreeMap<String, Pattern>,
    pub calls: BTreeMap<String, Call>,
}

/// A way to run code other than as it stands.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Call {
    pub takes: Takes,
    /// The source that is run in the code's place.
    pub harness: String,
    pub flags: Vec<String>,
    /// Its groups are the parts of the code that cannot stand inside an expression.
    pub lift: Option<Pattern>,
    /// Found in code on which this way is worth trying.
    pub when: Option<Pattern>,
    /// Found in code whose function needs no name.
    pub anonymous: Option<Pattern>,
    /// Its groups are the functions that the code defines.
    pub names: Option<Pattern>,
    /// Look for names outside braces only.
    pub outermost: bool,
    pub types: Types,
    pub returns: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Takes {
    /// Standard input or arguments, as a whole program does.
    #[default]
    Input,
    Parameters,
    /// One call for each input.
    Curried,
}

/// The types that a value of each shape may have, the likeliest first.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Types {
    pub integer: Vec<String>,
    /// Beyond 32 bits.
    pub long: Vec<String>,
    pub float: Vec<String>,
    pub character: Vec<String>,
    pub text: Vec<String>,
    /// With `$item` for the items' type, or `$Item` for its boxed form.
    pub list: Vec<String>,
    pub boxed: BTreeMap<String, String>,
}

impl Call {
    pub fn is_typed(&self) -> bool {
        !self.types.integer.is_empty()
    }
}

impl Language {
    /// The programs that must be installed.
    pub fn needs(&self) -> Vec<&String> {
        if !self.needs.is_empty() {
            return self.needs.iter().collect();
        }
        let programs = self.compile.first().into_iter().chain(self.run.first());
        programs.filter(|name| !name.contains('{')).collect()
    }

    pub fn extension(&self) -> &str {
        self.extensions.first().map_or("txt", String::as_str)
    }

    /// The name that the code is run under. An entry's own file name never reaches a command.
    pub fn file_name(&self, code: &[u8]) -> String {
        let named = self.stem.as_ref().and_then(|stem| {
            let code = String::from_utf8_lossy(code);
            let found = stem.groups(&code).first()?.as_str();
            let is_plain = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
            (found.len() < 100 && found.chars().all(is_plain)).then(|| found.to_owned())
        });
        format!(
            "{}.{}",
            named.as_deref().unwrap_or("Main"),
            self.extension()
        )
    }

    pub(super) fn fault(&self) -> Option<String> {
        if self.run.is_empty() && !self.code_page {
            return Some("`run` is empty".into());
        }
        let is_bare = |text: &String| !text.is_empty() && !text.contains(['.', '/', '\\']);
        if !self.extensions.iter().all(is_bare) {
            return Some("write each of `extensions` without a dot, as \"lua\"".into());
        }
        let own = [
            ("stem", &self.stem),
            ("noise", &self.noise),
            ("program", &self.program),
        ];
        let of_calls = self.calls.values().flat_map(|call| {
            [
                ("lift", &call.lift),
                ("when", &call.when),
                ("anonymous", &call.anonymous),
                ("names", &call.names),
            ]
        });
        let optional = own.into_iter().chain(of_calls);
        let mut patterns = (optional.filter_map(|(key, pattern)| Some((key, pattern.as_ref()?))))
            .chain(self.free_flags.values().map(|it| ("free-flags", it)));
        patterns.find_map(|(key, pattern)| {
            let error = pattern.regex().err()?;
            Some(format!("`{key}` is no regular expression: {error}"))
        })
    }
}
