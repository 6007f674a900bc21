//! Turns a request into places in a match, starting one if need be.

use super::Router;
use super::hosted::{HostedMatch, Variation};
use super::listing::{Listing, Places};
use crate::base::{Reason, Settings};
use crate::model::{MatchInfo, MatchRequest, MatchSetup};
use crate::server::Place;
use rand::RngExt;
use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::mpsc::channel;

/// With no two that are easily taken for each other.
const CODE_LETTERS: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const CODE_LENGTH: usize = 6;
const LONGEST_CODE: usize = 64;

/// Who a request is from.
#[derive(Clone, Copy)]
pub struct Asker<'a> {
    pub address: Option<IpAddr>,
    /// The game for a request that names none.
    pub game: usize,
    /// A match's own code, or a game's backend or operator, has no limits on its address.
    pub is_trusted: bool,
    /// The match that it is in.
    pub leaving: Option<&'a str>,
}

impl Asker<'_> {
    pub const OPERATOR: Self = Self { address: None, game: 0, is_trusted: true, leaving: None };
}

/// Where a player goes as it leaves its match.
pub enum Destination {
    Match(String, Place),
    Lobby,
    Queue(usize, MatchRequest),
}

pub fn no_match<T>(words: impl Into<String>) -> Result<T, Reason> {
    Err(Reason::NoMatch(words.into()))
}

/// For players, and for spectators.
pub fn places_of(settings: &Settings, is_the_only_match: bool) -> [u64; 2] {
    let most = settings.connection.max_players;
    let players = if is_the_only_match { most } else { settings.matches.players.min(most) };
    [players, settings.matches.spectators.min(most)]
}

impl Router {
    /// The place of the request's game, whose options it must suit.
    pub(super) fn game_for(&self, asker: &Asker<'_>, request: &MatchRequest) -> Result<usize, Reason> {
        let names = || self.games.iter().map(|(game, _)| game.name());
        let place =
            request.game.as_ref().map_or(Some(asker.game), |wanted| names().position(|name| name == wanted));
        let Some(place) = place else {
            return no_match(format!("this server's games are {}", names().collect::<Vec<_>>().join(", ")));
        };
        for (name, value) in &request.options {
            self.games[place].0.declarations().check_option(name, value).map_err(Reason::NoMatch)?;
        }
        Ok(place)
    }

    /// Where `count` players go together. With `by_ticket`, a lock is no bar, and a code that is not in use starts a match.
    pub(super) fn find(
        &mut self,
        asker: &Asker<'_>,
        request: &MatchRequest,
        count: usize,
        by_ticket: bool,
    ) -> Result<Vec<Destination>, Reason> {
        if self.is_closed {
            return Err(Reason::Closing);
        }
        if self.has_one_match() && asker.leaving.is_some() {
            return no_match("this server has one match");
        }
        if request.lobby {
            return Ok((0..count).map(|_| Destination::Lobby).collect());
        }
        if request.skill.is_some() && request.code.is_none() && !self.has_one_match() {
            let game = self.check_queueing(asker, request)?;
            return Ok((0..count).map(|_| Destination::Queue(game, request.clone())).collect());
        }
        if request.party.is_some() && request.skill.is_none() {
            return no_match("a party needs a skill to queue with");
        }
        let code = self.choose_match(asker, request, count, by_ticket)?;
        let listing = &self.listings[&code];
        if asker.leaving == Some(&code) {
            no_match("the player is in that match already")
        } else if listing.is_ending {
            no_match("that match has ended")
        } else if listing.info.locked && !request.spectate && !by_ticket {
            no_match("the match is locked")
        } else if listing.places(request.spectate).free() >= count {
            Ok((0..count)
                .map(|_| Destination::Match(code.clone(), listing.take_place(request.spectate)))
                .collect())
        } else if request.spectate {
            no_match("the match has no place for a spectator")
        } else {
            Err(Reason::Full)
        }
    }

    fn choose_match(
        &mut self,
        asker: &Asker<'_>,
        request: &MatchRequest,
        count: usize,
        by_ticket: bool,
    ) -> Result<String, Reason> {
        if let Some(code) = request.code.as_ref().filter(|_| !(by_ticket && self.has_one_match())) {
            let code = code.trim().to_ascii_uppercase();
            // Even a right code is refused then, or the refusal would tell which is which.
            if !asker.is_trusted && !self.guesses.allows(asker.address, self.now) {
                return no_match("this address has tried too many wrong codes; wait a little");
            }
            if self.listings.contains_key(&code) {
                return Ok(code);
            }
            if by_ticket {
                return self.create_for(asker, &MatchRequest { private: true, ..request.clone() });
            }
            self.guesses.spend(asker.address, self.now);
            return no_match("no match has that code");
        }
        if self.is_draining {
            return Err(Reason::Closing);
        }
        let game = self.game_for(asker, request)?;
        let has_options = |listing: &Listing| {
            request.options.iter().all(|(name, value)| listing.info.options.get(name) == Some(value))
        };
        if self.has_one_match() {
            let only = self.listings.values().find(|listing| !listing.is_ending && has_options(listing));
            return match only.filter(|_| !request.create && !request.private) {
                Some(only) => Ok(only.info.code.clone()),
                None => no_match("this server has one match, and starts no other"),
            };
        }
        let suits = |listing: &&Listing| {
            let is_offered =
                request.is_quick() && !listing.info.private && asker.leaving != Some(&listing.info.code);
            is_offered
                && listing.game == game
                && listing.is_open(count, request.spectate)
                && has_options(listing)
        };
        match self.listings.values().filter(suits).max_by_key(|listing| listing.players.taken()) {
            Some(fullest) => Ok(fullest.info.code.clone()),
            None if request.spectate => no_match("there is none to watch"),
            None if count as u64 > places_of(self.games[game].0.settings(), false)[0] => Err(Reason::Full),
            None => self.create_for(asker, request),
        }
    }

    pub(super) fn check_room_for_match(&self) -> Result<(), Reason> {
        if self.is_draining {
            Err(Reason::Closing)
        } else if self.listings.len() as u64 >= self.games[0].0.settings().matches.max {
            Err(Reason::Full)
        } else {
            Ok(())
        }
    }

    pub(super) fn spend_creation(&mut self, asker: &Asker<'_>) -> Result<(), Reason> {
        if asker.is_trusted || self.creations.spend(asker.address, self.now) {
            return Ok(());
        }
        no_match("this address has started too many matches; wait a little")
    }

    /// Returns the new match's code.
    pub(super) fn create_for(&mut self, asker: &Asker<'_>, request: &MatchRequest) -> Result<String, Reason> {
        let game = self.game_for(asker, request)?;
        let code = request.code.as_ref().map(|code| code.trim().to_ascii_uppercase());
        if let Some(code) = &code {
            let is_plain = code.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
            if !is_plain || !(1..=LONGEST_CODE).contains(&code.len()) {
                return no_match("a code is from 1 to 64 letters, digits, `-` and `_`");
            }
            if self.listings.contains_key(code) {
                return no_match("a match has that code already");
            }
        }
        self.check_room_for_match()?;
        self.spend_creation(asker)?;
        Ok(self.start_match(game, code, &request.options, request.private))
    }

    fn new_code(&mut self) -> String {
        loop {
            let letter = |_| {
                char::from(CODE_LETTERS[self.secrets.random_range(0..CODE_LETTERS.len() as u32) as usize])
            };
            let code = (0..CODE_LENGTH).map(letter).collect();
            if !self.listings.contains_key(&code) {
                return code;
            }
        }
    }

    pub(super) fn start_match(
        &mut self,
        place: usize,
        code: Option<String>,
        chosen: &BTreeMap<String, String>,
        private: bool,
    ) -> String {
        let code = code.unwrap_or_else(|| self.new_code());
        let is_the_only = self.has_one_match();
        let game = &self.games[place].0;
        let mut options = game.declarations().setup.options.clone();
        options.extend(chosen.clone());
        let (orders, ordered) = channel();
        let [players, spectators] = places_of(game.settings(), is_the_only).map(Places::new);
        let listing = Listing {
            info: MatchInfo {
                code: code.clone(),
                game: game.name().into(),
                options: options.clone(),
                private,
                ..MatchInfo::default()
            },
            game: place,
            orders,
            players,
            spectators,
            members: BTreeMap::new(),
            skill: None,
            kept_until: self.now,
            is_ending: false,
        };
        let seed = (!is_the_only).then(|| self.secrets.random());
        let variation = Variation { setup: MatchSetup { code: code.clone(), options }, seed };
        let hosted =
            HostedMatch::new(game, variation, self.secrets.random(), ordered, self.reports.0.clone());
        self.hosted.push((hosted, self.now));
        self.listings.insert(code.clone(), listing);
        self.stats.started += 1;
        let running = self.listings.values().filter(|listing| !listing.is_ending).count();
        self.stats.peak = self.stats.peak.max(running as u64);
        code
    }

    /// A server of one match starts another as that ends, unless that failed.
    pub(super) fn keep_one_match(&mut self) {
        let needs_one = self.has_one_match() && !self.is_draining && self.stats.failed == 0;
        if needs_one && self.listings.values().all(|listing| listing.is_ending) {
            self.start_match(0, None, &BTreeMap::new(), false);
        }
    }
}
