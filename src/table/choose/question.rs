//! Finding the cases in a whole question, among its prose, look-up tables, code and pictures.
//!
//! A stretch of the question is worth what its cases are, less the price of reading it. A stretch
//! starts at any block, and grows over the prose after it while that adds to its worth.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::blocks::{Promise, blocks, section};
use super::cheapest::choose;
use crate::table::cell::Sort;
use crate::table::notes::Doubt;
use crate::table::options::{Layout, Options};
use crate::table::price::{self, Priced};
use crate::table::reading::Row;
use crate::table::tally::{counts_up, most};
use crate::table::text::{Line, Look, lines, mask, words};

/// How many lines may be read in all, and how many more for each line of the question.
const EFFORT: (usize, usize) = (20_000, 8);

struct Stretch {
    lines: Range<usize>,
    worth: isize,
    rows: Vec<Row>,
    /// Its own marks say that it is a table of cases.
    is_marked: bool,
    /// Its own words do.
    is_named: bool,
    /// It is no guess, and few of its cases are doubtful.
    is_sound: bool,
}

impl Stretch {
    /// `None` if it is likelier a drawing or some code, which read as a table too.
    fn score(&self, promise: Promise, options: &Options) -> Option<isize> {
        let count = self.rows.len();
        let is_likely = match promise {
            Promise::Nothing => {
                self.is_marked && count > 1 && self.worth > 12 && (self.is_named || self.is_sound)
            }
            Promise::Mention | Promise::Examples => self.is_marked || self.is_sound && count > 2,
            Promise::Tests => true,
        };
        let score = self.worth.max(1) * promise as isize * if self.is_marked { 8 } else { 3 };
        (is_likely && self.worth > 0 || options.has_shape()).then_some(score)
    }
}

/// The places of the cases, and of a line that makes them doubtful.
type Found = (Range<usize>, Option<(usize, Doubt)>);

pub fn find(lines: &[Line], options: &Options) -> Option<Found> {
    let mut budget = EFFORT.0 + EFFORT.1 * lines.len();
    let sections = lines.iter().map(section).collect_vec();
    let mut blocks = blocks(lines);
    let starts = blocks
        .iter()
        .map(|it| it.0)
        .chain([lines.len()])
        .collect_vec();
    blocks.sort_by_cached_key(|it| Reverse(it.1));
    let mut best: Option<(isize, Promise, Range<usize>, Stretch)> = None;
    for (start, promise) in blocks {
        // A stretch from deep inside the best one is no better.
        let is_inside = |it: &Stretch| (it.lines.start + 32..it.lines.end).contains(&start);
        if budget == 0 || best.as_ref().is_some_and(|it| is_inside(&it.3)) {
            continue;
        }
        // What nothing announces does not run on into what a heading does.
        let ends =
            |next: &Option<Promise>| next.is_some_and(|it| it.min(promise) == Promise::Nothing);
        let limit = start
            + 1
            + sections[start + 1..]
                .iter()
                .take_while(|it| !ends(it))
                .count();
        let own = &starts
            [starts.partition_point(|&it| it < start)..starts.partition_point(|&it| it <= limit)];
        budget = budget.saturating_sub((limit - start) / 16);
        let most = 100 * (limit - start) as isize * promise as isize;
        if best.as_ref().is_none_or(|best| most > best.0)
            && let Some(stretch) = grow(lines, own, options, &mut budget)
            && let Some(score) = stretch.score(promise, options)
            && best.as_ref().is_none_or(|best| score > best.0)
        {
            best = Some((score, promise, start..limit, stretch));
        }
    }
    let (_, promise, section, stretch) = best?;
    let Range { start, end } = stretch.lines;
    let first_line = |row: &Row| &lines[lines.partition_point(|it| it.number < row.line)];
    let usual: HashSet<_> = stretch
        .rows
        .iter()
        .map(|it| mask::outline(first_line(it).text()))
        .collect();
    let is_case = |&at: &usize| {
        lines[at].look() == Look::Data && usual.contains(&mask::outline(lines[at].text()))
    };
    let heading = sections[..=start].iter().rposition(Option::is_some);
    let heading = heading.filter(|_| promise > Promise::Mention && !options.has_shape());
    let left_out = (heading.unwrap_or(start)..start)
        .chain(end..section.end)
        .find(is_case);
    let least = if stretch.is_marked {
        Promise::Mention
    } else {
        Promise::Examples
    };
    let is_alone = !lines[..start]
        .iter()
        .chain(&lines[end..])
        .any(|it| it.look() == Look::Data);
    let is_announced = stretch.is_named || promise >= least || options.has_shape() || is_alone;
    let doubt = left_out.map(|at| (at, Doubt::LeftOut));
    Some((
        stretch.lines,
        doubt.or((!is_announced).then_some((start, Doubt::Unannounced))),
    ))
}

/// The best stretch from the first of these edges of blocks to any other.
fn grow(lines: &[Line], edges: &[usize], options: &Options, budget: &mut usize) -> Option<Stretch> {
    /// How many blocks in a row may add nothing before the stretch is taken to have ended.
    const PATIENCE: usize = 4;
    // A sentence starts a table only as a caption or a heading, which it says in a value or a truth.
    let first = &lines[edges[0]];
    let is_telling = first
        .text()
        .contains(|it: char| it.is_numeric() || it == ':')
        || words::mentions(first.text(), "truthy falsy falsey true false");
    if first.look() == Look::Sentence && (first.text().len() > 200 || !is_telling) {
        return None;
    }
    // Prose that stands apart adds nothing. Past the first blocks, ever fewer are tried.
    let adds = |(start, end): &(usize, usize)| {
        lines[*start..*end]
            .iter()
            .any(|it| it.is_content() || it.indent() > 0 || *start == edges[0])
    };
    let ends = edges
        .iter()
        .copied()
        .tuple_windows()
        .filter(adds)
        .map(|it| it.1)
        .collect_vec();
    let (mut best, mut misses) = (None::<Stretch>, 0);
    for (index, &end) in ends.iter().enumerate() {
        // Pictures may hold many short blocks, so the whole is always tried.
        let is_due = index < 16 || index.is_power_of_two() || index + 4 > ends.len();
        if *budget == 0 || !is_due || misses > PATIENCE && index + 1 < ends.len() {
            continue;
        }
        *budget = budget.saturating_sub(end - edges[0]);
        match read(lines, edges[0]..end, options) {
            Some(found) if best.as_ref().is_none_or(|it| found.worth > it.worth) => {
                (best, misses) = (Some(found), 0)
            }
            _ => misses += 1,
        }
    }
    best
}

fn read(all: &[Line], range: Range<usize>, options: &Options) -> Option<Stretch> {
    let lines = &all[range.clone()];
    let choice = choose(lines, options).ok()??;
    let (priced, reading) = (&choice.best, &choice.best.reading);
    let place = |index: usize| lines.partition_point(|line| line.index < index);
    let frame = reading
        .frame
        .iter()
        .filter(|it| matches!(it.1, "header" | "heading"));
    let used = reading
        .rows
        .iter()
        .flat_map(|row| &row.lines)
        .chain(frame.clone().map(|it| &it.0));
    let (first, last) = used.map(|&it| place(it)).minmax().into_option()?;
    // Data that touches the cases is part of the table, to be warned of if it fits none.
    let touches = |line: &Line| matches!(line.look(), Look::Data | Look::Rule);
    let start = first
        - lines[..first]
            .iter()
            .rev()
            .take_while(|it| touches(it))
            .count();
    let last = last.min(lines.len() - 1);
    let end = last + 1 + lines::leading(&lines[last + 1..], touches).len();
    let names_sides =
        |it: &(usize, &str)| words::mentions(lines[place(it.0)].text(), "input output out");
    let is_arrow = reading.layout == Layout::Arrow;
    let is_named = reading.layout.is_marked() && !is_arrow || frame.clone().any(names_sides);
    let inputs = reading.rows.iter().filter_map(|row| row.inputs.first());
    let is_sequence = reading.rows.len() > 9 && counts_up(inputs.map(String::as_str).take(9));
    let is_tall =
        |row: &Row| row.output.contains('\n') && row.inputs.iter().all(|it| Sort::of(it).is_data());
    let has_captions = reading.layout == Layout::Alternating
        && reading.rows.len() > 1
        && !reading.is_bare
        && most(&reading.rows, is_tall);
    let doubted = priced.doubts.iter().map(|it| it.0).unique().count();
    reading.fault.is_none().then_some(())?;
    Some(Stretch {
        lines: range.start + start..range.start + end,
        worth: worth(priced, lines, is_named || is_arrow || has_captions),
        is_marked: is_named || is_arrow || is_sequence || has_captions,
        is_named: is_named || has_captions,
        is_sound: doubted * 3 < reading.rows.len() && !choice.is_guess(),
        rows: choice.best.reading.rows,
    })
}

fn worth(priced: &Priced, lines: &[Line], is_marked: bool) -> isize {
    let rows = &priced.reading.rows;
    // Between marks anything may be drawn.
    let drawn = |cell: &String| cell.contains('\n').then(|| price::picture(cell).0 * 3 / 4);
    let case = |row: &Row| match (row.lines.len(), is_marked) {
        (1, true) => 13,
        (1, false) => 10,
        (count, true) => 8 + 4 * count + row.cells().filter_map(drawn).sum::<usize>(),
        (count, false) => 6 + 5 * count,
    };
    let cases: usize = rows.iter().map(case).sum();
    // In a question, prose is no surprise, except in a case.
    let skipped = priced.skipped.iter().map(|it| lines[it.0].look());
    let prose = skipped.clone().filter(|it| it.is_prose()).count();
    let is_sentence = |look: &Look| *look == Look::Sentence;
    let sentences = lines.iter().map(Line::look).filter(is_sentence).count();
    let held = sentences - skipped.filter(is_sentence).count();
    let strays = match rows.len() {
        1 => sentences,
        count if held < count => held,
        _ => 0,
    };
    let code = lines.iter().filter(|it| is_code(it.trimmed())).count();
    // A second table repeats the inputs.
    let repeats = rows.len() - rows.iter().map(|row| &row.inputs).unique().count();
    // What is doubtful in most of the cases is the table's way, and no sign of a stray line.
    let doubts = priced.doubts.iter().counts_by(|it| it.1 as u8);
    let doubts: usize = doubts
        .values()
        .map(|&it| if it * 2 > rows.len() { 1 } else { it })
        .sum();
    (cases + 2 * prose) as isize
        - (priced.price + 7 * (doubts + repeats + strays) + 12 * code) as isize
}

/// Whether a line is likelier a reference program's than a case's.
fn is_code(text: &str) -> bool {
    const KEYWORDS: &str = "def using class while for if elif return print var let int";
    let (word, rest) = text.split_once(' ').unwrap_or_default();
    word == "import" || rest.ends_with([':', ';', '{', ')']) && words::is_in(word, KEYWORDS)
}
