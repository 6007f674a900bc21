//! A connection's round trip, from the acknowledgements of its state and from pings on its stream.

use crate::base::{Cadence, Tick};
use std::collections::VecDeque;
use tickwire_wire::Malformed;

const PING_EVERY_MS: u64 = 500;
const KEPT_PINGS: usize = 2;
/// Jitter alone seldom puts the mean this far above the quickest ping.
const DOUBT_MS: u64 = 100;

/// All times are in ticks.
#[derive(Default)]
pub struct RoundTrip {
    /// The mean time that a send takes to be acknowledged.
    pub by_acknowledgements: Option<f64>,
    pings: VecDeque<f64>,
    unanswered_since: Option<Tick>,
    next_ping: Tick,
}

/// Waiting for the client's next frame and then for the server's next tick takes about a tick.
fn elapsed(sent: Tick, now: Tick) -> f64 {
    now.since(sent).saturating_sub(1) as f64
}

impl RoundTrip {
    pub fn note_acknowledgement(&mut self, sent: Tick, now: Tick) {
        let sample = elapsed(sent, now);
        self.by_acknowledgements =
            Some(self.by_acknowledgements.map_or(sample, |mean| mean + (sample - mean) / 8.0));
    }

    /// Whether to send a ping now.
    pub fn start_ping(&mut self, cadence: Cadence, now: Tick) -> bool {
        let is_due = self.unanswered_since.is_none() && now >= self.next_ping;
        if is_due {
            self.unanswered_since = Some(now);
            self.next_ping = now + cadence.ticks(PING_EVERY_MS);
        }
        is_due
    }

    pub fn note_pong(&mut self, now: Tick) -> Result<(), Malformed> {
        let sent = self.unanswered_since.take().ok_or(Malformed)?;
        self.pings.truncate(KEPT_PINGS - 1);
        self.pings.push_front(elapsed(sent, now));
        Ok(())
    }

    /// The mean, unless the stream has lately been much quicker: holding back datagrams must not buy rewind.
    pub fn ticks(&self, cadence: Cadence) -> f64 {
        let mean = self.by_acknowledgements.unwrap_or(0.0);
        // Never answering must not buy any either.
        let unanswered = if self.unanswered_since.is_some() { 0.0 } else { mean };
        let quickest = self.pings.iter().copied().reduce(f64::min).unwrap_or(unanswered);
        if mean - quickest > cadence.ticks(DOUBT_MS) as f64 { quickest } else { mean }
    }
}
