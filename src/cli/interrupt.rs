//! Ctrl-C as a flag, for work that must stop in good order.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

/// From the first call on, Ctrl-C sets the returned flag instead of ending the process.
/// Each call clears the flag.
pub fn catch() -> Arc<AtomicBool> {
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    let flag = FLAG.get_or_init(|| {
        let flag = Arc::new(AtomicBool::new(false));
        let raised = Arc::clone(&flag);
        // Without a handler Ctrl-C ends the process, which is a fair second best.
        let _ = ctrlc::set_handler(move || raised.store(true, Ordering::Relaxed));
        flag
    });
    flag.store(false, Ordering::Relaxed);
    Arc::clone(flag)
}
