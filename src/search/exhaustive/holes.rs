//! Fills a last block with every body of a length, dropping those that fail on their first pass.

use super::grammar::{Draft, Grammar, Row};
use crate::machine::{Command, Instruction, Machine};
use crate::search::spy::{Watcher, spy, watched};
use crate::search::trials::{Trials, is_limit};
use crate::syntax::Ending;
use crate::value::{Cause, Result};

/// How many cases a draft is watched on.
const WATCHED: usize = 6;

/// Whether a pass has come to the end of the draft.
struct Arrival(bool);

impl Watcher for Arrival {
    fn see(&mut self, _: &mut Machine) -> Result<bool> {
        self.0 = true;
        Ok(false)
    }
}

/// Shows each whole draft, and whether it passes.
pub fn fill(
    block: &'static Command,
    grammar: &Grammar,
    trials: &mut Trials,
    mut draft: Draft,
    room: usize,
    mut take: impl FnMut(&Draft, bool),
) {
    let mut code = Draft::default().in_block(block);
    let row = Row::in_block(block, Ending::Final);
    grammar.fill(&mut draft, room, row, &mut |draft, left| {
        if left == 0 {
            draft.refill(&mut code);
            take(draft, trials.passed(&code) == trials.cases());
            return false;
        }
        draft.instructions.push(spy());
        draft.refill(&mut code);
        draft.instructions.pop();
        !(0..trials.cases().min(WATCHED)).any(|case| fails_at_once(&code, case, trials))
    });
}

/// If so, every body that starts with this one does too.
fn fails_at_once(code: &Instruction, case: usize, trials: &mut Trials) -> bool {
    let (arrival, has_failed) =
        watched(Box::new(Arrival(false)), || match trials.run(case, code) {
            // A later `break` can spare a loop the memory for all its results.
            Some((Err(fault), machine)) => {
                !machine.state.printed && *fault.cause() != Cause::Break && !is_limit(fault.cause())
            }
            _ => false,
        });
    has_failed && !arrival.0
}
