//! A seeded, simulated network.

use siphasher::sip::SipHasher13;
use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{hash::Hasher, time::Duration};
use tickwire_core::{Conditions, Direction, Link, Transport};

/// Stream bytes in flight or unread, and datagram bytes unread, as on a QUIC connection.
const WINDOW_BYTES: usize = 256 << 10;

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
pub(crate) struct SimulatedConnection([Arc<Mutex<Pipe>>; 2]);

impl SimulatedConnection {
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

    /// The end that sends in `direction`. Its time is that of whichever clock is ahead.
    pub fn end(&self, direction: Direction, clocks: [&Clock; 2]) -> End {
        let incoming = if direction == Direction::Down { Direction::Up } else { Direction::Down };
        End {
            connection: self.clone(),
            outgoing: direction,
            incoming,
            clocks: clocks.map(Clock::clone),
            age: Duration::ZERO,
        }
    }
}

pub(crate) struct End {
    connection: SimulatedConnection,
    outgoing: Direction,
    incoming: Direction,
    clocks: [Clock; 2],
    /// Of the last datagram received.
    age: Duration,
}

impl End {
    fn now(&self) -> Duration {
        self.clocks[0].now().max(self.clocks[1].now())
    }
}

impl Transport for End {
    fn send_datagram(&mut self, datagram: &[u8]) {
        let mut pipe = self.connection.pipe(self.outgoing);
        if pipe.is_cut || datagram.len() as u64 > pipe.conditions.link.datagram_bytes {
            return;
        }
        let now = self.now();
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
        let mut pipe = self.connection.pipe(self.incoming);
        let Some(next) = pipe.datagrams.first_entry().filter(|next| next.key().0 <= self.now()) else {
            return false;
        };
        self.age = self.now() - next.key().0;
        *datagram = next.remove();
        pipe.datagram_bytes -= datagram.len() + 1;
        pipe.delivered.write(datagram);
        true
    }

    fn datagram_age(&self) -> Duration {
        self.age
    }

    fn write_stream(&mut self, bytes: &[u8]) -> usize {
        let (mut pipe, now) = (self.connection.pipe(self.outgoing), self.now());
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
        let (pipe, now, start) = (&mut *self.connection.pipe(self.incoming), self.now(), bytes.len());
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
        self.connection.pipe(self.outgoing).conditions.link.datagram_bytes as usize
    }

    fn datagram_room(&self, within: Duration) -> usize {
        self.connection.pipe(self.outgoing).conditions.room(self.now(), within)
    }

    fn is_closed(&self) -> bool {
        let pipe = self.connection.pipe(self.incoming);
        !pipe.is_cut && pipe.segments.is_empty() && pipe.closes_at.is_some_and(|at| at <= self.now())
    }

    fn close(&mut self) {
        let mut pipe = self.connection.pipe(self.outgoing);
        pipe.closes_at = pipe.closes_at.or(Some(self.now() + pipe.conditions.delay()));
    }
}

impl Drop for End {
    fn drop(&mut self) {
        self.close();
    }
}
