//! Text art reflected, with its brackets and slashes turned, and laid over other art.

use itertools::{EitherOrBoth, Itertools};

use super::layout::boxed;
use super::{by_rows, lines};
use crate::commands::ordering::reverse;
use crate::value::{List, Result, TextBuilder, Value, meter};

/// Characters that change places in a mirror, two by two.
const SIDEWAYS: &[u8] = b"()[]{}<>/\\";
const UPRIGHT: &[u8] = b"/\\^v";

fn twin(glyph: char, twins: &[u8]) -> char {
    let place = twins.iter().position(|&twin| char::from(twin) == glyph);
    place.map_or(glyph, |place| char::from(twins[place ^ 1]))
}

/// Swaps each character for its twin, in strings at any depth.
fn turned(art: &Value, twins: &[u8]) -> Result<Value> {
    art.map_leaves(&mut |leaf| {
        let (Some(text), mut turned) = (leaf.as_str(), TextBuilder::new()) else {
            return Ok(leaf.clone());
        };
        (text.chars()).try_for_each(|glyph| turned.push(twin(glyph, twins)))?;
        turned.finish().map(Value::from)
    })
}

pub fn turn_brackets(text: &Value) -> Result<Value> {
    turned(text, SIDEWAYS)
}

/// The mirror image of a sequence. With `Some(n)`, the original comes first, and the two share n
/// items.
fn reflected(sequence: &Value, twins: &[u8], kept: Option<usize>) -> Result<Value> {
    let items = sequence.items()?;
    let mut all = List::collect(items.iter().filter(|_| kept.is_some()))?;
    for item in items.iter().rev().skip(kept.unwrap_or(0)) {
        all.push(turned(item, twins)?)?;
    }
    sequence.kind().build(all)
}

fn each_row(rows: &Value, change: impl FnMut(&Value) -> Result<Value>) -> Result<Value> {
    Value::try_collect(rows.items()?.iter().map(change))
}

command! { "#↔" "flip" deep();
    also "mirror text, reflect horizontally, reverse brackets";
    "s" One(|a| by_rows(a, |rows| each_row(rows, |row| turn_brackets(&reverse(row)?)))), "reverse each line, and turn brackets and slashes round", r#""(a/" flip"# => r#""\\a)""#;
}
command! { "#↕" "upend";
    also "flip vertically, upside down, vertical mirror";
    "q" One(|a| by_rows(a, |rows| reflected(rows, UPRIGHT, None))), "reverse the order of the lines, and turn slashes, ^ and v over", r#"["^" "/_"] upend"# => r#"["\\_", "v"]"#;
}

/// Rows of text are first made equally wide, so that the mirror is straight.
fn mirrored(rows: &Value, shared: usize) -> Result<Value> {
    let is_text = rows.items()?.iter().all(|row| row.is_text());
    let rows = if is_text { boxed(rows)? } else { rows.clone() };
    each_row(&rows, |row| reflected(row, SIDEWAYS, Some(shared)))
}

pub fn mirror_lines(art: &Value) -> Result<Value> {
    by_rows(art, |rows| mirrored(rows, 0))
}

command! { "#╬" "mirror-grid";
    also "quad mirror, four-way symmetry, kaleidoscope";
    "q" One(|a| fourfold(a, 0)), "as the top left quarter of a grid, mirrored as by `flip` and `upend`", r#"[" /" "/"] mirror-grid"# => r#"[" /\\ ", "/  \\", "\\  /", " \\/ "]"#;
}
command! { "#⌂" "palindromise-grid";
    also "quad palindromise, intersected mirror";
    "q" One(|a| fourfold(a, 1)), "as `mirror-grid`, sharing the last row and column", "[[1 2] [3 4]] palindromise-grid" => "[[1, 2, 1], [3, 4, 3], [1, 2, 1]]";
}
fn fourfold(art: &Value, shared: usize) -> Result<Value> {
    by_rows(art, |rows| {
        reflected(&mirrored(rows, shared)?, UPRIGHT, Some(shared))
    })
}

pub fn overlay(under: &Value, over: &Value) -> Result<Value> {
    let line = |under: &Value, over: &Value| {
        let (under, over, mut line) = (under.string()?, over.string()?, TextBuilder::new());
        for pair in under.chars().zip_longest(over.chars()) {
            meter::spend(1)?;
            line.push(match pair {
                EitherOrBoth::Both(under, ' ') => under,
                pair => pair.reduce(|_, over| over),
            })?;
        }
        line.finish().map(Value::from)
    };
    by_rows(under, |rows| {
        Value::zip_with(&rows.items()?, &lines(over)?.items()?, line)
    })
}
