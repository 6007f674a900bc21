//! The scene, as both worlds have it.

use tickwire::prelude::*;

pub const CHARACTERS: usize = 64;
pub const CARS: usize = 8;
pub const CRATES: usize = 200;
/// The crates that are thrown up again before they can sleep.
pub const TOSSED: usize = CRATES / 10;
pub const SLEEPERS: usize = 5_000;

pub const GRAVITY: Vec3 = vec3(0.0, -9.8, 0.0);
pub const CRATE_HALF: f32 = 0.4;
pub const CAR_HALF: Vec3 = vec3(0.9, 0.3, 1.8);
pub const WHEELS: [Vec3; 4] =
    [vec3(-0.8, 0.0, -1.2), vec3(0.8, 0.0, -1.2), vec3(-0.8, 0.0, 1.2), vec3(0.8, 0.0, 1.2)];
const CELLS: u32 = 100;
const SPACING: f32 = 2.0;

fn ground(place: Vec2) -> Vec3 {
    vec3(place.x, 0.4 * (place.x / 7.0).sin() * (place.y / 9.0).cos(), place.y)
}

/// Rolling ground, 200 m across, of 20,000 triangles.
pub fn level() -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let row = CELLS + 1;
    let point = |at: u32| ground((vec2((at % row) as f32, (at / row) as f32) - CELLS as f32 / 2.0) * SPACING);
    let corners = (0..CELLS * CELLS).map(|cell| cell / CELLS * row + cell % CELLS);
    let faces = corners.flat_map(|at| [[at, at + row, at + 1], [at + 1, at + row, at + row + 1]]);
    ((0..row * row).map(point).collect(), faces.collect())
}

fn plot(index: usize) -> Vec2 {
    (vec2((index % 8) as f32, (index / 8 % 8) as f32) - 3.5) * 10.0
}

/// Each walks a circle in a plot of its own, whose corner has three or four crates.
pub fn character(index: usize) -> Vec3 {
    ground(plot(index)) + Vec3::Y * 0.1
}

pub fn walk(tick: u64) -> Vec3 {
    let way = Vec2::from_angle(tick as f32 / 20.0) * 4.0;
    vec3(way.x, 0.0, way.y)
}

pub fn crate_(index: usize) -> Vec3 {
    let in_plot = vec2(4.0, 3.0 - 1.2 * (index / CHARACTERS) as f32);
    ground(plot(index) + in_plot) + Vec3::Y * (CRATE_HALF + 0.1)
}

/// A tossed crate's new velocity and spin, if this is its tick.
pub fn toss(index: usize, tick: u64) -> Option<(Vec3, Vec3)> {
    (tick + index as u64 * 2).is_multiple_of(45).then_some((Vec3::Y * 2.5, Vec3::Y))
}

/// Each drives in circles, outside the plots.
pub fn car(index: usize) -> Vec3 {
    let side = Vec2::from_angle(std::f32::consts::FRAC_PI_2 * (index / 2) as f32);
    ground(side * 56.0 + side.perp() * if index.is_multiple_of(2) { 20.0 } else { -20.0 }) + Vec3::Y
}

/// They lie beyond the cars.
pub fn sleepers() -> impl Iterator<Item = Vec3> {
    let places = (0..120 * 120).map(|at| (vec2((at % 120) as f32, (at / 120) as f32) - 59.5) * 1.65);
    let outer = places.filter(|place| place.abs().max_element() > 77.0);
    outer.take(SLEEPERS).map(|place| ground(place) + Vec3::Y * CRATE_HALF)
}
