//! How much may be on its way on a client's stream, so that what is written next does not wait long behind it.
//!
//! A transport hides its queues. A marker waits in the same ones, so its receipt says how long those are.

use crate::base::{Cadence, Tick};
use crate::protocol::ServerFrame;
use crate::server::connection::BufferedTransport;
use std::collections::VecDeque;
use tickwire_wire::Malformed;

/// How long bytes should wait, beyond the path's own round trip.
const TARGET_QUEUE_MS: u64 = 40;
/// The least keeps a lossy path going, on which resending looks like a queue.
const WINDOWS: (u64, u64) = (8 << 10, 1 << 20);
/// Fewer bytes are not worth a marker.
const MARKED_BYTES: u64 = 1_024;

struct Marker {
    tick: Tick,
    written: u64,
    in_flight: u64,
}

/// Counts the bytes of rich values.
pub struct StreamWindow {
    target_ticks: u64,
    written: u64,
    delivered: u64,
    window: u64,
    markers: VecDeque<Marker>,
    least_ticks: u64,
}

impl StreamWindow {
    pub fn new(cadence: Cadence) -> Self {
        Self {
            target_ticks: cadence.ticks(TARGET_QUEUE_MS).max(1),
            written: 0,
            delivered: 0,
            window: WINDOWS.0,
            markers: VecDeque::new(),
            least_ticks: u64::MAX,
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
        let marked = self.markers.back().map_or(self.delivered, |marker| marker.written);
        if self.written >= marked + MARKED_BYTES {
            self.markers.push_back(Marker { tick, written: self.written, in_flight: self.written - self.delivered });
            peer.outbox.push(&ServerFrame::Marker);
        }
    }

    pub fn note_receipt(&mut self, tick: Tick) -> Result<(), Malformed> {
        let marker = self.markers.pop_front().ok_or(Malformed)?;
        let took = tick.since(marker.tick).max(1);
        self.delivered = marker.written;
        self.least_ticks = self.least_ticks.min(took);
        let target = self.least_ticks + self.target_ticks;
        let fitting = marker.in_flight * target / took;
        let window = if took > target { fitting } else { self.window.max(fitting.min(2 * marker.in_flight)) };
        self.window = window.clamp(WINDOWS.0, WINDOWS.1);
        Ok(())
    }
}
