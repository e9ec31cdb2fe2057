//! Users' text in Markdown.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use super::text::printable;

/// Users' text as it must be written to stay text within a line, a heading or a table's cell.
pub fn escape(text: &str) -> String {
    // MathJax reads the page after escapes and entities are undone, but it leaves code alone.
    static MATHS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(\$|\\\[|\\begin)+").expect("the pattern is valid"));
    // Emoji and several scripts are spelt with joiners, which a page shows rightly.
    let shown = |character: char| match character {
        '\u{200c}' | '\u{200d}' => character.to_string(),
        _ => printable(&character.to_string()),
    };
    let text: String = text.chars().map(shown).collect();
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

/// More backticks than any run of them in the text.
fn backticks(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

pub fn fenced(language: &str, code: &str) -> String {
    let fence = backticks(code, 3);
    format!("{fence}{language}\n{code}\n{fence}\n")
}

pub fn inline_code(code: &str) -> String {
    let (ticks, code) = (backticks(code, 1), printable(code));
    let space = if code.contains('`') { " " } else { "" };
    format!("{ticks}{space}{code}{space}{ticks}")
}
