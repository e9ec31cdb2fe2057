//! The columns of an explanation: glyphs, words, summary and stack.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::text::{cut, fit_stack, printable_lines};
use crate::program::explain::{Explanation, Step};
use crate::syntax::Span;
use crate::value::Value;

const GAP: &str = "  ";
/// Longer glyphs or words push their row's other columns on to the next line.
const WIDEST_GLYPHS: usize = 10;
const WIDEST_WORDS: usize = 22;
const NARROWEST_SUMMARY: usize = 20;
const NARROWEST_STACK: usize = 12;

#[derive(Default)]
struct Row {
    glyphs: Span,
    depth: usize,
    words: String,
    summary: String,
    /// Deepest first.
    stack: Vec<String>,
}

fn row(step: &Step) -> Row {
    let mut stack = match &step.stack {
        _ if step.is_skipped => vec!["(not run)".into()],
        Some(values) if values.is_empty() => vec!["(empty)".into()],
        values => values.clone().unwrap_or_default(),
    };
    stack.extend(step.is_stop.then(|| "(stopped here)".into()));
    Row {
        glyphs: step.span.clone(),
        depth: step.depth,
        words: step.words.clone(),
        summary: step.summary.clone(),
        stack,
    }
}

/// The steps, between the input and the output.
fn rows(explanation: &Explanation) -> Vec<Row> {
    let mut rows = explanation.steps.iter().map(row).collect_vec();
    let Some(run) = &explanation.run else {
        return rows;
    };
    let aside = |words: &str, stack: Vec<String>| Row {
        words: words.into(),
        stack,
        ..Row::default()
    };
    if !run.inputs.is_empty() {
        rows.insert(0, aside("(input)", run.inputs.clone()));
    }
    if run.error.is_none() || !run.output.is_empty() {
        let printed = run.output.strip_suffix('\n').unwrap_or(&run.output);
        let shown = match printed.is_empty() || printed.contains(char::is_control) {
            true => Value::from(printed).abridged(40),
            false => printed.into(),
        };
        rows.push(aside("(output)", vec![shown]));
    }
    rows
}

/// A short program is a staircase, each glyph under its place in the whole.
pub fn render(explanation: &Explanation, width: usize) -> String {
    let (source, rows) = (&explanation.glyphs, rows(explanation));
    let visible = |glyphs: &str| glyphs.replace('\n', "⏎");
    let length = source.chars().count();
    let is_staircase = length <= width / 4;
    let cells = |row: &Row| {
        let glyphs = visible(&source[row.glyphs.clone()]);
        let indent = match is_staircase {
            true => source[..row.glyphs.start].chars().count(),
            false => row.depth.min(WIDEST_GLYPHS / 2),
        };
        [
            cut(&(" ".repeat(indent) + &glyphs), width),
            cut(
                &("  ".repeat(row.depth.min(width / 8)) + &row.words),
                width * 3 / 4 - GAP.len(),
            ),
            row.summary.clone(),
            String::new(),
        ]
    };
    let mut table = rows.iter().map(cells).collect_vec();
    let widest = |table: &[[String; 4]], column: usize, most: usize| {
        let widths = table.iter().map(|cells| cells[column].width());
        widths.filter(|&width| width <= most).max().unwrap_or(0)
    };
    let glyphs = widest(&table, 0, if is_staircase { length } else { WIDEST_GLYPHS });
    let words = widest(&table, 1, WIDEST_WORDS);
    let left = width.saturating_sub(glyphs + words + 3 * GAP.len());
    let stack_room = left.saturating_sub(NARROWEST_SUMMARY).max(NARROWEST_STACK);
    for (cells, row) in table.iter_mut().zip(&rows) {
        cells[3] = fit_stack(&row.stack, stack_room.min(width * 3 / 10));
    }
    let stacks = widest(&table, 3, width);
    let room = left.saturating_sub(stacks);
    let beside_stacks = table
        .iter()
        .filter(|cells| stacks == 0 || !cells[3].is_empty());
    let summary = beside_stacks
        .map(|cells| cells[2].width())
        .max()
        .unwrap_or(0);
    let summary = summary.min(room).max(NARROWEST_SUMMARY);

    let mut text = match is_staircase {
        true => visible(source) + "\n",
        false => String::new(),
    };
    let widths = [glyphs, words, summary, width];
    for [glyphs, words, summary, stack] in &table {
        let spare = if stack.is_empty() {
            stacks + room.saturating_sub(widths[2])
        } else {
            0
        };
        let mut lines = wrap(summary, widths[2] + spare).into_iter();
        let first = lines.next().unwrap_or_default();
        text += &line([glyphs, words, &first, stack], widths);
        text.extend(lines.map(|rest| line(["", "", &rest, ""], widths)));
    }
    printable_lines(&text)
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
