//! Follows each player's inputs to the next player's screen. Times are in seconds of the match.

use crate::measure::Timings;
use crate::report::Delays;
use std::collections::VecDeque;
use std::time::Duration;
use tickwire_core::auditing::Cadence;
use tickwire_core::{Client, Link, Tick};

/// Entries that wait for a player who has stalled or gone. Past this the oldest are dropped.
const MOST_WAITING: usize = 4_096;

/// An input that was set on one frame.
struct SetInput {
    set: f64,
    /// The tick that sampled it, and when.
    tick: Tick,
    sampled: f64,
    sending: f64,
    /// When that tick is due on the server, and the send after it.
    stepped: f64,
    sent: f64,
    /// The link's mean.
    way_up: f64,
}

/// One player's inputs on their way, and what its view has shown.
#[derive(Default)]
pub struct DelayLog {
    /// The frames since the last tick that was sampled.
    frames: Vec<f64>,
    last_tick: Option<Tick>,
    inputs: VecDeque<SetInput>,
    /// Each tick that the view reached, when, and the link's mean.
    shown: VecDeque<(Tick, f64, f64)>,
}

pub fn mean_delay(link: &Link) -> f64 {
    (link.latency_ms as f64 + link.jitter_ms as f64 / 2.0) / 1e3
}

impl DelayLog {
    /// Notes a frame of a steady connection. `server_ticks` is the server's clock then.
    pub fn note(
        &mut self,
        now: f64,
        client: &Client,
        server_ticks: f64,
        cadence: Cadence,
        [way_down, way_up]: [f64; 2],
    ) {
        let before = std::mem::replace(&mut self.last_tick, client.tick());
        if let Some(before) = before.filter(|before| Some(*before) < client.tick()) {
            let tick = before + 1;
            let time_of = |tick: Tick| now + (tick.0 as f64 - server_ticks) / cadence.tick_rate as f64;
            let stepped = time_of(tick);
            let sent = time_of(cadence.tick_of(cadence.send_by(before) + 1));
            let sending = client.delay().map_or(0.0, |delay| delay.sending.as_secs_f64());
            let input = |set| SetInput { set, tick, sampled: now, sending, stepped, sent, way_up };
            self.inputs.extend(self.frames.drain(..).map(input));
        }
        self.frames.push(now);
        let tick = tickwire_core::auditing::live_moment(client).map(|moment| moment.tick());
        if let Some(tick) = tick.filter(|tick| self.shown.back().is_none_or(|last| last.0 < *tick)) {
            self.shown.push_back((tick, now, way_down));
        }
        self.frames.truncate(MOST_WAITING);
        self.inputs.drain(..self.inputs.len().saturating_sub(MOST_WAITING));
        self.shown.drain(..self.shown.len().saturating_sub(MOST_WAITING));
    }

    /// The first that a view has yet to show.
    pub fn oldest_tick(&self) -> Option<Tick> {
        self.inputs.front().map(|input| input.tick)
    }

    /// When its view showed a tick, and the link's mean. The inner `None` is for a tick from before it watched.
    pub fn showing(&mut self, tick: Tick) -> Option<Option<(f64, f64)>> {
        while self.shown.get(1).is_some_and(|next| next.0 < tick) {
            self.shown.pop_front();
        }
        if self.shown.front()?.0 >= tick {
            return Some(None);
        }
        self.shown.get(1).map(|shown| Some((shown.1, shown.2)))
    }

    /// Ends its oldest input.
    pub fn arrive(&mut self, showing: Option<(f64, f64)>, totals: &mut DelayTotals) {
        let Some((input, (shown, way_down))) = self.inputs.pop_front().zip(showing) else { return };
        let parts = [
            input.sampled - input.set,
            input.sending,
            input.stepped - input.sampled - input.sending - input.way_up,
            input.sent - input.stepped,
            shown - input.sent - way_down,
        ];
        totals.added.record(Duration::from_secs_f64(parts.iter().sum::<f64>().max(0.0)));
        totals.count += 1;
        for (sum, part) in totals.sums.iter_mut().zip(parts) {
            *sum += part;
        }
    }
}

#[derive(Default)]
pub struct DelayTotals {
    added: Timings,
    sums: [f64; 5],
    count: u64,
}

impl DelayTotals {
    pub fn figures(&self) -> Delays {
        let [tick_wait_ms, sending_ms, margin_ms, send_wait_ms, buffer_ms] =
            self.sums.map(|sum| sum * 1e3 / self.count.max(1) as f64);
        Delays {
            added_ms: self.added.percentiles(),
            inputs: self.count,
            tick_wait_ms,
            sending_ms,
            margin_ms,
            send_wait_ms,
            buffer_ms,
        }
    }
}
