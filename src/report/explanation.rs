//! The columns of an explanation: glyphs, words, summary and stack.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::text::{fit_stack, printable_lines};
use crate::program::explain::{Explanation, Row};

/// What a code block on Stack Exchange shows without scrolling.
pub const POST_WIDTH: usize = 90;
const GAP: &str = "  ";
/// Longer glyphs or words push their row's other columns on to the next line.
const WIDEST_GLYPHS: usize = 10;
const WIDEST_WORDS: usize = 22;
const NARROWEST_SUMMARY: usize = 20;

/// A short program is a staircase, each glyph under its place in the whole.
pub fn render(explanation: &Explanation, width: usize) -> String {
    let (source, rows) = (explanation.program.source(), explanation.rows());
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
            " ".repeat(indent) + &glyphs,
            "  ".repeat(row.depth) + &row.words,
            row.summary.clone(),
            fit_stack(&row.stack, width * 3 / 10),
        ]
    };
    let table = rows.iter().map(cells).collect_vec();
    let widest = |column: usize, most: usize| {
        let widths = table.iter().map(|cells| cells[column].width());
        widths.filter(|&width| width <= most).max().unwrap_or(0)
    };
    let glyphs = widest(0, if is_staircase { length } else { WIDEST_GLYPHS });
    let words = widest(1, WIDEST_WORDS);
    let stacks = widest(3, width);
    let room = width.saturating_sub(glyphs + words + stacks + 3 * GAP.len());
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
