//! What a game's systems can know and do about their own match.

use super::kill_cam::KillCam;
use super::server_step::ServerStep;
use crate::base::ClientId;
use crate::model::{MOST_ENTRIES, MatchRequest, is_sound_entry};
use std::collections::BTreeMap;

/// What they have asked for, which the server takes at the end of the tick.
#[derive(Default)]
pub(crate) struct MatchControl {
    pub is_locked: bool,
    pub metadata: BTreeMap<String, String>,
    /// Whether either of those has changed.
    pub has_news: bool,
    pub moves: Vec<(Vec<ClientId>, MatchRequest)>,
    pub ending: Option<String>,
    /// Each viewer's new kill-cam, or its end.
    pub kill_cams: BTreeMap<ClientId, Option<KillCam>>,
}

/// The match.
impl<'a> ServerStep<'a> {
    /// What was chosen for one of the game's [options](crate::Game::option).
    pub fn option(&self, name: &str) -> &'a str {
        let chosen = self.setup.options.get(name);
        if chosen.is_none() {
            self.fault(format!("reads the option {name:?}; declare it with `option`"));
        }
        chosen.map_or("", String::as_str)
    }

    /// The code by which others can join. It is empty for a `Server` that no router made.
    pub fn match_code(&self) -> &'a str {
        &self.setup.code
    }

    /// Keeps new players out, or lets them fill the free places again. Spectators, those who resume and those whose
    /// ticket names the match still come in.
    #[doc(alias = "backfill")]
    pub fn lock_match(&self, is_locked: bool) {
        let mut control = self.authority.control.borrow_mut();
        control.has_news |= std::mem::replace(&mut control.is_locked, is_locked) != is_locked;
    }

    /// Says something of the match in the lobby's list, such as its score. It takes up to 16 names, and each name
    /// and value is one line of up to 100 bytes. Returns whether it was within those limits.
    pub fn set_metadata(&self, name: &str, value: &str) -> bool {
        let mut control = self.authority.control.borrow_mut();
        let known = control.metadata.get(name);
        let fits = is_sound_entry(name)
            && is_sound_entry(value)
            && (known.is_some() || control.metadata.len() < MOST_ENTRIES);
        if fits && known.is_none_or(|known| known != value) {
            control.metadata.insert(name.into(), value.into());
            control.has_news = true;
        }
        fits
    }

    /// Sends players to one other match together, on the connections that they have. If there is none for them,
    /// they stay, and their clients get `Event::MoveRefused`.
    #[doc(alias = "teleport", alias = "travel")]
    pub fn move_players(&self, players: impl IntoIterator<Item = ClientId>, request: MatchRequest) {
        let players = players.into_iter().collect();
        self.authority.control.borrow_mut().moves.push((players, request));
    }

    /// Ends the match, after any moves. The players who are left receive these words.
    pub fn end_match(&self, words: impl Into<String>) {
        let words = words.into();
        self.authority.control.borrow_mut().ending.get_or_insert(words);
    }
}
