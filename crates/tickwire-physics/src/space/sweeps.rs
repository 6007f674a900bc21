//! The broad phase of a rewound cast: a tree of bounds that hold everywhere that each target has lately been.

use super::level::{plant, search};
use super::parry::bounding_volume::{Aabb, BoundingVolume};
use super::parry::partitioning::Bvh;
use super::shape::bounds_of_ball;
use super::target_component::TargetComponent;
use rustc_hash::FxHashMap;
use std::marker::PhantomData;
use tickwire_core::ServerStep;
use tickwire_core::physics_access::is_budget_tight;
use tickwire_wire::{NetId, Schema, TypeKey};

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

/// The index of each target component whose Rust type is `C`. All that are declared at run time share one Rust type.
pub(super) struct TargetIndexes<C>(Vec<(TypeKey, Sweeps)>, PhantomData<C>);

impl<C> Default for TargetIndexes<C> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<C> TargetIndexes<C> {
    pub fn update(&mut self, step: &ServerStep<'_>, component: &dyn TargetComponent) {
        let key = component.key();
        let sweeps = match self.0.iter().position(|index| index.0 == key) {
            Some(place) => &mut self.0[place].1,
            None => &mut self.0.push_mut((key, Sweeps { schema: component.schema(), ..Sweeps::default() })).1,
        };
        sweeps.update(step, component);
    }

    /// In order of `NetId`. `None` if there is no index of that component.
    pub fn candidates(
        &self,
        component: &dyn TargetComponent,
        test: &dyn Fn(&Aabb) -> bool,
    ) -> Option<Vec<NetId>> {
        let (_, index) = self.0.iter().find(|index| index.0 == component.key())?;
        let mut ids: Vec<_> =
            search(&index.tree, test).into_iter().map(|leaf| index.sweeps[leaf].id).collect();
        ids.sort_by_cached_key(|id| *id);
        Some(ids)
    }
}

/// Time is cut into periods longer than any rewind. The tree is built anew once in each, and between
/// those times a target's leaf only grows.
#[derive(Default)]
struct Sweeps {
    schema: Schema,
    sweeps: Vec<Sweep>,
    places: FxHashMap<NetId, usize>,
    tree: Bvh,
    period: u64,
}

impl Sweeps {
    fn update(&mut self, step: &ServerStep<'_>, component: &dyn TargetComponent) {
        if !step.is_send() {
            return;
        }
        let settings = step.settings();
        // A rewound pose blends from a state that may be older than the moment itself, and much older under a budget.
        let stale_ms = if is_budget_tight(settings) { 4_000 } else { 1_000 };
        let period_ticks = (settings.rewind.history_ms + stale_ms) * settings.world.tick_rate / 1_000 + 1;
        let period = step.tick().0 / period_ticks;
        let mut is_replanted =
            std::mem::replace(&mut self.period, period) != period || self.sweeps.is_empty();
        if is_replanted {
            self.sweeps.retain(|sweep| sweep.met + 1 >= period);
            self.sweeps.iter_mut().for_each(|sweep| (sweep.leaf, sweep.period) = (sweep.period, sweep.now));
            self.places = self.sweeps.iter().enumerate().map(|(index, sweep)| (sweep.id, index)).collect();
        }
        let mut grown = Vec::new();
        component.visit(step, &mut |id, lanes| {
            let known = self.places.get(&id).copied();
            if let Some(index) = known {
                self.sweeps[index].met = period;
                if self.sweeps[index].lanes == lanes {
                    return;
                }
            }
            let Some(now) = self.bounds(lanes, component, settings.interpolation.extrapolation_ms) else {
                return;
            };
            let index = known.unwrap_or_else(|| {
                self.places.insert(id, self.sweeps.len());
                self.sweeps.push(Sweep { id, lanes: Vec::new(), now, period: now, leaf: now, met: period });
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
        });
        is_replanted |= grown.len() > 16 + self.sweeps.len() / 4;
        if is_replanted {
            self.tree = plant(&self.sweeps.iter().map(|sweep| sweep.leaf).collect::<Vec<_>>());
        } else {
            for index in grown {
                self.tree.insert(self.sweeps[index].leaf, index as u32);
            }
        }
    }

    /// Holds a value as clients get it, and as far as they may carry it on.
    fn bounds(&self, exact: &[i32], component: &dyn TargetComponent, extrapolation_ms: u64) -> Option<Aabb> {
        let mut lanes = exact.to_vec();
        let bounds_of = |lanes: &[i32]| {
            let hitbox = component.hitbox(lanes);
            bounds_of_ball(hitbox.position(), hitbox.reach() * 1.01)
        };
        self.schema.settle(&mut lanes);
        let mut bounds = bounds_of(&lanes);
        self.schema.extrapolate(&mut lanes, extrapolation_ms as f64 / 1e3);
        bounds.merge(&bounds_of(&lanes));
        bounds.extents().is_finite().then_some(bounds)
    }
}
