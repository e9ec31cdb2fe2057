//! A challenge's hidden table. Loading a challenge does not read it, so only code that asks for it
//! can see it.

use itertools::Itertools;

use super::definition::Challenge;
use super::file;
use crate::error::Error;
use crate::table::{Case, Kind, Layout, Options, Table};
use crate::value::Value;

const HOW_TO_SEE: &str = "--show-hidden says why";

#[derive(Debug)]
pub struct HiddenTable {
    /// There is at least one. For a sequence, they are the terms after the public ones.
    pub cases: Vec<Case>,
    /// Warnings about the table. They quote it only if `is_shown` is set.
    pub warnings: Vec<String>,
    /// The host has asked to see what an entry fails on.
    pub is_shown: bool,
}

impl Challenge {
    /// `None` if the challenge names no hidden table.
    pub fn hidden(&self, is_shown: bool) -> Result<Option<HiddenTable>, Error> {
        let Some(path) = &self.settings.hidden else {
            return Ok(None);
        };
        if self.table.kind == Kind::Fixed {
            let message = "a challenge with no input has no cases to hide: remove `hidden`";
            return Err(Error::new(message).in_file(path));
        }
        let bytes = file::read_bytes(path).map_err(|error| Error {
            message: error.message + "; --skip-hidden judges without the hidden cases",
            ..error
        })?;
        let read = file::decode(&bytes).and_then(|text| self.further_cases(&text));
        let (cases, warnings) = read.map_err(|error| match is_shown {
            true => error.in_file(path),
            false => {
                Error::new(format!("the hidden table cannot be read; {HOW_TO_SEE}")).in_file(path)
            }
        })?;
        let file = path.display();
        let warnings = match is_shown || warnings.is_empty() {
            true => warnings.iter().map(|it| format!("{file}, {it}")).collect(),
            false => vec![format!(
                "{file}: the hidden table may be misread; {HOW_TO_SEE}"
            )],
        };
        Ok(Some(HiddenTable {
            cases,
            warnings,
            is_shown,
        }))
    }

    /// The cases that go beyond the public ones, and the doubts about them.
    fn further_cases(&self, text: &str) -> Result<(Vec<Case>, Vec<String>), Error> {
        let (public, table) = (&self.table.cases, self.read_alike(text)?);
        let mut warnings = table.warnings.iter().map(ToString::to_string).collect_vec();
        let mut cases = table.cases;
        if table.kind == Kind::Sequence {
            cases = later_terms(cases, public, table.layout)?;
        } else if table.layout != Layout::Jsonl {
            keep_text(&mut cases, public);
        }
        warnings.extend(unlike(&cases, public));
        Ok((cases, warnings))
    }

    /// Reads the hidden table in the public one's layout, unless another layout suits it better.
    fn read_alike(&self, text: &str) -> Result<Table, Error> {
        let free = Options {
            lines: None,
            layout: None,
            pattern: None,
            first_input: None,
            first_output: None,
            ..self.settings.options.clone()
        };
        let alike = Options {
            layout: self.table.shape.layout,
            pattern: self.table.shape.pattern.clone(),
            ..free.clone()
        };
        let oddness = |table: &Table| (table.layout != Layout::Jsonl, table.warnings.len());
        match (Table::read(text, &alike), Table::read(text, &free)) {
            (Ok(alike), Ok(free)) if oddness(&free) < oddness(&alike) => Ok(free),
            (Ok(alike), _) => Ok(alike),
            (Err(_), free) => free,
        }
    }
}

/// Makes an input text if it is always text in the public cases. A column's type depends on all of
/// its cells: beside `007`, `12` is text.
fn keep_text(cases: &mut [Case], public: &[Case]) {
    let are_text = |case: &Case| {
        let inputs = case.inputs().into_iter();
        inputs.map(|it| it.as_str().is_some()).collect_vec()
    };
    let Ok(columns) = public.iter().map(are_text).all_equal_value() else {
        return;
    };
    for case in cases {
        if columns == [true] && are_text(case) != [true] {
            case.arguments = vec![Value::from(case.input.as_str()).literal()];
            case.written.clear();
        }
        for (place, input) in case.inputs().iter().enumerate() {
            if input.is_number() && columns.get(place) == Some(&true) {
                let written = case.written.get_mut(place).and_then(Option::take);
                let text = written.unwrap_or_else(|| input.to_string());
                case.arguments[place] = Value::from(text.as_str()).literal();
            }
        }
    }
}

/// The terms after the public ones, which may be given again first.
fn later_terms(mut terms: Vec<Case>, public: &[Case], layout: Layout) -> Result<Vec<Case>, Error> {
    let value = |term: &Case| term.expected()[0].value.literal();
    let start = terms.iter().take(public.len());
    if start.map(value).eq(public.iter().map(value)) {
        terms.drain(..public.len());
    } else if layout != Layout::Plain {
        return Err(Error::new(
            "numbered terms must start at the sequence's first",
        ));
    }
    for (term, place) in terms.iter_mut().zip(public.len() + 1..) {
        term.input = place.to_string();
        term.arguments = vec![place.to_string()];
    }
    match terms.is_empty() {
        true => Err(Error::new("there are no terms beyond the public ones")),
        false => Ok(terms),
    }
}

/// Warns of a hidden case whose inputs have types that no public case has. A correct entry could
/// fail on it, and no one could see why.
fn unlike(cases: &[Case], public: &[Case]) -> Option<String> {
    let types = |case: &Case| {
        let inputs = case.inputs().into_iter();
        let types = inputs.map(|input| (input.is_number(), input.is_list()));
        types.dedup().collect_vec()
    };
    let known = public.iter().map(types).unique().collect_vec();
    let odd = cases.iter().find(|case| !known.contains(&types(case)))?;
    Some(format!(
        "line {}: no public case has inputs of these types",
        odd.line
    ))
}
