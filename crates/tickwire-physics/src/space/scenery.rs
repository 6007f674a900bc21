//! What a step's bodies can meet.

use super::level::{plant, search};
use super::parry::bounding_volume::{Aabb, BoundingVolume};
use super::parry::partitioning::Bvh;
use super::shape::{Cast, Contact, nearest};
use super::{Body, Collider, Level, Solid, Vector};
use tickwire_core::Step;
use tickwire_wire::NetId;

/// An entity that is a wall or a body.
#[derive(Clone, Copy)]
pub(super) struct Thing {
    pub id: NetId,
    pub solid: Solid,
    pub velocity: Vector,
    /// `None` for a wall.
    pub collider: Option<Collider>,
}

/// The level, and each `nearby` wall and body, as one step knows them. Casts name what they meet by its
/// `NetId`, or by `None` for the level. They pass through sensors.
pub struct Scenery {
    level: Level,
    pub(super) things: Vec<Thing>,
    tree: Bvh,
}

impl Scenery {
    /// `stride` is how far a body may move before the last question is asked.
    pub(super) fn new(
        step: &Step<'_>,
        level: &Level,
        extra: Vec<(NetId, Solid)>,
        stride: impl Fn(&Body) -> f32,
    ) -> Self {
        let (colliders, mut things, mut bounds) = (step.nearby::<Collider>(), Vec::new(), Vec::new());
        for (id, body) in step.nearby::<Body>() {
            let Ok(at) = colliders.binary_search_by_key(&id, |collider| collider.0) else { continue };
            let (collider, solid) = (Some(colliders[at].1), colliders[at].1.shape.at(body.position));
            if solid.is_sound() && body.velocity.is_finite() {
                things.push(Thing { id, solid, velocity: body.velocity, collider });
                bounds.push(solid.bounds().loosened(stride(&body).min(1e9)));
            }
        }
        for (id, solid) in step.nearby::<Solid>().into_iter().chain(extra).filter(|wall| wall.1.is_sound()) {
            things.push(Thing { id, solid, velocity: Vector::ZERO, collider: None });
            bounds.push(solid.bounds());
        }
        Self { level: level.clone(), things, tree: plant(&bounds) }
    }

    /// Each solid that may lie within bounds that pass `test`, with its index unless it is the level's.
    pub(super) fn near(
        &self,
        test: impl Fn(&Aabb) -> bool + Copy,
    ) -> impl Iterator<Item = (Option<usize>, &Solid)> {
        let things =
            search(&self.tree, test).into_iter().map(|index| (Some(index), &self.things[index].solid));
        self.level.near(test).map(|solid| (None, solid)).chain(things)
    }

    pub(super) fn meet(
        &self,
        cast: &Cast,
        counts: impl Fn(&Thing) -> bool,
    ) -> Option<(Option<usize>, Contact)> {
        let stops = |thing: &Thing| counts(thing) && !thing.collider.is_some_and(|collider| collider.sensor);
        let near = self
            .near(|bounds| cast.crosses(bounds))
            .filter(|(index, _)| index.is_none_or(|at| stops(&self.things[at])));
        nearest(near.filter_map(|(index, solid)| Some((index, solid.meet(cast)?))))
    }

    pub(super) fn overlaps(
        &self,
        solid: &Solid,
        counts: impl Fn(&Thing) -> bool,
    ) -> Vec<(Option<usize>, Contact)> {
        let bounds = solid.bounds();
        let near = self
            .near(|other| other.intersects(&bounds))
            .filter(|(index, _)| index.is_none_or(|at| counts(&self.things[at])));
        near.filter_map(|(index, other)| Some((index, other.overlap(solid)?))).collect()
    }

    pub(super) fn id(&self, index: Option<usize>) -> Option<NetId> {
        index.map(|index| self.things[index].id)
    }

    fn first(&self, cast: Option<Cast>, keep: impl Fn(NetId) -> bool) -> Option<(Option<NetId>, Contact)> {
        self.meet(&cast?, |thing| keep(thing.id)).map(|(index, contact)| (self.id(index), contact))
    }

    /// The first thing on a ray, among the level and the entities that `keep` allows.
    pub fn ray(
        &self,
        origin: Vector,
        direction: Vector,
        length: f32,
        keep: impl Fn(NetId) -> bool,
    ) -> Option<(Option<NetId>, Contact)> {
        self.first(Cast::new(origin, None, direction, length), keep)
    }

    /// The first thing that a moving shape meets.
    pub fn sweep(
        &self,
        from: Solid,
        direction: Vector,
        length: f32,
        keep: impl Fn(NetId) -> bool,
    ) -> Option<(Option<NetId>, Contact)> {
        self.first(Cast::new(from.position, Some(from), direction, length), keep)
    }

    /// Everything that a shape overlaps, sensors included.
    pub fn overlapping(&self, solid: Solid) -> Vec<Option<NetId>> {
        self.overlaps(&solid, |_| true).into_iter().map(|(index, _)| self.id(index)).collect()
    }
}
