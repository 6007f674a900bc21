//! What rigid bodies do differently in two dimensions. There are no vehicles.

mod drawing;

pub use drawing::draw;

use super::parry::bounding_volume::Aabb;
use super::parry::math::Pose;
use super::parry::shape::{Polyline, Segment, Shape, SharedShape};
use super::rapier::dynamics::{RigidBodyBuilder, RigidBodyHandle};
use super::rapier::pipeline::PhysicsWorld;
use super::rigid::{BodyDef, GeometryError, Part, Scenery};
use super::{Rotation, Vector};
use hecs::Entity;
use std::f32::consts::TAU;
use tickwire_core::{Game, ServerStep, Step};

pub mod offered {
    /// Radians a second, anticlockwise.
    pub type Spin = f32;
    /// The places of a segment's two points.
    pub type Face = [u32; 2];
}

pub use offered::{Face, Spin};
pub type Facet = Segment;
pub type Appearance = ();

pub const FOOT_RAYS: [Vector; 3] = [Vector::ZERO, Vector::X, Vector::NEG_X];

/// Adds the field `rotation` to a component.
macro_rules! with_rotation {
    ($(#[$attribute:meta])* pub struct $name:ident { $($fields:tt)* }) => {
        $(#[$attribute])*
        pub struct $name {
            $($fields)*
            /// How it is turned.
            #[wire(angle, step = 0.001)]
            pub rotation: Rotation,
        }
    };
}
pub(super) use with_rotation;

pub fn rotation_of(pose: Pose) -> Rotation {
    pose.rotation.angle()
}

pub fn angle_of(turn: Spin) -> f32 {
    turn.abs()
}

/// The shorter way round.
pub fn turn_between(from: Rotation, to: Rotation) -> Spin {
    turned(to, -from)
}

pub fn turned(rotation: Rotation, turn: Spin) -> Rotation {
    let angle = rotation + turn;
    angle - (angle / TAU).round() * TAU
}

pub fn spin_velocity(spin: Spin, arm: Vector) -> Vector {
    arm.perp() * spin
}

pub fn walker(body: RigidBodyBuilder) -> RigidBodyBuilder {
    body.lock_rotations().enabled_translations(true, false)
}

pub fn hull(points: &[Vector]) -> Option<SharedShape> {
    // parry panics on points that have no width or no height.
    let has_area =
        points.len() >= 3 && Aabb::from_points(points.iter().copied()).extents().min_element() > 1e-6;
    has_area.then(|| SharedShape::convex_hull(points))?
}

pub fn mesh(points: Vec<Vector>, mut faces: Vec<Face>) -> Option<SharedShape> {
    faces.retain(|[a, b]| points[*a as usize].distance(points[*b as usize]) > 1e-6);
    (!faces.is_empty()).then(|| SharedShape::polyline(points, Some(faces)))
}

pub fn as_mesh(shape: &dyn Shape) -> Option<&Polyline> {
    shape.as_polyline()
}

pub fn facet(mesh: &Polyline, face: u32) -> Facet {
    mesh.segment(face)
}

impl Part {
    /// Ground with these heights, `spacing` apart along x from the origin.
    pub fn height_field(heights: &[f32], spacing: f32) -> Result<Self, GeometryError> {
        let points = (0..).zip(heights).map(|(at, height)| Vector::new(at as f32 * spacing, *height));
        Self::mesh(points.collect(), (1..heights.len() as u32).map(|at| [at - 1, at]).collect())
    }
}

#[derive(Clone, Default)]
pub struct Chassis {}

impl Chassis {
    pub fn mistake(&self, _is_dynamic: bool) -> Option<&'static str> {
        None
    }

    pub fn extend(&self, bounds: Aabb) -> Aabb {
        bounds
    }

    pub fn acceleration(&self) -> f32 {
        0.0
    }
}

pub fn declare(game: Game) -> Game {
    game
}

pub fn wake_driven(_: &Step<'_>) {}

pub fn drive(_: &Scenery<'_>, _: Entity, _: &BodyDef, _: RigidBodyHandle, _: &mut PhysicsWorld) {}

pub fn free_seats(_: &ServerStep<'_>) {}
