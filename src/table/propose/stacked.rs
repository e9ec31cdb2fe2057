//! Each output below its input, with only blank lines or rules to show where.

use itertools::{Itertools, iproduct};

use super::picture;
use crate::table::notes::Doubt;
use crate::table::options::Layout;
use crate::table::reading::{CaseRow, Price, Reading, Sink};
use crate::table::text::{Fence, Line, LineKind, lines, words};

/// A line of a cell. `gap` says how strongly it is set apart from the line above.
struct CellLine {
    at: usize,
    gap: usize,
}

/// Where a run of lines is cut into an input and an output.
#[derive(Clone, Copy, PartialEq)]
enum Division {
    /// At its widest gap.
    AtGap,
    AfterFirst,
    BeforeLast,
    Halfway,
    /// The run is one side of a case, and the next run is the other.
    Whole,
    /// The run holds many cases, each of this many lines.
    Every(usize),
}

use Division::*;

pub fn propose(lines: &[Line], offer: Sink) {
    // Rules and sentences may be in the cells, or between them. Rules of many lengths are a chart.
    let rules = lines.iter().filter(|it| it.is_divider()).map(Line::trimmed);
    let has_rules = (1..4).contains(&rules.unique().count());
    let has_prose = lines.iter().any(|it| it.kind() == LineKind::Sentence);
    for (rules_divide, prose_divides) in iproduct!([has_rules, false], [has_prose, false]).unique()
    {
        let items = items(lines, rules_divide, prose_divides);
        let gaps = items.iter().skip(1).map(|it| it.gap).filter(|&gap| gap > 0);
        let ruled = items.iter().filter(|it| it.gap > 2).count();
        for least in gaps.unique().sorted().take(4).chain([usize::MAX]) {
            let runs = items.chunk_by(|_, item| item.gap < least).collect_vec();
            // If no run has more than two lines, the other ways add nothing new.
            let is_tall = runs.iter().any(|it| it.len() > 2);
            let others = [AtGap, BeforeLast, Halfway, Every(2), Every(3)];
            let others = others.into_iter().filter(|_| is_tall);
            for division in [Whole, AfterFirst].into_iter().chain(others) {
                let mut reading = read(lines, &runs, division);
                reading.is_bare = ruled == 0;
                // Rules that divide cases appear all through a table. A lone rule is more likely
                // part of a cell.
                reading.price += 10 * Price::from(ruled > 0 && ruled * 3 < reading.rows.len());
                offer(reading);
            }
        }
    }
}

fn items(lines: &[Line], rules_divide: bool, prose_divides: bool) -> Vec<CellLine> {
    let (mut items, mut gap) = (Vec::new(), 0);
    for (at, line) in lines.iter().enumerate() {
        let is_worded = || words::prose(words::undecorated(line.text())) > 0;
        gap = match line.kind() {
            LineKind::Blank => gap + usize::from(gap < 2),
            LineKind::Rule if rules_divide && line.is_divider() => 3 + line.trimmed().len(),
            LineKind::Heading | LineKind::Comment if is_worded() && !words::is_or(line.text()) => {
                gap.max(2)
            }
            LineKind::Sentence if prose_divides => gap.max(2),
            _ if line.fence == Fence::Outside => gap.max(2),
            _ => {
                items.push(CellLine { at, gap });
                0
            }
        };
    }
    items
}

fn read(lines: &[Line], runs: &[&[CellLine]], division: Division) -> Reading {
    let place = |run: &[CellLine]| match division {
        AtGap => (1..run.len())
            .rev()
            .filter(|&at| run[at].gap > 0)
            .max_by_key(|&at| run[at].gap),
        Halfway => run.len().is_multiple_of(2).then_some(run.len() / 2),
        BeforeLast if run.len() > 1 => Some(run.len() - 1),
        // A string with nothing below it has an empty output.
        _ => {
            (run.len() > 1 || lines[run[0].at].trimmed().starts_with(['"', '\'', '['])).then_some(1)
        }
    };
    let cases: Vec<(&[CellLine], &[CellLine])> = match division {
        Whole if runs.len() % 2 == 1 => Vec::new(),
        Whole => runs.iter().copied().tuples().collect(),
        Every(count) => (runs.iter().filter(|run| run.len() % count == 0))
            .flat_map(|run| run.chunks(count).map(|case| case.split_at(count - 1)))
            .collect(),
        _ => runs
            .iter()
            .filter_map(|run| Some(run.split_at(place(run)?)))
            .collect(),
    };
    let span = |items: &[CellLine]| match items.last() {
        Some(last) => &lines[items[0].at..=last.at],
        None => &[],
    };
    // Nothing at all shows where the cases of an unbroken run start.
    let price = match division {
        Every(count) => 2 + 2 * count,
        Halfway => 4,
        _ => 2,
    };
    let mut reading = Reading::new(Layout::Alternating, 4);
    for (above, below) in cases.into_iter().map(|(a, b)| (span(a), span(b))) {
        let margin = lines::margin(above.iter().chain(below));
        let [input, output] = [above, below].map(|it| picture::text(it, margin));
        let mut row = CaseRow::new(&above[0], &[&input], &output, price);
        row.cover(above.iter().chain(below));
        row.price += 2 * row.lines.len() + 4 * Price::from(below.is_empty());
        reading.rows.push(row);
    }
    // Two lines of text in every case are likelier two inputs than one.
    let is_text = |line: &str| line.contains(char::is_alphabetic);
    let is_pair = |row: &CaseRow| row.inputs[0].lines().map(is_text).eq([true; 2]);
    if reading.rows.len() == 1 {
        reading.price += 8 + 6 * runs[0].len();
    } else if division == BeforeLast && reading.rows.iter().all(is_pair) {
        for row in &mut reading.rows {
            row.inputs = row.inputs[0].lines().map(str::to_owned).collect();
            row.doubt = Some(Doubt::Parted);
            row.price += 4;
        }
    }
    reading
}
