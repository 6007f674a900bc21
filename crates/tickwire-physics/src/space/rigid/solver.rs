//! Steps one island, in a rapier world that is made for this tick. A kept world remembers contacts that a client never
//! has, so it would not replay.

use super::super::Collision;
use super::body::RigidBody;
use super::definition::{BodyDef, Motion};
use super::dimension::{self, Spin};
use super::index::Entry;
use super::islands::{Joints, is_solved};
use super::parry::bounding_volume::{Aabb, BoundingVolume};
use super::parry::math::Pose;
use super::parry::shape::SharedShape;
use super::rapier::dynamics::{CoefficientCombineRule, RigidBodyBuilder, RigidBodyHandle};
use super::rapier::geometry::{ColliderBuilder, Group, InteractionGroups, InteractionTestMode};
use super::rapier::pipeline::PhysicsWorld;
use super::scenery::Scenery;
use super::{Vector, walking};
use hecs::Entity;

/// With nothing remembered from the last tick, fewer let a stack creep.
const SUBSTEPS: usize = 8;
/// A body sleeps once no part of it has gone faster than this, in metres a second, for so many seconds.
const STILL_SPEED: f32 = 0.06;
const STILL_SECONDS: f32 = 0.4;
const LEVEL_FRICTION: f32 = 0.6;

/// What a step's islands come to. None is written until all are solved, so their order decides nothing.
#[derive(Default)]
pub(super) struct Outcome {
    pub bodies: Vec<(Entity, RigidBody)>,
    pub collisions: Vec<Collision>,
}

/// The low half of rapier's groups is for scenery and the high half for characters, which therefore never meet.
pub(crate) fn layers(groups: u16, meets: u16, motion: Motion) -> InteractionGroups {
    let halves = match motion {
        Motion::Dynamic => 0x1_0001,
        Motion::Character => 0x1_0000,
        _ => 1,
    };
    let spread = |bits: u16| Group::from_bits_retain(u32::from(bits) * halves);
    InteractionGroups::new(spread(groups), spread(meets), InteractionTestMode::And)
}

fn collider(shape: &SharedShape, pose: Pose, def: &BodyDef, motion: Motion) -> ColliderBuilder {
    ColliderBuilder::new(shape.clone())
        .position(pose)
        .density(0.0)
        .friction(def.friction)
        .restitution(def.bounce)
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .collision_groups(layers(def.groups, def.meets, motion))
}

struct IslandWorld<'a> {
    scenery: &'a Scenery<'a>,
    island: &'a [&'a Entry],
    world: PhysicsWorld,
    /// One for each of the island's bodies. A collider's user data is one more than its body's place.
    handles: Vec<RigidBodyHandle>,
}

pub(super) fn solve(scenery: &Scenery<'_>, island: &[&Entry], joints: &Joints, outcome: &mut Outcome) {
    let mut world = IslandWorld::build(scenery, island);
    let mut stirred = vec![false; island.len()];
    let mut touching = world.add_joints(joints);
    for (entry, handle) in island.iter().zip(&world.handles) {
        if let Some(entity) = entry.entity.filter(|_| is_solved(scenery, entry)) {
            dimension::drive(scenery, entity, scenery.def(entry), *handle, &mut world.world);
        }
    }
    world.world.step();
    world.report(&mut touching, &mut outcome.collisions);
    let results: Vec<_> = (0..island.len()).map(|at| world.result(at)).collect();
    for pair in touching {
        for [mover, other] in [pair, [pair[1], pair[0]]] {
            stirred[other] |= results[mover].1;
        }
    }
    let still_ticks = (STILL_SECONDS / scenery.step.dt()).clamp(2.0, 250.0) as u8;
    for ((entry, (mut body, is_moving)), is_stirred) in island.iter().zip(results).zip(stirred) {
        let Some(entity) = entry.entity.filter(|_| is_solved(scenery, entry)) else { continue };
        if is_moving || is_stirred {
            body.rest = 0;
        } else if entry.body.is_asleep() {
            continue;
        } else if body.rest == RigidBody::ASLEEP {
            body.rest = 0;
        } else if body.rest < still_ticks {
            body.rest += 1;
        } else {
            body = RigidBody { velocity: Vector::ZERO, spin: Spin::default(), ..body }.asleep();
        }
        outcome.bodies.push((entity, body));
    }
}

impl<'a> IslandWorld<'a> {
    fn build(scenery: &'a Scenery<'a>, island: &'a [&'a Entry]) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = scenery.physics.gravity();
        world.integration_parameters.dt = scenery.step.dt();
        world.integration_parameters.num_solver_iterations = SUBSTEPS;
        let solved = island.iter().filter(|entry| is_solved(scenery, entry));
        let bounds = solved.fold(Aabb::new_invalid(), |bounds, entry| bounds.merged(&entry.bounds));
        for part in scenery.level.iter().flat_map(|level| level.parts_within(Pose::IDENTITY, &bounds)) {
            let collider = ColliderBuilder::new(part.shape.clone()).position(part.pose).density(0.0);
            let every_layer = layers(u16::MAX, u16::MAX, Motion::Fixed);
            world.colliders.insert(collider.friction(LEVEL_FRICTION).collision_groups(every_layer));
        }
        let mut built = Self { scenery, island, world, handles: Vec::with_capacity(island.len()) };
        for entry in island {
            built.add_body(entry, &bounds);
        }
        built
    }

    fn add_body(&mut self, entry: &Entry, bounds: &Aabb) {
        let def = self.scenery.def(entry);
        let body = entry.body.limited();
        let pose = def.pose_of(&body);
        let is_solved = is_solved(self.scenery, entry);
        let is_solid = !body.is_carried() && def.motion != Motion::Sensor;
        let mut colliders = Vec::new();
        let builder = if def.motion == Motion::Character && is_solid {
            let pusher = walking::pusher(self.scenery, entry);
            let capsule = collider(&SharedShape::new(pusher.capsule), Pose::IDENTITY, def, Motion::Character);
            colliders.push(capsule.friction(0.0).mass(def.mass));
            dimension::walker(RigidBodyBuilder::dynamic().gravity_scale(0.0).linvel(pusher.velocity))
        } else if is_solved {
            let parts = def.geometry.solid_parts().iter();
            colliders.extend(parts.map(|part| collider(&part.shape, part.pose, def, Motion::Dynamic)));
            self.dynamic(def, &body)
        } else {
            let parts = def.geometry.parts_within(pose, bounds).filter(|_| is_solid);
            colliders.extend(parts.map(|part| collider(&part.shape, part.pose, def, Motion::Fixed)));
            if body.is_moving() && def.motion != Motion::Fixed {
                RigidBodyBuilder::kinematic_velocity_based().linvel(body.velocity).angvel(body.spin)
            } else {
                RigidBodyBuilder::fixed()
            }
        };
        let handle = self.world.insert_body(builder.pose(pose).can_sleep(false));
        self.handles.push(handle);
        for collider in colliders {
            self.world.insert_collider(collider.user_data(self.handles.len() as u128), Some(handle));
        }
    }

    fn dynamic(&self, def: &BodyDef, body: &RigidBody) -> RigidBodyBuilder {
        let thickness = def.geometry.bounds().half_extents().min_element();
        let builder = RigidBodyBuilder::dynamic()
            .linvel(body.velocity)
            .angvel(body.spin)
            .additional_mass_properties(def.inertia)
            .gravity_scale(def.gravity)
            .linear_damping(def.damping[0])
            .angular_damping(def.damping[1])
            .ccd_enabled(body.velocity.length() * self.scenery.step.dt() > thickness);
        if def.is_upright { builder.lock_rotations() } else { builder }
    }

    /// Returns the places of each pair of bodies that is joined.
    fn add_joints(&mut self, joints: &Joints) -> Vec<[usize; 2]> {
        let mut joined = Vec::new();
        for (at, entry) in self.island.iter().enumerate() {
            let Some(joint) = joints.held_by(entry.id) else { continue };
            let other = match joint.other.map(|id| self.island.binary_search_by_key(&id, |entry| entry.id)) {
                Some(Ok(other)) => {
                    joined.push([at, other]);
                    self.handles[other]
                }
                Some(Err(_)) => continue,
                None => self.world.insert_body(RigidBodyBuilder::fixed()),
            };
            self.world.insert_impulse_joint(other, self.handles[at], joint.to_rapier());
        }
        joined
    }

    /// Notes each pair of bodies that pressed on each other, and a collision for each that was solved.
    fn report(&self, touching: &mut Vec<[usize; 2]>, collisions: &mut Vec<Collision>) {
        let colliders = &self.world.colliders;
        for pair in self.world.narrow_phase.contact_pairs().filter(|pair| pair.has_any_active_contact()) {
            let [first, second] = [pair.collider1, pair.collider2].map(|handle| &colliders[handle]);
            let places = [first, second].map(|collider| (collider.user_data as usize).checked_sub(1));
            if let [Some(first), Some(second)] = places {
                touching.push([first, second]);
            }
            let Some((manifold, contact)) = pair.find_deepest_contact() else { continue };
            if pair.total_impulse_magnitude() <= 0.0 {
                continue;
            }
            let entries = places.map(|place| place.map(|place| self.island[place]));
            let local = manifold
                .subshape_pos1()
                .map_or(contact.local_p1, |pose| pose.transform_point(contact.local_p1));
            let start = entries[0].map(|entry| self.scenery.def(entry).pose_of(&entry.body));
            let pose =
                start.zip(first.position_wrt_parent()).map_or(*first.position(), |(body, part)| body * *part);
            let point = pose.transform_point(local);
            let [ours, theirs] =
                entries.map(|entry| entry.map_or(Vector::ZERO, |it| it.body.velocity_at(point)));
            let outward = manifold.data.normal;
            let speed = (ours - theirs).dot(outward).max(0.0);
            for (entry, other, normal) in
                [(entries[0], entries[1], -outward), (entries[1], entries[0], outward)]
            {
                if let Some(entity) = entry.filter(|it| is_solved(self.scenery, it)).and_then(|it| it.entity)
                {
                    collisions.push(Collision { entity, other: other.map(|it| it.id), point, normal, speed });
                }
            }
        }
    }

    /// A body after the step, and whether it is moving.
    fn result(&self, at: usize) -> (RigidBody, bool) {
        let entry = self.island[at];
        let def = self.scenery.def(entry);
        if !is_solved(self.scenery, entry) {
            return (entry.body, def.motion == Motion::Kinematic && entry.body.is_moving());
        }
        let stepped = &self.world.bodies[self.handles[at]];
        let mut body = RigidBody { velocity: stepped.linvel(), spin: stepped.angvel(), ..entry.body };
        body.set_pose(*stepped.position());
        let speed = body.velocity.length().max(dimension::angle_of(body.spin) * def.geometry.reach() / 2.0);
        // One tick's fall must wake a body that has lost its support, at any tick rate.
        let fall = (self.world.gravity * def.gravity).length() * self.scenery.step.dt();
        let limit =
            if entry.body.is_asleep() && fall > 0.0 { STILL_SPEED.min(fall / 2.0) } else { STILL_SPEED };
        (if body.is_sound() { body } else { entry.body }, speed > limit)
    }
}
