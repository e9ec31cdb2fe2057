//! From typed lines to requests: directives, and code with its continuation lines.

use super::directives;
use crate::commands::VOCABULARY;
use crate::program::editor::Document;
use crate::program::{MAX_SOURCE_BYTES, Names, Program, Spelling};
use crate::syntax::{Token, code_page, word_lexer};

pub enum Request {
    Code(String),
    /// A line that starts with a colon.
    Directive(String),
}

/// Code that has been typed and not yet run.
#[derive(Default)]
pub struct PendingCode {
    code: String,
    /// The openers of the blocks and the string that the code leaves open.
    open: String,
    /// The names set so far, by the program and by this code.
    names: Vec<String>,
}

impl PendingCode {
    /// Keeps a line of code for later. A directive comes back at once, after any code before it.
    pub fn feed(&mut self, line: &str, spelling: Spelling, known: &Names) -> Vec<Request> {
        let is_in_string = self.open.ends_with(['"', '\'']);
        if !is_in_string && directives::is_directive(line, spelling) {
            let directive = Request::Directive(line.trim().into());
            return self.take().into_iter().chain([directive]).collect();
        }
        self.names = self.names(known);
        self.code.extend([line, "\n"]);
        if spelling == Spelling::Words {
            let continued = glyphs_to_names(&format!("{}{line}\n", self.open), &self.names);
            let document = Document::continuing(&continued, spelling, &self.names);
            (self.open, self.names) = (document.left_open(), document.names(usize::MAX));
        }
        Vec::new()
    }

    /// The names that the next line may use. `known` are those that the program has set.
    pub fn names(&self, known: &Names) -> Vec<String> {
        if self.is_waiting() {
            self.names.clone()
        } else {
            known.known()
        }
    }

    pub fn is_waiting(&self) -> bool {
        !self.code.is_empty()
    }

    pub fn is_open(&self) -> bool {
        !self.open.is_empty() && self.code.len() <= MAX_SOURCE_BYTES
    }

    pub fn take(&mut self) -> Option<Request> {
        let code = std::mem::take(self).code;
        let code = code.trim_end_matches('\n').trim_start();
        (!code.is_empty()).then(|| Request::Code(code.into()))
    }
}

/// The name of the command that this one glyph stands for.
pub fn name_of_glyph(glyph: &str) -> Option<&'static str> {
    let mut words = VOCABULARY.words().filter(|word| !word.code.prefixed);
    let [byte] = code_page::from_glyphs(glyph).ok()?[..] else {
        return None;
    };
    words.find(|word| word.code.byte == byte).map(|it| it.name)
}

/// Replaces each glyph that stands alone among words by its name, so that `1 2 +` works.
pub fn glyphs_to_names(code: &str, names: &[String]) -> String {
    let (mut named, mut copied) = (String::new(), 0);
    let is_edge =
        |next: Option<char>, bracket| next.is_none_or(|c| c.is_whitespace() || c == bracket);
    for (token, span) in word_lexer::lex(code, &VOCABULARY, names) {
        if let Token::Error(_) = token
            && let Some(name) = code.get(span.clone()).and_then(name_of_glyph)
            && is_edge(code[..span.start].chars().next_back(), '[')
            && is_edge(code[span.end..].chars().next(), ']')
        {
            named.extend([&code[copied..span.start], name]);
            copied = span.end;
        }
    }
    named + &code[copied..]
}

/// Gives a hint if code that does not compile looks like the other spelling, or like no code.
pub fn likely_mistake(code: &str, spelling: Spelling) -> Option<&'static str> {
    let is_row = |line: &&str| {
        ["->", "=>", "→", " : ", "\t"]
            .iter()
            .any(|it| line.trim().contains(it))
    };
    if code.lines().filter(is_row).count() > 1 {
        return Some("if this is a table of cases, paste it after :table");
    }
    if ["help", "quit", "exit"].contains(&code.trim()) {
        return Some(":help lists what the REPL can do, and :quit leaves");
    }
    let is_symbol = |c: char| !c.is_ascii_alphanumeric() && !" \n-\"'[],.".contains(c);
    let is_dense = !code.contains(' ') && code.contains(char::is_uppercase);
    let (other, hint) = match spelling {
        Spelling::Words if !code.contains(is_symbol) && !is_dense => return None,
        Spelling::Words => (
            Spelling::Glyphs,
            "if this is golf code, switch with :glyphs",
        ),
        _ => (Spelling::Words, "if these are words, switch with :words"),
    };
    Program::compile(code, other).is_ok().then_some(hint)
}
