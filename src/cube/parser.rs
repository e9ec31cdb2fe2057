//! The grammar of move sequences.

use std::ops::Range;

use chumsky::input::ValueInput;
use chumsky::prelude::{Input, IterParser, Parser, Simple, SimpleSpan, extra, just, recursive};
use chumsky::select;

use super::Error;
use super::item::{Item, Part};
use super::lexer::{self, Bracket, MoveToken};
use super::turn::{Layers, not_a_move};

/// Everything that reads the tree recurses over it, so its depth is limited.
const MAX_NESTING: usize = 128;

const BRACKETS: &str = "a commutator is `[R, U]`, a conjugate `[F: R]`, and a group `(R U)`";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Letters {
    Moves,
    Any,
}

pub(super) fn parse(text: &str, letters: Letters) -> Result<Vec<Item<'_>>, Error> {
    let tokens = balanced_tokens(text, letters)?;
    let end = SimpleSpan::from(text.len()..text.len());
    let input = tokens.as_slice().map(end, |(token, span)| (token, span));
    let parsed = sequence().parse(input).into_result();
    // The brackets are known to pair up, so only what divides them can be wrong.
    parsed.map_err(|errors| {
        let message = match errors[0].found() {
            Some(MoveToken::Comma) => "a comma belongs only between the two parts of `[…, …]`",
            Some(MoveToken::Colon) => "a colon belongs only between the two parts of `[…: …]`",
            _ => "square brackets need a comma or a colon",
        };
        Error::new(errors[0].span().into_range(), message).help(BRACKETS)
    })
}

fn sequence<'tokens, 'text: 'tokens, I>()
-> impl Parser<'tokens, I, Vec<Item<'text>>, extra::Err<Simple<'tokens, MoveToken<'text>>>>
where
    I: ValueInput<'tokens, Token = MoveToken<'text>, Span = SimpleSpan>,
{
    recursive(|sequence| {
        let turn = select! { MoveToken::Move(turn, amount) => (Part::Turn(turn), amount) };
        let close = select! { MoveToken::Close(_, amount) => amount };
        let group = just(MoveToken::Open(Bracket::Round)).ignore_then(sequence.clone());
        let pair = just(MoveToken::Open(Bracket::Square))
            .ignore_then(sequence.clone())
            .then(just(MoveToken::Comma).or(just(MoveToken::Colon)))
            .then(sequence)
            .map(|((first, divider), second)| match divider {
                MoveToken::Comma => Part::Commutator(first, second),
                _ => Part::Conjugate(first, second),
            });
        turn.or(group.map(Part::Group).or(pair).then(close))
            .map(|(part, amount)| Item { part, amount })
            .repeated()
            .collect()
    })
}

/// Pairs the brackets first, to cap their depth and to point at the one that is left open.
fn balanced_tokens(
    text: &str,
    letters: Letters,
) -> Result<Vec<(MoveToken<'_>, SimpleSpan)>, Error> {
    let mut tokens = Vec::new();
    let mut open: Vec<(Bracket, Range<usize>)> = Vec::new();
    let sign = |span: &Range<usize>| &text[span.start..=span.start];
    for token in lexer::tokens(text) {
        let (token, span) = token?;
        let error = |message| Err(Error::new(span.start..span.start + 1, message));
        match token {
            MoveToken::Move(ref turn, _) => {
                if let (Layers::Unknown(letter), Letters::Moves) = (turn.layers, letters) {
                    return Err(not_a_move(span.start..span.start + 1, letter));
                }
            }
            MoveToken::Open(_) if open.len() == MAX_NESTING => {
                return error(format!("brackets are nested more than {MAX_NESTING} deep"));
            }
            MoveToken::Open(bracket) => open.push((bracket, span.clone())),
            MoveToken::Close(bracket, _) => match open.pop() {
                Some((opener, _)) if opener == bracket => {}
                Some((_, at)) => {
                    return error(format!("`{}` cannot close `{}`", sign(&span), sign(&at)));
                }
                None => return error(format!("this `{}` closes nothing", sign(&span))),
            },
            MoveToken::Comma | MoveToken::Colon => {}
        }
        tokens.push((token, span.into()));
    }
    match open.pop() {
        Some((_, span)) => {
            let message = format!("this `{}` is never closed", sign(&span));
            Err(Error::new(span, message))
        }
        None => Ok(tokens),
    }
}
