//! Reads back what an entry printed, in any language.

use std::borrow::Cow;

use crate::value::{self, Value};

pub fn unix_lines(output: &str) -> Cow<'_, str> {
    if output.contains('\r') {
        output.replace("\r\n", "\n").into()
    } else {
        output.into()
    }
}

pub fn chomp(text: &str) -> &str {
    text.strip_suffix('\n').unwrap_or(text)
}

/// The number or list that is the whole text. Unlike an input, it may have `1e-7` or `.5` in it.
pub fn number_or_list(text: &str) -> Option<Value> {
    let can_start = |c: char| c.is_ascii_digit() || matches!(c, '-' | '.' | '[');
    if !text.starts_with(can_start) || text.ends_with(char::is_whitespace) {
        return None;
    }
    value::read(text).or_else(|| value::read(&with_plain_decimals(text)?))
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

/// Moves the point, so that no digit is lost to a float.
fn plain_decimal(word: &str) -> Option<String> {
    const MAX_EXPONENT: i32 = 400;
    let (sign, size) = word
        .strip_prefix('-')
        .map_or(("", word), |size| ("-", size));
    let (mantissa, exponent) = size.split_once(['e', 'E']).unwrap_or((size, "0"));
    let exponent: i32 = exponent.parse().ok()?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}");
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_padded = whole.len() > 1 && whole.starts_with('0');
    if !is_number || is_padded || !(-MAX_EXPONENT..=MAX_EXPONENT).contains(&exponent) {
        return None;
    }
    let zeros = "0".repeat(exponent.unsigned_abs() as usize + 1);
    let padded = format!("{zeros}{digits}{zeros}");
    let point = (zeros.len() + whole.len()).checked_add_signed(exponent as isize)?;
    let (whole, fraction) = padded.split_at(point);
    let whole = whole.trim_start_matches('0');
    let whole = if whole.is_empty() { "0" } else { whole };
    Some(match fraction.trim_end_matches('0') {
        "" => format!("{sign}{whole}"),
        fraction => format!("{sign}{whole}.{fraction}"),
    })
}
