//! Writes the line that a harness reads. Its words need no quoting, so that any language can read
//! them in a few lines. docs/languages.md gives the format.

use std::fmt::Write;

use crate::value::Value;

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
