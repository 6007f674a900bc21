//! What one send to a client must remember for the next.

use crate::base::{Cadence, Tick};
use crate::server::connection::Acknowledgements;
use tickwire_wire::NetId;

/// With less than this to spend, a send would be all header.
const LEAST_BYTES: usize = 24;
/// A crowded send of less than this is skipped, so that the next has more to say for the same header.
const WORTHWHILE_BYTES: usize = 56;
/// The longest that the private feed gives way to a shared one that it would crowd out.
const LONGEST_YIELD_MS: u64 = 300;

#[derive(Default)]
pub struct Pacing {
    /// Sends that have gone out to it, by which its far entities take turns.
    pub sends: u64,
    /// Whether the last send had to leave entities out, and whether the one since was skipped to save up.
    is_crowded: bool,
    is_saving: bool,
    /// Bytes that the shared feed is to have before the private one goes again, and the last tick that it may wait for.
    shared_due: usize,
    private_deadline: Tick,
    character: Option<NetId>,
    /// The first datagram to tell of that character.
    character_since: u64,
}

impl Pacing {
    /// Whether to send nothing, with only so many bytes to spend.
    pub fn skips(&mut self, bytes: usize) -> bool {
        self.is_saving = self.is_crowded && !self.is_saving && bytes < WORTHWHILE_BYTES;
        self.is_saving || bytes < LEAST_BYTES
    }

    pub fn has_room_for_private(&self, tick: Tick) -> bool {
        self.shared_due == 0 || tick >= self.private_deadline
    }

    /// Notes a send that had room for everything.
    pub fn note_whole(&mut self) {
        self.is_crowded = false;
        self.shared_due = 0;
    }

    /// Notes one that had not, with the bytes of its header and private feed, if it had that, and of the rest.
    pub fn note_crowded(&mut self, cadence: Cadence, tick: Tick, private: Option<usize>, shared: usize) {
        self.is_crowded = true;
        if let Some(private) = private {
            self.shared_due = if shared < private { private * 2 } else { 0 };
            self.private_deadline = tick + cadence.ticks(LONGEST_YIELD_MS);
        }
        self.shared_due = self.shared_due.saturating_sub(shared);
    }

    /// What the next send's datagrams must say of the player's character, if anything.
    pub fn character_to_tell(
        &mut self,
        character: Option<NetId>,
        acknowledgements: &Acknowledgements,
    ) -> Option<Option<NetId>> {
        if character != self.character {
            self.character = character;
            self.character_since = acknowledgements.next_sequence;
        }
        (acknowledgements.acks.newest < self.character_since).then_some(character)
    }
}
