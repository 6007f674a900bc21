//! A connection's datagrams, from when they arrive until the game reads them.

use std::collections::VecDeque;
use std::time::Instant;

/// What each costs beside its bytes.
const OVERHEAD: usize = size_of::<(usize, Instant)>();

pub struct Arrivals {
    bytes: VecDeque<u8>,
    /// Each one's length, and when it came.
    datagrams: VecDeque<(usize, Instant)>,
    most_bytes: usize,
}

impl Arrivals {
    pub fn new(most_bytes: usize) -> Self {
        Self { bytes: VecDeque::new(), datagrams: VecDeque::new(), most_bytes }
    }

    pub fn is_empty(&self) -> bool {
        self.datagrams.is_empty()
    }

    /// The oldest make room for it.
    pub fn push(&mut self, datagram: &[u8], now: Instant) {
        self.bytes.extend(datagram);
        self.datagrams.push_back((datagram.len(), now));
        while self.bytes.len() + self.datagrams.len() * OVERHEAD > self.most_bytes
            && let Some((length, _)) = self.datagrams.pop_front()
        {
            self.bytes.drain(..length);
        }
    }

    /// Replaces `datagram` by the oldest, and says when that came.
    pub fn pop(&mut self, datagram: &mut Vec<u8>) -> Option<Instant> {
        let (length, came) = self.datagrams.pop_front()?;
        let (front, back) = self.bytes.as_slices();
        let from_front = length.min(front.len());
        front[..from_front].clone_into(datagram);
        datagram.extend_from_slice(&back[..length - from_front]);
        self.bytes.drain(..length);
        Some(came)
    }
}
