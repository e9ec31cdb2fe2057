//! Making cases of cut lines, and of the lines around them that have no separator.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::cut::Cut;
use super::header::Roles;
use super::separator::Separator;
use super::{groups, picture};
use crate::table::cell::parts;
use crate::table::notes::Doubt;
use crate::table::reading::Row;
use crate::table::text::{Line, Look, lines, mask, words};

/// Which cells of a row are its inputs and its output.
#[derive(Clone, PartialEq)]
pub enum Pick {
    /// The first cell, and all the rest as one.
    First,
    /// All but the last as one, and the last.
    Last,
    /// Each but the last, and the last.
    Columns,
    /// The steps between the first and the last are left out.
    Ends,
    /// Several cases stand side by side.
    Across,
    /// As the header says.
    Named(Roles),
    Roles(Roles),
}

pub struct Builder<'a> {
    pub lines: &'a [Line],
    pub separator: Separator,
    pub pick: &'a Pick,
    /// Lines with no separator are part of the pictures on either side of one.
    pub has_pictures: bool,
    /// The header's place, if the columns have names.
    pub header: Option<usize>,
    pub names: usize,
}

impl Builder<'_> {
    pub fn rows(&self, cuts: &[&Cut]) -> Vec<Row> {
        let (mut rows, mut group) = (Vec::new(), None);
        // Spaces before bare text that line nothing up may be part of it.
        let is_bare = |cut: &&&Cut| {
            !self.separator.makes_columns()
                && !cut.is_tentative
                && cut.text.trim_start().starts_with(char::is_alphabetic)
        };
        let margin = cuts.iter().filter(is_bare).map(|it| it.line.indent()).min();
        let is_aligned = cuts
            .iter()
            .filter(is_bare)
            .map(|it| it.margin(self.separator))
            .all_equal();
        // The lines before this one belong to earlier rows.
        let mut free = self.header.map_or(0, |at| at + 1);
        for (index, cut) in cuts.iter().enumerate() {
            let is_drawn = self.has_pictures && cut.is_tentative;
            let Some(above) = self.lines.get(free..cut.at).filter(|_| !is_drawn) else {
                continue;
            };
            let heading = above.iter().rev().find_map(groups::heading);
            group = heading.map(|it| it.truth).or(group);
            let mut own = self.pick(cut);
            let is_indented = !is_aligned && is_bare(&cut) && Some(cut.line.indent()) > margin;
            let pictures = self.has_pictures.then(|| self.beside(cut, free));
            free = match (pictures.flatten(), &mut own[..]) {
                (Some((pictures, end)), [row]) => {
                    *row = pictures;
                    end
                }
                (_, [row]) => {
                    cut.at + 1 + self.attach(row, cut, above, cuts.get(index + 1).copied())
                }
                _ => cut.at + 1,
            };
            if let [row] = &mut own[..]
                && is_indented
                && row.lines.len() == 1
            {
                row.doubt = Some(Doubt::Indented);
            }
            rows.extend(own.into_iter().map(|row| Row { group, ..row }));
        }
        // Paragraphs of rows that are all of one width may be two columns of grids.
        let runs = || rows.chunk_by(|a: &Row, b| a.lines[0] + 1 == b.lines[0]);
        let is_grid = |run: &[Row]| {
            picture::is_grid(
                run.iter()
                    .flat_map(|it| it.inputs.first())
                    .map(String::as_str),
            )
        };
        if self.separator.makes_columns()
            && (2..rows.len()).contains(&runs().count())
            && runs().all(is_grid)
        {
            rows.iter_mut().for_each(|row| row.price += 4);
        }
        rows
    }

    fn pick(&self, cut: &Cut) -> Vec<Row> {
        let (cells, count) = (cut.texts(), cut.cells.len());
        let row = |inputs: &[&str], output: &str| Row {
            price: cut.price,
            is_tentative: cut.is_tentative,
            ..Row::new(
                cut.line,
                inputs.iter().map(|it| it.to_string()).collect(),
                output.to_owned(),
            )
        };
        // What is left out is cheap if it is plainly a note.
        let without = |mut row: Row, dropped: Vec<&&str>| {
            let is_note =
                |text: &str| text.is_empty() || parts::is_note(text) || words::prose(text) > 1;
            let is_named = count <= self.names && matches!(self.pick, Pick::Named(_));
            let odd = dropped
                .iter()
                .filter(|it| !is_note(it) && !is_named)
                .count();
            row.price += 3 * dropped.len().min(1) * usize::from(!is_named) + 3 * odd.min(3);
            row.doubt = (odd > 0).then_some(Doubt::Dropped);
            row
        };
        let last = cells[count - 1];
        vec![match self.pick {
            Pick::First => row(&cells[..1], cut.span(1..count)),
            Pick::Last => row(&[cut.span(0..count - 1)], last),
            Pick::Ends => without(
                row(&cells[..1], last),
                cells[1..count - 1].iter().take(1).collect(),
            ),
            Pick::Named(roles) | Pick::Roles(roles)
                if roles
                    .inputs
                    .iter()
                    .chain(&roles.outputs[..1])
                    .all(|&it| it < count) =>
            {
                let inputs = roles.inputs.iter().map(|&it| cells[it]).collect_vec();
                let mut outputs = roles
                    .outputs
                    .iter()
                    .filter_map(|&it| cells.get(it))
                    .collect_vec();
                outputs.retain(|it| !it.is_empty());
                let mut row = row(&inputs, &outputs.iter().join(" or "));
                row.accept = outputs
                    .iter()
                    .filter(|_| outputs.len() > 1)
                    .map(|it| it.to_string())
                    .collect();
                let is_dropped =
                    |it: &usize| !roles.inputs.contains(it) && !roles.outputs.contains(it);
                without(
                    row,
                    (0..count).filter(is_dropped).map(|it| &cells[it]).collect(),
                )
            }
            Pick::Across if let Some(halves) = halves(&cells[1..count - 1]) => {
                let cells = [cells[0]].into_iter().chain(halves).chain([last]);
                return cells
                    .tuples()
                    .map(|(input, output)| row(&[input], output))
                    .collect();
            }
            Pick::Columns | Pick::Named(_) | Pick::Roles(_) | Pick::Across => {
                let mut row = row(&cells[..count - 1], last);
                let is_foreseen = if self.names > 0 {
                    count == self.names
                } else {
                    self.separator.makes_columns() || count == 2
                };
                row.price += if is_foreseen { 0 } else { 7 };
                row
            }
        }]
    }

    /// A row's paragraph as pictures, and the place after it.
    fn beside(&self, cut: &Cut, free: usize) -> Option<(Row, usize)> {
        /// A taller paragraph is a table, and looking through it for every row would be slow.
        const TALLEST: usize = 64;
        let is_drawn = |line: &&Line| !line.is_blank() && !line.look().is_prose();
        let start = cut.at
            - self.lines[free..cut.at]
                .iter()
                .rev()
                .take(TALLEST)
                .take_while(is_drawn)
                .count();
        let end = cut.at
            + self.lines[cut.at..]
                .iter()
                .take(TALLEST)
                .take_while(is_drawn)
                .count();
        let is_whole =
            start == 0 || !is_drawn(&&self.lines[start - 1]) || self.header == Some(start - 1);
        let run = self.lines.get(start..end).filter(|run| {
            is_whole && run.len() > 1 && cut.cells.len() < 9 && cut.text == cut.line.text()
        })?;
        let mut cells = match self.separator {
            Separator::Gap => picture::apart(&picture::text(run, 0), 2),
            _ => {
                let marks = cut
                    .cells
                    .iter()
                    .tuple_windows()
                    .map(|(a, b)| a.end..b.start);
                picture::beside(run, cut.line, &marks.collect_vec())?
            }
        };
        let output = cells.pop().filter(|_| !cells.is_empty())?;
        let widths = cells[0]
            .lines()
            .map(|it| it.chars().count())
            .minmax()
            .into_option();
        let is_ragged =
            !output.contains('\n') && widths.is_some_and(|(least, most)| most > least + 2);
        let doubt = (is_ragged || cells[0].contains(" + ") && cells[0].contains("   "))
            .then_some(Doubt::Joined);
        let mut row = Row {
            doubt,
            ..Row::new(cut.line, cells, output)
        };
        row.cover(run);
        row.price = cut.price
            + if self.separator.makes_columns() {
                run.len()
            } else {
                0
            };
        Some((row, end))
    }

    /// Adds the lines above and below a row to its cells, and says how many below it took.
    fn attach(&self, row: &mut Row, cut: &Cut, above: &[Line], next: Option<&Cut>) -> usize {
        // A record of CSV says for itself where it ends.
        if cut.text != cut.line.text() {
            return 0;
        }
        let is_sign = !self.separator.makes_columns();
        let lacks_input = |cut: &Cut| is_sign && cut.text[cut.cells[0].clone()].trim().is_empty();
        let lacks_output = is_sign && row.output.is_empty();
        let touches = above.last().is_some_and(|line| !line.is_blank());
        let margin = |run: &[Line]| lines::margin(run).min(cut.line.indent());
        if let [input] = &mut row.inputs[..]
            && lacks_input(cut)
            && (touches || lacks_output)
            && let run @ [_, ..] = picture::lead(above)
        {
            *input = picture::text(run, margin(run));
            row.price += run.len();
            row.cover(run);
        }
        let below = &self.lines[cut.at + 1..next.map_or(self.lines.len(), |it| it.at)];
        // The next row has first claim on the paragraph above it, unless that is all there is.
        let is_claimed = next.is_some_and(lacks_input);
        let lead = picture::lead(below);
        let is_shared = lacks_output && lead.len() == below.len();
        let claimed = lead
            .get(if is_shared { lead.len() / 2 } else { 0 })
            .filter(|_| is_claimed);
        let below = &below[..claimed.map_or(below.len(), |first| {
            below.partition_point(|it| it.index < first.index)
        })];
        let run = if lacks_output {
            let starts_well = |run: &&[Line]| {
                run.first()
                    .is_some_and(|it| !it.look().is_prose() || below[0].look() == Look::Sentence)
            };
            Some(picture::body(below))
                .filter(starts_well)
                .unwrap_or_default()
        } else {
            let column = cut.margin(self.separator);
            let is_taken = |line: &&Line| {
                line.indent() >= column
                    && line.look() != Look::Comment
                    && !matches!(line.text().trim(), "//" | "etc" | "etc.")
            };
            &below[..below
                .iter()
                .take_while(|it| !it.is_blank() && is_taken(it))
                .count()]
        };
        let Some(last) = run.last() else { return 0 };
        row.output = match cut.text.trim_end().strip_suffix(&row.output) {
            _ if lacks_output => picture::text(run, margin(run)),
            Some(before) => {
                let first = " ".repeat(before.width()) + &row.output;
                picture::from_column(
                    [first.as_str()]
                        .into_iter()
                        .chain(run.iter().map(|it| it.text().trim_end()))
                        .collect(),
                )
            }
            _ => format!("{}\n{}", row.output, picture::text(run, margin(run))),
        };
        row.price += run.len();
        row.cover(run);
        below.partition_point(|it| it.index <= last.index)
    }
}

/// Each text as the output of one case and the input of the next.
fn halves<'a>(texts: &[&'a str]) -> Option<Vec<&'a str>> {
    let halves = |text: &&'a str| {
        let mut ways = ["  ", "\t", "; ", ", "]
            .into_iter()
            .map(|gap| mask::split(text, gap));
        ways.find_map(|parts| {
            parts
                .into_iter()
                .filter(|it| !it.is_empty())
                .collect_array::<2>()
        })
        .filter(|pair| !parts::is_note(pair[1]))
    };
    Some(
        texts
            .iter()
            .map(halves)
            .collect::<Option<Vec<_>>>()?
            .concat(),
    )
}
