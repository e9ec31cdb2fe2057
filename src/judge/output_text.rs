//! Reads back what an entry printed, in any language.

use std::borrow::Cow;

use itertools::Itertools;

use crate::table::plain_decimal;
use crate::value::{self, Value};

/// A fraction or decimal with more characters than this is compared as text.
const LONGEST_FRACTION: usize = 20_000;

/// `keeps_returns` is for an answer that holds a carriage return itself.
pub fn unix_lines(output: &str, keeps_returns: bool) -> Cow<'_, str> {
    if !keeps_returns && output.contains('\r') {
        output.replace("\r\n", "\n").into()
    } else {
        output.into()
    }
}

pub fn chomp(text: &str) -> &str {
    text.strip_suffix('\n').unwrap_or(text)
}

pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == ','
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

pub fn trim_line(line: &str) -> &str {
    line.trim_end_matches([' ', '\t'])
}

pub fn trimmed(text: &str) -> String {
    let mut lines = text.split('\n').map(trim_line).join("\n");
    lines.truncate(lines.trim_end_matches('\n').len());
    lines
}

/// The number or list that is the whole text. Unlike an input, it may have `1e-7` or `.5` in it.
pub fn number_or_list(text: &str) -> Option<Value> {
    let can_start = |c: char| c.is_ascii_digit() || matches!(c, '-' | '.' | '[');
    if !text.starts_with(can_start) || text.ends_with(char::is_whitespace) {
        return None;
    }
    // Reducing a fraction takes quadratic time, and this runs outside the entry's limits.
    let is_huge_fraction = |word: &str| word.len() > LONGEST_FRACTION && word.contains(['.', '/']);
    if text.len() > LONGEST_FRACTION && text.split(is_separator).any(is_huge_fraction) {
        return None;
    }
    value::read(text).or_else(|| value::read(&with_plain_decimals(text)?))
}

/// The terms in what an endless program printed. The last may be cut short.
pub fn terms_in(output: &str) -> impl Iterator<Item = &str> {
    output
        .split(|c| is_separator(c) || "[]();".contains(c))
        .filter(|word| !word.is_empty())
}

pub fn is_truthy(output: &str) -> bool {
    let output = output.trim();
    let is_falsy_word = ["", "false", "nil", "none"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(output));
    !is_falsy_word && number_or_list(output).is_none_or(|value| value.is_truthy())
}

/// `None` if the text has no number to rewrite.
fn with_plain_decimals(text: &str) -> Option<String> {
    if !text.contains(['.', 'e', 'E']) {
        return None;
    }
    let mut plain = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let is_numeric = |c: char| c.is_ascii_digit() || matches!(c, '.' | 'e' | 'E' | '+' | '-');
        let length = match crate::syntax::unquote(rest) {
            Some((_, after)) => rest.len() - after.len(),
            None if matches!(first, '"' | '\'') => return None,
            None if is_numeric(first) => rest.find(|c| !is_numeric(c)).unwrap_or(rest.len()),
            None => first.len_utf8(),
        };
        let (word, after) = rest.split_at(length);
        plain += &plain_decimal(word).unwrap_or_else(|| word.to_owned());
        rest = after;
    }
    (plain != text).then_some(plain)
}

pub fn names_nothing(word: &str) -> bool {
    ["null", "none", "nil", "nothing", "undefined"].contains(&word.to_lowercase().as_str())
}
