//! Making cases of cut lines, and of the lines around them that have no separator.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::cut::Cut;
use super::pick::Pick;
use super::separator::Separator;
use super::{groups, picture};
use crate::table::notes::Doubt;
use crate::table::reading::Row;
use crate::table::text::{Line, Look, lines};

pub struct Builder<'a> {
    pub lines: &'a [Line],
    pub cuts: &'a [&'a Cut<'a>],
    pub separator: Separator,
    /// The place of the first line below the header.
    pub start: usize,
}

impl Builder<'_> {
    /// `has_pictures`: lines with no separator are part of the pictures on either side of one.
    pub fn rows(&self, pick: &Pick, has_pictures: bool) -> Vec<Row> {
        let (mut rows, mut group) = (Vec::new(), None);
        // Spaces before bare text that line nothing up may be part of it.
        let is_bare =
            |cut: &Cut| !cut.is_tentative && cut.span(0, 0).starts_with(char::is_alphabetic);
        let bare = || self.cuts.iter().filter(|it| is_bare(it));
        let is_aligned = self.separator.makes_columns()
            || bare().map(|it| it.margin(self.separator)).all_equal();
        let margin = bare()
            .map(|it| it.line.indent())
            .min()
            .filter(|_| !is_aligned);
        // The lines before this one belong to earlier rows.
        let mut free = self.start;
        for (index, cut) in self.cuts.iter().enumerate() {
            if cut.at < free || has_pictures && cut.is_tentative {
                continue;
            }
            let above = &self.lines[free..cut.at];
            let heading = above.iter().rev().find_map(groups::heading);
            group = heading.map(|it| it.truth).or(group);
            let mut own = pick.rows(cut);
            let mut end = cut.at + 1;
            // A record of CSV says for itself where it ends.
            if let [row] = &mut own[..]
                && cut.text == cut.line.text()
            {
                if is_bare(cut) && margin.is_some_and(|it| cut.line.indent() > it) {
                    row.doubt = Some(Doubt::Indented);
                }
                let next = self.cuts.get(index + 1).copied();
                let beside = has_pictures.then(|| self.beside(row, cut, free)).flatten();
                end = beside.unwrap_or_else(|| end + self.attach(row, cut, above, next));
            }
            rows.extend(own.into_iter().map(|row| Row { group, ..row }));
            free = end;
        }
        // Paragraphs of rows that are all of one width may be two columns of grids.
        let runs = || rows.chunk_by(|a: &Row, b| a.lines[0] + 1 == b.lines[0]);
        let is_grid = |run: &[Row]| picture::is_grid(run.iter().map(|it| it.inputs[0].as_str()));
        if self.separator.makes_columns()
            && (2..rows.len()).contains(&runs().count())
            && runs().all(is_grid)
        {
            rows.iter_mut().for_each(|row| row.price += 4);
        }
        rows
    }

    /// Makes a row of its whole paragraph, as pictures, and gives the place after it.
    fn beside(&self, row: &mut Row, cut: &Cut, free: usize) -> Option<usize> {
        let is_drawn = |line: &Line| !line.is_blank() && !line.look().is_prose();
        let around = picture::around(&self.lines[self.start..], cut.at - self.start, is_drawn);
        let start = self.start + around.start;
        let run = &self.lines[start..][..around.len()];
        let marks = cut
            .cells
            .iter()
            .tuple_windows()
            .map(|(a, b)| a.end..b.start);
        let mut cells = match self.separator {
            _ if start < free || run.len() < 2 || cut.cells.len() > 8 => return None,
            Separator::Gap => picture::apart(&picture::text(run, 0), 2),
            _ => picture::beside(run, cut.line, &marks.collect_vec())?,
        };
        row.output = cells.pop().filter(|_| !cells.is_empty())?;
        row.doubt = (!picture::is_grid(cells[0].lines()) || cells[0].contains("   "))
            .then_some(Doubt::Joined);
        row.inputs = cells;
        row.price = cut.price + run.len() * usize::from(self.separator.makes_columns());
        row.cover(run);
        Some(start + run.len())
    }

    /// Adds the lines above and below a row to its cells, and says how many below it took.
    fn attach(&self, row: &mut Row, cut: &Cut, above: &[Line], next: Option<&Cut>) -> usize {
        let is_sign = !self.separator.makes_columns();
        let lacks_input = |cut: &Cut| is_sign && cut.span(0, 0).is_empty();
        let lacks_output = is_sign && row.output.is_empty();
        let touches = above.last().is_some_and(|line| !line.is_blank());
        let text = |run: &[Line]| picture::text(run, lines::margin(run).min(cut.line.indent()));
        let lead = picture::lead(above);
        if lacks_input(cut) && (touches || lacks_output) && !lead.is_empty() {
            row.inputs[0] = text(lead);
            row.price += lead.len();
            row.cover(lead);
        }
        let mut below = &self.lines[cut.at + 1..next.map_or(self.lines.len(), |it| it.at)];
        // The next row has first claim on the paragraph above it, or on half if that is all there is.
        let lead = picture::lead(below);
        let is_shared = lacks_output && lead.len() == below.len();
        let claimed = lead.get(if is_shared { lead.len() / 2 } else { 0 });
        if let Some(claimed) = claimed.filter(|_| next.is_some_and(lacks_input)) {
            below = lines::leading(below, |it| it.index < claimed.index);
        }
        let column = cut.margin(self.separator);
        let is_under = |line: &Line| {
            line.indent() >= column
                && !matches!(line.look(), Look::Blank | Look::Comment)
                && !matches!(line.trimmed(), "//" | "etc" | "etc.")
        };
        let run = match lacks_output {
            true => picture::body(below),
            false => lines::leading(below, is_under),
        };
        if run.is_empty()
            || lacks_output && run[0].look().is_prose() && below[0].look() != Look::Sentence
        {
            return 0;
        }
        row.output = match cut.text.trim_end().strip_suffix(&row.output) {
            _ if lacks_output => text(run),
            Some(before) => {
                let first = " ".repeat(before.width()) + &row.output;
                let rest = run.iter().map(|it| it.text().trim_end());
                picture::from_column([first.as_str()].into_iter().chain(rest).collect())
            }
            None => format!("{}\n{}", row.output, text(run)),
        };
        row.price += run.len();
        row.cover(run);
        below.len() - lines::after(below, run).len()
    }
}
