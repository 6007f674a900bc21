//! Notices SIGINT and SIGTERM.

use crate::failure::Failure;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Returns a test of whether a signal has asked the process to stop. A second signal stops it at once.
pub fn watch() -> Result<impl Fn() -> bool, Failure> {
    static ASKED: AtomicBool = AtomicBool::new(false);
    let handler = || {
        if ASKED.swap(true, Relaxed) {
            std::process::exit(1);
        }
    };
    ctrlc::set_handler(handler)
        .map_err(|error| Failure::Run(format!("cannot watch for signals: {error}")))?;
    Ok(|| ASKED.load(Relaxed))
}
