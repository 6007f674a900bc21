//! How much may be on its way on a client's stream, so that what is written next does not wait long behind it.
//!
//! A transport hides its queues. A marker waits in the same ones, so its receipt says how long those are.

use crate::base::{Cadence, Tick};
use crate::protocol::ServerFrame;
use crate::server::connection::BufferedTransport;
use std::collections::VecDeque;
use tickwire_wire::Malformed;

/// How long bytes should wait, beyond the path's own round trip.
const TARGET_QUEUE_MS: u64 = 30;
const WINDOWS: (u64, u64) = (8 << 10, 1 << 20);
/// Resending looks like a queue, so each of the last 64 datagrams that was lost allows another round trip, up to this.
const MOST_RESENDS: u64 = 6;
/// Fewer bytes are not worth a marker.
const MARKED_BYTES: u64 = 1_024;

struct Marker {
    tick: Tick,
    written: u64,
    in_flight: u64,
}

/// The receipts of one round trip. Only a queue delays them all, where jitter delays some.
struct Round {
    began: Tick,
    least_ticks: u64,
    most_in_flight: u64,
}

/// Counts the bytes of rich values.
pub struct StreamWindow {
    target_ticks: u64,
    written: u64,
    delivered: u64,
    window: u64,
    markers: VecDeque<Marker>,
    round: Option<Round>,
    least_ticks: u64,
    pub lost_datagrams: u32,
}

impl StreamWindow {
    pub fn new(cadence: Cadence) -> Self {
        Self {
            target_ticks: cadence.ticks(TARGET_QUEUE_MS).max(2),
            written: 0,
            delivered: 0,
            window: WINDOWS.0,
            markers: VecDeque::new(),
            round: None,
            least_ticks: u64::MAX,
            lost_datagrams: 0,
        }
    }

    pub fn room(&self) -> usize {
        (self.delivered + self.window).saturating_sub(self.written) as usize
    }

    /// Short values may go a little past the window, so that a long one does not hold them up.
    pub fn has_room_for_short(&self) -> bool {
        self.written < self.delivered + self.window + WINDOWS.0 / 2
    }

    pub fn note_written(&mut self, bytes: usize) {
        self.written += bytes as u64;
    }

    /// Follows what has been written with a marker.
    pub fn mark(&mut self, tick: Tick, peer: &mut BufferedTransport) {
        if self.written >= self.markers.back().map_or(self.delivered, |marker| marker.written) + MARKED_BYTES
        {
            self.push_marker(tick, peer);
        }
    }

    /// Measures the path before a long value fills it, unless that is under way.
    pub fn probe(&mut self, tick: Tick, peer: &mut BufferedTransport) {
        if self.markers.is_empty() {
            self.push_marker(tick, peer);
        }
    }

    fn push_marker(&mut self, tick: Tick, peer: &mut BufferedTransport) {
        self.markers.push_back(Marker {
            tick,
            written: self.written,
            in_flight: self.written - self.delivered,
        });
        peer.outbox.push(&ServerFrame::Marker);
    }

    pub fn note_receipt(&mut self, tick: Tick) -> Result<(), Malformed> {
        let marker = self.markers.pop_front().ok_or(Malformed)?;
        let took = tick.since(marker.tick).max(1);
        self.delivered = marker.written;
        self.least_ticks = self.least_ticks.min(took);
        let round = self.round.get_or_insert(Round { began: tick, least_ticks: took, most_in_flight: 0 });
        round.least_ticks = round.least_ticks.min(took);
        round.most_in_flight = round.most_in_flight.max(marker.in_flight);
        if let Some(round) = self.round.take_if(|round| tick.since(round.began) >= self.least_ticks) {
            self.window = self.window_after(&round).clamp(WINDOWS.0, WINDOWS.1);
        }
        Ok(())
    }

    fn window_after(&self, round: &Round) -> u64 {
        let resends = MOST_RESENDS.min(self.lost_datagrams.into());
        let target = self.least_ticks * (1 + resends) + self.target_ticks;
        let fitting = round.most_in_flight * target / round.least_ticks;
        if round.least_ticks > target {
            return fitting.min(self.window);
        }
        self.window.max(fitting.min(2 * round.most_in_flight))
    }
}
