//! What is told of a match, and what a game knows of its own.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Of a match's options, and of its metadata.
pub(crate) const MOST_ENTRIES: usize = 16;
/// Of the name or the value of one of those.
pub(crate) const LONGEST_ENTRY: usize = 100;

/// One match, as a list shows it. Its texts may be players' own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MatchInfo {
    /// What [`MatchRequest::code`](crate::MatchRequest::code) takes.
    pub code: String,
    /// The name of its game.
    pub game: String,
    /// Each of the game's options, as chosen for it.
    pub options: BTreeMap<String, String>,
    /// What the game has said of it, with `step.set_metadata`.
    pub metadata: BTreeMap<String, String>,
    /// Those who play, may resume or are on their way in.
    pub players: usize,
    /// How many it has room for.
    pub places: usize,
    /// Those who watch.
    pub spectators: usize,
    /// How many more may.
    pub free_spectator_places: usize,
    /// Whether the game is keeping new players out.
    pub locked: bool,
    /// Whether only its code leads to it.
    pub private: bool,
}

/// What a client that is in no match is told.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Lobby {
    /// The server's games by name, each with its options and their choices.
    pub games: BTreeMap<String, BTreeMap<String, Vec<String>>>,
    /// Up to 200 that are not private, those with a free place first.
    pub matches: Vec<MatchInfo>,
    /// How many are in the queue, if this client is.
    pub queued: Option<usize>,
}

/// What makes one match differ from another of the same game, beside its seed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct MatchSetup {
    pub code: String,
    pub options: BTreeMap<String, String>,
}

pub(crate) fn is_sound_entry(text: &str) -> bool {
    text.len() <= LONGEST_ENTRY && !text.contains(char::is_control)
}
