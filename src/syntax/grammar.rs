//! The one grammar of all three spellings, and the only place where nesting is worked out.
//!
//! ```text
//! program = (phrase | divider | end)*
//! phrase  = literal | command | modifier phrase{0,n} | grouper phrase{0,n}
//!         | opener (phrase | divider)* end?
//! ```
//!
//! It accepts every sequence of tokens, as an editor needs a tree of a half-typed program.

use chumsky::prelude::*;

use super::{Diagnostic, Phrase, Span, Token, Tree};

/// Everything that walks a tree recurses this deep.
const MAX_NESTING: usize = 128;

type Tokens<'a> = &'a [(Token, Span)];
type Extra = extra::Context<Nesting>;

/// What surrounds a phrase.
#[derive(Clone, Copy, Default)]
struct Nesting {
    depth: usize,
    is_in_block: bool,
}

impl Nesting {
    fn inside(self, is_block: bool) -> Self {
        Self {
            depth: self.depth + 1,
            is_in_block: self.is_in_block || is_block,
        }
    }
}

pub fn parse(mut tokens: Vec<(Token, Span)>) -> Tree {
    let comments = tokens.extract_if(.., |(token, _)| *token == Token::Comment);
    let comments = comments.map(|(_, span)| span).collect();
    let stray = token(|_, _| true).map(Phrase::leaf);
    let program = phrase().or(stray).repeated().collect();
    let phrases = program.parse(tokens.as_slice()).into_output();
    Tree {
        phrases: phrases.expect("the grammar accepts any tokens"),
        comments,
    }
}

fn token<'a>(
    fits: impl Fn(&Token, Nesting) -> bool + Clone,
) -> impl Parser<'a, Tokens<'a>, &'a (Token, Span), Extra> + Clone {
    any_ref::<Tokens<'a>, Extra>().try_map_with(move |next, extra| {
        let is_fit = fits(&next.0, *extra.ctx());
        is_fit.then_some(next).ok_or_else(EmptyErr::default)
    })
}

fn phrase<'a>() -> impl Parser<'a, Tokens<'a>, Phrase, Extra> {
    recursive(|phrase| {
        let atom = token(|it, _| !it.nests() && !it.is_boundary()).map(Phrase::leaf);

        // Taking all that follows leaves no deep tree to walk or to drop.
        let too_deep = token(|it, nesting| it.nests() && nesting.depth == MAX_NESTING)
            .then_ignore(any_ref().repeated())
            .map(|(_, span)| {
                let message = format!("over the source nesting limit of {MAX_NESTING}");
                let error = Diagnostic::new(span.clone(), message, "nested too deeply");
                Phrase::leaf(&(error.into(), span.clone()))
            });

        let divider = token(|it, _| *it == Token::Divider).map(Phrase::leaf);
        let body = phrase.clone().or(divider).repeated().collect();
        // The byte that closes every block is left for the outermost.
        let closer = token(|it, nesting| {
            *it == Token::End || (*it == Token::EndAll && !nesting.is_in_block)
        });
        let block = token(|it, _| it.opens_block())
            .then(map_ctx::<_, _, _, Extra, Extra, _>(
                |nesting: &Nesting| nesting.inside(true),
                body,
            ))
            .then(closer.or_not())
            .map(|((opener, children), closer)| Phrase {
                children,
                closer: closer.map(|(_, span)| span.clone()),
                ..Phrase::leaf(opener)
            });

        let taking = |count: usize| {
            let operands = phrase.clone().repeated().at_most(count).collect();
            token(move |it, _| it.operands() == count)
                .then(map_ctx::<_, _, _, Extra, Extra, _>(
                    |nesting: &Nesting| nesting.inside(false),
                    operands,
                ))
                .map(|(taker, children)| Phrase {
                    children,
                    ..Phrase::leaf(taker)
                })
        };
        choice((atom, too_deep, block, taking(1), taking(2), taking(3))).boxed()
    })
}
