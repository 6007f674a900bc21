//! One piece of a body's or a level's geometry.

use super::super::{Shape, Solid};
use super::body::FURTHEST;
use super::dimension::{self, Face};
use super::parry::math::Pose;
use super::parry::shape::SharedShape;
use super::{Rotation, Vector, pose};
use crate::geometry_error::{GeometryError, require};
use siphasher::sip::SipHasher13;
use std::hash::Hasher;

/// The most faces in a mesh, or in a level's file.
pub(crate) const MOST_FACES: usize = 2_000_000;
const MOST_HULL_POINTS: usize = 10_000;

/// A shape with a name and a colour. Make one from a [`Shape`] or a [`Solid`] with `into`.
#[derive(Clone)]
pub struct Part {
    pub(crate) name: &'static str,
    pub(crate) colour: u32,
    pub(crate) is_solid: bool,
    pub(crate) pose: Pose,
    pub(crate) shape: SharedShape,
    /// Of the shape.
    pub(crate) hash: u64,
}

/// To a millimetre, so that the last bit of a sine, which platforms may differ in, seldom counts.
pub(super) fn hash_lengths(hasher: &mut SipHasher13, lengths: impl IntoIterator<Item = f32>) {
    for length in lengths {
        hasher.write(&((length * 1e3).round() as i32).to_le_bytes());
    }
}

fn check_points(points: &[Vector]) -> Result<(), GeometryError> {
    let wrong = points.iter().position(|point| !point.is_finite() || point.length() > FURTHEST);
    require(wrong.is_none(), || {
        format!("point {} is not finite, or is over 1,000 km from the origin", wrong.unwrap_or_default())
    })
}

impl Part {
    fn new(shape: SharedShape, hasher: SipHasher13) -> Self {
        let hash = hasher.finish();
        Self { name: "body", colour: 0xb8c0ccff, is_solid: true, pose: Pose::IDENTITY, shape, hash }
    }

    /// The smallest convex shape that holds these points.
    pub fn hull(points: &[Vector]) -> Result<Self, GeometryError> {
        check_points(points)?;
        require(points.len() <= MOST_HULL_POINTS, || {
            format!("a hull has {} points, and the limit is {MOST_HULL_POINTS}", points.len())
        })?;
        let shape = dimension::hull(points).filter(|shape| shape.mass_properties(1.0).mass() > 1e-9);
        let shape = shape.ok_or_else(|| GeometryError("a hull's points enclose nothing".into()))?;
        let mut hasher = SipHasher13::new_with_keys(0, 1);
        hash_lengths(&mut hasher, points.iter().flat_map(Vector::to_array));
        Ok(Self::new(shape, hasher))
    }

    /// A hollow surface of any form: triangles in three dimensions, and segments in two. Each face has the places of
    /// its points. It suits anything but a dynamic body.
    pub fn mesh(points: Vec<Vector>, faces: Vec<Face>) -> Result<Self, GeometryError> {
        check_points(&points)?;
        require((1..=MOST_FACES).contains(&faces.len()), || {
            format!("a mesh has {} faces, and needs from 1 to {MOST_FACES}", faces.len())
        })?;
        let most = faces.as_flattened().iter().copied().max().unwrap_or_default();
        require((most as usize) < points.len(), || {
            format!("a face names point {most}, and the mesh has only {}", points.len())
        })?;
        let mut hasher = SipHasher13::new_with_keys(0, 2);
        hash_lengths(&mut hasher, faces.as_flattened().iter().flat_map(|at| points[*at as usize].to_array()));
        let shape = dimension::mesh(points, faces);
        Ok(Self::new(shape.ok_or_else(|| GeometryError("no face of a mesh has any size".into()))?, hasher))
    }

    /// The same, under the name that a hit or a [`Touch`](super::Touch) gives. It is `body` otherwise.
    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// The same, drawn in this colour, as `0xRRGGBBAA`.
    pub fn coloured(self, colour: u32) -> Self {
        Self { colour, ..self }
    }

    /// The same, turned about the origin and then moved.
    pub fn moved(self, position: Vector, rotation: Rotation) -> Self {
        Self { pose: pose(position, rotation) * self.pose, ..self }
    }

    /// The same, drawn but meeting nothing.
    pub fn decoration(self) -> Self {
        Self { is_solid: false, ..self }
    }
}

impl From<Shape> for Part {
    fn from(shape: Shape) -> Self {
        let shape = shape.with(|shape| SharedShape(shape.clone_dyn().into()));
        let mut hasher = SipHasher13::new_with_keys(1, shape.shape_type() as u64);
        hash_lengths(&mut hasher, shape.compute_local_aabb().maxs.to_array());
        Self::new(shape, hasher)
    }
}

impl From<Solid> for Part {
    fn from(solid: Solid) -> Self {
        Self::from(solid.shape).moved(solid.position, solid.rotation)
    }
}
