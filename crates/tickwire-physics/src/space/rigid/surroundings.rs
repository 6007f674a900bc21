//! The convex pieces around one character, gathered once for all of the questions of its tick.

use super::dimension::{self, Facet};
use super::index::Entry;
use super::parry::bounding_volume::{Aabb, BoundingVolume};
use super::parry::math::Pose;
use super::parry::query::{self, Ray, ShapeCastOptions};
use super::parry::shape::{Capsule, Shape};
use super::scenery::Scenery;
use super::{super::level::search, Vector};
use tickwire_wire::NetId;

/// The gap that a character leaves at a wall, so that the next sweep along it starts clear.
pub(super) const SKIN: f32 = 0.01;

enum Form<'a> {
    Whole(&'a dyn Shape),
    Facet(Facet),
}

pub(super) struct Piece<'a> {
    /// `None` for the level.
    pub body: Option<NetId>,
    pose: Pose,
    form: Form<'a>,
    bounds: Aabb,
}

/// Where something met a piece.
#[derive(Clone, Copy)]
pub(super) struct Meeting<'a> {
    pub piece: &'a Piece<'a>,
    /// How far along a sweep or a ray, or how deep an overlap.
    pub amount: f32,
    pub point: Vector,
    /// Out of the piece.
    pub normal: Vector,
}

impl Piece<'_> {
    fn shape(&self) -> &dyn Shape {
        match &self.form {
            Form::Whole(shape) => *shape,
            Form::Facet(facet) => facet,
        }
    }

    /// A ray that starts inside meets nothing.
    pub fn ray(&self, origin: Vector, direction: Vector, length: f32) -> Option<Meeting<'_>> {
        let hit =
            self.shape().cast_ray_and_get_normal(&self.pose, &Ray::new(origin, direction), length, true)?;
        let amount = Some(hit.time_of_impact).filter(|distance| *distance > 0.0)?;
        let normal = if hit.normal.dot(direction) > 0.0 { -hit.normal } else { hit.normal };
        Some(Meeting { piece: self, amount, point: origin + direction * amount, normal })
    }
}

pub(super) struct Surroundings<'a>(Vec<Piece<'a>>);

impl<'a> Surroundings<'a> {
    pub fn gather(scenery: &Scenery<'a>, character: &Entry, region: &Aabb) -> Self {
        let mut pieces = Vec::new();
        for (body, pose, geometry) in scenery.with_level(scenery.obstacles(character, region)) {
            for part in geometry.parts_within(pose, region) {
                let pose = pose * part.pose;
                let Some(mesh) = dimension::as_mesh(&*part.shape) else {
                    let bounds = part.shape.compute_aabb(&pose);
                    pieces.push(Piece { body, pose, form: Form::Whole(&*part.shape), bounds });
                    continue;
                };
                let local = region.transform_by(&pose.inverse());
                for face in search(mesh.bvh(), |bounds| bounds.intersects(&local)) {
                    let facet = dimension::facet(mesh, face as u32);
                    pieces.push(Piece {
                        body,
                        pose,
                        bounds: facet.compute_aabb(&pose),
                        form: Form::Facet(facet),
                    });
                }
            }
        }
        Self(pieces)
    }

    fn within(&self, bounds: Aabb) -> impl Iterator<Item = &Piece<'a>> {
        self.0.iter().filter(move |piece| piece.bounds.intersects(&bounds))
    }

    pub fn ray_down(&self, origin: Vector, length: f32) -> Option<Meeting<'_>> {
        let pieces = self.within(Aabb::new(origin - Vector::Y * length, origin));
        pieces
            .filter_map(|piece| piece.ray(origin, -Vector::Y, length))
            .min_by(|a, b| a.amount.total_cmp(&b.amount))
    }

    /// The first piece that a capsule comes within `SKIN` of. The amount is the share of `motion` before that.
    pub fn sweep(
        &self,
        capsule: &Capsule,
        at: Vector,
        motion: Vector,
        ignored: Option<NetId>,
    ) -> Option<Meeting<'_>> {
        let from = Pose::from_translation(at);
        let swept = capsule.aabb(&from).merged(&capsule.aabb(&Pose::from_translation(at + motion)));
        let options = ShapeCastOptions {
            max_time_of_impact: 1.0,
            target_distance: SKIN,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let pieces =
            self.within(swept.loosened(SKIN)).filter(|piece| ignored.is_none() || piece.body != ignored);
        let met = pieces.filter_map(|piece| {
            let hit =
                query::cast_shapes(&piece.pose, Vector::ZERO, piece.shape(), &from, motion, capsule, options);
            let hit = hit.ok()??;
            let normal = piece.pose.transform_vector(hit.normal1);
            let point = piece.pose.transform_point(hit.witness1);
            // A slide along a wall grazes it, by rounding.
            let is_head_on = normal.dot(motion) < -1e-2 * motion.length();
            is_head_on.then_some(Meeting { piece, amount: hit.time_of_impact, point, normal })
        });
        met.min_by(|a, b| a.amount.total_cmp(&b.amount))
    }

    /// The piece that a capsule is deepest in.
    pub fn overlap(&self, capsule: &Capsule, at: Vector) -> Option<Meeting<'_>> {
        let pose = Pose::from_translation(at);
        let met = self.within(capsule.aabb(&pose)).filter_map(|piece| {
            let contact = query::contact(&piece.pose, piece.shape(), &pose, capsule, 0.0).ok()??;
            let meeting =
                Meeting { piece, amount: -contact.dist, point: contact.point1, normal: contact.normal1 };
            (meeting.amount > 0.0 && meeting.normal.is_finite()).then_some(meeting)
        });
        met.max_by(|a, b| a.amount.total_cmp(&b.amount))
    }
}
