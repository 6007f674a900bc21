//! Physics, hitboxes and claim checks in two dimensions. Lengths are in metres.

#[cfg(feature = "rigid")]
#[path = "rigid2/mod.rs"]
mod dimension;
#[path = "space/mod.rs"]
mod space;

pub use space::*;

use parry2d as parry;
#[cfg(feature = "rigid")]
use rapier2d as rapier;

/// A point or a direction.
pub type Vector = glam::Vec2;
/// An angle in radians.
pub type Rotation = f32;

fn pose(position: Vector, rotation: Rotation) -> parry::math::Pose {
    parry::math::Pose::from_parts(position, parry::math::Rotation::new(rotation))
}

fn in_3d(vector: Vector) -> [f32; 3] {
    vector.extend(0.0).to_array()
}
