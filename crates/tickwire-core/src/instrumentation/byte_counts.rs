//! What each of a connection's bits was for.

use crate::game::Rules;
use crate::protocol::Feed;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum BytePart {
    /// A component, and one of its fields or else its mask.
    Field(Feed, usize, Option<usize>),
    Channel(usize),
    Input,
    Overhead(&'static str),
}

impl BytePart {
    /// Of its type, or its kind of overhead.
    pub fn name(self, rules: &Rules) -> &str {
        match self {
            Self::Field(_, component, _) => &rules.components[component].schema.name,
            Self::Channel(channel) => &rules.channels[channel].schema.name,
            Self::Input => rules.components[rules.input].key.name,
            Self::Overhead(name) => name,
        }
    }
}

pub const FRAMING: BytePart = BytePart::Overhead("framing and handshake");

/// The bits of one connection, or of many.
#[derive(Clone, Default)]
pub struct ByteCounts {
    pub down: FxHashMap<BytePart, u64>,
    pub up: FxHashMap<BytePart, u64>,
    /// What waits on the stream, which counts only once it is sent.
    queued: VecDeque<(BytePart, u64)>,
    queued_bits: u64,
    /// Bits of datagrams that have been sent, and of everything received, less those that have a part.
    pub unattributed: (i64, i64),
}

impl ByteCounts {
    pub fn sent_datagram(&mut self, bytes: usize) {
        self.unattributed.0 += bytes as i64 * 8;
    }

    pub fn received(&mut self, bytes: usize) {
        self.unattributed.1 += bytes as i64 * 8;
    }

    /// Names some bits of a datagram.
    pub fn attribute_sent(&mut self, part: BytePart, bits: usize) {
        *self.down.entry(part).or_default() += bits as u64;
        self.unattributed.0 -= bits as i64;
    }

    pub fn claim_received(&mut self, part: BytePart, bits: usize) {
        *self.up.entry(part).or_default() += bits as u64;
        self.unattributed.1 -= bits as i64;
    }

    /// Names some bits that have been written for the stream.
    pub fn queue(&mut self, part: BytePart, bits: usize) {
        self.queued.push_back((part, bits as u64));
        self.queued_bits += bits as u64;
    }

    /// Notes that the stream has taken `bytes` of its `backlog`.
    pub fn flushed(&mut self, bytes: usize, backlog: usize) {
        let framing = (backlog * 8).saturating_sub(self.queued_bits as usize);
        if framing > 0 {
            self.queue(FRAMING, framing);
        }
        let mut left = bytes as u64 * 8;
        self.queued_bits -= left;
        while let Some((part, bits)) = self.queued.front_mut().filter(|_| left > 0) {
            let sent = left.min(*bits);
            *self.down.entry(*part).or_default() += sent;
            left -= sent;
            *bits -= sent;
            self.queued.pop_front_if(|queued| queued.1 == 0);
        }
    }

    pub fn add(&mut self, other: &Self) {
        for (ours, theirs) in [(&mut self.down, &other.down), (&mut self.up, &other.up)] {
            for (part, bits) in theirs {
                *ours.entry(*part).or_default() += bits;
            }
        }
        self.unattributed =
            (self.unattributed.0 + other.unattributed.0, self.unattributed.1 + other.unattributed.1);
    }
}
