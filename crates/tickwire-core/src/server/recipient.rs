//! What replication remembers of one client.

use super::budget::Budget;
use super::history::History;
use super::link::Link;
use super::profile::Part;
use super::rewind::Stays;
use super::rich::RichSent;
use super::round_trip::RoundTrip;
use super::slots::Slots;
use super::tables::Offer;
use crate::cadence::Cadence;
use crate::game::{Held, Rules};
use crate::protocol::entity::Table;
use crate::protocol::frames::Down;
use crate::protocol::state::{STAMPS_PER_TICK, TABLE_NAMES};
use crate::warm::warm;
use glam::Vec3;
use std::{collections::VecDeque, sync::Arc};
use tickwire_wire::{Malformed, NetId};

/// How far a client is from having the whole state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loading {
    NotBegun,
    /// It is to receive what had entered its interest by this send.
    Since(u64),
    Done,
}

pub struct Recipient {
    pub private: Slots,
    pub shared: Slots,
    pub stays: Stays,
    pub rich: RichSent,
    pub budget: Budget,
    /// The table that it has acknowledged, and its name on this connection.
    pub table: (Arc<Table>, u8),
    offered: Option<(Arc<Table>, u8)>,
    /// The number of the next state datagram.
    pub sequence: u64,
    /// Sends that have gone out to it.
    pub turns: u64,
    pub centre: Option<Vec3>,
    /// The character that it is being told of, and the first datagram to say so.
    character: (Option<NetId>, u64),
    pub loading: Loading,
    pub capped: bool,
    /// The census at which it held all that there is, in a game with no rules of interest.
    pub complete_at: Option<u64>,
    /// Whether the last send had no room left for the shared feed.
    pub crowded_out: bool,
    pub extrapolation_ms: u64,
    /// The tick on which its connection was admitted.
    pub admitted_at: u64,
    /// The worst lag since the last send.
    pub lag: Option<u16>,
    pub round_trip: RoundTrip,
    /// The tick of the last acknowledgement that said something new.
    pub acknowledged_at: u64,
    held: Held,
    /// The first datagram and the tick of each send that has not been heard of.
    in_flight: VecDeque<(u64, u64)>,
}

impl Recipient {
    pub fn new(rules: &Rules, cadence: Cadence, history: &History, tick: u64, extrapolation_ms: u64) -> Self {
        // Any start will do. Following the tick lets a test begin just short of a wrap.
        let sequence = tick + 1;
        Self {
            private: Slots::default(),
            shared: Slots::default(),
            stays: Stays::default(),
            rich: RichSent::default(),
            budget: Budget::new(rules.settings.replication.bytes_per_second, cadence.state_rate),
            table: (Arc::clone(&history.format.fixed), 0),
            offered: None,
            sequence,
            turns: 0,
            centre: None,
            character: (None, 0),
            loading: Loading::NotBegun,
            capped: false,
            complete_at: None,
            crowded_out: false,
            extrapolation_ms,
            admitted_at: tick,
            lag: None,
            round_trip: RoundTrip::default(),
            acknowledged_at: tick,
            held: Held { newest: sequence - 1, missing: 0 },
            in_flight: VecDeque::new(),
        }
    }

    pub fn warm(&self) {
        warm(&self.shared.slots[..]);
        warm(self.shared.log.as_slices().0);
        warm(self.in_flight.as_slices().0);
    }

    pub fn offer(&mut self, offer: &Offer, link: &mut Link) {
        if self.offered.is_none() && self.table.0.number != offer.table.number {
            let name = self.table.1 % (TABLE_NAMES - 1) + 1;
            link.outbox.push(&Down::Table { name, codes: &offer.bytes });
            link.count(|tab| tab.queue(Part::Overhead("code tables"), offer.bytes.len() * 8));
            self.offered = Some((Arc::clone(&offer.table), name));
        }
    }

    pub fn table_taken(&mut self) -> Result<(), Malformed> {
        self.offered.take().map(|table| self.table = table).ok_or(Malformed)
    }

    /// What the next send's datagrams must say of the player's character, if anything.
    pub fn character_to_tell(&mut self, character: Option<NetId>) -> Option<Option<NetId>> {
        if character != self.character.0 {
            self.character = (character, self.sequence);
        }
        (self.held.newest < self.character.1).then_some(character)
    }

    /// Notes that a send is about to go out.
    pub fn depart(&mut self, tick: u64) {
        if self.in_flight.len() == 1_024 {
            self.in_flight.pop_front();
        }
        self.turns += 1;
        self.in_flight.push_back((self.sequence, tick));
    }

    pub fn acknowledge(&mut self, held: Held, stamp: u16, tick: u64) -> Result<(), Malformed> {
        if held.newest >= self.sequence {
            return Err(Malformed);
        }
        let lag = ((tick * STAMPS_PER_TICK) as u16).wrapping_sub(stamp);
        self.lag = self.lag.filter(|worst| worst.wrapping_sub(lag) as i16 > 0).or(Some(lag));
        if held == self.held {
            return Ok(());
        }
        (self.held, self.acknowledged_at) = (held, tick);
        self.private.acknowledge(held);
        self.shared.acknowledge(held);
        let heard_of = std::iter::from_fn(|| self.in_flight.pop_front_if(|(first, _)| *first <= held.newest));
        if let Some((_, sent)) = heard_of.last() {
            self.round_trip.note_acknowledgement(sent, tick);
        }
        Ok(())
    }
}
