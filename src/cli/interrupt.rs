//! Turns signals into a flag, so that work can stop in good order and leave nothing behind.

use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::SIGINT;

use super::error::{CliError, CliResult};

/// What a shell reports for a command ended by Ctrl-C.
const INTERRUPTED: u8 = 130;
/// The signal that has asked the whole process to end, or 0.
static ENDING: AtomicI32 = AtomicI32::new(0);

/// From the first call on, Ctrl-C sets the returned flag instead of ending the process.
/// Each call clears the flag.
pub fn catch() -> Arc<AtomicBool> {
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    let flag = FLAG.get_or_init(|| {
        let flag = Arc::new(AtomicBool::new(false));
        // If no handler can be set, Ctrl-C simply ends the process.
        let _ = signal_hook::flag::register(SIGINT, Arc::clone(&flag));
        #[cfg(unix)]
        let _ = delay_termination(Arc::clone(&flag));
        flag
    });
    flag.store(ENDING.load(Ordering::Relaxed) != 0, Ordering::Relaxed);
    Arc::clone(flag)
}

/// SIGTERM still ends the process, but first gives it a moment to tidy up as for Ctrl-C.
#[cfg(unix)]
fn delay_termination(flag: Arc<AtomicBool>) -> std::io::Result<()> {
    let mut signals = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM])?;
    std::thread::Builder::new().spawn(move || {
        ENDING.store(signals.forever().next().unwrap_or(0), Ordering::Relaxed);
        flag.store(true, Ordering::Relaxed);
        std::thread::sleep(std::time::Duration::from_secs(2));
        end_if_asked();
    })?;
    Ok(())
}

pub fn end_if_asked() {
    if let signal @ 1.. = ENDING.load(Ordering::Relaxed) {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}

/// Fails if the flag is set.
pub fn check(flag: &AtomicBool) -> CliResult {
    match flag.load(Ordering::Relaxed) {
        true => Err(CliError::rendered(INTERRUPTED, "Interrupted.\n".into())),
        false => Ok(()),
    }
}
