//! Values beside a label, as the REPL shows them.

use anstyle::Style;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::cube::{Scene, net};
use super::style::{pad, paint};
use super::text::{cut, fit_stack, printable};
use crate::cube::{self, Face, Size};
use crate::value::Value;

pub const LABEL_WIDTH: usize = 9;

pub fn row(label: &str, text: &str) -> String {
    let label = paint(Style::new().dimmed(), pad(label, LABEL_WIDTH));
    let gap = if text.is_empty() { "" } else { " " };
    format!("{label}{gap}{text}\n")
}

/// Cuts the values to fit a row of this width. A long value on top also shows its length.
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
        Value::Short(_) | Value::Long(_) => "characters",
        _ => return line,
    };
    let length = format!(" ({} {unit})", top.length().unwrap_or_default());
    fit_stack(&shown, room.saturating_sub(length.len())) + &length
}

/// A text of several lines, a list of texts or a list of rows, as lines that fit the width.
/// There are none for any other value.
pub fn picture(value: &Value, width: usize) -> Vec<String> {
    const MOST_LINES: usize = 20;
    let start = |text: &str| printable(&text[..text.floor_char_boundary(4 * width + 4)]);
    let (mut lines, count) = match (value.as_str(), value.as_list()) {
        (Some(text), _) if text.contains('\n') => {
            let lines = text.lines().take(MOST_LINES).map(start);
            (lines.collect_vec(), text.lines().count())
        }
        (_, Some(rows @ [_, _, ..])) => {
            let shown = &rows[..rows.len().min(MOST_LINES)];
            let texts = shown.iter().map(|row| row.as_str().map(start));
            let lines = (texts.collect::<Option<Vec<_>>>()).or_else(|| columns(shown, width));
            let is_wide = shown.iter().any(|row| row.length().is_ok_and(|it| it > 1));
            match lines.filter(|_| is_wide) {
                Some(lines) => (lines, rows.len()),
                None => return Vec::new(),
            }
        }
        _ => return Vec::new(),
    };
    lines.extend((count > MOST_LINES).then(|| format!("… ({count} lines)")));
    lines.iter().map(|line| cut(line, width)).collect()
}

/// Rows of numbers and texts, aligned to the right. Single characters stand bare.
fn columns(rows: &[Value], width: usize) -> Option<Vec<String>> {
    const WIDEST_CELL: usize = 20;
    let cell = |item: &Value| match item.as_str() {
        _ if item.as_list().is_some() => None,
        Some(text) if text.chars().take(2).count() == 1 => Some(printable(text)),
        _ => Some(printable(&item.abridged(WIDEST_CELL))),
    };
    let row = |row: &Value| row.as_list()?.iter().take(width).map(cell).collect();
    let rows: Vec<Vec<String>> = rows.iter().map(row).collect::<Option<_>>()?;
    let aligned = |(column, cell): (usize, &String)| {
        let widest = rows
            .iter()
            .filter_map(|row| Some(row.get(column)?.width()))
            .max();
        " ".repeat(widest.unwrap_or(0) - cell.width()) + cell
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(aligned).join(" ");
    Some(rows.iter().map(line).collect())
}

pub fn cube_size(value: &Value) -> Option<Size> {
    let stickers = value.length().ok().filter(|_| !value.is_number())?;
    Size::from_stickers(stickers).ok()
}

/// The net is in colour if every sticker is the initial of one of the six colours.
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
