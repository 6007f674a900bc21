//! Scripts' errors and `print`s in the log, at a bounded rate for the whole process.

use parking_lot::Mutex;
use std::time::Duration;
use web_time::Instant;

/// An error is logged once in this long, and so many different ones at most.
const QUIET: Duration = Duration::from_secs(10);
const MOST_ERRORS: usize = 20;
const PRINTS_A_SECOND: u32 = 200;
const LONGEST_PRINT: usize = 2_000;

pub fn error(message: &str) {
    static RECENT: Mutex<Vec<(Instant, String)>> = Mutex::new(Vec::new());
    let now = Instant::now();
    let mut recent = RECENT.lock();
    recent.retain(|(logged, _)| now - *logged < QUIET);
    if recent.len() < MOST_ERRORS && recent.iter().all(|(_, other)| other != message) {
        recent.push((now, message.into()));
        tracing::error!("{message}");
    }
}

pub fn print(side: &'static str, line: &str) {
    static THIS_SECOND: Mutex<Option<(Instant, u32)>> = Mutex::new(None);
    let now = Instant::now();
    let mut second = THIS_SECOND.lock();
    second.take_if(|(began, _)| now - *began >= Duration::from_secs(1));
    let (_, count) = second.get_or_insert((now, 0));
    *count = count.saturating_add(1);
    if *count <= PRINTS_A_SECOND {
        let line = line[..line.floor_char_boundary(LONGEST_PRINT)].replace(char::is_control, " ");
        tracing::info!("[{side}] {line}");
    } else if *count == PRINTS_A_SECOND + 1 {
        tracing::warn!("scripts print over {PRINTS_A_SECOND} lines a second; the rest are left out");
    }
}
