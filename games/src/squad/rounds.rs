//! Ends a round, and starts the next on another level.

use super::movement::schedule_respawn;
use super::state::{Score, Soldier};
use super::world::{Home, LEVELS, WORLD, send_home};
use tickwire::d3::rigid::RigidBody;
use tickwire::prelude::*;

pub const KILLS_TO_WIN: u16 = 25;
const PAUSE_TICKS: u64 = 45;

pub fn judge(step: &ServerStep) {
    let Some(score) = step.global::<Score>() else { return };
    if score.kills.iter().all(|kills| *kills < KILLS_TO_WIN) {
        return;
    }
    let round = score.round + 1;
    *step.global_mut() = Score { round, kills: [0; 2] };
    WORLD.physics.set_level(step, LEVELS[round as usize % LEVELS.len()]);
    for (body, home) in &mut step.query::<(&mut RigidBody, &Home)>() {
        send_home(body, home);
    }
    for (entity, soldier) in &mut step.query::<(Entity, &Soldier)>() {
        schedule_respawn(step, entity, soldier.team, PAUSE_TICKS);
    }
    for player in step.players() {
        step.end_kill_cam(player.id);
    }
}
