//! Fills a last block with every body of a length, dropping those that fail on their first pass.

use super::grammar::{FillRules, Fragment, Grammar};
use crate::machine::{Command, Instruction, Machine};
use crate::search::probe::{Observer, observed, probe};
use crate::search::trials::{Trials, is_limit};
use crate::syntax::Ending;
use crate::value::{Cause, Result};

/// An unfinished body is checked for an early failure on this many cases.
const CHECKED_CASES: usize = 6;

/// Records whether any pass reached the end of the unfinished body.
struct Arrival(bool);

impl Observer for Arrival {
    fn observe(&mut self, _: &mut Machine) -> Result<bool> {
        self.0 = true;
        Ok(false)
    }
}

/// Calls `take` with each finished body, and with whether it passes.
pub fn fill(
    block: &'static Command,
    grammar: &Grammar,
    trials: &mut Trials,
    mut fragment: Fragment,
    room: usize,
    mut take: impl FnMut(&Fragment, bool),
) {
    let mut code = Fragment::default().in_block(block);
    let rules = FillRules::in_block(block, Ending::Final);
    grammar.fill(&mut fragment, room, rules, &mut |fragment, left| {
        if left == 0 {
            fragment.refill(&mut code);
            take(fragment, trials.passed(&code) == trials.cases());
            return false;
        }
        fragment.instructions.push(probe());
        fragment.refill(&mut code);
        fragment.instructions.pop();
        !(0..trials.cases().min(CHECKED_CASES)).any(|case| fails_at_once(&code, case, trials))
    });
}

/// Whether the block fails before the end of its unfinished body. If it does, so does every body
/// that starts in the same way.
fn fails_at_once(code: &Instruction, case: usize, trials: &mut Trials) -> bool {
    let (arrival, has_failed) =
        observed(Box::new(Arrival(false)), || match trials.run(case, code) {
            // A later `break` can spare a loop the memory for all its results.
            Some((Err(fault), machine)) => {
                !machine.state.printed && *fault.cause() != Cause::Break && !is_limit(fault.cause())
            }
            _ => false,
        });
    has_failed && !arrival.0
}
