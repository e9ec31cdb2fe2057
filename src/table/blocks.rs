//! Cases written under `Input:` and `Output:` labels.

use itertools::Itertools;

use super::error::Error;
use super::lines::{self, Line, Place};
use super::mask;
use super::notes::Notes;
use super::row::Row;
use super::words::{self, OUTPUT, TITLE};

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Input,
    Output,
}

struct Label<'a> {
    side: Side,
    line: &'a Line,
    /// What follows the label on its line.
    rest: &'a str,
}

/// The side that a label names, and what follows it.
fn label(text: &str) -> Option<(Side, &str)> {
    let (name, rest) = text.split_once(':').unwrap_or((text, ""));
    let name = words::undecorated(name.trim_start_matches([' ', '-']));
    let name = name.split('(').next().unwrap_or_default();
    let has_colon = text.contains(':');
    let is_plain = |it: char| it.is_alphanumeric() || " #[]".contains(it);
    if name.len() > 40 || !name.chars().all(is_plain) {
        return None;
    }
    let is_filler = |word: &String| {
        words::is_in(word, TITLE)
            || words::is_in(
                word,
                "the your a an one another some possible valid acceptable correct desired first second",
            )
    };
    let telling: Vec<String> = words::of(name).filter(|word| !is_filler(word)).collect();
    let telling: Vec<&str> = telling.iter().map(String::as_str).collect();
    let side = match telling[..] {
        ["input" | "inputs" | "stdin"] => Side::Input,
        ["output" | "outputs" | "stdout"] | ["expected", "output" | "result"] => Side::Output,
        _ if !has_colon => return None,
        ["in" | "i"] => Side::Input,
        ["input", name] if !words::is_in(name, OUTPUT) => Side::Input,
        ["o"] => Side::Output,
        [word] if words::is_in(word, OUTPUT) => Side::Output,
        _ => return None,
    };
    let is_bold = text.trim_start().starts_with("**") && rest.starts_with("**");
    Some((side, rest[if is_bold { 2 } else { 0 }..].trim()))
}

/// The labels on a line: two in `Input: 5, Output: 25`, none in the header `Input:  Output:`.
fn labels(line: &Line) -> Vec<Label<'_>> {
    let labelled = |(side, rest)| Label { side, line, rest };
    let Some((side, rest)) = label(&line.text) else {
        return Vec::new();
    };
    let is_header = rest.contains(char::is_alphabetic) && {
        let name = rest.trim_end_matches(':').to_lowercase();
        words::is_in(
            name.trim_start_matches(|it: char| !it.is_alphabetic()),
            OUTPUT,
        )
    };
    if side == Side::Output {
        return vec![labelled((side, rest))];
    }
    let masked = mask::nested(rest).to_ascii_lowercase();
    let names = [
        "expected output:",
        "output:",
        "result:",
        "expected:",
        "out:",
    ];
    let second = names.iter().find_map(|name| masked.find(name));
    match second.filter(|&at| !rest[..at].ends_with(char::is_alphanumeric)) {
        Some(0) => Vec::new(),
        None if is_header && rest.to_lowercase().contains("output") => Vec::new(),
        None => vec![labelled((side, rest))],
        Some(at) => {
            let input = rest[..at].trim_end();
            let joints = [" ->", " =>", "→", " |", ",", ";"];
            let bare = joints.iter().find_map(|joint| input.strip_suffix(joint));
            let both = [
                Some((side, bare.unwrap_or(input).trim())),
                label(&rest[at..]),
            ];
            both.into_iter().flatten().map(labelled).collect()
        }
    }
}

/// A sentence that ends in `input:` or `output:`, and so may be a label.
fn sentence_label(line: &Line) -> Option<Label<'_>> {
    let sentence = line.text.trim_end().strip_suffix(':')?;
    let is_side = |word: &String| words::is_in(word, "input output");
    let word = words::of(sentence).filter(is_side).exactly_one().ok()?;
    let side = if word.starts_with("in") {
        Side::Input
    } else {
        Side::Output
    };
    let is_last = words::of(sentence).last() == Some(word);
    (is_last && words::is_prose(sentence, 2)).then_some(Label {
        side,
        line,
        rest: "",
    })
}

/// Every label, with the index of its line. One that could be data or prose counts only where
/// inputs and outputs would not take turns without it.
fn all_labels(lines: &[Line]) -> Vec<(usize, Label<'_>)> {
    let with_colons = lines
        .iter()
        .filter(|line| line.text.contains(':'))
        .flat_map(labels);
    let needs_colon = !with_colons.map(|label| label.side).all_equal();
    let mut candidates = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let found = labels(line);
        if found.is_empty() {
            candidates.extend(sentence_label(line).map(|label| (at, label, false)));
        }
        let is_sure = !needs_colon || line.text.contains(':');
        candidates.extend(found.into_iter().map(|label| (at, label, is_sure)));
    }
    let mut kept: Vec<(usize, Label)> = Vec::new();
    let mut candidates = candidates.into_iter().peekable();
    while let Some((at, label, is_sure)) = candidates.next() {
        let before = kept.last().map_or(Side::Output, |it| it.1.side);
        let after = candidates.peek().map_or(Side::Input, |it| it.1.side);
        if is_sure || label.side != before && label.side != after {
            kept.push((at, label));
        }
    }
    kept
}

pub fn fits(lines: &[Line]) -> bool {
    let found: Vec<Label> = all_labels(lines).into_iter().map(|it| it.1).collect();
    let count = |side| found.iter().filter(|label| label.side == side).count();
    let (inputs, outputs) = (count(Side::Input), count(Side::Output));
    // `i: 9` and `o: 15` may be two rows among many of a colon table.
    let is_row = |line: &&Line| line.text.contains(": ") || line.text.contains(" -> ");
    let is_unlabelled =
        |line: &&Line| labels(line).is_empty() && words::skip_reason(line).is_none();
    let rows = lines.iter().filter(is_row).filter(is_unlabelled).count();
    inputs > 0
        && outputs > 0
        && (inputs > 1 && outputs > 1 || rows == 0 || found[0].rest.is_empty() && rows < 3)
}

pub fn read(lines: &[Line], notes: &mut Notes) -> Result<Vec<Row>, Error> {
    let mut sections: Vec<(Label, &[Line])> = Vec::new();
    let found = all_labels(lines);
    let starts: Vec<usize> = found.iter().map(|it| it.0).chain([lines.len()]).collect();
    lines[..starts[0]]
        .iter()
        .for_each(|line| skip_preamble(line, notes));
    for ((at, last), &end) in found.into_iter().zip(&starts[1..]) {
        // The first of two labels on a line has no lines of its own.
        let run = &lines[at..end.max(at + 1)];
        // Markdown makes a heading of `Input` by underlining it.
        let is_underline = |line: &&Line| {
            !run[0].text.contains(':')
                && words::is_rule(&line.text)
                && line.text.starts_with(['-', '='])
        };
        let underline = run.get(1).filter(is_underline);
        underline.inspect(|line| notes.skip(line, "rule"));
        sections.push((last, &run[1 + usize::from(underline.is_some())..]));
    }
    let margin = code_margin(&sections);
    let mut rows: Vec<Row> = Vec::new();
    let mut inputs = Vec::new();
    let mut start = 0;
    for (label, body) in &sections {
        let cell = cell(label, body, margin, notes);
        let line = label.line.number;
        if label.side == Side::Input {
            start = if inputs.is_empty() { line } else { start };
            inputs.push(cell);
        } else if inputs.is_empty() {
            return Err(Error::new("this output has no input before it").on_line(line));
        } else {
            if inputs.len() > 1 {
                notes.warn_of_shape(
                    start,
                    "several `Input` labels were read as one case's inputs",
                );
            }
            rows.push(Row::new(start, std::mem::take(&mut inputs), cell));
        }
    }
    if !inputs.is_empty() {
        return Err(Error::new("this input has no output after it").on_line(start));
    }
    Ok(rows)
}

fn skip_preamble(line: &Line, notes: &mut Notes) {
    match words::skip_reason(line) {
        Some(why) => notes.skip(line, why),
        None if line.is_blank() || words::is_prose(&line.text, 1) => notes.skip(line, "text"),
        None => notes.skip_with_warning(line, "before the first label"),
    }
}

/// 4 if every block is indented below its label, as Markdown marks code.
fn code_margin(sections: &[(Label, &[Line])]) -> usize {
    let first_paragraphs = sections.iter().filter(|(label, _)| label.rest.is_empty());
    let mut depths = first_paragraphs.flat_map(|(label, body)| {
        let paragraph = lines::paragraphs(body).next().unwrap_or_default();
        paragraph
            .iter()
            .map(|line| line.indent().saturating_sub(label.line.indent()))
    });
    let has_input_block = sections
        .iter()
        .any(|(label, _)| label.side == Side::Input && label.rest.is_empty());
    let has_gaps = sections
        .iter()
        .all(|(label, body)| !label.rest.is_empty() || body.first().is_some_and(Line::is_blank));
    if (has_input_block || has_gaps) && depths.all(|depth| depth >= 4) {
        4
    } else {
        0
    }
}

fn cell(label: &Label, body: &[Line], margin: usize, notes: &mut Notes) -> String {
    let (own, after) = body.split_at(extent(label, body, margin));
    for line in after.iter().filter(|line| !line.is_blank()) {
        match words::skip_reason(line) {
            Some(why) => notes.skip(line, why),
            None if words::is_prose(&line.text, 3) => notes.skip(line, "text"),
            None => notes.skip_with_warning(line, "under no label"),
        }
    }
    let texts = own.iter().map(|line| line.text.as_str());
    let is_fenced = own
        .iter()
        .any(|line| line.place == Place::InsideFence && label.line.place != line.place);
    let has_alternatives = own.iter().any(|line| words::is_or(&line.text));
    if !is_fenced
        && !has_alternatives
        && let Some(second) = lines::paragraphs(own).nth(1)
    {
        notes.warn_of_shape(
            second[0].number,
            "read as more of the block above, blank line and all",
        );
    }
    if label.rest.is_empty() {
        return lines::block(texts, label.line.indent() + margin);
    }
    // Further lines may be lined up under the first.
    let column = label
        .line
        .text
        .trim_end()
        .len()
        .saturating_sub(label.rest.len());
    let is_aligned = own.iter().all(|line| line.indent() >= column);
    if !is_aligned && let Some(line) = own.first() {
        notes.warn_of_shape(line.number, "read as more of the cell on the line above");
    }
    let margin = if is_aligned {
        column
    } else {
        label.line.indent()
    };
    lines::block([label.rest].into_iter().chain(texts), margin)
}

/// How many of the lines between two labels belong to the first.
fn extent(label: &Label, body: &[Line], margin: usize) -> usize {
    let until = |end: &dyn Fn(usize, &Line) -> bool| {
        let found = body.iter().enumerate().position(|(at, line)| end(at, line));
        found.unwrap_or(body.len())
    };
    let first = until(&|_, line| !line.is_blank());
    let is_aside = |line: &Line| words::is_remark(&line.text) || is_case_title(&line.text);
    if !label.rest.is_empty() {
        return until(&|_, line| {
            line.is_blank()
                || is_aside(line)
                || words::is_rule(&line.text)
                || words::comment(&line.text).is_some_and(|it| words::is_prose(it, 2))
        });
    }
    let place = body.get(first).map_or(Place::Plain, |line| line.place);
    until(&|at, line| {
        let starts_paragraph = at > first && body[at - 1].is_blank() && !line.is_blank();
        let is_alone = body.get(at + 1).is_none_or(Line::is_blank);
        let is_divider = words::skip_reason(line).is_some()
            && !words::is_or(&line.text)
            && (is_alone || at + 1 == body.len());
        let leaves_code = line.place != place || line.indent() < margin;
        let is_in_own_fence = place == Place::InsideFence && label.line.place != place;
        starts_paragraph && leaves_code
            || !is_in_own_fence && (starts_paragraph && is_divider || at > first && is_aside(line))
    })
}

/// `Example 2` or `Test case #3:`.
fn is_case_title(text: &str) -> bool {
    let is_numbered = text.contains(|it: char| it.is_ascii_digit());
    is_numbered && words::is_heading(text) && words::of(text).all(|word| words::is_in(&word, TITLE))
}
