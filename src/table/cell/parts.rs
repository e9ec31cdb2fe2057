//! Recognises what one cell holds: values, a call, named values, a placeholder or Markdown.

use itertools::Itertools;

use super::notation;
use crate::html;
use crate::table::text::{mask, words};
use crate::value;

pub fn is_value(text: &str) -> bool {
    value::read(text).is_some()
}

/// One value, or several with commas between.
pub fn is_values(text: &str) -> bool {
    value::read_several(text).is_some()
}

/// As [`is_values`], but also accepts the notations that [`notation`] rewrites.
pub fn is_data(text: &str) -> bool {
    let is_respelled = || notation::rewritten(text).is_some_and(|it| is_values(&it));
    let is_foreign =
        |it: char| it.is_ascii_alphabetic() && !"eEx".contains(it) || "=>|:#".contains(it);
    let unquoted = text.split(['"', '\'']).next().unwrap_or_default();
    !text.starts_with(char::is_alphabetic)
        && !unquoted.contains(is_foreign)
        && (is_values(text) || is_respelled())
}

/// Whether a text is complete in itself, so that whatever follows is no part of it.
pub fn is_datum(text: &str) -> bool {
    is_data(text) || call(text).is_some() || words::truth(text).is_some()
}

/// The name and the arguments of `f(1, 2)` or `f[1]`.
pub fn call(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_at(text.find(['(', '['])?);
    let arguments = rest[1..].strip_suffix([')', ']'])?.trim();
    let is_called =
        || name == "f" || arguments.is_empty() || is_data(arguments) || named(arguments).is_some();
    (is_name(name) && is_called() && mask::is_whole(rest)).then_some((name, arguments))
}

fn is_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text.chars().all(|it| it.is_alphanumeric() || it == '_')
}

/// The names and the values of `size = 3, mark = *`.
pub fn named(text: &str) -> Option<Vec<(&str, &str)>> {
    text.split_once('=').filter(|it| is_name(it.0.trim()))?;
    // The text between two `=` signs is a value and then the next name.
    let sides = mask::split(text, "=");
    let (mut name, mut pairs) = (sides[0], Vec::new());
    for (index, side) in sides.iter().enumerate().skip(1) {
        let is_letter = |it: char| index + 1 < sides.len() && (it.is_alphanumeric() || it == '_');
        let (value, next) = side.split_at(side.trim_end_matches(is_letter).len());
        let value = value.trim_end().trim_end_matches([',', ';']).trim_end();
        let is_word = !value.is_empty() && !value.contains(char::is_whitespace);
        pairs.push((is_name(name) && (is_word || is_data(value))).then_some((name, value))?);
        name = next;
    }
    // `y=2x+1` is an equation.
    pairs.iter().any(|pair| is_data(pair.1)).then_some(pairs)
}

/// The parts that spaces separate, without a comma after any.
pub fn spaced(text: &str) -> impl Iterator<Item = &str> {
    let parts = mask::runs(&mask::nested(text), |it| !it.is_whitespace());
    parts.into_iter().map(|part| match &text[part] {
        "," => ",",
        part => part.strip_suffix(',').unwrap_or(part),
    })
}

/// What `[empty string]` and its like stand for.
pub fn placeholder(cell: &str) -> Option<&'static str> {
    if cell.len() > 40 || !cell.contains(['e', 'n', 'E', 'N']) {
        return None;
    }
    let name = cell.trim_matches(['[', ']', '(', ')', '<', '>', '{', '}', '*', '_', '.', ' ']);
    let is_marked = name.len() + 2 <= cell.len() && !cell.starts_with(['.', ' ']);
    let name = name.to_lowercase().replace(['-', '_'], " ");
    match name.trim_start_matches("the ").trim_start_matches("an ") {
        "empty string" | "no output" if is_marked || cell.contains(' ') => Some(""),
        _ if !is_marked => None,
        "empty" | "empty input" | "empty output" | "empty line" | "no input" => Some(""),
        "blank" | "blank line" | "nothing" | "none" => Some(""),
        "empty list" | "empty array" => Some("[]"),
        _ => None,
    }
}

/// The text inside a Markdown code span, bold marks or MathJax.
pub fn unwrapped(cell: &str) -> Option<&str> {
    let wrappers = [
        ("``", "``"),
        ("`", "`"),
        ("<code>", "</code>"),
        ("**", "**"),
        ("\\$", "\\$"),
    ];
    wrappers.into_iter().find_map(|(open, close)| {
        let inside = cell.strip_prefix(open)?.strip_suffix(close)?;
        let is_stars = open == "**" && !inside.contains(char::is_alphanumeric);
        let padded = inside.strip_prefix(' ').and_then(|it| it.strip_suffix(' '));
        let is_whole = !inside.contains(close) && !is_stars && (!inside.is_empty() || open == "`");
        is_whole.then_some(padded.filter(|it| !it.trim().is_empty()).unwrap_or(inside))
    })
}

/// A cell without its Markdown.
pub fn without_markdown(text: &str) -> String {
    let line = |text: &str| match unwrapped(text) {
        Some(inside) if text.starts_with('`') => inside.to_owned(),
        Some(inside) => html::unescape_markup(unwrapped(inside).unwrap_or(inside)),
        // Several spans, as in "`1` or `2`".
        None if text.starts_with('`') && text.matches('`').count().is_multiple_of(2) => {
            text.replace('`', "")
        }
        None if text.starts_with('"') => text.to_owned(),
        None => html::unescape_markup(text),
    };
    match text.contains('\n') {
        true => text.to_owned(),
        false => mask::split(text, "<br>").into_iter().map(line).join("\n"),
    }
}

/// `1.33` for `≈ 1.33`, `~1.33` or `1.33...`.
pub fn approximation(cell: &str) -> Option<&str> {
    let number = cell.trim_start_matches(['≈', '~', ' ']);
    let number = number.trim_end_matches("...").trim_end_matches('…');
    let is_marked = number.len() < cell.trim_start().len();
    let is_decimal = number.contains('.') || cell.starts_with('≈');
    (is_marked && is_decimal && is_value(number)).then_some(number)
}
