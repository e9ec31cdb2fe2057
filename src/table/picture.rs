//! A row whose input or output takes several lines, above, below or beside its separator.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::lines::{self, Line};
use super::mask;
use super::notes::Notes;
use super::split::Split;

/// Adds the lines around a row to its cells. False if they do not fit.
pub fn merge(
    above: &[&Line],
    split: &mut Split,
    below: &[&Line],
    is_alone: bool,
    notes: &mut Notes,
) -> bool {
    let first = above.iter().chain(below).next();
    let first = first.map_or(split.number, |line| line.number);
    let message = "this line has no separator, and was read as part of the case that it touches";
    if split.mark.is_none() {
        let is_continued = above.is_empty() && continue_column(split, below);
        if is_continued && !is_alone {
            notes.warn_of_shape(first, message);
        }
        return is_continued;
    }
    let Some(cells) =
        stacked(above, split, below).or_else(|| beside(above, split, below, is_alone))
    else {
        return false;
    };
    split.number = above.first().map_or(split.number, |line| line.number);
    split.cells = cells.into();
    notes.warn_of_shape(first, message);
    true
}

/// `3 ->` with the output below it, or `-> 3` with the input above.
fn stacked(above: &[&Line], split: &Split, below: &[&Line]) -> Option<[String; 2]> {
    let side = |lines: &[&Line], cell: &String| match lines {
        [] => Some(cell.clone()),
        _ if cell.is_empty() => {
            let margin = lines.iter().map(|line| line.indent()).min().unwrap_or(0);
            let margin = margin.min(split.line.indent());
            Some(lines::block(
                lines.iter().map(|it| it.text.as_str()),
                margin,
            ))
        }
        _ => None,
    };
    let output = side(below, &split.cells[1])?;
    let input = side(above, &split.cells[0]).or_else(|| {
        let texts = above.iter().map(|line| line.text.as_str());
        let whole = lines::block(texts.chain([split.cells[0].as_str()]), 0);
        split
            .lacks_output()
            .then_some(whole)
            .filter(|_| !below.is_empty())
    })?;
    Some([input, output])
}

/// Two pictures side by side, with clear space above and below the separator.
fn beside(above: &[&Line], split: &Split, below: &[&Line], is_alone: bool) -> Option<[String; 2]> {
    let lines: Vec<&Line> = [above, &[split.line], below].concat();
    let [left, right] = cut(&lines, split.line, &[split.mark.clone()?])?
        .try_into()
        .ok()?;
    // Among other rows, or at another width, text on the left is more likely a row that lost its separator.
    let widths = left.iter().map(|text| text.chars().count());
    let widths: Vec<usize> = widths.filter(|&width| width > 0).collect();
    let (narrowest, widest) = (widths.iter().min(), widths.iter().max());
    if widths.len() > 1 && !is_alone
        || narrowest
            .zip(widest)
            .is_some_and(|(least, most)| most - least > 2)
    {
        return None;
    }
    Some([left, right].map(from_column))
}

/// The parts of each line between the columns of a row's marks, if the other lines are clear there.
pub fn cut<'a>(
    lines: &[&'a Line],
    row: &Line,
    marks: &[Range<usize>],
) -> Option<Vec<Vec<&'a str>>> {
    let mut columns = vec![Vec::new(); marks.len() + 1];
    for line in lines {
        let text = line.text.as_str();
        let under = |offset: usize| {
            let column = row.text[..offset].chars().count();
            text.char_indices()
                .nth(column)
                .map_or(text.len(), |it| it.0)
        };
        let gaps: Vec<Range<usize>> = marks
            .iter()
            .map(|it| under(it.start)..under(it.end))
            .collect();
        if line.number != row.number && gaps.iter().any(|gap| !text[gap.clone()].trim().is_empty())
        {
            return None;
        }
        for (column, part) in columns.iter_mut().zip(mask::between(text, gaps)) {
            column.push(text[part].trim_end());
        }
    }
    Some(columns)
}

/// The lines as one cell, without the margin that they share.
pub fn from_column(column: Vec<&str>) -> String {
    let written = column.iter().filter(|text| !text.is_empty());
    let margin = written.map(|text| lines::indent(text)).min();
    lines::block(column, margin.unwrap_or(0))
}

/// Adds lines to the last of a row's aligned columns, if they stand under it.
fn continue_column(split: &mut Split, below: &[&Line]) -> bool {
    let (Some(margin), Some(last)) = (split.output_margin, split.cells.last_mut()) else {
        return false;
    };
    let Some(before) = split.line.text.trim_end().strip_suffix(last.as_str()) else {
        return false;
    };
    if below.iter().any(|line| line.indent() < margin) {
        return false;
    }
    let first = " ".repeat(before.width()) + last;
    let rest = below.iter().map(|line| line.text.trim_end());
    *last = from_column([first.as_str()].into_iter().chain(rest).collect());
    true
}
