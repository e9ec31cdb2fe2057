//! Puts what `program::editor` knows into the protocol's shapes.
//!
//! Every request's function takes the cursor's offset, which is 0 if the request has no position.

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionTextEdit, Diagnostic, DiagnosticSeverity,
    MarkupKind, Position, Range, TextDocumentSyncKind, TextEdit,
};
use serde_json::{Value, json};

use super::buffer::Buffer;
use crate::cli::fmt;
use crate::program::editor::{self, Completion, Highlight};
use crate::program::{Program, Spelling};
use crate::report::commands;
use crate::report::text::{counted, cut, printable};

/// The standard token types, which every theme has colours for. An error is underlined instead.
const TOKEN_TYPES: [(Highlight, &str); 8] = [
    (Highlight::Number, "number"),
    (Highlight::String, "string"),
    (Highlight::Constant, "enumMember"),
    (Highlight::Command, "function"),
    (Highlight::Modifier, "macro"),
    (Highlight::Keyword, "keyword"),
    (Highlight::Comment, "comment"),
    (Highlight::Name, "variable"),
];
const LONGEST_HINT: usize = 60;

pub fn introduction() -> Value {
    let legend = json!({"tokenTypes": TOKEN_TYPES.map(|it| it.1), "tokenModifiers": []});
    json!({
        "serverInfo": {"name": "antgolf", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "textDocumentSync": {"openClose": true, "change": TextDocumentSyncKind::FULL},
            "completionProvider": {"triggerCharacters": ["\\"]},
            "hoverProvider": true,
            "semanticTokensProvider": {"legend": legend, "full": true},
            "documentFormattingProvider": true,
            "inlayHintProvider": true,
        },
    })
}

pub fn diagnostics(buffer: &Buffer) -> Vec<Diagnostic> {
    let errors = buffer.document().compile().err().into_iter().flatten();
    let shown = errors.map(|error| Diagnostic {
        range: buffer.range(&error.span),
        severity: Some(DiagnosticSeverity::ERROR),
        source: Some("antgolf".into()),
        message: printable(&match error.help {
            Some(help) => format!("{}; {help}", error.message),
            None => error.message,
        }),
        ..Diagnostic::default()
    });
    shown.collect()
}

pub fn completion(buffer: &Buffer, cursor: usize) -> Option<Value> {
    let document = buffer.document();
    let (span, choices) = editor::complete(&document, cursor)?;
    let is_escaped = document.text[span.clone()].starts_with('\\');
    let item = |choice: &Completion| {
        let edit = TextEdit::new(buffer.range(&span), choice.text(buffer.spelling).into());
        CompletionItem {
            label: choice.name.clone(),
            kind: Some(match choice.glyphs.is_empty() {
                true => CompletionItemKind::VARIABLE,
                false => CompletionItemKind::FUNCTION,
            }),
            detail: Some(
                format!("{}  {}", choice.glyphs, choice.summary)
                    .trim_start()
                    .into(),
            ),
            // An editor matches this against all that the edit replaces.
            filter_text: match choice.alias {
                Some(_) => Some(document.text[span.clone()].into()),
                None => is_escaped.then(|| format!("\\{}", choice.name)),
            },
            text_edit: Some(CompletionTextEdit::Edit(edit)),
            ..CompletionItem::default()
        }
    };
    Some(json!(choices.iter().map(item).collect::<Vec<_>>()))
}

pub fn hover(buffer: &Buffer, cursor: usize) -> Option<Value> {
    let (span, subject) = editor::hover(&buffer.document(), cursor)?;
    let contents =
        json!({"kind": MarkupKind::Markdown, "value": commands::text::markdown(&subject)});
    Some(json!({"contents": contents, "range": buffer.range(&span)}))
}

pub fn highlights(buffer: &Buffer, _: usize) -> Option<Value> {
    let document = buffer.document();
    let (mut data, mut last) = (Vec::new(), Position::default());
    for (span, highlight) in editor::highlight(&document) {
        let Some(kind) = TOKEN_TYPES.iter().position(|it| it.0 == highlight) else {
            continue;
        };
        // A token may not run over a line's end.
        let mut offset = span.start;
        for line in document.text[span].split(['\n', '\r']) {
            let Range { start, end } = buffer.range(&(offset..offset + line.len()));
            offset += line.len() + 1;
            if start != end {
                let before = if start.line == last.line {
                    last.character
                } else {
                    0
                };
                let length = end.character - start.character;
                data.extend([
                    start.line - last.line,
                    start.character - before,
                    length,
                    kind as u32,
                    0,
                ]);
                last = start;
            }
        }
    }
    Some(json!({"data": data}))
}

pub fn formatting(buffer: &Buffer, _: usize) -> Option<Value> {
    if buffer.spelling != Spelling::Words {
        return None;
    }
    let (text, is_changed) = fmt::formatted(buffer.saved.as_bytes()).ok()?;
    let mut end = buffer.position(usize::MAX);
    if buffer.saved.ends_with('\n') {
        end = Position::new(end.line + 1, 0);
    }
    let edit = TextEdit::new(Range::new(Position::default(), end), text);
    Some(json!(Vec::from_iter(is_changed.then_some(edit))))
}

/// Shows the byte count and the program's other spelling, as a hint after the last line.
pub fn byte_count(buffer: &Buffer, _: usize) -> Option<Value> {
    let document = buffer.document();
    let hint = |program: Program| {
        let other = match buffer.spelling {
            Spelling::Words => program.glyphs().replace('\n', "⏎"),
            _ => program.words(),
        };
        let size = counted(program.score(), "byte", "bytes");
        json!({
            "position": buffer.position(document.text.trim_end_matches('\n').len()),
            "label": format!("{size}: {}", cut(&other, LONGEST_HINT)),
            "tooltip": other,
            "paddingLeft": true,
        })
    };
    Some(document.compile().map(hint).into_iter().collect())
}
