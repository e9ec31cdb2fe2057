//! What a run may use.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::value::meter::{DEFAULT_MEMORY, Scope};

/// What a run may use. Start from the default and change fields.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Limits {
    /// A step is one command, or one item that a command works on. No limit by default.
    pub steps: Option<u64>,
    /// Bytes that values may hold. 2 GiB by default.
    pub memory: usize,
    /// Bytes that may be printed. 1 GiB by default.
    pub output: usize,
    /// No limit by default.
    pub time: Option<Duration>,
    /// Stops the run when it is set.
    pub interrupt: Option<Arc<AtomicBool>>,
    /// The same seed gives the same random choices.
    pub seed: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            steps: None,
            memory: DEFAULT_MEMORY,
            output: 1 << 30,
            time: None,
            interrupt: None,
            seed: 0,
        }
    }
}

impl Limits {
    /// Holds this thread to the limits until the result is dropped.
    pub(crate) fn enforce(&self) -> Scope {
        Scope::enter(self.steps, self.memory, self.time, self.interrupt.clone())
    }
}
