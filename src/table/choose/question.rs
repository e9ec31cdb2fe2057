//! Finding the cases in a whole question, among its prose, look-up tables, code and pictures.
//!
//! A stretch of the question is worth what its cases are, less the price of reading it. A stretch
//! starts at any block, and grows over the prose after it while that adds to its worth.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::cheapest::choose;
use crate::table::cell::Sort;
use crate::table::notes::Doubt;
use crate::table::options::{Layout, Options};
use crate::table::price::{self, Priced};
use crate::table::propose::shown::First;
use crate::table::reading::{Reading, Row};
use crate::table::text::{Line, Look, Place, tidy, words};

/// How many lines may be read in all, and how many more for each line of the question.
const EFFORT: (usize, usize) = (20_000, 24);
/// What it adds to the logarithm of a stretch's worth that a heading or a sentence announces it.
const TESTS: f64 = 3.2;
const EXAMPLES: f64 = 2.0;
const MENTIONED: f64 = 1.2;
const CASES: &str = "test testcase example sample";
/// The headings of the parts of a question that hold no cases.
const OTHER: &str = "rule scoring score winning winner challenge task goal note spec specification clarification reference leaderboard background introduction related bonus edit hint explanation detail restriction requirement";

/// Whether a text is a question, and not just a table with some words around it.
pub fn is_question(lines: &[Line]) -> bool {
    let is_prose = |line: &&Line| line.look().is_prose() && line.place != Place::InsideFence;
    let words = |lines: &[Line]| {
        lines
            .iter()
            .filter(is_prose)
            .map(|it| words::prose(words::undecorated(it.text())))
            .sum::<usize>()
    };
    let opening = lines
        .iter()
        .positions(|line| line.look() == Look::Data)
        .nth(2);
    let (before, all) = (
        words(&lines[..opening.unwrap_or(lines.len())]),
        words(lines),
    );
    before >= 30
        || sets_task(lines) && (before >= 8 || all >= 80)
        || has_sections(lines) && before >= 4
}

/// Whether it has a heading such as `Rules`, or sentences and then one such as `Examples`.
pub fn has_sections(lines: &[Line]) -> bool {
    let sentences = lines.iter().positions(|it| it.look() == Look::Sentence);
    let rest = &lines[sentences.into_iter().nth(2).unwrap_or(lines.len())..];
    lines.iter().any(|it| section(it) == Some(0.0))
        || rest.iter().any(|it| section(it) == Some(TESTS))
}

pub fn sets_task(lines: &[Line]) -> bool {
    let mut prose = lines
        .iter()
        .filter(|it| it.look().is_prose() && it.place != Place::InsideFence);
    prose.any(|it| words::mentions(it.text(), "golf shortest challenge task program function"))
}

/// Where a question's cases are.
pub struct Found {
    pub lines: Range<usize>,
    /// The place of a line that makes this doubtful.
    pub doubt: Option<(usize, Doubt)>,
}

pub fn find(lines: &[Line], options: &Options) -> Option<Found> {
    let budget = EFFORT.0 + EFFORT.1 * lines.len();
    let mut search = Search { lines, budget };
    let starts = (0..lines.len())
        .filter(|&at| starts_block(lines, at))
        .collect_vec();
    let sections = lines.iter().map(section).collect_vec();
    let limits = sections
        .iter()
        .positions(|it| *it == Some(0.0))
        .collect_vec();
    let headings = sections.iter().positions(Option::is_some).collect_vec();
    let next = |places: &[usize], start| {
        let next = places.get(places.partition_point(|&at| at <= start));
        next.copied().unwrap_or(lines.len())
    };
    let shown = First::of(options).map(|first| first.places(lines));
    let mut best: Option<(f64, f64, Stretch)> = None;
    for (start, promise) in promises(lines, &starts) {
        // What nothing announces does not run on into what a heading does.
        let limit = next(if promise > 0.0 { &limits } else { &headings }, start);
        let most = (12.0 * (limit - start) as f64).ln() + promise + 1.0;
        // A stretch from deep inside the best one is no better.
        let is_beaten = |(score, _, best): &(f64, f64, Stretch)| {
            *score > most || best.lines.contains(&start) && start > best.lines.start + 32
        };
        if best.as_ref().is_some_and(is_beaten) || search.budget == 0 {
            continue;
        }
        let mut ends = ends(lines, &starts, start..limit, promise > 0.0);
        let first = shown.as_ref().filter(|it| !it.is_empty());
        let first = first.map(|it| it.get(it.partition_point(|&at| at < start)));
        ends.retain(|end| first.is_none_or(|it| it.is_some_and(|it| it < end)));
        let Some(stretch) = search.grow(start, &ends, options) else {
            continue;
        };
        let score =
            (stretch.worth.max(1) as f64).ln() + promise + f64::from(u8::from(stretch.is_marked));
        // A drawing or some code reads as a table too, but nothing says that it is one.
        let count = stretch.reading.rows.len();
        let is_likely = stretch.worth > 0
            && match promise {
                0.0 => {
                    stretch.is_marked
                        && count > 1
                        && stretch.worth > 12
                        && (stretch.is_named || stretch.is_sound)
                }
                TESTS => true,
                _ => stretch.is_marked || stretch.is_sound && count > 2,
            };
        if (is_likely || options.has_shape()) && best.as_ref().is_none_or(|best| score > best.0) {
            best = Some((score, promise, stretch));
        }
    }
    let (_, promise, stretch) = best?;
    let Range { start, end } = stretch.lines;
    let heading = headings[..headings.partition_point(|&at| at <= start)].last();
    let from = heading
        .filter(|_| promise > MENTIONED && shown.is_none())
        .unwrap_or(&start);
    let mut around = (*from..start).chain(end..next(&limits, start));
    let usual = stretch.outlines(lines);
    let left_out = around.find(|&at| {
        let outline = outline(&lines[at]);
        (lines[at].look() == Look::Data || outline.contains(":a")) && usual.contains(&outline)
    });
    let is_data = |line: &Line| line.look() == Look::Data;
    let is_announced =
        stretch.is_named || promise > if stretch.is_marked { 0.0 } else { MENTIONED };
    let is_unannounced = !is_announced
        && !options.has_shape()
        && lines[..start].iter().chain(&lines[end..]).any(is_data);
    Some(Found {
        lines: stretch.lines,
        doubt: left_out
            .map(|at| (at, Doubt::LeftOut))
            .or(is_unannounced.then_some((start, Doubt::Unannounced))),
    })
}

/// A line's signs, with `a` for each stretch of letters and `0` for each of digits.
fn outline(line: &Line) -> String {
    let class = |it: char| match it {
        _ if it.is_numeric() => '0',
        _ if it.is_alphabetic() => 'a',
        _ => it,
    };
    line.mask()
        .replace([' ', '-', '.'], "")
        .chars()
        .map(class)
        .dedup()
        .collect()
}

/// The blocks, the likeliest first, by what their heading or the sentence before them says.
fn promises(lines: &[Line], starts: &[usize]) -> Vec<(usize, f64)> {
    let (mut heading, mut promises) = (0.0_f64, Vec::new());
    for (at, line) in lines.iter().enumerate() {
        heading = section(line).unwrap_or(heading);
        if starts.binary_search(&at).is_ok() {
            let mut before = lines[..=at]
                .iter()
                .rev()
                .take(6)
                .filter(|it| !it.is_blank())
                .take(2);
            let is_announced = before.any(announces);
            promises.push((at, heading.max(if is_announced { MENTIONED } else { 0.0 })));
        }
    }
    promises.sort_by(|a, b| b.1.total_cmp(&a.1));
    promises
}

fn announces(line: &Line) -> bool {
    let mentions = |list| words::mentions(line.text(), list);
    let names_sides = || line.look() == Look::Heading && mentions("input") && mentions("output");
    line.look().is_prose() && (mentions(CASES) || names_sides())
}

/// Where a stretch may end: after each of its first and last blocks, and ever fewer between.
fn ends(lines: &[Line], starts: &[usize], range: Range<usize>, is_promised: bool) -> Vec<usize> {
    let own = &starts[starts.partition_point(|&at| at < range.start)
        ..starts.partition_point(|&at| at < range.end)];
    let early = std::iter::successors(Some(0), |&index: &usize| Some(index + 1 + index / 16 * 8))
        .take_while(|&index| index + 6 < own.len());
    let block = |index: usize| own[index]..own.get(index + 1).copied().unwrap_or(range.end);
    // Prose that stands apart adds nothing.
    let adds = |block: &Range<usize>| match block.start == range.start {
        true if is_promised => true,
        false if !lines[block.start - 1].is_blank() || lines[block.start].indent() > 0 => true,
        _ => lines[block.clone()]
            .iter()
            .any(|it| !it.is_blank() && !it.look().is_prose()),
    };
    let blocks = early
        .chain(own.len().saturating_sub(6)..own.len())
        .map(block);
    blocks.filter(adds).map(|block| block.end).collect()
}

/// How likely a heading is to have the cases under it. `None` for any other line.
fn section(line: &Line) -> Option<f64> {
    let text = words::undecorated(line.text().split(" (").next().unwrap_or_default());
    let is_title = matches!(line.look(), Look::Title | Look::Heading)
        || line.text().starts_with('#') && line.place != Place::InsideFence;
    if !is_title || words::of(text).count() > 6 || line.place == Place::InsideFence {
        None
    } else if words::mentions(text, "test testcase") {
        Some(TESTS)
    } else if words::mentions(text, CASES) {
        Some(EXAMPLES)
    } else {
        let is_other = words::of(text).take(2).any(|it| words::is_in(&it, OTHER))
            && words::of(text).count() < 5;
        is_other.then_some(0.0)
    }
}

/// A block starts where prose ends or starts, at a heading, and at a code fence.
fn starts_block(lines: &[Line], at: usize) -> bool {
    let is_prose = |line: &Line| {
        line.look() == Look::Sentence || line.look().is_prose() && line.place == Place::OutsideFence
    };
    let is_title = |line: &Line| {
        matches!(line.look(), Look::Heading | Look::Title)
            && !words::of(line.text()).all(|it| words::is_in(&it, "input output in out"))
    };
    let line = &lines[at];
    let above = || lines[..at].iter().rev().find(|it| !it.is_blank());
    !line.is_blank()
        && above().is_none_or(|above| {
            let is_apart = lines[at - 1].is_blank();
            is_prose(above) != is_prose(line)
                || line.look() == Look::Title
                    && line.text().contains(char::is_lowercase)
                    && lines
                        .get(at + 1)
                        .is_some_and(|it| it.look() == Look::Sentence)
                || is_title(line)
                    && (line.look() == Look::Heading || is_apart || section(line).is_some())
                || above.look() == Look::Heading && is_title(above)
                || above.place != line.place
        })
}

struct Stretch {
    lines: Range<usize>,
    worth: isize,
    reading: Reading,
    /// Its own marks say that it is a table of cases.
    is_marked: bool,
    /// Its own words do.
    is_named: bool,
    /// It is no guess, and few of its cases are doubtful.
    is_sound: bool,
}

impl Stretch {
    /// The outlines of the lines on which its cases start.
    fn outlines(&self, lines: &[Line]) -> HashSet<String> {
        let line = |row: &Row| {
            lines
                .binary_search_by_key(row.lines.iter().min()?, |it| it.index)
                .ok()
        };
        self.reading
            .rows
            .iter()
            .filter_map(line)
            .map(|at| outline(&lines[at]))
            .collect()
    }
}

struct Search<'a> {
    lines: &'a [Line],
    budget: usize,
}

impl Search<'_> {
    fn grow(&mut self, start: usize, ends: &[usize], options: &Options) -> Option<Stretch> {
        /// How many blocks in a row may add nothing before the stretch is taken to have ended.
        const PATIENCE: usize = 4;
        // A sentence starts a table only as a caption or a heading, which it says in a value or a truth.
        let first = &self.lines[start];
        let is_telling = |word: &str| {
            word.starts_with(char::is_numeric)
                || word.ends_with(':')
                || words::truth(word.trim_end_matches(['.', ','])).is_some()
        };
        if first.look() == Look::Sentence
            && (first.text().len() > 200 || !first.text().split(' ').any(is_telling))
        {
            return None;
        }
        let mut best: Option<Stretch> = None;
        let mut misses = 0;
        for (index, &end) in ends.iter().enumerate() {
            // Pictures may hold many short blocks, so the whole is always tried.
            if misses > PATIENCE && index + 1 < ends.len() {
                continue;
            }
            // Once the first blocks have shown the layout, no other need be tried.
            let layout = best
                .as_ref()
                .filter(|it| index > 4 && it.worth > 20 && options.first_input.is_none())
                .map(|it| it.reading.layout);
            let options = Options {
                layout: options.layout.or(layout),
                ..options.clone()
            };
            match self.read(start..end, &options) {
                Some(found) if best.as_ref().is_none_or(|best| found.worth > best.worth) => {
                    (best, misses) = (Some(found), 0)
                }
                _ => misses += 1,
            }
        }
        best
    }

    fn read(&mut self, range: Range<usize>, options: &Options) -> Option<Stretch> {
        self.budget = self.budget.checked_sub(1)?.saturating_sub(range.len());
        let lines = &self.lines[range.clone()];
        let choice = choose(lines, options).ok()??;
        let (priced, reading) = (&choice.best, &choice.best.reading);
        let is_frame = |it: &&(usize, &str)| matches!(it.1, "header" | "heading");
        let used = reading
            .rows
            .iter()
            .flat_map(|row| &row.lines)
            .chain(reading.frame.iter().filter(is_frame).map(|it| &it.0));
        let (first, last) = used
            .minmax()
            .into_option()
            .filter(|_| reading.fault.is_none())?;
        let place = |index: &usize| range.start + lines.partition_point(|line| line.index < *index);
        // Data that touches the cases is part of the table, to be warned of if it fits none.
        let touches = |line: &&Line| matches!(line.look(), Look::Data | Look::Rule);
        let start = place(first)
            - self.lines[range.start..place(first)]
                .iter()
                .rev()
                .take_while(touches)
                .count();
        let after = (place(last) + 1).min(range.end);
        let mut end = after
            + self.lines[after..range.end]
                .iter()
                .take_while(touches)
                .count();
        // A footnote may stand outside its block.
        let next = self.lines[end..]
            .iter()
            .take(4)
            .position(|line| !line.is_blank());
        if let Some(next) = next
            && let Some((mark, _)) = tidy::footnote(&self.lines[end + next])
            && self.lines[start..end]
                .iter()
                .any(|it| it.text().trim_end().ends_with(mark))
        {
            end += next + 1;
        }
        let is_header = |it: &(usize, &str)| {
            it.1 == "header"
                && words::mentions(self.lines[place(&it.0)].text(), "input output out")
                && !self.lines[place(&it.0)].text().contains('_')
        };
        let has_header = reading.frame.iter().any(is_header);
        let terms = reading.rows.iter().map(|row| {
            row.inputs
                .first()
                .and_then(|it| it.parse::<i32>().ok())
                .map(i64::from)
        });
        let counts_up = reading.rows.len() > 9
            && terms
                .tuple_windows()
                .take(8)
                .all(|(a, b)| a.is_some() && a.map(|it| it + 1) == b);
        let has_captions = reading.rows.len() > 1
            && reading
                .rows
                .iter()
                .all(|row| row.inputs.iter().all(|it| Sort::of(it).is_data()))
            && reading
                .rows
                .iter()
                .filter(|row| row.output.contains('\n'))
                .count()
                * 2
                >= reading.rows.len();
        let is_arrow = reading.layout == Layout::Arrow;
        let is_named = reading.layout.is_marked() && !is_arrow
            || has_header
            || has_captions && !reading.is_bare;
        let is_marked =
            is_named || is_arrow || counts_up || has_captions && !choice.is_guess(lines);
        let doubted = priced.doubts.iter().map(|it| it.0).unique().count();
        Some(Stretch {
            lines: start..end,
            worth: worth(priced, lines, is_named || is_arrow),
            is_marked,
            is_named,
            is_sound: doubted * 3 < reading.rows.len() && !choice.is_guess(lines),
            reading: choice.best.reading,
        })
    }
}

fn worth(priced: &Priced, lines: &[Line], is_marked: bool) -> isize {
    let rows = &priced.reading.rows;
    // Between marks anything may be drawn, but a few sentences in a drawing are no part of it.
    let drawn = |cell: &String| {
        let count = cell
            .lines()
            .filter(|it| Look::of(it) == Look::Sentence)
            .count();
        let strays = if count * 2 < cell.lines().count() {
            count
        } else {
            0
        };
        (price::picture(cell).0 * 3 / 4).saturating_sub(9 * strays)
    };
    let case = |row: &Row| match row.lines.len() {
        1 => {
            if is_marked {
                13
            } else {
                10
            }
        }
        count if is_marked => {
            8 + 4 * count
                + row
                    .cells()
                    .filter(|it| it.contains('\n'))
                    .map(drawn)
                    .sum::<usize>()
        }
        count => 6 + 5 * count,
    };
    let cases: usize = rows.iter().map(case).sum();
    // In a question, prose is no surprise.
    let prose = priced
        .skipped
        .iter()
        .filter(|it| lines[it.0].look().is_prose())
        .count();
    let code = lines.iter().filter(|it| is_code(it.text())).count();
    // A second table repeats the inputs, and a lone case of sentences describes the task.
    let repeats = rows.len() - rows.iter().map(|row| &row.inputs).unique().count();
    let sentences = lines
        .iter()
        .filter(|it| it.look() == Look::Sentence)
        .count();
    // What is doubtful in most of the cases is the table's way, and no sign of a stray line.
    let doubts = priced
        .doubts
        .iter()
        .counts_by(|it| it.1 as u8)
        .into_values();
    let doubts: usize = doubts
        .map(|count| if count * 2 > rows.len() { 1 } else { count })
        .sum();
    let faults = doubts + repeats + if rows.len() == 1 { sentences } else { 0 };
    (cases + 2 * prose) as isize - (priced.price + 7 * faults + 12 * code) as isize
}

/// Whether a line is likelier a reference program's than a case's.
fn is_code(text: &str) -> bool {
    let (word, rest) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
    let is_keyword = words::is_in(
        word,
        "def import using class while for if elif return print var let int",
    );
    is_keyword && (rest.ends_with([':', ';', '{', ')']) || word == "import")
}
