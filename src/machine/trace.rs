//! What each instruction did the first time that it ran, and how the run began, for explanations.

use std::collections::HashMap;

use super::{Instruction, Machine, Overload};

/// Instructions are known by the start of their spans.
#[derive(Default)]
pub struct Trace {
    pub first: HashMap<usize, Traced>,
    /// Each instruction as it finishes, up to [`Self::MOST_MOMENTS`].
    pub moments: Vec<(usize, Traced)>,
}

impl Trace {
    pub const MOST_MOMENTS: usize = 2000;

    fn has_room(&self) -> bool {
        self.moments.len() < Self::MOST_MOMENTS
    }
}

#[derive(Clone, Default)]
pub struct Traced {
    pub overload: Option<&'static Overload>,
    /// The top of the stack afterwards, each value abridged. `None` if it did not finish.
    pub stack: Option<Vec<String>>,
    /// How many more values lay beneath those.
    pub hidden: usize,
}

const SHOWN_VALUES: usize = 6;
const SHOWN_WIDTH: usize = 40;

/// An instruction that is being recorded.
#[derive(Clone, Copy)]
pub(super) struct Started {
    overload: Option<&'static Overload>,
    is_first: bool,
}

impl Machine {
    /// `None` if there is no more to record of the instruction.
    pub(super) fn start_trace(&mut self, instruction: &Instruction) -> Option<Started> {
        let (trace, key) = (self.trace.as_ref()?, instruction.span.start);
        let is_first = !trace.first.contains_key(&key);
        (is_first || trace.has_room()).then_some(())?;
        let overload = instruction.command().and_then(|command| {
            self.fill(command.takes).ok()?;
            command.overload_reached(&self.stack()[self.stack().len() - command.takes..])
        });
        let unfinished = Traced {
            overload,
            ..Traced::default()
        };
        self.trace.as_mut()?.first.entry(key).or_insert(unfinished);
        Some(Started { overload, is_first })
    }

    pub(super) fn finish_trace(&mut self, instruction: &Instruction, started: Started) {
        let hidden = self.stack().len().saturating_sub(SHOWN_VALUES);
        let shown = self.stack()[hidden..].iter();
        let traced = Traced {
            overload: started.overload,
            stack: Some(shown.map(|value| value.abridged(SHOWN_WIDTH)).collect()),
            hidden,
        };
        let (trace, key) = (self.trace.get_or_insert_default(), instruction.span.start);
        if trace.has_room() {
            trace.moments.push((key, traced.clone()));
        }
        if started.is_first {
            trace.first.insert(key, traced);
        }
    }
}
