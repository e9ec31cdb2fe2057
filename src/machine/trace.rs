//! What each instruction did the first time that it ran, and how the run began, for explanations.

use std::collections::HashMap;

use super::{Action, Instruction, Machine, Overload};
use crate::value::Result;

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

impl Machine {
    #[cold]
    pub(super) fn perform_plainly(&mut self, instructions: &[Instruction]) -> Result<()> {
        instructions
            .iter()
            .try_for_each(|each| self.perform_traced(each))
    }

    fn perform_traced(&mut self, instruction: &Instruction) -> Result<()> {
        let key = instruction.span.start;
        let Some(trace) = &self.trace else {
            return self.perform(instruction);
        };
        let is_first = !trace.first.contains_key(&key);
        if !is_first && !trace.has_room() {
            return self.perform(instruction);
        }
        let mut overload = None;
        if let Action::Call(call) = &instruction.action
            && self.fill(call.command.takes).is_ok()
        {
            let arguments = &self.stack()[self.stack().len() - call.command.takes..];
            overload = call.command.overload_reached(arguments);
        }
        let mut traced = Traced {
            overload,
            ..Traced::default()
        };
        if is_first {
            (self.trace.get_or_insert_default().first).insert(key, traced.clone());
        }
        self.perform(instruction)?;
        traced.hidden = self.stack().len().saturating_sub(SHOWN_VALUES);
        let shown = self.stack()[traced.hidden..].iter();
        traced.stack = Some(shown.map(|value| value.abridged(SHOWN_WIDTH)).collect());
        let trace = self.trace.get_or_insert_default();
        if trace.has_room() {
            trace.moments.push((key, traced.clone()));
        }
        if is_first {
            trace.first.insert(key, traced);
        }
        Ok(())
    }
}
