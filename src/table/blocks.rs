//! Cases written under `Input:` and `Output:` labels.

use itertools::Itertools;

use super::Error;
use super::lines::{self, Line, Place};
use super::notes::Notes;
use super::words::{self, OUTPUT, TITLE};
use super::{Row, mask};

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
            || words::is_in(word, "the your possible correct desired first second")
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

pub fn fits(lines: &[Line]) -> bool {
    let found: Vec<Label> = lines.iter().flat_map(labels).collect();
    let count = |side| found.iter().filter(|label| label.side == side).count();
    let (inputs, outputs) = (count(Side::Input), count(Side::Output));
    // `i: 9` and `o: 15` may be two rows among many of a colon table.
    let is_row = |line: &&Line| line.text.contains(": ") || line.text.contains(" -> ");
    let is_unlabelled = |line: &&Line| labels(line).is_empty() && words::harmless(line).is_none();
    let rows = lines.iter().filter(is_row).filter(is_unlabelled).count();
    inputs > 0
        && outputs > 0
        && (inputs > 1 && outputs > 1 || rows == 0 || found[0].rest.is_empty() && rows < 3)
}

pub fn read(lines: &[Line], notes: &mut Notes) -> Result<Vec<Row>, Error> {
    let mut sections: Vec<(Label, &[Line])> = Vec::new();
    // Where the labels have colons, a bare `Input` is data.
    let with_colons = lines
        .iter()
        .filter(|line| line.text.contains(':'))
        .flat_map(labels);
    let needs_colon = !with_colons.map(|label| label.side).all_equal();
    let is_data = |line: &Line| needs_colon && !line.text.contains(':');
    for run in lines.chunk_by(|_, next| is_data(next) || labels(next).is_empty()) {
        let mut found = labels(&run[0]);
        let Some(last) = found.pop() else {
            run.iter().for_each(|line| skip_preamble(line, notes));
            continue;
        };
        sections.extend(found.into_iter().map(|label| (label, &run[..0])));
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
                notes.guess(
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
    match words::harmless(line) {
        Some(why) => notes.skip(line, why),
        None if line.is_blank() || words::is_prose(&line.text, 1) => notes.skip(line, "text"),
        None => notes.skip_in_doubt(line, "before the first label"),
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
        match words::harmless(line) {
            Some(why) => notes.skip(line, why),
            None if words::is_prose(&line.text, 3) => notes.skip(line, "text"),
            None => notes.skip_in_doubt(line, "under no label"),
        }
    }
    let texts = own.iter().map(|line| line.text.as_str());
    let is_fenced = own
        .iter()
        .any(|line| line.place == Place::InsideFence && label.line.place != line.place);
    if !is_fenced && let Some(second) = lines::paragraphs(own).nth(1) {
        notes.guess(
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
        notes.guess(line.number, "read as more of the cell on the line above");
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
        let is_divider = words::harmless(line).is_some() && (is_alone || at + 1 == body.len());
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
