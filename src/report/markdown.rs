//! Code in Markdown, between backticks that nothing in it can close.

use super::text::printable;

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
