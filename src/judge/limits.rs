//! What an entry may use on one case, in any language.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::challenge::Settings;
use crate::machine::Limits;
use crate::value::ByteSize;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseLimits {
    pub time: Duration,
    /// In bytes.
    pub memory: usize,
    /// In bytes.
    pub output: usize,
    /// For Antgolf entries only.
    pub steps: Option<u64>,
    /// Once set, everything running stops.
    #[serde(skip)]
    pub interrupt: Option<Arc<AtomicBool>>,
}

impl Default for CaseLimits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(5),
            memory: 512 << 20,
            output: 1 << 20,
            steps: None,
            interrupt: None,
        }
    }
}

/// Why an entry was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StopReason {
    Time,
    /// The time ran out while the machine was busy with other work.
    Load,
    Memory,
    Output,
    Processes,
    Interrupt,
}

impl CaseLimits {
    /// The defaults, wherever a challenge sets no limit of its own.
    pub fn of(settings: &Settings) -> Self {
        let default = Self::default();
        Self {
            time: settings.timeout.unwrap_or(default.time),
            memory: settings.max_memory.unwrap_or(default.memory),
            output: settings.max_output.unwrap_or(default.output),
            steps: settings.max_steps,
            interrupt: None,
        }
    }

    /// The limits for an Antgolf program. The caller gives the seed, so that a verdict can be
    /// repeated.
    pub fn for_machine(&self, seed: u64) -> Limits {
        Limits {
            steps: self.steps,
            memory: self.memory,
            output: self.output,
            time: Some(self.time),
            interrupt: self.interrupt.clone(),
            seed,
        }
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupt
            .as_ref()
            .is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    pub(super) fn reason(&self, limit: StopReason) -> String {
        match limit {
            StopReason::Time => format!(
                "time-out: over the time limit of {} s",
                self.time.as_secs_f64()
            ),
            StopReason::Load => "the machine was too busy to give it its time: try again".into(),
            StopReason::Memory => format!("over the memory limit of {}", ByteSize(self.memory)),
            StopReason::Output => format!("over the output limit of {}", ByteSize(self.output)),
            StopReason::Processes => "over the limit on processes and threads".into(),
            StopReason::Interrupt => "interrupted".into(),
        }
    }
}
