//! The scene on a server, with a real client for each character.

use super::scene::{self, CAR_HALF, CARS, CHARACTERS, CRATE_HALF, CRATES, GRAVITY, TOSSED, WHEELS};
use super::timed;
use crate::rig::Lagging;
use std::time::Duration;
use tickwire::MemoryTransport;
use tickwire::d3::Shape;
use tickwire::d3::rigid::*;
use tickwire::prelude::*;

/// Frames by which the first client's input is late, which is about how far it rolls back.
const LAG_FRAMES: usize = 11;
pub const ROLLBACK_TICKS: u64 = 12;
const INTEREST: f32 = 60.0;

#[derive(Wire, Clone, Default)]
struct Walk(#[wire(step = 0.01)] Vec3);

#[derive(Wire, Clone)]
struct Tossed(u8);

/// One of the 200.
struct Crate;

fn game(has_sleepers: bool) -> Game {
    let mut physics = Physics::new(GRAVITY);
    let (points, faces) = scene::level();
    physics.add_level("hills", Part::mesh(points, faces).expect("the level has faces"));
    let walker = physics.define(BodyDef::character(0.35, 1.8));
    let crate_ = physics.define(BodyDef::dynamic(Shape::Cuboid(Vec3::splat(CRATE_HALF)), 20.0));
    let wheels = WHEELS.map(|at| Wheel::new(at, 0.4).steered(if at.z < 0.0 { 0.6 } else { 0.0 }));
    let car = BodyDef::dynamic(Shape::Cuboid(CAR_HALF), 1_000.0).engine(4.0, 7.0);
    let car = physics.define(wheels.into_iter().fold(car, BodyDef::wheel));
    let furnish = move |step: &ServerStep| {
        for index in 0..CRATES {
            let entity = step.spawn((RigidBody::new(crate_, scene::crate_(index)), Crate));
            if index < TOSSED {
                step.insert(entity, (Tossed(index as u8),));
            }
        }
        let mut circling = Vehicle::default();
        circling.throttle = 1.0;
        circling.steer = -1.0;
        for index in 0..CARS {
            step.spawn((RigidBody::new(car, scene::car(index)), circling));
        }
        for position in scene::sleepers().filter(|_| has_sleepers) {
            step.spawn((RigidBody::new(crate_, position).asleep(),));
        }
    };
    Game::new("rigid")
        .configure(|settings| settings.connection.max_players = CHARACTERS as u64)
        .rigid_bodies(&physics)
        .replicate::<Tossed>()
        .interest(|body: &RigidBody| body.position, INTEREST)
        .input::<Walk>()
        .player(move |player| (RigidBody::new(walker, scene::character(player.seat)), Character::default()))
        .on_start(furnish)
        .predicted_system(move |step| {
            for (character, walk) in &mut step.query::<(&mut Character, &Walk)>() {
                character.walk = walk.0;
            }
            for (body, tossed) in &mut step.query::<(&mut RigidBody, &Tossed)>() {
                if let Some(toss) = scene::toss(tossed.0.into(), step.tick().0) {
                    (body.velocity, body.spin) = toss;
                }
            }
            physics.step(step);
        })
}

pub struct ServedWorld {
    server: Server,
    clients: Vec<Client>,
    frames: u32,
    /// Each of the first client's frames that replayed at least `ROLLBACK_TICKS`: its time, and how many.
    pub rollbacks: Vec<(f64, u64)>,
}

impl ServedWorld {
    pub fn new(has_sleepers: bool) -> Self {
        let game = game(has_sleepers);
        let mut server = Server::new(&game, [0; 32]).expect("the benchmark's game is sound");
        let connect = |index| {
            let (near, far) = MemoryTransport::pair();
            let mut client = Client::new(&game).expect("so is its client");
            server.accept(far);
            client.connect(Lagging::new(near, if index == 0 { LAG_FRAMES } else { 0 }), b"");
            client.update(Duration::ZERO);
            client
        };
        let clients = (0..CHARACTERS).map(connect).collect();
        Self { server, clients, frames: 0, rollbacks: Vec::new() }
    }

    /// Runs a tick of the server and a frame of each client. Returns the server's milliseconds.
    pub fn step(&mut self) -> f64 {
        self.frames += 1;
        if self.frames.is_multiple_of(20) {
            self.nudge_first_player();
        }
        let server_ms = timed(|| self.server.tick());
        let now = Duration::from_secs(self.frames.into()) / 60;
        for (index, client) in self.clients.iter_mut().enumerate() {
            client.set_input(Walk(scene::walk(self.frames.into())));
            let before = client.stats().steps_replayed;
            let client_ms = timed(|| client.update(now));
            let replayed = client.stats().steps_replayed - before;
            if index == 0 && replayed >= ROLLBACK_TICKS {
                self.rollbacks.push((client_ms, replayed));
            }
        }
        server_ms
    }

    fn nudge_first_player(&mut self) {
        let first = self.clients[0].id();
        let way = if self.frames.is_multiple_of(40) { 0.02 } else { -0.02 };
        for (owner, body) in &mut self.server.world().query::<(&Owner, &mut RigidBody)>() {
            if Some(owner.0) == first {
                body.position.x += way;
            }
        }
    }

    pub fn awake_crates(&mut self) -> usize {
        self.server.world().query::<&RigidBody>().with::<&Crate>().iter().filter(|it| !it.is_asleep()).count()
    }

    pub fn sleeping(&mut self) -> usize {
        self.server.world().query::<&RigidBody>().iter().filter(|it| it.is_asleep()).count()
    }

    pub fn mean_visible(&self) -> usize {
        self.clients.iter().map(|client| client.view().len() as usize).sum::<usize>() / CHARACTERS
    }

    /// Whether every character and every car is on the move, and on the ground.
    pub fn is_lively(&mut self) -> bool {
        let mut bodies = self.server.world().query::<(&RigidBody, Option<&Character>, Option<&Vehicle>)>();
        let movers = bodies.iter().filter(|it| it.1.is_some() || it.2.is_some());
        let lively = movers.filter(|(body, ..)| body.velocity.length() > 1.0 && body.position.y.abs() < 2.0);
        lively.count() == CHARACTERS + CARS
    }
}
