//! Cars: dynamic bodies on wheels that are rays.

use super::super::parry::bounding_volume::{Aabb, BoundingVolume};
use super::super::parry::partitioning::{Bvh, BvhBuildStrategy};
use super::super::parry::query::DefaultQueryDispatcher;
use super::super::rapier::control::{DynamicRayCastVehicleController, WheelTuning};
use super::super::rapier::dynamics::RigidBodyHandle;
use super::super::rapier::pipeline::{PhysicsWorld, QueryFilter, QueryPipelineMut};
use super::super::rigid::definition::Motion;
use super::super::rigid::scenery::component;
use super::super::rigid::solver::layers;
use super::super::rigid::{BodyDef, RigidBody, Scenery};
use super::Vector;
use hecs::Entity;
use std::f32::consts::TAU;
use tickwire_core::{Game, Step};
use tickwire_wire::{NetId, Wire};

pub(super) const MOST_SEATS: usize = 8;
const MOST_WHEELS: usize = 16;
/// In metres a second, each second: under full brakes, rolling with a driver, and with none.
const BRAKING: f32 = 12.0;
const COASTING: f32 = 1.0;
const ABANDONED: f32 = 4.0;
/// The speed at which wheels turn half as far, so that a key which is only ever down or up can steer at any speed.
const HALF_STEERING_SPEED: f32 = 12.0;
/// As a share of the damping that would just stop the springs from bouncing.
const SPRING_DAMPING: f32 = 0.5;

/// The controls and the riders of a body whose kind has wheels or seats. It faces -z. The controls stay as they are
/// set, so that a passenger's client can predict it between the driver's changes.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Vehicle {
    /// From -1 for reverse to 1. Against the way that it is rolling, it brakes.
    #[wire(step = 0.05)]
    pub throttle: f32,
    /// From -1 for left to 1.
    #[wire(step = 0.05)]
    pub steer: f32,
    /// From 0 to 1.
    #[wire(step = 0.05)]
    pub brake: f32,
    /// Who is in each seat.
    pub(super) riders: [Option<NetId>; MOST_SEATS],
}

impl Vehicle {
    /// Who is in the first seat.
    pub fn driver(&self) -> Option<NetId> {
        self.riders[0]
    }

    /// Who is in each seat.
    pub fn riders(&self) -> &[Option<NetId>] {
        &self.riders
    }
}

/// One wheel of a vehicle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wheel {
    pub(super) position: Vector,
    pub(super) radius: f32,
    pub(super) travel: f32,
    pub(super) steering: f32,
    frequency: f32,
    grip: f32,
    is_driven: bool,
}

impl Wheel {
    /// Driven, and not steered. `position` is the highest that its centre goes, in the body's frame.
    pub fn new(position: Vector, radius: f32) -> Self {
        Self { position, radius, travel: 0.35, steering: 0.0, frequency: 1.6, grip: 1.6, is_driven: true }
    }

    /// The same, turning by up to so many radians. A negative angle suits a rear wheel.
    pub fn steered(self, steering: f32) -> Self {
        Self { steering, ..self }
    }

    /// The same, with no drive from the engine.
    pub fn coasting(self) -> Self {
        Self { is_driven: false, ..self }
    }

    /// How far it drops, and how many times a second the body would bounce on such springs: 0.35 and 1.6 by default.
    pub fn suspension(self, travel: f32, frequency: f32) -> Self {
        Self { travel, frequency, ..self }
    }

    /// The sideways force that it bears before it slides, as a multiple of its load: 1.6 by default.
    pub fn grip(self, grip: f32) -> Self {
        Self { grip, ..self }
    }

    /// How far it is turned to the left.
    pub(super) fn angle(&self, steer: f32, speed: f32) -> f32 {
        -control(steer) * self.steering / (1.0 + speed.abs() / HALF_STEERING_SPEED)
    }
}

#[derive(Clone, Default)]
pub struct Chassis {
    pub(super) wheels: Vec<Wheel>,
    pub(super) seats: Vec<Vector>,
    acceleration: f32,
    top_speed: f32,
}

/// Vehicles.
impl BodyDef {
    /// Adds a wheel to a dynamic body, which then needs a [`Vehicle`].
    pub fn wheel(mut self, wheel: Wheel) -> Self {
        self.chassis.wheels.push(wheel);
        self
    }

    /// Adds a seat, where a rider's origin goes. The first is the driver's.
    pub fn seat(mut self, position: Vector) -> Self {
        self.chassis.seats.push(position);
        self
    }

    /// How hard its wheels drive it from a standstill, in metres a second each second, and the speed that it nears.
    pub fn engine(mut self, acceleration: f32, top_speed: f32) -> Self {
        self.chassis.acceleration = acceleration;
        self.chassis.top_speed = top_speed;
        self
    }
}

impl Chassis {
    pub fn mistake(&self, is_dynamic: bool) -> Option<&'static str> {
        let is_amount = |amount: f32| (0.0..=1e3).contains(&amount);
        let is_sound = |wheel: &Wheel| {
            [wheel.position.length(), wheel.steering.abs(), wheel.grip].into_iter().all(is_amount)
                && [wheel.radius, wheel.travel, wheel.frequency]
                    .into_iter()
                    .all(|it| is_amount(it) && it > 0.0)
        };
        let mistakes = [
            (!self.wheels.is_empty() && !is_dynamic, "has wheels, and is not dynamic"),
            (self.wheels.len() > MOST_WHEELS, "has more than 16 wheels"),
            (self.seats.len() > MOST_SEATS, "has more than 8 seats"),
            (
                !self.wheels.iter().all(is_sound),
                "has a wheel whose place, size, springs or grip is out of range",
            ),
            (!self.seats.iter().all(|seat| is_amount(seat.length())), "has a seat over 1 km from it"),
            (
                !is_amount(self.acceleration) || !is_amount(self.top_speed),
                "needs its engine's numbers from 0 to 1,000",
            ),
        ];
        mistakes.into_iter().find(|mistake| mistake.0).map(|mistake| mistake.1)
    }

    /// To hold the wheels' rays.
    pub fn extend(&self, bounds: Aabb) -> Aabb {
        let ray = |it: &Wheel| Aabb::new(it.position - Vector::Y * (it.travel + it.radius), it.position);
        self.wheels.iter().fold(bounds, |bounds, wheel| bounds.merged(&ray(wheel)))
    }

    pub fn acceleration(&self) -> f32 {
        self.acceleration
    }

    /// What the engine adds to its speed in a second, and what the brakes can take.
    fn drive_and_braking(&self, vehicle: &Vehicle, speed: f32) -> (f32, f32) {
        let throttle = control(vehicle.throttle);
        let brake = control(vehicle.brake);
        let top_speed = self.top_speed * if throttle < 0.0 { 0.4 } else { 1.0 };
        if brake > 0.0 {
            (0.0, BRAKING * brake)
        } else if throttle * speed < -0.5 * throttle.abs() {
            (0.0, BRAKING * throttle.abs())
        } else if throttle != 0.0 && speed.abs() < top_speed {
            (throttle * self.acceleration * (1.0 - speed.abs() / top_speed), 0.0)
        } else if vehicle.driver().is_some() && speed.abs() > 1.0 {
            (0.0, COASTING)
        } else {
            (0.0, ABANDONED)
        }
    }
}

fn control(amount: f32) -> f32 {
    if amount.is_nan() { 0.0 } else { amount.clamp(-1.0, 1.0) }
}

pub fn declare(game: Game) -> Game {
    game.predict::<Vehicle>()
}

pub fn wake_driven(step: &Step<'_>) {
    for (vehicle, body) in &mut step.query::<(&Vehicle, &mut RigidBody)>() {
        if control(vehicle.throttle) != 0.0 {
            body.wake();
        }
    }
}

/// Gives a body the impulses of its wheels, before its island is stepped.
pub fn drive(
    scenery: &Scenery<'_>,
    entity: Entity,
    def: &BodyDef,
    handle: RigidBodyHandle,
    world: &mut PhysicsWorld,
) {
    let wheels = &def.chassis.wheels;
    if wheels.is_empty() {
        return;
    }
    let vehicle = component::<Vehicle>(scenery.step, entity).map(|it| *it).unwrap_or_default();
    let dt = scenery.step.dt();
    let body = &mut world.bodies[handle];
    body.recompute_mass_properties_from_colliders(&world.colliders);
    // Gravity is given at once, as the springs' push is, so that the two cancel in a parked car and it can sleep.
    body.set_linvel(body.linvel() + world.gravity * def.gravity * dt, false);
    body.set_gravity_scale(0.0, false);
    let speed = body.linvel().dot(*body.rotation() * Vector::NEG_Z);
    let (drive, braking) = def.chassis.drive_and_braking(&vehicle, speed);

    let count = wheels.len() as f32;
    let driven = wheels.iter().filter(|wheel| wheel.is_driven).count().max(1) as f32;
    let mut controller = DynamicRayCastVehicleController::new(handle);
    for wheel in wheels {
        // Stiffer springs than a tick can follow would throw the body about.
        let rate = (TAU * wheel.frequency).min(0.6 / dt);
        let damping = 2.0 * SPRING_DAMPING * rate / count;
        let tuning = WheelTuning {
            suspension_stiffness: rate * rate / count,
            suspension_compression: damping,
            suspension_damping: damping,
            max_suspension_travel: wheel.travel,
            side_friction_stiffness: 1.0,
            friction_slip: wheel.grip,
            max_suspension_force: def.mass * 100.0,
        };
        let added =
            controller.add_wheel(wheel.position, -Vector::Y, Vector::X, wheel.travel, wheel.radius, &tuning);
        added.steering = wheel.angle(vehicle.steer, speed);
        added.engine_force = if wheel.is_driven { drive * def.mass / driven } else { 0.0 };
        added.brake = braking * def.mass * dt / count;
    }
    let leaves =
        world.colliders.iter().map(|(handle, it)| (handle.into_raw_parts().0 as usize, it.compute_aabb()));
    let bvh = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
    let filter =
        QueryFilter::new().exclude_rigid_body(handle).groups(layers(def.groups, def.meets, Motion::Fixed));
    let PhysicsWorld { bodies, colliders, .. } = world;
    controller.update_vehicle(
        dt,
        QueryPipelineMut { dispatcher: &DefaultQueryDispatcher, bvh: &bvh, bodies, colliders, filter },
    );
}
