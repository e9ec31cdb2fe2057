//! Reads the record in which a harness prints what a function returned. docs/languages.md gives the
//! format.

use crate::challenge::forms::{list, text};
use crate::judge::output_text::number_or_list;
use crate::value::{MAX_NESTING, Value};

/// A harness prints this before what the function returned, and again before its arguments as they
/// are after the call.
pub const MARK: &str = "\x1e\x1e";

/// The shortest decimal that reads back as a double (`d`) or a single (`f`). A language that shows
/// 15 digits (`r`) hides the error in 0.1 + 0.2, so there that stays hidden.
fn decimal(kind: &str, number: f64) -> String {
    let rounded = |digits: usize| {
        format!("{number:.*e}", digits - 1)
            .parse()
            .unwrap_or(number)
    };
    match kind {
        _ if number.fract() == 0.0 => format!("{:.0}", number + 0.0),
        "f" => (number as f32).to_string(),
        "r" if rounded(15) == rounded(12) => rounded(15).to_string(),
        _ => number.to_string(),
    }
}

/// The values in a harness's record. `None` is the language's own nothing, such as `null`.
pub fn read(record: &str) -> Vec<Option<Value>> {
    let mut values = Vec::new();
    let mut open: Vec<Vec<Value>> = Vec::new();
    for token in record.split_ascii_whitespace() {
        let value = match token.split_at_checked(1).unwrap_or_default() {
            ("[", _) if open.len() > MAX_NESTING => break,
            ("[", _) => {
                open.push(Vec::new());
                continue;
            }
            ("]", _) => open.pop().map(list),
            ("n" | "b", digits) => Some(number_or_list(digits).unwrap_or_else(|| text(digits))),
            (kind @ ("d" | "f" | "r"), digits) => {
                let decimal = digits.parse().map_or(digits.into(), |it| decimal(kind, it));
                Some(number_or_list(&decimal).unwrap_or_else(|| text(decimal)))
            }
            ("s", digits) => {
                let byte = |pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok();
                let bytes: Vec<u8> = digits.as_bytes().chunks(2).filter_map(byte).collect();
                Some(text(String::from_utf8_lossy(&bytes)))
            }
            _ => None,
        };
        match open.last_mut() {
            Some(items) => items.push(value.unwrap_or_else(|| text("null"))),
            None => values.push(value),
        }
    }
    values
}
