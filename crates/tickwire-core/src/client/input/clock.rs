//! The input's clock, which runs ahead of the server's.
//!
//! Times are in ticks. It steers by absolute measurements, which its own corrections do not disturb, so it cannot
//! oscillate.

use crate::base::{Cadence, SampleWindow};

/// The most by which it runs fast or slow.
const SLEW: f64 = 0.1;
/// Kept in hand on a link that loses nothing, in seconds.
const SPARE: f64 = 0.001;

/// How much of the jitter that has been seen is allowed for.
fn jitter_share(repeats: u64) -> f64 {
    match repeats {
        0 => 1.25,
        // Against lone losses, the last repeat need not always be in time.
        1..=2 => 0.6,
        _ => 1.25,
    }
}

/// Says which tick's input is due, so that it reaches the server just in time.
pub struct InputClock {
    cadence: Cadence,
    /// By how much the server's clock was ahead of this client's, as each send's slowest datagram arrived.
    lags: SampleWindow,
    /// The longest frame between each two of those. A tick that is due waits for a frame.
    frames: SampleWindow,
    longest_frame: f64,
    offset: Option<f64>,
}

impl InputClock {
    pub fn new(cadence: Cadence) -> Self {
        let window = || SampleWindow::new(cadence, 2.0);
        Self { cadence, lags: window(), frames: window(), longest_frame: 0.0, offset: None }
    }

    pub fn observe(&mut self, lag: f64) {
        self.lags.push(lag);
        if self.longest_frame > 0.0 {
            self.frames.push(std::mem::take(&mut self.longest_frame));
        }
    }

    /// How far ahead it must be, with a tick to spare for each repeat.
    fn needed(&self, repeats: u64) -> Option<f64> {
        let least = self.least_lag()?;
        let jitter = self.lags.quantile(1.0)? - least;
        let frame = self.frames.quantile(if repeats == 0 { 1.0 } else { 0.5 }).unwrap_or(self.longest_frame);
        let spare = if repeats == 0 { SPARE * self.cadence.tick_rate as f64 } else { repeats as f64 };
        Some(least + jitter * jitter_share(repeats) + frame + spare)
    }

    /// `waiting` is the ticks for which an input is to wait for a datagram.
    pub fn advance(&mut self, now: f64, elapsed: f64, repeats: u64, waiting: u64) -> Option<f64> {
        self.longest_frame = self.longest_frame.max(elapsed.min(self.lags.shift));
        let mut target = self.needed(repeats)?;
        if waiting > 0 {
            // With a little over, so that the slack stays whole as the need wavers.
            target = target.max(self.needed(0)? + waiting as f64 + 0.5);
        }
        let offset = self.offset.get_or_insert(target);
        let error = target - *offset;
        if error.abs() > self.lags.shift {
            *offset = target;
        } else {
            // Being late costs more than being early.
            let speed = (error * if error > 0.0 { 0.5 } else { 0.1 }).clamp(-SLEW, SLEW);
            *offset += (speed * elapsed).clamp(-error.abs(), error.abs());
        }
        Some(now + *offset)
    }

    /// The whole ticks for which an input can wait, and still be in time.
    pub fn slack(&self) -> u64 {
        self.offset.zip(self.needed(0)).map_or(0, |(offset, needed)| (offset - needed) as u64)
    }

    pub fn least_lag(&self) -> Option<f64> {
        self.lags.quantile(0.0)
    }

    pub fn usual_lag(&self) -> Option<f64> {
        self.lags.quantile(0.5)
    }

    /// How long an input waits at the server, as a rule.
    pub fn margin(&self) -> Option<f64> {
        Some(self.offset? - self.usual_lag()? - self.usual_frame()? / 2.0)
    }

    pub fn usual_frame(&self) -> Option<f64> {
        self.frames.quantile(0.5)
    }
}
