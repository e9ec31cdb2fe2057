//! Rewrites the notations of posts, such as `1e-5`, `2^31-1`, `(1 2)` and `{1, 2}`, as plain
//! values.

use dashu_int::IBig;

use crate::syntax::unquote;

/// This is more than any float needs, yet a short text cannot make a huge number.
const MAX_DIGITS: usize = 400;

/// A number such as `1.5e-3` or `.5` as a plain decimal. The point is moved, so no digit is lost.
pub fn plain_decimal(word: &str) -> Option<String> {
    let (sign, size) = signed(word);
    let (mantissa, exponent) = size.split_once(['e', 'E']).unwrap_or((size, "0"));
    let exponent: isize = exponent.parse().ok()?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}");
    let is_padded = whole.len() > 1 && whole.starts_with('0');
    if !is_digits(&digits) || is_padded || exponent.unsigned_abs() > MAX_DIGITS {
        return None;
    }
    let zeros = "0".repeat(exponent.unsigned_abs() + 1);
    let padded = format!("{zeros}{digits}{zeros}");
    let point = (zeros.len() + whole.len()).checked_add_signed(exponent)?;
    let (whole, fraction) = padded.split_at(point);
    let whole = whole.trim_start_matches('0');
    let whole = if whole.is_empty() { "0" } else { whole };
    Some(match fraction.trim_end_matches('0') {
        "" => format!("{sign}{whole}"),
        fraction => format!("{sign}{whole}.{fraction}"),
    })
}

fn signed(word: &str) -> (&str, &str) {
    word.split_at(usize::from(word.starts_with('-')))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `2^10`, `2**31-1`, `10^9+7` or `1.5*10^-3`, worked out.
fn power(word: &str) -> Option<String> {
    let word = word.replace("**", "^");
    let (before, after) = word.split_once('^')?;
    let (factor, base) = before.split_once(['*', '×', 'x', '·']).unwrap_or_else(|| {
        let (sign, base) = signed(before);
        (if sign.is_empty() { "1" } else { "-1" }, base)
    });
    if base == "10" && after.parse::<isize>().is_ok() {
        return plain_decimal(&format!("{factor}e{after}"));
    }
    let (exponent, offset) = after.split_at(after.find(['+', '-']).unwrap_or(after.len()));
    let (base, exponent): (u64, u16) = (base.parse().ok()?, exponent.parse().ok()?);
    let offset: i64 = match offset {
        "" => 0,
        _ => offset.parse().ok()?,
    };
    // `2^3*5` and `2*3^2` are more likely factorisations than numbers.
    let sign: i8 = factor.parse().ok().filter(|it| matches!(it, 1 | -1))?;
    let digits = (base as f64).log10() * f64::from(exponent);
    (digits <= MAX_DIGITS as f64)
        .then(|| (IBig::from(base).pow(exponent.into()) * sign + offset).to_string())
}

/// `10³` as `10^3`.
fn with_carets(word: &str) -> String {
    let mut plain = String::new();
    let mut is_raised = false;
    for character in word.chars() {
        let lowered = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻".chars().zip("0123456789-".chars());
        let lowered = lowered.into_iter().find(|pair| pair.0 == character);
        if lowered.is_some() && !is_raised {
            plain.push('^');
        }
        is_raised = lowered.is_some();
        plain.push(lowered.map_or(character, |pair| pair.1));
    }
    plain
}

fn number(word: &str) -> Option<String> {
    let word = match word.is_ascii() {
        true => word.to_owned(),
        false => with_carets(word).replace('−', "-"),
    };
    // A plain decimal stays as it is, and `5.` is the end of a sentence.
    let is_unusual = word.contains(['e', 'E']) || signed(&word).1.starts_with('.');
    let plain = power(&word).or_else(|| is_unusual.then(|| plain_decimal(&word))?);
    plain.or(Some(word).filter(|it| it.starts_with('-')))
}

/// Whether a number has commas between its thousands, as `3,375,000` has.
pub fn is_grouped(text: &str) -> bool {
    let (first, rest) = signed(text).1.split_once(',').unwrap_or_default();
    let is_first = first.len() <= 3 && is_digits(first) && !first.starts_with('0');
    is_first && rest.split(',').all(|it| it.len() == 3 && is_digits(it))
}

/// Rewrites a text with plain numbers and square brackets. Returns `None` if nothing changes. The
/// caller must still check that the result is a value.
pub fn rewritten(text: &str) -> Option<String> {
    let is_break = |it: char| it.is_whitespace() || "()[]{},\"'".contains(it);
    let mut plain = String::new();
    let mut closers = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' | '\'' => rest.len() - unquote(rest)?.1.len(),
            _ if is_break(first) => first.len_utf8(),
            _ => rest.find(is_break).unwrap_or(rest.len()),
        };
        let (word, after) = rest.split_at(length);
        if let Some(kind) = "([{".find(first) {
            closers.push(&")]}"[kind..=kind]);
            plain.push('[');
        } else if ")]}".contains(first) {
            // `[1, 5)` is an interval.
            closers.pop().filter(|closer| *closer == word)?;
            plain.push(']');
        } else {
            // Inside a list, `5.` is a number.
            let word = word
                .strip_suffix('.')
                .filter(|it| !closers.is_empty() && is_digits(signed(it).1))
                .unwrap_or(word);
            plain += number(word).as_deref().unwrap_or(word);
        }
        // This bounds the memory that a short text can take.
        if plain.len() > 8 * (text.len() + MAX_DIGITS) {
            return None;
        }
        rest = after;
    }
    (plain != text).then_some(plain)
}
