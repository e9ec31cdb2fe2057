//! Cutting the lines of a table into cells at one separator.

use std::ops::Range;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::separator::{self, Separator};
use crate::table::cell::parts;
use crate::table::reading::Price;
use crate::table::tally::{commonest, most};
use crate::table::text::{Line, Look, Place, mask, words};

/// A line, cut into at least two cells.
#[derive(Clone)]
pub struct Cut<'a> {
    pub line: &'a Line,
    /// The line's place in the table.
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
            is_tentative: lines[at].look().is_prose(),
        }
    }

    pub fn texts(&self) -> Vec<&'a str> {
        (0..self.cells.len()).map(|it| self.span(it, it)).collect()
    }

    /// Several cells, with the separators between them.
    pub fn span(&self, first: usize, last: usize) -> &'a str {
        self.text[self.cells[first].start..self.cells[last].end].trim()
    }

    /// The screen column from which a line below goes on with the output.
    pub fn margin(&self, separator: Separator) -> usize {
        match (&self.cells[..], separator.makes_columns()) {
            ([.., input, _], true) => self.text[..input.end].trim_end().width() + 2,
            (cells, _) => self.text[..cells[1].start].width(),
        }
    }
}

pub fn cuts(lines: &[Line], separator: Separator) -> Vec<Cut<'_>> {
    let own = lines.iter().map(|it| separator.marks(it)).collect_vec();
    let marked = || {
        lines
            .iter()
            .zip(&own)
            .filter_map(|(line, own)| Some((line, own.as_ref()?)))
    };
    let Some(usual_price) = commonest(marked().map(|(_, own)| own.1)) else {
        return Vec::new();
    };
    let spelling = commonest(marked().map(|(line, own)| &line.text()[own.0[0].clone()]));
    let width = commonest(marked().map(|(_, own)| own.0.len())).unwrap_or(0);
    let is_framed = most(marked(), |it| separator::is_framed(it.0.text()));
    let has_fenced = marked().any(|it| it.0.place == Place::InsideFence);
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
        let is_comment =
            line.look() == Look::Comment && text[cells[0].clone()].contains(char::is_alphanumeric);
        if is_framed && separator == Separator::Bar {
            cells.pop_if(|cell| is_empty(cell));
            cells.drain(..usize::from(cells.first().is_some_and(is_empty)));
        } else if is_aligning && cells.iter().filter(|cell| !is_empty(cell)).count() > 1 {
            cells.retain(|cell| !is_empty(cell));
        }
        if cells.len() < 2 || is_comment || has_fenced && line.place == Place::OutsideFence {
            continue;
        }
        let mut cut = Cut::new(lines, at, cells, price);
        cut.is_tentative |= !is_own || price >= usual_price + 3;
        // A heading has a colon and a phrase has spaces, but spaces have no claim on a row of tabs.
        cut.price += match separator {
            Separator::Colon if line.look() == Look::Heading => 4,
            Separator::Gap | Separator::Space if text.contains('\t') => 2,
            Separator::Space if cut.cells.len() > 2 && words::prose(text) == cut.cells.len() => 4,
            _ => 0,
        };
        cuts.push(cut);
    }
    // One space is as good as a gap where padding lines it up.
    let last_start = |cut: &Cut| (cut.cells.len(), cut.cells[cut.cells.len() - 1].start);
    let is_tight = |cut: &Cut| !cut.text[..last_start(cut).1].ends_with("  ");
    if separator == Separator::Space
        && cuts.len() > 2
        && cuts.iter().map(last_start).all_equal()
        && cuts.iter().any(|it| it.text.trim().contains("  "))
        && cuts.iter().any(is_tight)
    {
        cuts.iter_mut().for_each(|cut| cut.price = 2);
    }
    // A line that stands under the output above goes on with it, gaps and all.
    let (mut margin, mut next) = (usize::MAX, 0);
    cuts.retain(|cut| {
        let is_under = (cut.is_tentative || separator.makes_columns())
            && cut.line.indent() >= margin
            && !lines[next..cut.at].iter().any(Line::is_blank);
        margin = if is_under {
            margin
        } else {
            cut.margin(separator)
        };
        next = cut.at;
        !is_under
    });
    cuts
}

/// The lines cut anew at the screen columns of one row, so that a cell may be empty or full.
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
        let mut cut = Cut::new(
            lines,
            at,
            mask::between(text, edges),
            if is_lone { 5 } else { 2 },
        );
        cut.is_tentative |= is_lone;
        let is_row = match lines[at].look() {
            Look::Rule | Look::Comment => false,
            _ => !is_lone || parts::is_data(text.trim()),
        };
        (is_row && !cut.span(0, 0).is_empty()).then_some(cut)
    };
    (model.at..lines.len()).filter_map(cut).collect()
}
