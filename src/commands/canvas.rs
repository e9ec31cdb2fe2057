//! Putting things at points, and drawing along directions.

use super::grids::points;
use super::text::layout::as_text;
use crate::value::meter::{self, Charge};
use crate::value::{Fault, ItemStream, List, Result, Value, number};

/// The change of row and column for each direction, clockwise from up.
const COMPASS: [[i64; 2]; 8] = [
    [-1, 0],
    [-1, 1],
    [0, 1],
    [1, 1],
    [1, 0],
    [1, -1],
    [0, -1],
    [-1, -1],
];

fn point(point: &Value) -> Result<[i64; 2]> {
    match point.as_list() {
        Some([row, column]) => Ok([row.clamped()?, column.clamped()?]),
        _ => Err(Fault::invalid("a point is [row, column]")),
    }
}

/// As [`point`], but fails on a coordinate that does not fit, as the result would show it clamped.
fn exact_point(at: &Value) -> Result<[i64; 2]> {
    let point = point(at)?;
    match at.map_leaves(&mut number::floor)? == Value::collect(point)? {
        true => Ok(point),
        false => Err(Fault::invalid("too far away")),
    }
}

fn moved(from: [i64; 2], by: [i64; 2]) -> Result<[i64; 2]> {
    let to = from[0].checked_add(by[0]).zip(from[1].checked_add(by[1]));
    to.map(Into::into)
        .ok_or_else(|| Fault::invalid("too far away"))
}

fn step(direction: &Value) -> Result<[i64; 2]> {
    let Some(text) = direction.as_text() else {
        return match direction.is_list() {
            true => exact_point(direction),
            false => Ok(COMPASS[direction.wrapped(8)?]),
        };
    };
    text.characters().try_fold([0, 0], |sum, letter| {
        let place = match letter?.to_ascii_lowercase() {
            '^' | 'u' | 'n' => 0,
            '>' | 'r' | 'e' => 2,
            'v' | 'd' | 's' => 4,
            '<' | 'l' | 'w' => 6,
            digit @ '0'..='9' => digit as usize % 8,
            other => return Err(Fault::invalid(format!("{other:?} is not a direction"))),
        };
        meter::spend(1).and_then(|()| moved(sum, COMPASS[place]))
    })
}

command! { "#→" "trail" always(AList);
    also "path, turtle, follow directions, walk coordinates";
    "d" One(trail), "the points from [0, 0] along directions: 0 to 7 clockwise from up, `^>v<`, `URDL` or `NESW`", r#"">>v" trail"# => "[[0, 0], [0, 1], [0, 2], [1, 2]]";
}
fn trail(directions: &Value) -> Result<Value> {
    let (mut here, mut trail) = ([0, 0], List::new());
    trail.push(Value::collect(here)?)?;
    for direction in ItemStream::through(directions)? {
        here = moved(here, step(&direction?)?)?;
        trail.push(Value::collect(here)?)?;
    }
    Ok(trail.into())
}

/// Puts an item at an index, with blanks before it as needed.
fn put(row: &mut List, index: usize, item: &Value, blank: &Value) -> Result<()> {
    let missing = index.saturating_add(1).saturating_sub(row.len());
    meter::prepare_items(missing)?;
    (0..missing).try_for_each(|_| row.push(blank.clone()))?;
    row.replace(index, item.clone())
}

/// Rows with a mark at each point, moved down and right only as far as negative points need.
fn marked(at: &Value, marks: &[Value], blank: &Value) -> Result<Vec<List>> {
    let at = points(at)?;
    let origin = at.iter().try_fold([0, 0], |[top, left], it| {
        point(it).map(|[row, column]| [row.min(top), column.min(left)])
    })?;
    let (mut rows, mut scratch) = (Vec::new(), Charge::default());
    for (at, mark) in at.iter().zip(marks.iter().cycle()) {
        let at = point(at)?;
        let [row, column] = [0, 1].map(|axis| meter::saturated(at[axis].abs_diff(origin[axis])));
        if row >= rows.len() {
            scratch.reach(row.saturating_mul(2 * meter::LIST))?;
            meter::spend(row + 1 - rows.len())?;
            rows.resize_with(row + 1, List::new);
        }
        put(&mut rows[row], column, mark, blank)?;
    }
    Ok(rows)
}

command! { "#." "plot";
    also "draw points, scatter, place characters";
    "ld" Two(plot), "text with the characters, which cycle, at the points", r#"[[0 2] [1 0] [1 1]] "ab" plot"# => r#""  a\nba""#;
}
fn plot(at: &Value, marks: &Value) -> Result<Value> {
    as_text(&Value::collect(marked(at, &marks.items()?, &" ".into())?)?)
}

command! { "#Λ" "draw";
    also "canvas, turtle graphics, ascii art, draw line";
    "dd" Two(|a, b| plot(&trail(b)?, a)), "text with the characters, which cycle, along the `trail` of the directions", r#""abc" 2244 draw"# => r#""abc\n  a\n  b""#;
}

command! { "#1" "to-mask" always(AList);
    also "untruth, one-hot, indices to mask, boolean mask, indicator, inverse where";
    "l" One(to_mask), "1 at these indices or points, and 0 elsewhere", "[0 3] to-mask" => "[1, 0, 0, 1]";
    "n" One(|a| to_mask(&Value::collect([a])?)), "1 at this index, and 0 before it", "2 to-mask" => "[0, 0, 1]";
}
fn to_mask(at: &Value) -> Result<Value> {
    let (zero, one) = (Value::Int(0), Value::Int(1));
    if !at.is_nested() {
        let mut mask = List::new();
        for index in at.items()?.iter() {
            if index.is_negative() {
                return Err(Fault::invalid("needs indices that are not negative"));
            }
            put(&mut mask, index.count()?, &one, &zero)?;
        }
        return Ok(mask.into());
    }
    let rows = marked(at, &[one], &zero)?;
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    Value::try_collect(rows.into_iter().map(|mut row| {
        if row.len() < width {
            put(&mut row, width - 1, &zero, &zero)?;
        }
        Ok(row.into())
    }))
}
