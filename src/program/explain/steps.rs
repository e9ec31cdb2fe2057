//! A program's glyphs, cut into steps. Every glyph falls in exactly one.

use std::collections::HashMap;

use crate::commands::{self, VOCABULARY};
use crate::machine::{Action, Body};
use crate::program::Program;
use crate::syntax::{Shape, Span, Token, Word, byte_lexer};

/// A literal is named by about this many characters.
const LITERAL_WIDTH: usize = 14;

pub struct Step {
    /// Empty for a closer that was left off.
    pub glyphs: Span,
    pub depth: usize,
    pub words: String,
    pub role: Role,
    /// Where a trace has the instruction that this step ends with.
    pub key: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Literal,
    Command(&'static Word),
    /// Of a block or a modifier.
    Open(&'static Word),
    Close,
    /// A grouper, a divider or mere space.
    Syntax,
}

/// A block, modifier or grouper that is still open.
struct Frame {
    opener: Option<(&'static Word, usize)>,
    /// The operands still to come; `None` for a block.
    needs: Option<usize>,
}

#[derive(Default)]
struct Splitter {
    steps: Vec<Step>,
    frames: Vec<Frame>,
    /// How far the glyphs have been handed out.
    reached: usize,
}

/// The program must have been compiled from bytes.
pub fn split(program: &Program) -> Vec<Step> {
    let mut actions = HashMap::new();
    index(program.body(), &mut actions);
    let mut splitter = Splitter::default();
    let mut tokens = byte_lexer::lex(program.bytes(), &VOCABULARY)
        .into_iter()
        .peekable();
    while let Some((token, span)) = tokens.next() {
        match (token, actions.get(&span.start)) {
            (token, Some(Action::Push(value))) => {
                let mut end = span.end;
                let mut open = usize::from(token.opens_block());
                while let Some((inner, span)) =
                    tokens.next_if(|(inner, _)| open > 0 && *inner != Token::EndAll)
                {
                    open += usize::from(inner.opens_block());
                    open -= usize::from(inner == Token::End);
                    end = span.end;
                }
                let words = match token {
                    Token::Word(Word {
                        shape: Shape::Constant(literal),
                        name,
                        ..
                    }) if literal.len() > 4 => (*name).to_owned(),
                    _ => value.abridged(LITERAL_WIDTH),
                };
                splitter.add(end, words, Role::Literal, Some(span.start));
                if let Some((_, closer)) = tokens.next_if(|_| open > 0) {
                    splitter.close_all(closer.end);
                } else {
                    splitter.finish_operand();
                }
            }
            (Token::Word(word), Some(action)) => splitter.command(word, action, span),
            (Token::Block, _) => splitter.group(span.end, "block", None),
            (Token::Group(2), _) => splitter.group(span.end, "group two", Some(2)),
            (Token::Group(count), _) => splitter.group(span.end, "group three", Some(count)),
            (Token::Divider, _) => splitter.divide(span.end),
            (Token::EndAll, _) => splitter.close_all(span.end),
            _ => splitter.close_block(span.end),
        }
    }
    splitter.close_all(splitter.reached);
    if splitter.reached < program.source().len() {
        let end = program.source().len();
        splitter.add(end, "(nothing)".into(), Role::Syntax, None);
    }
    splitter.steps
}

fn index<'a>(body: &'a Body, actions: &mut HashMap<usize, &'a Action>) {
    for instruction in &body.instructions {
        actions.insert(instruction.span.start, &instruction.action);
        if let Action::Call(call) = &instruction.action {
            call.operands.iter().for_each(|body| index(body, actions));
        }
    }
}

impl Splitter {
    fn add(&mut self, end: usize, words: String, role: Role, key: Option<usize>) {
        self.steps.push(Step {
            glyphs: std::mem::replace(&mut self.reached, end)..end,
            depth: self.frames.len(),
            words,
            role,
            key,
        });
    }

    fn command(&mut self, word: &'static Word, action: &Action, span: Span) {
        let (takes, role) = match word.shape {
            Shape::Block(_) => (
                commands::row(word).overloads[0].signature.len(),
                Role::Open(word),
            ),
            Shape::Modifier(_) => (action.effect().takes, Role::Open(word)),
            _ => (action.effect().takes, Role::Command(word)),
        };
        let words = self.take_literals(takes) + word.name;
        self.add(span.end, words, role, Some(span.start));
        let opener = Some((word, span.start));
        match word.shape {
            Shape::Block(_) => self.frames.push(Frame {
                opener,
                needs: None,
            }),
            Shape::Modifier(count) => self.frames.push(Frame {
                opener,
                needs: Some(count),
            }),
            _ => self.finish_operand(),
        }
    }

    /// Takes back the literals just before a command, so that they share its step.
    fn take_literals(&mut self, most: usize) -> String {
        let depth = self.frames.len();
        // A modifier's operands do not feed one another.
        let are_operands = (self.frames.last()).is_some_and(|f| f.opener.and(f.needs).is_some());
        let mut words = String::new();
        for _ in 0..if are_operands { 0 } else { most.min(3) } {
            let is_literal = |step: &mut Step| step.role == Role::Literal && step.depth == depth;
            if let Some(literal) = self.steps.pop_if(is_literal) {
                self.reached = literal.glyphs.start;
                words = format!("{} {words}", literal.words);
            }
        }
        words
    }

    fn group(&mut self, end: usize, words: &str, needs: Option<usize>) {
        self.add(end, words.into(), Role::Syntax, None);
        self.frames.push(Frame {
            opener: None,
            needs,
        });
    }

    fn divide(&mut self, end: usize) {
        let frame = self.frames.pop();
        let words = match frame.as_ref().and_then(|frame| frame.opener) {
            Some((
                Word {
                    shape: Shape::Block(Some(divider)),
                    ..
                },
                _,
            )) => divider,
            _ => "else",
        };
        self.add(end, words.into(), Role::Syntax, None);
        self.frames.extend(frame);
    }

    fn close(&mut self, end: usize) {
        if let Some(Frame { opener, .. }) = self.frames.pop() {
            let words = opener.map_or("end".into(), |(word, _)| format!("end {}", word.name));
            self.add(end, words, Role::Close, opener.map(|(_, key)| key));
        }
    }

    fn close_block(&mut self, end: usize) {
        self.close(end);
        self.finish_operand();
    }

    /// The closer's glyph goes to the innermost block, or else to the list that it ends.
    fn close_all(&mut self, end: usize) {
        if self.frames.iter().all(|frame| frame.needs.is_some())
            && let Some(list) = self.steps.last_mut()
        {
            (list.glyphs.end, self.reached) = (end, end);
        }
        while self.frames.iter().any(|frame| frame.needs.is_none()) {
            self.close(end);
        }
        self.finish_operand();
    }

    /// Closes the modifiers and groupers that now have all their operands.
    fn finish_operand(&mut self) {
        while let Some(needs) = self.frames.last_mut().and_then(|f| f.needs.as_mut()) {
            *needs -= 1;
            if *needs > 0 {
                return;
            }
            self.close(self.reached);
        }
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
            let steps = split(&program);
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
