//! The kinds of datagram, and fragments of one too large for the path.
//!
//! Every datagram starts with its kind in two bits. A fragment goes on:
//!
//! ```text
//! padding 6 | number 16 | index 8 | count 8 | bytes
//! ```

use super::tagged::TaggedTransport;
use super::tunnel::TUNNELLED;
use std::collections::VecDeque;
use tickwire_wire::{BitReader, BitWriter, Malformed};

const FRAGMENT_HEADER: usize = 5;
/// Datagrams being put together at one time.
const MOST_PARTIAL: usize = 4;
const MOST_WHOLE_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DatagramKind {
    State,
    Input,
    /// Unreliable messages or commands.
    Payloads,
    Fragment,
}

impl DatagramKind {
    pub fn write(self, out: &mut BitWriter) {
        out.put(self as u64, 2);
    }

    pub fn read(input: &mut BitReader<'_>) -> Result<Self, Malformed> {
        Ok([Self::State, Self::Input, Self::Payloads, Self::Fragment][input.take(2)? as usize])
    }
}

/// The transport's limit, within what the protocol can work with.
pub fn size_limit(transport: &TaggedTransport) -> usize {
    transport.max_datagram().clamp(256, 1_500)
}

/// Sends datagrams, in pieces when one entity or payload alone is larger than the path allows.
#[derive(Default)]
pub struct Fragmenter {
    number: u16,
}

impl Fragmenter {
    /// Returns the bytes handed to the transport.
    pub fn send(&mut self, datagram: &[u8], transport: &mut TaggedTransport) -> usize {
        let limit = size_limit(transport);
        if datagram.len() <= limit {
            transport.send_datagram(datagram);
            return datagram.len();
        }
        self.number = self.number.wrapping_add(1);
        let pieces = datagram.chunks(limit - FRAGMENT_HEADER);
        let [low, high] = self.number.to_le_bytes();
        let count = pieces.len();
        for (index, piece) in pieces.enumerate() {
            transport.send_datagram(
                &[&[DatagramKind::Fragment as u8, low, high, index as u8, count as u8], piece].concat(),
            );
        }
        datagram.len() + count * FRAGMENT_HEADER
    }
}

#[derive(Default)]
pub struct Reassembler(VecDeque<(u16, Vec<Vec<u8>>)>);

impl Reassembler {
    /// Takes in any datagram. Returns true if `datagram` now holds a whole one.
    pub fn join(&mut self, datagram: &mut Vec<u8>) -> Result<bool, Malformed> {
        if DatagramKind::read(&mut BitReader::new(datagram))? != DatagramKind::Fragment
            || datagram[0] == TUNNELLED
        {
            return Ok(true);
        }
        let (&[_, low, high, index, count], piece) = datagram.split_first_chunk().ok_or(Malformed)?;
        let number = u16::from_le_bytes([low, high]);
        // Numbers come round again, and an old piece must be gone by then.
        self.0.retain(|partial| (number.wrapping_sub(partial.0) as i16).unsigned_abs() < 256);
        let at = self.0.iter().position(|partial| partial.0 == number).unwrap_or_else(|| {
            self.0.truncate(MOST_PARTIAL - 1);
            self.0.push_front((number, vec![Vec::new(); count.into()]));
            0
        });
        let pieces = &mut self.0[at].1;
        if pieces.iter().map(Vec::len).sum::<usize>() + piece.len() > MOST_WHOLE_BYTES {
            return Err(Malformed);
        }
        piece.clone_into(pieces.get_mut(usize::from(index)).ok_or(Malformed)?);
        if pieces.iter().any(Vec::is_empty) {
            return Ok(false);
        }
        *datagram = pieces.concat();
        self.0.remove(at);
        Ok(true)
    }
}
