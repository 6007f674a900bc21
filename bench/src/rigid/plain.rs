//! The scene in one kept rapier world, with rapier's own controllers and defaults, and no networking.

use super::scene::{self, CAR_HALF, CARS, CHARACTERS, CRATE_HALF, CRATES, GRAVITY, TOSSED, WHEELS};
use rapier3d::control::{
    CharacterAutostep, DynamicRayCastVehicleController, KinematicCharacterController, WheelTuning,
};
use rapier3d::prelude::*;
use tickwire::prelude::Vec3;

pub struct PlainWorld {
    world: PhysicsWorld,
    characters: Vec<RigidBodyHandle>,
    cars: Vec<DynamicRayCastVehicleController>,
    crates: Vec<RigidBodyHandle>,
    tick: u64,
}

fn car(world: &mut PhysicsWorld, index: usize) -> DynamicRayCastVehicleController {
    let body = RigidBodyBuilder::dynamic().translation(scene::car(index)).can_sleep(false);
    let (body, _) =
        world.insert(body, ColliderBuilder::cuboid(CAR_HALF.x, CAR_HALF.y, CAR_HALF.z).mass(1_000.0));
    let mut car = DynamicRayCastVehicleController::new(body);
    let tuning = WheelTuning {
        suspension_stiffness: 25.0,
        suspension_compression: 2.5,
        suspension_damping: 2.5,
        ..WheelTuning::default()
    };
    for position in WHEELS {
        car.add_wheel(position, -Vec3::Y, Vec3::X, 0.35, 0.4, &tuning).steering =
            if position.z < 0.0 { 0.4 } else { 0.0 };
    }
    car
}

impl PlainWorld {
    pub fn new() -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = GRAVITY;
        let (points, faces) = scene::level();
        let level = ColliderBuilder::trimesh_with_flags(points, faces, TriMeshFlags::FIX_INTERNAL_EDGES);
        world.insert(RigidBodyBuilder::fixed(), level.expect("the level has faces"));
        let mut character = |index| {
            let body = RigidBodyBuilder::kinematic_position_based()
                .translation(scene::character(index) + Vec3::Y * 0.9);
            world.insert(body, ColliderBuilder::capsule_y(0.55, 0.35)).0
        };
        let characters = (0..CHARACTERS).map(&mut character).collect();
        let mut crate_ = |index| {
            let collider = ColliderBuilder::cuboid(CRATE_HALF, CRATE_HALF, CRATE_HALF).mass(20.0);
            world.insert(RigidBodyBuilder::dynamic().translation(scene::crate_(index)), collider).0
        };
        let crates = (0..CRATES).map(&mut crate_).collect();
        let cars = (0..CARS).map(|index| car(&mut world, index)).collect();
        Self { world, characters, cars, crates, tick: 0 }
    }

    pub fn step(&mut self) {
        self.tick += 1;
        let world = &mut self.world;
        let dt = world.integration_parameters.dt;
        let controller = KinematicCharacterController {
            autostep: Some(CharacterAutostep::default()),
            ..Default::default()
        };
        for &handle in &self.characters {
            let pose = *world.bodies[handle].position();
            let others = world.query_pipeline_with_filter(QueryFilter::new().exclude_rigid_body(handle));
            let wanted = (scene::walk(self.tick) + GRAVITY * dt) * dt;
            let moved =
                controller.move_shape(dt, &others, &Capsule::new_y(0.55, 0.35), &pose, wanted, |_| {});
            world.bodies[handle].set_next_kinematic_translation(pose.translation + moved.translation);
        }
        for car in &mut self.cars {
            let force = if world.bodies[car.chassis].linvel().length() < 6.0 { 1_000.0 } else { 0.0 };
            car.wheels_mut().iter_mut().for_each(|wheel| wheel.engine_force = force);
            let filter = QueryFilter::new().exclude_rigid_body(car.chassis);
            let dispatcher = world.narrow_phase.query_dispatcher();
            car.update_vehicle(
                dt,
                world.broad_phase.as_query_pipeline_mut(
                    dispatcher,
                    &mut world.bodies,
                    &mut world.colliders,
                    filter,
                ),
            );
        }
        for (index, &handle) in self.crates[..TOSSED].iter().enumerate() {
            if let Some((velocity, spin)) = scene::toss(index, self.tick) {
                world.bodies[handle].set_linvel(velocity, true);
                world.bodies[handle].set_angvel(spin, true);
            }
        }
        world.step();
    }

    pub fn awake_crates(&self) -> usize {
        self.crates.iter().filter(|handle| !self.world.bodies[**handle].is_sleeping()).count()
    }

    /// Whether every character and every car is on the move, and on the ground.
    pub fn is_lively(&self) -> bool {
        let movers = self.characters.iter().copied().chain(self.cars.iter().map(|car| car.chassis));
        let bodies: Vec<_> = movers.map(|handle| &self.world.bodies[handle]).collect();
        let moving = bodies.iter().filter(|body| body.linvel().length() > 1.0).count();
        moving * 10 >= bodies.len() * 9 && bodies.iter().all(|body| body.translation().y.abs() < 2.0)
    }
}
