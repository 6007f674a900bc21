//! Walking, driving, and coming back.

use super::state::*;
use super::world::WORLD;
use tickwire::d3::rigid::{Attached, Character, RigidBody, Vehicle};
use tickwire::prelude::*;

const SPEED: f32 = 5.5;
const CROUCHED_SPEED: f32 = 2.5;
const JUMP_SPEED: f32 = 5.5;
pub const BOARDING_REACH: f32 = 3.5;

fn start_of(step: &ServerStep, team: Team) -> Vec3 {
    step.random().pick(&WORLD.places(team.name())).copied().unwrap_or_default()
}

pub fn spawn_soldier(step: &ServerStep, player: &Player) {
    let team = if player.seat.is_multiple_of(2) { Team::Blue } else { Team::Red };
    let soldier = step.spawn((
        RigidBody::new(WORLD.kinds.soldier, start_of(step, team)),
        Character::default(),
        Attached::default(),
        Soldier { team, health: FULL_HEALTH },
        Tilt::default(),
        Weapons { grenades: MOST_GRENADES, ..Weapons::default() },
    ));
    step.set_character(player.id, soldier);
}

/// The server names the tick and the place in advance, so that the player predicts its own return.
pub fn schedule_respawn(step: &ServerStep, soldier: Entity, team: Team, ticks: u64) {
    step.insert(soldier, (Respawn { tick: step.tick() + ticks, position: start_of(step, team) },));
}

pub fn respawn(step: &Step) {
    let mut waiting = step.query::<(Entity, &Respawn)>();
    let due: Vec<_> =
        waiting.iter().filter(|it| step.tick() >= it.1.tick).map(|it| (it.0, it.1.position)).collect();
    drop(waiting);
    for (soldier, position) in due {
        WORLD.physics.leave(step, soldier);
        if let Ok((body, character)) = step.query_one::<(&mut RigidBody, &mut Character)>(soldier).get() {
            body.teleport(position);
            *character = Character::default();
        }
        step.remove::<Respawn>(soldier);
    }
}

pub fn board(step: &Step) {
    let mut soldiers = step.query::<(Entity, &RigidBody, &Controls, &Soldier)>();
    let asking: Vec<_> = soldiers.iter().filter(|it| it.2.board).map(|it| (it.0, it.1.position)).collect();
    drop(soldiers);
    for (soldier, position) in asking {
        let mut jeeps = step.query::<(Entity, &RigidBody, &Vehicle)>();
        let near = jeeps.iter().find(|it| it.1.position.distance(position) < BOARDING_REACH).map(|it| it.0);
        drop(jeeps);
        if !WORLD.physics.leave(step, soldier)
            && let Some(jeep) = near
        {
            WORLD.physics.board(step, soldier, jeep);
        }
    }
}

pub fn steer(step: &Step) {
    for (id, body, character, tilt, controls) in
        &mut step.query::<(&NetId, &mut RigidBody, &mut Character, &mut Tilt, &Controls)>()
    {
        let walk = controls.walk.clamp_length_max(1.0);
        let speed = if character.crouching { CROUCHED_SPEED } else { SPEED };
        body.rotation = Quat::from_rotation_y(controls.look.x);
        tilt.0 = controls.look.y;
        character.walk = body.rotation * vec3(walk.x, 0.0, -walk.y) * speed;
        character.jump = if controls.jump { JUMP_SPEED } else { 0.0 };
        character.crouch = controls.crouch;
        for jeep in step.query::<&mut Vehicle>().iter().filter(|jeep| jeep.driver() == Some(*id)) {
            jeep.throttle = walk.y;
            jeep.steer = walk.x;
            jeep.brake = if controls.crouch { 1.0 } else { 0.0 };
        }
    }
}
