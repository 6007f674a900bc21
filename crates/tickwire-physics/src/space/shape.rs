//! Shapes, and the questions that parry answers about them.

use super::parry::bounding_volume::Aabb;
use super::parry::math::Pose;
use super::parry::query::{self, Ray, ShapeCastOptions};
use super::parry::shape::{Ball, Capsule, Cuboid, Shape as ParryShape};
use super::{Rotation, Vector, pose};
use tickwire_wire::Wire;

/// A convex shape about the origin.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// Its radius.
    Ball(f32),
    /// Half of its size on each axis.
    Cuboid(Vector),
    /// Upright along y.
    Capsule {
        /// Half of the distance between the centres of its ends.
        half_height: f32,
        /// Its radius.
        radius: f32,
    },
}

impl Shape {
    /// The distance from its centre to its furthest point.
    pub(super) fn reach(self) -> f32 {
        match self {
            Self::Ball(radius) => radius.abs(),
            Self::Cuboid(half) => half.length(),
            Self::Capsule { half_height, radius } => half_height.abs() + radius.abs(),
        }
    }

    pub(super) fn with<R>(self, ask: impl FnOnce(&dyn ParryShape) -> R) -> R {
        match self {
            Self::Ball(radius) => ask(&Ball::new(radius.abs())),
            Self::Cuboid(half) => ask(&Cuboid::new(half.abs())),
            Self::Capsule { half_height, radius } => ask(&Capsule::new_y(half_height.abs(), radius.abs())),
        }
    }

    /// The shape at a place, not turned.
    pub fn at(self, position: Vector) -> Solid {
        Solid { shape: self, position, rotation: Rotation::default() }
    }
}

/// A shape at a place. As a component it is a wall that bodies meet. One that is not finite meets nothing.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    /// Its shape.
    pub shape: Shape,
    /// Its centre.
    pub position: Vector,
    /// How it is turned.
    pub rotation: Rotation,
}

/// Where a cast met something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// How far the cast went.
    pub distance: f32,
    /// The point on the surface met.
    pub point: Vector,
    /// The surface's outward normal there.
    pub normal: Vector,
}

/// A point or a shape moved along a line.
#[derive(Clone, Copy)]
pub struct Cast {
    pub origin: Vector,
    /// Of length one.
    pub direction: Vector,
    pub length: f32,
    pub shape: Option<Solid>,
}

impl Cast {
    /// `None` if it has no direction, or is not finite.
    pub fn new(origin: Vector, shape: Option<Solid>, direction: Vector, length: f32) -> Option<Self> {
        let is_sound = origin.is_finite() && length >= 0.0 && shape.is_none_or(|shape| shape.is_sound());
        Some(Self {
            origin,
            direction: direction.try_normalize().filter(|_| is_sound)?,
            length: length.min(1e9),
            shape,
        })
    }

    /// The ray from one point to another.
    pub fn between(from: Vector, to: Vector) -> Option<Self> {
        Self::new(from, None, to - from, from.distance(to))
    }

    /// Whether it may touch anything within the bounds.
    pub fn crosses(&self, bounds: &Aabb) -> bool {
        let margin = Vector::splat(self.shape.map_or(0.0, |moved| moved.shape.reach()) + 1e-3);
        let (ray, end) = (Ray::new(self.origin, self.direction), self.origin + self.direction * self.length);
        let is_apart = (self.origin.min(end) - margin).cmpgt(bounds.maxs).any()
            || (self.origin.max(end) + margin).cmplt(bounds.mins).any();
        !is_apart
            && query::RayCast::intersects_local_ray(
                &Aabb::new(bounds.mins - margin, bounds.maxs + margin),
                &ray,
                self.length,
            )
    }
}

pub(super) fn bounds_of_ball(centre: Vector, radius: f32) -> Aabb {
    Aabb::new(centre - radius, centre + radius)
}

impl Solid {
    /// The same, turned.
    pub fn turned(self, rotation: Rotation) -> Self {
        Self { rotation, ..self }
    }

    pub(super) fn is_sound(&self) -> bool {
        self.position.is_finite() && self.rotation.is_finite() && self.shape.reach().is_finite()
    }

    pub(super) fn pose(&self) -> Pose {
        pose(self.position, self.rotation)
    }

    pub(super) fn bounds(&self) -> Aabb {
        self.shape.with(|shape| shape.compute_aabb(&self.pose()))
    }

    pub(super) fn meet(&self, cast: &Cast) -> Option<Contact> {
        let here = Some(self.pose()).filter(|_| self.is_sound())?;
        self.shape.with(|shape| cast_against(here, shape, cast))
    }

    /// Where `other` reaches into this one, with the depth as a negative distance.
    pub(super) fn overlap(&self, other: &Self) -> Option<Contact> {
        if !self.is_sound() || !other.is_sound() {
            return None;
        }
        self.shape
            .with(|ours| other.shape.with(|theirs| overlap_of((self.pose(), ours), (other.pose(), theirs))))
    }
}

/// Where a cast meets a shape that is at `here`.
pub(super) fn cast_against(here: Pose, shape: &dyn ParryShape, cast: &Cast) -> Option<Contact> {
    let Cast { origin, direction, length, shape: moved } = *cast;
    let Some(moved) = moved else {
        let hit = shape.cast_ray_and_get_normal(&here, &Ray::new(origin, direction), length, true)?;
        let point = origin + direction * hit.time_of_impact;
        return Some(Contact { distance: hit.time_of_impact, point, normal: hit.normal });
    };
    let options =
        ShapeCastOptions { stop_at_penetration: false, ..ShapeCastOptions::with_max_time_of_impact(length) };
    let sweep = |other: &dyn ParryShape| {
        query::cast_shapes(&here, Vector::ZERO, shape, &moved.pose(), direction, other, options)
    };
    let hit = moved.shape.with(sweep).ok()??;
    let point = here.transform_point(hit.witness1);
    Some(Contact { distance: hit.time_of_impact, point, normal: here.transform_vector(hit.normal1) })
}

/// Where the second shape reaches into the first, with the depth as a negative distance.
pub(super) fn overlap_of(first: (Pose, &dyn ParryShape), second: (Pose, &dyn ParryShape)) -> Option<Contact> {
    let contact = query::contact(&first.0, first.1, &second.0, second.1, 0.0).ok()??;
    Some(Contact { distance: contact.dist, point: contact.point1, normal: contact.normal1 })
}

/// The nearest of some contacts. The first wins a tie, so callers give them in an order that both sides share.
pub(super) fn nearest<T>(contacts: impl Iterator<Item = (T, Contact)>) -> Option<(T, Contact)> {
    contacts.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))
}
