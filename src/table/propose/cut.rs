//! Cutting the lines of a table into cells at one separator.

use std::ops::Range;

use itertools::{Itertools, izip};
use unicode_width::UnicodeWidthStr;

use super::separator::{self, Separator};
use crate::table::cell::parts;
use crate::table::reading::Price;
use crate::table::tally::{commonest, most};
use crate::table::text::{Fence, Line, LineKind, mask, words};

/// A line, cut into at least two cells.
#[derive(Clone)]
pub struct Cut<'a> {
    pub line: &'a Line,
    /// The line's position in the table.
    pub at: usize,
    pub text: &'a str,
    pub cells: Vec<Range<usize>>,
    pub price: Price,
    pub is_tentative: bool,
}

impl<'a> Cut<'a> {
    pub fn new(lines: &'a [Line], at: usize, cells: Vec<Range<usize>>, price: Price) -> Self {
        Self {
            line: &lines[at],
            at,
            text: lines[at].text(),
            cells,
            price,
            is_tentative: lines[at].kind().is_prose(),
        }
    }

    pub fn texts(&self) -> Vec<&'a str> {
        (0..self.cells.len()).map(|it| self.span(it, it)).collect()
    }

    /// Several cells, with the separators between them.
    pub fn span(&self, first: usize, last: usize) -> &'a str {
        self.text[self.cells[first].start..self.cells[last].end].trim()
    }

    /// The screen column at or past which a line below continues the output.
    pub fn margin(&self, separator: Separator) -> usize {
        match (&self.cells[..], separator.makes_columns()) {
            ([.., input, _], true) => self.text[..input.end].trim_end().width() + 2,
            (cells, _) => self.text[..cells[1].start].width(),
        }
    }
}

pub fn cuts(lines: &[Line], separator: Separator) -> Vec<Cut<'_>> {
    let own = lines.iter().map(|it| separator.marks(it)).collect_vec();
    let marked = || izip!(lines, &own).filter_map(|(line, own)| Some((line, own.as_ref()?)));
    let Some(usual_price) = commonest(marked().map(|(_, own)| own.1)) else {
        return Vec::new();
    };
    let spelling = commonest(marked().map(|(line, own)| &line.text()[own.0[0].clone()]));
    let width = commonest(marked().map(|(_, own)| own.0.len())).unwrap_or(0);
    let is_framed = most(marked(), |it| separator::is_framed(it.0.text()));
    let has_fenced = marked().any(|it| it.0.fence == Fence::Inside);
    let mut cuts: Vec<Cut> = Vec::new();
    for (at, (line, own)) in lines.iter().zip(own).enumerate() {
        let text = line.text();
        let is_short = |marks: &[_]| separator == Separator::Gap && marks.len() < width;
        let lacks = own.as_ref().is_none_or(|it| is_short(&it.0)) && usual_price <= 2;
        let other = lacks.then(|| separator.stand_in(line, width)).flatten();
        let is_own = other.is_none();
        let Some((mut marks, price)) = other.or(own) else {
            continue;
        };
        let is_usual = |mark: &Range<usize>| Some(&text[mark.clone()]) == spelling;
        if separator == Separator::Arrow && marks.iter().any(is_usual) {
            marks.retain(is_usual);
        }
        let is_empty = |cell: &Range<usize>| text[cell.clone()].trim().is_empty();
        let is_aligning = separator == Separator::Tab && marks.len() != width;
        let mut cells = mask::between(text, marks);
        // `# -> 35` is a case about `#`.
        let is_comment = line.kind() == LineKind::Comment
            && text[cells[0].clone()].contains(char::is_alphanumeric);
        if is_framed && separator == Separator::Bar {
            cells.pop_if(|cell| is_empty(cell));
            cells.drain(..usize::from(cells.first().is_some_and(is_empty)));
        } else if is_aligning && cells.iter().filter(|cell| !is_empty(cell)).count() > 1 {
            cells.retain(|cell| !is_empty(cell));
        }
        if cells.len() < 2 || is_comment || has_fenced && line.fence == Fence::Outside {
            continue;
        }
        let mut cut = Cut::new(lines, at, cells, price);
        cut.is_tentative |= !is_own || price >= usual_price + 3;
        // These separators are likely to be chance: a heading's colon, spaces in a row with tabs,
        // and the spaces of a phrase.
        cut.price += match separator {
            Separator::Colon if line.kind() == LineKind::Heading => 4,
            Separator::Gap | Separator::Space if text.contains('\t') => 2,
            Separator::Space if cut.cells.len() > 2 && words::prose(text) == cut.cells.len() => 4,
            _ => 0,
        };
        cuts.push(cut);
    }
    if separator == Separator::Space && is_padded_column(&cuts) {
        cuts.iter_mut().for_each(|cut| cut.price = 2);
    }
    drop_continuations(&mut cuts, lines, separator);
    cuts
}

/// One space is as good as a gap if padding lines up the last cell of every row.
fn is_padded_column(cuts: &[Cut]) -> bool {
    let last_start = |cut: &Cut| (cut.cells.len(), cut.cells[cut.cells.len() - 1].start);
    let is_tight = |cut: &Cut| !cut.text[..last_start(cut).1].ends_with("  ");
    cuts.len() > 2
        && cuts.iter().map(last_start).all_equal()
        && cuts.iter().any(|it| it.text.trim().contains("  "))
        && cuts.iter().any(is_tight)
}

/// A line that is indented under the output above continues that output, so it is not cut.
fn drop_continuations(cuts: &mut Vec<Cut>, lines: &[Line], separator: Separator) {
    let (mut margin, mut next) = (usize::MAX, 0);
    cuts.retain(|cut| {
        let is_under = (cut.is_tentative || separator.makes_columns())
            && cut.line.indent() >= margin
            && !lines[next..cut.at].iter().any(Line::is_blank);
        if !is_under {
            margin = cut.margin(separator);
        }
        next = cut.at;
        !is_under
    });
}

/// Cuts the lines at the screen columns of `model`, which allows empty cells and cells with no gap
/// after them.
pub fn under<'a>(lines: &'a [Line], model: &Cut) -> Vec<Cut<'a>> {
    let column = |cell: &Range<usize>| model.text[..cell.start].width();
    let starts = model.cells[1..].iter().map(column).collect_vec();
    let cut = |at: usize| {
        let text = lines[at].text();
        // A word that overlaps the start of a column belongs to it.
        let (mut edges, mut column, mut end) = (Vec::new(), 0, 0);
        let (gaps, _) = Separator::Gap.marks(&lines[at]).unwrap_or_default();
        let is_gap = |offset| gaps.binary_search_by_key(&offset, |it| it.end).is_ok();
        for word in mask::runs(lines[at].mask(), |it| !it.is_whitespace()) {
            let is_flush = starts.contains(&(column + text[end..word.start].width()));
            column += text[end..word.end].width();
            end = word.end;
            if is_gap(word.start) || is_flush {
                let count = starts.partition_point(|&it| it < column);
                edges.resize(count.max(edges.len()), word.start..word.start);
            }
        }
        let is_lone = edges.is_empty();
        edges.resize(starts.len(), text.len()..text.len());
        let price = if is_lone { 5 } else { 2 };
        let mut cut = Cut::new(lines, at, mask::between(text, edges), price);
        cut.is_tentative |= is_lone;
        let is_row = match lines[at].kind() {
            LineKind::Rule | LineKind::Comment => false,
            _ => !is_lone || parts::is_data(text.trim()),
        };
        (is_row && !cut.span(0, 0).is_empty()).then_some(cut)
    };
    (model.at..lines.len()).filter_map(cut).collect()
}
