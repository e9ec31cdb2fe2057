//! How values pass to and from a harness: words that any language reads in a few lines, with
//! nothing to quote.

use std::fmt::Write;

use crate::challenge::forms::{list, text};
use crate::judge::reading::number_or_list;
use crate::value::{MAX_NESTING, Value};

/// Stands before what a function returned, and again before its arguments as they then are.
pub const MARK: &str = "\x1e\x1e";
/// In a session, ends each call on both outputs. Its exit status and a newline follow.
pub const END: &[u8] = b"\x1e\x1f";

/// The first line of a harness's input: how many items to take from an endless result, then the
/// arguments of each call in round brackets.
pub fn request(most_items: usize, calls: &[Vec<Value>]) -> String {
    let mut line = most_items.to_string();
    for call in calls {
        line += " (";
        call.iter().for_each(|value| write(value, &mut line));
        line += " )";
    }
    line + "\n"
}

fn write(value: &Value, line: &mut String) {
    if let Some(items) = value.as_list() {
        *line += " [";
        items.iter().for_each(|item| write(item, line));
        *line += " ]";
    } else if let Some(text) = value.as_str() {
        *line += &format!(" s{}", hex(text.as_bytes()));
    } else {
        let printed = value.to_string();
        *line += &match printed.contains(['.', '/']) {
            true => format!(" f{:?}", value.to_f64().unwrap_or(f64::NAN)),
            false => format!(" i{printed}"),
        };
    }
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |mut digits, byte| {
        let _ = write!(digits, "{byte:02x}");
        digits
    })
}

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
