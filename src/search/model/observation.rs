//! Runs some moves on the first cases, and records the machine that they leave.

use super::kind::ValueKind;
use super::outline::bits;
use crate::machine::{Instruction, Machine};
use crate::search::digest::Digest;
use crate::search::probe::{Observer, observed};
use crate::search::trials::{Trials, is_limit};
use crate::value::{Fault, Result, Value};

/// States are compared on this many first cases.
pub const COMPARED_CASES: usize = 8;
/// The model sees this many first cases.
pub const SAMPLES: usize = 6;
/// Code must keep within its budget on this many first cases.
const FIRST_CASES: usize = 3;
/// How many passes of a block are observed on each case. A count must get to two digits, or all
/// that is done to digits would look like nothing.
const PASSES: [usize; SAMPLES] = [2, 3, 3, 6, 4, 14];

/// The two values that a command would take, on one pass of one case.
pub struct Sample {
    pub pass: usize,
    pub top: Value,
    pub under: Value,
}

#[derive(Default)]
pub struct Observation {
    pub digest: Digest,
    /// One for each case, for as long as the cases reach the probe.
    pub samples: Vec<Sample>,
    /// The kinds of the samples' values, the top first.
    pub kinds: [ValueKind; 2],
    /// Facts about the rest of the machine, in 16 bits.
    pub machine: u64,
    /// The mean steps of a run.
    pub steps: u64,
    case: usize,
    passes: usize,
}

impl Observation {
    /// Observes the prefix and then code that ends in a probe. Also says whether that is worth going
    /// on from, which it is not if some case fails before the probe, or none gets to it.
    pub fn take(
        mut self: Box<Self>,
        trials: &mut Trials,
        code: &[Instruction],
        is_inside: bool,
    ) -> (Box<Self>, bool) {
        (self.digest, self.kinds, self.steps) = Default::default();
        self.samples.clear();
        let count = (trials.cases()).min(if is_inside { SAMPLES } else { COMPARED_CASES });
        for case in 0..count {
            (self.case, self.passes, trials.steps) = (case, 0, 0);
            let is_slow = trials.is_over_budget(case);
            self.steps += trials.steps;
            let ran;
            (self, ran) = observed(self, || trials.run(case, code).map(|it| it.0));
            let has_failed = |fault: Fault| {
                let is_error = !is_limit(fault.cause());
                fault.recycle();
                self.passes == 0 && (is_error || case == 0)
            };
            match ran {
                None if is_slow && case >= FIRST_CASES => break,
                _ if ran.is_none_or(|ran| ran.is_err_and(has_failed)) => return (self, false),
                _ => {}
            }
        }
        self.steps /= count as u64;
        let is_reached = !self.samples.is_empty();
        (self, is_reached)
    }
}

impl Observer for Observation {
    fn observe(&mut self, machine: &mut Machine) -> Result<bool> {
        let (depth, cursor) = (machine.stack().len(), machine.state.cursor);
        self.digest.state(&machine.state, Some(depth));
        // Even cases show their first pass, and odd ones their last.
        let is_again = self.passes > 0;
        if self.case < SAMPLES && (!is_again || self.case % 2 == 1) {
            let argument = |machine: &mut Machine, place: usize| match place.checked_sub(depth) {
                None => Ok(machine.stack()[depth - 1 - place].clone()),
                Some(ahead) => machine.input(cursor + ahead),
            };
            let (top, under) = (argument(machine, 0)?, argument(machine, 1)?);
            if !is_again {
                self.kinds[0] = self.kinds[0].max(ValueKind::of(&top));
                self.kinds[1] = self.kinds[1].max(ValueKind::of(&under));
            }
            if self.samples.is_empty() {
                self.machine = facts(machine)?;
            }
            self.samples.pop_if(|_| is_again);
            let pass = self.passes;
            self.samples.push(Sample { pass, top, under });
        }
        self.passes += 1;
        // A false result keeps a search for a true one going.
        machine.push(Value::Int(0));
        Ok(PASSES
            .get(self.case)
            .is_some_and(|&most| self.passes < most))
    }
}

fn facts(machine: &mut Machine) -> Result<u64> {
    let inputs = machine.inputs.count()?;
    let next = machine.state.cursor % inputs.max(1);
    let (stack, loops) = (machine.stack(), machine.loops());
    let third = stack.len().checked_sub(3).map(|place| &stack[place]);
    Ok(bits([
        stack.is_empty(),
        stack.len() == 1,
        stack.len() == 2,
        stack.len() == 3,
        stack.len() > 3,
        third.is_some_and(Value::is_text),
        third.is_some_and(Value::is_list),
        inputs == 2,
        inputs == 3,
        inputs > 3,
        next == 1,
        next > 1,
        loops > 0,
        loops > 1,
        machine.state.register != Value::Int(0),
        machine.state.printed,
    ]))
}
