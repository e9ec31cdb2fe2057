//! A program's glyphs, cut into parts. Every glyph falls in exactly one.

use std::collections::HashMap;

use crate::commands::{self, VOCABULARY};
use crate::machine::{Action, Body};
use crate::program::Program;
use crate::program::names::{is_numbered, is_register};
use crate::syntax::{self, Phrase, Shape, Span, Token, Word, byte_lexer};

/// A literal is named by about this many characters.
const LITERAL_WIDTH: usize = 14;

pub struct ExplainedPart {
    /// Empty for a closer that was left off.
    pub glyphs: Span,
    pub depth: usize,
    pub words: String,
    pub role: Role,
    /// The trace's key for the instruction that this part ends with.
    pub key: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    Literal,
    Command(&'static Word),
    /// Sets or gets one of the program's own names.
    Name,
    /// Opens a block or a modifier, or a group if there is no word.
    Open(Option<&'static Word>),
    Divider,
    Close,
    Space,
}

#[derive(Default)]
struct Splitter<'a> {
    actions: HashMap<usize, &'a Action>,
    names: std::vec::IntoIter<Option<String>>,
    parts: Vec<ExplainedPart>,
    depth: usize,
    /// How far the glyphs have been handed out.
    reached: usize,
}

/// The program must have been compiled from bytes. `names` has one for each use of a register.
pub fn split(program: &Program, names: Vec<Option<String>>) -> Vec<ExplainedPart> {
    let glyphs = program.source();
    let mut splitter = Splitter {
        names: names.into_iter(),
        ..Splitter::default()
    };
    splitter.index(program.body());
    for phrase in &syntax::parse(byte_lexer::lex(program.bytes(), &VOCABULARY)).phrases {
        splitter.phrase(phrase, None);
    }
    if splitter.reached < glyphs.len() {
        splitter.add(glyphs.len(), "(nothing)".into(), Role::Space, None);
    }
    splitter.parts
}

impl<'a> Splitter<'a> {
    fn index(&mut self, body: &'a Body) {
        for instruction in &body.instructions {
            self.actions
                .insert(instruction.span.start, &instruction.action);
            if let Action::Call(call) = &instruction.action {
                call.operands.iter().for_each(|body| self.index(body));
            }
        }
    }

    fn add(&mut self, end: usize, words: String, role: Role, key: Option<usize>) {
        self.parts.push(ExplainedPart {
            glyphs: std::mem::replace(&mut self.reached, end)..end,
            depth: self.depth,
            words,
            role,
            key,
        });
    }

    /// `owner` is the block or the modifier that the phrase is directly in.
    fn phrase(&mut self, phrase: &Phrase, owner: Option<Shape>) {
        let (key, end) = (phrase.span.start, phrase.span.end);
        let word = match (&phrase.token, self.actions.get(&key).copied(), owner) {
            (token, Some(Action::Push(value)), _) => {
                let words = match token {
                    Token::Word(Word {
                        shape: Shape::Constant(literal),
                        name,
                        ..
                    }) if literal.len() > 4 => (*name).to_owned(),
                    _ => value.abridged(LITERAL_WIDTH),
                };
                return self.add(phrase.end(), words, Role::Literal, Some(key));
            }
            (Token::Divider, _, Some(Shape::Block(Some(divider)))) => {
                self.depth -= 1;
                self.add(end, divider.into(), Role::Divider, None);
                self.depth += 1;
                return;
            }
            (Token::Word(word), Some(action), _) => {
                let takes = match (word.shape, owner) {
                    // A modifier's operands do not feed one another.
                    (_, Some(Shape::Modifier(_))) => 0,
                    (Shape::Block(_), _) => commands::row(word).overloads[0].signature.len(),
                    _ => action.effect().takes,
                };
                if is_register(word)
                    && let Some(name) = self.names.next().flatten()
                {
                    // The register's number is no part of what was written.
                    let numbers = usize::from(is_numbered(word));
                    self.take_literals(numbers);
                    let words = self.take_literals(takes.saturating_sub(numbers)) + &name;
                    return self.add(end, words, Role::Name, Some(key));
                }
                let words = self.take_literals(takes) + word.name;
                if !phrase.token.nests() {
                    return self.add(end, words, Role::Command(word), Some(key));
                }
                self.add(end, words, Role::Open(Some(word)), Some(key));
                Some(*word)
            }
            (grouper, ..) => {
                let words = match grouper.operands() {
                    2 => "group two",
                    3 => "group three",
                    _ => "block",
                };
                self.add(end, words.into(), Role::Open(None), None);
                None
            }
        };
        self.depth += 1;
        for child in &phrase.children {
            self.phrase(child, word.map(|word| word.shape));
        }
        self.depth -= 1;
        let words = word.map_or("end".into(), |word| format!("end {}", word.name));
        self.add(phrase.end(), words, Role::Close, word.and(Some(key)));
    }

    /// Takes back the literals just before a command, so that they share its part.
    fn take_literals(&mut self, most: usize) -> String {
        let is_literal =
            |part: &mut ExplainedPart| part.role == Role::Literal && part.depth == self.depth;
        let mut words = String::new();
        for _ in 0..most.min(3) {
            if let Some(literal) = self.parts.pop_if(is_literal) {
                self.reached = literal.glyphs.start;
                words = format!("{} {words}", literal.words);
            }
        }
        words
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::program::Spelling;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_steps_tile_the_glyphs_and_close_what_they_open(
            glyphs in r"[M?e\[{†‡Ψ]{0,3}[12+ \]}|eM\[†Ψ\n]{0,7}[1+]{0,3}"
        ) {
            let Ok(program) = Program::compile(&glyphs, Spelling::Glyphs) else {
                return Ok(());
            };
            let steps = split(&program, Vec::new());
            let joined: String = steps.iter().map(|step| &glyphs[step.glyphs.clone()]).collect();
            prop_assert_eq!(joined, glyphs);
            let keys = |wanted: fn(Role) -> bool| {
                let steps = steps.iter().filter(|step| wanted(step.role));
                std::collections::BTreeSet::from_iter(steps.filter_map(|step| step.key))
            };
            prop_assert_eq!(keys(|role| matches!(role, Role::Open(_))), keys(|role| role == Role::Close));
        }
    }
}
