//! A table of plain text, laid out for a terminal or for Markdown.

use anstyle::Style;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::markdown::escape;
use super::text::{pad, paint, printable};

/// One long name must not push every other row off the screen.
const MAX_PADDING: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Right,
}

pub struct Grid {
    columns: Vec<(&'static str, Align)>,
    /// With the style of each row's last cell.
    rows: Vec<(Vec<String>, Style)>,
}

impl Grid {
    /// A column with nothing in it is left out.
    pub fn new<const N: usize>(
        columns: [(&'static str, Align); N],
        rows: impl IntoIterator<Item = ([String; N], Style)>,
    ) -> Self {
        let rows: Vec<_> = rows.into_iter().collect();
        let used: Vec<usize> = (0..N)
            .filter(|&at| rows.iter().any(|(row, _)| !row[at].is_empty()))
            .collect();
        let cut = |(row, style): &([String; N], Style)| {
            (used.iter().map(|&at| row[at].clone()).collect(), *style)
        };
        Self {
            columns: used.iter().map(|&at| columns[at]).collect(),
            rows: rows.iter().map(cut).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn text(&self) -> String {
        let headings = self
            .columns
            .iter()
            .map(|(heading, _)| (*heading).to_owned())
            .collect();
        let shown = |row: &[String]| row.iter().map(|cell| printable(cell)).collect_vec();
        let rows = self.rows.iter().map(|(row, style)| (shown(row), *style));
        let rows: Vec<(Vec<String>, Style)> =
            [(headings, Style::new())].into_iter().chain(rows).collect();
        let widest = |at: usize| {
            rows.iter()
                .map(|(row, _)| row[at].width().min(MAX_PADDING))
                .max()
        };
        let widths: Vec<usize> = (0..self.columns.len()).filter_map(widest).collect();

        let mut text = String::new();
        for (number, (row, style)) in rows.iter().enumerate() {
            let mut cells =
                row.iter()
                    .zip(&widths)
                    .zip(&self.columns)
                    .map(|((cell, &width), column)| match column.1 {
                        Align::Left => pad(cell, width),
                        Align::Right => " ".repeat(width.saturating_sub(cell.width())) + cell,
                    });
            let last = cells.next_back().unwrap_or_default();
            let line = cells.chain([paint(*style, last.trim_end())]).join("  ");
            let style = if number == 0 {
                Style::new().bold()
            } else {
                Style::new()
            };
            text += &paint(style, line.trim_end());
            text.push('\n');
        }
        text
    }

    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let rule = |&(_, align): &(&str, Align)| {
            if align == Align::Left { "---" } else { "--:" }.to_owned()
        };
        let mut text = line(
            self.columns
                .iter()
                .map(|(heading, _)| (*heading).to_owned())
                .collect(),
        );
        text += &line(self.columns.iter().map(rule).collect());
        for (row, _) in &self.rows {
            text += &line(row.iter().map(|cell| escape(cell)).collect());
        }
        text
    }
}
