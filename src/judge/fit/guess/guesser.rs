//! What a guess is made from: the language's rows, the code, and the shapes of the table's values.

use std::cell::RefCell;
use std::collections::HashMap;

use itertools::Itertools;

use crate::challenge::Facts;
use crate::challenge::forms::Forms;
use crate::challenge::languages::{Call, Language, Takes};
use crate::judge::calling::launch::Caller;
use crate::judge::calling::{arguments::arguments, harness};
use crate::judge::check::Check;
use crate::judge::fit::shape::ValueShape;
use crate::judge::table_judge::Judge;
use crate::thread::link::Link;
use crate::value::Value;

/// How many guesses are kept after each choice. This is more than are ever tried.
pub const MOST: usize = 300;
/// This many cases are enough to show the inputs' shapes.
const SAMPLE: usize = 24;

/// A way of calling, with a cost that says how unusual it is.
pub type Guess = (usize, Facts);

/// Copies a way of calling, and changes one choice in it.
pub fn guess(cost: usize, facts: &Facts, choose: impl FnOnce(&mut Facts)) -> Guess {
    let mut facts = facts.clone();
    choose(&mut facts);
    (cost, facts)
}

type FormsGuess = (usize, Vec<Forms>);

/// All that the choices of forms depend on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FormsKey {
    pub gathers: bool,
    pub takes_values: bool,
    pub has_pointers: bool,
}

pub struct Guesser<'a> {
    pub judge: &'a Judge<'a>,
    /// `None` for Antgolf.
    pub language: Option<&'a Language>,
    pub code: &'a str,
    /// What the entry's link holds. It is empty if there is no link.
    pub link: Link,
    /// Choices of forms are slow to work out, and most guesses share them.
    pub forms: RefCell<HashMap<FormsKey, Vec<FormsGuess>>>,
}

impl<'a> Guesser<'a> {
    pub(super) fn call(&self, facts: &Facts) -> Option<&'a Call> {
        harness::call_of(self.language?, facts).ok()?
    }

    pub(super) fn caller<'f>(&'f self, facts: &'f Facts) -> Option<Caller<'f>> {
        Some(Caller {
            language: self.language?,
            takes: self.call(facts).map_or(Takes::Input, |call| call.takes),
            facts,
        })
    }

    pub(super) fn takes_parameters(&self, facts: &Facts) -> bool {
        facts.input.is_none()
            && self
                .call(facts)
                .is_some_and(|call| call.takes != Takes::Input)
    }

    pub(super) fn cases(&self, facts: &Facts) -> Vec<&'a Check> {
        let jobs = self.judge.jobs(facts.sequence);
        let step = jobs.len().div_ceil(SAMPLE);
        jobs.into_iter()
            .rev()
            .step_by(step)
            .map(|job| job.check)
            .collect()
    }

    pub(super) fn answer_shape(&self, facts: &Facts) -> ValueShape {
        ValueShape::of(self.cases(facts).into_iter().map(Check::example))
    }

    /// The most arguments that any of a few cases has.
    pub(super) fn widest(&self, facts: &Facts) -> usize {
        let cases = self.cases(facts).into_iter().take(3);
        let widths = cases.flat_map(|check| arguments(&check.inputs, facts));
        widths
            .map(|groups| groups.iter().map(Vec::len).sum())
            .max()
            .unwrap_or(0)
    }

    /// The values that each input has, after any gathering.
    pub(super) fn columns(&self, facts: &Facts) -> Vec<Vec<Value>> {
        let gathered = Facts {
            gather: facts.gather,
            ..Facts::default()
        };
        self.argument_columns(&gathered).unwrap_or_default()
    }

    /// The values that each argument has. `None` if their number varies.
    pub(super) fn argument_columns(&self, facts: &Facts) -> Option<Vec<Vec<Value>>> {
        let rows = self
            .cases(facts)
            .into_iter()
            .map(|check| arguments(&check.inputs, facts).ok());
        let rows: Vec<Vec<Value>> = rows
            .map(|groups| Some(groups?.concat()))
            .collect::<Option<_>>()?;
        let width = rows.iter().map(Vec::len).all_equal_value().ok()?;
        Some(
            (0..width)
                .map(|place| rows.iter().map(|row| row[place].clone()).collect())
                .collect(),
        )
    }
}
