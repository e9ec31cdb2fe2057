//! Tokens from a program's bytes.

use logos::Logos;

use super::code_page::{self, ESCAPE, GLYPHS, to_glyphs};
use super::{Diagnostic, Literal, Opcode, Span, Token, Vocabulary, packed};

/// Only what takes several bytes needs a pattern.
#[derive(Logos, Clone, Copy)]
#[logos(utf8 = false, skip br"[ \n]+")]
enum Lexeme {
    #[regex(br"_?(0|[1-9][0-9]*)(\.[0-9]*)?|_?\.[0-9]*|_", priority = 9)]
    Number,
    #[regex(br#"(?s-u)"([^"\xA3]|\xA3.)*("|\xA3)?"#, priority = 9)]
    Quoted,
    #[regex(br"(?s-u)'.|`..", priority = 9)]
    Characters,
    #[regex(br"(?s-u)\xA9.", priority = 9)]
    ShortNumber,
    #[regex(br"(?s-u)\xA7[^\xA7]*\xA7?", priority = 9)]
    #[regex(br"(?s-u)\xAD[^\xAD]*\xAD?", priority = 9)]
    #[regex(br"(?s-u)\xC9[^\xC9]*\xC9?", priority = 9)]
    #[regex(br"(?s-u)\xE5[^\xE5]*\xE5?", priority = 9)]
    Packed,
    #[regex(br"(?s-u)#.", priority = 9)]
    Prefixed,
    #[regex(br"(?s-u)[^ \n]", priority = 0)]
    Single,
}

// The patterns above cannot name constants.
const _: () = assert!(
    ESCAPE == 0xA3
        && code_page::SHORT_NUMBER == 0xA9
        && code_page::PACKED_TEXT == 0xA7
        && code_page::PACKED_NUMBER == 0xAD
        && code_page::DICTIONARY_TEXT == 0xC9
        && code_page::PACKED_LIST == 0xE5
);

/// Spans are offsets into the bytes' glyphs as UTF-8, which is what errors show.
pub fn lex(bytes: &[u8], vocabulary: &Vocabulary) -> Vec<(Token, Span)> {
    let width = |bytes: &[u8]| -> usize {
        let glyphs = bytes.iter().map(|&byte| GLYPHS[usize::from(byte)]);
        glyphs.map(char::len_utf8).sum()
    };
    let (mut read, mut offset) = (0, 0);
    let tokens = Lexeme::lexer(bytes).spanned().map(|(lexeme, place)| {
        let start = offset + width(&bytes[read..place.start]);
        (read, offset) = (place.end, start + width(&bytes[place.clone()]));
        let lexeme = lexeme.unwrap_or(Lexeme::Single);
        let token = token(lexeme, &bytes[place], vocabulary).unwrap_or_else(|(message, label)| {
            Diagnostic::new(start..offset, message, label).into()
        });
        (token, start..offset)
    });
    tokens.collect()
}

/// A message and a label.
type Problem = (String, &'static str);

fn token(lexeme: Lexeme, bytes: &[u8], vocabulary: &Vocabulary) -> Result<Token, Problem> {
    let (first, rest) = (bytes[0], &bytes[1..]);
    let command = |prefixed: bool, byte: u8| {
        let word = vocabulary
            .by_code(Opcode { prefixed, byte })
            .map(Token::Word);
        let message = || format!("`{}` has no meaning", to_glyphs(bytes));
        word.ok_or_else(|| (message(), "unassigned"))
    };
    Ok(match (lexeme, first) {
        (Lexeme::Number, _) => Token::Literal(number(&to_glyphs(bytes))),
        (Lexeme::Quoted, _) => Token::Literal(Literal::Text(unescape(rest)?)),
        (Lexeme::Characters, _) => Token::Literal(Literal::Text(to_glyphs(rest))),
        (Lexeme::ShortNumber, _) => Token::Literal(Literal::integer(packed::short_number(rest[0]))),
        (Lexeme::Packed, _) => {
            let literal = packed::unpack(first, rest.strip_suffix(&[first]).unwrap_or(rest));
            let message = "this packed literal is too large, or spells nothing";
            Token::Literal(literal.ok_or_else(|| (message.into(), "opened here"))?)
        }
        (Lexeme::Prefixed, _) => command(true, rest[0])?,
        (_, code_page::END) => Token::End,
        (_, code_page::END_ALL) => Token::EndAll,
        (_, code_page::DIVIDER) => Token::Divider,
        (_, code_page::BLOCK) => Token::Block,
        (_, code_page::GROUP_TWO) => Token::Group(2),
        (_, code_page::GROUP_THREE) => Token::Group(3),
        (_, b'\'' | b'`' | code_page::PREFIX | code_page::SHORT_NUMBER) => {
            let message = format!("the program ends inside `{}`", to_glyphs(&[first]));
            return Err((message, "needs more glyphs after it"));
        }
        _ => command(false, first)?,
    })
}

fn number(text: &str) -> Literal {
    let digits = text.trim_start_matches('_');
    let (whole, places) = match digits.split_once('.') {
        Some((whole, "")) => (whole, "5"),
        Some(parts) => parts,
        None if digits.is_empty() => ("1", ""),
        None => (digits, ""),
    };
    Literal::decimal(text.starts_with('_'), whole, places)
}

fn unescape(mut bytes: &[u8]) -> Result<String, Problem> {
    let mut text = String::new();
    loop {
        let (character, length) = match bytes {
            [] | [b'"'] => return Ok(text),
            [ESCAPE, itself @ (ESCAPE | b'"'), ..] => (GLYPHS[usize::from(*itself)], 2),
            [ESCAPE, rest @ ..] => code_point(rest).ok_or_else(|| {
                let message = "`¤` in a string needs `¤`, `\"`, or a hex code point and `;`";
                (message.into(), "bad escape")
            })?,
            [byte, ..] => (GLYPHS[usize::from(*byte)], 1),
        };
        text.push(character);
        bytes = &bytes[length..];
    }
}

fn code_point(bytes: &[u8]) -> Option<(char, usize)> {
    let length = bytes.iter().take_while(|b| b.is_ascii_hexdigit()).count();
    let code = u32::from_str_radix(&to_glyphs(&bytes[..length]), 16).ok()?;
    (bytes.get(length) == Some(&b';')).then_some((char::from_u32(code)?, length + 2))
}
