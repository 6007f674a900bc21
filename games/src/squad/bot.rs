//! A bot that tours the depot by its door, lift and stairs, takes the jeep when it can, and fights on the way.

use super::movement::BOARDING_REACH;
use super::state::*;
use super::world::WORLD;
use std::time::Duration;
use tickwire::d3::rigid::{Attached, Character, RigidBody, Vehicle};
use tickwire::prelude::*;

const SIGHT: f32 = 26.0;
const RIDE: Duration = Duration::from_secs(9);
const BETWEEN_RIDES: Duration = Duration::from_secs(25);
const PATIENCE: Duration = Duration::from_secs(12);

#[derive(Clone, Copy, Default)]
struct Plan {
    now: Duration,
    /// Its place in the tour, once it has chosen one.
    stop: Option<usize>,
    /// When it last reached a stop.
    progressed: Duration,
    last_position: Vec3,
    boarded: Option<Duration>,
}

fn is_clear(from: Vec3, to: Vec3) -> bool {
    WORLD.depot.distance_along(from, to - from, from.distance(to)).is_none()
}

fn level_distance(a: Vec3, b: Vec3) -> f32 {
    (a - b).with_y(0.0).length()
}

pub fn play(bot: &mut Bot) {
    let Some(body) = bot.mine::<RigidBody>() else { return };
    let Some(soldier) = bot.mine::<Soldier>() else { return };
    let mut plan = *bot.memory::<Plan>();
    if bot.every(0.25) {
        plan.now += Duration::from_millis(250);
    }
    let now = plan.now;
    if body.position.distance(plan.last_position) > 5.0 || now > plan.progressed + PATIENCE {
        plan.stop = None;
        plan.progressed = now;
    }
    plan.last_position = body.position;
    if bot.mine::<Attached>().is_some_and(|attached| attached.parent.is_some()) {
        plan.stop = None;
        plan.boarded.take_if(|at| now > *at + BETWEEN_RIDES);
        ride(bot, now > *plan.boarded.get_or_insert(now) + RIDE);
    } else {
        let wants_ride = plan.boarded.is_none_or(|at| now > at + BETWEEN_RIDES);
        let jeep = if wants_ride { approach_jeep(bot, body.position) } else { None };
        let goal = jeep.unwrap_or_else(|| tour(bot, &mut plan, body.position, soldier.team));
        let look = fight(bot, &body, soldier.team).unwrap_or_else(|| bot.actions().stick("look"));
        walk(bot, &body, goal, look);
    }
    *bot.memory() = plan;
}

fn walk(bot: &mut Bot, body: &RigidBody, goal: Vec3, look: Vec2) {
    let way = (goal - body.position).with_y(0.0);
    let is_there = way.length() < 0.4;
    let local = Quat::from_rotation_y(-look.x) * way.normalize_or_zero();
    bot.actions().set_stick("look", look);
    bot.actions().set_stick("move", if is_there { Vec2::ZERO } else { vec2(local.x, -local.z) });
    bot.actions().set_button("crouch", is_there);
    if bot.every(1.1) && !is_there && body.velocity.length() < 1.0 {
        bot.actions().tap("jump");
    }
}

/// Where to walk. The teams go round opposite ways.
fn tour(bot: &mut Bot, plan: &mut Plan, position: Vec3, team: Team) -> Vec3 {
    let mut stops = WORLD.places("tour");
    if team == Team::Red {
        stops.reverse();
    }
    let is_lift = |stop: Vec3| level_distance(stop, WORLD.place("lift")) < 1.0;
    let cost = |at: &usize| {
        let is_open = !is_lift(stops[*at]) && is_clear(position + Vec3::Y * 0.6, stops[*at] + Vec3::Y * 0.6);
        let is_level = (stops[*at].y - position.y).abs() < 1.0;
        position.distance(stops[*at]) + if is_open && is_level { 0.0 } else { 100.0 }
    };
    let nearest = || (0..stops.len()).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or_default();
    let at = *plan.stop.get_or_insert_with(nearest);
    let next = (at + 1) % stops.len();
    let mut bodies = bot.view().query::<&RigidBody>();
    let lift = bodies.iter().find(|body| body.kind == WORLD.kinds.lift).copied().unwrap_or_default();
    drop(bodies);
    let is_lift_at = |height: f32| (lift.position.y - height).abs() < 0.25 && lift.velocity.y.abs() < 0.1;
    let may_go_on = if is_lift(stops[at]) {
        is_lift_at(stops[next].y)
    } else {
        !is_lift(stops[next]) || is_lift_at(position.y)
    };
    if level_distance(position, stops[at]) < 0.6 && may_go_on {
        plan.stop = Some(next);
        plan.progressed = plan.now;
    }
    stops[at]
}

/// Returns where to look, if that changes.
fn fight(bot: &mut Bot, body: &RigidBody, team: Team) -> Option<Vec2> {
    if !bot.every(0.3) {
        return None;
    }
    let own_eye = eye(body, &bot.mine::<Character>()?);
    let mut soldiers = bot.view().query::<(&RigidBody, &Character, &Soldier)>();
    let enemies = soldiers.iter().filter(|it| it.2.team != team && it.2.health > 0);
    let chests = enemies.map(|(body, character, _)| eye(body, character) - Vec3::Y * 0.4);
    let seen = chests.filter(|chest| chest.distance(own_eye) < SIGHT && is_clear(own_eye, *chest));
    let nearest = seen.min_by(|a, b| a.distance(own_eye).total_cmp(&b.distance(own_eye)));
    drop(soldiers);
    let Some(chest) = nearest else {
        return (body.velocity.length() > 2.0).then(|| look_along(body.velocity.with_y(0.0)));
    };
    // So that about half of its shots miss, and the rest meet every part.
    let error = Vec3::from_array([0.6, 0.8, 0.6].map(|most| bot.random().range(-most..most)));
    let action = if bot.random().chance(0.08) { "grenade" } else { "fire" };
    bot.actions().tap(action);
    Some(look_along(chest + error - own_eye))
}

fn jeep(bot: &mut Bot) -> Option<(RigidBody, Vehicle)> {
    bot.view().query::<(&RigidBody, &Vehicle)>().iter().next().map(|(body, vehicle)| (*body, *vehicle))
}

/// Where the jeep is, if it is near and has room.
fn approach_jeep(bot: &mut Bot, position: Vec3) -> Option<Vec3> {
    let (body, vehicle) = jeep(bot)?;
    let distance = body.position.distance(position);
    let has_room = vehicle.riders()[..2].contains(&None) && body.velocity.length() < 3.0;
    if !has_room || distance > 16.0 || position.y > 1.0 || !is_clear(position + Vec3::Y * 0.6, body.position)
    {
        return None;
    }
    if distance < BOARDING_REACH - 0.5 && bot.every(0.4) {
        bot.actions().tap("jeep");
    }
    Some(body.position)
}

/// Follows the road, and then stops and gets out. A passenger's controls do nothing.
fn ride(bot: &mut Bot, is_done: bool) {
    let Some((body, _)) = jeep(bot) else { return };
    let road = WORLD.places("road");
    let bearing = |point: &Vec3| vec2(body.position.x, body.position.z).angle_to(vec2(point.x, point.z));
    let ahead =
        road.iter().filter(|point| bearing(point) > 0.2).min_by(|a, b| bearing(a).total_cmp(&bearing(b)));
    let way = body.rotation.inverse() * (ahead.copied().unwrap_or_default() - body.position);
    let steer = (-look_along(way).x * 1.5).clamp(-0.8, 0.8);
    let is_fast = body.velocity.length() > 9.0;
    bot.actions().set_stick("move", vec2(steer, if is_fast { 0.0 } else { 0.6 }));
    bot.actions().set_button("crouch", is_done);
    if is_done && body.velocity.length() < 2.0 && bot.every(0.5) {
        bot.actions().tap("jeep");
    }
}
