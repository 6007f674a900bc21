//! The predicted entities at one tick, as exact lanes.

use crate::base::{SendNumber, Tick};
use crate::client::receive::StateStore;
use crate::game::Rules;
use crate::instrumentation::WorldSample;
use crate::model::{ComponentSet, Owner, Scene};
use hecs::{Entity, Satisfies};
use tickwire_wire::NetId;

#[derive(Clone, Copy)]
pub struct Member {
    pub id: NetId,
    /// Its predicted and claimed components.
    pub archetype: ComponentSet,
    /// Those that this client claims, and so is the judge of.
    pub claimed: ComponentSet,
    pub is_owned: bool,
    start: usize,
}

#[derive(Clone, Default)]
pub struct PredictedSnapshot {
    pub tick: Tick,
    /// In order of id.
    pub members: Vec<Member>,
    /// A rich value's follow their count.
    lanes: Vec<i32>,
}

impl PredictedSnapshot {
    /// Keeps the lanes that `read` appends, if it finds any.
    fn add(&mut self, rules: &Rules, component: usize, read: impl FnOnce(&mut Vec<i32>) -> bool) -> bool {
        let start = self.lanes.len();
        let is_found = read(&mut self.lanes);
        if is_found && rules.rich.has(component) {
            self.lanes.insert(start, (self.lanes.len() - start) as i32);
        }
        is_found
    }

    /// Refills it from what prediction has made.
    pub fn take(&mut self, rules: &Rules, scene: &Scene, tick: Tick) {
        self.tick = tick;
        self.members.clear();
        self.lanes.clear();
        for (entity, id, is_owned) in &mut scene.world.query::<(Entity, &NetId, Satisfies<&Owner>)>() {
            let start = self.lanes.len();
            let mut archetype = ComponentSet::EMPTY;
            for component in rules.stepped.iter() {
                if self.add(rules, component, |lanes| {
                    rules.components[component].read(&scene.world, entity, lanes)
                }) {
                    archetype = archetype.with(component);
                }
            }
            self.members.push(Member { id: *id, archetype, claimed: ComponentSet::EMPTY, is_owned, start });
        }
        self.members.sort_by_cached_key(|member| member.id);
    }

    /// Refills it from the server's state at a send whose private feed is whole. The client is the judge of
    /// the claimed components of `claimant`.
    pub fn load_from_server(
        &mut self,
        rules: &Rules,
        store: &StateStore,
        send: SendNumber,
        claimant: Option<NetId>,
    ) {
        self.tick = store.cadence.tick_of(send);
        self.members.clear();
        self.lanes.clear();
        for remote in store.with_private.iter().filter_map(|id| store.get(*id)) {
            let Some((state, is_owned)) = remote.simulated_at(rules, send) else { continue };
            let start = self.lanes.len();
            let mut archetype = ComponentSet::EMPTY;
            for component in (state.archetype & rules.stepped).iter() {
                let value = if rules.rich.has(component) {
                    remote.rich_at(component, self.tick)
                } else {
                    Some(&state.row[store.private.place(state.archetype, component)])
                };
                if self.add(rules, component, |lanes| value.map(|value| lanes.extend(value)).is_some()) {
                    archetype = archetype.with(component);
                }
            }
            let claimed =
                if is_owned && claimant == Some(remote.id) { rules.claimed } else { ComponentSet::EMPTY };
            self.members.push(Member { id: remote.id, archetype, claimed, is_owned, start });
        }
    }

    pub fn member(&self, id: NetId) -> Option<&Member> {
        self.members.binary_search_by_key(&id, |member| member.id).ok().map(|at| &self.members[at])
    }

    pub fn lanes(&self, rules: &Rules, member: &Member, component: usize) -> Option<&[i32]> {
        let mut rest = &self.lanes[member.start..];
        for held in member.archetype.iter().take_while(|held| *held <= component) {
            let is_rich = rules.rich.has(held);
            let width =
                if is_rich { *rest.split_off_first()? as usize } else { rules.components[held].schema.lanes };
            let lanes = rest.split_off(..width);
            if held == component {
                return lanes;
            }
        }
        None
    }

    /// Whether a prediction is near enough to this, the server's state, to stand.
    pub fn agrees(&self, rules: &Rules, predicted: &Self) -> bool {
        let mut pairs = self.members.iter().zip(&predicted.members);
        self.members.len() == predicted.members.len()
            && pairs.all(|(theirs, ours)| self.member_agrees(rules, theirs, predicted, ours))
    }

    /// The same, leaving aside the entities that the server has just assigned to this client, or taken back.
    pub fn agrees_but_for_handovers(&self, rules: &Rules, predicted: &Self) -> bool {
        let is_assigned =
            |member: &Member| !member.is_owned && !(member.archetype & rules.assignable).is_empty();
        let agrees = |theirs: &Member| match predicted.member(theirs.id) {
            Some(ours) => self.member_agrees(rules, theirs, predicted, ours),
            None => is_assigned(theirs),
        };
        self.members.iter().all(agrees)
            && predicted.members.iter().all(|ours| is_assigned(ours) || self.member(ours.id).is_some())
    }

    fn member_agrees(&self, rules: &Rules, theirs: &Member, predicted: &Self, ours: &Member) -> bool {
        let is_same = |component: usize| {
            let schema = &rules.components[component].schema;
            match (self.lanes(rules, theirs, component), predicted.lanes(rules, ours, component)) {
                (Some(a), Some(b)) if theirs.claimed.has(component) => !schema.is_cut(a, b),
                // A rich value comes rounded.
                (Some(a), Some(b)) if rules.rich.has(component) => a == b || schema.arrives_as(b, a),
                (Some(a), Some(b)) => a == b || schema.first_difference(a, b).is_none(),
                _ => false,
            }
        };
        theirs.id == ours.id && (theirs.archetype | ours.archetype).iter().all(is_same)
    }

    pub fn sample(&self, rules: &Rules) -> WorldSample {
        let mut sample = WorldSample::default();
        for member in &self.members {
            for at in member.archetype.iter() {
                sample.set((member.id, at), self.lanes(rules, member, at));
            }
            sample.set((member.id, rules.simulated), Some(&[]));
        }
        sample
    }
}
