//! Where every body is, kept from step to step so that one at rest costs only a comparison.
//!
//! It is only a cache: what a search finds depends on the components alone, and never on the tree's history.

use super::body::RigidBody;
use super::definition::Motion;
use super::parry::bounding_volume::{Aabb, BoundingVolume};
use super::parry::partitioning::{Bvh, BvhBuildStrategy};
use super::physics::Physics;
use hecs::{Entity, World};
use tickwire_core::Step;
use tickwire_core::physics_access::worlds;
use tickwire_wire::NetId;

/// A moving body's leaf has this much room, so that it seldom touches the tree.
const LEAF_ROOM: f32 = 0.5;

/// A body's place in the index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Slot(u32);

impl Slot {
    pub fn own(entity: Entity) -> Self {
        Self(entity.id() * 2)
    }

    fn heard(entity: Entity) -> Self {
        Self(entity.id() * 2 + 1)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub id: NetId,
    pub body: RigidBody,
    /// The scan that last met it.
    scan: u32,
    /// Whether a step has anything to do for it.
    is_active: bool,
    pub slot: Slot,
    /// `None` on a client that has only heard of it.
    pub entity: Option<Entity>,
    /// All that it may touch in this tick.
    pub bounds: Aabb,
    leaf: Aabb,
}

#[derive(Default)]
pub(super) struct BodyIndex {
    physics: Option<Physics>,
    dt: f32,
    entries: Vec<Option<Entry>>,
    count: usize,
    scan: u32,
    tree: Bvh,
    /// Leaves that are yet to be put right, and how many have been since the tree was built.
    stale: Vec<Slot>,
    edits: usize,
    /// This side's own bodies that a step has anything to do for, as of the last scan, in order of `NetId`.
    pub active: Vec<Slot>,
    /// On the server: where the game has taken a body from, or put one, since the upkeep last woke what is there.
    pub disturbed: Vec<Aabb>,
}

impl BodyIndex {
    /// Takes in whatever has changed in the step's worlds.
    pub fn refresh(&mut self, physics: &Physics, step: &Step<'_>) {
        if !self.physics.as_ref().is_some_and(|earlier| earlier.is_same(physics)) || self.dt != step.dt() {
            *self = Self { physics: Some(physics.clone()), dt: step.dt(), ..Self::default() };
        }
        let (own, heard) = worlds(step);
        self.scan = self.scan.wrapping_add(1);
        self.active.clear();
        let mut met = self.scan_world(physics, own, true);
        met += heard.map_or(0, |heard| self.scan_world(physics, heard, false));
        if met < self.count {
            let gone = self.entries.iter().flatten().filter(|entry| entry.scan != self.scan);
            for slot in gone.map(|entry| entry.slot).collect::<Vec<_>>() {
                self.note_disturbance(physics, slot);
                self.remove(slot);
            }
        }
        if heard.is_some() {
            self.disturbed.clear();
        }
        let entries = &self.entries;
        self.active.sort_unstable_by_key(|slot| entries[slot.0 as usize].as_ref().map(|entry| entry.id));
        self.update_tree();
    }

    /// Returns how many bodies it met.
    fn scan_world(&mut self, physics: &Physics, world: &World, is_own: bool) -> usize {
        let mut met = 0;
        for (entity, id, body) in &mut world.query::<(Entity, &NetId, &RigidBody)>() {
            let slot = if is_own { Slot::own(entity) } else { Slot::heard(entity) };
            let own_entity = is_own.then_some(entity);
            let earlier = self.get(slot).filter(|entry| entry.id == *id && entry.entity == own_entity);
            if earlier.is_none_or(|entry| entry.body != *body) {
                if !body.is_sound() {
                    continue;
                }
                let place = |it: &RigidBody| (it.kind, it.position, it.rotation, it.is_carried());
                let is_moved = earlier.is_none_or(|entry| place(&entry.body) != place(body));
                // Bodies that are spawned asleep are to stay so.
                let disturbs = earlier.is_some() || physics.def(body.kind).motion != Motion::Dynamic;
                if is_moved {
                    self.note_disturbance(physics, slot);
                }
                self.insert(physics, slot, (*id, own_entity), *body);
                if is_moved && disturbs && self.scan > 1 {
                    self.note_disturbance(physics, slot);
                }
            }
            if let Some(entry) = &mut self.entries[slot.0 as usize] {
                met += 1;
                entry.scan = self.scan;
                if entry.is_active {
                    self.active.push(slot);
                }
            }
        }
        met
    }

    fn note_disturbance(&mut self, physics: &Physics, slot: Slot) {
        if let Some(entry) = self.get(slot)
            && !entry.body.is_carried()
            && !matches!(physics.def(entry.body.kind).motion, Motion::Sensor | Motion::Character)
        {
            self.disturbed.push(entry.bounds);
        }
    }

    fn insert(
        &mut self,
        physics: &Physics,
        slot: Slot,
        (id, entity): (NetId, Option<Entity>),
        body: RigidBody,
    ) {
        let def = physics.def(body.kind);
        let bounds = def.bounds_of(&body, self.dt);
        let is_busy = match def.motion {
            Motion::Dynamic => !body.is_asleep(),
            Motion::Kinematic => body.is_moving(),
            Motion::Fixed => false,
            Motion::Sensor | Motion::Character => true,
        };
        let kept_leaf = self.get(slot).map(|entry| entry.leaf).filter(|leaf| leaf.contains(&bounds));
        let leaf = kept_leaf.unwrap_or_else(|| {
            self.stale.push(slot);
            bounds.loosened(if is_busy { LEAF_ROOM } else { 0.0 })
        });
        let is_active = entity.is_some() && (is_busy || body.is_carried());
        let entry = Entry { id, body, scan: self.scan, is_active, slot, entity, bounds, leaf };
        self.entries.resize(self.entries.len().max(slot.0 as usize + 1), None);
        self.count += usize::from(self.entries[slot.0 as usize].replace(entry).is_none());
    }

    fn remove(&mut self, slot: Slot) {
        self.entries[slot.0 as usize] = None;
        self.count -= 1;
        self.stale.push(slot);
    }

    fn update_tree(&mut self) {
        self.edits += self.stale.len();
        let is_worn = self.stale.len() > 16 + self.count / 2 || self.edits > 256 + self.count * 4;
        // parry builds a tree of one or two leaves only if they are numbered from 0.
        if is_worn && self.count > 2 {
            let leaves = self.entries.iter().flatten().map(|entry| (entry.slot.0 as usize, entry.leaf));
            self.tree = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
            self.stale.clear();
            self.edits = 0;
        }
        for slot in self.stale.drain(..) {
            self.tree.remove(slot.0);
            if let Some(entry) = &self.entries[slot.0 as usize] {
                self.tree.insert(entry.leaf, slot.0);
            }
        }
    }

    /// Takes in a move that the physics has made. One that is not sound is left for the next scan.
    pub fn update(&mut self, physics: &Physics, slot: Slot, body: RigidBody) {
        if let Some(&Entry { id, entity, .. }) = self.get(slot).filter(|_| body.is_sound()) {
            self.insert(physics, slot, (id, entity), body);
            self.update_tree();
        }
    }

    pub fn get(&self, slot: Slot) -> Option<&Entry> {
        self.entries.get(slot.0 as usize)?.as_ref()
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().flatten()
    }

    /// Those whose bounds pass a test, in no set order.
    pub fn search<'a>(&'a self, test: impl Fn(&Aabb) -> bool + Copy + 'a) -> impl Iterator<Item = &'a Entry> {
        let leaves = self.tree.leaves(move |node| test(&node.aabb()));
        leaves.filter_map(|leaf| self.get(Slot(leaf))).filter(move |entry| test(&entry.bounds))
    }
}
