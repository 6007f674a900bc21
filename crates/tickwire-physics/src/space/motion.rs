//! Moves bodies by one tick.

use super::scenery::{Scenery, Thing, nearby_bodies};
use super::shape::{Cast, Contact};
use super::{Body, Character, Collider, Level, Solid, Vector};
use hecs::Entity;
use tickwire_core::Step;
use tickwire_wire::NetId;

/// The gap left at a surface, so that the next sweep along it starts clear.
const SKIN: f32 = 0.002;
/// Surfaces that one body may meet in a tick.
const MOST_SLIDES: usize = 4;
/// Slower impacts than this do not bounce, so that bodies come to rest.
const LEAST_BOUNCE: f32 = 0.5;
/// The cosine of the steepest slope that is ground.
const LEAST_FLATNESS: f32 = 0.7;
/// How far below its feet a walking character finds the ground again, beyond what a slope takes.
const SNAP: f32 = 0.02;

/// One body meeting something, or resting on it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collision {
    /// The body that moved, or the sensor.
    pub entity: Entity,
    /// What it met; `None` for the level.
    pub other: Option<NetId>,
    /// Where, on the other's surface.
    pub point: Vector,
    /// The other's outward normal there.
    pub normal: Vector,
    /// How fast the two were closing.
    pub speed: f32,
}

/// Simple physics whose whole state is components, so that it runs on both sides and rolls back.
/// Declare them with [`bodies`](super::PhysicsDeclarations::bodies), and call [`step`](Self::step) from
/// a predicted system. Bodies are swept, so none passes through a wall at any speed.
///
/// ```
/// use tickwire::prelude::*;
///
/// use tickwire::d2::{Level, Physics, PhysicsDeclarations};
///
/// let physics = Physics::new(Vec2::Y * -9.8, Level::default());
/// Game::new("falling").bodies().predicted_system(move |step| _ = physics.step(step)).check()?;
/// # Ok::<(), tickwire::GameError>(())
/// ```
#[derive(Clone, Default)]
pub struct Physics {
    gravity: Vector,
    level: Level,
}

impl Physics {
    /// With this acceleration, and these walls.
    pub fn new(gravity: Vector, level: Level) -> Self {
        Self { gravity, level }
    }

    /// What casts in this step can meet. Call it outside any query that writes a [`Body`].
    pub fn scenery(&self, step: &Step<'_>) -> Scenery {
        Scenery::new(step, &self.level, nearby_bodies(step), Vec::new(), |_| 0.0)
    }

    /// Moves every body by one tick, in order of `NetId`, and returns what each met.
    pub fn step(&self, step: &Step<'_>) -> Vec<Collision> {
        self.step_among(step, Vec::new())
    }

    /// As [`step`](Self::step), with more walls for this tick: another engine's bodies, say.
    pub fn step_among(&self, step: &Step<'_>, walls: Vec<(NetId, Solid)>) -> Vec<Collision> {
        let (dt, mut own) = (step.dt(), Vec::new());
        for (id, body, collider, character) in
            &mut step.query::<(&NetId, &mut Body, &Collider, Option<&mut Character>)>()
        {
            match character {
                Some(character) => self.steer(body, collider, character, dt),
                None => body.velocity += self.gravity * collider.gravity * dt,
            }
            own.push((*id, *body, *collider));
        }
        let bodies = if own.iter().all(|it| it.2.meets == 0) { own } else { nearby_bodies(step) };
        // A push can double a body's speed before its turn to move comes.
        let scenery =
            Scenery::new(step, &self.level, bodies, walls, |body| body.velocity.length() * dt * 2.0 + 0.25);
        let count = scenery.things.partition_point(|thing| thing.collider.is_some());
        let place = |scenery: &Scenery, id: &NetId| {
            scenery.things[..count].binary_search_by_key(id, |thing| thing.id).ok()
        };
        let mut world = Moving { scenery, up: -self.gravity.normalize_or_zero(), dt, collisions: Vec::new() };
        for (entity, id, character) in &mut step.query::<(Entity, &NetId, Option<&mut Character>)>() {
            if let Some(index) = place(&world.scenery, id) {
                world.advance(entity, index, character);
            }
        }
        for (id, body) in &mut step.query::<(&NetId, &mut Body)>() {
            if let Some(thing) = place(&world.scenery, id).map(|index| &world.scenery.things[index]) {
                (body.position, body.velocity) = (thing.solid.position, thing.velocity);
            }
        }
        world.collisions
    }

    fn steer(&self, body: &mut Body, collider: &Collider, character: &mut Character, dt: f32) {
        let (up, walk, jump) = (-self.gravity.normalize_or_zero(), character.walk, character.jump);
        let climb = match character.grounded {
            true => jump.max(0.0),
            false => (body.velocity + self.gravity * collider.gravity * dt).dot(up),
        };
        body.velocity = walk - up * walk.dot(up) + up * climb;
        // These two are not replicated, so they must not outlast the tick.
        *character = Character { grounded: character.grounded && climb == 0.0, ..Character::default() };
    }
}

struct Moving {
    scenery: Scenery,
    up: Vector,
    dt: f32,
    collisions: Vec<Collision>,
}

impl Moving {
    fn advance(&mut self, entity: Entity, index: usize, character: Option<&mut Character>) {
        let Thing { id, solid, collider: Some(collider), .. } = self.scenery.things[index] else { return };
        let meets = |other: &Thing| {
            other.id != id && other.collider.is_none_or(|other| collider.meets & other.groups != 0)
        };
        let stops = |other: &Thing| meets(other) && !other.collider.is_some_and(|other| other.sensor);
        if collider.sensor {
            let thing = &mut self.scenery.things[index];
            thing.solid.position += thing.velocity * self.dt;
            let solid = thing.solid;
            for (other, Contact { point, normal, .. }) in self.scenery.overlaps(&solid, meets) {
                self.collisions.push(Collision {
                    entity,
                    other: self.scenery.id(other),
                    point,
                    normal,
                    speed: 0.0,
                });
            }
            return;
        }
        for (other, contact) in self.scenery.overlaps(&solid, stops) {
            self.collide(entity, index, other, contact, character.is_some());
            self.scenery.things[index].solid.position -= contact.normal * contact.distance;
        }
        let mut seconds = self.dt;
        for _ in 0..MOST_SLIDES {
            let Thing { solid, velocity, .. } = self.scenery.things[index];
            let Some(cast) = Cast::new(solid.position, Some(solid), velocity, velocity.length() * seconds)
            else {
                break;
            };
            let met = self.scenery.meet(&cast, stops);
            self.scenery.things[index].solid.position +=
                cast.direction * met.map_or(cast.length, |met| met.1.distance);
            let Some((other, contact)) = met else { break };
            seconds -= contact.distance / velocity.length();
            self.collide(entity, index, other, contact, character.is_some());
        }
        character.into_iter().for_each(|character| self.find_ground(index, character, stops));
    }

    fn collide(&mut self, entity: Entity, index: usize, other: Option<usize>, contact: Contact, walks: bool) {
        let (things, Contact { point, normal, .. }) = (&mut self.scenery.things, contact);
        let mut away = normal;
        if walks && (1e-3..LEAST_FLATNESS).contains(&normal.dot(self.up)) {
            // A steep slope is a wall to walk into, and a slide only on the way down.
            away = (normal - self.up * normal.dot(self.up)).normalize_or(normal);
            let velocity = &mut things[index].velocity;
            *velocity -= away * velocity.dot(away).min(0.0);
        }
        things[index].solid.position += away * SKIN;
        let (ours, theirs) = (things[index], other.map(|other| things[other]));
        let relative = ours.velocity - theirs.map_or(Vector::ZERO, |theirs| theirs.velocity);
        let speed = -relative.dot(normal);
        let of = |part: fn(&Collider) -> f32| {
            [Some(ours), theirs].map(|it| it.and_then(|it| it.collider).as_ref().map_or(0.0, part))
        };
        let ([our_ease, their_ease], bounce, friction) =
            (of(|it| 1.0 / it.mass.max(1e-6)), of(|it| it.bounce), of(|it| it.friction));
        if speed > 0.0 {
            let bounce = if walks || speed < LEAST_BOUNCE { 0.0 } else { bounce[0].max(bounce[1]) };
            let sliding = relative + normal * speed;
            let braking = if walks { 0.0 } else { friction[0].max(friction[1]) * speed * (1.0 + bounce) };
            let change = normal * speed * (1.0 + bounce) - sliding.clamp_length_max(braking.max(0.0));
            let our_share = if their_ease > 0.0 { our_ease / (our_ease + their_ease) } else { 1.0 };
            things[index].velocity += change * our_share;
            other.into_iter().for_each(|other| things[other].velocity -= change * (1.0 - our_share));
        }
        self.collisions.push(Collision {
            entity,
            other: theirs.map(|theirs| theirs.id),
            point,
            normal,
            speed: speed.max(0.0),
        });
    }

    fn find_ground(&mut self, index: usize, character: &mut Character, stops: impl Fn(&Thing) -> bool) {
        let Thing { solid, velocity, .. } = self.scenery.things[index];
        let depth = if character.grounded { SNAP + velocity.length() * self.dt } else { SKIN * 2.0 };
        let below = Cast::new(solid.position, Some(solid), -self.up, depth)
            .and_then(|cast| self.scenery.meet(&cast, stops));
        let is_ground = |contact: &Contact| {
            contact.normal.dot(self.up) >= LEAST_FLATNESS
                && (character.grounded || velocity.dot(contact.normal) <= 1e-3)
        };
        let ground = below.map(|below| below.1).filter(is_ground);
        character.grounded = ground.is_some();
        // Rounding must not nudge a character that stands still, or it would never cease to be sent.
        if let Some(gap) = ground.map(|ground| ground.distance - SKIN).filter(|gap| *gap > SKIN) {
            self.scenery.things[index].solid.position -= self.up * gap;
        }
    }
}
