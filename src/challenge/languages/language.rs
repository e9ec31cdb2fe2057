//! One language's row, and its ways to call an entry. docs/languages.md explains each key.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::pattern::LazyRegex;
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
    /// The older row that a post may mean if it gives this name with no version.
    pub unversioned: Option<String>,
    /// The rows for other versions, each with a pattern for the name that a link gives it.
    pub versions: BTreeMap<String, LazyRegex>,
    /// The rows that `fit` may try second, each with a pattern for the names, links and errors that
    /// suggest it.
    pub retry: BTreeMap<String, LazyRegex>,

    /// If this matches the code, its first group names the source file.
    pub(super) stem: Option<LazyRegex>,
    /// The commands that `{interpreter}` may stand for, the likeliest first.
    pub interpreter: Vec<Vec<String>>,
    pub compile: Vec<String>,
    pub run: Vec<String>,
    pub(super) version: Option<Vec<String>>,
    /// These files are written beside the source.
    pub files: Vec<SupportFile>,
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

    /// Set this for an interpreter that exits with 0 after an error.
    pub stderr_is_error: bool,
    /// The first group picks the message out of the interpreter's error output.
    pub complaint: Option<LazyRegex>,
    /// Printed forms of falsy values, beyond those that every language has.
    pub falsy: Vec<String>,
    /// Those of the common falsy forms that are truthy by this language's own rules.
    pub truthy: Vec<String>,
    /// The one printed form that is truthy by this language's own rules.
    pub only_truthy: Option<String>,
    /// What the language prints around values.
    pub noise: Option<LazyRegex>,

    /// Matches code that is probably a whole program.
    pub program: Option<LazyRegex>,
    pub reads_input: Option<LazyRegex>,
    pub reads_arguments: Option<LazyRegex>,
    pub usual_flags: Vec<Vec<String>>,
    /// The groups match the parts of a posted flag that only say how the code is given or counted.
    pub inert_flags: Option<LazyRegex>,
    /// Flags that golfers take for granted, each with the code that needs it.
    pub free_flags: BTreeMap<String, LazyRegex>,
    /// Matches the language name or the link of an entry that was written for another
    /// implementation.
    pub older: Option<LazyRegex>,
    /// Why a failure may not be the entry's fault, each with the errors that show it.
    pub doubts: BTreeMap<String, LazyRegex>,
    /// Matches the errors of code that no version would accept.
    pub unparsed: Option<LazyRegex>,
    /// Matches errors that no input can cure, because the code does not load or compile.
    pub unloaded: Option<LazyRegex>,
    /// Matches the error of a recursion that goes too deep.
    pub too_deep: Option<LazyRegex>,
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
    /// What stands before, between and after the items of a printed list.
    pub prints: Option<[String; 3]>,
    /// What stands around a text in a printed list, if that is no usual quote.
    pub quote: Option<char>,
    /// Matches text in a printed list that is not an item.
    pub noise: Option<LazyRegex>,
    /// If any input is a list, all the inputs are wrapped in one more list.
    pub outer: bool,
    /// An item and a list of just that item cannot be told apart.
    pub lone: bool,
}

/// A file that a row names by its path.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub struct SupportFile {
    #[cfg_attr(not(feature = "native"), expect(dead_code))]
    pub(super) path: String,
    #[cfg_attr(not(feature = "native"), expect(dead_code))]
    pub text: String,
}

impl From<String> for SupportFile {
    fn from(path: String) -> Self {
        let text = String::new();
        Self { path, text }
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
    /// These files are written beside the source.
    pub files: Vec<SupportFile>,
    /// The harness can take one line of arguments after another.
    pub session: bool,
    pub flags: Vec<String>,
    /// The groups match the parts of the code, such as imports, that cannot stand inside an
    /// expression.
    pub lift: Option<LazyRegex>,
    /// Matches code on which this way is worth trying.
    pub when: Option<LazyRegex>,
    /// `fit` tries this way only after the others.
    pub rare: bool,
    /// Matches code whose function needs no name.
    pub anonymous: Option<LazyRegex>,
    /// The groups match the names of the functions that the code defines.
    pub names: Option<LazyRegex>,
    /// Look for names outside braces only.
    pub outermost: bool,
    pub types: Types,
    /// A list does not know its length, and an answer may be written through an argument.
    pub pointers: bool,
    pub returns: Vec<String>,
    /// Those of `returns` that suit only some code.
    pub returns_when: BTreeMap<String, LazyRegex>,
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
    /// For integers beyond 32 bits.
    pub long: Vec<String>,
    pub float: Vec<String>,
    pub character: Vec<String>,
    pub text: Vec<String>,
    /// In these, `$item` stands for the items' type, and `$Item` for its boxed form.
    pub list: Vec<String>,
    pub boxed: BTreeMap<String, String>,
}
