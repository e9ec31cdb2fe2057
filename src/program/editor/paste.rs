//! Pasted code, which brings its own spelling.

use itertools::Itertools;

use super::document::has_names;
use super::insert::{insert, takes_code};
use crate::commands::VOCABULARY;
use crate::program::{Program, Spelling};
use crate::syntax::{Literal, Span, Token, code_page, unquote, word_lexer};

/// What a text and its spelling should become once `pasted` has been put in it. A whole program
/// keeps the spelling that it came in, and a part is turned into the spelling around it.
pub fn paste(text: &str, spelling: Spelling, pasted: Span) -> (String, Spelling) {
    let (before, after) = (&text[..pasted.start], &text[pasted.end..]);
    let whole = &text[pasted.clone()];
    let compiled = |code: &str, spelling| Program::compile(code, spelling).ok();
    // Copying a code block takes its last line break along, which would be a byte.
    let trimmed = whole.strip_suffix('\n').unwrap_or(whole);
    let is_needed = compiled(trimmed, Spelling::Glyphs).is_none()
        && compiled(whole, Spelling::Glyphs).is_some();
    let glyphs = if is_needed { whole } else { trimmed };
    let own = spelling_of(glyphs).unwrap_or(spelling);
    let code = if own == Spelling::Words {
        whole
    } else {
        glyphs
    };
    if before.trim().is_empty() && after.trim().is_empty() {
        let kept = if own == Spelling::Words && spelling == own {
            text
        } else {
            code
        };
        return (kept.into(), own);
    }
    // A few letters may be part of a word, and a bracket may belong to a list.
    let is_symbol = |it: char| !it.is_ascii_alphanumeric() && !" \t\n,.-_=[]\"'".contains(it);
    let respelled = match (own, spelling) {
        _ if !takes_code(before, spelling) => None,
        (Spelling::Glyphs, Spelling::Glyphs) => return ([before, code, after].concat(), own),
        (Spelling::Glyphs, _) if code.contains(is_symbol) => {
            compiled(code, own).map(|it| it.words())
        }
        (Spelling::Words, Spelling::Glyphs) if code.trim().contains(' ') => {
            compiled(code, own).map(|it| it.glyphs())
        }
        _ => None,
    };
    let inserted = respelled.map(|code| insert(text, spelling, pasted, &code).0);
    (inserted.unwrap_or_else(|| text.into()), spelling)
}

/// Guesses the spelling of pasted code, or gives `None` for what is written alike in both, such as
/// `[1 2]`. Nearly any text compiles as glyphs, so the guess goes by whether the text looks like
/// words that a person wrote.
fn spelling_of(code: &str) -> Option<Spelling> {
    let compiles = |spelling| Program::compile(code, spelling).is_ok();
    if !compiles(Spelling::Glyphs) && compiles(Spelling::Words) {
        return Some(Spelling::Words);
    }
    let tokens = word_lexer::lex(code, &VOCABULARY, &[]);
    let written = tokens
        .iter()
        .map(|(token, span)| (token, &code[span.clone()]));
    let is_glyph = |it: char| !it.is_ascii() && code_page::byte(it).is_some();
    let is_error = |token: &Token| matches!(token, Token::Error(_));
    if (written.clone()).any(|(token, text)| is_error(token) && text.starts_with(is_glyph)) {
        return (compiles(Spelling::Glyphs) || !has_names(code)).then_some(Spelling::Glyphs);
    }
    if has_names(code) {
        return Some(Spelling::Words);
    }
    let is_bracket = |span: &Span| matches!(&code[span.clone()], "[" | "]");
    let spans = tokens.iter().map(|(_, span)| span).dedup();
    let touches =
        (spans.tuple_windows()).any(|(a, b)| a.end == b.start && !is_bracket(a) && !is_bracket(b));
    let is_unlike_words = |(token, text): (&Token, &str)| match token {
        Token::Literal(Literal::Text(_)) => unquote(text).is_none(),
        Token::Comment => !text.starts_with("# "),
        // Among other words, a long unknown one is a slip.
        Token::Error(_) => text.len() < 3 || text.contains(|it: char| it.is_ascii_uppercase()),
        _ => false,
    };
    // Words with no space in them are one command or one literal.
    let is_one_word = VOCABULARY.by_name(code).is_some()
        || code.starts_with(['"', '\'', '['])
        || code.starts_with(|it| matches!(it, '1'..='9')) && code.parse::<f64>().is_ok();
    let is_dense = !code.is_empty() && !code.contains(char::is_whitespace) && !is_one_word;
    if is_dense || touches || written.clone().any(is_unlike_words) {
        return compiles(Spelling::Glyphs).then_some(Spelling::Glyphs);
    }
    let is_wordy = |(token, text): (&Token, &str)| {
        *token == Token::Comment || text.starts_with(|it: char| it.is_ascii_alphabetic())
    };
    (tokens.len() > 1 && written.clone().any(is_wordy)).then_some(Spelling::Words)
}

#[cfg(test)]
mod tests {
    use super::*;
    use Spelling::{Glyphs, Words};

    #[test]
    fn a_whole_program_keeps_its_own_spelling() {
        let glyphs = [
            "13#)",
            "#μ",
            "':┬ĦĦ",
            "₣tє÷╬Δ",
            "M:*]S",
            "2ln",
            "\"abc",
            "3 #μ",
            "1 2+",
            "=S",
            "2,",
            "-1",
            "S",
        ];
        let words = [
            "sum",
            "1 at",
            "map dup mull end",
            "deltas cumsum",
            "5 # five",
            "\"é\" upper",
        ];
        for (codes, own) in [(&glyphs[..], Glyphs), (&words[..], Words)] {
            for (code, around, ending) in itertools::iproduct!(codes, [Glyphs, Words], ["", "\n"]) {
                let text = format!("{code}{ending}");
                let kept = if own == Glyphs { *code } else { &text };
                assert_eq!(paste(&text, around, 0..text.len()), (kept.into(), own));
            }
        }
        assert_eq!(paste("'\n", Words, 0..2), ("'\n".into(), Glyphs));
        assert_eq!(paste("[1 2]\n", Glyphs, 0..6), ("[1 2]".into(), Glyphs));
        assert_eq!(paste("[1 2]", Words, 0..5), ("[1 2]".into(), Words));
    }

    #[test]
    fn a_part_takes_the_spelling_around_it_unless_it_is_text() {
        for (before, pasted, spelling, expected) in [
            ("inc", ":*\n", Words, "inc dup mul"),
            ("inc # ", ":*", Words, "inc # :*"),
            ("\"", ":*", Words, "\":*"),
            ("1 =n ", "n", Words, "1 =n n"),
            (")", ":*\n", Glyphs, "):*"),
            (")", "dup mul", Glyphs, "):*"),
            ("\"a", "dup mul\n", Glyphs, "\"adup mul\n"),
        ] {
            let text = [before, pasted].concat();
            let result = paste(&text, spelling, before.len()..text.len());
            assert_eq!(result, (expected.into(), spelling));
        }
    }
}
