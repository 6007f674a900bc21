//! A yard with a walker for each player, and some kinds of body to put in it.

pub use crate::driving::{Driving, Log, Match, TICK, shown, start, start_on};
pub use tickwire::d3::rigid::*;
pub use tickwire::d3::{Collision, Shape, Solid};
pub use tickwire::prelude::*;

pub const GRAVITY: Vec3 = vec3(0.0, -9.8, 0.0);

#[derive(Wire, Clone, Copy, Default)]
pub struct Pad {
    #[wire(step = 0.01)]
    pub walk: Vec3,
    pub throttle: f32,
    pub steer: f32,
    pub crouch: bool,
    #[wire(press)]
    pub jump: bool,
    #[wire(press)]
    pub board: bool,
    #[wire(press)]
    pub fire: bool,
    pub origin: Vec3,
    pub aim: Vec3,
}

pub fn walking(walk: Vec3) -> Pad {
    Pad { walk, ..Pad::default() }
}

/// A kinematic body that swings to `span` either side of `centre`, and turns, as a function of the tick.
#[derive(Wire, Clone, Copy, Default)]
pub struct Track {
    pub centre: Vec3,
    pub span: Vec3,
    pub turning: f32,
}

#[derive(Clone, Copy)]
pub struct Kinds {
    pub walker: BodyKind,
    pub crate_: BodyKind,
    pub platform: BodyKind,
    pub wall: BodyKind,
    pub car: BodyKind,
}

pub const SEATS: [Vec3; 2] = [vec3(-0.5, 0.2, 0.0), vec3(0.5, 0.2, 0.0)];

pub fn block(half: Vec3, centre: Vec3) -> Solid {
    Shape::Cuboid(half).at(centre)
}

pub fn floor(half: f32) -> Solid {
    block(vec3(half, 1.0, half), -Vec3::Y)
}

pub fn yard_on(level: impl Into<Geometry>) -> (Physics, Kinds) {
    let mut physics = Physics::new(GRAVITY);
    physics.add_level("yard", level);
    let mut car = BodyDef::dynamic(Shape::Cuboid(vec3(0.9, 0.3, 1.8)), 1_000.0).engine(8.0, 25.0);
    for (x, z) in [(-0.8, -1.2), (0.8, -1.2), (-0.8, 1.2), (0.8, 1.2)] {
        car = car.wheel(Wheel::new(vec3(x, 0.0, z), 0.4).steered(if z < 0.0 { 0.6 } else { 0.0 }));
    }
    let kinds = Kinds {
        walker: physics.define(BodyDef::character(0.35, 1.8).climbs(0.35, 40_f32.to_radians())),
        crate_: physics.define(BodyDef::dynamic(Shape::Cuboid(Vec3::splat(0.5)), 20.0)),
        platform: physics.define(BodyDef::kinematic(block(vec3(2.0, 0.1, 2.0), Vec3::Y * -0.1))),
        wall: physics.define(BodyDef::fixed(Shape::Cuboid(vec3(0.1, 2.0, 2.0)))),
        car: physics.define(car.seat(SEATS[0]).seat(SEATS[1])),
    };
    (physics, kinds)
}

pub fn yard() -> (Physics, Kinds) {
    yard_on(floor(500.0))
}

fn control(physics: &Physics, step: &Step) {
    for (track, body) in &mut step.query::<(&Track, &mut RigidBody)>() {
        let seconds = step.tick().0 as f32 * step.dt();
        let position = track.centre + track.span * Vec2::from_angle(seconds).y;
        body.move_to(position, Quat::from_rotation_y(track.turning * seconds), step.dt());
    }
    let mut boarding = Vec::new();
    for (entity, id, pad, character) in &mut step.query::<(Entity, &NetId, &Pad, &mut Character)>() {
        character.walk = pad.walk;
        character.crouch = pad.crouch;
        character.jump = if pad.jump { 5.0 } else { 0.0 };
        boarding.extend(pad.board.then_some(entity));
        for vehicle in step.query::<&mut Vehicle>().iter().filter(|vehicle| vehicle.driver() == Some(*id)) {
            vehicle.throttle = pad.throttle;
            vehicle.steer = pad.steer;
        }
    }
    for rider in boarding {
        let car = step.query::<(Entity, &Vehicle)>().iter().next().map(|car| car.0);
        if !physics.leave(step, rider)
            && let Some(car) = car
        {
            physics.board(step, rider, car);
        }
    }
}

/// Players start 3 m apart along z, from the origin. `collisions` gets the server's.
pub fn game_logging(physics: &Physics, kinds: Kinds, collisions: Log<(NetId, Collision)>) -> Game {
    let physics = physics.clone();
    let joined = std::sync::atomic::AtomicU8::new(0);
    let place = move || f32::from(joined.fetch_add(1, std::sync::atomic::Ordering::Relaxed));
    Game::new("yard")
        .rigid_bodies(&physics)
        .replicate::<Track>()
        .input::<Pad>()
        .player(move |_| (RigidBody::new(kinds.walker, Vec3::Z * 3.0 * place()), Character::default()))
        .predicted_system(move |step| {
            control(&physics, step);
            collisions.extend(physics.step(step).into_iter().map(|it| (step.net_id(it.entity).unwrap(), it)));
        })
}

pub fn game(physics: &Physics, kinds: Kinds) -> Game {
    game_logging(physics, kinds, Log::pair().0)
}

pub trait Bodies {
    fn body(&mut self, id: NetId) -> RigidBody;
    /// A player's character, on the server.
    fn walker(&mut self, player: usize) -> (RigidBody, Character);
    fn play(&mut self, player: usize, pad: Pad, seconds: f64);
    fn rollbacks(&mut self, player: usize) -> u64;
    /// Puts a player's character there, and waits for its client to hear.
    fn put(&mut self, player: usize, position: Vec3);
}

impl Bodies for Match {
    fn body(&mut self, id: NetId) -> RigidBody {
        self.truth(id).unwrap()
    }

    fn walker(&mut self, player: usize) -> (RigidBody, Character) {
        let id = self.character(player);
        (self.body(id), self.truth(id).unwrap())
    }

    fn play(&mut self, player: usize, pad: Pad, seconds: f64) {
        self.client(player).set_input(pad);
        self.advance(seconds);
    }

    fn rollbacks(&mut self, player: usize) -> u64 {
        self.client(player).stats().rollbacks
    }

    fn put(&mut self, player: usize, position: Vec3) {
        let id = self.character(player);
        self.edit(id, |body: &mut RigidBody| body.teleport(position));
        self.advance(0.6);
    }
}

#[track_caller]
pub fn assert_near(actual: Vec3, expected: Vec3, tolerance: f32) {
    assert!(actual.distance(expected) <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
