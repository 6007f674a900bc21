//! What one send to a client must remember for the next.

use crate::server::connection::Acknowledgements;
use tickwire_wire::NetId;

#[derive(Default)]
pub struct Pacing {
    /// Sends that have gone out to it, by which its far entities take turns.
    pub sends: u64,
    /// Whether the last send had no room left for the shared feed.
    pub crowded_out: bool,
    character: Option<NetId>,
    /// The first datagram to tell of that character.
    character_since: u64,
}

impl Pacing {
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
