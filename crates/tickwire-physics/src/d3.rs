//! Physics, hitboxes and claim checks in three dimensions. Lengths are in metres.

#[cfg(feature = "rigid")]
#[path = "rigid3/mod.rs"]
mod dimension;
#[path = "space/mod.rs"]
mod space;

pub use space::*;

use parry3d as parry;
#[cfg(feature = "rigid")]
use rapier3d as rapier;

/// A point or a direction.
pub type Vector = glam::Vec3;
/// A quaternion.
pub type Rotation = glam::Quat;

fn pose(position: Vector, rotation: Rotation) -> parry::math::Pose {
    parry::math::Pose::from_parts(
        position,
        Rotation::from_vec4(glam::Vec4::from(rotation).normalize_or(glam::Vec4::W)),
    )
}

fn in_3d(vector: Vector) -> [f32; 3] {
    vector.to_array()
}
