//! The broad phase of a rewound cast: a tree of bounds that hold everywhere that each target has lately been.

use super::Hitbox;
use super::level::{plant, search};
use super::parry::bounding_volume::{Aabb, BoundingVolume};
use super::parry::partitioning::Bvh;
use super::shape::bounds_of_ball;
use rustc_hash::FxHashMap;
use std::marker::PhantomData;
use tickwire_core::ServerStep;
use tickwire_wire::{NetId, Schema, Wire, from_lanes};

struct Sweep {
    id: NetId,
    lanes: Vec<i32>,
    /// Where it is now, where it has been in this period, and what the tree holds, which covers the last period too.
    now: Aabb,
    period: Aabb,
    leaf: Aabb,
    /// The last period in which it existed.
    met: u64,
}

/// Time is cut into periods longer than any rewind. The tree is built anew once in each, and between
/// those times a target's leaf only grows.
pub(super) struct Sweeps<C> {
    schema: Schema,
    sweeps: Vec<Sweep>,
    places: FxHashMap<NetId, usize>,
    tree: Bvh,
    period: u64,
    target: PhantomData<C>,
}

impl<C: Wire> Default for Sweeps<C> {
    fn default() -> Self {
        let (sweeps, places, tree, period, target) = Default::default();
        // The game has been checked by now, and `C` with it.
        Self { schema: Schema::of::<C>().unwrap_or_default(), sweeps, places, tree, period, target }
    }
}

impl<C: Wire> Sweeps<C> {
    pub fn update(&mut self, step: &ServerStep<'_>, describe: fn(&C) -> Hitbox) {
        if !step.is_send() {
            return;
        }
        let settings = step.settings();
        // A rewound pose blends from a state that may be a little older than the moment itself.
        let period_ticks = (settings.rewind.history_ms + 500) * settings.world.tick_rate / 1_000 + 1;
        let (period, mut lanes) = (step.tick().0 / period_ticks, Vec::new());
        let mut is_replanted =
            std::mem::replace(&mut self.period, period) != period || self.sweeps.is_empty();
        if is_replanted {
            self.sweeps.retain(|sweep| sweep.met + 1 >= period);
            self.sweeps.iter_mut().for_each(|sweep| (sweep.leaf, sweep.period) = (sweep.period, sweep.now));
            self.places = self.sweeps.iter().enumerate().map(|(index, sweep)| (sweep.id, index)).collect();
        }
        let mut grown = Vec::new();
        for (id, value) in &mut step.query::<(&NetId, &C)>() {
            lanes.clear();
            value.write(&mut lanes);
            let known = self.places.get(id).copied();
            known.into_iter().for_each(|index| self.sweeps[index].met = period);
            if known.is_some_and(|index| self.sweeps[index].lanes == lanes) {
                continue;
            }
            let Some(now) = self.bounds(&lanes, describe, settings.interpolation.extrapolation_ms) else {
                continue;
            };
            let index = known.unwrap_or_else(|| {
                self.places.insert(*id, self.sweeps.len());
                self.sweeps.push(Sweep {
                    id: *id,
                    lanes: Vec::new(),
                    now,
                    period: now,
                    leaf: now,
                    met: period,
                });
                self.sweeps.len() - 1
            });
            let sweep = &mut self.sweeps[index];
            lanes.clone_into(&mut sweep.lanes);
            (sweep.now, sweep.period) = (now, sweep.period.merged(&now));
            if known.is_none() || !sweep.leaf.contains(&now) {
                // With room to move on, so that a walking target seldom touches the tree.
                sweep.leaf.merge(&now.loosened(now.extents().max_element()));
                grown.push(index);
            }
        }
        is_replanted |= grown.len() > 16 + self.sweeps.len() / 4;
        match is_replanted {
            true => self.tree = plant(&self.sweeps.iter().map(|sweep| sweep.leaf).collect::<Vec<_>>()),
            false => {
                grown.into_iter().for_each(|index| self.tree.insert(self.sweeps[index].leaf, index as u32))
            }
        }
    }

    /// Holds a value as clients get it, and as far as they may carry it on.
    fn bounds(&self, exact: &[i32], describe: fn(&C) -> Hitbox, extrapolation_ms: u64) -> Option<Aabb> {
        let mut lanes = exact.to_vec();
        let bounds_of = |lanes: &[i32]| {
            let hitbox = describe(&from_lanes(lanes));
            bounds_of_ball(hitbox.position(), hitbox.reach() * 1.01)
        };
        self.schema.settle(&mut lanes);
        let mut bounds = bounds_of(&lanes);
        self.schema.extrapolate(&mut lanes, extrapolation_ms as f64 / 1e3);
        bounds.merge(&bounds_of(&lanes));
        bounds.extents().is_finite().then_some(bounds)
    }

    /// In order of `NetId`.
    pub fn candidates(&self, test: &dyn Fn(&Aabb) -> bool) -> Vec<NetId> {
        let mut ids: Vec<_> =
            search(&self.tree, test).into_iter().map(|index| self.sweeps[index].id).collect();
        ids.sort_unstable();
        ids
    }
}
