//! What a step can meet: the level, and every body.

use super::super::Solid;
use super::super::shape::{Cast, Contact, nearest};
use super::Vector;
use super::body::RigidBody;
use super::definition::{BodyDef, Motion};
use super::geometry::Geometry;
use super::index::{BodyIndex, Entry, Slot};
use super::parry::bounding_volume::{Aabb, BoundingVolume};
use super::parry::math::Pose;
use super::physics::Physics;
use hecs::{Component, Entity, RefMut};
use tickwire_core::Step;
use tickwire_core::physics_access::{note_reads, swap_cache, worlds};
use tickwire_wire::NetId;

/// What a cast or an overlap met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// `None` for the level.
    pub body: Option<NetId>,
    /// The part's name.
    pub part: &'static str,
    /// Where.
    pub contact: Contact,
}

/// The level and the bodies, as one step knows them now. A client has the bodies that it does not predict as last
/// heard. To aim at what a player saw, use [`Physics::targets`].
pub struct Scenery<'a> {
    pub(crate) physics: &'a Physics,
    pub(crate) step: &'a Step<'a>,
    pub(super) level: Option<&'a Geometry>,
    /// Borrowed from the step's world until this is dropped.
    pub(super) index: BodyIndex,
}

impl Physics {
    /// What casts in this step can meet. Call it outside any query that writes a [`RigidBody`].
    pub fn scenery<'a>(&'a self, step: &'a Step<'a>) -> Scenery<'a> {
        let mut scenery = self.last_scenery(step);
        scenery.index.refresh(self, step);
        scenery
    }

    /// As it was last looked at.
    pub(super) fn last_scenery<'a>(&'a self, step: &'a Step<'a>) -> Scenery<'a> {
        let mut index = BodyIndex::default();
        swap_cache(step, &mut index);
        Scenery { physics: self, step, level: self.level(step).map(|level| level.1), index }
    }
}

impl Drop for Scenery<'_> {
    fn drop(&mut self) {
        swap_cache(self.step, &mut self.index);
    }
}

/// One component of one of a step's own entities.
pub(crate) fn component<'a, C: Component>(step: &Step<'a>, entity: Entity) -> Option<RefMut<'a, C>> {
    worlds(step).0.get::<&mut C>(entity).ok()
}

impl<'a> Scenery<'a> {
    /// The first thing on a ray, among the level and the bodies that `keep` allows. It passes through sensors.
    pub fn ray(
        &self,
        origin: Vector,
        direction: Vector,
        length: f32,
        keep: impl Fn(NetId) -> bool,
    ) -> Option<Touch> {
        self.first(&Cast::new(origin, None, direction, length)?, keep)
    }

    /// The first thing that a moving shape meets.
    pub fn sweep(
        &self,
        from: Solid,
        direction: Vector,
        length: f32,
        keep: impl Fn(NetId) -> bool,
    ) -> Option<Touch> {
        self.first(&Cast::new(from.position, Some(from), direction, length)?, keep)
    }

    /// Everything that a shape overlaps, sensors included: the level first, and then in order of `NetId`.
    pub fn overlapping(&self, solid: Solid) -> Vec<Touch> {
        if !solid.is_sound() {
            return Vec::new();
        }
        let bounds = solid.bounds();
        let touch = |(body, pose, geometry): (_, _, &Geometry)| {
            let (part, contact) = solid.shape.with(|shape| geometry.overlap(pose, (solid.pose(), shape)))?;
            Some(Touch { body, part, contact })
        };
        self.with_level(self.within(&bounds)).filter_map(touch).collect()
    }

    fn first(&self, cast: &Cast, keep: impl Fn(NetId) -> bool) -> Option<Touch> {
        let mut near = self.near(|bounds| cast.crosses(bounds));
        near.retain(|entry| self.def(entry).motion != Motion::Sensor && keep(entry.id));
        let met = self.with_level(near).filter_map(|(body, pose, geometry)| {
            geometry.meet(pose, cast).map(|(part, contact)| ((body, part), contact))
        });
        nearest(met).map(|((body, part), contact)| Touch { body, part, contact })
    }

    /// The level and then these bodies, each with its geometry and where that is.
    pub(super) fn with_level<'b>(
        &'b self,
        bodies: Vec<&'b Entry>,
    ) -> impl Iterator<Item = (Option<NetId>, Pose, &'a Geometry)> + 'b {
        let bodies = bodies.into_iter().map(|entry| {
            let def = self.def(entry);
            (Some(entry.id), def.pose_of(&entry.body), &def.geometry)
        });
        self.level.map(|level| (None, Pose::IDENTITY, level)).into_iter().chain(bodies)
    }

    pub(super) fn def(&self, entry: &Entry) -> &'a BodyDef {
        self.physics.def(entry.body.kind)
    }

    /// The bodies whose bounds pass a test, in order of `NetId`.
    fn near(&self, test: impl Fn(&Aabb) -> bool) -> Vec<&Entry> {
        // For a moment, a client may have a body both ways.
        let is_current = |entry: &&Entry| entry.entity.is_some() || self.step.entity(entry.id).is_none();
        let slots: Vec<_> = self.index.search(&test).filter(is_current).map(|entry| entry.slot).collect();
        let mut found: Vec<_> = slots.into_iter().filter_map(|slot| self.index.get(slot)).collect();
        found.sort_unstable_by_key(|entry| entry.id);
        note_reads::<RigidBody>(self.step, found.iter().map(|entry| entry.id));
        found
    }

    pub(super) fn within(&self, bounds: &Aabb) -> Vec<&Entry> {
        self.near(|other| other.intersects(bounds))
    }

    /// The other bodies within these bounds that would stop this one.
    pub(super) fn obstacles(&self, entry: &Entry, bounds: &Aabb) -> Vec<&Entry> {
        let def = self.def(entry);
        let mut near = self.within(bounds);
        near.retain(|other| {
            let theirs = self.def(other);
            other.id != entry.id
                && !other.body.is_carried()
                && theirs.motion != Motion::Sensor
                && def.collides_with(theirs)
        });
        near
    }

    pub(super) fn own(&self, entity: Entity) -> Option<&Entry> {
        self.index.get(Slot::own(entity)).filter(|entry| entry.entity == Some(entity))
    }

    pub(super) fn find(&self, id: NetId) -> Option<&Entry> {
        if let Some(entity) = self.step.entity(id) {
            return self.own(entity);
        }
        worlds(self.step).1?;
        let heard = self.index.entries().find(|entry| entry.id == id)?;
        note_reads::<RigidBody>(self.step, [id].into_iter());
        Some(heard)
    }

    /// This side's own bodies that are not at rest, in order of `NetId`.
    pub(super) fn active(&self) -> impl Iterator<Item = &Entry> {
        self.index.active.iter().filter_map(|slot| self.index.get(*slot))
    }

    /// Writes one of this side's own bodies.
    pub(super) fn set(&mut self, entity: Entity, body: RigidBody) {
        if let Some(mut held) = component::<RigidBody>(self.step, entity) {
            *held = body;
        }
        self.index.update(self.physics, Slot::own(entity), body);
    }
}
