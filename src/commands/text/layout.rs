//! Padding and reflection, for text art.

use super::joined;
use crate::value::{Result, TextBuilder, Value, meter, number};

/// Pads a line to a width, with `left` deciding how many of the spaces go before it.
fn pad(line: &Value, width: usize, left: fn(usize) -> usize) -> Result<Value> {
    let text = line.string()?;
    let spaces = width.saturating_sub(text.length());
    let mut padded = TextBuilder::with_capacity(spaces.saturating_add(text.as_bytes().len()))?;
    padded.repeat(&" ".into(), left(spaces))?;
    padded.push_text(&text)?;
    padded.repeat(&" ".into(), spaces - left(spaces))?;
    padded.finish().map(Value::Text)
}

command! { "▐" "pad" deep();
    "xn" Two(pad_to), "add spaces up to a width: at the start, or at the end if it is negative", "7 [3 -3] pad" => r#"["  7", "7  "]"#;
}
fn pad_to(line: &Value, width: &Value) -> Result<Value> {
    let left = if width.is_negative() {
        |_| 0
    } else {
        |all| all
    };
    pad(line, number::abs(width)?.count()?, left)
}

command! { "▓" "box";
    "q" One(|a| align(a, |_| 0)), "the rows as text, with spaces at the end to make them equally wide", r#"["a" [1 2 3]] box"# => r#"["a  ", "123"]"#;
}
command! { "#▓" "centre";
    "q" One(|a| align(a, |all| all / 2)), "the rows as text, with spaces on both sides to make them equally wide", r#"["a" "abc"] centre"# => r#"[" a ", "abc"]"#;
}
/// A string's rows are its lines.
fn align(rows: &Value, left: fn(usize) -> usize) -> Result<Value> {
    let rows = match rows.as_list() {
        Some(rows) => Value::try_collect(rows.iter().map(joined))?,
        None => super::split(rows, &"\n".into())?,
    };
    let rows = rows.items()?;
    let width = rows.iter().filter_map(|row| row.length().ok()).max();
    Value::try_collect(rows.iter().map(|row| pad(row, width.unwrap_or(0), left)))
}

command! { "#↔" "flip" deep();
    "s" One(flip), "reverse each line, and turn brackets and slashes round", r#""(a/" flip"# => r#""\\a)""#;
}
fn flip(art: &Value) -> Result<Value> {
    const TWINS: &[u8] = b"()[]{}<>/\\";
    let twin = |glyph: char| match TWINS.iter().position(|&twin| char::from(twin) == glyph) {
        Some(place) => char::from(TWINS[place ^ 1]),
        None => glyph,
    };
    let (art, mut flipped) = (art.string()?, TextBuilder::new());
    for line in art.split_inclusive('\n') {
        meter::spend(1)?;
        let (line, ending) = line.split_at(line.len() - usize::from(line.ends_with('\n')));
        (line.chars().rev()).try_for_each(|glyph| flipped.push(twin(glyph)))?;
        flipped.push_str(ending)?;
    }
    flipped.finish().map(Value::Text)
}
