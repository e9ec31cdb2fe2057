//! Cells by their row and column, their neighbours, and the regions that they form.

use super::building::assign;
use super::matrices::{bordered, cells};
use super::text::{by_rows, lines};
use crate::value::meter::{self, Charge};
use crate::value::{Items, List, Result, Value, number};

/// The change of row and column for each neighbour, in reading order.
const AROUND: [[isize; 2]; 8] = [
    [-1, -1],
    [-1, 0],
    [-1, 1],
    [0, -1],
    [0, 1],
    [1, -1],
    [1, 0],
    [1, 1],
];
const BESIDE: [[isize; 2]; 4] = [[-1, 0], [0, -1], [0, 1], [1, 0]];

/// A list of points as it is, and one point as a list of one.
pub(super) fn points(points: &Value) -> Result<Items<'_>> {
    match points.is_nested() || !points.is_truthy() {
        true => points.items(),
        false => Ok(Items::Borrowed(std::slice::from_ref(points))),
    }
}

fn part(whole: &Value, index: &Value) -> Result<Value> {
    whole.item(index.wrapped(whole.length()?)?)
}

/// What lies at an index, or at a list of them, outermost first.
pub(super) fn get(whole: &Value, point: &Value) -> Result<Value> {
    (cells(point)?.iter()).try_fold(whole.clone(), |whole, index| part(&whole, index))
}

pub(super) fn set(whole: &mut Value, point: &Value, mut new: Value) -> Result<()> {
    get(whole, point)?;
    let indices = cells(point)?;
    let _scratch = Charge::of(indices.len(), size_of::<Value>())?;
    let (mut outers, mut inner) = (Vec::with_capacity(indices.len()), whole.take());
    for index in indices.iter() {
        let next = part(&inner, index)?;
        // The part is taken out of its list, so that it is unshared and can change in place.
        if inner.is_list() {
            assign(&mut inner, index, &Value::Int(0))?;
        }
        outers.push(std::mem::replace(&mut inner, next));
    }
    for (mut outer, index) in outers.into_iter().zip(indices.iter()).rev() {
        assign(&mut outer, index, &new)?;
        new = outer;
    }
    *whole = new;
    Ok(())
}

command! { "#,"  "cell";
    also "multidimensional index, 2d index, matrix item, get cell, index into grid";
    "ql" Two(|a, b| cell(&lines(a)?, b)), "the item at [row, column], wrapping, or those at a list of such points", "[[1 2] [3 4]] [1 0] cell" => "3";
}
fn cell(grid: &Value, at: &Value) -> Result<Value> {
    match at.is_nested() || !at.is_truthy() {
        true => Value::try_collect(at.items()?.iter().map(|point| get(grid, point))),
        false => get(grid, at),
    }
}

command! { "#;" "assign-cell";
    also "set cell, update grid, set matrix item";
    "lla" EditThree(assign_cell), "replace the item at [row, column], or those at a list of such points", r##"["ab" "cd"] [1 0] "#" assign-cell"## => r##"["ab", "#d"]"##;
    "sla" Three(assign_in_lines), "the same in a string of lines", r#""ab\ncd" [1 0] "x" assign-cell"# => r#""ab\nxd""#;
}
fn assign_cell(grid: &mut Value, at: &Value, new: &Value) -> Result<()> {
    (points(at)?.iter()).try_for_each(|point| set(grid, point, new.clone()))
}

fn assign_in_lines(text: &Value, at: &Value, new: &Value) -> Result<Value> {
    by_rows(text, |rows| {
        let mut rows = rows.clone();
        assign_cell(&mut rows, at, new).map(|()| rows)
    })
}

command! { "#[" "frame";
    also "border, pad matrix, pad grid, surround grid";
    "la" Two(|a, b| bordered(a, b, 1)), "fill short rows with this, and put a border of it round them all", r#"["ab" "c"] "*" frame"# => r#"["****", "*ab*", "*c**", "****"]"#;
    "sx" Two(|a, b| by_rows(a, |rows| bordered(rows, b, 1))), "the same round a string of lines", r#""ab\nc" "*" frame"# => r#""****\n*ab*\n*c**\n****""#;
}
command! { "#τ" "coordinates";
    also "multidimensional indices, truthy coordinates, argwhere, where in matrix, ⍸";
    "l" One(coordinates), "the indices, outermost first, of everything true at any depth", "[[0 1] [5 0]] coordinates" => "[[0, 1], [1, 0]]";
    "s" One(coordinates_in_lines), "the [row, column] of each character of its lines but the spaces", r#"" a\nb" coordinates"# => "[[0, 1], [1, 0]]";
}
fn is_filled(cell: &Value) -> bool {
    cell.is_truthy() && cell.as_str() != Some(" ")
}

fn coordinates_in_lines(text: &Value) -> Result<Value> {
    let mask = |row: &Value| Value::collect(row.items()?.iter().map(is_filled));
    coordinates(&Value::try_collect(lines(text)?.items()?.iter().map(mask))?)
}

fn coordinates(grid: &Value) -> Result<Value> {
    fn search(value: &Value, path: &mut Vec<usize>, found: &mut List) -> Result<()> {
        match value.as_list() {
            Some(items) => items.iter().enumerate().try_for_each(|(index, item)| {
                meter::spend(1)?;
                path.push(index);
                search(item, path, found)?;
                path.pop();
                Ok(())
            }),
            None if value.is_truthy() => found.push(Value::collect(path.iter().copied())?),
            None => Ok(()),
        }
    }
    let mut found = List::new();
    search(grid, &mut Vec::new(), &mut found)?;
    Ok(found.into())
}

command! { "#A" "adjacent";
    also "neighbouring coordinates, orthogonal points";
    "l" One(adjacent), "the points one step along an axis from a point, or from each of a list", "[5 7] adjacent" => "[[4, 7], [5, 6], [5, 8], [6, 7]]";
}
fn adjacent(from: &Value) -> Result<Value> {
    let mut all = List::new();
    for point in points(from)?.iter() {
        let axes = 0..point.length()?;
        let back = axes.clone().map(|axis| (axis, -1));
        for (axis, step) in back.chain(axes.rev().map(|axis| (axis, 1))) {
            let mut moved = point.to_list()?;
            let place = number::add(&moved.items()[axis], &Value::Int(step))?;
            moved.replace(axis, place)?;
            all.push(moved.into())?;
        }
    }
    Ok(all.into())
}

/// Rows that are all lists.
struct Grid(List);

type Place = [usize; 2];

impl Grid {
    fn new(grid: &Value) -> Result<Self> {
        let listed = |row: &Value| Value::collect(cells(row)?.iter());
        List::try_collect(lines(grid)?.items()?.iter().map(listed)).map(Self)
    }

    fn row(&self, row: usize) -> &[Value] {
        let row = self.0.items().get(row);
        row.and_then(Value::as_list).unwrap_or_default()
    }

    fn places(&self, row: usize) -> impl Iterator<Item = Place> {
        (0..self.row(row).len()).map(move |column| [row, column])
    }

    fn near(&self, from: Place, steps: &[[isize; 2]]) -> impl Iterator<Item = (Place, &Value)> {
        steps.iter().filter_map(move |step| {
            let [row, column] = [0, 1].map(|axis| from[axis].wrapping_add_signed(step[axis]));
            Some(([row, column], self.row(row).get(column)?))
        })
    }
}

command! { "#8" "around" always(AList);
    also "moore neighbourhood, 8 neighbours, surrounding cells, stencil, game of life, ⌺";
    "q" One(|a| neighbourhoods(a, &AROUND)), "for each cell, the up to 8 that touch it", "[[1 2] [3 4]] around" => "[[[2, 3, 4], [1, 3, 4]], [[1, 2, 4], [1, 2, 3]]]";
}
command! { "#4" "beside" always(AList);
    also "von neumann neighbourhood, 4 neighbours, orthogonal neighbours";
    "q" One(|a| neighbourhoods(a, &BESIDE)), "for each cell, the up to 4 that share a side with it", "[[1 2] [3 4]] beside" => "[[[2, 3], [1, 4]], [[1, 4], [2, 3]]]";
}
fn neighbourhoods(grid: &Value, steps: &[[isize; 2]]) -> Result<Value> {
    let grid = Grid::new(grid)?;
    let near = |place| Value::collect(grid.near(place, steps).map(|it| it.1));
    Value::try_collect((0..grid.0.len()).map(|row| Value::try_collect(grid.places(row).map(near))))
}

command! { "#K" "regions" always(AList);
    also "connected components, flood fill, islands, blobs";
    "q" One(|a| connected(a, |a, b| is_filled(a) && is_filled(b))), "the points of each group of true cells joined by their sides; a space is false", "[[1 0 5] [2 0 0]] regions" => "[[[0, 0], [1, 0]], [[0, 2]]]";
}
command! { "#≡" "patches" always(AList);
    also "connected equal cells, flood fill by colour, areas";
    "q" One(|a| connected(a, Value::eq)), "the points of each group of equal cells joined by their sides", r#"["aab" "cab"] patches lengths"# => "[3, 2, 1]";
}

/// Regions and their points come in reading order. A cell that does not join itself is in none.
fn connected(grid: &Value, joins: fn(&Value, &Value) -> bool) -> Result<Value> {
    let grid = Grid::new(grid)?;
    let rows = 0..grid.0.len();
    let size: usize = rows.clone().map(|row| grid.row(row).len() + 1).sum();
    let _scratch = Charge::of(size, 6 * meter::WORD + meter::LIST)?;
    let mut labels = Vec::from_iter(rows.clone().map(|row| vec![None; grid.row(row).len()]));
    let (mut regions, mut pending) = (Vec::<List>::new(), Vec::new());
    for [row, column] in rows.flat_map(|row| grid.places(row)) {
        let first = &grid.row(row)[column];
        if labels[row][column].is_none() && joins(first, first) {
            labels[row][column] = Some(regions.len());
            pending.push([row, column]);
            while let Some(place) = pending.pop() {
                meter::spend(BESIDE.len())?;
                for ([row, column], cell) in grid.near(place, &BESIDE) {
                    if labels[row][column].is_none() && joins(first, cell) {
                        labels[row][column] = Some(regions.len());
                        pending.push([row, column]);
                    }
                }
            }
            regions.push(List::new());
        }
        meter::spend(1)?;
        if let Some(label) = labels[row][column] {
            regions[label].push(Value::collect([row, column])?)?;
        }
    }
    Value::collect(regions)
}
