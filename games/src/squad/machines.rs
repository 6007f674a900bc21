//! The lift and the door. Each one's place follows from the tick, so a client predicts it exactly.

use super::state::Door;
use super::world::WORLD;
use tickwire::d3::Collision;
use tickwire::d3::rigid::RigidBody;
use tickwire::prelude::*;

pub const LIFT_RISE: f32 = 3.9;
/// The lift waits, rises, waits and falls, for this long each.
const LIFT_PHASE_TICKS: u64 = 120;
const DOOR_SLIDE: Vec3 = vec3(0.0, 0.0, 3.0);
const DOOR_SPEED: f32 = 6.0;
/// Long enough for a client to hear that someone else has set it off, before it moves.
const DOOR_DELAY_TICKS: u64 = 15;
const DOOR_OPEN_TICKS: u64 = 120;

fn lift_height(tick: Tick) -> f32 {
    let phase = (tick.0 % (4 * LIFT_PHASE_TICKS)) as f32 / LIFT_PHASE_TICKS as f32;
    let share = (phase - 1.0).min(4.0 - phase).clamp(0.0, 1.0);
    LIFT_RISE * share * share * (3.0 - 2.0 * share)
}

pub fn run(step: &Step) {
    for (body, door) in &mut step.query::<(&mut RigidBody, Option<&Door>)>() {
        if body.kind == WORLD.kinds.lift {
            body.move_to(WORLD.place("lift") + Vec3::Y * lift_height(step.tick()), Quat::IDENTITY, step.dt());
        } else if let Some(door) = door {
            let is_open = (door.opens..door.closes).contains(&step.tick());
            let goal = WORLD.place("door") + if is_open { DOOR_SLIDE } else { Vec3::ZERO };
            body.move_to(body.position.move_towards(goal, DOOR_SPEED * step.dt()), Quat::IDENTITY, step.dt());
        }
    }
}

pub fn open_door(step: &Step, collisions: &[Collision]) {
    let is_sensor = |entity| {
        step.query_one::<&RigidBody>(entity).get().is_ok_and(|body| body.kind == WORLD.kinds.door_sensor)
    };
    if !collisions.iter().any(|collision| is_sensor(collision.entity)) {
        return;
    }
    let soon = step.tick() + DOOR_DELAY_TICKS;
    for door in &mut step.query::<&mut Door>() {
        if door.closes < step.tick() {
            door.opens = soon;
        }
        if door.closes < soon + DOOR_DELAY_TICKS {
            door.closes = soon + DOOR_OPEN_TICKS;
        }
    }
}
