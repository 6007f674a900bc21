//! What really happened, kept apart from the engine, and the checks that need both sides' word.

use super::game::*;
use super::tally::{Check, Excuse, Tally};
use crate::kit::*;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard};
use tickwire::hecs::EntityRef;

/// Something that a view can show of an entity. No serial is ever given twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    /// Together, since they must be of one tick.
    Public(Option<u32>, Option<u32>),
    Label(u32, usize),
    Secret(u32),
    /// A hash of its items.
    Stock(u32),
    Plan(u32, u32),
}

pub fn facts(entity: EntityRef) -> impl Iterator<Item = Fact> {
    let diary = entity.get::<&Diary>().inspect(|it| assert_eq!(it.1, [word(it.0)], "a symbol changed"));
    let facts = [
        Some(Fact::Public(entity.get::<&A>().map(|it| it.0), entity.get::<&B>().map(|it| it.0))),
        entity.get::<&Label>().map(|it| Fact::Label(it.0, it.1.len())),
        entity.get::<&Purse>().map(|it| Fact::Secret(it.0)),
        diary.map(|it| Fact::Secret(it.0)),
        entity
            .get::<&Stock>()
            .map(|it| Fact::Stock(it.0.iter().fold(1, |hash, item| hash.wrapping_mul(0x0100_0193) ^ item))),
        entity.get::<&Plan>().map(|it| Fact::Plan(it.0, it.1)),
    ];
    facts.into_iter().flatten()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shot {
    Press(u32),
    Order(u32, u32),
}

struct Drawn {
    mover: Mover,
    /// It was drawn from no older state than this tick's.
    from: Option<Tick>,
    /// From a long starvation.
    is_recovering: bool,
}

type View = BTreeMap<NetId, Drawn>;

/// How long the server has had no input from a player.
#[derive(Default)]
struct Silence {
    ticks: u64,
    /// Until when a view may depend on states whose acknowledgements a long one lost.
    matters_until: Tick,
}

#[derive(Default)]
pub struct Ledger {
    pub tally: Tally,
    pub has_cloaks: bool,
    pub has_kill_cams: bool,
    /// What each player was ever entitled to be sent.
    pub allowed: HashSet<(ClientId, NetId, Fact)>,
    pub first_allowed: HashMap<(ClientId, NetId), Tick>,
    /// Ticks whose state of an entity a player has had on its present connection.
    pub heard: HashMap<(ClientId, NetId), Vec<Tick>>,
    /// When a player's copy of an entity is over its last starvation of more than half a second.
    recovered_at: HashMap<(ClientId, NetId), Tick>,
    /// Those whose last frame was of a kill-cam.
    pub in_kill_cam: HashSet<ClientId>,
    silences: HashMap<ClientId, Silence>,
    pub half_second: u64,
    pub letters_sent: HashMap<ClientId, u32>,
    pub orders_taken: HashMap<u32, u32>,
    /// The presses that players have made and the server has not applied.
    pub presses: HashSet<u32>,
    /// Each confirmed effect's source.
    pub thuds: HashMap<u32, NetId>,
    /// A rewind has these where they were drawn only if that is near where they were.
    predicted: HashSet<NetId>,
    /// What each player has ever owned. Its client draws that as predicted, and bends it back once it is lost.
    pub owned: HashSet<(ClientId, NetId)>,
    serial: u32,
    is_ending: bool,
    rumours: HashMap<ClientId, u32>,
    positions: HashMap<NetId, Vec<(Tick, Option<Vec2>)>>,
    views: HashMap<Shot, View>,
}

#[derive(Clone, Default)]
pub struct Shared(Arc<Mutex<Ledger>>);

impl Shared {
    pub fn lock(&self) -> MutexGuard<'_, Ledger> {
        self.0.lock().unwrap()
    }
}

impl Ledger {
    pub fn serial(&mut self) -> u32 {
        self.serial += 1;
        self.serial
    }

    pub fn send_letter(&mut self, step: &ServerStep, to: ClientId, padding: usize) {
        let sent = self.letters_sent.entry(to).or_default();
        step.send(to, Letter(to, *sent, "x".repeat(padding))).unwrap();
        *sent += 1;
    }

    pub fn take_press(&mut self, serial: u32) {
        assert!(self.presses.remove(&serial), "press {serial} was applied twice, or never made");
        self.tally.count(Check::Press, 1);
    }

    pub fn take_order(&mut self, order: &Order) {
        let taken = self.orders_taken.entry(order.connection).or_default();
        assert_eq!((order.number, &order.word), (*taken, &word(*taken)), "a command came out of turn");
        *taken += 1;
        self.tally.count(Check::Order, 1);
    }

    pub fn take_rumour(&mut self, from: ClientId, serial: u32) {
        assert!(
            self.rumours.insert(from, serial) < Some(serial),
            "an unreliable command was doubled or late"
        );
    }

    pub fn saw(&mut self, shot: Shot, seen: &Seen) {
        let shown = seen.moment().tick();
        let drawn = |(id, mover)| {
            let is_recovering = self.recovered_at.get(&(seen.player(), id)) >= Some(&shown);
            let heard = self.heard.get(&(seen.player(), id));
            let from = heard.and_then(|heard| heard.iter().copied().rfind(|tick| *tick <= shown));
            (id, Drawn { mover, from, is_recovering })
        };
        let view = seen.all().into_iter().map(drawn).collect();
        self.views.insert(shot, view);
    }

    pub fn note_silences(&mut self, step: &ServerStep) {
        for player in step.players() {
            let silence = self.silences.entry(player.id).or_default();
            silence.ticks = if player.input_guessed { silence.ticks + 1 } else { 0 };
            if silence.ticks > self.half_second {
                silence.matters_until = Tick(step.tick().0 + self.half_second);
            }
        }
    }

    /// The two sides must agree on all that lies within the player's allowance. What was sent before that
    /// counts as held, even if it was lost, or else a cheat could backdate a target.
    pub fn rebuilt(&mut self, step: &ServerStep, shot: Shot, seen: Option<Seen>) {
        let is_as_claimed = |seen: &Seen| seen.claimed() == seen.moment();
        let Some((view, seen)) = self.views.remove(&shot).zip(seen.filter(is_as_claimed)) else { return };
        let (settings, round_trip) = (step.settings(), step.player(seen.player()).unwrap().round_trip);
        let reach_ms =
            (round_trip.as_millis() as u64 + settings.rewind.allowance_ms).min(settings.rewind.history_ms);
        let horizon = Tick(step.tick().0.saturating_sub(reach_ms * settings.world.tick_rate / 1_000));
        let is_displaced =
            |id: &NetId| self.predicted.contains(id) || self.owned.contains(&(seen.player(), *id));
        let moment = seen.moment();
        let is_after_silence = moment.tick() <= self.silences[&seen.player()].matters_until;
        for (id, &Drawn { mover, from, is_recovering }) in &view {
            if is_displaced(id) {
                self.tally.excuse(Excuse::PredictedOrOwned, 1);
            } else if is_recovering {
                self.tally.excuse(Excuse::LongStarved, 1);
            } else if from < Some(horizon) {
                self.tally.excuse(Excuse::TooOld, 1);
            } else if is_after_silence && seen.get(*id) != Ok(mover) {
                self.tally.excuse(Excuse::DiffersAfterSilence, 1);
            } else {
                assert_eq!(
                    seen.get(*id),
                    Ok(mover),
                    "a rewind differs: {id:?} from {from:?} at {moment:?}, {shot:?}"
                );
                self.tally.count(Check::Rewind, 1);
            }
        }
        for (id, _) in seen.all::<Mover>().into_iter().filter(|(id, _)| !view.contains_key(id)) {
            let first = self.first_allowed[&(seen.player(), id)];
            assert!(
                first < horizon || self.predicted.contains(&id),
                "a rewind has {id:?}, which its player did not see, {shot:?}"
            );
        }
    }

    /// Notes what is about to be sent, and to whom it may go.
    pub fn note_world(&mut self, step: &ServerStep) {
        self.note_as_of(step, step.tick());
    }

    /// No system runs while the world is held still, so this stands for the sends to come.
    pub fn hold_still(&mut self, step: &ServerStep) {
        self.is_ending = true;
        self.note_as_of(step, Tick(step.tick().0 + 1));
    }

    /// A slow handshake can end while the world is held still.
    pub fn note_join(&mut self, step: &ServerStep) {
        if self.is_ending {
            self.note_world(step);
        }
    }

    fn note_as_of(&mut self, step: &ServerStep, tick: Tick) {
        let place = |entity: EntityRef| entity.get::<&Mover>().map(|mover| mover.position);
        for entity in step.world().iter() {
            let id = *entity.get::<&NetId>().unwrap();
            self.positions.entry(id).or_default().push((tick, place(entity)));
            self.predicted.extend(entity.get::<&Show>().filter(|show| **show == Show::Predicted).map(|_| id));
            for player in step.players() {
                let centre = place(step.world().entity(player.character.unwrap()).unwrap()).unwrap();
                let is_own = step.owner(entity.entity()) == Some(player.id);
                let is_visible = (place(entity).is_none_or(|it| it.distance(centre) <= RADIUS * 1.051)
                    || entity.has::<AlwaysRelevant>())
                    && entity.get::<&Room>().is_none_or(|room| player.rooms.contains(&room))
                    && entity.get::<&Cloak>().is_none_or(|it| !self.has_cloaks || it.0 != player.seat % 2);
                if is_own {
                    self.owned.insert((player.id, id));
                }
                if is_own || is_visible {
                    self.first_allowed.entry((player.id, id)).or_insert(tick);
                }
                let may_go = |fact: &Fact| match *fact {
                    Fact::Secret(_) => is_own,
                    Fact::Plan(room, _) => (is_own || is_visible) && player.rooms.contains(&Room(room)),
                    _ => is_own || is_visible,
                };
                self.allowed.extend(facts(entity).filter(may_go).map(|fact| (player.id, id, fact)));
            }
        }
    }

    pub fn check_position(&mut self, player: ClientId, id: NetId, shown: Tick, (tick, heard): (Tick, Mover)) {
        let ticks = self.heard.entry((player, id)).or_default();
        if ticks.last() == Some(&tick) {
            return;
        }
        // What came during a kill-cam may have been starved unseen.
        let came = self.first_allowed.get(&(player, id)).filter(|_| self.in_kill_cam.contains(&player));
        if ticks.last().or(came).is_some_and(|last| last.0 + self.half_second < shown.0) {
            self.recovered_at.insert((player, id), Tick(shown.0 + self.half_second));
        }
        ticks.push(tick);
        let had = self.positions[&id].iter().rfind(|it| it.0 <= tick).and_then(|it| it.1);
        assert!(
            had.is_some_and(|had| had.abs_diff_eq(heard.position, 0.0051)),
            "a position that the server never had: {id:?} at {tick:?} was {had:?}, not {heard:?}"
        );
    }
}
