//! Coloured triangles, for a picture in three dimensions.

use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock};

const WHITE: u32 = 0xffff_ffff;
/// Faces around a ball or a cylinder.
const SIDES: usize = 16;

/// Triangles that a [`Sketch`](crate::Sketch) can draw. Make it once: a renderer keeps it, and a clone shares it.
#[derive(Clone, Debug)]
pub struct Mesh {
    id: u32,
    triangles: Arc<[([Vec3; 3], u32)]>,
}

impl Mesh {
    /// Each triangle has its corners, and its colour as `0xRRGGBBAA`. Both of its sides show.
    pub fn new(triangles: impl IntoIterator<Item = ([Vec3; 3], u32)>) -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        Self { id: MADE.fetch_add(1, Ordering::Relaxed), triangles: triangles.into_iter().collect() }
    }

    /// White, from -1 to 1 on each axis.
    pub fn cube() -> Self {
        static CUBE: LazyLock<Mesh> = LazyLock::new(|| {
            let face = |out: Vec3| {
                let across = Vec3::new(out.y, out.z, out.x);
                let along = out.cross(across);
                [out - across - along, out + across - along, out + across + along, out - across + along]
            };
            Mesh::of_quads(Vec3::AXES.into_iter().flat_map(|axis| [face(axis), face(-axis)]))
        });
        CUBE.clone()
    }

    /// White, with a radius of 1.
    pub fn ball() -> Self {
        static BALL: LazyLock<Mesh> = LazyLock::new(|| {
            let rings = SIDES / 2;
            let outline = (0..=rings).map(|ring| Vec2::from_angle(PI * (ring as f32 / rings as f32 - 0.5)));
            Mesh::revolved(&outline.collect::<Vec<_>>())
        });
        BALL.clone()
    }

    /// White, with a radius of 1, from -1 to 1 along y.
    pub fn cylinder() -> Self {
        static CYLINDER: LazyLock<Mesh> =
            LazyLock::new(|| Mesh::revolved(&[Vec2::NEG_Y, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::Y]));
        CYLINDER.clone()
    }

    /// `outline` has a radius and a height for each ring, from the bottom up.
    fn revolved(outline: &[Vec2]) -> Self {
        let point = |ring: Vec2, side: usize| {
            let out = Vec2::from_angle(TAU * side as f32 / SIDES as f32) * ring.x;
            Vec3::new(out.x, ring.y, -out.y)
        };
        Self::of_quads(outline.array_windows().flat_map(|&[low, high]| {
            (0..SIDES)
                .map(move |at| [point(low, at), point(low, at + 1), point(high, at + 1), point(high, at)])
        }))
    }

    fn of_quads(quads: impl Iterator<Item = [Vec3; 4]>) -> Self {
        Self::new(quads.flat_map(|[a, b, c, d]| [([a, b, c], WHITE), ([a, c, d], WHITE)]))
    }

    /// The same for its clones, and for no other mesh, so that a renderer can tell which it has.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// What it was made from.
    pub fn triangles(&self) -> &[([Vec3; 3], u32)] {
        &self.triangles
    }
}
