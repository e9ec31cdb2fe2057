//! Values and programs as the page draws them.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use crate::cube::{Face, Size};
use crate::program::Program;
use crate::program::editor::lay_out;
use crate::value::{self, Value};

const LONGEST_TEXT: usize = crate::machine::WHOLE_WIDTH;
const MOST_CELLS: usize = 1000;
const WIDEST_CELL: usize = 24;

/// The literal, with a picture if it is a text of several lines, a grid or a cube.
pub fn value(value: &Value) -> Json {
    let is_drawing = |text: &&str| {
        let is_plain = !text.contains(|it: char| it.is_control() && it != '\n');
        text.len() <= LONGEST_TEXT && text.contains('\n') && !text.trim().is_empty() && is_plain
    };
    let drawing = value.as_str().filter(is_drawing);
    let mut shown =
        json!({"text": drawing.map_or_else(|| value.abridged(LONGEST_TEXT), String::from)});
    if let Some(net) = value.as_str().and_then(net) {
        shown["net"] = net;
    } else if let Some(grid) = grid(value) {
        shown["grid"] = json!(grid);
    }
    shown
}

/// Shows what a program printed as the value that it would be as an input.
pub fn printed(output: &str) -> Json {
    value(&value::read(output).unwrap_or_else(|| output.into()))
}

/// A grid has rows of one length, which are flat lists, or texts that are not all words.
fn grid(value: &Value) -> Option<Vec<Vec<String>>> {
    let rows = value
        .as_list()
        .filter(|rows| (2..=MOST_CELLS).contains(&rows.len()))?;
    let cell = |item: &Value| match item.as_str() {
        _ if item.as_list().is_some() => None,
        Some(text)
            if text.len() == 1 && !text.contains(|it: char| it.is_control() || it.is_numeric()) =>
        {
            Some(text.into())
        }
        _ => Some(item.abridged(WIDEST_CELL)),
    };
    let widest = MOST_CELLS / rows.len();
    let row = |row: &Value| match (row.as_list(), row.as_str()) {
        (Some(items), _) if items.len() <= widest => items.iter().map(cell).collect(),
        (_, Some(text)) if text.len() <= widest => Some(text.chars().map(String::from).collect()),
        _ => None,
    };
    let cells: Vec<Vec<String>> = rows.iter().map(row).collect::<Option<_>>()?;
    let is_word = |row: &Value| {
        row.as_str()
            .is_some_and(|it| it.chars().all(char::is_alphabetic))
    };
    let is_even = cells[0].len() > 1 && cells.iter().map(Vec::len).all_equal();
    let is_of_one_kind = rows.iter().map(|row| row.as_str().is_some()).all_equal();
    (is_even && is_of_one_kind && !rows.iter().all(is_word)).then_some(cells)
}

/// The net of a text that has as many stickers of each colour as a cube.
fn net(text: &str) -> Option<Json> {
    let size = Size::from_stickers(text.len())
        .ok()
        .filter(|_| (24..=MOST_CELLS).contains(&text.len()))?;
    let is_whole = |face: &Face| text.matches(face.colour()).count() * 6 == text.len();
    Face::ALL
        .iter()
        .all(is_whole)
        .then(|| stickers(size, text.as_bytes()))
}

pub fn stickers(size: Size, colours: &[u8]) -> Json {
    let sticker = |(sticker, &colour): (usize, &u8)| {
        let (row, column) = size.place_on_net(sticker);
        json!({"row": row, "column": column, "colour": char::from(colour)})
    };
    json!({"layers": size.layers(), "stickers": colours.iter().enumerate().map(sticker).collect_vec()})
}

pub fn spelled(program: &Program) -> Json {
    json!({"bytes": program.score(), "glyphs": program.glyphs(), "words": lay_out(program).trim_end()})
}
