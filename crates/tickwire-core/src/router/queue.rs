//! The queue, which puts players of like skill together, and keeps each party whole.

use super::Router;
use super::finding::{Asker, Destination, no_match, places_of};
use super::hosted::Order;
use crate::base::settings::Matches;
use crate::base::{ClientId, Reason};
use crate::model::{MatchRequest, is_sound_entry};
use crate::server::Credentials;
use std::collections::BTreeMap;
use std::time::Duration;

const MOST_QUEUED: usize = 4_096;
/// The most parties that are looked at to fill one match, beyond its places.
const MOST_LOOKED_AT: usize = 128;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seeker {
    Visitor(u64),
    /// One that plays in the match of this code meanwhile.
    Member(String, ClientId),
}

/// A game's place, and all of its options. Only those who want the same are put together.
type Mode = (usize, BTreeMap<String, String>);

struct Entry {
    credentials: Credentials,
    mode: Mode,
    skill: i32,
    /// Its name and size.
    party: Option<(String, u32)>,
    since: Duration,
}

#[derive(Default)]
pub struct Queue(BTreeMap<Seeker, Entry>);

/// Those who go together, or one alone.
struct Party {
    seekers: Vec<Seeker>,
    /// Their mean.
    skill: i64,
    /// Since the last of them came.
    waited: Duration,
}

impl Party {
    fn range(&self, settings: &Matches) -> u64 {
        settings.skill_range + (settings.skill_widening as f64 * self.waited.as_secs_f64()) as u64
    }
}

impl Queue {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn has(&self, seeker: &Seeker) -> bool {
        self.0.contains_key(seeker)
    }

    pub fn remove(&mut self, seeker: &Seeker) {
        self.0.remove(seeker);
    }

    /// Those that are whole, by mode, in order of skill.
    fn parties(&self, now: Duration) -> Vec<(Mode, Vec<Party>)> {
        let mut forming = BTreeMap::<_, Vec<(&Seeker, &Entry)>>::new();
        let mut whole = BTreeMap::<&Mode, Vec<Party>>::new();
        for (seeker, entry) in &self.0 {
            let gathered = forming.entry((&entry.mode, &entry.party)).or_default();
            gathered.push((seeker, entry));
            if gathered.len() >= entry.party.as_ref().map_or(1, |party| party.1 as usize) {
                let members = std::mem::take(gathered);
                whole.entry(&entry.mode).or_default().push(Party {
                    skill: members.iter().map(|it| i64::from(it.1.skill)).sum::<i64>() / members.len() as i64,
                    waited: members.iter().map(|it| now - it.1.since).min().unwrap_or_default(),
                    seekers: members.into_iter().map(|it| it.0.clone()).collect(),
                });
            }
        }
        for parties in whole.values_mut() {
            parties.sort_by_key(|party| party.skill);
        }
        whole.into_iter().map(|(mode, parties)| (mode.clone(), parties)).collect()
    }
}

/// The places of the parties nearest in skill to the one at `first`, within its range, that fit in a match with it.
fn nearest(parties: &[Party], first: usize, places: usize, range: u64) -> Vec<usize> {
    let distance = |at: &usize| parties[*at].skill.abs_diff(parties[first].skill);
    let reach = places + MOST_LOOKED_AT;
    let around = first.saturating_sub(reach)..parties.len().min(first + reach);
    let mut near: Vec<_> =
        around.filter(|at| !parties[*at].seekers.is_empty() && distance(at) <= range).collect();
    near.sort_by_key(|at| (*at != first, distance(at), std::cmp::Reverse(parties[*at].waited)));
    let mut free = places;
    near.retain(|at| free.checked_sub(parties[*at].seekers.len()).inspect(|left| free = *left).is_some());
    near
}

impl Router {
    /// Gives the place of the request's game.
    pub(super) fn check_queueing(
        &mut self,
        asker: &Asker<'_>,
        request: &MatchRequest,
    ) -> Result<usize, Reason> {
        let game = self.game_for(asker, request)?;
        let places = places_of(self.games[game].0.settings(), false)[0];
        if self.is_draining {
            Err(Reason::Closing)
        } else if self.queue.len() >= MOST_QUEUED {
            Err(Reason::Full)
        } else if request.spectate {
            no_match("a spectator cannot queue")
        } else if request.party.as_ref().is_some_and(|name| !is_sound_entry(name)) {
            no_match("a party's name is one line of up to 100 bytes")
        } else if request.party.is_some() && !(1..=places).contains(&request.party_size.into()) {
            no_match(format!("a party has from 1 to {places} players"))
        } else {
            self.spend_creation(asker).map(|()| game)
        }
    }

    pub(super) fn enqueue(
        &mut self,
        seeker: Seeker,
        credentials: Credentials,
        game: usize,
        request: &MatchRequest,
    ) {
        let mut options = self.games[game].0.declarations().setup.options.clone();
        options.extend(request.options.clone());
        let party = request.party.clone().map(|name| (name, request.party_size));
        let skill = request.skill.unwrap_or_default();
        self.queue
            .0
            .insert(seeker, Entry { credentials, mode: (game, options), skill, party, since: self.now });
    }

    /// Visitors are told in their own turn.
    pub(super) fn empty_queue(&mut self) {
        for seeker in std::mem::take(&mut self.queue.0).into_keys() {
            if let Seeker::Member(code, id) = seeker
                && let Some(listing) = self.listings.get(&code)
            {
                listing.order(Order::RefuseMove(id, Reason::Closing));
            }
        }
    }

    /// Those who have waited longest go first: into the free places of a match that the queue made, or else a new one.
    pub(super) fn match_queue(&mut self) {
        for ((game, options), mut parties) in self.queue.parties(self.now) {
            let settings = self.games[game].0.settings().matches.clone();
            let places = places_of(self.games[game].0.settings(), false)[0] as usize;
            let open = self
                .listings
                .values()
                .filter(|it| it.game == game && it.is_open(1, false) && it.info.options == options);
            let open: Vec<_> =
                open.filter_map(|listing| Some((listing.skill?, listing.info.code.clone()))).collect();
            let mut in_turn: Vec<_> = (0..parties.len()).collect();
            in_turn.sort_by_key(|at| std::cmp::Reverse(parties[*at].waited));
            for first in in_turn {
                let party = &parties[first];
                if party.seekers.is_empty() {
                    continue;
                }
                let range = party.range(&settings);
                let is_in = |code: &str| {
                    party.seekers.iter().any(|it| matches!(it, Seeker::Member(own, _) if own == code))
                };
                let suits = |(skill, code): &&(i64, String)| {
                    skill.abs_diff(party.skill) <= range
                        && self.listings[code].is_open(party.seekers.len(), false)
                        && !is_in(code)
                };
                if let Some((_, code)) = open.iter().filter(suits).min_by_key(|it| it.0.abs_diff(party.skill))
                {
                    self.send_party(&mut parties[first], code);
                    continue;
                }
                if self.check_room_for_match().is_err() {
                    continue;
                }
                let chosen = nearest(&parties, first, places, range);
                let count: usize = chosen.iter().map(|at| parties[*at].seekers.len()).sum();
                if count == places || count > 0 && party.waited >= Duration::from_millis(settings.queue_ms) {
                    let total: i64 =
                        chosen.iter().map(|at| parties[*at].skill * parties[*at].seekers.len() as i64).sum();
                    let code = self.start_match(game, None, &options, true);
                    self.listings
                        .entry(code.clone())
                        .and_modify(|listing| listing.skill = Some(total / count as i64));
                    for at in chosen {
                        self.send_party(&mut parties[at], &code);
                    }
                }
            }
        }
    }

    fn send_party(&mut self, party: &mut Party, code: &str) {
        for seeker in party.seekers.drain(..) {
            let Some(Entry { credentials, .. }) = self.queue.0.remove(&seeker) else { continue };
            let place = self.listings[code].take_place(false);
            match seeker {
                Seeker::Visitor(number) => self.refer_waiting(number, code, place),
                Seeker::Member(own, id) => {
                    if let Some(listing) = self.listings.get(&own) {
                        listing.order(Order::Release(
                            id,
                            (credentials, Destination::Match(code.into(), place)).into(),
                        ));
                    }
                }
            }
        }
    }
}
