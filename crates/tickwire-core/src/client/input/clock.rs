//! The input's clock, which runs ahead of the server's.
//!
//! Times are in ticks. It steers by absolute measurements, which its own corrections do not disturb, so it cannot
//! oscillate.

use crate::base::{Cadence, SampleWindow};

/// Says which tick's input is due, so that it reaches the server just in time.
pub struct InputClock {
    /// By how much the server's tick was ahead of this client's time, as it read each send's slowest datagram.
    lags: SampleWindow,
    offset: Option<f64>,
}

impl InputClock {
    /// The most by which it runs fast or slow.
    const SLEW: f64 = 0.1;

    pub fn new(cadence: Cadence) -> Self {
        Self { lags: SampleWindow::new(cadence, 1.5), offset: None }
    }

    pub fn observe(&mut self, lag: f64) {
        self.lags.push(lag);
    }

    /// `margin` is the ticks to spare, each of which survives one lost datagram.
    pub fn advance(&mut self, now: f64, elapsed: f64, margin: f64) -> Option<f64> {
        let target = self.lags.quantile(0.9)? + margin;
        let offset = self.offset.get_or_insert(target);
        let error = target - *offset;
        if error.abs() > self.lags.shift {
            *offset = target;
        } else if error.abs() > 0.3 {
            *offset +=
                ((error * 0.05).clamp(-Self::SLEW, Self::SLEW) * elapsed).clamp(-error.abs(), error.abs());
        }
        Some(now + *offset)
    }

    pub fn least_lag(&self) -> Option<f64> {
        self.lags.quantile(0.0)
    }
}
