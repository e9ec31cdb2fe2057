//! Lays out an explanation in four columns: glyphs, words, summary and stack.
//!
//! `explain` and a post share this layout, and differ only in their rows and in how stacks are cut.

#[cfg(feature = "native")]
pub mod full;
mod rows;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

pub use rows::remark;

use super::text::{counted, cut, fit_stack, printable_lines};
use crate::program::explain::Explanation;
use rows::StepRow;

const GAP: &str = "  ";
/// Longer glyphs or words push their row's other columns on to the next line.
const WIDEST_GLYPHS: usize = 10;
const WIDEST_WORDS: usize = 22;
const NARROWEST_SUMMARY: usize = 20;
const NARROWEST_STACK: usize = 12;
/// A post whose steps and their meanings would take more lines puts several steps on each.
const MOST_LINES: usize = 14;

/// Explains for a post, which already has the code above the explanation.
pub fn briefly(explanation: &Explanation, width: usize) -> String {
    let table = |steps: Vec<StepRow>| {
        let rows = rows::of_inputs(explanation).into_iter().chain(steps);
        let table = lay_out(&explanation.glyphs, &rows.collect_vec(), width, cut_stacks);
        printable_lines(&table)
    };
    let singly = table(explanation.steps.iter().map(rows::of_step).collect());
    match singly.lines().count() > MOST_LINES {
        true => table(rows::of_phrases(&explanation.steps)),
        false => singly,
    }
}

pub fn call_note(explanation: &Explanation) -> Option<String> {
    let calls = explanation.run.as_ref()?.calls;
    let depth = counted(calls, "call", "calls");
    (calls > 0).then(|| format!("The stacks are from the call that stopped, {depth} deep."))
}

/// A row's stack, as the text for its column and the text that goes beneath the row.
type StackCell = (String, String);

/// A short program is a staircase, each glyph under its place in the whole.
fn is_staircase(source: &str, width: usize) -> bool {
    source.chars().count() <= width / 4
}

fn visible(glyphs: &str) -> String {
    glyphs.replace('\n', "⏎")
}

fn lay_out(
    source: &str,
    rows: &[StepRow],
    width: usize,
    stacks: fn(&[StepRow], usize) -> Vec<StackCell>,
) -> String {
    let is_staircase = is_staircase(source, width);
    let has_summaries = rows.iter().any(|row| !row.summary.is_empty());
    let cells = |row: &StepRow| {
        let indent = match is_staircase {
            true => source[..row.glyphs.start].chars().count(),
            false => row.depth.min(WIDEST_GLYPHS / 2),
        };
        let glyphs = " ".repeat(indent) + &visible(&source[row.glyphs.clone()]);
        let words = "  ".repeat(row.depth.min(width / 8)) + &row.words;
        [cut(&glyphs, width), cut(&words, width * 3 / 4 - GAP.len())]
    };
    let table = rows.iter().map(cells).collect_vec();
    let widest = |column: usize, most: usize| {
        let widths = table.iter().map(|cells| cells[column].width());
        widths.filter(|&width| width <= most).max().unwrap_or(0)
    };
    let (most_glyphs, most_words, least_summary) = match has_summaries {
        true => (WIDEST_GLYPHS, WIDEST_WORDS, NARROWEST_SUMMARY),
        false => (width / 4, width * 11 / 20, 0),
    };
    let glyphs = widest(0, if is_staircase { width } else { most_glyphs });
    let words = widest(1, most_words);
    let left = width.saturating_sub(glyphs + words + (2 + usize::from(has_summaries)) * GAP.len());
    let stack_room = left.saturating_sub(least_summary).max(NARROWEST_STACK);
    let stacks = stacks(rows, stack_room.min(width * 3 / 10));
    let stack_width = stacks.iter().map(|it| it.0.width()).max().unwrap_or(0);
    let room = left.saturating_sub(stack_width);
    let beside_stacks =
        (rows.iter().zip(&stacks)).filter(|(_, it)| stack_width == 0 || !it.0.is_empty());
    let summary = beside_stacks.map(|(row, _)| row.summary.width()).max();
    let summary = summary.unwrap_or(0).min(room).max(least_summary);

    let mut text = String::new();
    let widths = [glyphs, words, summary, width];
    for ((row, [glyphs, words]), (stack, beneath)) in rows.iter().zip(&table).zip(&stacks) {
        let spare = match stack.is_empty() {
            true => stack_width + room.saturating_sub(summary),
            false => 0,
        };
        let mut lines = wrap(&row.summary, summary + spare).into_iter();
        let first = lines.next().unwrap_or_default();
        text += &line([glyphs, words, &first, stack], widths);
        text.extend(lines.map(|rest| line(["", "", &rest, ""], widths)));
        text += &to_the_right(beneath, width - widths[0] - GAP.len(), width);
    }
    text
}

/// Cuts each row's stack to fit its column.
fn cut_stacks(rows: &[StepRow], room: usize) -> Vec<StackCell> {
    let cell = |StepRow { stack, .. }: &StepRow| match stack.join(" ") {
        whole if whole.width() <= room => (whole, String::new()),
        _ => (fit_stack(stack, room), String::new()),
    };
    rows.iter().map(cell).collect()
}

/// Breaks the text at spaces to fit `room` columns, in a block that ends at column `width`.
fn to_the_right(text: &str, room: usize, width: usize) -> String {
    let indent = " ".repeat(width - text.width().min(room));
    let lines = wrap(text, room).into_iter().filter(|line| !line.is_empty());
    lines.map(|line| format!("{indent}{line}\n")).collect()
}

fn line(cells: [&str; 4], widths: [usize; 4]) -> String {
    let (mut text, mut line, mut start) = (String::new(), String::new(), 0);
    for (cell, width) in cells.into_iter().zip(widths) {
        if !cell.trim().is_empty() {
            if !line.is_empty() && line.width() >= start {
                text += &(std::mem::take(&mut line) + "\n");
            }
            line += &" ".repeat(start - line.width());
            line += cell;
        }
        start += if width == 0 { 0 } else { width + GAP.len() };
    }
    text + &line + "\n"
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < width => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}
