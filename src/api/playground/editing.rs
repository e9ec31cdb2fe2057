//! What the editor shows as a program is typed.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::display::spelled;
use super::offsets::Offsets;
use super::problems;
use crate::api::session::SourceText;
use crate::program::editor::{self, Document, Subject};
use crate::report::commands;
use crate::report::text::{counted, cut};
use crate::syntax::{Span, Token};

fn document(source: &SourceText) -> (Document<'_>, Offsets) {
    let document = Document::new(&source.code, source.spelling.into());
    (document, Offsets::new(&source.code))
}

pub fn analyse(source: &SourceText) -> Json {
    let (document, offsets) = document(source);
    let marks = editor::highlight(&document).into_iter();
    let marks = marks.map(|(span, kind)| offsets.place(&span, json!({ "kind": kind })));
    let compiled = document.compile();
    let problems = compiled.as_ref().err().into_iter().flatten();
    json!({
        "marks": marks.collect_vec(),
        "problems": problems.map(|it| problems::at_place(it, &source.code, &offsets)).collect_vec(),
        "program": compiled.as_ref().ok().map(spelled),
        "hasNotes": !document.tree.comments.is_empty()
            || document.tree.walk().any(|it| matches!(it.token, Token::Name { .. })),
    })
}

pub fn paste(source: &SourceText, pasted: Span) -> SourceText {
    let pasted = Offsets::new(&source.code).bytes(pasted);
    let (code, spelling) = editor::paste(&source.code, source.spelling.into(), pasted);
    let spelling = spelling.into();
    SourceText { code, spelling }
}

pub fn insert(source: &SourceText, selection: Span, code: &str) -> Json {
    let selection = Offsets::new(&source.code).bytes(selection);
    let (code, cursor) = editor::insert(&source.code, source.spelling.into(), selection, code);
    json!({"cursor": code[..cursor].encode_utf16().count(), "code": code})
}

pub fn complete(source: &SourceText, cursor: usize) -> Option<Json> {
    let (document, offsets) = document(source);
    let (span, choices) = editor::complete(&document, offsets.byte(cursor))?;
    let choices = choices.iter().map(|choice| {
        let mut json = json!(choice);
        json["text"] = json!(choice.text(document.spelling));
        json
    });
    Some(offsets.place(&span, json!({"choices": choices.collect_vec()})))
}

pub fn hover(source: &SourceText, cursor: usize) -> Option<Json> {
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
