//! What a shot can hit.

use super::shape::{Cast, Contact, nearest};
use super::{Rotation, Shape, Solid, Vector, in_3d, pose};
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use tickwire_core::auditing::PartOutline;

/// A form that is more than a few convex shapes: a rigid body's. Each answer has the name of a part.
pub(super) trait Surface: Send + Sync + RefUnwindSafe {
    /// From the hitbox's origin.
    fn reach(&self) -> f32;
    fn bounds(&self, hitbox: &Hitbox) -> Solid;
    /// Whether it shields what is behind it from an overlap.
    fn is_cover(&self) -> bool;
    fn meet(&self, cast: &Cast) -> Option<(&'static str, Contact)>;
    fn overlap(&self, solid: &Solid) -> Option<(&'static str, Contact)>;
}

impl fmt::Debug for dyn Surface {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a rigid body")
    }
}

impl PartialEq for dyn Surface {
    fn eq(&self, other: &Self) -> bool {
        self.reach() == other.reach()
    }
}

/// The named parts of one target, in the world. A game makes it from a replicated component, so it can
/// change with a crouch, and is rewound with everything else.
#[derive(Clone, Debug, PartialEq)]
pub struct Hitbox {
    position: Vector,
    rotation: Rotation,
    parts: Vec<(&'static str, Solid)>,
    surface: Option<Arc<dyn Surface>>,
}

impl Hitbox {
    /// With no parts yet.
    pub fn at(position: Vector) -> Self {
        Self::turned(position, Rotation::default())
    }

    /// With no parts yet, and turned.
    pub fn turned(position: Vector, rotation: Rotation) -> Self {
        Self { position, rotation, parts: Vec::new(), surface: None }
    }

    /// Adds a part, whose centre is at `offset` in the hitbox's own frame.
    pub fn part(mut self, name: &'static str, shape: Shape, offset: Vector) -> Self {
        let position = pose(self.position, self.rotation).transform_point(offset);
        self.parts.push((name, Solid { shape, position, rotation: self.rotation }));
        self
    }

    /// Its origin.
    pub fn position(&self) -> Vector {
        self.position
    }

    /// How it is turned.
    pub fn rotation(&self) -> Rotation {
        self.rotation
    }

    /// Its parts. A rigid body's own form is not among them.
    pub fn parts(&self) -> &[(&'static str, Solid)] {
        &self.parts
    }

    #[cfg(feature = "rigid")]
    pub(super) fn with_surface(self, surface: Arc<dyn Surface>) -> Self {
        Self { surface: Some(surface), ..self }
    }

    /// How far it reaches from its origin, however it is turned.
    /// Its parts, with a rigid body's geometry as the box around that. `hit` is the part that a shot met.
    pub(super) fn outlines(&self, hit: Option<&str>) -> impl Iterator<Item = PartOutline> {
        let parts = self.parts.iter().map(move |(name, solid)| outline(name, hit == Some(name), solid));
        let surface =
            self.surface.iter().map(move |surface| outline("bounds", hit.is_some(), &surface.bounds(self)));
        parts.chain(surface)
    }

    pub(super) fn reach(&self) -> f32 {
        let parts =
            self.parts.iter().map(|(_, part)| part.position.distance(self.position) + part.shape.reach());
        parts.chain(self.surface.iter().map(|surface| surface.reach())).fold(0.0, f32::max)
    }

    pub(super) fn meet(&self, cast: &Cast) -> Option<(&'static str, Contact)> {
        let parts = self.parts.iter().filter_map(|(name, part)| Some((*name, part.meet(cast)?)));
        nearest(parts.chain(self.surface.iter().filter_map(|surface| surface.meet(cast))))
    }

    pub(super) fn blocks(&self, cast: &Cast) -> bool {
        self.surface.as_ref().is_some_and(|surface| surface.is_cover() && surface.meet(cast).is_some())
    }

    /// The part that a shape reaches deepest into, of those that have a point for which `is_in_sight` holds.
    pub(super) fn overlap(
        &self,
        solid: &Solid,
        is_in_sight: impl Fn(Vector) -> bool,
    ) -> Option<(&'static str, Contact)> {
        let in_sight = self.parts.iter().filter(|(_, part)| is_in_sight(part.position));
        let parts = in_sight.filter_map(|(name, part)| Some((*name, part.overlap(solid)?)));
        let surface = self.surface.iter().filter_map(|surface| surface.overlap(solid));
        // From just off the surface, which may be resting on a wall.
        nearest(
            parts.chain(surface.filter(|(_, contact)| is_in_sight(contact.point + contact.normal * 0.02))),
        )
    }
}

fn outline(name: &str, is_hit: bool, solid: &Solid) -> PartOutline {
    let (half, radius) = match solid.shape {
        Shape::Ball(radius) => (Vector::ZERO, radius),
        Shape::Cuboid(half) => (half, 0.0),
        Shape::Capsule { half_height, radius } => (Vector::Y * half_height, radius),
    };
    let turned = |axis: Vector| in_3d(solid.pose().transform_vector(axis * half));
    let half_axes = Vector::AXES.into_iter().map(turned).collect();
    PartOutline { name: name.into(), is_hit, centre: in_3d(solid.position), half_axes, radius: radius.abs() }
}
