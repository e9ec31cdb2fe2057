//! One way to read a table: what a generator proposes, and what is priced.

use super::notes::Doubt;
use super::options::Layout;
use super::text::Line;
use crate::error::Error;

/// How surprising something is, roughly in bits.
pub type Price = usize;

#[derive(Clone)]
pub struct Reading {
    pub layout: Layout,
    pub rows: Vec<Row>,
    /// The lines that are no case but have a part in the shape, by index, and what each is.
    pub frame: Vec<(usize, &'static str)>,
    /// How unusual the shape is.
    pub price: Price,
    /// No word or sign stands between its cells.
    pub is_bare: bool,
    /// Why the table is unsound, if it has this shape.
    pub fault: Option<Error>,
}

/// A case as text. Cells written on one line are trimmed.
#[derive(Clone, Default)]
pub struct Row {
    pub line: usize,
    /// The indexes of the lines that it accounts for.
    pub lines: Vec<usize>,
    /// One for each input column or label.
    pub inputs: Vec<String>,
    pub output: String,
    /// The alternatives, where the shape sets them apart.
    pub accept: Vec<String>,
    /// The truthy or falsy heading that the row is under.
    pub group: Option<bool>,
    /// The header says that an output may list alternatives.
    pub offers_choice: bool,
    /// It is a case only if its cells are like those of the others.
    pub is_tentative: bool,
    /// How weakly its cells are set apart, and what it leaves out.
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
        let cells = self.rows.iter().map(Row::case);
        cells.eq(other.rows.iter().map(Row::case))
    }
}

impl Row {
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

    /// Adds lines to those that the row accounts for.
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

/// Takes each reading as it is made, so that only the best are kept in memory.
pub type Offer<'a> = &'a mut dyn FnMut(Reading);
