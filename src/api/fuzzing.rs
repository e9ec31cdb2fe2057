//! Ways in for the fuzz targets, to readers that are not public.

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;

use crate::challenge::calling::{Output, Source};
use crate::challenge::languages::Languages;
use crate::challenge::{Facts, Options};
use crate::judge::{Ending, Printed, Reader};
use crate::thread::{self, Format, Thread, question};
use crate::value::Value;

static LANGUAGES: LazyLock<Languages> = LazyLock::new(Languages::built_in);

/// The name and the code of each entry that a thread gives, and the text of its keys.
pub fn import(text: &str, extension: &str) -> Vec<(String, Vec<u8>, String)> {
    let Ok(thread) = Thread::read(text, Format::of(extension, text)) else {
        return Vec::new();
    };
    if let Some(post) = &thread.question {
        question::table(post, &thread.tags, &Options::default());
    }
    let answers = thread
        .answers(&LANGUAGES)
        .into_iter()
        .flatten()
        .flatten()
        .collect();
    let placed = thread::place(
        answers,
        Vec::new(),
        HashSet::new(),
        Path::new(""),
        &LANGUAGES,
    );
    let parts = |entry: crate::challenge::Entry| {
        let keys = toml::to_string(&entry.facts).expect("plain values");
        let read: Facts = crate::challenge::toml_file::parse(&keys).expect("its own keys");
        assert_eq!(read, entry.facts);
        (entry.name, entry.code, keys)
    };
    placed
        .into_iter()
        .map(|placed| parts(placed.answer.entry))
        .collect()
}

/// What an entry printed, read in the `way`th way as an answer of the shape of `like`.
pub fn read_answer(output: &str, like: &str, way: u8) -> String {
    use Output::{Characters, Codes, Lines, Trimmed, Words};
    let outputs = [Output::Value, Words, Lines, Characters, Codes, Trimmed];
    let sources = [Source::Returned, Source::Printed, Source::Changed];
    let facts = Facts {
        output: outputs.get(usize::from(way & 7)).copied(),
        result: sources.get(usize::from(way >> 3 & 3)).copied(),
        ..Facts::default()
    };
    let reader = Reader::new(
        &facts,
        LANGUAGES.named("R").filter(|_| way & 32 > 0),
        way & 64 > 0,
    );
    let printed = Printed::new(output.into(), Ending::Clean);
    reader
        .read(printed, &Value::from_input(like), way & 128 > 0)
        .output
}
