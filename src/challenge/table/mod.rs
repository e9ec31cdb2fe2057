//! Reading a table of test cases as a challenge posted it.

use serde::Serialize;

use super::{Case, Compare, Error, Layout, Options};

#[derive(Clone, Debug)]
pub struct Table {
    pub layout: Layout,
    /// The comparison that the table itself calls for.
    pub compare: Compare,
    /// At least one.
    pub cases: Vec<Case>,
    pub skipped: Vec<Skipped>,
    pub warnings: Vec<Warning>,
}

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

impl std::fmt::Display for Warning {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "line {}: {}", self.line, self.message)
    }
}

impl Table {
    pub fn read(text: &str, _options: &Options) -> Result<Self, Error> {
        let cell = |text: &str| text.trim().replace("[empty string]", "");
        let rows = text.lines().zip(1..).filter_map(|(text, line)| {
            let (input, output) = text.split_once(" -> ").or(text.split_once(" : "))?;
            (input != "input").then(|| Case {
                line,
                input: cell(input),
                output: cell(output),
                accept: Vec::new(),
            })
        });
        let cases: Vec<Case> = rows.collect();
        if cases.is_empty() {
            return Err(Error::new("no cases found"));
        }
        Ok(Self {
            layout: Layout::Colon,
            compare: Compare::Value,
            cases,
            skipped: Vec::new(),
            warnings: Vec::new(),
        })
    }
}
