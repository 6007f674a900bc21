//! What the router knows of one match.

use super::hosted::Order;
use crate::base::{ClientId, Reason};
use crate::model::MatchInfo;
use crate::protocol::ResumeToken;
use crate::server::{Credentials, Place};
use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

/// One who plays in a match, or watches it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Member {
    /// Its id in that match.
    pub id: ClientId,
    /// What its ticket or the game's admission gave.
    pub identity: String,
    /// Where it joined from.
    pub address: Option<IpAddr>,
    /// Whether it only watches.
    pub spectator: bool,
}

pub struct Membership {
    pub credentials: Credentials,
    pub place: Place,
    pub resume: ResumeToken,
}

/// A match's places for players, or for spectators.
pub struct Places {
    most: usize,
    /// Each place that is taken holds a copy, so that none can be lost by a connection that fails on its way.
    counter: Arc<()>,
}

impl Places {
    pub fn new(most: u64) -> Self {
        Self { most: most as usize, counter: Arc::default() }
    }

    pub fn taken(&self) -> usize {
        Arc::strong_count(&self.counter) - 1
    }

    pub fn free(&self) -> usize {
        self.most.saturating_sub(self.taken())
    }
}

pub struct Listing {
    /// Its counts are not kept up.
    pub info: MatchInfo,
    /// The place of its game.
    pub game: usize,
    pub orders: Sender<Order>,
    pub players: Places,
    pub spectators: Places,
    pub members: BTreeMap<ClientId, Membership>,
    /// That of its players, if the queue made it.
    pub skill: Option<i64>,
    /// It does not end for being empty before this.
    pub kept_until: Duration,
    pub is_ending: bool,
}

impl Listing {
    pub fn info(&self) -> MatchInfo {
        MatchInfo {
            players: self.players.taken(),
            places: self.players.most,
            spectators: self.spectators.taken(),
            free_spectator_places: self.spectators.free(),
            ..self.info.clone()
        }
    }

    pub fn members(&self) -> Vec<Member> {
        let member = |(id, Membership { credentials, place, .. }): (&ClientId, &Membership)| Member {
            id: *id,
            identity: credentials.identity.clone(),
            address: credentials.address,
            spectator: place.is_spectator,
        };
        self.members.iter().map(member).collect()
    }

    /// Spectators keep no match alive.
    pub fn is_empty(&self) -> bool {
        self.players.taken() == 0
    }

    pub fn places(&self, for_spectators: bool) -> &Places {
        if for_spectators { &self.spectators } else { &self.players }
    }

    /// Whether so many more may come in unasked.
    pub fn is_open(&self, count: usize, for_spectators: bool) -> bool {
        !self.is_ending
            && (for_spectators || !self.info.locked)
            && self.places(for_spectators).free() >= count
    }

    pub fn take_place(&self, is_spectator: bool) -> Place {
        Place { is_spectator, _counted: Arc::clone(&self.places(is_spectator).counter) }
    }

    pub fn order(&self, order: Order) {
        _ = self.orders.send(order);
    }

    pub fn end(&mut self, reason: Reason) {
        if !std::mem::replace(&mut self.is_ending, true) {
            self.order(Order::End(reason));
        }
    }
}
