//! Padding and aligning, for text art.

use super::{join_with, joined, lines};
use crate::commands::matrices::{cells, transpose};
use crate::value::{List, Result, Text, TextBuilder, Value, meter, number};

/// Pads a line to a width, with `left` deciding how many of the spaces go before it.
fn pad(line: &Value, width: usize, left: fn(usize) -> usize) -> Result<Value> {
    let text = line.string()?;
    let spaces = width.saturating_sub(text.length());
    let mut padded = TextBuilder::with_capacity(spaces.saturating_add(text.as_bytes().len()))?;
    padded.repeat(&" ".into(), left(spaces))?;
    padded.push_text(&text)?;
    padded.repeat(&" ".into(), spaces - left(spaces))?;
    padded.finish().map(Value::from)
}

command! { "▐" "pad" deep();
    also "pad left, pad right, ljust, rjust, justify, align, pad with spaces, padStart, padEnd";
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
    also "pad to same length, left align, rectangle, mix, make rectangular";
    "q" One(boxed), "the rows as text, with spaces at the end to make them equally wide", r#"["a" [1 2 3]] box"# => r#"["a  ", "123"]"#;
}
command! { "#▓" "centre";
    also "centre text, centre align, centralise";
    "q" One(|a| align(a, |all| all / 2)), "the rows as text, with spaces on both sides to make them equally wide", r#"["a" "abc"] centre"# => r#"[" a ", "abc"]"#;
}
pub fn boxed(rows: &Value) -> Result<Value> {
    align(rows, |_| 0)
}

fn align(rows: &Value, left: fn(usize) -> usize) -> Result<Value> {
    let rows = Value::try_collect(lines(rows)?.items()?.iter().map(joined))?;
    let rows = rows.items()?;
    let width = rows.iter().filter_map(|row| row.length().ok()).max();
    Value::try_collect(rows.iter().map(|row| pad(row, width.unwrap_or(0), left)))
}

pub fn indent(text: &Value, spaces: &Value) -> Result<Value> {
    let spaces = spaces.count()?;
    let indented = |line: &Value| pad(line, line.length()?.saturating_add(spaces), |all| all);
    join_with(
        &Value::try_collect(lines(text)?.items()?.iter().map(indented))?,
        "\n",
    )
}

/// The rows as lines of one string, with no spaces at their ends.
pub fn as_text(rows: &Value) -> Result<Value> {
    let trimmed = |row: &Value| {
        let line = joined(row)?.string()?;
        meter::spend(line.len() / 4)?;
        Text::new(line.trim_end_matches(' ')).map(Value::from)
    };
    join_with(
        &Value::try_collect(rows.items()?.iter().map(trimmed))?,
        "\n",
    )
}

command! { "#╫" "centre-lines";
    also "centre and join, pyramid";
    "q" One(|a| as_text(&align(a, |all| all / 2)?)), "the rows as centred lines of text", "[1 [1 2 1]] centre-lines" => r#"" 1\n121""#;
}
command! { "#▐" "right-lines";
    also "right align, right justify";
    "q" One(|a| as_text(&align(a, |all| all)?)), "the rows as lines of text that end in the same column", r#"["a" "bc"] right-lines"# => r#"" a\nbc""#;
}
command! { "#↓" "columns";
    also "vertical text, transpose text, side by side";
    "q" One(|a| as_text(&transpose(&boxed(a)?)?)), "the rows as columns of text, side by side", r#"["a" "bc"] columns"# => r#""ab\n c""#;
}

command! { "#▬" "grid";
    also "format grid, format matrix, print matrix, tabulate, gridify, pretty print";
    "q" One(grid), "the rows as lines of text, with a space between cells, and each as wide as the widest", "[[1 10] [100 2]] grid" => r#""  1  10\n100   2""#;
}
fn grid(rows: &Value) -> Result<Value> {
    let (mut texts, mut width) = (List::new(), 0);
    for row in lines(rows)?.items()?.iter() {
        let row = List::try_collect(cells(row)?.iter().map(joined))?;
        width =
            (row.items().iter()).try_fold(width, |most, it| it.length().map(|it| it.max(most)))?;
        texts.push(row.into())?;
    }
    let padded = Value::from(texts).map_leaves(&mut |cell| pad(cell, width, |all| all))?;
    as_text(&Value::try_collect(
        padded.items()?.iter().map(|row| join_with(row, " ")),
    )?)
}
