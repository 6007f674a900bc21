//! Geometry that never changes.

use super::Vector;
use super::parry::bounding_volume::Aabb;
use super::parry::partitioning::{Bvh, BvhBuildStrategy};
use super::shape::{Cast, Contact, Solid, nearest};
use std::sync::Arc;

/// The leaves whose bounds pass a test, in order, so that the tree's own layout decides nothing.
pub(super) fn search(tree: &Bvh, test: impl Fn(&Aabb) -> bool) -> Vec<usize> {
    let mut found: Vec<_> = tree.leaves(|node| test(&node.aabb())).map(|leaf| leaf as usize).collect();
    found.sort_unstable();
    found
}

pub(super) fn plant(bounds: &[Aabb]) -> Bvh {
    Bvh::from_leaves(BvhBuildStrategy::Binned, bounds)
}

/// Walls and floors that are part of the game's code, so that both sides have them exactly and they cost
/// no bytes. Collect it from [`Solid`]s. A clone shares its memory.
#[derive(Clone, Default)]
pub struct Level(Arc<(Vec<Solid>, Bvh)>);

impl FromIterator<Solid> for Level {
    fn from_iter<I: IntoIterator<Item = Solid>>(solids: I) -> Self {
        let solids: Vec<_> = solids.into_iter().filter(Solid::is_sound).collect();
        let tree = plant(&solids.iter().map(Solid::bounds).collect::<Vec<_>>());
        Self(Arc::new((solids, tree)))
    }
}

impl Level {
    /// Its solids.
    pub fn solids(&self) -> &[Solid] {
        &self.0.0
    }

    /// Whether nothing lies on the line between two points.
    pub fn is_clear(&self, from: Vector, to: Vector) -> bool {
        Cast::between(from, to).is_none_or(|cast| self.meet(&cast).is_none())
    }

    pub(super) fn near(&self, test: impl Fn(&Aabb) -> bool) -> impl Iterator<Item = &Solid> {
        search(&self.0.1, test).into_iter().map(|index| &self.0.0[index])
    }

    pub(super) fn meet(&self, cast: &Cast) -> Option<Contact> {
        let met = self.near(|bounds| cast.crosses(bounds)).filter_map(|solid| Some(((), solid.meet(cast)?)));
        nearest(met).map(|met| met.1)
    }
}
