//! Tables with a case to a row: which lines are rows, and what becomes of the others.

use std::mem;

use itertools::Itertools;

use super::lines::{Line, Place};
use super::notes::Notes;
use super::options::Layout;
use super::row::Row;
use super::separator::{self, CONVINCING};
use super::split::{Split, Splitter};
use super::{cell, groups, header, names, picture, words};

/// A row, and the lines without a separator that touch it.
struct Cluster<'a> {
    above: Vec<&'a Line>,
    split: Split<'a>,
    below: Vec<&'a Line>,
    /// No other row is in its paragraph.
    is_alone: bool,
}

pub fn read(lines: &[Line], layout: Layout, notes: &mut Notes) -> Vec<Row> {
    let mut splitter = Splitter::new(layout, lines);
    let mut clusters: Vec<Cluster> = Vec::new();
    let mut loose: Vec<&Line> = Vec::new();
    // Whether no blank line has come since the last row.
    let mut touches_row = false;
    let mut group = None;
    let is_fenced_row = |line: &Line| {
        line.place == Place::InsideFence && separator::strength(layout, &line.text) > 0
    };
    let has_fenced_rows = lines.iter().any(is_fenced_row);
    for (index, line) in lines.iter().enumerate() {
        let last = clusters.last_mut().filter(|_| touches_row);
        let awaits_output = last.as_ref().is_some_and(|it| it.split.lacks_output());
        if line.is_blank() && !splitter.is_empty_row(line) {
            // A picture may stand a blank line below its `3 ->`.
            let is_waiting = awaits_output && loose.is_empty();
            if !is_waiting {
                end_paragraph(mem::take(&mut loose), last, notes);
                touches_row = false;
            }
        } else if let Some((truth, "")) = groups::heading(line).filter(|_| !awaits_output) {
            group = Some(truth);
            notes.skip(line, "heading");
        } else if has_fenced_rows && line.place == Place::OutsideFence {
            skip_around_fence(line, layout, notes);
        } else if let Some(mut split) = row(line, lines.get(index + 1), &mut splitter, notes) {
            split.group = group;
            let mut above = mem::take(&mut loose);
            if let Some(last) = last {
                last.is_alone = false;
                let taken = last.split.lines_continuing(&above, split.lacks_input());
                last.below.extend(above.drain(..taken));
            }
            clusters.push(Cluster {
                above,
                split,
                below: Vec::new(),
                is_alone: !touches_row,
            });
            touches_row = true;
        } else if !awaits_output && let Some(why) = words::skip_reason(line) {
            notes.skip(line, why);
        } else {
            loose.push(line);
        }
    }
    end_paragraph(loose, clusters.last_mut().filter(|_| touches_row), notes);
    warn_of_indents(&clusters, notes);
    if layout == Layout::Columns {
        warn_of_empty_outputs(&clusters, notes);
    }
    let splits = clusters.into_iter().enumerate();
    let splits = splits.flat_map(|(index, cluster)| cluster.merge(index == 0, layout, notes));
    header::assign(&splits.collect_vec(), notes)
}

/// The line as a row, unless it has no separator or only happens to hold one.
fn row<'a>(
    line: &'a Line,
    next: Option<&Line>,
    splitter: &mut Splitter,
    notes: &mut Notes,
) -> Option<Split<'a>> {
    let text = &line.text;
    let is_convincing = separator::strength(splitter.layout, text) >= CONVINCING;
    let is_drawn = words::is_rule(text) && !splitter.is_case_about_strokes(text);
    let is_title = words::is_heading(text) && !(is_convincing && splitter.layout != Layout::Colon);
    if is_drawn || is_title || words::is_remark(text) && splitter.layout != Layout::Arrow {
        return None;
    }
    if let Some(comment) = words::comment(text) {
        let split = splitter.split(line, false).filter(|_| is_convincing)?;
        // `# -> 35` is a case about `#`.
        if !split.cells[0].contains(char::is_alphanumeric) {
            return Some(split);
        }
        if !words::is_prose(comment, 3) && !words::mentions(comment, words::OUTPUT) {
            let message = "skipped as a comment; if it is a case, put its input in quotes";
            notes.warn(line.number, message);
        }
        return None;
    }
    let is_underlined = next.is_some_and(|next| {
        words::is_rule(&next.text) && !splitter.is_case_about_strokes(&next.text)
    });
    let mut split = splitter.split(line, is_underlined)?;
    split.is_above_blank_line = next.is_some_and(Line::is_blank);
    Some(split)
}

fn skip_around_fence(line: &Line, layout: Layout, notes: &mut Notes) {
    let text = &line.text;
    let is_english = words::skip_reason(line).is_some()
        || words::is_prose(text, 4)
        || words::mentions(text, words::OUTPUT);
    if !is_english && separator::strength(layout, text) >= CONVINCING {
        notes.skip_with_warning(line, "outside the code fence");
    } else {
        notes.skip(line, "outside the code fence");
    }
}

/// Spaces before bare text that line nothing up may be part of it.
fn warn_of_indents(clusters: &[Cluster], notes: &mut Notes) {
    let column = |split: &Split| Some(split.line.text[..split.mark.clone()?.start].chars().count());
    let is_bare = |split: &&Split| {
        split.cells[0].contains(char::is_alphanumeric)
            && !cell::starts_with_value(&split.cells[0])
            && !names::are_input_and_output(&split.cells)
    };
    let alone = clusters
        .iter()
        .filter(|it| it.above.is_empty() && it.below.is_empty());
    let bare: Vec<&Split> = alone.map(|it| &it.split).filter(is_bare).collect();
    let margin = bare.iter().map(|split| split.line.indent()).min();
    if !bare.iter().map(|split| column(split)).all_equal() {
        for split in bare
            .iter()
            .filter(|split| Some(split.line.indent()) > margin)
        {
            notes.warn(
                split.number,
                "the spaces before this input were dropped; to keep them, put it in quotes",
            );
        }
    }
}

/// A lone input under a header may also be a slip, or more of the input above.
fn warn_of_empty_outputs(clusters: &[Cluster], notes: &mut Notes) {
    let splits = clusters.iter().map(|it| &it.split);
    let lone: Vec<&Split> = splits
        .filter(|it| it.cells[1..].iter().all(String::is_empty))
        .collect();
    let has_paragraphs = clusters
        .iter()
        .filter(|it| it.split.is_above_blank_line)
        .count()
        > 1;
    let is_value = |split: &&Split| cell::is_value(&split.cells[0]);
    if lone.len() == 1 || has_paragraphs || !lone.iter().all(is_value) {
        for split in lone {
            notes.warn_of_shape(split.number, "read as a case whose output is empty");
        }
    }
}

/// Deals with the lines that end a paragraph.
fn end_paragraph<'a>(loose: Vec<&'a Line>, row_above: Option<&mut Cluster<'a>>, notes: &mut Notes) {
    match row_above {
        Some(cluster) => cluster.below.extend(loose),
        None => skip(&loose, is_text, notes),
    }
}

/// Skips lines, with a warning unless they are plainly no case.
fn skip(lines: &[&Line], is_text: fn(&Line) -> bool, notes: &mut Notes) {
    for line in lines {
        match words::skip_reason(line) {
            Some(why) => notes.skip(line, why),
            None if is_text(line) => notes.skip(line, "text"),
            None => notes.skip_with_warning(line, "no separator between input and output"),
        }
    }
}

/// A sentence, or a title at the very top.
fn is_text(line: &Line) -> bool {
    let text = words::undecorated(&line.text).trim_matches(['(', ')']);
    let is_sentence = words::is_prose(text, 3) && text.ends_with(['.', '!', '?']);
    let is_title = line.number == 1 && words::is_prose(text, 1);
    text.starts_with(char::is_uppercase) && (is_sentence || is_title)
}

impl<'a> Cluster<'a> {
    fn merge(mut self, is_first: bool, layout: Layout, notes: &mut Notes) -> Vec<Split<'a>> {
        let is_header = is_first && names::are_input_and_output(&self.split.cells);
        // Above a row about text, English may be the start of its input.
        let is_about_values = is_first && cell::starts_with_value(&self.split.cells[0]);
        if is_header || is_about_values && self.above.iter().all(|line| is_text(line)) {
            let is_english = |line: &Line| words::is_prose(&line.text, 1);
            skip(&mem::take(&mut self.above), is_english, notes);
        }
        let (above, below) = (&self.above[..], &self.below[..]);
        if above.is_empty() && below.is_empty() {
            return self.split.side_by_side(layout, notes);
        }
        if is_header || !picture::merge(above, &mut self.split, below, self.is_alone, notes) {
            skip(&[above, below].concat(), |_| false, notes);
        }
        vec![self.split]
    }
}
