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

    /// 0 for an own body, and 1 for one that is heard of.
    fn world(self) -> usize {
        self.0 as usize % 2
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub id: NetId,
    pub body: RigidBody,
    /// Its place in its world's list of `Scanned`.
    place: usize,
    /// Whether a step has anything to do for it.
    is_active: bool,
    pub slot: Slot,
    /// `None` on a client that has only heard of it.
    pub entity: Option<Entity>,
    /// All that it may touch in this tick.
    pub bounds: Aabb,
    leaf: Aabb,
}

/// A body as the last scan met it. These lie in the order of a scan, so that one at rest is passed over in the cache.
#[derive(Clone, Copy)]
struct Scanned {
    entity: Entity,
    body: RigidBody,
    /// Whether its entry is the same, and a step has nothing to do for it.
    is_resting: bool,
}

#[derive(Default)]
pub(super) struct BodyIndex {
    physics: Option<Physics>,
    dt: f32,
    entries: Vec<Option<Entry>>,
    count: usize,
    /// This side's own bodies, and those that it has heard of.
    scanned: [Vec<Scanned>; 2],
    has_scanned: bool,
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
        self.active.clear();
        let mut met = self.scan_world(physics, own, true);
        match heard {
            Some(heard) => met += self.scan_world(physics, heard, false),
            None => self.scanned[1].clear(),
        }
        self.has_scanned = true;
        if met < self.count {
            let gone = self.entries.iter().flatten().filter(|entry| !self.is_scanned(entry));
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

    fn is_scanned(&self, entry: &Entry) -> bool {
        let scanned = self.scanned[entry.slot.world()].get(entry.place);
        scanned.is_some_and(|it| it.entity.id() == entry.slot.0 / 2 && it.body.is_sound())
    }

    /// Returns how many sound bodies it met.
    fn scan_world(&mut self, physics: &Physics, world: &World, is_own: bool) -> usize {
        let mut scanned = std::mem::take(&mut self.scanned[usize::from(!is_own)]);
        let mut count = 0;
        let mut unsound = 0;
        for (place, (entity, id, body)) in world.query::<(Entity, &NetId, &RigidBody)>().iter().enumerate() {
            count += 1;
            if scanned.get(place).is_some_and(|it| it.is_resting && it.entity == entity && it.body == *body) {
                continue;
            }
            let slot = if is_own { Slot::own(entity) } else { Slot::heard(entity) };
            let mut is_resting = false;
            if body.is_sound() {
                self.take_in(physics, slot, (*id, is_own.then_some(entity)), body);
                if let Some(entry) = &mut self.entries[slot.0 as usize] {
                    entry.place = place;
                    is_resting = !entry.is_active;
                    self.active.extend(entry.is_active.then_some(slot));
                }
            } else {
                unsound += 1;
            }
            let met = Scanned { entity, body: *body, is_resting };
            match scanned.get_mut(place) {
                Some(earlier) => *earlier = met,
                None => scanned.push(met),
            }
        }
        scanned.truncate(count);
        self.scanned[usize::from(!is_own)] = scanned;
        count - unsound
    }

    fn take_in(
        &mut self,
        physics: &Physics,
        slot: Slot,
        (id, entity): (NetId, Option<Entity>),
        body: &RigidBody,
    ) {
        let earlier = self.get(slot).filter(|entry| entry.id == id && entry.entity == entity);
        if earlier.is_some_and(|entry| entry.body == *body) {
            return;
        }
        let place = |it: &RigidBody| (it.kind, it.position, it.rotation, it.is_carried());
        let is_moved = earlier.is_none_or(|entry| place(&entry.body) != place(body));
        // Bodies that are spawned asleep are to stay so.
        let disturbs = earlier.is_some() || physics.def(body.kind).motion != Motion::Dynamic;
        if is_moved {
            self.note_disturbance(physics, slot);
        }
        self.insert(physics, slot, (id, entity), *body);
        if is_moved && disturbs && self.has_scanned {
            self.note_disturbance(physics, slot);
        }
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
        mut body: RigidBody,
    ) {
        let def = physics.def(body.kind);
        if def.motion == Motion::Fixed && !body.is_carried() {
            // It stays where it is, so it must not carry what stands on it.
            body.velocity = Default::default();
            body.spin = Default::default();
        }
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
        let place = self.get(slot).map_or(0, |entry| entry.place);
        let entry = Entry { id, body, place, is_active, slot, entity, bounds, leaf };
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
        if let Some(&Entry { id, entity, place, .. }) = self.get(slot).filter(|_| body.is_sound()) {
            self.scanned[slot.world()][place].is_resting = false;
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
