//! Keeps users' names and prose from being read as markup, in a terminal, Markdown or HTML.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use super::markdown::inline_code;
use super::text::{escaping, is_invisible};

/// As `printable`, for names and prose. It keeps the joiners, breaks and marks of direction
/// that scripts and emoji are spelled with, none of which can turn other text round.
pub fn readable(text: &str) -> String {
    let is_spelling = |it| {
        matches!(
            it,
            '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2060}'
        )
    };
    escaping(text, |it| is_invisible(it) && !is_spelling(it))
}

/// Escapes text for a line, a heading or a table's cell.
pub fn markdown(text: &str) -> String {
    // MathJax reads the page after escapes and entities are undone, but it leaves code alone.
    static MATHS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(\$|\\\[|\\begin)+").expect("the pattern is valid"));
    let text = readable(text);
    let maths = MATHS.find_iter(&text).map(|it| inline_code(it.as_str()));
    MATHS
        .split(&text)
        .map(escape_prose)
        .interleave(maths)
        .collect()
}

fn escape_prose(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '@' => {
                escaped.extend(['\\', character])
            }
            // Bare addresses become links.
            '/' if escaped.ends_with(':') => escaped += "\\/",
            '.' if escaped.ends_with("www") => escaped += "\\.",
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Escapes text for one line of an element or a quoted attribute.
pub fn html(text: &str) -> String {
    let mut escaped = String::new();
    pulldown_cmark_escape::escape_html(&mut escaped, &readable(text))
        .expect("a string takes any text");
    escaped
}
