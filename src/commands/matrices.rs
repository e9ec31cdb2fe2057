//! Lists of rows, which may be strings and may be ragged.

use std::borrow::Cow;

use super::folding::dot;
use super::ordering::reverse;
use crate::value::number::{div, mul, negate, sub};
use crate::value::{Fault, Kind, List, Result, Value, meter};

/// The rows' items, and the kind of a line through them. A number is a row of one.
fn rows(rows: &[Value]) -> Result<(Vec<Cow<'_, [Value]>>, Kind)> {
    let is_text = rows.iter().all(|row| row.as_str().is_some());
    let cells = rows.iter().map(|row| row.as_str().map_or(0, str::len));
    meter::afford(cells.sum::<usize>().saturating_mul(2 * size_of::<Value>()))?;
    let rows = rows.iter().map(|row| match row.is_number() {
        true => Ok(Cow::Borrowed(std::slice::from_ref(row))),
        false => row.items(),
    });
    Ok((
        rows.collect::<Result<_>>()?,
        if is_text { Kind::Text } else { Kind::List },
    ))
}

/// Deals the cells out to lines, given the line for a row, a column and the width.
fn deal(matrix: &Value, line: fn(usize, usize, usize) -> usize) -> Result<Value> {
    let all = matrix.items()?;
    let (rows, kind) = rows(&all)?;
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    // A line's own vector and list take about as much as twelve cells.
    meter::prepare_items(rows.iter().map(|row| row.len()).sum::<usize>() + 12 * width)?;
    let mut lines: Vec<Vec<Value>> = Vec::new();
    for (row, cells) in rows.iter().enumerate() {
        for (column, cell) in cells.iter().enumerate() {
            let line = line(row, column, width);
            lines.resize_with(lines.len().max(line + 1), Vec::new);
            lines[line].push(cell.clone());
        }
    }
    Value::try_collect(lines.into_iter().map(|line| kind.build(line)))
}

command! { "T" "transpose";
    "q" One(transpose), "the columns; short rows are passed over", "[[1 2 3] [4 5]] transpose" => "[[1, 4], [2, 5], [3]]";
}
pub(super) fn transpose(matrix: Value) -> Result<Value> {
    deal(&matrix, |_, column, _| column)
}

command! { "#T" "turn";
    "q" One(|a| transpose(reverse(a)?)), "turn a quarter clockwise", "[[1 2] [3 4]] turn" => "[[3, 1], [4, 2]]";
}
command! { "#\\" "diagonals";
    "q" One(|a| deal(&a, |row, column, width| row + width - 1 - column)), "the falling diagonals, from the top right corner", "[[1 2] [3 4]] diagonals" => "[[2], [1, 4], [3]]";
}
command! { "#|" "rising-diagonals";
    "q" One(|a| deal(&a, |row, column, _| row + column)), "the rising diagonals, from the top left corner, each from the top", "[[1 2] [3 4]] rising-diagonals" => "[[1], [2, 3], [4]]";
}

command! { "#:" "diagonal";
    "q" One(diagonal), "the main diagonal", "[[1 2] [3 4]] diagonal" => "[1, 4]";
}
fn diagonal(matrix: Value) -> Result<Value> {
    let all = matrix.items()?;
    let (rows, kind) = rows(&all)?;
    kind.collect((rows.iter().enumerate()).filter_map(|(place, row)| row.get(place)))
}

command! { "#τ" "coordinates";
    "l" One(coordinates), "the indices, outermost first, of everything true at any depth", "[[0 1] [5 0]] coordinates" => "[[0, 1], [1, 0]]";
}
fn coordinates(grid: Value) -> Result<Value> {
    fn search(value: &Value, path: &mut Vec<usize>, found: &mut List) -> Result<()> {
        match value.as_list() {
            Some(items) => items.iter().enumerate().try_for_each(|(index, item)| {
                path.push(index);
                search(item, path, found)?;
                path.pop();
                Ok(())
            }),
            None if value.is_truthy() => found.push(Value::collect(path.iter().copied())?),
            None => Ok(()),
        }
    }
    grid.visit()?;
    let mut found = List::new();
    search(&grid, &mut Vec::new(), &mut found)?;
    Ok(found.into())
}

command! { "#I" "identity" deep();
    "n" One(identity), "the n by n identity matrix", "2 identity" => "[[1, 0], [0, 1]]";
}
fn identity(size: Value) -> Result<Value> {
    let size = size.count()?;
    meter::prepare_items(size.saturating_mul(size))?;
    Value::try_collect((0..size).map(|row| Value::collect((0..size).map(|column| row == column))))
}

command! { "#д" "matrix-product";
    "ll" Two(matrix_product), "multiply as matrices", "[[1 1] [1 0]] dup matrix-product" => "[[2, 1], [1, 1]]";
}
fn matrix_product(left: Value, right: Value) -> Result<Value> {
    // Each row of the product is a weighted sum of the right's rows.
    Value::try_collect(
        left.into_items()?
            .into_iter()
            .map(|row| dot(row, right.clone())),
    )
}

command! { "#D" "determinant";
    "l" One(determinant), "the determinant of a square matrix", "[[1 2] [3 4]] determinant" => "-2";
}
/// Bareiss's elimination, whose divisions are exact.
fn determinant(matrix: Value) -> Result<Value> {
    let all = matrix.items()?;
    meter::prepare_bytes(matrix.weight())?;
    let mut rows: Vec<Vec<Value>> = rows(&all)?.0.into_iter().map(Cow::into_owned).collect();
    let size = rows.len();
    if !(rows.iter()).all(|row| row.len() == size && row.iter().all(Value::is_number)) {
        return Err(Fault::invalid("needs a square matrix of numbers"));
    }
    let (mut previous, mut is_negated) = (Value::Int(1), false);
    for step in 0..size {
        let Some(pivot) = (step..size).find(|&row| rows[row][step].is_truthy()) else {
            return Ok(Value::Int(0));
        };
        rows.swap(step, pivot);
        is_negated ^= pivot != step;
        let (done, rest) = rows.split_at_mut(step + 1);
        let pivot = &done[step];
        for row in rest {
            meter::spend(size)?;
            for column in step + 1..size {
                let (kept, taken) = (
                    mul(&row[column], &pivot[step])?,
                    mul(&row[step], &pivot[column])?,
                );
                row[column] = div(&sub(&kept, &taken)?, &previous)?;
            }
        }
        previous = pivot[step].clone();
    }
    if is_negated {
        negate(&previous)
    } else {
        Ok(previous)
    }
}

command! { "#d" "depth";
    "a" One(|a| Ok(a.depth().into())), "how many lists deep it goes", "[1 [2]] depth" => "2";
}
