//! Lists of rows, which may be strings and may be ragged.

use super::folding::dot;
use super::ordering::reverse;
use crate::value::meter::{self, Charge};
use crate::value::number::{div, mul, negate, sub};
use crate::value::{Fault, Items, Kind, List, Result, Value};

/// A number is a row of one.
pub(super) fn cells(row: &Value) -> Result<Items<'_>> {
    match row.is_number() {
        true => Ok(Items::Borrowed(std::slice::from_ref(row))),
        false => row.items(),
    }
}

fn width(row: &Value) -> Result<usize> {
    if row.is_number() { Ok(1) } else { row.length() }
}

fn widest(rows: &[Value]) -> Result<usize> {
    (rows.iter()).try_fold(0, |most, row| Ok(width(row)?.max(most)))
}

fn kind_across(rows: &[Value]) -> Kind {
    match rows.iter().all(|row| row.is_text()) {
        true => Kind::Text,
        false => Kind::List,
    }
}

/// Puts each cell in the line that `line` gives for its row, its column and the matrix's width.
fn regroup(matrix: &Value, line: fn(usize, usize, usize) -> usize) -> Result<Value> {
    let rows = matrix.items()?;
    let widest = widest(&rows)?;
    let (mut lines, mut scratch) = (Vec::new(), Charge::default());
    for (row, items) in rows.iter().enumerate() {
        for (column, cell) in cells(items)?.iter().enumerate() {
            let line = line(row, column, widest);
            if line >= lines.len() {
                scratch.reach(2 * (line + 1) * meter::LIST)?;
                meter::spend(line + 1 - lines.len())?;
                lines.resize_with(line + 1, List::new);
            }
            meter::spend(1)?;
            lines[line].push(cell.clone())?;
        }
    }
    let kind = kind_across(&rows);
    Value::try_collect(lines.into_iter().map(|line| kind.build(line)))
}

command! { "T" "transpose" inverse("transpose");
    also "zip rows, unzip, swap rows and columns, columns of matrix, transpose matrix, zip(*), ⍉";
    "q" One(transpose), "the columns; short rows are passed over", "[[1 2 3] [4 5]] transpose" => "[[1, 4], [2, 5], [3]]";
}
pub(super) fn transpose(matrix: &Value) -> Result<Value> {
    regroup(matrix, |_, column, _| column)
}

command! { "#Z" "transpose-with";
    also "zip longest, transpose with filler, zip with padding";
    "qa" Two(|a, b| transpose(&bordered(a, b, 0)?)), "the columns, with this where a row is short", "[[1 2] [3]] 0 transpose-with" => "[[1, 3], [2, 0]]";
}
/// Equally long rows, with so much filler on every side.
pub(super) fn bordered(matrix: &Value, filler: &Value, border: usize) -> Result<Value> {
    let rows = matrix.items()?;
    let widest = widest(&rows)?;
    let (kind, edge) = (kind_across(&rows), Value::from(List::new()));
    let edges = || std::iter::repeat_n(&edge, border);
    Value::try_collect(edges().chain(&*rows).chain(edges()).map(|row| {
        let (cells, filling) = (cells(row)?, || std::iter::repeat(filler));
        let filled = filling().take(border).chain(&*cells).chain(filling());
        kind.build(List::collect(filled.take(widest + 2 * border))?)
    }))
}

command! { "#T" "turn";
    also "rotate matrix, rotate grid, rotate 90 degrees, rot90, rotate clockwise";
    "q" One(|a| transpose(&reverse(a)?)), "turn a quarter clockwise", "[[1 2] [3 4]] turn" => "[[3, 1], [4, 2]]";
}
command! { "#\\" "diagonals";
    also "all diagonals, matrix diagonals";
    "q" One(|a| regroup(a, |row, column, width| row + width - 1 - column)), "the falling diagonals, from the top right corner", "[[1 2] [3 4]] diagonals" => "[[2], [1, 4], [3]]";
}
command! { "#|" "rising-diagonals";
    also "antidiagonals, anti-diagonals";
    "q" One(|a| regroup(a, |row, column, _| row + column)), "the rising diagonals, from the top left corner, each from the top", "[[1 2] [3 4]] rising-diagonals" => "[[1], [2, 3], [4]]";
}

command! { "#:" "diagonal";
    also "main diagonal, diag, leading diagonal, trace";
    "q" One(diagonal), "the main diagonal", "[[1 2] [3 4]] diagonal" => "[1, 4]";
}
fn diagonal(matrix: &Value) -> Result<Value> {
    let (rows, mut line) = (matrix.items()?, List::new());
    for (place, row) in rows.iter().enumerate() {
        match place < width(row)? {
            true if row.is_number() => line.push(row.clone())?,
            true => line.push(row.item(place)?)?,
            false => {}
        }
    }
    kind_across(&rows).build(line)
}

command! { "#I" "identity" deep();
    also "identity matrix, eye, unit matrix";
    "n" One(identity), "the n by n identity matrix", "2 identity" => "[[1, 0], [0, 1]]";
}
fn identity(size: &Value) -> Result<Value> {
    let size = size.count()?;
    meter::prepare_items(size.saturating_mul(size))?;
    Value::try_collect((0..size).map(|row| Value::collect((0..size).map(|column| row == column))))
}

command! { "#д" "matrix-product";
    also "matrix multiplication, matrix multiply, matmul, +.×";
    "ll" Two(matrix_product), "multiply as matrices", "[[1 1] [1 0]] dup matrix-product" => "[[2, 1], [1, 1]]";
}
fn matrix_product(left: &Value, right: &Value) -> Result<Value> {
    // Each row of the product is a weighted sum of the right's rows.
    Value::try_collect(left.items()?.iter().map(|row| dot(row, right)))
}

command! { "#D" "determinant";
    also "det";
    "l" One(determinant), "the determinant of a square matrix", "[[1 2] [3 4]] determinant" => "-2";
}
/// Bareiss's elimination, whose divisions are exact.
fn determinant(matrix: &Value) -> Result<Value> {
    let all = matrix.items()?;
    let (size, mut rows, mut scratch) = (all.len(), Vec::new(), Charge::default());
    for row in all.iter() {
        let row = cells(row)?;
        if row.len() != size || !row.iter().all(Value::is_number) {
            return Err(Fault::invalid("needs a square matrix of numbers"));
        }
        scratch.reach((rows.len() + 1) * size_of_val(&*row))?;
        rows.push(row.to_vec());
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
    also "nesting depth, nesting level, rank, dimensions, is list";
    "a" One(|a| a.depth().map(Value::from)), "how many lists deep it goes", "[1 [2]] depth" => "2";
}
