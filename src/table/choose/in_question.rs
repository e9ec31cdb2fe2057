//! Finding the cases in a whole question, among its prose, look-up tables, code and pictures.
//!
//! A passage of the question is worth what its cases are, less the price of reading it. A passage
//! starts at any block, and grows over the prose after it while that adds to its worth.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::cheapest::choose;
use super::sections::{Cue, blocks, section};
use crate::table::cell::CellKind;
use crate::table::notes::{Doubt, Skip};
use crate::table::options::{Layout, Options};
use crate::table::price::{self, Priced};
use crate::table::reading::CaseRow;
use crate::table::tally::{counts_up, most};
use crate::table::text::{Line, LineKind, lines, mask, words};

/// The search may read this many lines, and `BUDGET_PER_LINE` more for each line of the question.
const BUDGET: usize = 20_000;
const BUDGET_PER_LINE: usize = 8;

struct Passage {
    lines: Range<usize>,
    worth: isize,
    rows: Vec<CaseRow>,
    /// The passage has marks, such as arrows, that are rare outside a table of cases.
    is_marked: bool,
    /// The passage has labels or a header that name the inputs and outputs.
    is_named: bool,
    /// The reading is not a guess, and few of its cases are doubtful.
    is_sound: bool,
}

impl Passage {
    /// Returns `None` if the passage is more likely a drawing or code, which can read as a table
    /// too.
    fn score(&self, cue: Cue, options: &Options) -> Option<isize> {
        let count = self.rows.len();
        let is_likely = match cue {
            Cue::Nothing => {
                self.is_marked && count > 1 && self.worth > 12 && (self.is_named || self.is_sound)
            }
            Cue::Mention | Cue::Examples => self.is_marked || self.is_sound && count > 2,
            Cue::Tests => true,
        };
        let score = self.worth.max(1) * cue as isize * if self.is_marked { 8 } else { 3 };
        (is_likely && self.worth > 0 || options.has_shape()).then_some(score)
    }
}

/// The position of a line that makes the choice of lines doubtful, and why.
type Suspect = (usize, Doubt);

/// Returns the positions of the lines that hold the cases.
pub fn find(lines: &[Line], options: &Options) -> Option<(Range<usize>, Option<Suspect>)> {
    let mut budget = BUDGET + BUDGET_PER_LINE * lines.len();
    let sections = lines.iter().map(section).collect_vec();
    let mut blocks = blocks(lines);
    let starts = blocks.iter().map(|it| it.0);
    let starts = starts.chain([lines.len()]).collect_vec();
    blocks.sort_by_cached_key(|it| Reverse(it.1));
    let mut best: Option<(isize, Cue, usize, Passage)> = None;
    for (start, cue) in blocks {
        // A passage from deep inside the best one is no better.
        let is_inside = |it: &Passage| (it.lines.start + 32..it.lines.end).contains(&start);
        if budget == 0 || best.as_ref().is_some_and(|it| is_inside(&it.3)) {
            continue;
        }
        // A passage runs past a heading only if both it and that heading are announced as cases.
        let ends = |next: &Option<Cue>| next.is_some_and(|it| it.min(cue) == Cue::Nothing);
        let below = sections[start + 1..].iter().take_while(|it| !ends(it));
        let limit = start + 1 + below.count();
        let edge = |line: usize| starts.partition_point(|&it| it < line);
        let own = &starts[edge(start)..edge(limit + 1)];
        budget = budget.saturating_sub((limit - start) / 16);
        let most = 100 * (limit - start) as isize * cue as isize;
        if best.as_ref().is_none_or(|best| most > best.0)
            && let Some(passage) = grow(lines, own, options, &mut budget)
            && let Some(score) = passage.score(cue, options)
            && best.as_ref().is_none_or(|best| score > best.0)
        {
            best = Some((score, cue, limit, passage));
        }
    }
    let (_, cue, limit, passage) = best?;
    let suspect = suspect(&passage, cue, limit, lines, &sections, options);
    Some((passage.lines, suspect))
}

/// Looks for a case that the passage left out before `limit`, or for a lack of any heading.
fn suspect(
    passage: &Passage,
    cue: Cue,
    limit: usize,
    lines: &[Line],
    sections: &[Option<Cue>],
    options: &Options,
) -> Option<Suspect> {
    let Range { start, end } = passage.lines;
    let first_line = |row: &CaseRow| &lines[lines.partition_point(|it| it.number < row.line)];
    let outline = |row: &CaseRow| mask::outline(first_line(row).text());
    let usual: HashSet<_> = passage.rows.iter().map(outline).collect();
    let is_case = |&at: &usize| {
        lines[at].kind() == LineKind::Data && usual.contains(&mask::outline(lines[at].text()))
    };
    let heading = sections[..=start].iter().rposition(Option::is_some);
    let heading = heading.filter(|_| cue > Cue::Mention && !options.has_shape());
    let left_out = (heading.unwrap_or(start)..start)
        .chain(end..limit)
        .find(is_case);
    let least = match passage.is_marked {
        true => Cue::Mention,
        false => Cue::Examples,
    };
    let mut others = lines[..start].iter().chain(&lines[end..]);
    let is_alone = !others.any(|it| it.kind() == LineKind::Data);
    let is_announced = passage.is_named || cue >= least || options.has_shape() || is_alone;
    let doubt = left_out.map(|at| (at, Doubt::LeftOut));
    doubt.or((!is_announced).then_some((start, Doubt::Unannounced)))
}

/// Finds the best passage that starts at the first of `edges`, which are the boundaries of blocks.
fn grow(lines: &[Line], edges: &[usize], options: &Options, budget: &mut usize) -> Option<Passage> {
    /// How many blocks in a row may add nothing before the passage is taken to have ended.
    const PATIENCE: usize = 4;
    // A sentence can start a table only as a caption or a heading, so it needs a number, a colon or
    // a word such as `truthy`.
    let first = &lines[edges[0]];
    let text = first.text();
    let is_telling = text.contains(|it: char| it.is_numeric() || it == ':')
        || words::mentions(text, "truthy falsy falsey true false");
    if first.kind() == LineKind::Sentence && (text.len() > 200 || !is_telling) {
        return None;
    }
    // A block of prose adds nothing, so no passage ends with one.
    let adds = |edge: &&[usize]| {
        let mut block = lines[edge[0]..edge[1]].iter();
        block.any(|it| it.is_content() || it.indent() > 0 || edge[0] == edges[0])
    };
    let ends = edges.windows(2).filter(adds).map(|it| it[1]).collect_vec();
    let (mut best, mut misses) = (None::<Passage>, 0);
    for (index, &end) in ends.iter().enumerate() {
        // Ever fewer ends are tried after the first 16. The last are always tried, as pictures may
        // make many short blocks.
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

fn read(all: &[Line], range: Range<usize>, options: &Options) -> Option<Passage> {
    let lines = &all[range.clone()];
    let choice = choose(lines, options).ok()??;
    if choice.best.reading.fault.is_some() {
        return None;
    }
    let (priced, reading) = (&choice.best, &choice.best.reading);
    let place = |index: usize| lines.partition_point(|line| line.index < index);
    let is_title = |it: &&(usize, Skip)| matches!(it.1, Skip::Header | Skip::Heading);
    let frame = reading.frame.iter().filter(is_title);
    let cases = reading.rows.iter().flat_map(|row| &row.lines);
    let used = cases.chain(frame.clone().map(|it| &it.0));
    let (first, last) = used.map(|&it| place(it)).minmax().into_option()?;
    // Data that touches the cases is part of the table, to be warned of if it fits none.
    let touches = |line: &Line| matches!(line.kind(), LineKind::Data | LineKind::Rule);
    let above = lines[..first].iter().rev().take_while(|it| touches(it));
    let start = first - above.count();
    let last = last.min(lines.len() - 1);
    let end = last + 1 + lines::leading(&lines[last + 1..], touches).len();
    let names_sides =
        |it: &(usize, Skip)| words::mentions(lines[place(it.0)].text(), "input output out");
    let is_arrow = reading.layout == Layout::Arrow;
    let is_named = reading.layout.is_marked() && !is_arrow || frame.clone().any(names_sides);
    let inputs = reading.rows.iter().filter_map(|row| row.inputs.first());
    let is_sequence = reading.rows.len() > 9 && counts_up(inputs.map(String::as_str).take(9));
    let is_tall = |row: &CaseRow| {
        row.output.contains('\n') && row.inputs.iter().all(|it| CellKind::of(it).is_data())
    };
    let has_captions = reading.layout == Layout::Alternating
        && reading.rows.len() > 1
        && !reading.is_bare
        && most(&reading.rows, is_tall);
    let doubted = priced.doubts.iter().map(|it| it.0).unique().count();
    Some(Passage {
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
    // Labels and arrows show where a picture ends, so most of its price is given back.
    let drawn = |cell: &String| cell.contains('\n').then(|| price::picture(cell).0 * 3 / 4);
    let case = |row: &CaseRow| match (row.lines.len(), is_marked) {
        (1, true) => 13,
        (1, false) => 10,
        (count, true) => 8 + 4 * count + row.cells().filter_map(drawn).sum::<usize>(),
        (count, false) => 6 + 5 * count,
    };
    let cases: usize = rows.iter().map(case).sum();
    // In a question, prose is no surprise, except in a case.
    let skipped = priced.skipped.iter().map(|it| lines[it.0].kind());
    let prose = skipped.clone().filter(|it| it.is_prose()).count();
    let is_sentence = |kind: &LineKind| *kind == LineKind::Sentence;
    let sentences = lines.iter().map(Line::kind).filter(is_sentence).count();
    let held = sentences - skipped.filter(is_sentence).count();
    let strays = match rows.len() {
        1 => sentences,
        count if held < count => held,
        _ => 0,
    };
    let code = lines.iter().filter(|it| is_code(it.trimmed())).count();
    // A second table repeats the inputs.
    let repeats = rows.len() - rows.iter().map(|row| &row.inputs).unique().count();
    // A doubt about most of the cases shows the table's style, not stray lines, so it counts once.
    let doubts = priced.doubts.iter().counts_by(|it| it.1 as u8);
    let weight = |count: usize| if count * 2 > rows.len() { 1 } else { count };
    let doubts: usize = doubts.into_values().map(weight).sum();
    (cases + 2 * prose) as isize
        - (priced.price + 7 * (doubts + repeats + strays) + 12 * code) as isize
}

/// Whether a line is likelier a reference program's than a case's.
fn is_code(text: &str) -> bool {
    const KEYWORDS: &str = "def using class while for if elif return print var let int";
    let (word, rest) = text.split_once(' ').unwrap_or_default();
    word == "import" || rest.ends_with([':', ';', '{', ')']) && words::is_in(word, KEYWORDS)
}
