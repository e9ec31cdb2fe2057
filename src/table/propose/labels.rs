//! Cases under labels: `Input:` and `Output:`, or whatever words a post repeats.

use itertools::Itertools;

use super::marked::{self, Mark, Side};
use super::{groups, picture};
use crate::table::cell::Sort;
use crate::table::options::Layout;
use crate::table::reading::{Offer, Reading, Row};
use crate::table::text::words::{self, OUTPUT, TITLE};
use crate::table::text::{Line, Look, mask};

struct Label<'a> {
    at: usize,
    /// Its words, without those that say nothing.
    name: String,
    side: Option<Side>,
    rest: &'a str,
    /// It has a sign after it, so that it could hardly be data or prose.
    is_sure: bool,
}

pub fn propose(lines: &[Line], offer: Offer) {
    let labels = lines
        .iter()
        .enumerate()
        .flat_map(|(at, line)| labels(at, line))
        .collect_vec();
    let mark = |label: &Label, side| Mark {
        at: label.at,
        side,
        rest: label.rest.to_owned(),
    };
    // A label that could be data or prose counts only where the sides would not take turns without it.
    let known = labels
        .iter()
        .filter(|label| label.side.is_some())
        .collect_vec();
    let mut marks: Vec<Mark> = Vec::new();
    for (index, label) in known.iter().enumerate() {
        let before = marks.last().map_or(Side::Output, |it| it.side);
        let after = known
            .get(index + 1)
            .filter(|it| it.is_sure)
            .and_then(|it| it.side);
        let side = label
            .side
            .filter(|&side| label.is_sure || side != before && Some(side) != after);
        marks.extend(side.map(|side| mark(label, side)));
    }
    // In `Input 2` above a block, the number counts the cases.
    let is_count = |(index, mark): (usize, &Mark)| {
        mark.rest.is_empty()
            || mark.rest.parse() == Ok(index / 2 + 1) && !lines[mark.at].text().contains(':')
    };
    if marks.len() > 1 && marks.iter().enumerate().all(is_count) && marks[1].at > marks[0].at + 1 {
        marks.iter_mut().for_each(|mark| mark.rest.clear());
    }
    let has = |side| marks.iter().any(|mark| mark.side == side);
    let has_both = has(Side::Input) && has(Side::Output);
    if !marks.is_empty() {
        let mut reading = marked::read(
            lines,
            &marks,
            Reading::new(Layout::Blocks, if has_both { 0 } else { 4 }),
        );
        offer_parallel(&reading, lines, &marks, offer);
        reading.rows.iter_mut().for_each(split_side_by_side);
        offer(reading);
    }
    // The post's own labels recur, unless there is only one case.
    let counts = labels.iter().map(|label| &label.name).counts();
    let is_own = |label: &&Label| label.side.is_none() && !label.name.is_empty() && label.is_sure;
    let is_only_case = labels.iter().filter(is_own).count() == 2
        && known.is_empty()
        && lines.iter().find_map(groups::heading).is_none();
    let recurs = |label: &&Label| counts[&label.name] > 1 || is_only_case && label.rest.is_empty();
    // Under a label with nothing after it, all is the cell's.
    let is_in_cell = |label: &&Label| {
        marks[..marks.partition_point(|it| it.at < label.at)]
            .last()
            .is_some_and(|it| it.rest.is_empty() && has_both)
    };
    let own = labels
        .iter()
        .filter(is_own)
        .filter(recurs)
        .filter(|it| !is_in_cell(it))
        .collect_vec();
    let names = own
        .iter()
        .map(|label| &label.name)
        .unique()
        .take(8)
        .collect_vec();
    if (1..8).contains(&names.len()) {
        let side = |label: &Label| match has(Side::Output) {
            // A label right above each input gives another.
            true if has_both
                && lines[label.at].text().contains(':')
                && !words::is_in(&label.name, words::ASIDE)
                && marks
                    .binary_search_by_key(&(label.at + 1), |it| it.at)
                    .is_ok_and(|at| marks[at].side == Side::Input) =>
            {
                Side::Input
            }
            true if has_both => Side::Aside,
            false
                if names.last() == Some(&&label.name) && (names.len() > 1 || has(Side::Input)) =>
            {
                Side::Output
            }
            _ => Side::Input,
        };
        let all = marks
            .iter()
            .cloned()
            .chain(own.iter().map(|label| mark(label, side(label))));
        let all = all.sorted_by_cached_key(|mark| mark.at).collect_vec();
        if all.iter().any(|mark| mark.side == Side::Output) {
            let price = if is_only_case {
                8
            } else if has_both {
                1
            } else {
                4
            };
            offer(marked::read(
                lines,
                &all,
                Reading::new(Layout::Blocks, price),
            ));
        }
    }
}

/// All the inputs under one label and all the outputs under another, line for line.
fn offer_parallel(reading: &Reading, lines: &[Line], marks: &[Mark], offer: Offer) {
    let ([row], [label, _]) = (&reading.rows[..], marks) else {
        return;
    };
    let (inputs, outputs) = (
        row.inputs[0].lines().collect_vec(),
        row.output.lines().collect_vec(),
    );
    if inputs.len() == outputs.len() && inputs.len() > 1 && label.rest.is_empty() {
        let is_plural = words::of(lines[label.at].text()).any(|word| word == "inputs");
        let is_long = inputs.len() > 4 && outputs.iter().all(|it| Sort::of(it) > Sort::Spaced);
        let is_ragged = inputs.len() > 8
            && !picture::is_grid(inputs.iter().copied())
            && outputs.iter().all(|it| !it.contains(' '));
        let price = if is_plural || is_long || is_ragged {
            0
        } else {
            12 + 12 * inputs.len()
        };
        let mut parallel = Reading::new(Layout::Blocks, price);
        let own = picture::body(&lines[label.at + 1..]).iter();
        let case = |(line, (input, output)): (&Line, (&str, &str))| {
            Row::new(
                line,
                vec![input.trim().to_owned()],
                output.trim().to_owned(),
            )
        };
        parallel.rows = own.zip(inputs.into_iter().zip(outputs)).map(case).collect();
        parallel
            .rows
            .iter_mut()
            .take(1)
            .for_each(|first| first.lines = row.lines.clone());
        offer(parallel);
    }
}

/// Under `All possible outputs:`, pictures side by side or in paragraphs are alternatives.
fn split_side_by_side(row: &mut Row) {
    if row.offers_choice && row.output.contains('\n') {
        let pictures = row
            .output
            .split("\n\n")
            .flat_map(|it| picture::apart(it, 3))
            .collect_vec();
        row.accept = if pictures.len() > 1 && !row.output.lines().any(words::is_or) {
            pictures
        } else {
            Vec::new()
        };
    }
}

/// The labels on a line: two in `Input: 5, Output: 25`, none in the header `Input:  Output:`.
fn labels(at: usize, line: &Line) -> Vec<Label<'_>> {
    let own = label(at, line.text());
    let is_known = own.as_ref().is_some_and(|it| it.side.is_some());
    let Some(mut first) = sentence(at, line).filter(|_| !is_known).or(own) else {
        return Vec::new();
    };
    if first.side != Some(Side::Input) {
        return vec![first];
    }
    let (rest, masked) = (first.rest, mask::nested(first.rest).to_ascii_lowercase());
    let names = ["expected output", "output", "result:", "expected:", "out:"];
    let start = names.iter().find_map(|name| masked.find(name));
    let start = start.filter(|&start| !rest[..start].ends_with(char::is_alphanumeric));
    let second = start
        .and_then(|start| label(at, &rest[start..]))
        .filter(|it| it.is_sure || !it.rest.is_empty());
    let input = rest[..start.unwrap_or(0)].trim_end();
    if start.is_some()
        && !input.contains(|it: char| it.is_alphanumeric() || "\"'[".contains(it))
        && second
            .as_ref()
            .is_none_or(|it| it.rest.is_empty() || !line.text().contains(':'))
    {
        return Vec::new();
    }
    let Some(mut second) = second else {
        return vec![first];
    };
    let joints = [" ->", " =>", "→", " |", ",", ";"];
    first.rest = joints
        .iter()
        .find_map(|it| input.strip_suffix(it))
        .unwrap_or(input)
        .trim();
    (first.is_sure, second.is_sure) = (true, true);
    vec![first, second]
}

fn label(at: usize, text: &str) -> Option<Label<'_>> {
    const FILLERS: &str = "the your a an one another some all possible valid acceptable correct desired corresponding first second";
    let bare = text.trim_start_matches([' ', '\t', '-', '#', '*', '_', '/']);
    let bare = bare
        .strip_prefix('[')
        .filter(|it| it.contains("]:"))
        .unwrap_or(bare);
    bare.starts_with(char::is_alphabetic).then_some(())?;
    let head = &bare[..bare.floor_char_boundary(80)];
    let masked = mask::nested(head);
    let signs = [":", "=>", "->", "→", " = ", " - ", "  ", "\t"].into_iter();
    let sign = signs
        .filter_map(|sign| Some((masked.find(sign)?, sign)))
        .min();
    let (name, sign, rest) = match sign {
        Some((start, sign)) => (&bare[..start], sign, &bare[start + sign.len()..]),
        None => (bare, "", ""),
    };
    let is_plain = |it: char| it.is_alphanumeric() || " #[]".contains(it);
    let name = words::undecorated(name.split('(').next().unwrap_or_default());
    let is_telling = |word: &String| !words::is_in(word, TITLE) && !words::is_in(word, FILLERS);
    let telling = words::of(&name[..name.floor_char_boundary(80)])
        .filter(is_telling)
        .collect_vec();
    let is_near = |word: &str, to| {
        word.len() > 3 && strsim::damerau_levenshtein(word.trim_end_matches('s'), to) < 2
    };
    let side = match telling.iter().map(String::as_str).collect_vec()[..] {
        [word] if is_near(word, "input") || word == "stdin" => Some(Side::Input),
        [word] if is_near(word, "output") || word == "stdout" => Some(Side::Output),
        ["expected", "output" | "result"] => Some(Side::Output),
        _ if sign.is_empty() => None,
        ["in"] | ["i"] if sign == ":" => Some(Side::Input),
        ["o"] if sign == ":" => Some(Side::Output),
        ["input", name] if !words::is_in(name, OUTPUT) => Some(Side::Input),
        [word] if words::is_in(word, OUTPUT) && sign.trim() != "" => Some(Side::Output),
        _ => None,
    };
    // `Input 5` and `# In` have no sign.
    let (word, after) = bare.split_once(' ').unwrap_or((bare, ""));
    let lone = match word.to_lowercase().as_str() {
        "input" => Some(Side::Input),
        "output" => Some(Side::Output),
        "in" if after.is_empty() => Some(Side::Input),
        "out" if after.is_empty() => Some(Side::Output),
        _ => None,
    };
    let is_value = !after.is_empty()
        && !after
            .trim_start()
            .starts_with(|it: char| it.is_alphabetic() || "(:=→".contains(it))
        && !["- ", "->", "--"]
            .iter()
            .any(|it| after.trim_start().starts_with(it))
        && sign != ":";
    if lone.is_some() && (is_value || after.is_empty()) {
        return Some(Label {
            at,
            name: word.to_lowercase(),
            side: lone,
            rest: after.trim(),
            is_sure: false,
        });
    }
    let rest = if sign.trim().is_empty() {
        rest.trim_start().strip_prefix(": ").unwrap_or(rest)
    } else {
        rest
    };
    let rest = rest
        .strip_prefix("**")
        .filter(|_| text.trim_start().starts_with("**"))
        .unwrap_or(rest);
    let is_name = name.len() <= 40
        && name.chars().all(is_plain)
        && (side.is_some() || !matches!(sign, "" | " - "));
    is_name.then(|| Label {
        at,
        name: telling.join(" "),
        side,
        rest: rest.trim(),
        is_sure: !sign.is_empty(),
    })
}

/// A sentence that ends in a colon, and speaks of just one side.
fn sentence(at: usize, line: &Line) -> Option<Label<'_>> {
    let text = line
        .text()
        .trim_end()
        .strip_suffix(':')
        .filter(|_| line.look() == Look::Heading)?;
    let side = |word: String| match word.trim_end_matches('s') {
        "input" | "given" => Some(Side::Input),
        "output" | "result" | "return" | "become" | "give" | "print" => Some(Side::Output),
        _ => None,
    };
    let side = words::of(text)
        .filter_map(side)
        .dedup()
        .exactly_one()
        .ok()?;
    Some(Label {
        at,
        name: String::new(),
        side: Some(side),
        rest: "",
        is_sure: false,
    })
}
