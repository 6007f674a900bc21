//! The form of a body or of a level.

use super::super::level::{plant, search};
use super::super::shape::{Cast, Contact, cast_against, nearest, overlap_of};
use super::super::{Level, Shape, Solid};
use super::body::FURTHEST;
use super::dimension::Appearance;
use super::parry::bounding_volume::{Aabb, BoundingVolume};
use super::parry::math::Pose;
use super::parry::partitioning::Bvh;
use super::parry::shape::Shape as ParryShape;
use super::part::{Part, hash_lengths};
use super::{Rotation, Vector};
use siphasher::sip::SipHasher13;
use std::hash::Hasher;
use std::sync::Arc;

/// A named place in a level's file, such as where players start.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Marker {
    /// Its node's name.
    pub name: String,
    /// Where it is.
    pub position: Vector,
    /// How it is turned.
    pub rotation: Rotation,
}

#[derive(Default)]
struct Shared {
    /// The solid ones first.
    parts: Vec<Part>,
    solid_count: usize,
    tree: Bvh,
    /// Whether any part was left out, for not being finite.
    is_unsound: bool,
    markers: Vec<Marker>,
    appearance: Appearance,
}

/// Any number of [`Part`]s: collect them, or make one part, shape or solid into it. A clone shares its memory.
#[derive(Clone, Default)]
pub struct Geometry(Arc<Shared>);

impl Geometry {
    pub(crate) fn new(mut parts: Vec<Part>, markers: Vec<Marker>) -> Self {
        let bounds_of = |part: &Part| part.shape.compute_aabb(&part.pose);
        let is_sound = |bounds: Aabb| bounds.mins.length() + bounds.maxs.length() <= 4.0 * FURTHEST;
        let is_unsound = parts.extract_if(.., |part| !is_sound(bounds_of(part))).count() > 0;
        parts.sort_by_key(|part| !part.is_solid);
        let bounds: Vec<_> = parts.iter().filter(|part| part.is_solid).map(bounds_of).collect();
        let (solid_count, tree) = (bounds.len(), plant(&bounds));
        Self(Arc::new(Shared { parts, solid_count, tree, is_unsound, markers, ..Shared::default() }))
    }

    /// Its parts, to build other geometry from.
    pub fn parts(&self) -> &[Part] {
        &self.0.parts
    }

    /// The named nodes of its file that have no mesh and no children.
    pub fn markers(&self) -> &[Marker] {
        &self.0.markers
    }

    /// How far a ray goes before it meets a solid part, if it does within `length`.
    pub fn distance_along(&self, origin: Vector, direction: Vector, length: f32) -> Option<f32> {
        Some(self.meet(Pose::IDENTITY, &Cast::new(origin, None, direction, length)?)?.1.distance)
    }

    #[allow(dead_code, reason = "two dimensions keep none")]
    pub(crate) fn appearance(&self) -> &Appearance {
        &self.0.appearance
    }

    pub(crate) fn solid_parts(&self) -> &[Part] {
        &self.0.parts[..self.0.solid_count]
    }

    pub(super) fn is_sound(&self) -> bool {
        !self.0.is_unsound
    }

    /// In its own frame.
    pub(crate) fn bounds(&self) -> Aabb {
        if self.0.solid_count == 0 { Aabb::new(Vector::ZERO, Vector::ZERO) } else { self.0.tree.root_aabb() }
    }

    /// How far it reaches from its origin.
    pub(super) fn reach(&self) -> f32 {
        let bounds = self.bounds();
        bounds.mins.abs().max(bounds.maxs.abs()).length()
    }

    /// Of all that a simulation can tell.
    pub(super) fn hash(&self) -> u64 {
        let mut hasher = SipHasher13::new();
        for part in self.solid_parts() {
            hasher.write(&part.hash.to_le_bytes());
            hasher.write(part.name.as_bytes());
            let axes = [Vector::ZERO, Vector::X, Vector::Y].map(|axis| part.pose.transform_point(axis));
            hash_lengths(&mut hasher, axes.iter().flat_map(Vector::to_array));
        }
        for marker in self.markers() {
            hasher.write(marker.name.as_bytes());
            hash_lengths(&mut hasher, marker.position.to_array());
        }
        hasher.finish()
    }

    /// The solid parts that may lie within `bounds` when it is at `pose`, in order.
    pub(super) fn parts_within(&self, pose: Pose, bounds: &Aabb) -> impl Iterator<Item = &Part> + use<'_> {
        let local = bounds.transform_by(&pose.inverse());
        search(&self.0.tree, |other| other.intersects(&local)).into_iter().map(|at| &self.0.parts[at])
    }

    /// The first part that a cast meets when it is at `pose`.
    pub(crate) fn meet(&self, pose: Pose, cast: &Cast) -> Option<(&'static str, Contact)> {
        let origin = pose.inverse_transform_point(cast.origin);
        let local = Cast { origin, direction: pose.inverse_transform_vector(cast.direction), ..*cast };
        let parts =
            search(&self.0.tree, |bounds| local.crosses(bounds)).into_iter().map(|at| &self.0.parts[at]);
        nearest(
            parts.filter_map(|part| Some((part.name, cast_against(pose * part.pose, &*part.shape, cast)?))),
        )
    }

    /// The part that a shape reaches deepest into when it is at `pose`.
    pub(super) fn overlap(
        &self,
        pose: Pose,
        other: (Pose, &dyn ParryShape),
    ) -> Option<(&'static str, Contact)> {
        let parts = self.parts_within(pose, &other.1.compute_aabb(&other.0));
        nearest(
            parts.filter_map(|part| Some((part.name, overlap_of((pose * part.pose, &*part.shape), other)?))),
        )
    }
}

impl<P: Into<Part>> FromIterator<P> for Geometry {
    fn from_iter<I: IntoIterator<Item = P>>(parts: I) -> Self {
        Self::new(parts.into_iter().map(Into::into).collect(), Vec::new())
    }
}

impl From<Part> for Geometry {
    fn from(part: Part) -> Self {
        Self::from_iter([part])
    }
}

impl From<Shape> for Geometry {
    fn from(shape: Shape) -> Self {
        Self::from_iter([shape])
    }
}

impl From<Solid> for Geometry {
    fn from(solid: Solid) -> Self {
        Self::from_iter([solid])
    }
}

impl From<&Level> for Geometry {
    fn from(level: &Level) -> Self {
        level.solids().iter().copied().collect()
    }
}
