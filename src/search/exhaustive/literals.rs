//! Every literal of a given length, as the lexer reads it.

use super::bytes::ShortBytes;
use crate::commands::VOCABULARY;
use crate::commands::lower::lower;
use crate::machine::Instruction;
use crate::syntax::code_page::{
    DICTIONARY_TEXT, END, PACKED_LIST, PACKED_NUMBER, PACKED_TEXT, SHORT_NUMBER,
};
use crate::syntax::{Node, NodeKind, Token, byte_lexer};

const NUMERIC: &[u8] = b"0123456789._";
const QUOTES: [u8; 5] = [
    b'"',
    PACKED_NUMBER,
    PACKED_TEXT,
    PACKED_LIST,
    DICTIONARY_TEXT,
];
/// The openers that need no closer, and the length of their literals.
const FIXED: [(u8, usize); 3] = [(b'\'', 2), (SHORT_NUMBER, 2), (b'`', 3)];

/// Takes a literal, and says whether to go on.
pub type VisitLiteral<'a> = dyn FnMut(ShortBytes, Instruction) -> bool + 'a;

/// Visits the numbers in digits, with and without the space that parts them from a number before.
pub fn numbers(length: usize, alphabet: &[u8], visit: &mut VisitLiteral) {
    let mut digits = alphabet.to_vec();
    digits.retain(|byte| NUMERIC.contains(byte));
    spell(&mut Vec::new(), length, &digits, None, false, visit);
    if length > 1 {
        spell(&mut vec![b' '], length - 1, &digits, None, false, visit);
    }
}

/// The bytes that start any other literal.
pub fn openers() -> impl Iterator<Item = u8> {
    FIXED.iter().map(|fixed| fixed.0).chain(QUOTES)
}

/// At the end of a program, a closing quote is left off.
pub fn opened_by(
    opener: u8,
    length: usize,
    is_last: bool,
    alphabet: &[u8],
    visit: &mut VisitLiteral,
) {
    let is_quote = QUOTES.contains(&opener);
    let closer = (is_quote && !is_last).then_some(opener);
    let free = length.checked_sub(1 + usize::from(closer.is_some()));
    if let Some(free) = free.filter(|_| is_quote || FIXED.contains(&(opener, length))) {
        spell(&mut vec![opener], free, alphabet, closer, is_last, visit);
    }
}

fn spell(
    start: &mut Vec<u8>,
    free: usize,
    alphabet: &[u8],
    closer: Option<u8>,
    is_last: bool,
    visit: &mut VisitLiteral,
) -> bool {
    if free == 0 {
        let bytes = [start, closer.as_slice()].concat();
        return read(&bytes, is_last).is_none_or(|push| visit(ShortBytes::token(&bytes), push));
    }
    alphabet.iter().all(|&byte| {
        start.push(byte);
        let goes_on = spell(start, free - 1, alphabet, closer, is_last, visit);
        start.pop();
        goes_on
    })
}

/// Gives `None` unless the bytes are exactly one literal, which does not swallow the byte after it.
fn read(bytes: &[u8], is_last: bool) -> Option<Instruction> {
    let follower: &[u8] = if is_last { &[] } else { &[END] };
    let mut tokens = byte_lexer::lex(&[bytes, follower].concat(), &VOCABULARY);
    if tokens.len() != 1 + follower.len() {
        return None;
    }
    let (Token::Literal(literal), span) = tokens.swap_remove(0) else {
        return None;
    };
    let kind = NodeKind::Literal(literal);
    let body = lower(&[Node { kind, span }]).ok()?;
    body.instructions.first().cloned()
}
