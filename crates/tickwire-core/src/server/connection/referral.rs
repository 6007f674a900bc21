//! What comes with a connection that a router hands to a match.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, PoisonError, RwLock};

/// Who a player is, whichever match it is in.
#[derive(Clone, Default)]
pub struct Credentials {
    pub token: Vec<u8>,
    pub identity: String,
    pub address: Option<IpAddr>,
    /// Whether a ticket chose its match, so that it may not choose another itself.
    pub is_bound: bool,
}

/// One of a match's places. It is taken for as long as this lasts.
pub struct Place {
    pub is_spectator: bool,
    pub _counted: Arc<()>,
}

/// Each with its reason.
#[derive(Clone, Default)]
pub struct BannedIdentities(pub Arc<RwLock<HashMap<String, String>>>);

impl BannedIdentities {
    pub fn reason(&self, identity: &str) -> Option<String> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(identity).cloned()
    }
}

pub struct Referral {
    pub credentials: Credentials,
    pub place: Place,
    /// A game's own admission may give it another identity, which only its match then knows.
    pub banned: BannedIdentities,
}
