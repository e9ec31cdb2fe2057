//! Move notation, as people type it, into tokens.

use std::ops::Range;

use logos::Logos;

use super::turn::{Layers, Turn, not_a_move};
use super::{Error, Face, Size};

pub(super) const MAX_TOKENS: usize = 1_000_000;

/// A move or a closer takes all that is joined to it, so a digit after one is its amount, and
/// only a digit that follows neither can count layers.
#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"[\s.\u{200b}-\u{200f}\u{2060}\u{feff}]+")]
#[logos(skip(r"(//|#)[^\r\n\u{2028}\u{2029}]*", allow_greedy = true))]
#[logos(skip r"/\*[^*]*\*+([^*/][^*]*\*+)*/")]
#[logos(subpattern prime = r"['′’‘‛ʼʹ`´＇\-−–⁻]")]
#[logos(subpattern amount = r"[0-9⁰¹²³⁴-⁹i]|(?&prime)")]
#[logos(subpattern layers = r"[0-9]+(-[0-9]+)?")]
#[logos(subpattern times = r"x[0-9]|[ \u{a0}]?[*×^][ \u{a0}]?[0-9]")]
enum Lexeme {
    #[regex(r"(?&layers)?[URFDLB]([wW]|(?&amount))*")]
    #[regex(r"(?&layers)?[A-Za-z--URFDLB](?&amount)*")]
    Move,
    #[regex(r"[(\[]")]
    Open,
    #[regex(r"[)\]](?&times)?(?&amount)*")]
    Close,
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
    #[regex("[0-9⁰¹²³⁴-⁹]+")]
    StrayNumber,
    #[regex("(?&prime)")]
    StrayPrime,
    #[token("/*")]
    OpenComment,
}

/// An amount is negative for a prime.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum MoveToken<'a> {
    Move(Turn<'a>, i64),
    Open(Bracket),
    Close(Bracket, i64),
    Comma,
    Colon,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bracket {
    Round,
    Square,
}

pub(super) fn tokens(
    text: &str,
) -> impl Iterator<Item = Result<(MoveToken<'_>, Range<usize>), Error>> {
    let inside = inside_quotes(text).unwrap_or(0..text.len());
    let lexemes = Lexeme::lexer(&text[inside.clone()]).spanned().enumerate();
    lexemes.map(move |(count, (lexeme, span))| {
        let span = inside.start + span.start..inside.start + span.end;
        let first = text[span.start..].chars().next().unwrap_or_default();
        let Ok(lexeme) = lexeme else {
            return Err(not_a_move(span.start..span.start + first.len_utf8(), first));
        };
        if count == MAX_TOKENS {
            let message = format!("a sequence may hold at most {MAX_TOKENS} moves and brackets");
            return Err(Error::new(span, message));
        }
        Ok((token(lexeme, &text[span.clone()], &span)?, span))
    })
}

/// Prose and spreadsheets put double quotes round a whole sequence.
fn inside_quotes(text: &str) -> Option<Range<usize>> {
    let is_padding = |character: char| character.is_whitespace() || character == '\u{feff}';
    let rest = text
        .trim_start_matches(is_padding)
        .strip_prefix(['"', '“'])?;
    let inside = rest.trim_end_matches(is_padding).strip_suffix(['"', '”'])?;
    let start = text.len() - rest.len();
    Some(start..start + inside.len())
}

fn token<'a>(lexeme: Lexeme, text: &'a str, span: &Range<usize>) -> Result<MoveToken<'a>, Error> {
    let error = |message| Error::new(span.clone(), message);
    let bracket = if text.starts_with(['(', ')']) {
        Bracket::Round
    } else {
        Bracket::Square
    };
    match lexeme {
        Lexeme::Move => turn(text, span),
        Lexeme::Open => Ok(MoveToken::Open(bracket)),
        Lexeme::Close => {
            let ending = text[1..].trim_start_matches([' ', '\u{a0}', 'x', '*', '×', '^']);
            Ok(MoveToken::Close(bracket, amount(ending, span)?))
        }
        Lexeme::Comma => Ok(MoveToken::Comma),
        Lexeme::Colon => Ok(MoveToken::Colon),
        Lexeme::StrayNumber => Err(error("this number belongs to no move")
            .help("an amount goes straight after its move or group, as in `R2` or `(R U)3`")),
        Lexeme::StrayPrime => Err(error("this prime belongs to no move")
            .help("a prime goes straight after its move or group, as in `R'` or `(R U)'`")),
        Lexeme::OpenComment => Err(error("this comment is never closed").help("end it with `*/`")),
    }
}

fn turn<'a>(text: &'a str, span: &Range<usize>) -> Result<MoveToken<'a>, Error> {
    let error = |message| Error::new(span.clone(), message);
    let numbers = text.find(|character: char| character.is_ascii_alphabetic());
    let numbers = &text[..numbers.unwrap_or_default()];
    let (name, ending) = text.split_at(numbers.len() + 1);
    let letter = char::from(text.as_bytes()[numbers.len()]);
    let mut marks = ending.chars().filter(|mark| matches!(mark, 'w' | 'W'));
    let wide = marks.next();
    if marks.next().is_some() {
        return Err(error("this move has more than one `w`"));
    }

    let face = (Face::ALL.into_iter()).find(|face| face.letter().eq_ignore_ascii_case(&letter));
    let layers = match (face, letter) {
        (Some(face), _) => block(face, numbers, wide.is_some() || letter.is_lowercase(), span)?,
        _ if !numbers.is_empty() => {
            return Err(error("only a face can have a count of layers before it")
                .help("an amount goes after its move, as in `M2`"));
        }
        (_, 'M') => Layers::Middle(Face::L),
        (_, 'E') => Layers::Middle(Face::D),
        (_, 'S') => Layers::Middle(Face::F),
        (_, 'x' | 'X') => Layers::All(Face::R),
        (_, 'y' | 'Y') => Layers::All(Face::U),
        (_, 'z' | 'Z') => Layers::All(Face::F),
        _ => Layers::Unknown(letter),
    };
    let turn = Turn {
        layers,
        name,
        wide,
        span: span.clone(),
    };
    Ok(MoveToken::Move(turn, amount(ending, span)?))
}

fn block(face: Face, numbers: &str, wide: bool, span: &Range<usize>) -> Result<Layers, Error> {
    let layer = |number: &str| {
        let message = || format!("layers are numbered from 1 to at most {}", Size::MAX);
        (number.parse::<u16>().ok())
            .filter(|&layer| !number.starts_with('0') && usize::from(layer) <= Size::MAX)
            .ok_or_else(|| Error::new(span.clone(), message()))
    };
    let (first, last) = match numbers.split_once('-') {
        Some((first, last)) => (layer(first)?, layer(last)?),
        None if numbers.is_empty() => (1, 1 + u16::from(wide)),
        None if wide => (1, layer(numbers)?),
        None => (layer(numbers)?, layer(numbers)?),
    };
    Ok(Layers::Block(face, first.min(last), first.max(last)))
}

/// Reads what follows a move's letter or a closer: a number and a prime, in either order.
fn amount(ending: &str, span: &Range<usize>) -> Result<i64, Error> {
    let error = |message| Error::new(span.clone(), message);
    let (mut number, mut sign) = (None::<i64>, 1);
    let mut previous = None;
    for mark in ending.chars() {
        match (digit(mark), previous) {
            _ if matches!(mark, 'w' | 'W') => {}
            (Some(_), Some(before)) if number.is_some() && digit(before).is_none() => {
                return Err(error("this has two amounts")
                    .help("put a space before a number that counts the next move's layers"));
            }
            (Some(digit), _) => {
                let tens = number.unwrap_or(0).checked_mul(10);
                let sum = tens.and_then(|tens| tens.checked_add(digit));
                number = Some(sum.ok_or_else(|| error("this amount is too large"))?);
            }
            (None, _) if sign < 0 => {
                return Err(error("this has two primes")
                    .help("a half turn is `R2`, and an anticlockwise turn `R'`"));
            }
            (None, _) => sign = -1,
        }
        previous = Some(mark);
    }
    Ok(sign * number.unwrap_or(1))
}

fn digit(mark: char) -> Option<i64> {
    let raised = || "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|raised| raised == mark);
    (mark.to_digit(10).map(i64::from)).or_else(|| raised().map(|digit| digit as i64))
}
