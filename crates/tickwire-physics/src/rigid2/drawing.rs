//! Bodies and levels as flat figures.

use super::super::parry::math::Pose;
use super::super::parry::shape::TypedShape;
use super::super::rigid::{BodyDef, Geometry, RigidBody};
use super::Vector;
use hecs::Entity;
use tickwire_core::{Figure, Frame, Sketch};

const LINE_WIDTH: f32 = 0.08;

pub fn draw(level: Option<&Geometry>, bodies: &[(Entity, RigidBody, &BodyDef)], frame: &mut Frame<'_>) {
    let followed =
        frame.character().and_then(|own| frame.view.get::<&RigidBody>(own).ok().map(|it| it.position));
    let Some(sketch) = &mut frame.sketch else { return };
    if let Some(position) = followed {
        sketch.follow(position);
    }
    if let Some(level) = level {
        draw_geometry(level, Pose::IDENTITY, sketch);
    }
    for (_, body, def) in bodies {
        draw_geometry(&def.geometry, def.pose_of(body), sketch);
    }
}

fn draw_geometry(geometry: &Geometry, pose: Pose, sketch: &mut Sketch) {
    for part in geometry.parts() {
        let pose = pose * part.pose;
        let mut add = |at: Vector, figure| sketch.draw(pose.transform_point(at), part.colour, figure);
        let line = |to: Vector, width| Figure::Line { to: pose.transform_point(to), width };
        match part.shape.as_typed_shape() {
            TypedShape::Ball(ball) => add(Vector::ZERO, Figure::Disc(ball.radius)),
            TypedShape::Cuboid(cuboid) => {
                add(Vector::ZERO, Figure::Block { half: cuboid.half_extents, angle: pose.rotation.angle() });
            }
            TypedShape::Capsule(capsule) => {
                add(capsule.segment.a, Figure::Disc(capsule.radius));
                add(capsule.segment.b, Figure::Disc(capsule.radius));
                add(capsule.segment.a, line(capsule.segment.b, capsule.radius * 2.0));
            }
            TypedShape::ConvexPolygon(polygon) => {
                let points = polygon.points();
                for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
                    add(*from, line(*to, LINE_WIDTH));
                }
            }
            TypedShape::Polyline(mesh) => mesh.segments().for_each(|it| add(it.a, line(it.b, LINE_WIDTH))),
            _ => {}
        }
    }
}
