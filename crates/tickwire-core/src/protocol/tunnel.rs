//! A second connection inside the first, on which a client is shown the past.
//!
//! Its stream crosses in frames of the outer one. Each of its datagrams goes behind two bytes:
//!
//! ```text
//! TUNNELLED 8 | the tunnel's number 8 | datagram
//! ```

use crate::base::{MemoryTransport, Transport};

/// A fragment's kind, with a bit of its padding set.
pub const TUNNELLED: u8 = 0b111;
pub const TUNNEL_HEADER: usize = 2;
/// The most of its stream in one frame.
const MOST_FRAME_BYTES: usize = 4 << 10;

pub struct Tunnel {
    /// It tells this tunnel's late datagrams from the next one's.
    pub number: u8,
    end: MemoryTransport,
}

impl Tunnel {
    /// With the transport of whatever speaks through it on this side.
    pub fn open(number: u8) -> (Self, MemoryTransport) {
        let (end, inner) = MemoryTransport::pair();
        (Self { number, end }, inner)
    }

    pub fn give_datagram(&mut self, tunnelled: &[u8]) {
        if let Some(datagram) = tunnelled.strip_prefix(&[TUNNELLED, self.number]) {
            self.end.send_datagram(datagram);
        }
    }

    /// Returns whether there was room.
    pub fn give_stream(&mut self, bytes: &[u8]) -> bool {
        self.end.write_stream(bytes) == bytes.len()
    }

    pub fn take_datagram(&mut self) -> Option<Vec<u8>> {
        let mut datagram = Vec::new();
        self.end.receive_datagram(&mut datagram).then(|| [&[TUNNELLED, self.number], &datagram[..]].concat())
    }

    pub fn take_stream(&mut self) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.end.read_stream(&mut bytes, MOST_FRAME_BYTES);
        (!bytes.is_empty()).then_some(bytes)
    }
}
