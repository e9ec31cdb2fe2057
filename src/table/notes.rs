//! What the reader passed over, and what it is unsure of.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::lines::Line;
use super::row::Row;

/// A line with text on it that is part of no case.
#[derive(Clone, Debug, Serialize)]
pub struct Skipped {
    pub line: usize,
    pub why: &'static str,
    pub text: String,
}

/// A reading that may be wrong. Shown as `line N: message`.
#[derive(Clone, Debug)]
pub struct Warning {
    pub line: usize,
    pub message: String,
}

impl Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "line {}: {}", self.line, self.message)
    }
}

impl Serialize for Warning {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

#[derive(Default)]
pub struct Notes {
    skipped: Vec<Skipped>,
    /// The lines of each doubt, so that a long table raises it once.
    doubts: BTreeMap<String, Vec<usize>>,
    is_layout_given: bool,
}

impl Notes {
    pub fn new(is_layout_given: bool) -> Self {
        Self {
            is_layout_given,
            ..Self::default()
        }
    }

    pub fn skip(&mut self, line: &Line, why: &'static str) {
        if !line.is_blank() {
            self.skipped.push(Skipped {
                line: line.number,
                why,
                text: line.text.trim().to_owned(),
            });
        }
    }

    /// Skips a line that may have been meant as a case.
    pub fn skip_with_warning(&mut self, line: &Line, why: &'static str) {
        self.skip(line, why);
        let advice = "if it belongs to a case, mend it or give the shape with --pattern; if not, start it with `# `";
        self.warn(line.number, format!("skipped ({why}); {advice}"));
    }

    pub fn warn(&mut self, line: usize, message: impl Into<String>) {
        self.doubts.entry(message.into()).or_default().push(line);
    }

    /// A doubt about the table's shape, which the user settles by naming the layout.
    pub fn warn_of_shape(&mut self, line: usize, message: impl Display) {
        let message = format!("{message}; confirm with --layout, or give the shape with --pattern");
        self.warn_unless_layout_given(line, message);
    }

    pub fn warn_unless_layout_given(&mut self, line: usize, message: impl Into<String>) {
        if !self.is_layout_given {
            self.warn(line, message);
        }
    }

    /// Skips a row that was first taken for a case.
    pub fn skip_row(&mut self, row: &Row, why: &'static str) {
        self.skipped.push(Skipped {
            line: row.line,
            why,
            text: format!("{} -> {}", row.inputs.join(", "), row.output),
        });
    }

    /// The lines of the headers and headings, in order.
    pub fn headings(&self) -> Vec<usize> {
        let headings = self
            .skipped
            .iter()
            .filter(|it| matches!(it.why, "header" | "heading"));
        headings.map(|it| it.line).sorted().collect()
    }

    pub fn finish(mut self) -> (Vec<Skipped>, Vec<Warning>) {
        self.skipped.sort_by_key(|skipped| skipped.line);
        let warnings = self.doubts.into_iter().map(gather);
        (self.skipped, warnings.sorted_by_key(|it| it.line).collect())
    }
}

fn gather((mut message, mut lines): (String, Vec<usize>)) -> Warning {
    const LISTED: usize = 8;
    lines.sort_unstable();
    lines.dedup();
    let others = &lines[1..];
    let listed = others.iter().take(LISTED).join(", ");
    message += &match others.len() {
        0 => String::new(),
        1 => format!(" (also line {listed})"),
        2..=LISTED => format!(" (also lines {listed})"),
        count => format!(" (also lines {listed} and {} more)", count - LISTED),
    };
    Warning {
        line: lines[0],
        message,
    }
}
