//! How much may be on its way over a WebSocket.
//!
//! TCP hides its queues, in both kernels and in any proxy between them. A ping waits in the same queues,
//! so its pong says how much has arrived and how long that took.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// How long bytes should wait in queues, beyond the path's own round trip.
const TARGET_QUEUE: Duration = Duration::from_millis(80);
const FIRST_WINDOW: u64 = 12_000;
const LEAST_WINDOW: u64 = 1_000;
const MOST_WINDOW: u64 = 1 << 20;
const MOST_PINGS: usize = 256;

/// The two kinds of message, by their first byte.
#[derive(Clone, Copy)]
pub enum Kind {
    Datagram = 0,
    Stream = 1,
}

/// Bytes of each kind since the connection opened.
type Totals = [u64; 2];

struct Ping {
    number: u64,
    sent_at: Instant,
    /// What was sent before it, and how much of that was still on its way.
    sent: Totals,
    in_flight: u64,
}

pub struct Delivery {
    sent: Totals,
    delivered: Totals,
    pings: VecDeque<Ping>,
    next_ping: u64,
    /// With no queue. `None` until the first pong.
    round_trip: Option<Duration>,
    /// Each kind may have this much in flight, so that neither starves the other.
    window: u64,
}

impl Delivery {
    pub fn new() -> Self {
        Self {
            sent: [0; 2],
            delivered: [0; 2],
            pings: VecDeque::new(),
            next_ping: 0,
            round_trip: None,
            window: FIRST_WINDOW,
        }
    }

    fn in_flight(&self, kind: Kind) -> u64 {
        self.sent[kind as usize] - self.delivered[kind as usize]
    }

    /// Bytes that may be sent now. It is negative past the window, and `None` while no ping has been answered.
    pub fn room(&self, kind: Kind) -> Option<i64> {
        self.round_trip.map(|_| self.window as i64 - self.in_flight(kind) as i64)
    }

    pub fn note_sent(&mut self, kind: Kind, bytes: usize) {
        self.sent[kind as usize] += bytes as u64;
    }

    /// The number for a ping that follows all that has been sent.
    pub fn ping(&mut self, now: Instant) -> u64 {
        if self.pings.len() == MOST_PINGS {
            // The newest is kept, since its pong opens the whole window again.
            self.pings.pop_back();
        }
        self.next_ping += 1;
        let in_flight = self.in_flight(Kind::Datagram) + self.in_flight(Kind::Stream);
        self.pings.push_back(Ping { number: self.next_ping, sent_at: now, sent: self.sent, in_flight });
        self.next_ping
    }

    /// A peer may answer only the newest of several pings.
    pub fn handle_pong(&mut self, number: u64, now: Instant) {
        let answered = std::iter::from_fn(|| self.pings.pop_front_if(|ping| ping.number <= number));
        let Some(ping) = answered.last() else { return };
        self.delivered = ping.sent;
        let sample = now.duration_since(ping.sent_at).max(Duration::from_micros(1));
        let round_trip = match self.round_trip {
            Some(least) if ping.in_flight > 2 * LEAST_WINDOW => least.min(sample),
            // So few bytes make no queue, which is how a path that has become longer is noticed.
            _ => sample,
        };
        self.round_trip = Some(round_trip);
        let target = round_trip + TARGET_QUEUE;
        let fitting = (ping.in_flight as f64 * target.div_duration_f64(sample)) as u64;
        let window = if sample > target { fitting } else { self.window.max(fitting.min(2 * ping.in_flight)) };
        self.window = window.clamp(LEAST_WINDOW, MOST_WINDOW);
    }
}
