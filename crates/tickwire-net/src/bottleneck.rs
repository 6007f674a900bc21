//! Keeps a router's queue short, by holding the bytes in flight to what the path has lately delivered.
//!
//! A window that grows until packets are lost would fill that router's buffer, and state that waits there goes stale.

use std::time::{Duration, Instant};

/// A mean round trip longer than the least by this much is more than jitter. Soon after, one of this much is enough.
const QUEUE: Duration = Duration::from_millis(55);
const RETURNED_QUEUE: Duration = Duration::from_millis(85);
/// The rate of delivery is over about this many seconds.
const MEMORY: f64 = 0.25;
/// Seconds of queue that are allowed beyond one send's. With no sign of a queue that grows, by this much for each
/// second squared, in case the link has widened; and after so long there is no limit.
const LEAST_ALLOWANCE: f64 = 0.03;
const PROBING: f64 = 0.15;
const FORGOTTEN: Duration = Duration::from_secs(2);

/// What acknowledgements show of a path.
#[derive(Clone, Copy)]
pub struct Throughput {
    pub in_flight: u64,
    /// The last acknowledgement's own round trip.
    latest: Duration,
    /// Bytes a second, as of the last acknowledgement.
    rate: f64,
    measured: Instant,
}

impl Throughput {
    pub fn new(now: Instant) -> Self {
        Self { in_flight: 0, latest: Duration::ZERO, rate: 0.0, measured: now }
    }

    pub fn rate(&self, now: Instant) -> f64 {
        self.rate * (-now.saturating_duration_since(self.measured).as_secs_f64() / MEMORY).exp()
    }

    pub fn note_delivered(&mut self, now: Instant, bytes: u64, round_trip: Duration) {
        self.latest = round_trip;
        self.rate = self.rate(now) + bytes as f64 / MEMORY;
        self.measured = now;
    }
}

/// When a path last showed a queue.
#[derive(Clone, Copy, Default)]
pub struct Bottleneck(Option<Instant>);

impl Bottleneck {
    pub fn note(self, now: Instant, path: Throughput, mean: Duration, least: Duration) -> Self {
        let is_back = self.since(now).is_some() && path.latest > least + RETURNED_QUEUE;
        if is_back || mean > least + QUEUE { Self(Some(now)) } else { self }
    }

    fn since(self, now: Instant) -> Option<Duration> {
        Some(now.saturating_duration_since(self.0?)).filter(|since| *since < FORGOTTEN)
    }

    /// The bytes that may be sent for the next `within`, if the path has lately had a queue.
    pub fn room(self, now: Instant, path: Throughput, least: Duration, within: Duration) -> Option<usize> {
        let allowance = LEAST_ALLOWANCE + PROBING * self.since(now)?.as_secs_f64().powi(2);
        let most = path.rate(now) * ((least + within).as_secs_f64() + allowance);
        Some((most as u64).saturating_sub(path.in_flight) as usize)
    }
}
