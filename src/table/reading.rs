//! One way to read a table: what a generator proposes, and what is priced.

use super::notes::{Doubt, Skip};
use super::options::Layout;
use super::text::Line;
use crate::error::Error;

/// How surprising something is, roughly in bits.
pub type Price = usize;

#[derive(Clone)]
pub struct Reading {
    pub layout: Layout,
    pub rows: Vec<CaseRow>,
    /// The lines that the layout explains though they hold no case, such as a header, by index.
    pub frame: Vec<(usize, Skip)>,
    /// How unusual the shape is.
    pub price: Price,
    /// Only line breaks separate the cells, with no label or separator.
    pub is_bare: bool,
    /// The error to give if this reading wins.
    pub fault: Option<Error>,
}

/// A case whose cells are still text. Cells written on one line are trimmed.
#[derive(Clone, Default)]
pub struct CaseRow {
    pub line: usize,
    /// The indexes of the lines that the case is written on.
    pub lines: Vec<usize>,
    /// One cell for each input column or label.
    pub inputs: Vec<String>,
    pub output: String,
    /// The alternatives, where the shape sets them apart.
    pub accept: Vec<String>,
    /// The truthy or falsy heading that the row is under.
    pub group: Option<bool>,
    /// The header says that an output may list alternatives.
    pub offers_choice: bool,
    /// The row may be prose, so it is kept only if its cells resemble those of the other rows.
    pub is_tentative: bool,
    /// The price of a weak separator, and of any text that the row leaves out.
    pub price: Price,
    pub doubt: Option<Doubt>,
}

impl Reading {
    pub fn new(layout: Layout, price: Price) -> Self {
        Self {
            layout,
            rows: Vec::new(),
            frame: Vec::new(),
            price,
            is_bare: false,
            fault: None,
        }
    }

    pub fn has_same_cases(&self, other: &Self) -> bool {
        let cells = self.rows.iter().map(CaseRow::case);
        cells.eq(other.rows.iter().map(CaseRow::case))
    }
}

impl CaseRow {
    pub fn new(line: &Line, inputs: &[&str], output: &str, price: Price) -> Self {
        Self {
            line: line.number,
            lines: vec![line.index],
            inputs: inputs.iter().map(|it| it.to_string()).collect(),
            output: output.to_owned(),
            price,
            ..Self::default()
        }
    }

    pub fn case(&self) -> (&[String], &str) {
        (&self.inputs, &self.output)
    }

    /// Records that the case is written on these lines too.
    pub fn cover<'a>(&mut self, lines: impl IntoIterator<Item = &'a Line>) {
        for line in lines.into_iter().filter(|line| !line.is_blank()) {
            self.line = self.line.min(line.number);
            if self.lines.first() != Some(&line.index) {
                self.lines.push(line.index);
            }
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = &String> {
        self.inputs.iter().chain([&self.output])
    }
}

/// Receives each reading as it is made, so that only the best are kept in memory.
pub type Sink<'a> = &'a mut dyn FnMut(Reading);
