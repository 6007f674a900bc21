//! Bodies and levels as models.

use super::super::parry::math::Pose;
use super::super::parry::query::Ray;
use super::super::parry::shape::TypedShape;
use super::super::rigid::definition::Motion;
use super::super::rigid::{BodyDef, Geometry, Part, RigidBody};
use super::vehicle::Vehicle;
use super::{Face, Rotation, Vector};
use glam::vec2;
use hecs::Entity;
use std::f32::consts::FRAC_PI_2;
use std::sync::OnceLock;
use tickwire_core::{Camera, Frame, Mesh, Sketch};

const WHITE: u32 = 0xffff_ffff;
const TYRE: u32 = 0x23262cff;
const HUB: u32 = 0xa9b0baff;
/// How far the default camera is from what it follows, and how far it tilts down, in radians.
const CHASE: (f32, f32) = (7.0, 0.35);

/// Made when it is first drawn, which on a server is never.
pub type Appearance = OnceLock<Mesh>;

fn faces_of(part: &Part) -> (Vec<Vector>, Vec<Face>) {
    match part.shape.as_typed_shape() {
        TypedShape::Ball(ball) => ball.to_trimesh(16, 8),
        TypedShape::Cuboid(cuboid) => cuboid.to_trimesh(),
        TypedShape::Capsule(capsule) => capsule.to_trimesh(16, 8),
        TypedShape::ConvexPolyhedron(hull) => hull.to_trimesh(),
        TypedShape::TriMesh(mesh) => (mesh.vertices().to_vec(), mesh.indices().to_vec()),
        _ => Default::default(),
    }
}

impl Geometry {
    /// All of its parts in their colours, for a [`Sketch`].
    pub fn mesh(&self) -> &Mesh {
        self.appearance().get_or_init(|| {
            Mesh::new(self.parts().iter().flat_map(|part| {
                let (points, faces) = faces_of(part);
                let corners = move |face: Face| face.map(|at| part.pose.transform_point(points[at as usize]));
                faces.into_iter().map(move |face| (corners(face), part.colour))
            }))
        })
    }
}

pub fn draw(level: Option<&Geometry>, bodies: &[(Entity, RigidBody, &BodyDef)], frame: &mut Frame<'_>) {
    let own = frame.character();
    let followed = own.and_then(|own| frame.view.get::<&RigidBody>(own).ok().map(|it| it.position));
    let Some(sketch) = &mut frame.sketch else { return };
    let mut chase = Camera::new(followed.unwrap_or_default() + Vector::Y, sketch.look - vec2(0.0, CHASE.1));
    chase.position -= chase.forward() * CHASE.0;
    let eye = sketch.camera.get_or_insert(chase).position;
    if let Some(level) = level {
        sketch.place(level.mesh(), Vector::ZERO, Rotation::IDENTITY, Vector::ONE, WHITE);
    }
    for (entity, body, def) in bodies {
        let pose = def.pose_of(body);
        let is_around_eye = || def.geometry.bounds().contains_local_point(pose.inverse_transform_point(eye));
        if def.geometry.parts().is_empty() || def.motion == Motion::Character && is_around_eye() {
            continue;
        }
        sketch.place(def.geometry.mesh(), pose.translation, pose.rotation, Vector::ONE, WHITE);
        if !def.chassis.wheels.is_empty() {
            let steer = frame.view.get::<&Vehicle>(*entity).map_or(0.0, |vehicle| vehicle.steer);
            draw_wheels(level, def, body, steer, sketch);
        }
    }
}

fn draw_wheels(level: Option<&Geometry>, def: &BodyDef, body: &RigidBody, steer: f32, sketch: &mut Sketch) {
    let pose: Pose = body.pose();
    for wheel in &def.chassis.wheels {
        let ray = Ray::new(pose.transform_point(wheel.position), pose.transform_vector(-Vector::Y));
        let length = wheel.travel + wheel.radius;
        let ground = level.and_then(|level| level.distance_along(ray.origin, ray.dir, length));
        let centre = ray.point_at((ground.unwrap_or(length) - wheel.radius).max(0.0));
        let turn = Rotation::from_rotation_y(wheel.angle(steer, body.velocity.length()));
        let rotation = pose.rotation * turn * Rotation::from_rotation_z(FRAC_PI_2);
        sketch.place(&Mesh::cylinder(), centre, rotation, Vector::new(1.0, 0.38, 1.0) * wheel.radius, TYRE);
        sketch.place(&Mesh::cylinder(), centre, rotation, Vector::new(0.5, 0.41, 0.5) * wheel.radius, HUB);
    }
}
