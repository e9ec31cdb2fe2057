//! Ways in for the fuzz targets, to readers that are not public.

use std::path::Path;
use std::sync::LazyLock;

use super::import::Importer;
use crate::challenge::calling::{AnswerSource, OutputFormat};
use crate::challenge::languages::Languages;
use crate::challenge::{Entry, Facts, Options, toml_file};
use crate::error::Error;
use crate::judge::{AnswerReader, Ending, Printed};
use crate::thread::{Format, Thread};
use crate::value::Value;

static LANGUAGES: LazyLock<Languages> = LazyLock::new(Languages::built_in);

/// The name and the code of each entry that a thread gives, and the text of its keys.
pub fn import(text: &str, extension: &str) -> Vec<(String, Vec<u8>, String)> {
    let Ok(thread) = Thread::read(text, Format::of(extension, text)) else {
        return Vec::new();
    };
    let Ok(answers) = thread.answers(&LANGUAGES) else {
        return Vec::new();
    };
    // No entry is run, and the planned files are never written.
    let importer = Importer::<Error> {
        folder: Path::new("no such folder"),
        flags: Options::default(),
        languages: &LANGUAGES,
        fit: &|_, _| Ok(Vec::new()),
    };
    let planned = importer.plan(&thread, answers, |_, _| Ok(()));
    let (report, _) = planned.expect("a new folder has nothing that could be unreadable");
    let parts = |entry: Entry| {
        let keys = toml::to_string(&entry.facts).expect("plain values");
        let read: Facts = toml_file::parse(&keys).expect("its own keys");
        assert_eq!(read, entry.facts);
        (entry.name, entry.code, keys)
    };
    let entries = report.entries.into_iter();
    entries.map(|it| parts(it.placed.answer.entry)).collect()
}

/// What an entry printed, read in the `way`th way as an answer of the shape of `like`.
pub fn read_answer(output: &str, like: &str, way: u8) -> String {
    use OutputFormat::{Characters, Codes, Lines, Trimmed, Words};
    let outputs = [
        OutputFormat::Value,
        Words,
        Lines,
        Characters,
        Codes,
        Trimmed,
    ];
    let sources = [
        AnswerSource::Returned,
        AnswerSource::Printed,
        AnswerSource::Changed,
    ];
    let facts = Facts {
        output: outputs.get(usize::from(way & 7)).copied(),
        result: sources.get(usize::from(way >> 3 & 3)).copied(),
        ..Facts::default()
    };
    let reader = AnswerReader::new(
        &facts,
        LANGUAGES.named("R").filter(|_| way & 32 > 0),
        way & 64 > 0,
    );
    let printed = Printed::new(output.into(), Ending::Clean);
    reader
        .read(printed, &Value::from_input(like), way & 128 > 0)
        .output
}
