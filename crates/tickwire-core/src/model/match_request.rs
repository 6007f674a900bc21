//! Which match a player asks for.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The most bytes in a request's JSON, its ticket included.
pub(crate) const MAX_REQUEST_BYTES: usize = 8 << 10;

/// Which match a player asks for, as it joins a server or while it plays. As JSON, it is what a page and a script give.
///
/// ```
/// use tickwire::matches::MatchRequest;
///
/// let any_duel = MatchRequest::quick().option("mode", "duel");
/// let a_friends = MatchRequest::code("K7WQ2M");
/// let ranked = MatchRequest::queue(1_450).party("a name that only we know", 2);
/// ```
#[doc(alias = "matchmaking", alias = "joinOrCreate", alias = "room")]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MatchRequest {
    pub(crate) game: Option<String>,
    pub(crate) options: BTreeMap<String, String>,
    pub(crate) code: Option<String>,
    pub(crate) create: bool,
    pub(crate) private: bool,
    pub(crate) spectate: bool,
    pub(crate) skill: Option<i32>,
    pub(crate) party: Option<String>,
    #[serde(alias = "partySize")]
    pub(crate) party_size: u32,
    pub(crate) lobby: bool,
    pub(crate) ticket: Option<String>,
}

impl MatchRequest {
    /// The fullest open match that has the options asked for, or else a new one.
    pub fn quick() -> Self {
        Self::default()
    }

    /// A new match, which anyone may find.
    pub fn create() -> Self {
        Self { create: true, ..Self::default() }
    }

    /// A new match that only its code leads to.
    pub fn private() -> Self {
        Self { private: true, ..Self::default() }
    }

    /// The match that has this code, in either case.
    pub fn code(code: impl Into<String>) -> Self {
        Self { code: Some(code.into()), ..Self::default() }
    }

    /// A wait for players of about this skill.
    pub fn queue(skill: i32) -> Self {
        Self { skill: Some(skill), ..Self::default() }
    }

    /// No match yet, but the [list](crate::Client::lobby) of them. It also leaves the queue.
    pub fn lobby() -> Self {
        Self { lobby: true, ..Self::default() }
    }

    /// Of which game, on a server that has several. Otherwise it is the one that the client has.
    pub fn game(self, name: impl Into<String>) -> Self {
        Self { game: Some(name.into()), ..self }
    }

    /// Chooses one of the game's [options](crate::Game::option).
    pub fn option(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.options.insert(name.into(), value.into());
        self
    }

    /// Queues together with those who give the same name, once there are `size` of them.
    pub fn party(self, name: impl Into<String>, size: u32) -> Self {
        Self { party: Some(name.into()), party_size: size, ..self }
    }

    /// Watches, with no character, from one of the match's `matches.spectators` places.
    pub fn spectate(self) -> Self {
        Self { spectate: true, ..self }
    }

    /// Presents a ticket from the game's own backend. What that says stands over the rest of the request.
    pub fn ticket(self, ticket: impl Into<String>) -> Self {
        Self { ticket: Some(ticket.into()), ..self }
    }

    /// Nothing at all for a plain quick match.
    pub(crate) fn to_json(&self) -> String {
        if *self == Self::quick() { String::new() } else { serde_json::to_string(self).unwrap_or_default() }
    }

    pub(crate) fn from_json(json: &str) -> Result<Self, String> {
        match json.len() {
            0 => Ok(Self::quick()),
            1..=MAX_REQUEST_BYTES => serde_json::from_str(json).map_err(|error| error.to_string()),
            _ => Err("a request is at most 8 KiB".into()),
        }
    }

    /// Whether any open match with its options will do.
    pub(crate) fn is_quick(&self) -> bool {
        !(self.create || self.private || self.lobby || self.code.is_some() || self.skill.is_some())
    }
}
