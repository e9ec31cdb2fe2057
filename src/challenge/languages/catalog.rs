//! The list of languages, and finding an entry's among them.

use include_dir::{Dir, include_dir};
use toml::de::DeTable;

use super::language::Language;
use super::names;
use super::rows::read;
use crate::challenge::calling::UNKNOWN_CALL;
use crate::challenge::entry::Entry;
use crate::challenge::toml_file::TomlDocument;
use crate::error::Error;

/// Each `.toml` here holds rows, and the folders hold their harnesses.
static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/challenge/languages/built_in");

fn built_in_rows() -> DeTable<'static> {
    let files = BUILT_IN
        .files()
        .filter(|it| it.path().extension() == Some("toml".as_ref()));
    let texts = files.filter_map(include_dir::File::contents_utf8);
    let rows = |text| {
        TomlDocument::new(text)
            .table()
            .expect("the built-in languages are tested")
    };
    texts.flat_map(rows).collect()
}

fn built_in_file(path: &str) -> Option<String> {
    Some(
        BUILT_IN
            .get_file(path)?
            .contents_utf8()?
            .replace("\r\n", "\n"),
    )
}

/// All known languages. Where two have the same name or extension, the earlier one wins.
#[derive(Clone, Debug)]
pub struct Languages(Vec<Language>);

impl Languages {
    pub fn built_in() -> Self {
        let file = |path: &str| built_in_file(path).ok_or_else(|| path.to_owned());
        let rows = read(
            &TomlDocument::new(""),
            &built_in_rows(),
            &DeTable::new(),
            file,
        );
        Self(rows.expect("the built-in languages are tested"))
    }

    /// The built-in languages, under those of a `languages.toml`. `file` reads what that names.
    pub fn under(text: &str, file: impl Fn(&str) -> Result<String, Error>) -> Result<Self, Error> {
        // An inherited key names a built-in file.
        let file = |path: &str| match built_in_file(path).filter(|_| !text.contains(path)) {
            Some(built_in) => Ok(built_in),
            None => file(path).map_err(|error| error.to_string()),
        };
        let document = TomlDocument::new(text);
        let mut own = read(&document, &document.table()?, &built_in_rows(), file)?;
        let Self(built_in) = Self::built_in();
        for language in &mut own {
            let twin = named(&built_in, &language.name);
            language.code_page |= twin.is_some_and(|twin| twin.code_page);
            if let Some(fault) = language.fault() {
                return Err(Error::new(format!("in [{}], {fault}", language.name)));
            }
        }
        own.extend(built_in);
        Ok(Self(own))
    }

    /// The languages that have a command to run, once each.
    pub fn runnable(&self) -> impl Iterator<Item = &Language> {
        let is_first = |it: &&Language| {
            self.named(&it.name)
                .is_some_and(|first| std::ptr::eq(first, *it))
        };
        self.0
            .iter()
            .filter(|it| !it.run.is_empty())
            .filter(is_first)
    }

    /// The arguments that make a program print its own path, from the first row that starts it.
    pub fn locate(&self, program: &str) -> &[String] {
        let starts_it = |it: &&Language| {
            let mut commands = it.interpreter.iter().chain([&it.run]);
            commands.any(|words| words.first().is_some_and(|first| first == program))
        };
        let mut rows = self.0.iter().filter(starts_it);
        rows.find(|it| !it.locate.is_empty())
            .map_or(&[], |it| &it.locate)
    }

    /// Finds a language by its name as people write it, such as `Python 3.8 (pre-release)`.
    pub fn named(&self, name: &str) -> Option<&Language> {
        named(&self.0, name)
    }

    /// Finds the language that an entry declares or, if it declares none, the one for its
    /// extension.
    pub fn of(&self, entry: &Entry) -> Option<&Language> {
        let by_extension = |wanted: &str| {
            let has = |known: &String| known.eq_ignore_ascii_case(wanted);
            self.0.iter().find(|known| known.extensions.iter().any(has))
        };
        match &entry.facts.language {
            _ if entry.is_antgolf() => None,
            Some(declared) => self.named(declared).or_else(|| by_extension(declared)),
            None => by_extension(&entry.extension),
        }
    }

    /// The language of this name, unless the name gives a version.
    pub fn unversioned(&self, name: &str) -> Option<&Language> {
        let (language, declared) = (self.named(name)?, names::squashed(name));
        let rest = declared.replacen(&names::squashed(&language.name), "", 1);
        (!rest.contains(char::is_numeric)).then_some(language)
    }

    /// An answer that was imported before its language was supported is a `.txt` file with no
    /// calling keys. This gives a copy of such an entry whose call is marked unknown.
    pub fn as_unfitted(&self, entry: &Entry) -> Option<Entry> {
        let facts = &entry.facts;
        let is_older = entry.extension == "txt" && self.of(entry)?.extension() != "txt";
        (is_older && facts.claimed.is_some() && *facts == facts.uncalled()).then(|| {
            let mut unfitted = entry.clone();
            unfitted.facts.call = Some(UNKNOWN_CALL.into());
            unfitted
        })
    }

    /// The name to report: a known language's own, else what the entry says.
    pub fn name(&self, entry: &Entry) -> String {
        self.of(entry)
            .map_or(entry.language(), |language| &language.name)
            .to_owned()
    }

    /// Whether only the author's word gives the entry's size.
    pub fn is_claim_only(&self, entry: &Entry) -> bool {
        entry.facts.claim_only || self.of(entry).is_some_and(|it| it.claim_only)
    }

    /// `None` for an entry that is not counted, or Antgolf source that has no spelling in bytes.
    pub fn bytes(&self, entry: &Entry) -> Option<usize> {
        if self.is_claim_only(entry) {
            return None;
        }
        let has_code_page = !entry.facts.raw && self.of(entry).is_some_and(|it| it.code_page);
        match (entry.counted().ok()?, has_code_page) {
            (code, true) if let Ok(text) = str::from_utf8(code) => Some(text.chars().count()),
            (code, _) => Some(code.len()),
        }
    }
}

fn named<'a>(languages: &'a [Language], name: &str) -> Option<&'a Language> {
    let exactly = |form: &String| {
        let is_same = |known: &String| names::squashed(known) == *form;
        (languages.iter()).find(|known| is_same(&known.name) || known.aliases.iter().any(is_same))
    };
    exactly(&names::squashed(name)).or_else(|| names::ever_shorter(name).iter().find_map(exactly))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn under(text: &str) -> Result<Languages, Error> {
        Languages::under(text, |path| Ok(format!("«code» from {path}")))
    }

    #[test]
    fn a_call_is_added_to_the_built_in_ones() {
        for like in ["", "[Python]\nlike = 'Python'\n"] {
            let text = format!("{like}[Python.calls.mine]\nharness-file = 'mine.py'");
            let languages = under(&text).unwrap();
            let calls = &languages.named("Python").unwrap().calls;
            assert_eq!(calls["mine"].harness, "«code» from mine.py");
            assert!(calls["function"].harness.contains("ast"));
        }
    }

    #[test]
    fn a_mistyped_blank_is_an_error_in_the_row() {
        let error = under("[Ruby.calls.mine]\nharness = '«if function|«cod»»'").unwrap_err();
        assert!(
            error.message.contains("[Ruby]") && error.message.contains("`code`"),
            "{error}"
        );
    }

    #[test]
    fn every_built_in_row_is_sound() {
        for language in Languages::built_in().0 {
            assert_eq!(language.fault(), None, "{}", language.name);
        }
    }

    #[test]
    fn languages_are_known_as_people_name_them() {
        let languages = Languages::built_in();
        let cases = "Java 8=Java|Java (OpenJDK 8)=Java|Java8=Java|Python 3.8 (pre-release)=Python|\
            Python3=Python|Python 3 + numpy=Python|Python=Python|Python 2.7=Python 2|Python2=Python 2|\
            Python (2.7)=Python 2|Python 2 (PyPy)=Python 2|Python 2/3=Python 2|C (clang)=C|C99=C|\
            C/C++=C|C gcc=C|GNU C=C|C++=C++|C++14 (gcc)=C++|C++ (clang)=C++|Perl 5.10=Perl|Perl 6=Raku|\
            Perl6 (Rakudo)=Raku|Javascript ES6=JavaScript|JavaScript (V8)=JavaScript|ES6=JavaScript|\
            Node.js 12=JavaScript|05AB1E (legacy)=05AB1E (legacy)|Japt v2.0a0=Japt 2|Thunno=Thunno|Vyxal 2.4.1=Vyxal|APL(NARS)=APL|Dyalog APL=APL|Vyxal 3=Vyxal 3|\
            APL (Dyalog Unicode)=APL|Haskell + hgl=Haskell|Bash + coreutils=Bash|Pure Bash=Bash|\
            Bash+GNU utilities=Bash|Powershell v2+=PowerShell|PowerShell Core 7=PowerShell|\
            GNU sed 4.2.2=sed|swi-prolog=Prolog|Retina 0.8.2=Retina|R=R|Ruby 1.9=Ruby|\
            POSIX awk=AWK|Bash script=Bash|JavaScript Shell=JavaScript|POSIX sh + tr=Bash|C shell=|\
            C#=C#|C# (.NET Core)=C#|C Sharp=C#|C--=|Objective-C=|Java Bytecode=|J=|Rust=|Racket=|Cubix=|/bin/sh=";
        for case in cases.split('|') {
            let (written, meant) = case.split_once('=').unwrap();
            let found = languages.named(written).map_or("", |it| &it.name);
            assert_eq!(found, meant, "{written}");
        }
    }

    #[test]
    fn a_row_takes_what_it_lacks_from_the_one_that_it_is_like() {
        let text = "[Python]\nlike = 'Python'\nrun = ['pypy3']\n[Jelly]\nrun = ['jelly']";
        let languages = under(text).unwrap();
        let python = languages.named("Python 3").unwrap();
        assert!(python.run == ["pypy3"] && python.calls["curried"].harness.contains("ast"));
        assert!(languages.named("Jelly").unwrap().code_page);
        let circle = under("[A]\nlike = 'B'\n[B]\nlike = 'A'").unwrap_err();
        assert!(circle.message.contains("circle"));
    }
}
