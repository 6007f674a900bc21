//! Walking, dashing, wandering and flying.

use super::state::*;
use std::sync::LazyLock;
use tickwire::d2::{Body, Character, Collider, Physics, Shape};
use tickwire::prelude::*;

const SPEED: f32 = 7.0;
/// Its speed, the ticks that it lasts, and the ticks before the next.
const DASH: (f32, u64, u64) = (22.0, 9, 45);

static PHYSICS: LazyLock<Physics> = LazyLock::new(|| Physics::new(Vec2::ZERO, LEVEL.clone()));

/// Only walls stop anything here: a client could not predict meeting what it sees in the past.
pub fn collider(radius: f32) -> Collider {
    Collider { meets: 0, ..Collider::new(Shape::Ball(radius)) }
}

/// The middle third has no wall but the pillar.
pub fn open_ground(step: &ServerStep) -> Vec2 {
    let side = if step.random().chance(0.5) { 1.0 } else { -1.0 };
    vec2(step.random().range(-8.0..8.0), side * step.random().range(4.0..FIELD.y - 1.0))
}

pub fn spawn_player(step: &ServerStep, player: &Player, name: String) {
    let (body, ammunition) =
        (Body::at(open_ground(step)), Ammunition { missiles: 3, ..Ammunition::default() });
    let character =
        step.spawn((body, collider(RADIUS), Character::default(), Kind::Player, Health(FULL_HEALTH)));
    step.insert(character, (Name(name), Dash::default(), ammunition));
    step.set_character(player.id, character);
}

pub fn spawn_enemy(step: &ServerStep) {
    step.spawn((
        Body::at(open_ground(step)),
        Collider { bounce: 1.0, ..collider(RADIUS) },
        Kind::Enemy,
        Health(FULL_HEALTH),
    ));
}

pub fn wander(step: &ServerStep) {
    for (body, kind) in &mut step.query::<(&mut Body, &Kind)>() {
        if *kind == Kind::Enemy && step.random().chance(step.dt().into()) {
            body.velocity = step.random().direction() * 3.0;
        }
    }
}

pub fn steer(step: &Step) {
    let (speed, lasts, recovers) = DASH;
    for (entity, character, dash, controls) in
        &mut step.query::<(Entity, &mut Character, &mut Dash, &Controls)>()
    {
        dash.0.take_if(|began| step.tick().0 >= began.0 + recovers);
        if controls.dash && dash.0.is_none() {
            dash.0 = Some(step.tick());
            step.effect(entity, Dashed);
        }
        let is_dashing = dash.0.is_some_and(|began| step.tick().0 < began.0 + lasts);
        character.walk = controls.walk.clamp_length_max(1.0) * if is_dashing { speed } else { SPEED };
    }
}

pub fn advance(step: &Step) {
    for collision in PHYSICS.step(step) {
        if let Ok((body, _)) = step.query_one::<(&mut Body, &Missile)>(collision.entity).get() {
            body.velocity = Vec2::ZERO;
        }
    }
}

/// The server names the tick and the place in advance, so that the player predicts its own return.
pub fn respawn(step: &Step) {
    for (entity, body, respawn) in &mut step.query::<(Entity, &mut Body, &Respawn)>() {
        if step.tick() >= respawn.tick {
            body.position = respawn.position;
            body.cut.mark();
            step.remove::<Respawn>(entity);
        }
    }
}
