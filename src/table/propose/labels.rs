//! Cases under labels: `Input:` and `Output:`, or whatever words a post repeats.

use itertools::{Itertools, izip};

use super::marked::{self, Mark, Side};
use super::picture;
use crate::table::cell::CellKind;
use crate::table::options::Layout;
use crate::table::reading::{CaseRow, Reading, Sink};
use crate::table::text::words::{self, OUTPUT, TITLE};
use crate::table::text::{Line, LineKind, mask};

struct Label {
    /// The mark's side is `Aside` unless the label names the input or the output.
    mark: Mark,
    /// The label's words, without fillers such as `the` and `example`.
    name: String,
    /// A separator follows the label, so it is unlikely to be data or prose.
    is_sure: bool,
}

pub fn propose(lines: &[Line], offer: Sink) {
    let labels = (0..lines.len()).flat_map(|at| labels(at, &lines[at]));
    let (own, known): (Vec<_>, Vec<_>) = labels.partition(|it| it.mark.side == Side::Aside);
    // A label that could be data or prose counts only if inputs and outputs would not alternate
    // without it.
    let mut marks: Vec<Mark> = Vec::new();
    for (index, Label { mark, is_sure, .. }) in known.iter().enumerate() {
        let before = marks.last().map_or(Side::Output, |it| it.side);
        let next = known.get(index + 1);
        let is_repeated = next.is_some_and(|it| it.is_sure && it.mark.side == mark.side);
        if *is_sure || mark.side != before && !is_repeated {
            marks.push(mark.clone());
        }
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
    let price = if has_both { 0 } else { 4 };
    let mut reading = marked::read(lines, &marks, Layout::Blocks, price);
    if let Some(parallel) = parallel(&reading, lines) {
        offer(parallel);
    }
    reading.rows.iter_mut().for_each(split_side_by_side);
    offer(reading);
    with_own_labels(lines, &marks, &own, known.is_empty(), offer);
}

/// Adds the labels that a post makes up, such as `Width:`, to the `marks` of the usual ones.
fn with_own_labels(lines: &[Line], marks: &[Mark], own: &[Label], are_alone: bool, offer: Sink) {
    let has = |side| marks.iter().any(|mark| mark.side == side);
    let (has_inputs, has_outputs) = (has(Side::Input), has(Side::Output));
    let has_both = has_inputs && has_outputs;
    // Such labels recur, unless there is only one case.
    let counts = own.iter().map(|label| &label.name).counts();
    let is_only_case = own.len() == 2 && are_alone && own.iter().all(|it| it.mark.rest.is_empty());
    let place = |label: &Label| marks.partition_point(|it| it.at < label.mark.at);
    // Below a bare `Input:` or `Output:`, a line that looks like a label is part of the cell.
    let is_own = |label: &&Label| {
        let above = marks[..place(label)].last();
        let is_in_cell = has_both && above.is_some_and(|it| it.rest.is_empty());
        (counts[&label.name] > 1 || is_only_case) && !is_in_cell
    };
    let own = own.iter().filter(is_own).collect_vec();
    let names = own.iter().map(|it| &it.name).unique().take(8).collect_vec();
    let mark = |label: &Label| {
        // A label just above an `Input:` label gives one more input.
        let leads = |next: &Mark| next.side == Side::Input && next.at == label.mark.at + 1;
        let is_last = names.last() == Some(&&label.name) && (names.len() > 1 || has_inputs);
        let side = match (has_inputs, has_outputs) {
            (true, true) if !marks.get(place(label)).is_some_and(leads) => Side::Aside,
            (_, false) if is_last => Side::Output,
            _ => Side::Input,
        };
        Mark::new(label.mark.at, side, &label.mark.rest)
    };
    let mut all = marks.to_vec();
    all.extend(own.iter().copied().map(mark));
    all.sort_by_cached_key(|it| it.at);
    if (1..8).contains(&names.len()) && all.iter().any(|mark| mark.side == Side::Output) {
        let usual = if has_both { 1 } else { 4 };
        let price = if is_only_case { 8 } else { usual };
        offer(marked::read(lines, &all, Layout::Blocks, price));
    }
}

/// All the inputs under one label and all the outputs under another, line for line.
fn parallel(reading: &Reading, lines: &[Line]) -> Option<Reading> {
    let whole = reading.rows.iter().exactly_one().ok()?;
    let [inputs, outputs] = [&whole.inputs[0], &whole.output].map(|it| it.lines().collect_vec());
    let count = Some(inputs.len()).filter(|&it| it > 1 && it == outputs.len())?;
    let at = lines.partition_point(|it| it.index < whole.lines[0]);
    let is_plural = words::of(lines[at].text()).any(|word| word == "inputs");
    let is_long = count > 4
        && !picture::is_grid(outputs.iter().copied())
        && outputs.iter().all(|it| CellKind::of(it) > CellKind::Text);
    let price = (12 + 12 * count) * usize::from(!is_plural && !is_long);
    let mut parallel = Reading::new(Layout::Blocks, price);
    for (line, input, output) in izip!(picture::body(&lines[at + 1..]), inputs, outputs) {
        let row = CaseRow::new(line, &[input.trim()], output.trim(), 0);
        parallel.rows.push(row);
    }
    parallel.rows.first_mut()?.lines = whole.lines.clone();
    Some(parallel)
}

/// Under `All possible outputs:`, pictures side by side or in paragraphs are alternatives.
fn split_side_by_side(row: &mut CaseRow) {
    if row.offers_choice && row.output.contains('\n') && !row.output.lines().any(words::is_or) {
        let paragraphs = row.output.split("\n\n");
        let pictures = paragraphs
            .flat_map(|it| picture::apart(it, 3))
            .collect_vec();
        if pictures.len() > 1 {
            row.accept = pictures;
        }
    }
}

/// The labels on a line: two in `Input: 5, Output: 25`, none in the header `Input:  Output:`.
fn labels(at: usize, line: &Line) -> Vec<Label> {
    let own = label(at, line.text());
    let is_known = own.as_ref().is_some_and(|it| it.mark.side != Side::Aside);
    let Some(first) = sentence(at, line).filter(|_| !is_known).or(own) else {
        return Vec::new();
    };
    let masked = mask::nested(line.text()).to_ascii_lowercase();
    let names = ["expected output", "output", "result:", "expected:", "out:"];
    let start = names.iter().find_map(|name| masked.find(name));
    let (before, after) = line.text().split_at(start.unwrap_or(0));
    let bare = before.trim_end().trim_end_matches([',', ';', '|', '→']);
    let bare = bare.trim_end_matches("->").trim_end_matches("=>");
    let is_apart = bare.len() < before.len() && first.mark.side == Side::Input;
    let second = label(at, after).filter(|it| is_apart && it.mark.side == Side::Output);
    let Some((mut input, mut output)) = label(at, bare).zip(second) else {
        return vec![first];
    };
    if input.mark.rest.is_empty() && (output.mark.rest.is_empty() || !input.is_sure) {
        return Vec::new();
    }
    (input.is_sure, output.is_sure) = (true, true);
    vec![input, output]
}

fn label(at: usize, text: &str) -> Option<Label> {
    const FILLERS: &str = "the your a an one another some all possible valid acceptable correct desired corresponding first second";
    let bare = text.trim_start_matches([' ', '\t', '-', '#', '*', '_', '/', '[']);
    bare.starts_with(char::is_alphabetic).then_some(())?;
    let masked = mask::nested(&bare[..bare.floor_char_boundary(80)]);
    let signs = [":", "=>", "->", "→", " = ", " - ", "  ", "\t"].into_iter();
    let sign = signs
        .filter_map(|sign| Some((masked.find(sign)?, sign)))
        .min();
    let (end, sign) = sign.unwrap_or((bare.len(), ""));
    // `Input 5` has no sign.
    let (word, after) = bare.split_once(' ').unwrap_or((bare, ""));
    let is_value = after.starts_with(|it: char| !it.is_alphabetic() && !" (:=→".contains(it));
    let is_lone = is_value
        && sign != ":"
        && end > word.len() + 1
        && words::is_in(&word.to_lowercase(), "input output");
    let (name, sign, rest) = match is_lone {
        true => (word, "", after),
        false => (&bare[..end], sign.trim(), &bare[end + sign.len()..]),
    };
    let name = words::undecorated(name.split('(').next().unwrap_or_default());
    let is_plain = |it: char| it.is_alphanumeric() || " #[]".contains(it);
    if name.len() > 40 || !name.chars().all(is_plain) {
        return None;
    }
    let is_telling = |word: &String| !words::is_in(word, TITLE) && !words::is_in(word, FILLERS);
    let name = words::of(name).filter(is_telling).join(" ");
    let is_near = |to| strsim::damerau_levenshtein(name.trim_end_matches('s'), to) < 2;
    let side = match name.as_str() {
        "in" | "stdin" => Side::Input,
        "out" | "stdout" | "expected output" | "expected result" => Side::Output,
        "i" if sign == ":" => Side::Input,
        "o" if sign == ":" => Side::Output,
        _ if is_near("input") => Side::Input,
        _ if is_near("output") || words::is_in(&name, OUTPUT) && !sign.is_empty() => Side::Output,
        "" => return None,
        _ if end == bare.len() || sign == "-" => return None,
        _ => Side::Aside,
    };
    let rest = match rest.trim() {
        rest if text.trim_start().starts_with("**") => rest.trim_start_matches("**"),
        rest if sign.is_empty() => rest.trim_start_matches(": "),
        rest => rest,
    };
    let is_sure = end < bare.len() && !is_lone;
    let mark = Mark::new(at, side, rest.trim());
    Some(Label {
        mark,
        name,
        is_sure,
    })
}

/// A sentence that ends in a colon, and speaks of just one side.
fn sentence(at: usize, line: &Line) -> Option<Label> {
    (line.kind() == LineKind::Heading && line.trimmed().ends_with(':')).then_some(())?;
    let says = |list| words::mentions(line.text(), list);
    let says_input = says("input given");
    let side = match says_input {
        true => Side::Input,
        false => Side::Output,
    };
    (says_input != says("output result return become give print")).then(|| Label {
        mark: Mark::new(at, side, ""),
        name: String::new(),
        is_sure: false,
    })
}
