//! Ids, seats and resume tokens: what a player keeps from one connection to the next.

use super::rate_limits::RateLimits;
use crate::base::{ClientId, Reason, Tick};
use crate::model::Player;
use crate::protocol::ResumeToken;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub struct PlayerRegistry {
    secrets: ChaCha20Rng,
    last_id: u32,
    seats: usize,
    free_seats: BTreeSet<usize>,
    tokens: HashMap<ResumeToken, ClientId>,
    /// What is left of each dropped player's rate limits, which resuming must not refill.
    pub rate_limits: BTreeMap<ClientId, RateLimits>,
    /// Dropped players: the tick at which each one's grace ends, and why it dropped.
    pub absent: BTreeMap<ClientId, (Tick, Reason)>,
}

impl PlayerRegistry {
    pub fn new(entropy: [u8; 32]) -> Self {
        Self {
            secrets: ChaCha20Rng::from_seed(entropy),
            last_id: 0,
            seats: 0,
            free_seats: BTreeSet::new(),
            tokens: HashMap::new(),
            rate_limits: BTreeMap::new(),
            absent: BTreeMap::new(),
        }
    }

    pub fn secret(&mut self) -> [u8; 16] {
        self.secrets.random()
    }

    pub fn register(&mut self, identity: String, is_spectator: bool) -> (Player, ResumeToken) {
        let token = self.secret();
        self.last_id += 1;
        let mut player = Player { is_spectator, ..Player::new(ClientId(self.last_id), identity, 0) };
        if !is_spectator {
            player.seat = self.free_seats.pop_first().unwrap_or(self.seats);
            self.seats = self.seats.max(player.seat + 1);
        }
        self.tokens.insert(token, player.id);
        (player, token)
    }

    pub fn holder(&self, token: &ResumeToken) -> Option<ClientId> {
        self.tokens.get(token).copied()
    }

    pub fn revoke(&mut self, player: ClientId) {
        self.tokens.retain(|_, holder| *holder != player);
    }

    pub fn remove(&mut self, player: &Player) {
        if !player.is_spectator {
            self.free_seats.insert(player.seat);
        }
        self.revoke(player.id);
        self.absent.remove(&player.id);
        self.rate_limits.remove(&player.id);
    }
}
