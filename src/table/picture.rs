//! A row whose input or output takes several lines, above, below or beside its separator.

use super::lines::{self, Line};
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
    let Some(cells) =
        stacked(above, split, below).or_else(|| beside(above, split, below, is_alone))
    else {
        return false;
    };
    split.number = above.first().map_or(split.number, |line| line.number);
    split.cells = cells.into();
    let joined = above.iter().chain(below).next();
    let message = "this line has no separator, and was read as part of the case that it touches";
    notes.guess(joined.map_or(split.number, |line| line.number), message);
    true
}

/// `3 ->` with the output below it, or `-> 3` with the input above.
fn stacked(above: &[&Line], split: &Split, below: &[&Line]) -> Option<[String; 2]> {
    split.mark.as_ref()?;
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
    let mark = split.mark.clone()?;
    let text = &split.line.text;
    let start = text[..mark.start].chars().count();
    let end = start + text[mark].chars().count();
    let (mut left, mut right) = (Vec::new(), Vec::new());
    for line in above.iter().chain([&split.line]).chain(below) {
        let text = line.text.as_str();
        let offset = |column| {
            text.char_indices()
                .nth(column)
                .map_or(text.len(), |it| it.0)
        };
        let (start, end) = (offset(start), offset(end));
        if line.number != split.line.number && !text[start..end].trim().is_empty() {
            return None;
        }
        left.push(text[..start].trim_end());
        right.push(text[end..].trim_end());
    }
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
    Some([left, right].map(|side| {
        let written = side.iter().filter(|text| !text.is_empty());
        let margin = written.map(|text| lines::indent(text)).min();
        lines::block(side, margin.unwrap_or(0))
    }))
}
