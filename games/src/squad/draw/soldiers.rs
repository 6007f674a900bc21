//! Soldiers, and the rifle in the player's own hands.

use super::super::state::*;
use super::{Boxes, team_colour};
use tickwire::d3::rigid::{Attached, Character, RigidBody};
use tickwire::prelude::*;

const SKIN: u32 = 0xe0b08aff;
const TROUSERS: u32 = 0x3b4252ff;
const GUN: u32 = 0x30353fff;
const STOCK: u32 = 0x8a5c2eff;

/// Seconds since the first frame.
#[derive(Default)]
struct Clock(f32);

/// Its grip is at the origin.
fn rifle(boxes: &mut Boxes, sleeve: u32) {
    boxes.add([0.0, 0.03, -0.1], [0.022, 0.035, 0.2], GUN);
    boxes.add([0.0, 0.03, -0.38], [0.026, 0.03, 0.1], STOCK);
    boxes.add([0.0, 0.04, -0.58], [0.01, 0.01, 0.12], GUN);
    boxes.add([0.0, 0.07, -0.66], [0.005, 0.025, 0.006], GUN);
    boxes.add([0.0, 0.08, -0.1], [0.012, 0.015, 0.05], TROUSERS);
    boxes.add([0.0, -0.07, -0.2], [0.016, 0.075, 0.035], GUN);
    boxes.add([0.0, 0.01, 0.18], [0.02, 0.045, 0.09], STOCK);
    boxes.add([-0.01, -0.02, -0.38], [0.04, 0.03, 0.05], SKIN);
    boxes.hinged([-0.03, -0.04, -0.35], 0.45).add([-0.02, 0.0, 0.2], [0.045, 0.045, 0.2], sleeve);
}

fn soldier(boxes: &mut Boxes, colour: u32, is_low: bool, tilt: f32, stride: f32) {
    let head = eye_height(is_low);
    let hip = head - 0.78;
    for side in [-1.0, 1.0] {
        let mut leg = boxes.hinged([side * 0.12, hip, 0.0], if is_low { 1.25 } else { stride * side });
        leg.add([0.0, -0.38, 0.0], [0.1, 0.38, 0.11], TROUSERS);
        leg.add([0.0, -0.78, -0.04], [0.105, 0.06, 0.16], GUN);
    }
    boxes.add([0.0, hip + 0.31, 0.0], [0.25, 0.31, 0.15], colour);
    boxes.add([0.0, hip + 0.03, 0.0], [0.26, 0.04, 0.16], GUN);
    boxes.add([0.0, hip + 0.36, 0.21], [0.18, 0.2, 0.07], STOCK);
    let mut neck = boxes.hinged([0.0, head, 0.0], tilt / 2.0);
    neck.add([0.0, -0.02, 0.0], [0.12, 0.13, 0.12], SKIN);
    neck.add([0.0, 0.1, 0.01], [0.15, 0.07, 0.16], colour);
    neck.add([0.0, 0.0, -0.11], [0.11, 0.028, 0.02], GUN);
    let mut arms = boxes.hinged([0.0, hip + 0.5, 0.0], tilt);
    arms.add([0.29, -0.06, -0.12], [0.06, 0.07, 0.2], colour);
    arms.add([-0.22, -0.1, -0.2], [0.06, 0.06, 0.2], colour);
    rifle(&mut arms.hinged([0.14, -0.03, -0.3], 0.0), colour);
}

pub fn draw(frame: &mut Frame, is_first_person: bool, recoil: f32) {
    frame.memory::<Clock>().0 += frame.elapsed.as_secs_f32();
    let swing = (frame.memory::<Clock>().0 * 10.0).sin();
    let own = frame.character();
    let Frame { view, sketch: Some(sketch), .. } = frame else { return };
    for (entity, body, character, attached, state, tilt) in
        view.query_mut::<(Entity, &RigidBody, &Character, &Attached, &Soldier, &Tilt)>()
    {
        let colour = if state.health == 0 { 0xffffff60 } else { team_colour(state.team) };
        let stride = swing * (body.velocity.with_y(0.0).length() / 8.0).min(0.7);
        if let Some(camera) = sketch.camera.filter(|_| is_first_person && Some(entity) == own) {
            let mut boxes = Boxes { sketch, origin: camera.position, rotation: camera.rotation };
            rifle(
                &mut boxes.hinged([0.27, stride * 0.008 - 0.29, recoil * 0.05 - 0.5], recoil * 0.05),
                colour,
            );
        } else {
            let is_low = character.crouching || attached.parent.is_some();
            soldier(
                &mut Boxes { sketch, origin: body.position, rotation: body.rotation },
                colour,
                is_low,
                tilt.0,
                stride,
            );
        }
    }
}
