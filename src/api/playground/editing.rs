//! What the editor shows as a program is typed.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::shown::{Offsets, spelled};
use crate::program::editor::{self, Document, Subject};
use crate::program::{Program, Spelling};
use crate::report::commands;
use crate::report::link::{Source, Written};
use crate::report::text::{counted, cut};

fn document(source: &Source) -> (Document<'_>, Offsets) {
    let document = Document::new(&source.code, source.spelling.into());
    (document, Offsets::new(&source.code))
}

pub fn analyse(source: &Source) -> Json {
    let (document, offsets) = document(source);
    let marks = editor::highlight(&document).into_iter();
    let marks = marks.map(|(span, kind)| offsets.place(&span, json!({ "kind": kind })));
    let compiled = document.compile();
    let problems = compiled.as_ref().err().into_iter().flatten();
    json!({
        "marks": marks.collect_vec(),
        "problems": problems.map(|it| offsets.problem(it)).collect_vec(),
        "program": compiled.as_ref().ok().map(spelled),
    })
}

/// The spelling that pasted code is plainly in. Most text is a program as glyphs, so a name or a
/// comment decides for words, and words with a slip in them are not taken for glyphs.
pub fn spelling_of(code: &str) -> Option<Written> {
    let is_name = |word: &str| {
        word.len() > 1
            && editor::completions_of(word)
                .iter()
                .any(|it| it.name == word)
    };
    let has_names = code.split_whitespace().take(100).any(is_name);
    let compiles = |spelling| Program::compile(code, spelling).is_ok();
    match compiles(Spelling::Words) {
        true => has_names.then_some(Written::Words),
        false => {
            let is_slip = has_names && code.is_ascii();
            (!is_slip && compiles(Spelling::Glyphs)).then_some(Written::Glyphs)
        }
    }
}

pub fn complete(source: &Source, cursor: usize) -> Option<Json> {
    let (document, offsets) = document(source);
    let (span, choices) = editor::complete(&document, offsets.byte(cursor))?;
    let choices = choices.iter().map(|choice| {
        let mut json = json!(choice);
        json["text"] = json!(choice.text(document.spelling));
        json
    });
    Some(offsets.place(&span, json!({"choices": choices.collect_vec()})))
}

pub fn hover(source: &Source, cursor: usize) -> Option<Json> {
    const WIDEST: usize = 200;
    let (document, offsets) = document(source);
    let (span, subject) = editor::hover(&document, offsets.byte(cursor))?;
    let shown = match subject {
        Subject::Command(command) => json!({"command": commands::to_json(command)}),
        Subject::Syntax(text) => json!({ "text": text }),
        Subject::Literal { words, glyphs } => {
            let size = counted(glyphs.chars().count(), "byte", "bytes");
            json!({"text": size, "literal": [cut(&words, WIDEST), cut(&glyphs, WIDEST)]})
        }
    };
    Some(offsets.place(&span, shown))
}
