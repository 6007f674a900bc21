//! A seeded, simulated network.

use siphasher::sip::SipHasher13;
use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{hash::Hasher, time::Duration};
use tickwire_core::{Random, Transport};

/// Stream bytes in flight or unread, and datagram bytes unread, as on a QUIC connection.
const WINDOW_BYTES: usize = 256 << 10;

tickwire_core::section! {
    /// What a simulated link does to packets, each way.
    Link {
        /// The delay one way.
        latency_ms = 0, 0..=10_000;
        /// Adds from nothing to this much to each packet's delay, which reorders them.
        jitter_ms = 0, 0..=10_000;
        /// Packets lost in a million.
        loss_ppm = 0, 0..=1_000_000;
        /// The mean length of a run of lost packets. At 1, losses are independent.
        loss_burst = 1, 1..=1_000;
        /// Packets doubled in a million.
        duplicate_ppm = 0, 0..=1_000_000;
        /// What it carries, or 0 for no limit.
        bytes_per_second = 0, 0..=1_000_000_000;
        /// The largest datagram. Larger ones are lost.
        datagram_bytes = 1_162, 256..=1_500;
        /// The seed of its losses and delays.
        seed = 1, 0..=u64::MAX;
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
#[doc(hidden)]
#[derive(Debug)]
pub struct Conditions {
    pub link: Link,
    random: Random,
    in_burst: bool,
    /// When all that has been sent will have gone on to the wire.
    busy_until: Duration,
}

impl Conditions {
    pub fn new(link: Link, stream: u64) -> Self {
        Self { random: Random::new(link.seed, stream), link, in_burst: false, busy_until: Duration::ZERO }
    }

    fn is_lost(&mut self) -> bool {
        let (loss, burst) = (self.link.loss_ppm as f64 / 1e6, self.link.loss_burst as f64);
        // Runs end, and begin, at the rates that give this mean length and this share in all.
        let chance = match self.in_burst {
            _ if self.link.loss_burst == 1 || loss == 1.0 => loss,
            true => 1.0 - 1.0 / burst,
            false => loss / burst / (1.0 - loss),
        };
        self.in_burst = self.random.chance(chance);
        self.in_burst
    }

    fn delay(&self) -> Duration {
        Duration::from_micros(
            self.link.latency_ms * 1_000 + self.random.range(0..=self.link.jitter_ms * 1_000),
        )
    }

    /// Bytes that it can take without any waiting longer than `wait`.
    fn room(&self, now: Duration, wait: Duration) -> usize {
        match self.link.bytes_per_second {
            0 => usize::MAX,
            rate => {
                ((now + wait).saturating_sub(self.busy_until.max(now)).as_secs_f64() * rate as f64) as usize
            }
        }
    }

    fn occupy(&mut self, now: Duration, bytes: usize) -> Duration {
        let nanos = (bytes as u64 * 1_000_000_000).checked_div(self.link.bytes_per_second).unwrap_or(0);
        self.busy_until = self.busy_until.max(now) + Duration::from_nanos(nanos);
        self.busy_until
    }

    /// When a packet sent now arrives: never, once or twice.
    pub fn arrivals(&mut self, now: Duration, bytes: usize) -> [Option<Duration>; 2] {
        if self.room(now, Duration::from_millis(500)) == 0 {
            return [None; 2];
        }
        let (sent, is_lost) = (self.occupy(now, bytes), self.is_lost());
        let is_doubled = self.random.chance(self.link.duplicate_ppm as f64 / 1e6);
        [!is_lost, !is_lost && is_doubled].map(|arrives| arrives.then(|| sent + self.delay()))
    }
}

/// The virtual time.
#[derive(Clone, Default)]
pub(crate) struct Clock(Arc<AtomicU64>);

impl Clock {
    pub fn now(&self) -> Duration {
        Duration::from_nanos(self.0.load(Relaxed))
    }

    pub fn set(&self, now: Duration) {
        self.0.store(now.as_nanos() as u64, Relaxed);
    }
}

pub(crate) struct Pipe {
    pub conditions: Conditions,
    /// While it is cut, datagrams are lost and the stream waits.
    pub is_cut: bool,
    pub delivered: SipHasher13,
    /// By arrival, and then by order of sending.
    datagrams: BTreeMap<(Duration, u64), Vec<u8>>,
    datagram_bytes: usize,
    sent: u64,
    segments: VecDeque<(Duration, Vec<u8>)>,
    stream_bytes: usize,
    closes_at: Option<Duration>,
}

/// Both ways of one connection.
#[derive(Clone)]
pub(crate) struct Wire([Arc<Mutex<Pipe>>; 2]);

impl Wire {
    pub fn new(link: &Link, number: u64) -> Self {
        Self([0, 1].map(|way| {
            let conditions = Conditions::new(link.clone(), (1 << 32) + number * 2 + way);
            let (is_cut, delivered, datagrams, datagram_bytes, sent, segments, stream_bytes, closes_at) =
                Default::default();
            let pipe = Pipe {
                conditions,
                is_cut,
                delivered,
                datagrams,
                datagram_bytes,
                sent,
                segments,
                stream_bytes,
                closes_at,
            };
            Arc::new(Mutex::new(pipe))
        }))
    }

    pub fn pipe(&self, direction: Direction) -> MutexGuard<'_, Pipe> {
        self.0[direction as usize].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn pipes(&self) -> impl Iterator<Item = MutexGuard<'_, Pipe>> {
        [Direction::Down, Direction::Up].into_iter().map(|way| self.pipe(way))
    }

    /// The end that sends in `direction`.
    pub fn end(&self, direction: Direction, clock: &Clock) -> End {
        let incoming = if direction == Direction::Down { Direction::Up } else { Direction::Down };
        End { wire: self.clone(), outgoing: direction, incoming, clock: clock.clone() }
    }
}

pub(crate) struct End {
    wire: Wire,
    outgoing: Direction,
    incoming: Direction,
    clock: Clock,
}

impl Transport for End {
    fn send_datagram(&mut self, datagram: &[u8]) {
        let mut pipe = self.wire.pipe(self.outgoing);
        if pipe.is_cut || datagram.len() as u64 > pipe.conditions.link.datagram_bytes {
            return;
        }
        let now = self.clock.now();
        for arrival in pipe.conditions.arrivals(now, datagram.len()).into_iter().flatten() {
            (pipe.sent, pipe.datagram_bytes) = (pipe.sent + 1, pipe.datagram_bytes + datagram.len() + 1);
            let key = (arrival, pipe.sent);
            pipe.datagrams.insert(key, datagram.to_vec());
        }
        // A receiver that is not reading keeps only the newest.
        while pipe.datagram_bytes > WINDOW_BYTES
            && let Some(oldest) = pipe.datagrams.first_entry().filter(|oldest| oldest.key().0 < now)
        {
            pipe.datagram_bytes -= oldest.remove().len() + 1;
        }
    }

    fn receive_datagram(&mut self, datagram: &mut Vec<u8>) -> bool {
        let mut pipe = self.wire.pipe(self.incoming);
        let Some(next) = pipe.datagrams.first_entry().filter(|next| next.key().0 <= self.clock.now()) else {
            return false;
        };
        *datagram = next.remove();
        pipe.datagram_bytes -= datagram.len() + 1;
        pipe.delivered.write(datagram);
        true
    }

    fn write_stream(&mut self, bytes: &[u8]) -> usize {
        let (mut pipe, now) = (self.wire.pipe(self.outgoing), self.clock.now());
        let room =
            pipe.conditions.room(now, Duration::from_millis(150)).min(WINDOW_BYTES - pipe.stream_bytes);
        let taken = &bytes[..bytes.len().min(room)];
        for segment in taken.chunks(pipe.conditions.link.datagram_bytes as usize) {
            let conditions = &mut pipe.conditions;
            let mut arrival = conditions.occupy(now, segment.len()) + conditions.delay();
            // Each loss costs the round trip in which the sender finds out, and a little more.
            for _ in 0..64 {
                if !conditions.is_lost() {
                    break;
                }
                arrival += conditions.delay() * 2 + Duration::from_millis(25);
            }
            pipe.segments.push_back((arrival, segment.to_vec()));
        }
        pipe.stream_bytes += taken.len();
        taken.len()
    }

    fn read_stream(&mut self, bytes: &mut Vec<u8>, most: usize) {
        let (pipe, now, start) = (&mut *self.wire.pipe(self.incoming), self.clock.now(), bytes.len());
        while let Some((_, segment)) = pipe.segments.front_mut().filter(|next| next.0 <= now && !pipe.is_cut)
        {
            bytes.extend(segment.drain(..segment.len().min(most - (bytes.len() - start))));
            if pipe.segments.pop_front_if(|next| next.1.is_empty()).is_none() {
                break;
            }
        }
        pipe.stream_bytes -= bytes.len() - start;
        pipe.delivered.write(&bytes[start..]);
    }

    fn max_datagram(&self) -> usize {
        self.wire.pipe(self.outgoing).conditions.link.datagram_bytes as usize
    }

    fn datagram_room(&self) -> usize {
        self.wire.pipe(self.outgoing).conditions.room(self.clock.now(), Duration::from_millis(100))
    }

    fn is_closed(&self) -> bool {
        let pipe = self.wire.pipe(self.incoming);
        !pipe.is_cut && pipe.segments.is_empty() && pipe.closes_at.is_some_and(|at| at <= self.clock.now())
    }

    fn close(&mut self) {
        let mut pipe = self.wire.pipe(self.outgoing);
        pipe.closes_at = pipe.closes_at.or(Some(self.clock.now() + pipe.conditions.delay()));
    }
}

impl Drop for End {
    fn drop(&mut self) {
        self.close();
    }
}
