//! Hitscan shots, which are rewound, and missiles, which are not.

use super::movement::{collider, open_ground};
use super::state::*;
use std::sync::LazyLock;
use tickwire::d2::{Aim, Body, Hit, Hitbox, Shape, Targets};
use tickwire::prelude::*;

const RANGE: f32 = 40.0;
const SHOT_TICKS: u64 = 9;
const RESTOCK_TICKS: u64 = 60;
const MISSILE_SPEED: f32 = 18.0;

pub static TARGETS: LazyLock<Targets<Body>> = LazyLock::new(|| {
    Targets::new(
        |body| Hitbox::at(body.position).part("body", Shape::Ball(RADIUS), Vec2::ZERO),
        LEVEL.clone(),
    )
});

pub fn pull_triggers(step: &Step) {
    let now = step.tick();
    for (entity, body, ammunition, controls) in
        &mut step.query::<(Entity, &Body, &mut Ammunition, &Controls)>()
    {
        if ammunition.missiles < 3 && now.0 >= ammunition.restocked.0 + RESTOCK_TICKS {
            (ammunition.missiles, ammunition.restocked) = (ammunition.missiles + 1, now);
        }
        if controls.fire && now.0 >= ammunition.fired.0 + SHOT_TICKS {
            ammunition.fired = now;
            step.effect(entity, Fired(controls.aim));
        }
        if controls.launch && ammunition.missiles > 0 {
            ammunition.missiles -= 1;
            let body =
                Body { velocity: Vec2::from_angle(controls.aim) * MISSILE_SPEED, ..Body::at(body.position) };
            step.spawn_from(entity, (body, collider(0.15), Missile { launched: now }));
        }
    }
}

/// Who fired on this tick, from where, and which way.
fn shots(step: &Step) -> Vec<(Entity, Vec2, Vec2)> {
    let mut shooters = step.query::<(Entity, &Body, &Ammunition, &Controls)>();
    let fired = shooters.iter().filter(|(_, _, ammunition, _)| ammunition.fired == step.tick());
    fired.map(|(entity, body, _, controls)| (entity, body.position, Vec2::from_angle(controls.aim))).collect()
}

/// The one cast, for the shooter's own view and for the server's rewind.
fn trace(
    step: &Step,
    aim: Aim<Body>,
    seen: &Seen,
    (shooter, origin, direction): (Entity, Vec2, Vec2),
) -> Option<Hit> {
    let aim = aim.ignoring(step.net_id(shooter)?).only(|id| seen.get::<Kind>(id).is_ok());
    aim.ray(origin, direction, RANGE).outcome.ok()
}

pub fn mark_hits(step: &ClientStep) {
    for shot in shots(step) {
        if let Some(hit) = trace(step, TARGETS.in_view(step.seen()), step.seen(), shot) {
            step.effect(shot.0, HitMarker(hit.contact.point));
        }
    }
}

pub fn resolve_shots(step: &ServerStep) {
    for shot in shots(step) {
        if let Some(seen) = step.owner(shot.0).and_then(|player| step.rewind(player))
            && let Some(hit) = trace(step, TARGETS.rewound(step, &seen), &seen, shot)
            && let Some(target) = step.entity(hit.target)
        {
            hurt(step, target, 8, Some(seen.player()));
        }
    }
}

pub fn resolve_missiles(step: &ServerStep) {
    let positions = |(entity, body): (Entity, &Body)| (entity, body.position);
    let missiles: Vec<_> = step.query::<(Entity, &Body)>().with::<&Missile>().iter().map(positions).collect();
    let targets: Vec<_> = step.query::<(Entity, &Body)>().with::<&Health>().iter().map(positions).collect();
    for (missile, position) in missiles {
        // It arms only once it is clear of whoever launched it.
        let is_armed =
            step.world().get::<&Missile>(missile).is_ok_and(|it| step.tick().0 >= it.launched.0 + 6);
        let is_struck = |target: &&(Entity, Vec2)| {
            step.owner(target.0) != step.owner(missile) && target.1.distance(position) < RADIUS + 0.15
        };
        if let Some((target, _)) = targets.iter().find(is_struck).filter(|_| is_armed) {
            step.effect(missile, Exploded(position));
            step.despawn(missile);
            hurt(step, *target, 30, step.owner(missile));
        }
    }
}

fn hurt(step: &ServerStep, target: Entity, damage: u8, by: Option<ClientId>) {
    let mut target = step.query_one::<(&mut Health, &mut Body)>(target);
    let Ok((health, body)) = target.get() else { return };
    health.0 = health.0.saturating_sub(damage);
    if health.0 == 0 {
        (health.0, body.position) = (FULL_HEALTH, open_ground(step));
        body.cut.mark();
        let mut scoreboard = step.global_mut::<Scoreboard>();
        by.and_then(|by| scoreboard.0.get_mut(&by)).into_iter().for_each(|standing| standing.kills += 1);
    }
}
