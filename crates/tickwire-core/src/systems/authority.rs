//! The state behind a [`ServerStep`](super::ServerStep), and what a system asks of the server through it.

use super::match_control::MatchControl;
use super::seen::Seen;
use super::server_step::To;
use crate::base::{ClientId, Random, Tick};
use crate::model::{CommandPerception, Payload, Player, Room, Viewpoint};
use hecs::{Entity, EntityBuilder, World};
use siphasher::sip::SipHasher13;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use tickwire_wire::NetId;

/// A command that has arrived for this tick.
pub(crate) struct ReceivedCommand {
    pub from: ClientId,
    pub payload: Payload,
    pub perception: Option<CommandPerception>,
}

/// What a system asks of the server, carried out when it returns.
pub(crate) enum ServerAction {
    Send(To, Payload),
    Kick(ClientId, String),
    Look(ClientId, Viewpoint),
    Rooms(ClientId, Vec<Room>),
    Embody(ClientId, Entity),
    Respawn(ClientId),
    Drive(Entity),
}

pub(crate) trait Rewinder {
    /// What the player saw when it sent the command, or without one this tick's input.
    fn rewind(&self, player: ClientId, perception: Option<CommandPerception>, tick: Tick)
    -> Option<Seen<'_>>;
}

/// The state that only server systems reach.
pub(crate) struct Authority {
    pub players: BTreeMap<ClientId, Player>,
    pub random: Random,
    /// One entity, whose components are the resources.
    pub resources: (World, Entity),
    pub commands: Vec<ReceivedCommand>,
    pub claims: Vec<ReceivedClaim>,
    pub actions: RefCell<Vec<ServerAction>>,
    /// Each judged claim's player, and whether it was accepted.
    pub verdicts: RefCell<Vec<(ClientId, bool)>>,
    pub control: RefCell<MatchControl>,
    pub id_key: [u8; 16],
    pub ids_made: Cell<u64>,
}

impl Authority {
    pub fn new(seed: u64, resources: &mut EntityBuilder, id_key: [u8; 16]) -> Self {
        let mut world = World::new();
        let holder = world.spawn(resources.build());
        Self {
            players: BTreeMap::new(),
            random: Random::new(seed, 0),
            resources: (world, holder),
            commands: Vec::new(),
            claims: Vec::new(),
            actions: RefCell::default(),
            verdicts: RefCell::default(),
            control: RefCell::default(),
            id_key,
            ids_made: Cell::new(0),
        }
    }

    /// A keyed permutation of a counter, so that an id says nothing of the entities made before it.
    pub fn next_id(&self) -> NetId {
        let cipher = SipHasher13::new_with_key(&self.id_key);
        let count = self.ids_made.get();
        self.ids_made.set(count + 1);
        let mut left = (count >> 16) as u16;
        let mut right = count as u16;
        for round in 0..4 {
            let mixed = cipher.hash(&(count >> 32 << 32 | round << 16 | u64::from(right)).to_le_bytes());
            (left, right) = (right, left ^ mixed as u16);
        }
        match count >> 32 << 32 | u64::from(left) << 16 | u64::from(right) {
            0 => self.next_id(),
            bits => NetId::from_bits(bits),
        }
    }
}

/// A claim that counts on this tick.
pub(crate) struct ReceivedClaim {
    pub from: ClientId,
    /// The tick that it was made for.
    pub tick: Tick,
    pub component: usize,
    pub lanes: Vec<i32>,
}
