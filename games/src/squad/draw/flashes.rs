//! Tracers and blasts, which fade.

use super::super::combat::{BLAST, RANGE};
use super::super::state::*;
use super::super::world::WORLD;
use tickwire::Mesh;
use tickwire::d3::rigid::{Character, RigidBody};
use tickwire::prelude::*;

enum Flash {
    Tracer { from: Vec3, to: Vec3, is_own: bool },
    Blast(Vec3),
    Hit,
}

/// Each one, and how much of it is left, from 1.
#[derive(Default)]
struct Flashes(Vec<(Flash, f32)>);

/// How much is left of the player's own last shot, and of its last hit.
#[derive(Default)]
pub struct Feedback {
    pub recoil: f32,
    pub hit: f32,
}

fn tracer(frame: &Frame, source: NetId, look: Vec2) -> Option<Flash> {
    let shooter = frame.entity(source)?;
    let mut parts = frame.view.query_one::<(&RigidBody, &Character)>(shooter);
    let origin = parts.get().ok().map(|(body, character)| eye(body, character))?;
    let direction = facing(look);
    let to = origin + direction * WORLD.depot.distance_along(origin, direction, RANGE).unwrap_or(RANGE);
    let from = origin + direction + Quat::from_rotation_y(look.x) * vec3(0.18, -0.17, 0.0);
    Some(Flash::Tracer { from, to, is_own: frame.character() == Some(shooter) })
}

pub fn draw(frame: &mut Frame) -> Feedback {
    let mut flashes = std::mem::take(&mut frame.memory::<Flashes>().0);
    let tracers = frame.effects::<Fired>().filter_map(|it| tracer(frame, it.source, it.value.0));
    let blasts = frame.effects::<Exploded>().map(|it| Flash::Blast(it.value.0));
    let hits = frame.effects::<HitMarker>().map(|_| Flash::Hit);
    flashes.extend(tracers.chain(blasts).chain(hits).map(|flash| (flash, 1.0)));
    let mut feedback = Feedback::default();
    let Some(sketch) = &mut frame.sketch else { return feedback };
    for (flash, left) in &mut flashes {
        let fading = |colour: u32| colour << 8 | (*left * 220.0) as u32;
        let seconds = match *flash {
            Flash::Tracer { from, to, is_own } => {
                let along = Quat::from_rotation_arc(Vec3::Z, (to - from).normalize_or(Vec3::Z));
                let half = vec3(0.008, 0.008, from.distance(to) / 2.0);
                sketch.place(&Mesh::cube(), from.midpoint(to), along, half, fading(0xfff0a8));
                sketch.place(&Mesh::ball(), from, along, vec3(0.05, 0.05, 0.1) * *left, fading(0xffd05a));
                sketch.place(&Mesh::ball(), to, along, Vec3::splat(0.25 - 0.2 * *left), fading(0xf2ead3));
                feedback.recoil = feedback.recoil.max(if is_own { *left } else { 0.0 });
                0.14
            }
            Flash::Blast(centre) => {
                let radius = Vec3::splat(BLAST * 0.6 * (1.0 - *left * *left));
                sketch.place(&Mesh::ball(), centre, Quat::IDENTITY, radius * 0.6, fading(0xfff0a8));
                sketch.place(&Mesh::ball(), centre, Quat::IDENTITY, radius, fading(0xff8a3c));
                0.5
            }
            Flash::Hit => {
                feedback.hit = *left;
                0.25
            }
        };
        *left -= frame.elapsed.as_secs_f32() / seconds;
    }
    flashes.retain(|flash| flash.1 > 0.0);
    frame.memory::<Flashes>().0 = flashes;
    feedback
}
