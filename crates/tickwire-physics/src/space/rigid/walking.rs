//! Moves characters. Each is a capsule that floats a step's height above its feet, and finds the ground with rays.
//! So a low step never stops it, and the size of a floor costs it no precision.

use super::super::Collision;
use super::body::{Character, FASTEST, RigidBody};
use super::definition::{Gait, Motion};
use super::index::Entry;
use super::islands::is_solved;
use super::parry::bounding_volume::{Aabb, BoundingVolume};
use super::parry::math::Pose;
use super::parry::shape::Capsule;
use super::scenery::{Scenery, component};
use super::surroundings::{Meeting, SKIN, Surroundings};
use super::{Vector, dimension};
use glam::Vec2;
use rustc_hash::FxHashMap;
use tickwire_core::physics_access::{note_mistake, worlds};
use tickwire_wire::NetId;

/// Surfaces that one move may slide along.
const MOST_SLIDES: usize = 4;
/// A step of exactly the set height is climbed.
const STEP_ALLOWANCE: f32 = 0.004;
/// A change of height less than this is rounding, and is ignored so that one who stands still sends nothing.
const LEAST_RISE: f32 = 3e-4;
/// The outer rays' distance from the middle, in radii.
const STANCE: f32 = 0.7;

fn level(vector: Vector) -> Vector {
    vector.with_y(0.0)
}

/// What the game has asked for, made finite.
fn wanted(vector: Vector) -> Vector {
    if vector.length().is_finite() { level(vector).clamp_length_max(FASTEST) } else { Vector::ZERO }
}

impl Gait {
    /// The capsule that meets walls, with its feet at the origin.
    fn capsule(&self, is_crouching: bool) -> Capsule {
        let top = if is_crouching { self.crouch_height } else { self.height };
        let bottom = self.step_height + STEP_ALLOWANCE + SKIN;
        let radius = self.radius.min((top - bottom) / 2.0).max(SKIN);
        Capsule::new(Vector::Y * (bottom + radius), Vector::Y * (top - radius).max(bottom + radius), radius)
    }
}

/// A character as the solver has it, to push dynamic bodies and be struck by them.
pub(super) struct Pusher {
    pub capsule: Capsule,
    pub velocity: Vector,
}

pub(super) fn pusher(scenery: &Scenery<'_>, entry: &Entry) -> Pusher {
    let def = scenery.def(entry);
    let character =
        entry.entity.and_then(|entity| component::<Character>(scenery.step, entity)).map(|it| *it);
    let achieved = wanted(entry.body.velocity);
    let goal = character.map_or(achieved, |character| wanted(character.walk + character.drift));
    let gain = (goal - achieved).clamp_length_max(def.gait.strength / def.mass * scenery.step.dt());
    let mut capsule = def.gait.capsule(character.is_some_and(|character| character.crouching));
    // So that it touches what has stopped it.
    capsule.radius += SKIN;
    Pusher { capsule, velocity: achieved + gain }
}

/// The sleeping bodies that a character is walking into.
pub(super) fn pushed_by<'a>(scenery: &'a Scenery<'_>, entry: &Entry) -> Vec<&'a Entry> {
    let Pusher { mut capsule, velocity } = pusher(scenery, entry);
    if velocity == Vector::ZERO {
        return Vec::new();
    }
    capsule.radius += SKIN + velocity.length() * scenery.step.dt();
    let mut near = scenery.obstacles(entry, &entry.bounds);
    near.retain(|other| {
        let reach = (Pose::from_translation(entry.body.position), &capsule as _);
        let touch = || scenery.def(other).geometry.overlap(other.body.pose(), reach);
        is_solved(scenery, other)
            && other.body.is_asleep()
            && touch().is_some_and(|it| it.1.normal.dot(velocity) < 0.0)
    });
    near
}

/// `earlier` has where each body that has moved in this tick was before.
pub(super) fn walk_all(
    scenery: &mut Scenery<'_>,
    earlier: &FxHashMap<NetId, Pose>,
    collisions: &mut Vec<Collision>,
) {
    let step = scenery.step;
    for body in worlds(step).0.query::<&RigidBody>().with::<&Character>().iter() {
        if scenery.physics.def(body.kind).motion != Motion::Character {
            note_mistake(
                step,
                "steps a `Character` whose `RigidBody` is not of a character's kind; set its `kind`",
            );
        }
    }
    let characters = scenery.active().filter(|entry| scenery.def(entry).motion == Motion::Character);
    for entry in characters.copied().collect::<Vec<_>>() {
        let Some(entity) = entry.entity else { continue };
        let Some(mut character) = component::<Character>(scenery.step, entity) else { continue };
        if entry.body.is_carried() {
            *character = Character { drift: level(entry.body.velocity), ..Character::default() };
            continue;
        }
        let (body, met) = walk(scenery, &entry, &mut character, earlier);
        collisions.extend(met.into_iter().map(|(other, point, normal, speed)| Collision {
            entity,
            other,
            point,
            normal,
            speed,
        }));
        scenery.set(entity, body);
    }
}

/// What was met, where, its normal, and how fast.
type Bump = (Option<NetId>, Vector, Vector, f32);

fn walk(
    scenery: &Scenery<'_>,
    entry: &Entry,
    character: &mut Character,
    earlier: &FxHashMap<NetId, Pose>,
) -> (RigidBody, Vec<Bump>) {
    let def = scenery.def(entry);
    let gait = def.gait;
    let dt = scenery.step.dt();
    let start = entry.body.position;
    let ground = character.ground.filter(|_| character.grounded).and_then(|id| scenery.find(id));
    let carry = ground.map_or(Vector::ZERO, |ground| match earlier.get(&ground.id) {
        Some(before) => ground.body.pose().transform_point(before.inverse_transform_point(start)) - start,
        None => ground.body.limited().velocity_at(start) * dt,
    });
    let is_jumping = character.grounded && character.jump > 0.0;
    let stays_down = character.grounded && !is_jumping;
    let drift = if stays_down { level(carry) / dt } else { wanted(character.drift) };
    let stride = (wanted(character.walk) + if stays_down { Vector::ZERO } else { drift }) * dt;
    let climb = if stays_down {
        carry.y / dt
    } else if is_jumping {
        carry.y / dt + character.jump
    } else {
        entry.body.velocity.y + scenery.physics.gravity().y * def.gravity * dt
    };
    let climb = climb.clamp(-FASTEST, FASTEST);

    let slope = Vec2::from_angle(gait.max_slope);
    let snap = if stays_down {
        gait.step_height + STEP_ALLOWANCE + stride.length() * slope.y / slope.x
    } else {
        0.0
    };
    let travel = gait.radius * 1.5 + carry.length() + stride.length() + climb.abs() * dt;
    let region = Aabb::new(start - Vector::Y * snap, start + Vector::Y * gait.height).loosened(travel);
    let surroundings = Surroundings::gather(scenery, entry, &region);
    let mut walker = Walker {
        surroundings: &surroundings,
        gait,
        least_flatness: slope.x,
        capsule: gait.capsule(character.crouching),
        feet: start,
        met: Vec::new(),
    };

    if stays_down {
        walker.slide(carry, character.ground);
    }
    let crouching = character.crouch
        || character.crouching && surroundings.overlap(&gait.capsule(false), walker.feet).is_some();
    walker.capsule = gait.capsule(crouching);
    walker.escape();
    let before_stride = walker.feet;
    walker.slide(stride, None);
    let mut rise = climb * dt;
    if !stays_down {
        let before = walker.feet.y;
        walker.slide(Vector::Y * rise, None);
        rise = walker.feet.y - before;
    }
    let is_stopped = rise.abs() < (climb * dt).abs() * 0.1;
    let support = walker.settle(snap, before_stride);

    let velocity_of = |met: &Meeting<'_>| {
        met.piece
            .body
            .and_then(|id| scenery.find(id))
            .map_or(Vector::ZERO, |it| it.body.limited().velocity_at(met.point))
    };
    let support = support.filter(|support| stays_down || climb <= velocity_of(support).y);
    let attempted = (stride / dt + if stays_down { drift } else { Vector::ZERO }).with_y(climb);
    let bump = |met: &Meeting<'_>| {
        (met.piece.body, met.point, met.normal, (velocity_of(met) - attempted).dot(met.normal).max(0.0))
    };
    let bumps = walker.met.iter().chain(support.as_ref().filter(|_| !stays_down)).map(bump).collect();
    let climb =
        support.as_ref().map_or(if is_stopped { 0.0 } else { climb }, |support| velocity_of(support).y);
    *character = Character {
        crouching,
        // Wedged between slopes that are too steep to stand on, it can still jump out.
        grounded: support.is_some() || is_stopped && attempted.y < 0.0,
        ground: support.and_then(|support| support.piece.body),
        drift: support.as_ref().map_or(drift, |support| level(velocity_of(support))),
        ..Character::default()
    };
    let velocity = ((walker.feet - start) / dt).with_y(climb);
    (RigidBody { position: walker.feet, velocity, ..entry.body }, bumps)
}

struct Walker<'a> {
    surroundings: &'a Surroundings<'a>,
    gait: Gait,
    /// The cosine of the steepest slope that is ground.
    least_flatness: f32,
    capsule: Capsule,
    feet: Vector,
    met: Vec<Meeting<'a>>,
}

/// What lies under a character.
#[derive(Default)]
struct Footing<'a> {
    /// The highest ground that it can stand on, and the height at which its feet would be.
    support: Option<(Meeting<'a>, f32)>,
    /// What is straight below, if that is too steep.
    steep: Option<Meeting<'a>>,
}

impl<'a> Walker<'a> {
    /// Moves as far as it can, along what it meets.
    fn slide(&mut self, mut motion: Vector, ignored: Option<NetId>) {
        let is_level = motion.y == 0.0;
        let mut last_normal = Vector::ZERO;
        for _ in 0..MOST_SLIDES {
            if motion.length_squared() < 1e-12 {
                return;
            }
            let Some(met) = self.surroundings.sweep(&self.capsule, self.feet, motion, ignored) else {
                self.feet += motion;
                return;
            };
            self.met.push(met);
            self.feet += motion * met.amount;
            motion *= 1.0 - met.amount;
            // The capsule's round end would otherwise ride up an edge that is higher than a step.
            let normal = if is_level && !self.is_ramp(&met) {
                level(met.normal).normalize_or_zero()
            } else {
                met.normal
            };
            motion -= normal * motion.dot(normal).min(0.0);
            if motion.dot(last_normal) < -1e-6 {
                return;
            }
            last_normal = normal;
        }
    }

    /// Whether it has met the face of a slope that it can climb, rather than an edge or a wall.
    fn is_ramp(&self, met: &Meeting<'_>) -> bool {
        let face = || met.piece.ray(met.point + met.normal * 0.05, -met.normal, 0.1);
        met.normal.y >= self.least_flatness && face().is_some_and(|face| face.normal.dot(met.normal) > 0.999)
    }

    /// Gets out of whatever has moved into it, but not through anything else.
    fn escape(&mut self) {
        for _ in 0..MOST_SLIDES {
            let Some(met) = self.surroundings.overlap(&self.capsule, self.feet) else { return };
            self.met.push(met);
            self.slide(met.normal * (met.amount + SKIN / 2.0).min(self.gait.radius), None);
        }
    }

    fn footing(&self, snap: f32) -> Footing<'a> {
        let mut footing = Footing::default();
        let above = self.gait.step_height + STEP_ALLOWANCE;
        for direction in dimension::FOOT_RAYS {
            let offset = direction * self.gait.radius * STANCE;
            let origin = self.feet + offset + Vector::Y * above;
            let Some(met) = self.surroundings.ray_down(origin, above + snap + LEAST_RISE) else { continue };
            if met.normal.y < self.least_flatness {
                footing.steep = footing.steep.or((direction == Vector::ZERO).then_some(met));
                continue;
            }
            // Uphill, the slope is followed back to under the middle.
            let height = met.point.y + (met.normal.dot(offset) / met.normal.y).min(0.0);
            let is_in_reach = height >= self.feet.y - snap - LEAST_RISE;
            if is_in_reach && footing.support.is_none_or(|(_, best)| height > best + LEAST_RISE) {
                footing.support = Some((met, height));
            }
        }
        footing
    }

    /// Puts its feet on the ground that is within a step above them or `snap` below, and returns that. It goes back to
    /// `before` if it has no headroom there.
    fn settle(&mut self, snap: f32, before: Vector) -> Option<Meeting<'a>> {
        let mut footing = self.footing(snap);
        let height = footing.support.map_or(self.feet.y, |support| support.1);
        if let Some(steep) = footing.steep.filter(|steep| steep.point.y > height + LEAST_RISE) {
            let downhill = level(steep.normal);
            let distance = (steep.point.y - height) * steep.normal.y / downhill.length().max(0.05);
            self.slide(downhill.normalize_or_zero() * distance, None);
            footing = self.footing(snap);
        }
        let (support, height) = footing.support?;
        let rise = Vector::Y * (height - self.feet.y);
        if rise.y > SKIN && self.surroundings.sweep(&self.capsule, self.feet, rise, None).is_some() {
            self.feet = before.with_y(self.feet.y);
        } else if rise.y.abs() > LEAST_RISE {
            self.feet.y = height;
        }
        Some(support)
    }
}
