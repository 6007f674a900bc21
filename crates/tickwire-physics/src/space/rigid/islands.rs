//! Groups the dynamic bodies that may touch in this tick. Each group is solved alone, so that a client which has all
//! of one gets the server's result, whatever else it lacks.

use super::body::RigidBody;
use super::definition::Motion;
use super::index::Entry;
use super::joint::Joint;
use super::scenery::Scenery;
use super::walking;
use rustc_hash::{FxHashMap, FxHashSet};
use tickwire_core::Step;
use tickwire_wire::NetId;

/// Every joint of a step's own bodies.
#[derive(Default)]
pub(super) struct Joints {
    by_holder: FxHashMap<NetId, Joint>,
    /// Each body that a joint ties to another, and those others.
    partners: FxHashMap<NetId, Vec<NetId>>,
}

impl Joints {
    /// It also wakes the bodies that a motor drives.
    pub fn gather(step: &Step<'_>) -> Self {
        let mut joints = Self::default();
        for (id, joint, body) in &mut step.query::<(&NetId, &Joint, &mut RigidBody)>() {
            if !joint.is_sound() || joint.other == Some(*id) {
                continue;
            }
            if joint.is_driving() {
                body.wake();
            }
            joints.by_holder.insert(*id, *joint);
            if let Some(other) = joint.other {
                joints.partners.entry(*id).or_default().push(other);
                joints.partners.entry(other).or_default().push(*id);
            }
        }
        joints
    }

    pub fn held_by(&self, id: NetId) -> Option<Joint> {
        self.by_holder.get(&id).copied()
    }

    pub fn partners_of(&self, id: NetId) -> &[NetId] {
        self.partners.get(&id).map_or(&[], |partners| partners)
    }
}

/// Whether this side moves a body by solving for it.
pub(super) fn is_solved(scenery: &Scenery<'_>, entry: &Entry) -> bool {
    entry.entity.is_some() && scenery.def(entry).motion == Motion::Dynamic && !entry.body.is_carried()
}

/// Each island's dynamic bodies, with all else that they may touch, in order of `NetId`.
pub(super) fn find<'a>(scenery: &'a Scenery<'_>, joints: &Joints) -> Vec<Vec<&'a Entry>> {
    let neighbours = |entry: &Entry| {
        let partners = joints.partners_of(entry.id).iter().filter_map(|id| scenery.find(*id));
        scenery.obstacles(entry, &entry.bounds).into_iter().chain(partners).collect::<Vec<_>>()
    };
    let mut seeds = Vec::new();
    for entry in scenery.active().filter(|entry| !entry.body.is_carried()) {
        match scenery.def(entry).motion {
            Motion::Dynamic => seeds.push(entry),
            Motion::Kinematic => seeds.extend(neighbours(entry)),
            Motion::Character => {
                seeds.extend(walking::pushed_by(scenery, entry));
                let partners = joints.partners_of(entry.id).iter().filter(|_| entry.body.is_moving());
                seeds.extend(partners.filter_map(|id| scenery.find(*id)));
            }
            Motion::Fixed | Motion::Sensor => {}
        }
    }
    let mut grouped = FxHashSet::default();
    let mut islands = Vec::new();
    for seed in seeds {
        let mut island = Vec::new();
        let mut waiting = vec![seed];
        while let Some(entry) = waiting.pop() {
            if !is_solved(scenery, entry) {
                island.push(entry);
            } else if grouped.insert(entry.slot) {
                island.push(entry);
                waiting.extend(neighbours(entry));
            }
        }
        if island.iter().any(|entry| is_solved(scenery, entry)) {
            island.sort_unstable_by_key(|entry| entry.id);
            island.dedup_by_key(|entry| entry.id);
            islands.push(island);
        }
    }
    islands
}
