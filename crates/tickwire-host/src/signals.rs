//! Notices the signals that stop a process, and the one that drains a server.

use crate::failure::Failure;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Returns a test of whether a signal has asked the process to stop. A second signal stops it at once.
pub fn watch() -> Result<impl Fn() -> bool, Failure> {
    let asked = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        let second = flag::register_conditional_shutdown(signal, 1, Arc::clone(&asked));
        let first = second.and_then(|_| flag::register(signal, Arc::clone(&asked)));
        first.map_err(|error| Failure::Run(format!("cannot watch for signals: {error}")))?;
    }
    Ok(move || asked.load(Relaxed))
}

/// The same for SIGUSR1, which only Unix has.
pub fn watch_drain() -> Result<impl Fn() -> bool, Failure> {
    let asked = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGUSR1, Arc::clone(&asked))
        .map_err(|error| Failure::Run(format!("cannot watch for signals: {error}")))?;
    Ok(move || asked.load(Relaxed))
}
