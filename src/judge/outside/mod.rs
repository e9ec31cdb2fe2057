//! Running entries outside this process: Antgolf in workers, and other languages in the sandbox.

mod built;
mod clock;
mod complaint;
mod drain;
mod engine;
mod folder;
mod host;
mod presence;
mod process;
mod request;
mod sandbox;
mod toolchain;
mod usage;
#[cfg_attr(not(unix), path = "no_worker.rs")]
pub mod worker;

pub(super) use built::Built;
pub(super) use host::Builds;
pub use host::Host;
pub use presence::Presence;
