//! Collects what a client's game prints, and its warnings, since an engine has a console of its own.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use tracing::Dispatch;
use tracing::dispatcher::DefaultGuard;

/// Lines past this many in one update are dropped.
const MOST_LINES: usize = 256;

pub struct Logs {
    dispatch: Dispatch,
    lines: Receiver<String>,
}

/// The formatter writes each line whole.
struct LineWriter(SyncSender<String>);

impl Write for LineWriter {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        _ = self.0.try_send(String::from_utf8_lossy(line).trim().into());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Logs {
    pub fn new() -> Self {
        let (sender, lines) = sync_channel(MOST_LINES);
        let format = tracing_subscriber::fmt().without_time().with_target(false);
        Self { dispatch: format.with_writer(move || LineWriter(sender.clone())).into(), lines }
    }

    /// Collects from this thread, until the guard is dropped.
    pub fn collect(&self) -> DefaultGuard {
        tracing::dispatcher::set_default(&self.dispatch)
    }

    pub fn take(&self) -> impl Iterator<Item = String> {
        self.lines.try_iter()
    }
}
