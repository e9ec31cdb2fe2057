//! Makes a stretch of a passing program a problem for the search: the states before it, and the
//! values that it leaves.

use std::rc::Rc;

use super::stretch::Stretch;
use crate::commands::{VOCABULARY, row};
use crate::machine::{Body, Machine};
use crate::search::code::call;
use crate::search::guided::Lessons;
use crate::search::spy::{Watcher, spy, watched};
use crate::search::trials::{Trials, Want, limits};
use crate::value::Result;

/// How many cases are recorded.
const MOST_CASES: usize = 16;
/// How many passes are recorded on each case.
const MOST_PASSES: usize = 8;

/// Told of each start of the stretch, and then of its end.
#[derive(Default)]
struct Recorder {
    start: Option<Machine>,
    lessons: Lessons,
    passes: usize,
    wants_truth: bool,
}

impl Watcher for Recorder {
    fn see(&mut self, machine: &mut Machine) -> Result<bool> {
        let Some(start) = self.start.take() else {
            self.start = Some(machine.fork(&limits())?);
            return Ok(true);
        };
        let want = machine.stack().last().map(|top| match self.wants_truth {
            true => Want::Truth(top.is_truthy()),
            false => Want::Value(top.clone()),
        });
        self.lessons.0.extend(want.map(|want| (start, want)));
        self.passes += 1;
        Ok(self.passes < MOST_PASSES)
    }
}

pub fn lessons(stretch: &Stretch, program: &Body, trials: &mut Trials) -> Lessons {
    let own = stretch.instructions(program);
    let with = |new: &[_]| {
        let mut code = Rc::default();
        stretch.put(&mut code, program, 0, new);
        code
    };
    // If the program passes with 2 for each true value, only their truth matters.
    let blur = ["not", "not", "double"].map(|name| VOCABULARY.by_name(name).map(row));
    let blur = blur
        .into_iter()
        .flatten()
        .map(|command| call(command, Vec::new()));
    let blurred = with(&own.iter().cloned().chain(blur).collect::<Vec<_>>());
    let mut recorder = Box::new(Recorder {
        wants_truth: trials.passed(&blurred) == trials.cases(),
        ..Recorder::default()
    });
    let code = with(&[&[spy()], own, &[spy()]].concat());
    for case in 0..trials.cases().min(MOST_CASES) {
        (recorder.start, recorder.passes) = (None, 0);
        recorder = watched(recorder, || trials.top(case, &code)).0;
    }
    recorder.lessons
}
