//! What a bad link does to packets. The arena and the QUIC socket both apply it.

use super::random::Random;
use std::time::Duration;

crate::section! {
    /// What a simulated link does to packets, each way.
    Link {
        /// The delay one way.
        latency_ms: u64 = 0, 0..=10_000;
        /// Adds from nothing to this much to each packet's delay, which reorders them.
        jitter_ms: u64 = 0, 0..=10_000;
        /// Packets lost in a million.
        loss_ppm: u64 = 0, 0..=1_000_000;
        /// The mean length of a run of lost packets. At 1, losses are independent.
        loss_burst: u64 = 1, 1..=1_000;
        /// Packets doubled in a million.
        duplicate_ppm: u64 = 0, 0..=1_000_000;
        /// What it carries, or 0 for no limit.
        bytes_per_second: u64 = 0, 0..=1_000_000_000;
        /// The largest datagram. Larger ones are lost.
        datagram_bytes: u64 = 1_162, 256..=1_500;
        /// The seed of its losses and delays.
        seed: u64 = 1, 0..=u64::MAX;
    }
}

impl Link {
    /// The names that [`preset`](Self::preset) knows.
    pub const PRESETS: &[&str] = &["perfect", "lan", "wifi", "mobile", "awful"];

    /// A typical link of some kind.
    pub fn preset(name: &str) -> Option<Self> {
        let (latency_ms, jitter_ms, loss_ppm, loss_burst, duplicate_ppm) = match name {
            "perfect" => (0, 0, 0, 1, 0),
            "lan" => (1, 1, 0, 1, 0),
            "wifi" => (20, 15, 10_000, 2, 0),
            "mobile" => (60, 30, 30_000, 2, 1_000),
            "awful" => (100, 30, 100_000, 1, 20_000),
            _ => return None,
        };
        Some(Self { latency_ms, jitter_ms, loss_ppm, loss_burst, duplicate_ppm, ..Self::default() })
    }
}

/// One way of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From the server to a client.
    Down,
    /// From a client to the server.
    Up,
}

/// A link's settings at work on one flow of packets.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Conditions {
    pub link: Link,
    random: Random,
    in_burst: bool,
    /// When all that has been sent will have gone on to the wire.
    busy_until: Duration,
}

#[allow(missing_docs)]
impl Conditions {
    pub fn new(link: Link, stream: u64) -> Self {
        Self { random: Random::new(link.seed, stream), link, in_burst: false, busy_until: Duration::ZERO }
    }

    pub fn is_lost(&mut self) -> bool {
        let loss = self.link.loss_ppm as f64 / 1e6;
        let burst = self.link.loss_burst as f64;
        // Runs end, and begin, at the rates that give this mean length and this share in all.
        let chance = if self.link.loss_burst == 1 || loss == 1.0 {
            loss
        } else if self.in_burst {
            1.0 - 1.0 / burst
        } else {
            loss / burst / (1.0 - loss)
        };
        self.in_burst = self.random.chance(chance);
        self.in_burst
    }

    pub fn delay(&self) -> Duration {
        Duration::from_micros(
            self.link.latency_ms * 1_000 + self.random.range(0..=self.link.jitter_ms * 1_000),
        )
    }

    /// Bytes that it can take without any waiting longer than `wait`.
    pub fn room(&self, now: Duration, wait: Duration) -> usize {
        match self.link.bytes_per_second {
            0 => usize::MAX,
            rate => {
                ((now + wait).saturating_sub(self.busy_until.max(now)).as_secs_f64() * rate as f64) as usize
            }
        }
    }

    pub fn occupy(&mut self, now: Duration, bytes: usize) -> Duration {
        let nanos = (bytes as u64 * 1_000_000_000).checked_div(self.link.bytes_per_second).unwrap_or(0);
        self.busy_until = self.busy_until.max(now) + Duration::from_nanos(nanos);
        self.busy_until
    }

    /// When a packet sent now arrives: never, once or twice.
    pub fn arrivals(&mut self, now: Duration, bytes: usize) -> [Option<Duration>; 2] {
        if self.room(now, Duration::from_millis(500)) == 0 {
            return [None; 2];
        }
        let sent = self.occupy(now, bytes);
        let is_lost = self.is_lost();
        let is_doubled = self.random.chance(self.link.duplicate_ppm as f64 / 1e6);
        [!is_lost, !is_lost && is_doubled].map(|arrives| arrives.then(|| sent + self.delay()))
    }
}
