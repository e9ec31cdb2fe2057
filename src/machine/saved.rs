//! Copies of a machine, which the search and the REPL go back to.
//!
//! Each function here names every field, so a new field cannot be left out by mistake.

use super::{Machine, Random, State};
#[cfg(feature = "native")]
use crate::value::Value;

/// A machine between two pieces of a program.
#[derive(Clone)]
pub struct Saved {
    pub state: State,
    pub output: String,
    random: Random,
}

impl Saved {
    #[cfg(feature = "native")]
    pub fn stack(&self) -> &[Value] {
        &self.state.stack
    }

    /// The bytes that it would hold if nothing were shared.
    #[cfg(feature = "native")]
    pub fn weight(&self) -> usize {
        let (stack, others, _) = self.state.parts();
        let weights = stack
            .iter()
            .chain(others.into_iter().flatten())
            .map(Value::weight);
        weights.fold(self.output.len(), |sum, weight| {
            sum.saturating_add(weight + size_of::<Value>())
        })
    }
}

impl Machine {
    pub fn save(&self) -> Saved {
        let mut saved = Saved {
            state: State::default(),
            output: String::new(),
            random: self.random.clone(),
        };
        self.save_into(&mut saved);
        saved
    }

    /// As [`Self::save`], into memory that is there already.
    #[inline]
    pub fn save_into(&self, saved: &mut Saved) {
        let Self {
            state,
            output,
            random,
            // Settings, which no program changes.
            inputs: _,
            mode: _,
            sink: _,
            trace: _,
            output_limit: _,
            // Counts for the limits.
            written: _,
            charged_slots: _,
            stack_charge: _,
            // Empty whenever no code is running.
            floor: _,
            held: _,
            passes: _,
            function: _,
            streamed: _,
            outer_programs: _,
            outer_frames: _,
            spare_frames: _,
        } = self;
        saved.state.copy_from(state);
        saved.output.clone_from(output);
        saved.random.clone_from(random);
    }

    #[inline]
    pub fn restore(&mut self, saved: &Saved) {
        let Saved {
            state,
            output,
            random,
        } = saved;
        self.state.copy_from(state);
        self.random.clone_from(random);
        if !(output.is_empty() && self.output.is_empty()) {
            self.output.clone_from(output);
        }
    }
}
