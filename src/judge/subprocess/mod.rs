//! Runs entries in other processes: Antgolf in workers, and other languages in the sandbox.
//!
//! This process watches the limits itself, and ends every process that it starts.

mod capture;
mod clock;
mod entry_folder;
mod executable;
mod host;
mod presence;
mod process;
mod process_engine;
mod sandbox;
mod stderr;
mod toolchain;
mod usage;
#[cfg_attr(not(unix), path = "no_worker.rs")]
pub mod worker;
mod worker_task;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) use executable::Executable;
pub(super) use host::Builds;
pub use host::Host;
pub use presence::Presence;

/// Ignores poisoning, since a panic while judging one entry must not fail the others.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
