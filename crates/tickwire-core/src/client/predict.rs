//! Steps the predicted entities ahead of the server, and replays them when it disagrees.

use super::effects::Effects;
use super::events::News;
use super::notebook::Notebook;
use super::snapshot::Snapshot;
use super::stats::ClientStats;
use super::store::{Known, State, Store};
use crate::deliveries::Passage;
use crate::explain::{Actor, Still};
use crate::game::{Context, Requests, Rules, Scene, System};
use crate::protocol::input::Entry;
use crate::{ClientStep, Owner, Seen, Step};
use hecs::Entity;
use std::collections::VecDeque;
use tickwire_wire::{NetId, same};

/// What a step reads and writes beyond the predicted world.
pub struct Surroundings<'a> {
    pub rules: &'a Rules,
    pub inputs: &'a VecDeque<Entry>,
    pub effects: &'a mut Effects,
    pub news: &'a mut News,
    pub stats: &'a mut ClientStats,
    pub notebook: Option<&'a mut Notebook>,
    pub tick_rate: u64,
    pub paused: bool,
    pub characters: &'a super::character::CharacterChanges,
    /// As the view has it.
    pub character: Option<NetId>,
}

#[derive(Default)]
pub struct Predictor {
    pub scene: Scene,
    /// The `nearby` components of everything else, as last heard.
    heard: Scene,
    /// One for each tick from the last that the server confirmed. The last is the present.
    pub snapshots: VecDeque<Snapshot>,
    /// The server's newest word, and its send.
    authority: Snapshot,
    pub confirmed: u64,
    /// The last send that told of a late input.
    pub last_late: u64,
    /// The present before and after each of this frame's rollbacks, for the view to bend by.
    pub corrections: Vec<(Snapshot, Snapshot)>,
    /// Each predicted spawn and its tick, until the store has noted it.
    spawned: Vec<(NetId, u64)>,
    shadows: Vec<NetId>,
    spare: Vec<Snapshot>,
    lanes: Vec<i32>,
}

impl Predictor {
    /// The last tick predicted, once there has been a state to start from.
    pub fn tick(&self) -> Option<u64> {
        self.snapshots.back().map(|snapshot| snapshot.tick)
    }

    pub fn confirmed_tick(&self) -> u64 {
        self.authority.tick
    }

    /// A character's entity, if it is predicted as the player's own.
    pub fn owned(&self, character: Option<NetId>) -> Option<Entity> {
        self.scene.entity(character?).filter(|entity| self.scene.world.satisfies::<&Owner>(*entity))
    }

    /// Takes in what has changed among the components that are read but not predicted.
    pub fn listen(&mut self, rules: &Rules, store: &mut Store) {
        while let Some(index) = store.touched.pop() {
            store.known(index).touched = false;
            let Some(known) = &store.entries[index] else { continue };
            if let Some(entity) = self.scene.entity(known.id) {
                self.refresh(rules, store, entity, known.id);
            }
            let is_predicted = known.private_live().is_some_and(|state| state.shape.has(rules.simulated));
            let state =
                known.shared.live().filter(|state| !is_predicted && !(state.shape & rules.nearby).is_empty());
            match state {
                None if known.heard.is_none() => {}
                None => self.heard.despawn(known.id),
                Some(state) => self.hear(rules, store, known, state),
            }
            let heard = state.map(|state| state.from);
            store.known(index).heard = heard;
        }
    }

    fn hear(&mut self, rules: &Rules, store: &Store, known: &Known, state: &State) {
        let entity = self.heard.entity_or_spawn(known.id);
        let earlier = known
            .shared
            .begun_at(known.heard)
            .filter(|it| it.shape == state.shape && known.private.is_none() && !known.forecast.taken);
        for (component, replica) in rules.nearby.iter().map(|at| (at, &rules.replicas[at])) {
            let lanes = || store.shared.place(state.shape, component);
            let is_same = |earlier: &State| {
                !state.shape.has(component) || same(&earlier.row[lanes()], &state.row[lanes()])
            };
            if rules.rich.has(component) || !earlier.is_some_and(is_same) {
                match store.last_heard(rules, known, component, &mut self.lanes) {
                    true => replica.write(&mut self.heard.world, entity, &self.lanes),
                    false => replica.remove(&mut self.heard.world, entity),
                }
            }
        }
    }

    fn refresh(&mut self, rules: &Rules, store: &Store, entity: Entity, id: NetId) {
        // A shadow keeps what it was spawned with until the server speaks of it.
        let Some(known) = store.get(id).filter(|known| known.private_live().is_some()) else { return };
        for (component, replica) in
            rules.replicas.iter().enumerate().filter(|(_, replica)| !replica.is_stepped())
        {
            if store.last_heard(rules, known, component, &mut self.lanes) {
                if component == rules.input {
                    rules.presses.iter().for_each(|lane| self.lanes[*lane] = 0);
                }
                replica.write(&mut self.scene.world, entity, &self.lanes);
            } else if replica.own || known.shared.live().is_some() {
                replica.remove(&mut self.scene.world, entity);
            }
        }
    }

    /// Compares the newest whole state that prediction has reached, and replays on a difference.
    /// With `leap`, or before the first state, it starts afresh from the newest even if that lies ahead.
    pub fn reconcile(&mut self, store: &mut Store, around: &mut Surroundings<'_>, leap: bool) {
        let (rules, present) = (around.rules, self.tick());
        let reached = present.filter(|_| !leap).map_or(u64::MAX, |tick| store.cadence.send_by(tick));
        let Some(&send) = store.whole.range(..=reached).next_back() else { return };
        store.whole.retain(|later| *later > send);
        if present.is_some() && send <= self.confirmed {
            return;
        }
        // A paused server takes no claims, so its word stands.
        let claimant = around.characters.at(send, around.character).filter(|_| !around.paused);
        self.authority.hear(rules, store, send, claimant);
        let was_late = self.last_late > std::mem::replace(&mut self.confirmed, send);
        self.settle_shadows(store, around.news, around.stats);
        let tick = self.authority.tick;
        if let Some(predicted) = self.snapshots.iter().find(|snapshot| snapshot.tick == tick) {
            // Where nothing was predicted, as before a character arrives, nothing was mispredicted.
            let counts = u64::from(!predicted.members.is_empty());
            around.stats.checks += counts;
            if self.authority.agrees(rules, predicted) {
                around.notebook.iter_mut().for_each(|notebook| _ = notebook.trace.take_until(tick));
                // The view blends from the tick before the present, so that one stays.
                while self.snapshots.len() > 2 && self.snapshots[0].tick < tick {
                    self.spare.extend(self.snapshots.pop_front());
                }
                return;
            }
            around.stats.rollbacks += counts;
            if let Some(notebook) = around.notebook.as_mut().filter(|_| counts > 0) {
                let sides = [predicted, &self.authority].map(|side| side.still(rules));
                notebook.rolled_back(tick, sides, was_late, claimant, around.tick_rate);
            }
        }
        around.notebook.iter_mut().for_each(|notebook| notebook.trace.stages.clear());
        let before = self.snapshots.pop_back();
        self.spare.extend(self.snapshots.drain(..));
        self.load(rules, store);
        self.remember(rules, tick);
        around.effects.begin_replay(tick);
        for _ in tick..present.unwrap_or(0) {
            self.step(around, true, None);
            around.stats.steps_replayed += 1;
        }
        self.corrections
            .extend(before.filter(|before| before.tick >= tick).zip(self.snapshots.back().cloned()));
    }

    /// Sets the predicted world to the server's word.
    fn load(&mut self, rules: &Rules, store: &Store) {
        let authority = std::mem::take(&mut self.authority);
        let ids = self.scene.world.query_mut::<&NetId>().into_iter().copied();
        for id in ids.filter(|id| authority.member(*id).is_none()).collect::<Vec<_>>() {
            self.scene.despawn(id);
        }
        for member in &authority.members {
            let entity = self.scene.entity_or_spawn(member.id);
            self.refresh(rules, store, entity, member.id);
            for (component, replica) in rules.stepped.iter().map(|at| (at, &rules.replicas[at])) {
                self.lanes.clear();
                let is_ours =
                    member.claimed.has(component) && replica.read(&self.scene.world, entity, &mut self.lanes);
                match authority.lanes(rules, member, component) {
                    Some(lanes) if is_ours && !replica.schema.is_cut(lanes, &self.lanes) => {}
                    Some(lanes) => replica.write(&mut self.scene.world, entity, lanes),
                    None => replica.remove(&mut self.scene.world, entity),
                }
            }
        }
        self.authority = authority;
    }

    /// Notes new shadows in the store, and answers for those whose tick the server has reached.
    pub fn settle_shadows(&mut self, store: &mut Store, news: &mut News, stats: &mut ClientStats) {
        for (id, tick) in self.spawned.drain(..) {
            let index = store.open(id);
            let known = store.known(index);
            if !std::mem::replace(&mut known.forecast.taken, true) {
                known.forecast.shadow = Some(tick);
                self.shadows.push(id);
                stats.shadows_spawned += 1;
                news.log.note(|| Passage::Shadow(tick));
            }
        }
        for member in &self.authority.members {
            let index = store.open(member.id);
            let forecast = &mut store.known(index).forecast;
            (forecast.taken, forecast.confirmed) = (true, self.confirmed);
        }
        self.shadows.retain(|id| {
            let index = store.open(*id);
            let forecast = &mut store.known(index).forecast;
            if let Some(born) = forecast.shadow.take_if(|born| *born <= self.authority.tick) {
                let is_matched = forecast.confirmed == self.confirmed;
                news.log.note(|| Passage::ShadowAnswered { born, is_matched });
                *if is_matched { &mut stats.shadows_matched } else { &mut stats.shadows_expired } += 1;
            }
            forecast.shadow.is_some()
        });
    }

    fn remember(&mut self, rules: &Rules, tick: u64) {
        let mut snapshot = self.spare.pop().unwrap_or_default();
        snapshot.take(rules, &self.scene, tick);
        // A server that sends no whole state is not followed for ever.
        if self.snapshots.len() > 2_048 {
            self.snapshots.pop_front();
        }
        self.snapshots.push_back(snapshot);
    }

    /// Runs the next tick. Client systems run only if given what they need.
    pub fn step(
        &mut self,
        around: &mut Surroundings<'_>,
        replaying: bool,
        local: Option<(&Seen<'_>, &dyn Requests)>,
    ) {
        let (rules, tick) = (around.rules, self.tick().unwrap_or(0) + 1);
        let entry =
            around.inputs.binary_search_by_key(&tick, |entry| entry.tick).ok().map(|at| &around.inputs[at]);
        let input = &rules.replicas[rules.input];
        entry.map_or(&rules.neutral_input, |entry| &entry.input).clone_into(&mut self.lanes);
        // The server rounds what it was sent once more, which can tip a quaternion that sits on a tie.
        input.schema.settle(&mut self.lanes);
        for entity in self
            .scene
            .world
            .query_mut::<Entity>()
            .with::<&Owner>()
            .into_iter()
            .collect::<smallvec::SmallVec<[_; 8]>>()
        {
            input.overwrite(&mut self.scene.world, entity, &self.lanes);
        }
        self.scene.begin_tick();
        around.notebook.iter_mut().for_each(|notebook| notebook.begin_tick(rules, &self.scene, tick));
        for (place, system) in (1..).zip(&rules.systems).filter(|_| !around.paused) {
            let witness = around.notebook.as_ref().map(|notebook| &notebook.trace as _);
            let context = Context {
                heard: Some(&self.heard),
                replaying,
                witness,
                ..rules.context(&self.scene, tick, around.tick_rate)
            };
            let actor = match (system, local) {
                (System::Predicted(name, system), _) => {
                    system(&Step { context, name, is_predicted: true });
                    (if replaying { Actor::Replayed } else { Actor::Predicted }, name)
                }
                (System::Client(name, system), Some((seen, requests))) => {
                    system(&ClientStep { step: Step { context, name, is_predicted: false }, seen, requests });
                    (Actor::Client, name)
                }
                _ => continue,
            };
            self.scene.commit(|id| self.spawned.push((id, tick)));
            if let Some(notebook) = &mut around.notebook {
                let effects = self.scene.pending.get_mut().effects.iter().map(|it| it.0.clone()).collect();
                notebook.trace.push((tick, place), actor, Still::of_scene(rules, &self.scene), effects);
            }
            for (effect, ..) in self.scene.pending.get_mut().effects.drain(..) {
                if matches!(system, System::Client(..)) {
                    around.news.effects.push(effect);
                } else if !rules.channels[effect.channel].confirmed_only {
                    around.effects.predict(rules, effect, around.news, around.stats);
                }
            }
        }
        self.remember(rules, tick);
    }
}
