//! What a row needs in order to run code: its programs, its files, and a check of its keys.

use super::language::{Call, Language, SupportFile};
use super::template;

impl SupportFile {
    pub fn name(&self) -> &str {
        self.path.rsplit(['/', '\\']).next().unwrap_or_default()
    }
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

    /// The command that prints its version, which is empty if there is none.
    pub fn version_command(&self) -> Vec<String> {
        let usual = || {
            let program = self.needs().first().copied().cloned();
            let program = program.filter(|_| self.interpreter.is_empty());
            program.map_or(Vec::new(), |it| vec![it, "--version".into()])
        };
        self.version.clone().unwrap_or_else(usual)
    }

    /// Reads the files that the row names.
    pub(super) fn load(
        &mut self,
        read: impl Fn(&str) -> Result<String, String>,
    ) -> Result<(), String> {
        // A row that is like another may have commands of its own.
        if !self
            .run
            .iter()
            .chain(&self.compile)
            .any(|word| word == "{interpreter}")
        {
            self.interpreter.clear();
        }
        for call in self.calls.values_mut() {
            if let Some(path) = call
                .harness_file
                .as_ref()
                .filter(|_| call.harness.is_empty())
            {
                call.harness = read(path)?;
            }
        }
        let of_calls = self.calls.values_mut().flat_map(|call| &mut call.files);
        for file in self.files.iter_mut().chain(of_calls) {
            file.text = read(&file.path)?;
        }
        Ok(())
    }

    /// The code as its interpreter reads it. That is not UTF-8 if the code page is Latin-1.
    pub fn encoded(&self, code: &[u8], is_raw: bool) -> Vec<u8> {
        let is_latin_1 = self.code_page && self.latin_1 && !is_raw;
        is_latin_1
            .then(|| latin_1(code))
            .flatten()
            .unwrap_or_else(|| code.to_vec())
    }

    /// The row for a link whose site has this name for the language.
    pub fn version_of(&self, linked: &str) -> Option<&String> {
        let mut versions = self.versions.iter();
        versions
            .find(|(_, sign)| sign.is_in(linked))
            .map(|(name, _)| name)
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
        if self.interpreter.iter().any(Vec::is_empty) {
            return Some("a command in `interpreter` is empty".into());
        }
        for (name, call) in &self.calls {
            if let Err(fault) = template::check(&call.harness) {
                return Some(format!("the harness of `{name}` has {fault}"));
            }
        }
        let own = [
            ("stem", &self.stem),
            ("complaint", &self.complaint),
            ("noise", &self.noise),
            ("program", &self.program),
            ("reads-input", &self.reads_input),
            ("reads-arguments", &self.reads_arguments),
            ("inert-flags", &self.inert_flags),
            ("older", &self.older),
            ("unparsed", &self.unparsed),
            ("unloaded", &self.unloaded),
            ("too-deep", &self.too_deep),
            ("lists.noise", &self.lists.noise),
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
        let tables = [
            ("free-flags", &self.free_flags),
            ("versions", &self.versions),
            ("retry", &self.retry),
            ("doubts", &self.doubts),
        ];
        let tables = (tables.into_iter())
            .chain((self.calls.values()).map(|call| ("returns-when", &call.returns_when)));
        let mut patterns = (optional.filter_map(|(key, pattern)| Some((key, pattern.as_ref()?))))
            .chain(tables.flat_map(|(key, table)| table.values().map(move |it| (key, it))));
        patterns.find_map(|(key, pattern)| {
            let error = pattern.regex().err()?;
            Some(format!("`{key}` is no regular expression: {error}"))
        })
    }
}

/// UTF-8 text as Latin-1, if that has all of its characters.
pub fn latin_1(code: &[u8]) -> Option<Vec<u8>> {
    let characters = str::from_utf8(code).ok()?.chars();
    characters
        .map(|character| u8::try_from(character).ok())
        .collect()
}
