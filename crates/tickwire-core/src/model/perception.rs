//! What a client says of its own view, so that the server can rebuild it.

use crate::base::{Moment, Tick};
use siphasher::sip::SipHasher13;

/// The state datagrams that a client has taken in: the newest one's number, and those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct AckWindow {
    pub newest: u64,
    /// Bit `n` is set if datagram `newest - 1 - n` is missing.
    pub missing: u64,
    /// How many of the highest bits say nothing, in a window that was derived from a later one.
    pub forgotten: u8,
}

/// All that the server needs to rebuild a client's view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Perception {
    pub moment: Moment,
    pub acks: AckWindow,
}

/// The perception of a command, with what the server knows of it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum CommandPerception {
    Live {
        perception: Perception,
        arrived: Tick,
    },
    /// In a replay: just the [`key`](Self::key) that it had.
    Recorded(u64),
}

impl CommandPerception {
    /// Tells one command's from another's. Recordings hold it.
    pub fn key(self) -> u64 {
        match self {
            Self::Live { perception: Perception { moment, acks }, arrived } => {
                let words = [moment.0, acks.newest, acks.missing, arrived.0];
                SipHasher13::new().hash(words.map(u64::to_le_bytes).as_flattened())
            }
            Self::Recorded(key) => key,
        }
    }
}

impl AckWindow {
    pub fn new(newest: u64, missing: u64) -> Self {
        Self { newest, missing, forgotten: 0 }
    }

    /// `None` if it is too far back to say.
    pub fn has(self, sequence: u64) -> Option<bool> {
        match self.newest.checked_sub(sequence) {
            None => Some(false),
            Some(0) => Some(true),
            Some(back) if back <= 64 - u64::from(self.forgotten) => Some(self.missing >> (back - 1) & 1 == 0),
            Some(_) => None,
        }
    }

    pub fn insert(&mut self, sequence: u64) {
        match sequence.checked_sub(self.newest) {
            Some(0) => {}
            Some(ahead @ 1..=64) => {
                self.missing = self.missing.unbounded_shl(ahead as u32) | ((1 << (ahead - 1)) - 1);
                self.newest = sequence;
            }
            Some(_) => *self = Self::new(sequence, u64::MAX),
            None => self.missing &= !1u64.unbounded_shl((self.newest - sequence - 1).min(64) as u32),
        }
    }
}
