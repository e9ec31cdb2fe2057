//! Readings with a case to a row. They differ in their header, in which cells are the inputs and
//! the output, and in what becomes of the lines that have no separator.

use std::ops::Range;

use itertools::{Itertools, iproduct};
use unicode_width::UnicodeWidthStr;

use super::header::{self, Roles};
use super::separator::{self, Separator};
use super::{groups, picture};
use crate::table::cell::{Sort, parts};
use crate::table::notes::Doubt;
use crate::table::reading::{Offer, Price, Reading, Row};
use crate::table::text::{Line, Look, Place, lines, mask, words};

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

/// Which cells of a row are its inputs and its output.
#[derive(Clone, PartialEq)]
enum Pick {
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

/// What a line with no separator is, where nothing else claims it.
#[derive(Clone, Copy, PartialEq)]
enum Loose {
    Skipped,
    /// Part of the pictures on either side of a separator.
    Beside,
    StartsInput,
    EndsOutput,
}

pub fn propose(lines: &[Line], separator: Separator, is_thorough: bool, offer: Offer) {
    let cuts = cuts(lines, separator);
    variants(lines, &cuts, separator, is_thorough, offer);
    if separator == Separator::Gap
        && let Some(cuts) = under_header(lines, &cuts)
    {
        variants(lines, &cuts, separator, false, offer);
    }
}

impl<'a> Cut<'a> {
    fn texts(&self) -> Vec<&'a str> {
        self.cells
            .iter()
            .map(|cell| self.text[cell.clone()].trim())
            .collect()
    }

    /// Several cells, with the separators between them.
    fn span(&self, cells: Range<usize>) -> &'a str {
        self.text[self.cells[cells.start].start
            ..self.cells[cells.end - 1]
                .end
                .max(self.cells[cells.start].start)]
            .trim()
    }

    /// The screen column from which a line below goes on with the output.
    fn margin(&self, separator: Separator) -> usize {
        match (&self.cells[..], separator.makes_columns()) {
            ([.., input, _], true) => self.text[..input.end].width() + 2,
            (cells, _) => self.text[..cells[1].start].width(),
        }
    }
}

fn cuts(lines: &[Line], separator: Separator) -> Vec<Cut<'_>> {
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
                    .then(|| (Vec::from_iter([text.len()..text.len()]), 0))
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
        let is_title = line.look() == Look::Heading
            && words::mentions(text, words::TITLE)
            && text.trim_end().ends_with(':');
        let is_outside = has_fenced && line.place == Place::OutsideFence;
        if cells.len() > 1
            && !is_comment
            && !is_title
            && !is_outside
            && groups::heading(line).is_none_or(|it| !it.is_plain && it.rest.is_empty())
        {
            let is_tentative = !is_own || line.look().is_prose() || price > usual_price + 3;
            // A heading ends in a colon too, and spaces have no claim on a row of tabs.
            let is_heading = line.look() == Look::Heading && separator == Separator::Colon;
            let is_tabbed =
                matches!(separator, Separator::Gap | Separator::Space) && text.contains('\t');
            let price = price + 4 * Price::from(is_heading) + 2 * Price::from(is_tabbed);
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
    {
        cuts.iter_mut().for_each(|cut| cut.price = 2);
    }
    // A line that stands under the output above goes on with it, gaps and all.
    let mut above: Option<(usize, usize)> = None;
    cuts.retain(|cut| {
        let is_under = above.is_some_and(|(margin, at)| {
            cut.line.indent() >= margin && lines[at..cut.at].iter().all(|it| !it.is_blank())
        });
        let is_under = is_under
            && (cut.is_tentative || matches!(separator, Separator::Gap | Separator::Space));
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
fn under_header<'a>(lines: &'a [Line], cuts: &[Cut<'a>]) -> Option<Vec<Cut<'a>>> {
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
            let is_first = piece.start == 0 && line.indent() < starts[1];
            let under = if is_first {
                1
            } else {
                starts.partition_point(|&it| it < column).max(1)
            };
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

pub fn variants(
    lines: &[Line],
    cuts: &[Cut],
    separator: Separator,
    is_thorough: bool,
    offer: Offer,
) {
    // A title above the header may have separators too.
    let at = cuts.iter().take(4).position(|cut| {
        cut.line.look() != Look::Sentence && header::price(&cut.texts(), &[], false) == Some(0)
    });
    let is_title = |cut: &Cut| cut.texts().iter().all(|it| !Sort::of_rough(it).is_data());
    let at = at.filter(|&at| cuts[..at].iter().all(is_title));
    let at = at
        .or_else(|| {
            cuts.iter()
                .take(4)
                .position(|cut| cut.line.look() != Look::Sentence)
        })
        .unwrap_or(0);
    let Some(first) = cuts.get(at) else { return };
    let is_ruled = |cut: &Cut| {
        lines
            .get(cut.at + 1)
            .is_some_and(|it| it.look() == Look::Rule)
    };
    let is_underlined = is_ruled(first)
        && (header::is_unmistakable(&first.texts())
            || first.text.contains(['|', '│', '║'])
            || !cuts.get(at + 1).is_some_and(is_ruled));
    let is_apart = |cut: &Cut| lines.get(cut.at + 1).is_some_and(Line::is_blank);
    let stands_apart = is_apart(first) && cuts.len() > at + 2 && !is_apart(&cuts[at + 1]);
    let next = cuts.get(at + 1).map(Cut::texts).unwrap_or_default();
    let header = header::price(&first.texts(), &next, is_underlined);
    let header = header.map(|it| {
        if it == 0 {
            0
        } else {
            it + first.price - if stands_apart { 3 } else { 0 }
        }
    });
    let is_loose = |line: &&Line| matches!(line.look(), Look::Data | Look::Title);
    let has_loose = lines.iter().filter(is_loose).count()
        > cuts
            .iter()
            .filter(|it| !it.is_tentative && is_loose(&it.line))
            .count();
    let has_paragraphs = separator.makes_columns()
        && lines::paragraphs(lines)
            .filter(|it| it.len() > 1)
            .nth(1)
            .is_some();
    let headers = header.map(|price| (Some(first), price)).into_iter();
    for (header, price) in headers.chain([(
        None,
        if header != Some(0) {
            0
        } else if at > 0 {
            6
        } else {
            20
        },
    )]) {
        let mut shape = Reading::new(separator.layout(), price);
        let mut rest = Vec::new();
        for cut in &cuts[if header.is_some() { at } else { 0 }..] {
            let texts = cut.texts();
            let is_repeat = header.is_some_and(|it| it.text.trim() == cut.text.trim());
            if is_repeat || cut.line.look() != Look::Sentence && header::is_unmistakable(&texts) {
                shape.frame.push((cut.line.index, "header"));
            } else if texts.iter().all(|it| matches!(*it, "..." | "…")) {
                shape.frame.push((cut.line.index, "ellipsis"));
            } else if cut.text.trim_matches([',', ';', '\t', ' ']).is_empty() {
                shape.frame.push((cut.line.index, "empty row"));
            } else {
                rest.push(cut);
            }
        }
        let names = header
            .map(Cut::texts)
            .filter(|names| {
                rest.iter()
                    .any(|it| it.cells.len() + 1 > names.len() || separator.makes_columns())
            })
            .unwrap_or_default();
        // A name such as `f(n, k)` says which column is the output.
        let is_output_named = names.len() > 1
            && (Roles::named(&names).1
                || names.iter().position(|it| it.contains('(')) == Some(names.len() - 1));
        // A spreadsheet that quotes its header quotes every field.
        shape.price += 4 * Price::from(
            separator == Separator::Tab
                && first.text == first.line.text()
                && first.text.starts_with('"')
                && header.is_some(),
        );
        let offers_choice = names
            .last()
            .is_some_and(|it| it.contains(" | ") || it.contains(" or "));
        for (pick, price) in picks(&rest, &names, separator, is_thorough) {
            let modes = [
                (Loose::Skipped, 0),
                (Loose::Beside, 1),
                (Loose::StartsInput, 8),
                (Loose::EndsOutput, 8),
            ];
            let is_simple = matches!(pick, Pick::First | Pick::Columns)
                && !matches!(separator, Separator::Space | Separator::Comma(_));
            let is_open = |mode: Loose| {
                mode == Loose::Skipped
                    || is_simple && (has_loose || mode == Loose::Beside && has_paragraphs)
            };
            for (loose, extra) in modes.into_iter().filter(|it| is_open(it.0)) {
                let mut reading = shape.clone();
                reading.price += price + extra;
                let builder = Builder {
                    lines,
                    separator,
                    pick: &pick,
                    loose,
                    header: header.map(|it| it.at),
                    names: names.len(),
                };
                reading.rows = builder.rows(&rest);
                reading
                    .rows
                    .iter_mut()
                    .for_each(|row| row.offers_choice = offers_choice);
                if let Some(row) = reading
                    .rows
                    .iter_mut()
                    .find(|row| !row.is_tentative)
                    .filter(|row| row.inputs.len() > 1 && !is_output_named)
                {
                    row.doubt = row.doubt.or(Some(Doubt::Columns));
                }
                offer(reading);
            }
        }
    }
}

/// The ways to pick cells from these rows, each with its price.
fn picks(
    cuts: &[&Cut],
    names: &[&str],
    separator: Separator,
    is_thorough: bool,
) -> Vec<(Pick, Price)> {
    let widest = cuts.iter().map(|cut| cut.cells.len()).max().unwrap_or(0);
    let (named, says_output) = match names {
        [] => (None, false),
        _ => {
            let (roles, says_output) = Roles::named(names);
            (Some(roles), says_output)
        }
    };
    let is_reversed = named.as_ref().is_some_and(|it| it.outputs[0] == 0);
    let mut picks = Vec::new();
    if names.len() > 2 || is_reversed {
        picks.extend(named.map(|roles| (Pick::Named(roles), 0)));
    }
    let other = if !picks.is_empty() && says_output {
        40
    } else {
        0
    };
    match separator {
        _ if widest <= 2 => picks.push((Pick::First, other)),
        Separator::Comma(_) => picks.extend([(Pick::Last, other), (Pick::First, other + 5)]),
        _ if separator.makes_columns() => {
            let two = if names.len() == 2 { 2 } else { 4 };
            picks.extend([
                (Pick::Columns, other + 4 - two),
                (Pick::First, other + two),
                (Pick::Last, other + two + 1),
            ]);
        }
        _ => picks.extend([
            (Pick::First, other),
            (Pick::Last, other + 3),
            (Pick::Ends, other),
            (Pick::Across, other + 2),
            (Pick::Columns, other + 6),
        ]),
    }
    // The columns after the output may be notes.
    let columns = 0..widest.min(6);
    for (first, last, output) in iproduct!(columns.clone(), columns.clone(), columns) {
        let is_usual = first == 0 && output == last + 1;
        if first <= last
            && !(first..=last).contains(&output)
            && (is_thorough
                || is_usual
                    && output + 1 < widest
                    && separator != Separator::Space
                    && !matches!(separator, Separator::Comma(_)))
        {
            let roles = Roles {
                inputs: (first..=last).collect(),
                outputs: vec![output],
                more: 0,
            };
            let spans = 0..if is_thorough && output > last {
                widest.min(6) - output
            } else {
                1
            };
            picks.extend(spans.map(|more| {
                (
                    Pick::Roles(Roles {
                        more,
                        ..roles.clone()
                    }),
                    other + 3,
                )
            }));
        }
    }
    // In `2 < 3` and `4 > 1`, the sign is the answer.
    let signs = || {
        cuts.iter().map(|cut| {
            cut.texts()
                .into_iter()
                .collect_array()
                .map(|[_, sign, _]| sign)
        })
    };
    let is_sign = |sign: Option<&str>| {
        sign.is_some_and(|it| it.chars().all(|it| "<>=!≠≤≥".contains(it)) && it != "=>")
    };
    if separator == Separator::Space && signs().all(is_sign) && !signs().all_equal() {
        picks.iter_mut().for_each(|pick| pick.1 += 6);
        picks.push((
            Pick::Roles(Roles {
                inputs: vec![0, 2],
                outputs: vec![1],
                more: 0,
            }),
            0,
        ));
    }
    picks
}

struct Builder<'a> {
    lines: &'a [Line],
    separator: Separator,
    pick: &'a Pick,
    loose: Loose,
    /// The header's place, if the columns have names.
    header: Option<usize>,
    names: usize,
}

impl Builder<'_> {
    fn rows(&self, cuts: &[&Cut]) -> Vec<Row> {
        let (mut rows, mut group) = (Vec::new(), None);
        // The lines before this one belong to earlier rows.
        let mut free = self.header.map_or(0, |at| at + 1);
        for (index, cut) in cuts.iter().enumerate() {
            let is_drawn = self.loose == Loose::Beside && cut.is_tentative;
            let Some(above) = self.lines.get(free..cut.at).filter(|_| !is_drawn) else {
                continue;
            };
            let heading = above.iter().rev().find_map(groups::heading);
            group = heading.map(|it| it.truth).or(group);
            let mut own = self.pick(cut);
            let pictures = (self.loose == Loose::Beside).then(|| self.beside(cut, free));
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
                let span = roles.outputs[0]..(roles.outputs[0] + roles.more + 1).min(count);
                let output = if roles.more > 0 {
                    cut.span(span.clone()).to_owned()
                } else {
                    outputs.iter().join(" or ")
                };
                let mut row = row(&inputs, &output);
                row.accept = outputs
                    .iter()
                    .filter(|_| outputs.len() > 1)
                    .map(|it| it.to_string())
                    .collect();
                let is_dropped = |it: &usize| {
                    !roles.inputs.contains(it) && !roles.outputs.contains(it) && !span.contains(it)
                };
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
        let is_drawn = |line: &&Line| {
            !line.is_blank()
                && !line.look().is_prose()
                && !(line.look() == Look::Rule && self.separator.makes_columns())
        };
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
        if !self.separator.makes_columns()
            && run
                .iter()
                .filter(|it| self.separator.marks(it).is_some_and(|it| it.1 <= cut.price))
                .count()
                > 1
        {
            return None;
        }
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
            && (lacks_input(cut) && (touches || lacks_output)
                || self.loose == Loose::StartsInput && touches)
            && let run @ [_, ..] = picture::lead(above)
        {
            let own = cut.text[cut.cells[0].clone()].trim_end();
            *input = lines::block(
                run.iter().map(Line::text).chain([own]),
                if own.is_empty() {
                    margin(run)
                } else {
                    lines::margin(run)
                },
            );
            row.price += run.len() * if own.is_empty() { 1 } else { 5 };
            row.doubt = row.doubt.or((!own.is_empty()).then_some(Doubt::Joined));
            row.cover(run);
        }
        let below = &self.lines[cut.at + 1..next.map_or(self.lines.len(), |it| it.at)];
        // The next row has first claim on the paragraph above it, unless that is all there is.
        let is_claimed =
            next.is_some_and(|next| lacks_input(next) || self.loose == Loose::StartsInput);
        let claimed = picture::lead(below).first().filter(|_| is_claimed);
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
                line.indent() >= column && line.look() != Look::Comment
                    || self.loose == Loose::EndsOutput && !line.look().is_prose()
            };
            &below[..below
                .iter()
                .take_while(|it| !it.is_blank() && is_taken(it))
                .count()]
        };
        let Some(last) = run.last() else { return 0 };
        row.output = match cut.text.trim_end().strip_suffix(&row.output) {
            _ if lacks_output => picture::text(run, margin(run)),
            Some(before) if lines::margin(run) >= cut.margin(self.separator) => {
                let first = " ".repeat(before.width()) + &row.output;
                picture::from_column(
                    [first.as_str()]
                        .into_iter()
                        .chain(run.iter().map(|it| it.text().trim_end()))
                        .collect(),
                )
            }
            _ => {
                row.price += 4 * run.len();
                row.doubt = Some(Doubt::Joined);
                format!("{}\n{}", row.output, picture::text(run, margin(run)))
            }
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
