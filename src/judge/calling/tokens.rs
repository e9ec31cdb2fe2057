//! How values pass to and from a harness: words that any language reads in a few lines, with
//! nothing to quote.

use std::fmt::Write;

use super::forms::{list, text};
use crate::judge::reading::number_or_list;
use crate::value::{MAX_NESTING, Value};

/// Stands before what a function returned, and again before its arguments as they then are.
pub const MARK: &str = "\x1e\x1e";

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
