//! What rigid bodies do differently in three dimensions, where there are also vehicles and glTF files.

mod drawing;
mod gltf_buffers;
mod gltf_scene;
mod seats;
mod vehicle;

pub use drawing::{Appearance, draw};
pub use seats::free_seats;
pub use vehicle::{Chassis, declare, drive, wake_driven};

use super::parry::math::Pose;
use super::parry::shape::{Shape, SharedShape, TriMesh, TriMeshFlags, Triangle};
use super::rapier::dynamics::RigidBodyBuilder;
use super::rigid::{Geometry, GeometryError, Part};
use super::{Rotation, Vector};
use crate::geometry_error::require;

pub mod offered {
    pub use super::vehicle::{Vehicle, Wheel};

    /// Along the axis that it turns about, and as long as its radians a second.
    pub type Spin = glam::Vec3;
    /// The places of a triangle's three points.
    pub type Face = [u32; 3];
}

pub use offered::{Face, Spin};
pub type Facet = Triangle;

pub const FOOT_RAYS: [Vector; 5] = [Vector::ZERO, Vector::X, Vector::NEG_X, Vector::Z, Vector::NEG_Z];

/// Adds the field `rotation` to a component.
macro_rules! with_rotation {
    ($(#[$attribute:meta])* pub struct $name:ident { $($fields:tt)* }) => {
        $(#[$attribute])*
        pub struct $name {
            $($fields)*
            /// How it is turned.
            #[wire(bits = 12)]
            pub rotation: Rotation,
        }
    };
}
pub(super) use with_rotation;

pub fn rotation_of(pose: Pose) -> Rotation {
    pose.rotation
}

pub fn angle_of(turn: Spin) -> f32 {
    turn.length()
}

/// The shorter way round.
pub fn turn_between(from: Rotation, to: Rotation) -> Spin {
    let turn = to * from.conjugate();
    (if turn.w < 0.0 { -turn } else { turn }).to_scaled_axis()
}

pub fn turned(rotation: Rotation, turn: Spin) -> Rotation {
    if turn == Spin::ZERO {
        return rotation;
    }
    super::pose(Vector::ZERO, Rotation::from_scaled_axis(turn) * rotation).rotation
}

pub fn spin_velocity(spin: Spin, arm: Vector) -> Vector {
    spin.cross(arm)
}

pub fn walker(body: RigidBodyBuilder) -> RigidBodyBuilder {
    body.lock_rotations().enabled_translations(true, false, true)
}

pub fn hull(points: &[Vector]) -> Option<SharedShape> {
    (points.len() >= 4).then(|| SharedShape::convex_hull(points))?
}

fn has_size([a, b, c]: [Vector; 3]) -> bool {
    (b - a).cross(c - a).length() > 1e-10
}

pub fn mesh(points: Vec<Vector>, mut faces: Vec<Face>) -> Option<SharedShape> {
    faces.retain(|face| has_size(face.map(|at| points[at as usize])));
    // Without this, a body that slides over a flat floor catches on the edges of its triangles.
    SharedShape::trimesh_with_flags(points, faces, TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED).ok()
}

pub fn as_mesh(shape: &dyn Shape) -> Option<&TriMesh> {
    shape.as_trimesh()
}

pub fn facet(mesh: &TriMesh, face: u32) -> Facet {
    mesh.triangle(face)
}

impl Part {
    /// Ground with these heights, `spacing` apart from the origin. Each row has `columns` of them along x, and the rows
    /// follow one another along z.
    pub fn height_field(heights: &[f32], columns: usize, spacing: f32) -> Result<Self, GeometryError> {
        require(columns >= 2 && heights.len().is_multiple_of(columns), || {
            format!("{} heights do not make whole rows of {columns}, with at least 2 in each", heights.len())
        })?;
        let point = |(at, height): (usize, &f32)| {
            Vector::new((at % columns) as f32 * spacing, *height, (at / columns) as f32 * spacing)
        };
        let cells = (0..heights.len().saturating_sub(columns)).filter(|at| (at + 1) % columns != 0);
        let faces = cells.flat_map(|at| {
            let [near, far] = [at as u32, (at + columns) as u32];
            [[near, far, near + 1], [near + 1, far, far + 1]]
        });
        Self::mesh(heights.iter().enumerate().map(point).collect(), faces.collect())
    }
}

impl Geometry {
    /// The same, with each solid mesh replaced by its hull, so that a model can be a dynamic body.
    pub fn hulls(&self) -> Result<Self, GeometryError> {
        let convex = |part: &Part| match part.shape.as_trimesh().filter(|_| part.is_solid) {
            Some(mesh) => {
                Part::hull(mesh.vertices()).map(|hull| Part { shape: hull.shape, hash: hull.hash, ..*part })
            }
            None => Ok(part.clone()),
        };
        Ok(Self::new(self.parts().iter().map(convex).collect::<Result<_, _>>()?, self.markers().to_vec()))
    }
}
