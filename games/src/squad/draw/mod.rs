//! The squad's picture.

mod flashes;
mod overlay;
mod soldiers;

use super::state::*;
use super::world::WORLD;
use tickwire::d3::rigid::{Attached, Character, RigidBody};
use tickwire::prelude::*;
use tickwire::{Camera, Mesh};

const CHASE_DISTANCE: f32 = 6.5;

fn team_colour(team: Team) -> u32 {
    match team {
        Team::Blue => 0x3d8ef0ff,
        Team::Red => 0xe8503aff,
    }
}

/// Draws boxes in one frame of reference.
struct Boxes<'a> {
    sketch: &'a mut Sketch,
    origin: Vec3,
    rotation: Quat,
}

impl Boxes<'_> {
    fn add(&mut self, centre: [f32; 3], half: [f32; 3], colour: u32) {
        let position = self.origin + self.rotation * Vec3::from(centre);
        self.sketch.place(&Mesh::cube(), position, self.rotation, half.into(), colour);
    }

    /// A frame within this one, tilted up by `angle`.
    fn hinged(&mut self, at: [f32; 3], angle: f32) -> Boxes<'_> {
        let origin = self.origin + self.rotation * Vec3::from(at);
        Boxes { sketch: self.sketch, origin, rotation: self.rotation * Quat::from_rotation_x(angle) }
    }
}

/// Where the player's eye was in the last frame.
#[derive(Default)]
struct LastEye(Option<Vec3>);

/// Returns whether the picture is in first person.
fn aim_camera(frame: &mut Frame) -> Option<bool> {
    let own = frame.character()?;
    let (body, character, attached, tilt, show) =
        frame.view.query_one_mut::<(&RigidBody, &Character, &Attached, &Tilt, Option<&Show>)>(own).ok()?;
    // In a kill-cam or a recording, the soldier is not the player's to turn.
    let followed_look = show.map(|_| vec2(look_along(body.rotation * Vec3::NEG_Z).x, tilt.0));
    let is_riding = attached.parent.is_some();
    let turning = body.spin.y;
    let mut position = eye(body, character);
    let seconds = frame.elapsed.as_secs_f32();
    let last = frame.memory::<LastEye>().0.filter(|last| last.distance(position) < 5.0);
    // Feet take a step or a crouch at once, and the eye follows.
    position.y = last.map_or(position.y, |last| position.y + (last.y - position.y) * (-18.0 * seconds).exp());
    frame.memory::<LastEye>().0 = Some(position);
    let sketch = frame.sketch.as_mut()?;
    if followed_look.is_none() && last.is_none() {
        sketch.look = look_along(-position.with_y(0.0));
    }
    if followed_look.is_none() && is_riding {
        sketch.look.x += turning * seconds;
    }
    let look = followed_look.unwrap_or(sketch.look);
    if is_riding {
        let back = -facing(look);
        position += Vec3::Y;
        position += back
            * (WORLD.depot.distance_along(position, back, CHASE_DISTANCE).unwrap_or(CHASE_DISTANCE) - 0.3);
    }
    sketch.camera = Some(Camera::new(position, look));
    Some(!is_riding)
}

pub fn draw(frame: &mut Frame) {
    if frame.sketch.is_none() {
        return;
    }
    let is_first_person = aim_camera(frame).unwrap_or_default();
    WORLD.physics.draw(frame);
    let shown = flashes::draw(frame);
    soldiers::draw(frame, is_first_person, shown.recoil);
    overlay::draw(frame, is_first_person, shown.hit);
}
