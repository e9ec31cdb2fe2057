//! Fills a hole in some code with every row of pieces of a length, pruning as the row grows.
//!
//! The state in a hole differs from pass to pass, so a draft is run with a spy after it.

use std::cell::Cell;
use std::hash::Hasher;

use rustc_hash::FxHashMap;

use super::digest::Digest;
use super::grammar::{Draft, Grammar, Row, call};
use super::trials::{Code, Trials, is_limit};
use crate::machine::{Command, Machine, Overload, Run};
use crate::value::{Cause, Result, Value};

/// How many cases a draft is watched on, and for how many passes.
const WATCHED: (usize, usize) = (6, 8);

thread_local! {
    /// The states that the spy has seen, and how many.
    static SEEN: Cell<(Digest, usize)> = Cell::default();
}

static SPY: Command = Command::new(
    " ",
    "spy",
    (module_path!(), line!()),
    &[Overload::new("", Run::Stack(1, spy), "", ("", ""))],
);

/// Leaves a false value, so that blocks which stop at a true one go on.
fn spy(machine: &mut Machine) -> Result<()> {
    let (mut digest, passes) = SEEN.get();
    digest.state(&machine.state, Some(machine.stack().len()));
    digest.number(machine.output.len() as u64);
    SEEN.set((digest, passes + 1));
    machine.push(Value::Int(0));
    match passes + 1 < WATCHED.1 {
        true => Ok(()),
        false => Err(Cause::Break.into()),
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pruning {
    None,
    /// Drops a draft that fails on its first pass, as all that start with it must.
    Sure,
    /// Also drops one that did as an earlier one did on the passes watched.
    Bold,
}

pub struct Hole<'a, C> {
    pub row: Row,
    pub pruning: Pruning,
    /// The code around the hole, with the last draft in it.
    pub code: C,
    /// Puts another draft in. If that is only to be watched, nothing after the hole matters.
    pub put: &'a dyn Fn(&mut C, &Draft, bool),
}

impl<C: Code> Hole<'_, C> {
    /// Shows each whole draft and how many cases it passed.
    pub fn fill(
        &mut self,
        grammar: &Grammar,
        trials: &mut Trials,
        mut draft: Draft,
        room: usize,
        mut take: impl FnMut(&mut Trials, &Draft, usize),
    ) {
        /// Keeps the table small beside the memory limit.
        const MOST_KNOWN: usize = 1 << 16;
        // The most room with which each behaviour has been followed up.
        let mut known = FxHashMap::default();
        grammar.fill(&mut draft, room, self.row, &mut |draft, left| {
            if left == 0 {
                (self.put)(&mut self.code, draft, false);
                let passed = trials.passed(&self.code);
                take(trials, draft, passed);
                return false;
            }
            if self.pruning == Pruning::None {
                return true;
            }
            let Some(behaviour) = self.watch(trials, draft) else {
                return false;
            };
            if self.pruning == Pruning::Sure {
                return true;
            }
            let is_new = known.get(&behaviour).is_none_or(|&most| most < left);
            if is_new && known.len() < MOST_KNOWN {
                known.insert(behaviour, left);
            }
            is_new
        });
    }

    fn watch(&mut self, trials: &mut Trials, draft: &mut Draft) -> Option<u64> {
        draft.instructions.push(call(&SPY, Vec::new()));
        (self.put)(&mut self.code, draft, true);
        draft.instructions.pop();
        let mut behaviour = Digest::default();
        behaviour.number(draft.bytes.swallows.0.into());
        behaviour.number(draft.is_divided().into());
        for case in 0..trials.cases().min(WATCHED.0) {
            SEEN.take();
            if let Some((Err(fault), machine)) = trials.watch(case, &self.code)
                && SEEN.get().1 == 0
                && !machine.state.printed
            {
                let is_fatal = match fault.cause() {
                    Cause::Break => false,
                    // A later `break` can spare a loop the memory for all its results.
                    cause if is_limit(cause) => self.pruning == Pruning::Bold && case == 0,
                    _ => true,
                };
                if is_fatal {
                    return None;
                }
            }
            behaviour.number(SEEN.get().0.finish());
        }
        Some(behaviour.finish())
    }
}
