//! The view's clock, which runs behind the server's.
//!
//! Times are in ticks. It steers by absolute measurements, which its own corrections do not disturb, so it cannot
//! oscillate.

use crate::base::{Cadence, Interpolation, SampleWindow, Tick};

/// Says which moment the view shows: as recent as the arrival of states allows.
pub struct ViewClock {
    cadence: Cadence,
    /// This client's time less the tick of each state, as it arrived.
    arrivals: SampleWindow,
    /// The same, less the tick of the state before: how far behind the view had to be not to starve.
    needs: SampleWindow,
    newest_tick: Option<Tick>,
    delay: Option<f64>,
    moment: f64,
}

impl ViewClock {
    pub fn new(cadence: Cadence) -> Self {
        let arrivals = SampleWindow::new(cadence, 2.0);
        let needs = SampleWindow::new(cadence, 8.0);
        Self { cadence, arrivals, needs, newest_tick: None, delay: None, moment: 0.0 }
    }

    /// Call it at most once a frame, with the newest tick that arrived.
    pub fn observe(&mut self, now: f64, tick: Tick) {
        if self.newest_tick.is_none_or(|newest| newest < tick) {
            self.arrivals.push(now - tick.0 as f64);
            if let Some(before) = self.newest_tick.replace(tick) {
                self.needs.push(now - before.0 as f64);
            }
        }
    }

    pub fn earliest_arrival(&self) -> Option<f64> {
        self.arrivals.quantile(0.0)
    }

    pub fn advance(&mut self, now: f64, elapsed: f64, settings: &Interpolation) -> Option<f64> {
        let earliest = self.earliest_arrival()?;
        let second = self.cadence.tick_rate as f64;
        let interval = second / self.cadence.state_rate as f64;
        let target = match settings.delay_ms {
            0 => self
                .needs
                .quantile(1.0)
                .unwrap_or(earliest + interval + 1.0)
                .min(earliest + interval + second / 2.0),
            fixed => earliest + fixed as f64 * second / 1e3,
        };
        let delay = self.delay.get_or_insert(target);
        let excess = *delay - target;
        *delay -= match excess {
            // Starving is worse than a moment of slow motion, so it grows quickly and shrinks gradually.
            ..0.0 => excess.max(-elapsed / 2.0),
            _ if excess > second / 2.0 => excess,
            _ => excess.min(elapsed * (0.02 + excess / second / 2.0)),
        };
        // In an outage the view waits, rather than run on and have to stand still afterwards.
        let limit =
            self.newest_tick?.0 as f64 + interval + self.cadence.ticks(settings.extrapolation_ms) as f64;
        *delay = delay.max(now - limit);
        self.moment = self.moment.max(now - *delay);
        Some(self.moment)
    }
}
