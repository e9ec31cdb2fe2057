//! What each instruction did, once, for explanations.
//!
//! Which pass of a loop is worth showing is known only when the loop is over. So one run finds the
//! passes, and a second, which does just the same, records them.

use super::types::{Passes, Running};
use super::{Command, Instruction, Machine, Trace, TracedInstruction};

/// A value with more characters than this is cut.
pub const WHOLE_WIDTH: usize = 2000;
const SHOWN_VALUES: usize = 6;
const MOST_MOMENTS: usize = 2000;
/// The moments may hold this many bytes, and so may the visits. After that, values are cut short.
const MOST_TEXT: usize = 2 << 20;
const SHORT_WIDTH: usize = 40;

impl Trace {
    /// Records the first time that each instruction runs, and looks for this pass of each loop.
    pub fn looking_for(pass: Option<u64>) -> Self {
        Self {
            wanted: pass.unwrap_or(0),
            ..Self::default()
        }
    }

    pub fn of(chosen: Passes) -> Self {
        Self {
            chosen,
            ..Self::default()
        }
    }

    /// The pass that was looked for, or the last of a shorter loop.
    pub fn found_passes(&self) -> Passes {
        self.found.iter().copied().collect()
    }

    /// The passes and calls that an error ended, unless they are the first and so recorded already.
    pub fn failing_passes(&self) -> Option<Passes> {
        let is_later = self.running.iter().any(|it| it.pass > 1) || self.calls() > 0;
        is_later.then(|| self.running.iter().map(|it| (it.serial, it.pass)).collect())
    }

    /// How deep in recursion an error came.
    pub fn calls(&self) -> usize {
        let is_entered = |it: &&Running| it.is_recursion && it.pass > 0;
        self.running.iter().filter(is_entered).count()
    }

    /// The innermost recorded instruction that an error ended.
    pub fn stop(&self) -> Option<usize> {
        let is_recorded = |it: &&Running| {
            (self.visits.get(&it.key)).is_some_and(|visit| visit.serial == it.serial)
        };
        self.running.iter().rfind(is_recorded).map(|it| it.key)
    }

    /// How many of the run loop's frames are there only for the trace.
    pub(super) fn frames(&self) -> usize {
        self.running.len()
    }

    /// Counts a pass if this instruction begins one. Says whether it is shown, and whether wanted.
    fn enter(&mut self, key: usize) -> (bool, bool) {
        let Some(outer) = self.running.last_mut() else {
            return (true, self.wanted > 0);
        };
        let is_new_pass = *outer.first_inner.get_or_insert(key) == key;
        outer.pass += u64::from(is_new_pass);
        self.most_passes = self.most_passes.max(outer.pass);
        let found_before = outer.found_before.filter(|_| outer.pass <= self.wanted);
        let is_shown = outer.is_shown && outer.chosen.is_none_or(|pass| pass == outer.pass);
        if is_new_pass && let Some(count) = found_before {
            self.found.truncate(count);
            // A recursive call does not count as a pass, so only the outermost call is shown.
            let pass = if outer.is_recursion { 0 } else { outer.pass };
            self.found.push((outer.serial, pass));
        }
        // A chosen call runs steps that its caller has run, and takes their place.
        if is_new_pass
            && is_shown
            && outer.chosen.is_some()
            && let Some(place) = self.visits.get_index_of(&key)
        {
            self.visits.truncate(place);
            self.visit_text = 0;
        }
        (is_shown, found_before.is_some() && !outer.is_recursion)
    }
}

impl Machine {
    pub(super) fn start_trace(&mut self, instruction: &Instruction) {
        let Some(mut trace) = self.trace.take() else {
            return;
        };
        let (key, serial) = (instruction.span.start, trace.started);
        let (is_shown, is_wanted) = trace.enter(key);
        let chosen = trace.chosen.get(&serial).copied();
        if is_shown && !trace.visits.contains_key(&key) {
            let overload = instruction.command().and_then(|command| {
                self.fill(command.takes).ok()?;
                command.overload_reached(&self.stack()[self.stack().len() - command.takes..])
            });
            let visit = TracedInstruction {
                overload,
                stack: None,
                pass: chosen,
                passes: None,
                serial,
            };
            trace.visits.insert(key, visit);
        }
        trace.started += 1;
        trace.running.push(Running {
            key,
            serial,
            is_recursion: instruction.command().is_some_and(Command::is_recursion),
            first_inner: None,
            pass: 0,
            chosen,
            is_shown,
            found_before: is_wanted.then_some(trace.found.len()),
        });
        self.trace = Some(trace);
    }

    /// Ends the innermost instruction, which has no result if a `break` left it.
    pub(super) fn finish_trace(&mut self, has_result: bool) {
        let Some(mut trace) = self.trace.take() else {
            return;
        };
        let size = |stack: &[String]| stack.iter().map(String::len).sum::<usize>();
        if let Some(ended) = trace.running.pop().filter(|it| it.is_shown) {
            let visit = trace.visits.get_mut(&ended.key);
            if let Some(visit) = visit.filter(|it| it.serial == ended.serial) {
                let has_room = trace.visit_text < MOST_TEXT;
                let width = if has_room { WHOLE_WIDTH } else { SHORT_WIDTH };
                visit.passes = Some(ended.pass);
                visit.stack = has_result.then(|| self.top_of_stack(width));
                trace.visit_text += visit.stack.as_deref().map_or(0, size);
            }
            trace.is_cut_short =
                trace.moments.len() == MOST_MOMENTS || trace.moment_text > MOST_TEXT;
            if has_result && !trace.is_cut_short {
                let stack = self.top_of_stack(WHOLE_WIDTH);
                trace.moment_text += size(&stack);
                trace.moments.push((ended.key, stack));
            }
        }
        self.trace = Some(trace);
    }

    fn top_of_stack(&self, width: usize) -> Vec<String> {
        let hidden = self.stack().len().saturating_sub(SHOWN_VALUES);
        let shown = self.stack()[hidden..].iter().map(|it| it.abridged(width));
        let beneath = (hidden > 0).then(|| "…".to_owned());
        beneath.into_iter().chain(shown).collect()
    }
}
