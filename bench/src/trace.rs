//! Recorded rigid bodies, through one client.

use crate::rig::{Rig, WARM_UP, is_close};
use serde_json::Value;
use std::{collections::BTreeMap, error::Error, path::Path};
use tickwire::glam::Vec4;
use tickwire::prelude::*;

const FRAMES_PER_SECOND: u32 = 30;
const BASELINE_AGE: usize = 4;
/// Over nine hours.
const MOST_FRAMES: usize = 1_000_000;
const STEPS: (f32, f32, f32) = (0.01, 0.1, 0.002);

#[derive(Wire, Clone, Copy)]
struct Body {
    #[wire(step = STEPS.0, rate = velocity)]
    position: Vec3,
    #[wire(step = STEPS.1)]
    velocity: Vec3,
    #[wire(step = STEPS.2)]
    rotation: Quat,
}

impl Body {
    fn is_close(&self, truth: &Self) -> bool {
        // The three smallest parts are the ones that have a step.
        let (decoded, mut rotation) =
            (Vec4::from(self.rotation), Vec4::from(truth.rotation).normalize_or(Vec4::W));
        rotation *= decoded.dot(rotation).signum();
        let mut error = (decoded - rotation).abs();
        error[rotation.abs().max_position()] = 0.0;
        is_close(self.position, truth.position, STEPS.0)
            && is_close(self.velocity, truth.velocity, STEPS.1)
            && is_close(Vec3::splat(error.max_element()), Vec3::ZERO, STEPS.2)
    }
}

#[derive(serde::Deserialize)]
struct Row {
    frame: usize,
    id: u64,
    x: f32,
    y: f32,
    z: f32,
    vx: f32,
    vy: f32,
    vz: f32,
    qx: f32,
    qy: f32,
    qz: f32,
    qw: f32,
}

pub fn run(file: &Path) -> Result<Value, Box<dyn Error>> {
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_path(file)?;
    let mut rows: Vec<Row> = reader.deserialize().collect::<Result<_, _>>()?;
    rows.sort_by_key(|row| row.frame);
    let frames = rows.first().zip(rows.last()).map(|(first, last)| first.frame..=last.frame);
    let frames = frames.filter(|frames| (WARM_UP..MOST_FRAMES).contains(&(frames.end() - frames.start())));
    let frames =
        frames.ok_or(format!("a trace needs more than {WARM_UP} frames, and at most {MOST_FRAMES}"))?;
    let last_frames: BTreeMap<u64, usize> = rows.iter().map(|row| (row.id, row.frame)).collect();

    let game = Game::new("trace").interpolate::<Body>();
    let mut rig = Rig::new(game, FRAMES_PER_SECOND, [BASELINE_AGE].into_iter(), 1, 0);
    let (mut rows, mut live) = (rows.iter().peekable(), BTreeMap::<u64, (Entity, NetId, Body)>::new());
    for frame in frames {
        rig.server.run(|step| {
            live.extract_if(.., |id, _| last_frames[id] < frame)
                .for_each(|(_, (entity, ..))| step.despawn(entity));
            while let Some(&Row { id, x, y, z, vx, vy, vz, qx, qy, qz, qw, .. }) =
                rows.next_if(|row| row.frame == frame)
            {
                let body = Body {
                    position: vec3(x, y, z),
                    velocity: vec3(vx, vy, vz),
                    rotation: Quat::from_xyzw(qx, qy, qz, qw),
                };
                let entity = live.get(&id).map_or_else(|| step.spawn(()), |known| known.0);
                step.insert(entity, (body,));
                live.insert(id, (entity, step.net_id(entity).unwrap_or_default(), body));
            }
        });
        rig.send(|_, now, client| {
            let is_right = |(_, id, truth): &(_, NetId, Body)| {
                client
                    .last_heard::<Body>(*id)
                    .is_some_and(|(tick, decoded)| tick == now && decoded.is_close(truth))
            };
            live.values().all(is_right)
        });
    }
    Ok(rig.figures(&file.file_stem().unwrap_or_default().to_string_lossy()))
}
