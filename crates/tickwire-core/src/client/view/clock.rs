//! The view's clock, which runs behind the server's.
//!
//! Times are in ticks. It steers by absolute measurements, which its own corrections do not disturb, so it cannot
//! oscillate.

use crate::base::{Cadence, Interpolation, SampleWindow, Tick};

/// The share of the time that the view may starve for, on a link that loses states.
const STARVING_SHARE: f64 = 0.001;
/// Of the allowance for rewinding, what is left for frames, jitter and an input's repeats.
const INPUT_SHARE_MS: u16 = 90;
/// Kept in hand, in seconds.
const SPARE: f64 = 0.001;

/// Says which moment the view shows: as recent as the arrival of states allows.
pub struct ViewClock {
    cadence: Cadence,
    /// This client's time less the tick of each state, as it arrived.
    arrivals: SampleWindow,
    /// The same, less the tick of the state before: how far behind the view had to be not to starve.
    needs: SampleWindow,
    /// The same over longer, which tells what is rare.
    past_needs: SampleWindow,
    most_buffer: f64,
    newest_tick: Option<Tick>,
    delay: Option<f64>,
    moment: f64,
}

impl ViewClock {
    /// `allowance_ms` is the server's for rewinding, if the game rewinds.
    pub fn new(cadence: Cadence, allowance_ms: Option<u16>) -> Self {
        let most_buffer = allowance_ms
            .map_or(f64::MAX, |ms| cadence.ticks(ms.saturating_sub(INPUT_SHARE_MS).into()) as f64);
        let arrivals = SampleWindow::new(cadence, 2.0);
        let needs = SampleWindow::new(cadence, 8.0);
        let past_needs = SampleWindow::new(cadence, 30.0);
        Self {
            cadence,
            arrivals,
            needs,
            past_needs,
            most_buffer,
            newest_tick: None,
            delay: None,
            moment: 0.0,
        }
    }

    /// Call it at most once a frame, with the newest tick that arrived. `elapsed` is the time since the frame before.
    pub fn observe(&mut self, now: f64, elapsed: f64, tick: Tick) {
        if self.newest_tick.is_some_and(|newest| newest >= tick) {
            return;
        }
        self.arrivals.push(now - tick.0 as f64);
        if let Some(before) = self.newest_tick.replace(tick) {
            // The frame before was the last that had to do without it. The first few may have been lucky.
            let last_frame = if self.needs.count() < 8 { now } else { now - elapsed };
            let need = last_frame.max(now - elapsed + SPARE * self.cadence.tick_rate as f64).min(now)
                - before.0 as f64;
            self.needs.push(need);
            self.past_needs.push(need);
        }
    }

    /// The delay that starves the view rarely or never.
    fn needed(&self, interval: f64) -> Option<f64> {
        let recent = self.needs.quantile(1.0)?;
        let rare =
            self.past_needs.level_passed_by(self.past_needs.count() as f64 * interval * STARVING_SHARE)?;
        // Jitter alone is always covered.
        let without_loss = self.arrivals.quantile(1.0)? + interval;
        // While there are few samples, one loss is too many to be put down to chance.
        let is_new = self.past_needs.count() < 4 * self.cadence.state_rate as usize;
        let recent = if is_new { recent.max(rare.min(without_loss + interval)) } else { recent };
        Some(recent.min(rare.min(self.fair_delay()?).max(without_loss)))
    }

    /// Any further behind, and the server might not rewind that far.
    fn fair_delay(&self) -> Option<f64> {
        Some(self.usual_arrival()? + self.most_buffer)
    }

    /// How far the view is behind a state that has just arrived, as a rule.
    pub fn buffer(&self) -> Option<f64> {
        Some(self.delay? - self.usual_arrival()?)
    }

    pub fn usual_arrival(&self) -> Option<f64> {
        self.arrivals.quantile(0.5)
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
                .needed(interval)
                .unwrap_or(earliest + interval + 1.0)
                .min(earliest + interval + second / 2.0),
            fixed => earliest + fixed as f64 * second / 1e3,
        };
        let fair = self.fair_delay()?;
        let delay = self.delay.get_or_insert(target);
        let excess = *delay - target;
        *delay -= match excess {
            // Starving is worse than a moment of slow motion, so it grows quickly and shrinks gradually.
            ..0.0 => excess.max(-elapsed / 2.0),
            _ if excess > second / 2.0 => excess,
            _ if *delay > fair => excess.min(elapsed / 3.0),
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
