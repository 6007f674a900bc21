//! Rifles, whose shots are rewound, and grenades, which are bodies.

use super::movement::schedule_respawn;
use super::state::*;
use super::world::WORLD;
use std::sync::LazyLock;
use tickwire::KillCam;
use tickwire::d3::rigid::{Attached, Character, RigidBody};
use tickwire::d3::{Aim, Hit, Hitbox, Shape, Targets};
use tickwire::prelude::*;

pub const RANGE: f32 = 90.0;
pub const BLAST: f32 = 4.5;
const SHOT_TICKS: u64 = 7;
const RESTOCK_TICKS: u64 = 300;
const FUSE_TICKS: u64 = 110;
const THROW_SPEED: f32 = 13.0;
const KILL_CAM_SECONDS: f64 = 2.0;
/// A little longer than the kill-cam, with its aftermath.
const RESPAWN_TICKS: u64 = 170;

pub static TARGETS: LazyLock<Targets<RigidBody>> = LazyLock::new(|| WORLD.physics.targets().refined(hitbox));

/// A soldier's parts turn with its body, and sink when it crouches or sits.
fn hitbox(seen: &Seen, id: NetId, plain: Hitbox) -> Hitbox {
    let Ok(character) = seen.get::<Character>(id) else { return plain };
    let is_seated = seen.get::<Attached>(id).is_ok_and(|attached| attached.parent.is_some());
    let head = eye_height(character.crouching || is_seated);
    let hip = head - 0.78;
    Hitbox::turned(plain.position(), plain.rotation())
        .part("head", Shape::Ball(0.17), Vec3::Y * head)
        .part("chest", Shape::Cuboid(vec3(0.3, 0.31, 0.17)), Vec3::Y * (hip + 0.31))
        .part("legs", Shape::Cuboid(vec3(0.22, hip / 2.0, 0.14)), Vec3::Y * hip / 2.0)
}

pub fn pull_triggers(step: &Step) {
    let now = step.tick();
    for (entity, body, character, attached, weapons, controls) in
        &mut step.query::<(Entity, &RigidBody, &Character, &Attached, &mut Weapons, &Controls)>()
    {
        if weapons.grenades < MOST_GRENADES && now >= weapons.restocked + RESTOCK_TICKS {
            weapons.grenades += 1;
            weapons.restocked = now;
        }
        if attached.parent.is_some() {
            continue;
        }
        if controls.fire && now >= weapons.fired + SHOT_TICKS {
            weapons.fired = now;
            step.effect(entity, Fired(controls.look));
        }
        if controls.throw && weapons.grenades > 0 {
            weapons.grenades -= 1;
            weapons.restocked = now;
            let grenade = RigidBody::new(WORLD.kinds.grenade, eye(body, character) - Vec3::Y * 0.25);
            let velocity = facing(controls.look) * THROW_SPEED + Vec3::Y * 3.0;
            step.spawn_from(entity, (grenade.moving(velocity), Grenade { thrown: now }));
        }
    }
}

struct Shot {
    shooter: Entity,
    origin: Vec3,
    direction: Vec3,
}

fn shots(step: &Step) -> Vec<Shot> {
    let mut shooters = step.query::<(Entity, &RigidBody, &Character, &Weapons, &Controls)>();
    let shot = |(shooter, body, character, _, controls): (_, _, _, _, &Controls)| Shot {
        shooter,
        origin: eye(body, character),
        direction: facing(controls.look),
    };
    shooters.iter().filter(|it| it.3.fired == step.tick()).map(shot).collect()
}

/// The one cast, for the shooter's own view and for the server's rewind. It passes grenades, and the beaten.
fn trace(step: &Step, aim: Aim<RigidBody>, seen: &Seen, shot: &Shot) -> Option<Hit> {
    let is_beaten = |id| seen.get::<Soldier>(id).is_ok_and(|soldier| soldier.health == 0);
    let aim = aim.ignoring(step.net_id(shot.shooter)?);
    let aim = aim.only(|id| !is_beaten(id) && seen.get::<Grenade>(id).is_err());
    aim.ray(shot.origin, shot.direction, RANGE).outcome.ok()
}

pub fn mark_hits(step: &ClientStep) {
    for shot in shots(step) {
        let hit = trace(step, TARGETS.in_view(step.seen()), step.seen(), &shot);
        if hit.is_some_and(|hit| step.seen().get::<Soldier>(hit.target).is_ok()) {
            step.effect(shot.shooter, HitMarker);
        }
    }
}

pub fn resolve_shots(step: &ServerStep) {
    for shot in shots(step) {
        if let Some(seen) = step.owner(shot.shooter).and_then(|player| step.rewind(player))
            && let Some(hit) = trace(step, TARGETS.rewound(step, &seen), &seen, &shot)
            && let Some(target) = step.entity(hit.target)
        {
            hurt(step, target, if hit.part == "head" { 50 } else { 18 }, Some(shot.shooter));
        }
    }
}

/// The grenades whose fuse ends on this tick, and where they are.
fn blasts(step: &Step) -> Vec<(Entity, Vec3)> {
    let mut grenades = step.query::<(Entity, &RigidBody, &Grenade)>();
    let spent = grenades.iter().filter(|it| step.tick() >= it.2.thrown + FUSE_TICKS);
    spent.map(|(entity, body, _)| (entity, body.position)).collect()
}

pub fn resolve_blasts(step: &ServerStep) {
    for (grenade, centre) in blasts(step) {
        let thrower = step.owner(grenade).and_then(|player| step.player(player)?.character);
        let scenery = WORLD.physics.scenery(step);
        let mut caught = scenery.overlapping(Shape::Ball(BLAST).at(centre));
        caught.retain(|touch| {
            let Some(target) = touch.body.and_then(|id| step.entity(id)) else { return false };
            let Ok(body) = step.world().get::<&RigidBody>(target) else { return false };
            let line = body.position + Vec3::Y * 0.4 - centre;
            let others = |id| Some(id) != touch.body && Some(id) != step.net_id(grenade);
            scenery.ray(centre, line, line.length(), others).is_none()
        });
        drop(scenery);
        for target in caught.into_iter().filter_map(|touch| step.entity(touch.body?)) {
            let Ok(mut body) = step.world().get::<&mut RigidBody>(target) else { continue };
            let away = body.position - centre;
            let force = (1.0 - away.length() / BLAST).max(0.1);
            if body.kind == WORLD.kinds.crate_ {
                body.velocity += (away.normalize_or_zero() + Vec3::Y) * force * 7.0;
                body.spin += Vec3::Y.cross(away) * force * 3.0;
            }
            hurt(step, target, (force * 120.0) as u8, thrower);
        }
    }
}

pub fn explode(step: &Step) {
    for (grenade, centre) in blasts(step) {
        step.effect(grenade, Exploded(centre));
        step.despawn(grenade);
    }
}

/// Only a living enemy does harm.
fn hurt(step: &ServerStep, target: Entity, damage: u8, by: Option<Entity>) {
    let Some(attacker) = by.and_then(|by| step.world().get::<&Soldier>(by).ok().map(|it| *it)) else {
        return;
    };
    let Ok(mut soldier) = step.world().get::<&mut Soldier>(target) else { return };
    if attacker.team == soldier.team || attacker.health == 0 || soldier.health == 0 {
        return;
    }
    soldier.health = soldier.health.saturating_sub(damage);
    if soldier.health == 0 {
        schedule_respawn(step, target, soldier.team, RESPAWN_TICKS);
        if let Some((victim, killer)) = step.owner(target).zip(by.and_then(|by| step.owner(by))) {
            step.show_kill_cam(victim, KillCam::through(killer, KILL_CAM_SECONDS));
        }
        step.global_mut::<Score>().kills[attacker.team as usize] += 1;
    }
}

pub fn revive(step: &ServerStep) {
    for soldier in step.query::<&mut Soldier>().without::<&Respawn>().iter().filter(|it| it.health == 0) {
        soldier.health = FULL_HEALTH;
    }
}

pub fn skip_kill_cams(step: &ServerStep) {
    for (owner, _) in step.query::<(&Owner, &Controls)>().with::<&Respawn>().iter().filter(|it| it.1.jump) {
        step.end_kill_cam(owner.0);
    }
}
