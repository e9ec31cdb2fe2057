//! One language's row, and its ways to call an entry. docs/languages.md explains each key.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::pattern::Pattern;
use super::template;
use crate::challenge::calling::InputMethod;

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
    /// The interpreter reads its source as bytes, so a post may count a character as one.
    pub latin_1: bool,
    /// What an old post may mean by this name with no version after it.
    pub unversioned: Option<String>,
    /// Other rows of this name, each with the links that are to it.
    pub versions: BTreeMap<String, Pattern>,
    /// Rows to try second, each with the names, links and errors that point to it.
    pub retry: BTreeMap<String, Pattern>,

    /// Its first group, if found in the code, names the source file.
    pub(super) stem: Option<Pattern>,
    /// The commands that `{interpreter}` may stand for, the likeliest first.
    pub interpreter: Vec<Vec<String>>,
    pub compile: Vec<String>,
    pub run: Vec<String>,
    pub(super) version: Option<Vec<String>>,
    /// Put beside the source.
    pub files: Vec<File>,
    /// The interpreter can take one line of arguments after another.
    pub session: bool,
    pub(super) needs: Vec<String>,
    /// Arguments that make the interpreter print its own path, to get past a version manager.
    pub locate: Vec<String>,
    /// More paths to show in the sandbox. A final `*` stands for any ending.
    pub expose: Vec<String>,
    pub environment: BTreeMap<String, String>,
    pub install: Option<String>,
    /// A program that prints 1, which shows whether the language works here at all.
    pub hello: Option<String>,

    /// Where a program's inputs go, unless its entry says.
    pub input: Option<InputMethod>,
    /// Set if the interpreter reads each input as a value.
    pub values: Option<Values>,
    pub lists: Lists,

    /// For an interpreter that exits with 0 after an error.
    pub stderr_is_error: bool,
    /// Its first group is the message in what the interpreter says of an error.
    pub complaint: Option<Pattern>,
    /// Printed forms of falsy values, beyond those that every language has.
    pub falsy: Vec<String>,
    /// Those of the common falsy forms that are truthy by this language's own rules.
    pub truthy: Vec<String>,
    /// The one printed form that is truthy by this language's own rules.
    pub only_truthy: Option<String>,
    /// What the language prints around values.
    pub noise: Option<Pattern>,

    /// Found in code that is probably a whole program.
    pub program: Option<Pattern>,
    pub reads_input: Option<Pattern>,
    pub reads_arguments: Option<Pattern>,
    pub usual_flags: Vec<Vec<String>>,
    /// Its groups are the parts of a posted flag that only say how the code is given or counted.
    pub inert_flags: Option<Pattern>,
    /// Flags that golfers take for granted, each with the code that needs it.
    pub free_flags: BTreeMap<String, Pattern>,
    /// Found in the name or the link of an entry for another implementation than the one here.
    pub older: Option<Pattern>,
    /// Why a failure may not be the entry's fault, each with the errors that show it.
    pub doubts: BTreeMap<String, Pattern>,
    /// Found in the errors of code that no version would accept.
    pub unparsed: Option<Pattern>,
    /// Found in the errors that no input can mend, as the code does not load or compile.
    pub unloaded: Option<Pattern>,
    /// Found in the error of a recursion that goes too deep.
    pub too_deep: Option<Pattern>,
    pub calls: BTreeMap<String, Call>,
}

/// How an interpreter that reads values wants text.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Values {
    Quoted,
    Bare,
}

/// A language's notation for lists.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lists {
    /// What stands before, between and after the items of an input.
    pub takes: Option<[String; 3]>,
    /// The same of what is printed.
    pub prints: Option<[String; 3]>,
    /// What stands around a text in a printed list, if that is no usual quote.
    pub quote: Option<char>,
    /// What is printed within a list, and is no item.
    pub noise: Option<Pattern>,
    /// Where any input is a list, they all go in one more.
    pub outer: bool,
    /// An item and a list of just that item cannot be told apart.
    pub lone: bool,
}

/// A file that a row names by its path.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub struct File {
    pub(super) path: String,
    pub text: String,
}

impl From<String> for File {
    fn from(path: String) -> Self {
        let text = String::new();
        Self { path, text }
    }
}

impl File {
    pub fn name(&self) -> &str {
        self.path.rsplit(['/', '\\']).next().unwrap_or_default()
    }
}

/// A way to run code other than as it stands.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Call {
    pub takes: Takes,
    /// The source that is run in the code's place.
    pub harness: String,
    pub(super) harness_file: Option<String>,
    /// Put beside the source.
    pub files: Vec<File>,
    /// The harness can take one line of arguments after another.
    pub session: bool,
    pub flags: Vec<String>,
    /// Its groups are the parts of the code that cannot stand inside an expression.
    pub lift: Option<Pattern>,
    /// Found in code on which this way is worth trying.
    pub when: Option<Pattern>,
    /// Worth trying only after the other ways.
    pub rare: bool,
    /// Found in code whose function needs no name.
    pub anonymous: Option<Pattern>,
    /// Its groups are the functions that the code defines.
    pub names: Option<Pattern>,
    /// Look for names outside braces only.
    pub outermost: bool,
    pub types: Types,
    /// A list does not know its length, and an answer may be written through an argument.
    pub pointers: bool,
    pub returns: Vec<String>,
    /// Those of `returns` that suit only some code.
    pub returns_when: BTreeMap<String, Pattern>,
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

    /// The code as its interpreter reads it. Where the code page is Latin-1, that is no UTF-8.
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
        .map(|character| character.try_into().ok())
        .collect()
}
