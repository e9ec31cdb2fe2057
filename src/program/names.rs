//! Names for values. They are only in words: each becomes the commands of a register.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use indexmap::IndexMap;

use crate::commands::{self, VOCABULARY};
use crate::syntax::{Diagnostic, Literal, Shape, Span, Token, Word};

/// The commands that set and get the plain register, and those for a numbered one.
const REGISTER: [&str; 2] = ["store", "load"];
const NUMBERED: [&str; 2] = ["store-at", "load-at"];

/// Whether a name can become this command.
pub(super) fn is_register(word: &Word) -> bool {
    REGISTER.contains(&word.name) || is_numbered(word)
}

pub(super) fn is_numbered(word: &Word) -> bool {
    NUMBERED.contains(&word.name)
}

#[derive(Clone, Default, PartialEq)]
pub struct Names {
    /// Each name's numbered register, or `None` for the one that takes a single byte.
    places: IndexMap<String, Option<u8>>,
    /// The places that names have, or that the code uses itself.
    taken: BTreeSet<Option<u8>>,
}

impl Names {
    /// Whether the command can reach a register that a name has.
    #[cfg(feature = "native")]
    pub fn may_clash_with(word: &Word) -> bool {
        commands::row(word).uses_register() || is_numbered(word)
    }

    pub fn known(&self) -> Vec<String> {
        self.places.keys().cloned().collect()
    }

    /// Keeps new names out of the registers that this code uses.
    fn reserve(&mut self, tokens: &[(Token, Span)]) {
        let mut number = None;
        for (token, _) in tokens {
            if let Token::Word(word) = token {
                self.taken
                    .extend(commands::row(word).uses_register().then_some(None));
                self.taken
                    .extend(number.filter(|_| is_numbered(word)).map(Some));
            }
            number = match token {
                Token::Literal(Literal::Number(digits)) => digits.parse().ok(),
                Token::Word(Word {
                    shape: Shape::Constant(literal),
                    ..
                }) => literal.parse().ok(),
                _ => None,
            };
        }
    }

    /// Replaces each name with its commands. The most used names get the shortest.
    pub fn resolve(&mut self, tokens: Vec<(Token, Span)>) -> Vec<(Token, Span)> {
        let mut uses = IndexMap::<&String, usize>::new();
        for (token, _) in &tokens {
            if let Token::Name { name, .. } = token {
                *uses.entry(name).or_default() += 1;
            }
        }
        if uses.is_empty() {
            return tokens;
        }
        self.reserve(&tokens);
        uses.retain(|name, _| !self.places.contains_key(*name));
        uses.sort_by_cached_key(|_, &count| Reverse(count));
        let all = [None].into_iter().chain((0..=u8::MAX).map(Some));
        let free = all.filter(|place| !self.taken.contains(place));
        self.places.extend(uses.into_keys().cloned().zip(free));
        self.taken.extend(self.places.values());

        let mut resolved = Vec::with_capacity(tokens.len());
        for (token, span) in tokens {
            match token {
                Token::Name { name, is_set } => {
                    let commands = self.commands(&name, is_set, &span).into_iter();
                    resolved.extend(commands.map(|token| (token, span.clone())));
                }
                token => resolved.push((token, span)),
            }
        }
        resolved
    }

    fn commands(&self, name: &str, is_set: bool, span: &Span) -> Vec<Token> {
        let command = |[set, get]: [&str; 2]| {
            let word = VOCABULARY.by_name(if is_set { set } else { get });
            Token::Word(word.expect("the table has the registers' commands"))
        };
        match self.places.get(name) {
            Some(None) => vec![command(REGISTER)],
            // Grouped, so that it is still one operand of a modifier.
            Some(Some(number)) => {
                let number = Token::Literal(Literal::integer(number));
                vec![Token::Group(2), number, command(NUMBERED)]
            }
            None => {
                let message = "there are more names than registers, of which 256 are numbered";
                vec![Diagnostic::new(span.clone(), message, "one too many").into()]
            }
        }
    }
}
