//! Batches of messages, commands and effects.
//!
//! ```text
//! for each: channel + 1 | request number, for a request or a reply | value | what its kind adds
//! 0
//! ```
//!
//! A perceived command adds its perception. A message or reply that names an entity adds its send in 16 bits, and
//! its prerequisite. An effect adds its source, its age in ticks, whether it is predictable, and its prerequisite.
//! A datagram of unreliable payloads is its kind, 16 bits that put it in order, and a batch.

use super::datagram::DatagramKind;
use crate::base::expand;
use crate::model::{Channel, Payload};
use tickwire_wire::{BitReader, BitWriter, Malformed, Symbols};

impl Payload {
    pub fn write(&self, channels: &[Channel], symbols: Option<&mut Symbols>, out: &mut BitWriter) {
        let channel = &channels[self.channel];
        out.small(self.channel as u32 + 1);
        if channel.has_request_number() {
            out.small(self.request_number);
        }
        channel.schema.pack(&self.lanes, None, symbols, out);
    }

    /// The next payload, which `expected` must allow, or `None` at the batch's end.
    pub fn read(
        channels: &[Channel],
        expected: impl Fn(&Channel) -> bool,
        symbols: Option<&mut Symbols>,
        input: &mut BitReader<'_>,
    ) -> Result<Option<Self>, Malformed> {
        let Some(number) = (input.small()? as usize).checked_sub(1) else {
            return input.finish().map(|()| None);
        };
        let channel = channels.get(number).filter(|channel| expected(channel)).ok_or(Malformed)?;
        let request_number = if channel.has_request_number() { input.small()? } else { 0 };
        let lanes = channel.schema.unpack(input, None, symbols, channel.limits().1)?;
        Ok(Some(Self { channel: number, request_number, lanes }))
    }
}

pub fn end_batch(out: &mut BitWriter) {
    out.small(0);
}

/// Lets an unreliable payload through only if nothing later on its channel has come first.
#[derive(Default)]
pub struct UnreliableFilter {
    newest: u64,
    by_channel: Vec<u64>,
}

impl UnreliableFilter {
    /// The full number of a datagram of payloads.
    pub fn number(&mut self, low: u16) -> u64 {
        let number = expand(low, self.newest.max(1));
        self.newest = self.newest.max(number);
        number
    }

    /// Drops the payloads of datagram `number` that are stale or doubled.
    pub fn keep_fresh<T>(&mut self, number: u64, payloads: &mut Vec<T>, channel: impl Fn(&T) -> usize) {
        payloads.retain(|payload| self.by_channel.get(channel(payload)).is_none_or(|last| *last < number));
        for payload in payloads.iter() {
            self.by_channel.resize(self.by_channel.len().max(channel(payload) + 1), 0);
            self.by_channel[channel(payload)] = number;
        }
    }
}

/// Gathers a tick's unreliable payloads into datagrams.
#[derive(Default)]
pub struct UnreliableBatcher {
    number: u16,
    open: BitWriter,
}

impl UnreliableBatcher {
    /// Adds one written payload, first sending what is gathered if both would not fit in `limit` bytes.
    pub fn add(&mut self, payload: &BitWriter, limit: usize, send: impl FnOnce(&[u8])) {
        if self.open.bits() + payload.bits() >= limit * 8 {
            self.flush(send);
        }
        if self.open.bits() == 0 {
            self.number = self.number.wrapping_add(1);
            DatagramKind::Payloads.write(&mut self.open);
            self.open.put(self.number.into(), 16);
        }
        self.open.append(payload.as_bytes(), payload.bits());
    }

    pub fn flush(&mut self, send: impl FnOnce(&[u8])) {
        if self.open.bits() > 0 {
            end_batch(&mut self.open);
            send(self.open.as_bytes());
            self.open.clear();
        }
    }
}
