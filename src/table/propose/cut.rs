//! Cutting the lines of a table into cells at one separator.

use std::ops::Range;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::header;
use super::separator::{self, Separator};
use crate::table::cell::{Sort, parts};
use crate::table::reading::Price;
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
    pub fn texts(&self) -> Vec<&'a str> {
        self.cells
            .iter()
            .map(|cell| self.text[cell.clone()].trim())
            .collect()
    }

    /// Several cells, with the separators between them.
    pub fn span(&self, cells: Range<usize>) -> &'a str {
        self.text[self.cells[cells.start].start
            ..self.cells[cells.end - 1]
                .end
                .max(self.cells[cells.start].start)]
            .trim()
    }

    /// The screen column from which a line below goes on with the output.
    pub fn margin(&self, separator: Separator) -> usize {
        match (&self.cells[..], separator.makes_columns()) {
            ([.., input, _], true) => self.text[..input.end].width() + 2,
            (cells, _) => self.text[..cells[1].start].width(),
        }
    }
}

pub fn cuts(lines: &[Line], separator: Separator) -> Vec<Cut<'_>> {
    let marked = lines
        .iter()
        .enumerate()
        .filter(|(_, line)| !matches!(line.look(), Look::Blank | Look::Rule));
    let marked = marked
        .filter_map(|(at, line)| Some((at, line, separator.marks(line)?)))
        .collect_vec();
    let Some(usual_price) = commonest(marked.iter().map(|it| it.2.1)) else {
        return Vec::new();
    };
    let spelling = commonest(
        marked
            .iter()
            .map(|(_, line, (marks, _))| &line.text()[marks[0].clone()]),
    );
    let width = commonest(marked.iter().map(|it| it.2.0.len()));
    let is_framed = marked
        .iter()
        .filter(|it| separator::is_framed(it.1.text()))
        .count()
        * 2
        > marked.len();
    let has_fenced = marked.iter().any(|it| it.1.place == Place::InsideFence);
    let column = commonest(marked.iter().map(|it| it.2.0[0].end));
    let has_text = separator == Separator::Gap
        && marked
            .iter()
            .take(16)
            .all(|it| !Sort::of_rough(&it.1.text()[it.2.0[0].end..]).is_data());
    let mut marked = marked.into_iter().peekable();
    let mut cuts: Vec<Cut> = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let text = line.text();
        let own = marked.next_if(|it| it.0 == at).map(|it| it.2);
        // A row may be mistyped with another separator, and full columns leave just one space.
        let is_short = separator == Separator::Gap
            && own.as_ref().map_or(0, |it| it.0.len()) < width.unwrap_or(0);
        let other = || match separator {
            _ if !matches!(line.look(), Look::Data | Look::Title) || usual_price > 2 => None,
            Separator::Gap if width == Some(1) && !text.trim().contains(' ') => {
                // Where outputs are text, a lone number may have an empty one.
                (has_text && parts::is_value(text.trim()))
                    .then(|| (Vec::from_iter(Some(text.len()..text.len())), 0))
            }
            Separator::Gap => Separator::Space
                .marks(line)
                .filter(|it| Some(it.0.len()) == width)
                .or_else(|| {
                    let spaces = mask::runs(line.mask(), |it| it == ' ').into_iter();
                    let mut spaces = spaces.filter(|it| {
                        width == Some(1) && Some(it.end) == column && it.end < text.len()
                    });
                    Some((Vec::from_iter([spaces.next()?]), 0))
                }),
            _ => [Separator::Arrow, Separator::Word(">"), Separator::Gap]
                .iter()
                .find_map(|it| it.marks(line))
                .filter(|it| {
                    it.0.len() == 1
                        && width == Some(1)
                        && parts::is_data(text[it.0[0].end..].trim())
                }),
        };
        let (is_own, found) = match (own.is_none() || is_short).then(other).flatten() {
            Some((marks, _)) => (
                false,
                Some((marks, if separator == Separator::Gap { 3 } else { 7 })),
            ),
            None => (true, own),
        };
        let Some((mut marks, price)) = found else {
            continue;
        };
        if separator == Separator::Arrow
            && marks.iter().any(|it| Some(&text[it.clone()]) == spelling)
        {
            marks.retain(|it| Some(&text[it.clone()]) == spelling);
        }
        let is_empty = |cell: &Range<usize>| text[cell.clone()].trim().is_empty();
        let is_aligning = separator == Separator::Tab && Some(marks.len()) != width;
        let mut cells = mask::between(text, marks);
        if is_framed && separator == Separator::Bar {
            cells.pop_if(|cell| is_empty(cell));
            cells.drain(..usize::from(cells.first().is_some_and(is_empty)));
        } else if is_aligning && cells.iter().filter(|cell| !is_empty(cell)).count() > 1 {
            cells.retain(|cell| !is_empty(cell));
        }
        // `# -> 35` is a case about `#`.
        let is_comment = line.look() == Look::Comment
            && cells
                .first()
                .is_some_and(|it| text[it.clone()].contains(char::is_alphanumeric));
        let is_outside = has_fenced && line.place == Place::OutsideFence;
        let is_title = line.look() == Look::Heading
            && words::mentions(text, words::TITLE)
            && text.trim_end().ends_with([':', '.']);
        if cells.len() > 1 && !is_comment && !is_title && !is_outside {
            let is_tentative = !is_own || line.look().is_prose() || price >= usual_price + 3;
            // A heading ends in a colon too, and spaces have no claim on a row of tabs.
            let is_heading = line.look() == Look::Heading && separator == Separator::Colon;
            let is_tabbed =
                matches!(separator, Separator::Gap | Separator::Space) && text.contains('\t');
            let is_phrase = separator == Separator::Space
                && cells.len() > 2
                && words::prose(text) == cells.len();
            let price =
                price + 4 * Price::from(is_heading || is_phrase) + 2 * Price::from(is_tabbed);
            cuts.push(Cut {
                line,
                at,
                text,
                cells,
                price,
                is_tentative,
            });
        }
    }
    // One space is as good as a gap where padding lines it up.
    let last_start = |cut: &Cut| (cut.cells.len(), cut.cells.last().map(|it| it.start));
    if separator == Separator::Space
        && cuts.len() > 2
        && cuts.iter().map(last_start).all_equal()
        && cuts.iter().any(|it| it.text.trim().contains("  "))
        && cuts
            .iter()
            .any(|it| !it.text[..it.cells[it.cells.len() - 1].start].ends_with("  "))
    {
        cuts.iter_mut().for_each(|cut| cut.price = 2);
    }
    // A line that stands under the output above goes on with it, gaps and all.
    let mut above: Option<(usize, usize)> = None;
    cuts.retain(|cut| {
        let is_under = above.is_some_and(|(margin, at)| {
            cut.line.indent() >= margin && lines[at..cut.at].iter().all(|it| !it.is_blank())
        });
        let is_under = is_under && (cut.is_tentative || separator.makes_columns());
        above = Some((
            above
                .filter(|_| is_under)
                .map_or(cut.margin(separator), |it| it.0),
            cut.at,
        ));
        !is_under
    });
    cuts
}

fn commonest<T: Ord + std::hash::Hash + Copy>(items: impl Iterator<Item = T>) -> Option<T> {
    let counts = items.counts().into_iter();
    counts
        .max_by_key(|&(item, count)| (count, std::cmp::Reverse(item)))
        .map(|it| it.0)
}

/// The lines cut anew, with each word under the last of the header's names that starts before its end.
pub fn under_header<'a>(lines: &'a [Line], cuts: &[Cut<'a>]) -> Option<Vec<Cut<'a>>> {
    let header = cuts.first().filter(|it| it.cells.len() <= 16)?;
    header::price(&header.texts(), &[], false)?;
    let starts = header
        .cells
        .iter()
        .map(|it| header.text[..it.start].width())
        .collect_vec();
    let cut = |(at, line): (usize, &'a Line)| {
        let text = line.text();
        let (gaps, _) = Separator::Gap.marks(line).unwrap_or_default();
        let mut cells = vec![0..0; starts.len()];
        let mut column = 0;
        let mut end = 0;
        for piece in mask::between(text, gaps) {
            column += text[end..piece.end].trim_end().width();
            end = piece.end;
            let under = starts.partition_point(|&it| it < column).max(1);
            let cell = &mut cells[under - 1];
            *cell = if cell.end == 0 {
                piece.start
            } else {
                cell.start
            }..piece.end;
        }
        let is_lone = cells[1..].iter().all(|it| it.end == 0);
        let is_row =
            cells[0].end > 0 && !matches!(line.look(), Look::Blank | Look::Rule | Look::Comment);
        let is_tentative = is_lone || line.look().is_prose();
        let price = 2 + 3 * Price::from(is_lone);
        (is_row && !(is_lone && line.look() != Look::Data)).then_some(Cut {
            line,
            at,
            text,
            cells,
            price,
            is_tentative,
        })
    };
    Some(
        lines
            .iter()
            .enumerate()
            .skip(header.at)
            .filter_map(cut)
            .collect(),
    )
}
