//! The first case, as the user shows it. It sifts the other generators' readings, and where its
//! two cells lie gives patterns for the shapes that those do not know.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::patterned;
use crate::table::cell::parts;
use crate::table::options::{Layout, Options, unescaped};
use crate::table::reading::{Offer, Reading, Row};
use crate::table::text::{Line, words};

pub struct First {
    /// As typed, and with `\n` as a line break.
    inputs: [String; 2],
    outputs: [String; 2],
}

impl First {
    pub fn of(options: &Options) -> Option<Self> {
        let spellings = |text: &String| {
            let text = text
                .replace("\r\n", "\n")
                .replace('\u{a0}', " ")
                .replace(['“', '”'], "\"");
            [unescaped(&text), text]
        };
        Some(Self {
            inputs: spellings(options.first_input.as_ref()?),
            outputs: spellings(options.first_output.as_ref()?),
        })
    }

    /// Whether a row's input is the one shown, whatever stands between its parts.
    pub fn has_input(&self, row: &Row) -> bool {
        let input = row.inputs.join(" ");
        self.inputs.iter().any(|shown| is_same(shown, &input))
    }

    pub fn has_output(&self, row: &Row, layout: Layout) -> bool {
        // Under a heading, the output is some or all of the heading.
        let is_heading = |shown: &str| {
            layout == Layout::Groups
                && words::prose(shown) > 0
                && words::truth(shown).is_none_or(|it| Some(it) == words::truth(&row.output))
        };
        self.outputs
            .iter()
            .any(|shown| is_same(shown, &row.output) || is_heading(shown))
    }

    /// The places of the lines on which the input could start.
    pub fn places(&self, lines: &[Line]) -> Vec<usize> {
        let starts = self.inputs.iter().filter_map(|it| it.trim().lines().next());
        let holds = |line: &Line| starts.clone().any(|it| line.text().contains(it.trim()));
        lines.iter().positions(holds).collect()
    }

    pub fn propose(&self, lines: &[Line], offer: Offer) {
        let text = lines.iter().map(Line::text).join("\n");
        let places = |spellings: &[String; 2]| {
            let is_whole = |at: &Range<usize>| {
                let is_word = |it: char| it.is_alphanumeric();
                !(text[..at.start].ends_with(is_word) && text[at.clone()].starts_with(is_word)
                    || text[at.end..].starts_with(is_word) && text[at.clone()].ends_with(is_word))
            };
            let found = spellings
                .iter()
                .map(|it| it.trim())
                .filter(|it| !it.is_empty())
                .dedup()
                .flat_map(|it| text.match_indices(it));
            found
                .map(|(at, it)| at..at + it.len())
                .filter(is_whole)
                .take(32)
                .collect_vec()
        };
        let pairs = iproduct!(places(&self.inputs), places(&self.outputs));
        let pairs = pairs.filter(|(a, b)| a.end <= b.start || b.end <= a.start);
        // The cells of one case are close together, and mostly in order.
        let distance = |(a, b): &(Range<usize>, Range<usize>)| {
            let between = &text[a.end.min(b.end)..a.start.max(b.start)];
            (
                between.bytes().take(500).filter(|&it| it == b'\n').count() / 3
                    + between.len() / 500,
                b.start < a.start,
                a.start,
            )
        };
        for (input, output) in pairs.sorted_by_cached_key(distance).take(2) {
            for pattern in patterns(&text, input, output) {
                let mut dearer = |reading: Reading| {
                    offer(Reading {
                        price: reading.price + 8 + 2 * reading.rows.len(),
                        ..reading
                    })
                };
                // What cannot be written as a pattern is left to the other generators.
                patterned::propose(lines, &pattern, &mut dearer).ok();
            }
        }
    }
}

fn is_same(shown: &str, cell: &str) -> bool {
    let parts = |text: &str| {
        let text = parts::placeholder(text.trim())
            .map_or_else(|| parts::without_markdown(text.trim()), str::to_owned);
        let parts = text.split(|it: char| it.is_whitespace() || ",;|│`".contains(it));
        parts
            .filter(|it| !it.is_empty())
            .map(str::to_owned)
            .collect_vec()
    };
    shown.len() < 2 * cell.len() + 200
        && cell.len() < 2 * shown.len() + 200
        && parts(shown) == parts(cell)
}

/// The text around two cells as patterns, from the most literal to the loosest.
fn patterns(text: &str, input: Range<usize>, output: Range<usize>) -> Vec<String> {
    let mut holes = [("input", input), ("output", output)];
    holes.sort_by_key(|hole| hole.1.start);
    let [(first_name, first), (second_name, second)] = holes;
    let before = text[..first.start]
        .rsplit('\n')
        .next()
        .unwrap_or_default()
        .trim_start();
    let between = &text[first.end..second.start];
    let after = text[second.end..]
        .split('\n')
        .next()
        .unwrap_or_default()
        .trim_end();
    // Numbers in the fixed text count the cases.
    let literal = |text: &str| {
        let runs = text.chars().chunk_by(char::is_ascii_digit);
        let runs = runs.into_iter().map(|(is_number, run)| {
            if is_number {
                "{_}".to_owned()
            } else {
                run.collect()
            }
        });
        runs.collect::<String>().replace('\\', "\\\\")
    };
    // The space or sign that touches a cell, with the word beyond it.
    let start = |text: &str| {
        literal(
            &text[..text.len()
                - text
                    .trim_start()
                    .trim_start_matches(|it: char| !it.is_whitespace() && !it.is_alphanumeric())
                    .len()],
        )
    };
    let end = |text: &str| {
        literal(
            &text[text
                .trim_end()
                .trim_end_matches(|it: char| !it.is_whitespace())
                .len()..],
        )
    };
    let befores = [literal(before), format!("{{_}}{}", end(before))];
    let betweens = [
        literal(between),
        format!("{}{{_}}{}", start(between), end(between)),
        format!("{}{{_...}}{}", start(between), end(between)),
    ];
    let afters = [
        literal(after),
        format!("{}{{_}}", start(after)),
        "  {_}".to_owned(),
    ];
    let is_tall = between.contains('\n') || text[first.start..second.end].contains('\n');
    let heights = if is_tall {
        &[("", ""), ("...", ""), ("", "..."), ("...", "...")][..]
    } else {
        &[("", "")]
    };
    let all = iproduct!(
        &befores[..1 + usize::from(!before.is_empty())],
        &betweens,
        &afters[..if after.is_empty() { 1 } else { 3 }],
        heights
    );
    let pattern = |(before, between, after, (a, b)): (&String, &String, &String, &(&str, &str))| {
        format!("{before}{{{first_name}{a}}}{between}{{{second_name}{b}}}{after}")
    };
    all.map(pattern).unique().collect()
}
