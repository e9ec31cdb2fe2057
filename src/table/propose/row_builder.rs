//! Makes rows from the lines that have a separator, and attaches the lines that have none.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::cell_choice::CellChoice;
use super::cut::Cut;
use super::separator::Separator;
use super::{groups, picture};
use crate::table::notes::Doubt;
use crate::table::reading::CaseRow;
use crate::table::text::{Line, LineKind, lines};

pub struct RowBuilder<'a> {
    pub lines: &'a [Line],
    pub cuts: &'a [&'a Cut<'a>],
    pub separator: Separator,
    /// The position of the first line below the header.
    pub start: usize,
}

impl RowBuilder<'_> {
    /// If `has_pictures`, the lines around a row that have no separator continue its cells as
    /// pictures.
    pub fn rows(&self, pick: &CellChoice, has_pictures: bool) -> Vec<CaseRow> {
        let (mut rows, mut group) = (Vec::new(), None);
        // Spaces before unquoted text may be data, unless they line up the separators.
        let is_bare =
            |cut: &Cut| !cut.is_tentative && cut.span(0, 0).starts_with(char::is_alphabetic);
        let bare = || self.cuts.iter().filter(|it| is_bare(it));
        let is_aligned = self.separator.makes_columns()
            || bare().map(|it| it.margin(self.separator)).all_equal();
        let margin = bare().map(|it| it.line.indent()).min();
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
            // Only a CSV record has a text other than its line's, and it takes in no further lines.
            if let [row] = &mut own[..]
                && cut.text == cut.line.text()
            {
                if !is_aligned && is_bare(cut) && margin.is_some_and(|it| cut.line.indent() > it) {
                    row.doubt = Some(Doubt::Indented);
                }
                let next = self.cuts.get(index + 1).copied();
                let beside = has_pictures.then(|| self.beside(row, cut, free)).flatten();
                end = beside.unwrap_or_else(|| end + self.attach(row, cut, above, next));
            }
            rows.extend(own.into_iter().map(|row| CaseRow { group, ..row }));
            free = end;
        }
        // Paragraphs of rows that are all of one width may be two columns of grids.
        let runs = || rows.chunk_by(|a: &CaseRow, b| a.lines[0] + 1 == b.lines[0]);
        let is_grid =
            |run: &[CaseRow]| picture::is_grid(run.iter().map(|it| it.inputs[0].as_str()));
        if self.separator.makes_columns()
            && (2..rows.len()).contains(&runs().count())
            && runs().all(is_grid)
        {
            rows.iter_mut().for_each(|row| row.price += 4);
        }
        rows
    }

    /// Reads the row's whole paragraph as pictures side by side, and returns the position after it.
    fn beside(&self, row: &mut CaseRow, cut: &Cut, free: usize) -> Option<usize> {
        let is_drawn = |line: &Line| !line.is_blank() && !line.kind().is_prose();
        let around = picture::around(&self.lines[self.start..], cut.at - self.start, is_drawn);
        let start = self.start + around.start;
        let run = &self.lines[start..][..around.len()];
        let marks = cut.cells.windows(2).map(|it| it[0].end..it[1].start);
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
    fn attach(&self, row: &mut CaseRow, cut: &Cut, above: &[Line], next: Option<&Cut>) -> usize {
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
        // If the next row lacks an input, it takes the paragraph above it. If this row needs that
        // paragraph as its output, they take half each.
        let lead = picture::lead(below);
        let is_shared = lacks_output && lead.len() == below.len();
        let claimed = lead.get(if is_shared { lead.len() / 2 } else { 0 });
        if let Some(claimed) = claimed.filter(|_| next.is_some_and(lacks_input)) {
            below = lines::leading(below, |it| it.index < claimed.index);
        }
        let column = cut.margin(self.separator);
        let is_under = |line: &Line| {
            line.indent() >= column
                && !matches!(line.kind(), LineKind::Blank | LineKind::Comment)
                && !matches!(line.trimmed(), "//" | "etc" | "etc.")
        };
        let run = match lacks_output {
            true => picture::body(below),
            false => lines::leading(below, is_under),
        };
        if run.is_empty()
            || lacks_output && run[0].kind().is_prose() && below[0].kind() != LineKind::Sentence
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
