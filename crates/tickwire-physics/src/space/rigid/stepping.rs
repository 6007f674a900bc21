//! One tick, stage by stage.

use super::super::Collision;
use super::body::RigidBody;
use super::definition::Motion;
use super::islands::{self, Joints};
use super::physics::Physics;
use super::scenery::Scenery;
use super::solver::{Outcome, solve};
use super::{dimension, parents, walking};
use rustc_hash::FxHashMap;
use tickwire_core::Step;

impl Physics {
    /// Moves every body by one tick. Returns what each awake body and each character pressed on, and what each sensor
    /// overlaps: one collision for each pair and side, in order of `NetId`. Call it outside any query.
    pub fn step(&self, step: &Step<'_>) -> Vec<Collision> {
        parents::mark_carried(step);
        dimension::wake_driven(step);
        let joints = Joints::gather(step);
        let mut scenery = self.scenery(step);
        let mut outcome = Outcome::default();
        for island in islands::find(&scenery, &joints) {
            solve(&scenery, &island, &joints, &mut outcome);
        }
        advance_kinematic(&scenery, &mut outcome);

        let Outcome { bodies, mut collisions } = outcome;
        let mut earlier = FxHashMap::default();
        for (entity, body) in bodies {
            earlier.extend(scenery.own(entity).map(|entry| (entry.id, entry.body.pose())));
            scenery.set(entity, body);
        }
        walking::walk_all(&mut scenery, &earlier, &mut collisions);
        parents::carry(&mut scenery);
        sense(&scenery, &mut collisions);
        drop(scenery);

        // Of a pair's contacts the hardest is kept.
        let pair = |collision: &Collision| (step.net_id(collision.entity), collision.other);
        collisions.sort_by(|a, b| b.speed.total_cmp(&a.speed));
        collisions.sort_by_cached_key(pair);
        collisions.dedup_by_key(|collision| (collision.entity, collision.other));
        collisions
    }
}

fn advance_kinematic(scenery: &Scenery<'_>, outcome: &mut Outcome) {
    let dt = scenery.step.dt();
    for entry in scenery.active().filter(|entry| entry.body.is_moving() && !entry.body.is_carried()) {
        if let (Motion::Kinematic | Motion::Sensor, Some(entity)) = (scenery.def(entry).motion, entry.entity)
        {
            let body = entry.body.limited();
            let position = body.position + body.velocity * dt;
            let rotation = dimension::turned(body.rotation, body.spin * dt);
            outcome.bodies.push((entity, RigidBody { position, rotation, ..body }));
        }
    }
}

fn sense(scenery: &Scenery<'_>, collisions: &mut Vec<Collision>) {
    for sensor in scenery.active() {
        let def = scenery.def(sensor);
        let Some(entity) = sensor.entity.filter(|_| def.motion == Motion::Sensor) else { continue };
        for other in scenery.within(&sensor.bounds) {
            let theirs = scenery.def(other);
            if matches!(theirs.motion, Motion::Sensor | Motion::Fixed) || !def.collides_with(theirs) {
                continue;
            }
            let touch = def.geometry.solid_parts().iter().find_map(|part| {
                theirs
                    .geometry
                    .overlap(theirs.pose_of(&other.body), (sensor.body.pose() * part.pose, &*part.shape))
            });
            if let Some((_, contact)) = touch {
                let (point, normal) = (contact.point, contact.normal);
                let speed = (other.body.velocity - sensor.body.velocity).dot(normal).max(0.0);
                collisions.push(Collision { entity, other: Some(other.id), point, normal, speed });
            }
        }
    }
}
