//! A program's text, with its tree.

use itertools::Itertools;

use crate::commands::VOCABULARY;
use crate::program::{Diagnostic, MAX_SOURCE_BYTES, Program, Spelling};
use crate::syntax::{self, Phrase, Token, Tree, byte_lexer, code_page, word_lexer};

pub struct Document<'a> {
    pub text: &'a str,
    /// Words or glyphs.
    pub spelling: Spelling,
    /// Empty for a text over the size limit.
    pub tree: Tree,
    /// The names that earlier lines have set.
    known: &'a [String],
}

impl<'a> Document<'a> {
    pub fn new(text: &'a str, spelling: Spelling) -> Self {
        Self::continuing(text, spelling, &[])
    }

    pub fn continuing(text: &'a str, spelling: Spelling, known: &'a [String]) -> Self {
        let tokens = match spelling {
            _ if text.len() > MAX_SOURCE_BYTES => Vec::new(),
            Spelling::Words => word_lexer::lex(text, &VOCABULARY, known),
            _ => {
                // Spaces in place of a character outside the code page keep the later spans right.
                let bytes = |character: char| match code_page::byte(character) {
                    Some(byte) => std::iter::repeat_n(byte, 1),
                    None => std::iter::repeat_n(b' ', character.len_utf8()),
                };
                let bytes: Vec<u8> = text.chars().flat_map(bytes).collect();
                let mut tokens = byte_lexer::lex(&bytes, &VOCABULARY);
                for (_, span) in &mut tokens {
                    span.end = text.ceil_char_boundary(span.end);
                }
                tokens
            }
        };
        Self {
            text,
            spelling,
            tree: syntax::parse(tokens),
            known,
        }
    }

    pub fn compile(&self) -> Result<Program, Vec<Diagnostic>> {
        Program::compile(self.text, self.spelling).map_err(|error| error.errors)
    }

    /// The names that have been set before the cursor.
    pub fn names(&self, cursor: usize) -> Vec<String> {
        let before = self.tree.walk().take_while(|it| it.span.end <= cursor);
        let set = before.filter_map(|phrase| match &phrase.token {
            Token::Name { name, is_set: true } => Some(name),
            _ => None,
        });
        self.known.iter().chain(set).unique().cloned().collect()
    }

    /// Words that reopen the blocks, and then the string, that this text leaves open. The REPL
    /// reads the next line after these words, so that it need not parse the earlier lines again.
    #[cfg(feature = "native")]
    pub fn left_open(&self) -> String {
        use crate::syntax::Literal;

        let is_open = |it: &&Phrase| it.closer.is_none();
        let last = self.tree.phrases.last().filter(is_open);
        let unfinished = std::iter::successors(last, |it| it.children.last().filter(is_open));
        let opener = |phrase: &Phrase| match &phrase.token {
            Token::Literal(Literal::Text(_)) if phrase.span.end == self.text.len() => {
                &self.text[phrase.span.start..][..1]
            }
            token if token.opens_block() => "block ",
            _ => "",
        };
        unfinished.map(opener).collect()
    }

    /// The phrase whose own token is at the cursor, or else is the last before it.
    pub fn phrase_before(&self, cursor: usize) -> Option<&Phrase> {
        (self.tree.walk().take_while(|it| it.span.start <= cursor)).last()
    }
}

/// Whether a command's name stands apart in the text, as it hardly would among glyphs.
pub fn has_names(text: &str) -> bool {
    let is_name = |word: &str| word.len() > 2 && VOCABULARY.by_name(word).is_some();
    let is_apart = |next: Option<char>| next.is_none_or(|c| c.is_whitespace() || "[],".contains(c));
    word_lexer::lex(text, &VOCABULARY, &[])
        .into_iter()
        .any(|(_, span)| {
            is_name(&text[span.clone()])
                && is_apart(text[..span.start].chars().next_back())
                && is_apart(text[span.end..].chars().next())
        })
}
