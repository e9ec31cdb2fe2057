//! Padding, for text art.

use super::joined;
use crate::value::{Result, Value, meter};

/// Pads a line to a width, with `left` deciding how many of the spaces go before it.
fn pad(line: &Value, width: usize, left: fn(usize) -> usize) -> Result<Value> {
    let text = line.string()?;
    let spaces = width.saturating_sub(text.chars().count());
    meter::prepare_bytes(spaces.saturating_add(text.len()))?;
    let before = left(spaces);
    Value::text(" ".repeat(before) + &text + &" ".repeat(spaces - before))
}

command! { "▐" "pad-left" deep();
    "xn" Two(|a, b| pad(&a, b.count()?, |all| all)), "add spaces at the start, up to a width", "7 3 pad-left" => r#""  7""#;
}
command! { "#▐" "pad-right" deep();
    "xn" Two(|a, b| pad(&a, b.count()?, |_| 0)), "add spaces at the end, up to a width", r#""a" 3 pad-right"# => r#""a  ""#;
}

command! { "▓" "box";
    "q" One(|a| align(&a, |_| 0)), "the rows as text, with spaces at the end to make them equally wide", r#"["a" [1 2 3]] box"# => r#"["a  ", "123"]"#;
}
command! { "#▓" "centre";
    "q" One(|a| align(&a, |all| all / 2)), "the rows as text, with spaces on both sides to make them equally wide", r#"["a" "abc"] centre"# => r#"[" a ", "abc"]"#;
}
/// A string's rows are its lines.
fn align(rows: &Value, left: fn(usize) -> usize) -> Result<Value> {
    let rows = match rows.as_list() {
        Some(rows) => Value::try_collect(rows.iter().map(joined))?,
        None => super::split(rows, "\n")?,
    };
    let rows = rows.items()?;
    let width = rows.iter().filter_map(|row| row.length().ok()).max();
    Value::try_collect(rows.iter().map(|row| pad(row, width.unwrap_or(0), left)))
}
