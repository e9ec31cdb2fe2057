//! Values beside a label, as the REPL shows them.

use anstyle::Style;
use itertools::Itertools;

use super::cube::{Scene, net};
use super::text::{fit_stack, pad, paint, printable};
use crate::cube::{self, Face, Size};
use crate::value::Value;

pub const LABEL_WIDTH: usize = 9;

pub fn row(label: &str, text: &str) -> String {
    let label = paint(Style::new().dimmed(), pad(label, LABEL_WIDTH));
    let gap = if text.is_empty() { "" } else { " " };
    format!("{label}{gap}{text}\n")
}

/// Cut to fit a row of this width. A long value on top also gives its length.
pub fn values(values: &[Value], width: usize) -> String {
    let room = width.saturating_sub(LABEL_WIDTH + 2);
    let Some(top) = values.last() else {
        return "(empty)".into();
    };
    let near_top = &values[values.len().saturating_sub(room / 2 + 1)..];
    let shown = |value: &Value| printable(&value.abridged(room));
    let shown = near_top.iter().map(shown).collect_vec();
    let line = fit_stack(&shown, room);
    let unit = match top {
        _ if !line.ends_with('…') => return line,
        Value::List(_) => "items",
        Value::Text(_) => "characters",
        _ => return line,
    };
    let length = format!(" ({} {unit})", top.length().unwrap_or_default());
    fit_stack(&shown, room.saturating_sub(length.len())) + &length
}

pub fn cube_size(value: &Value) -> Option<Size> {
    let stickers = value.length().ok().filter(|_| !value.is_number())?;
    Size::from_stickers(stickers).ok()
}

/// In colour, if every sticker is the initial of one of the six colours.
pub fn net(value: &Value, size: Size) -> String {
    let is_colour = |sticker| Face::ALL.iter().any(|face| face.colour() == sticker);
    if let Some(stickers) = value.as_str().filter(|it| it.chars().all(is_colour))
        && let Ok(scene) = Scene::new(size, stickers.into(), None)
    {
        return net::draw(&scene);
    }
    let stickers = match value.as_list() {
        Some(items) => items.iter().map(|item| item.abridged(5)).collect_vec(),
        None => (value.as_str().unwrap_or_default().chars().map(String::from)).collect(),
    };
    let stickers = stickers.iter().map(|it| printable(it)).collect_vec();
    let width = stickers
        .iter()
        .map(|it| it.chars().count())
        .max()
        .unwrap_or(0);
    let cell = |place: Option<usize>| format!("{:>width$}", place.map_or("", |it| &stickers[it]));
    let line = |row: Vec<Option<usize>>| row.into_iter().map(cell).join(" ") + "\n";
    cube::net(size).into_iter().map(line).collect()
}
