//! The predicted entities at one tick, as exact lanes.

use super::store::Store;
use crate::explain::Still;
use crate::game::{Rules, Scene, Shape};
use hecs::Entity;
use tickwire_wire::NetId;

#[derive(Clone, Copy)]
pub struct Member {
    pub id: NetId,
    /// Its predicted and claimed components.
    pub shape: Shape,
    /// Those that this client claims, and so is the judge of.
    pub claimed: Shape,
    start: usize,
}

#[derive(Clone, Default)]
pub struct Snapshot {
    pub tick: u64,
    /// In order of id.
    pub members: Vec<Member>,
    lanes: Vec<i32>,
}

impl Snapshot {
    /// Refills it from what prediction has made.
    pub fn take(&mut self, rules: &Rules, scene: &Scene, tick: u64) {
        self.tick = tick;
        self.members.clear();
        self.lanes.clear();
        for (entity, id) in &mut scene.world.query::<(Entity, &NetId)>() {
            let (start, lanes) = (self.lanes.len(), &mut self.lanes);
            let shape = rules
                .stepped
                .iter()
                .filter(|at| rules.replicas[*at].read(&scene.world, entity, lanes))
                .collect();
            self.members.push(Member { id: *id, shape, claimed: Shape::EMPTY, start });
        }
        self.members.sort_unstable_by_key(|member| member.id);
    }

    /// Refills it from the server's word at a send whose private feed is whole. The client is the judge of
    /// the claimed components of `claimant`.
    pub fn hear(&mut self, rules: &Rules, store: &Store, send: u64, claimant: Option<NetId>) {
        self.tick = store.cadence.tick_of(send);
        self.members.clear();
        self.lanes.clear();
        for known in store.with_private.iter().filter_map(|id| store.get(*id)) {
            let [foreseen, owned] = [false, true].map(|owned| known.private_track(owned)?.at(send));
            if let Some(state) = owned.or(foreseen).filter(|state| state.shape.has(rules.simulated)) {
                let (shape, start) = (state.shape & rules.stepped, self.lanes.len());
                shape
                    .iter()
                    .for_each(|at| self.lanes.extend(&state.row[store.private.place(state.shape, at)]));
                let claimed =
                    if owned.is_some() && claimant == Some(known.id) { rules.claimed } else { Shape::EMPTY };
                self.members.push(Member { id: known.id, shape, claimed, start });
            }
        }
    }

    pub fn member(&self, id: NetId) -> Option<&Member> {
        self.members.binary_search_by_key(&id, |member| member.id).ok().map(|at| &self.members[at])
    }

    pub fn lanes(&self, rules: &Rules, member: &Member, component: usize) -> Option<&[i32]> {
        let width = |component: usize| rules.replicas[component].schema.lanes;
        let before: usize = member.shape.iter().take_while(|earlier| *earlier < component).map(width).sum();
        member.shape.has(component).then(|| &self.lanes[member.start + before..][..width(component)])
    }

    /// Whether a prediction is near enough to this, the server's word, to stand.
    pub fn agrees(&self, rules: &Rules, predicted: &Self) -> bool {
        let agrees = |(theirs, ours): (&Member, &Member)| {
            let is_same = |component: usize| {
                let schema = &rules.replicas[component].schema;
                match (self.lanes(rules, theirs, component), predicted.lanes(rules, ours, component)) {
                    (Some(a), Some(b)) if theirs.claimed.has(component) => !schema.is_cut(a, b),
                    (Some(a), Some(b)) => a == b || schema.first_difference(a, b).is_none(),
                    _ => false,
                }
            };
            theirs.id == ours.id && (theirs.shape | ours.shape).iter().all(is_same)
        };
        self.members.len() == predicted.members.len()
            && self.members.iter().zip(&predicted.members).all(agrees)
    }

    pub fn still(&self, rules: &Rules) -> Still {
        let mut still = Still::default();
        for member in &self.members {
            member.shape.iter().for_each(|at| still.set((member.id, at), self.lanes(rules, member, at)));
            still.set((member.id, rules.simulated), Some(&[]));
        }
        still
    }
}
