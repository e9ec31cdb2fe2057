//! What each instruction did the first time that it ran, for explanations.

use std::collections::HashMap;

use super::{Action, Instruction, Machine, Overload};
use crate::value::Result;

/// By the start of the instruction's span.
pub type Trace = HashMap<usize, Traced>;

#[derive(Default)]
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
        if (self.trace.as_ref()).is_none_or(|trace| trace.contains_key(&key)) {
            return self.perform(instruction);
        }
        let mut overload = None;
        if let Action::Call(call) = &instruction.action
            && self.fill(call.command.takes).is_ok()
        {
            let arguments = &self.stack()[self.stack().len() - call.command.takes..];
            overload = call.command.overload_reached(arguments);
        }
        self.record(
            key,
            Traced {
                overload,
                ..Traced::default()
            },
        );
        self.perform(instruction)?;
        let hidden = self.stack().len().saturating_sub(SHOWN_VALUES);
        let shown = self.stack()[hidden..].iter();
        let stack = Some(shown.map(|value| value.abridged(SHOWN_WIDTH)).collect());
        self.record(
            key,
            Traced {
                overload,
                stack,
                hidden,
            },
        );
        Ok(())
    }

    fn record(&mut self, key: usize, traced: Traced) {
        self.trace.get_or_insert_default().insert(key, traced);
    }
}
