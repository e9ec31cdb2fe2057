//! Each output below its input, with only blank lines or rules to show where.

use itertools::{Itertools, iproduct};

use super::picture;
use crate::table::cell::parts;
use crate::table::notes::Doubt;
use crate::table::options::Layout;
use crate::table::reading::{Offer, Price, Reading, Row};
use crate::table::text::{Line, Look, Place, lines, mask, words};

/// A line of a cell, and how strongly it is set apart from the one above.
#[derive(Clone, Copy)]
struct Item {
    at: usize,
    gap: usize,
}

/// Where a run of lines is cut into an input and an output.
#[derive(Clone, Copy, PartialEq)]
enum Cut {
    /// At its widest gap.
    Gap,
    AfterFirst,
    BeforeLast,
    Halfway,
    /// It is one side of a case, and the next run is the other.
    Not,
    /// It is many cases, each of this many lines.
    Every(usize),
}

pub fn propose(lines: &[Line], offer: Offer) {
    let has = |look| lines.iter().any(|line| line.look() == look);
    // Rules and sentences may be in the cells, or between them.
    let choices = |look| {
        if has(look) {
            &[true, false][..]
        } else {
            &[false]
        }
    };
    for (&rules_divide, &prose_divides) in iproduct!(choices(Look::Rule), choices(Look::Sentence)) {
        // Rules of many lengths are the bars of a chart.
        let rules = lines
            .iter()
            .filter(|it| it.look() == Look::Rule)
            .map(|it| it.text().trim());
        if rules_divide && rules.unique().nth(3).is_some() {
            continue;
        }
        let items = items(lines, rules_divide, prose_divides);
        let gaps = items
            .iter()
            .skip(1)
            .map(|it| it.gap)
            .filter(|&gap| gap > 0)
            .unique();
        for least in gaps.sorted().take(4).chain([usize::MAX]) {
            let runs = items.chunk_by(|_, item| item.gap < least).collect_vec();
            let cuts = [
                Cut::Gap,
                Cut::AfterFirst,
                Cut::BeforeLast,
                Cut::Halfway,
                Cut::Not,
                Cut::Every(2),
                Cut::Every(3),
            ];
            let is_new = |cut: &Cut| match cut {
                Cut::Gap => runs.iter().any(|run| run[1..].iter().any(|it| it.gap > 0)),
                Cut::AfterFirst => true,
                Cut::Not => runs.len() % 2 == 0,
                _ => runs.iter().any(|run| run.len() > 2),
            };
            // Rules that divide do so all through. One alone is likelier a cell's.
            let ruled = items.iter().filter(|it| it.gap > 2).count();
            for cut in cuts.into_iter().filter(is_new) {
                let mut reading = read(lines, &runs, cut);
                reading.is_bare = ruled == 0;
                reading.price += 10 * Price::from(ruled > 0 && ruled * 3 < reading.rows.len());
                offer(reading);
            }
        }
    }
}

/// A table on its side: the inputs along one line, and their outputs along the next.
pub fn across(lines: &[Line], offer: Offer) {
    fn values(line: &Line) -> Vec<&str> {
        let runs = mask::runs(line.mask(), |it| !it.is_whitespace() && !",;|".contains(it));
        let words = runs.into_iter().map(|it| &line.text()[it]);
        words.skip_while(|it| !parts::is_data(it)).collect()
    }
    let Some([above, below]) = lines
        .iter()
        .filter(|it| it.look() == Look::Data)
        .collect_array()
    else {
        return;
    };
    let (inputs, outputs) = (values(above), values(below));
    let numbers = inputs
        .iter()
        .map(|it| it.parse::<i32>().ok().map(i64::from))
        .tuple_windows();
    let counts_up = numbers
        .into_iter()
        .all(|(a, b)| a.is_some() && a.map(|it| it + 1) == b);
    if inputs.len() == outputs.len() && inputs.len() > 4 && counts_up {
        let mut reading = Reading::new(Layout::Alternating, 4);
        let row = |(input, output): (&str, &str)| {
            Row::new(above, vec![input.to_owned()], output.to_owned())
        };
        reading.rows = inputs.into_iter().zip(outputs).map(row).collect();
        reading.rows[0].cover([below]);
        offer(reading);
    }
}

fn items(lines: &[Line], rules_divide: bool, prose_divides: bool) -> Vec<Item> {
    let (mut items, mut gap) = (Vec::new(), 0);
    for (at, line) in lines.iter().enumerate() {
        let text = line.text().trim();
        gap = match line.look() {
            Look::Blank => {
                if gap < 2 {
                    gap + 1
                } else {
                    gap
                }
            }
            _ if line.place == Place::OutsideFence => gap.max(2),
            Look::Rule if rules_divide && text.trim_matches(['<', '>']).chars().all_equal() => {
                3 + text.len()
            }
            Look::Heading | Look::Comment
                if words::prose(words::undecorated(text)) > 0 && !words::is_or(text) =>
            {
                gap.max(2)
            }
            Look::Sentence if prose_divides => gap.max(2),
            _ => {
                items.push(Item { at, gap });
                0
            }
        };
    }
    items
}

fn read(lines: &[Line], runs: &[&[Item]], cut: Cut) -> Reading {
    let split = |run: &'_ &[Item]| match cut {
        Cut::Gap => (1..run.len())
            .rev()
            .max_by_key(|&at| run[at].gap)
            .filter(|&at| run[at].gap > 0),
        Cut::BeforeLast if run.len() > 1 => Some(run.len() - 1),
        Cut::Halfway => Some(run.len() / 2).filter(|_| run.len().is_multiple_of(2)),
        // A string with nothing below it has an empty output.
        _ => Some(1).filter(|_| {
            run.len() > 1 || lines[run[0].at].text().trim().starts_with(['"', '\'', '['])
        }),
    };
    let cases: Vec<(&[Item], &[Item])> = match cut {
        Cut::Not => runs.iter().copied().tuples().collect(),
        Cut::Every(count) => (runs.iter().filter(|run| run.len() % count == 0))
            .flat_map(|run| run.chunks(count).map(|case| case.split_at(count - 1)))
            .collect(),
        _ => runs
            .iter()
            .filter_map(|run| Some(run.split_at(split(run)?)))
            .collect(),
    };
    let span = |items: &[Item]| match items {
        [first, .., last] => &lines[first.at..=last.at],
        [only] => &lines[only.at..=only.at],
        [] => &[],
    };
    let row = |(input, output): (&[Item], &[Item])| {
        let (above, below) = (span(input), span(output));
        let margin = lines::margin(above.iter().chain(below));
        let mut row = Row::new(
            &above[0],
            vec![picture::text(above, margin)],
            picture::text(below, margin),
        );
        row.cover(above.iter().chain(below));

        // Nothing at all shows where the cases of an unbroken run start.
        let unmarked = match cut {
            Cut::Every(count) => 2 * count,
            Cut::Halfway => 2,
            _ => 0,
        };

        row.price = 2 + 2 * row.lines.len() + unmarked + 4 * Price::from(output.is_empty());
        row
    };
    let mut reading = Reading::new(
        Layout::Alternating,
        if cases.len() > 1 {
            4
        } else {
            12 + 6 * runs.first().map_or(0, |it| it.len())
        },
    );
    reading.rows = cases.into_iter().map(row).collect();

    // Two lines of text in every case are likelier two inputs than one.
    let is_pair = |row: &Row| {
        row.inputs[0]
            .lines()
            .filter(|it| it.contains(char::is_alphabetic))
            .count()
            == 2
            && row.inputs[0].lines().count() == 2
    };
    if reading.rows.len() > 1 && cut == Cut::BeforeLast && reading.rows.iter().all(is_pair) {
        for row in &mut reading.rows {
            (row.inputs, row.doubt) = (
                row.inputs[0].lines().map(str::to_owned).collect(),
                Some(Doubt::Parted),
            );
            row.price += 4;
        }
    }
    reading
}
