//! Makes a stretch of a passing program a problem for the search: the states before it, and the
//! values that it leaves.

use std::rc::Rc;

use super::stretch::Stretch;
use crate::commands::{VOCABULARY, row};
use crate::machine::{Body, Machine};
use crate::search::code::call;
use crate::search::guided::Examples;
use crate::search::probe::{Observer, observed, probe};
use crate::search::trials::{Expected, Trials, limits};
use crate::value::Result;

/// How many cases are recorded.
const MOST_CASES: usize = 16;
/// How many passes are recorded on each case.
const MOST_PASSES: usize = 8;

/// Records an example from each pair of probes, one before the stretch and one after it.
#[derive(Default)]
struct Recorder {
    start: Option<Machine>,
    examples: Examples,
    passes: usize,
    wants_truth: bool,
}

impl Observer for Recorder {
    fn observe(&mut self, machine: &mut Machine) -> Result<bool> {
        let Some(start) = self.start.take() else {
            self.start = Some(machine.fork(&limits())?);
            return Ok(true);
        };
        let expected = machine.stack().last().map(|top| match self.wants_truth {
            true => Expected::Truth(top.is_truthy()),
            false => Expected::Value(top.clone()),
        });
        self.examples
            .0
            .extend(expected.map(|expected| (start, expected)));
        self.passes += 1;
        Ok(self.passes < MOST_PASSES)
    }
}

pub fn examples(stretch: &Stretch, program: &Body, trials: &mut Trials) -> Examples {
    let own = stretch.instructions(program);
    let with = |new: &[_]| {
        let mut code = Rc::default();
        stretch.put(&mut code, program, 0, new);
        code
    };
    // If the program passes with 2 for each true value, only their truth matters.
    let to_two = ["not", "not", "double"].map(|name| VOCABULARY.by_name(name).map(row));
    let to_two = to_two
        .into_iter()
        .flatten()
        .map(|command| call(command, Vec::new()));
    let with_twos = with(&own.iter().cloned().chain(to_two).collect::<Vec<_>>());
    let mut recorder = Box::new(Recorder {
        wants_truth: trials.passed(&with_twos) == trials.cases(),
        ..Recorder::default()
    });
    let code = with(&[&[probe()], own, &[probe()]].concat());
    for case in 0..trials.cases().min(MOST_CASES) {
        (recorder.start, recorder.passes) = (None, 0);
        recorder = observed(recorder, || trials.top(case, &code)).0;
    }
    recorder.examples
}

/// The examples for each stretch of a program, and its nodes.
#[cfg(test)]
pub fn parts(
    program: &crate::program::Program,
    trials: &mut Trials,
) -> Vec<(Examples, Vec<crate::syntax::Node>)> {
    let tree = super::stretch::ungrouped(program.tree());
    let part = |it: &Stretch| {
        (
            examples(it, program.body(), trials),
            it.nodes(&tree).to_vec(),
        )
    };
    super::stretch::stretches(&tree).iter().map(part).collect()
}
