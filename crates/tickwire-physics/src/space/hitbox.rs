//! What a shot can hit.

use super::{Rotation, Shape, Solid, Vector, pose};

/// The named parts of one target, in the world. A game makes it from a replicated component, so it can
/// change with a crouch, and is rewound with everything else.
#[derive(Clone, Debug, PartialEq)]
pub struct Hitbox {
    position: Vector,
    rotation: Rotation,
    parts: Vec<(&'static str, Solid)>,
}

impl Hitbox {
    /// With no parts yet.
    pub fn at(position: Vector) -> Self {
        Self::turned(position, Rotation::default())
    }

    /// With no parts yet, and turned.
    pub fn turned(position: Vector, rotation: Rotation) -> Self {
        Self { position, rotation, parts: Vec::new() }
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

    /// Its parts.
    pub fn parts(&self) -> &[(&'static str, Solid)] {
        &self.parts
    }

    /// How far it reaches from its origin, however it is turned.
    pub(super) fn reach(&self) -> f32 {
        self.parts
            .iter()
            .map(|(_, part)| part.position.distance(self.position) + part.shape.reach())
            .fold(0.0, f32::max)
    }
}
