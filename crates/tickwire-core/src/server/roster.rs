//! Ids, seats and resume tokens: what a player keeps from one connection to the next.

use crate::protocol::frames::ResumeToken;
use crate::{ClientId, Player, Reason};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub struct Roster {
    secrets: ChaCha20Rng,
    last_id: u32,
    seats: usize,
    free_seats: BTreeSet<usize>,
    tokens: HashMap<ResumeToken, ClientId>,
    /// What is left of each dropped player's rate limits, which resuming must not refill.
    pub allowances: BTreeMap<ClientId, Vec<(f64, u64)>>,
    /// Dropped players: the tick at which each one's grace ends, and why it dropped.
    pub absent: BTreeMap<ClientId, (u64, Reason)>,
}

impl Roster {
    pub fn new(entropy: [u8; 32]) -> Self {
        let (free_seats, tokens, absent) = Default::default();
        Self {
            secrets: ChaCha20Rng::from_seed(entropy),
            last_id: 0,
            seats: 0,
            free_seats,
            tokens,
            allowances: BTreeMap::new(),
            absent,
        }
    }

    pub fn secret(&mut self) -> [u8; 16] {
        self.secrets.random()
    }

    pub fn enrol(&mut self, identity: String) -> (Player, ResumeToken) {
        let (token, seat) = (self.secret(), self.free_seats.pop_first().unwrap_or(self.seats));
        (self.last_id, self.seats) = (self.last_id + 1, self.seats.max(seat + 1));
        self.tokens.insert(token, ClientId(self.last_id));
        (Player::new(ClientId(self.last_id), identity, seat), token)
    }

    pub fn holder(&self, token: &ResumeToken) -> Option<ClientId> {
        self.tokens.get(token).copied()
    }

    pub fn revoke(&mut self, player: ClientId) {
        self.tokens.retain(|_, holder| *holder != player);
    }

    pub fn strike_off(&mut self, player: &Player) {
        self.free_seats.insert(player.seat);
        self.revoke(player.id);
        self.absent.remove(&player.id);
        self.allowances.remove(&player.id);
    }
}
