//! Tokens from a program written in words.

use std::collections::BTreeSet;

use logos::{Lexer, Logos};

use super::{Diagnostic, Literal, Span, Token, Vocabulary, Word, code_page, unquote};

#[derive(Logos)]
#[logos(skip r"[\s,\u{feff}]+")]
enum Lexeme {
    #[regex(r"#[^\r\n]*", allow_greedy = true)]
    Comment,
    #[regex(r"-?([0-9]+(\.[0-9]+)?|\.[0-9]+)")]
    Number,
    #[regex(r"-?[0-9]+/[0-9]+")]
    Fraction,
    #[regex(r#"["']"#, quoted)]
    Quoted(String),
    #[regex(r"[A-Za-z][A-Za-z0-9_-]*")]
    Name,
    #[regex(r"=[A-Za-z][A-Za-z0-9_-]*")]
    Setting,
    #[token("[")]
    OpenList,
    #[token("]")]
    CloseList,
}

fn quoted(lexer: &mut Lexer<'_, Lexeme>) -> Option<String> {
    let source = &lexer.source()[lexer.span().start..];
    // The closing quote may be left off at the end of the program.
    let (text, rest) = unquote(source).or_else(|| {
        let closed = format!("{source}{}", lexer.slice());
        Some((unquote(&closed)?.0, ""))
    })?;
    lexer.bump(lexer.remainder().len() - rest.len());
    Some(text)
}

/// `known` are the names that earlier lines have set. A name hides the command of that name, so
/// that a new command breaks no program.
pub fn lex(source: &str, vocabulary: &Vocabulary, known: &[String]) -> Vec<(Token, Span)> {
    let mut names: BTreeSet<&str> = known.iter().map(String::as_str).collect();
    let mut tokens = Vec::new();

    for (lexeme, span) in Lexeme::lexer(source).spanned() {
        let span = span.start..source.ceil_char_boundary(span.end);
        let text = &source[source.floor_char_boundary(span.start)..span.end];
        let word = |name: &str| match vocabulary.by_name(name) {
            Some(word) => Token::Word(word),
            None => unknown_word(name, span.clone()).into(),
        };
        let token = match lexeme {
            Ok(Lexeme::Comment) => Token::Comment,
            Ok(Lexeme::Number) => number(text),
            Ok(Lexeme::Fraction) => {
                let parts = [Token::Group(3)].into_iter();
                let parts = parts.chain(text.split('/').map(number));
                tokens.extend(parts.map(|token| (token, span.clone())));
                word("div")
            }
            Ok(Lexeme::Quoted(text)) => Token::Literal(Literal::Text(text)),
            Ok(Lexeme::OpenList) => word(vocabulary.by_code(Word::LIST).map_or(text, |w| w.name)),
            Ok(Lexeme::CloseList) => Token::End,
            Ok(Lexeme::Name) => match text {
                "end" => Token::End,
                "else" | "do" => Token::Divider,
                "block" => Token::Block,
                name if names.contains(name) => named(name, false),
                name => word(name),
            },
            Ok(Lexeme::Setting) => match &text[1..] {
                name if code_page::KEYWORDS.iter().any(|it| it.0 == name) => {
                    let message = format!("`{name}` cannot be a name");
                    Diagnostic::new(span.clone(), message, "a keyword").into()
                }
                name => {
                    names.insert(name);
                    named(name, true)
                }
            },
            Err(()) => stray_symbol(text, span.clone(), vocabulary).into(),
        };

        tokens.push((token, span));
    }
    tokens
}

fn named(name: &str, is_set: bool) -> Token {
    let name = name.into();
    Token::Name { name, is_set }
}

fn number(text: &str) -> Token {
    let digits = text.trim_start_matches('-');
    let (whole, places) = digits.split_once('.').unwrap_or((digits, ""));
    Token::Literal(Literal::decimal(text.starts_with('-'), whole, places))
}

fn unknown_word(name: &str, span: Span) -> Diagnostic {
    let shown: String = name.chars().take(40).collect();
    Diagnostic::new(span, format!("unknown word `{shown}`"), "not a command")
}

fn stray_symbol(text: &str, span: Span, vocabulary: &Vocabulary) -> Diagnostic {
    let symbol = text.chars().next().unwrap_or_default();
    let error = Diagnostic::new(span, format!("`{symbol}` is not a word"), "unexpected");
    let word = code_page::byte(symbol).and_then(|byte| vocabulary.by_byte(byte));
    match (symbol, word) {
        ('“' | '”' | '‘' | '’', _) => error.with_help("strings take straight quotes: \""),
        ('{' | '}', _) => error.with_help("words group commands with `block … end`"),
        (_, Some(word)) => error.with_help(format!("that is the glyph of `{}`", word.name)),
        _ => error,
    }
}
