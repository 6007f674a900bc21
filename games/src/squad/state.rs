//! The squad's components and messages.

use tickwire::d3::rigid::{Character, RigidBody};
use tickwire::prelude::*;

pub const FULL_HEALTH: u8 = 100;
pub const MOST_GRENADES: u8 = 2;

#[derive(Wire, Clone, Default)]
pub struct Controls {
    /// To the right, and forwards.
    #[wire(step = 0.05, range = -1.0..=1.0)]
    pub walk: Vec2,
    /// To the left, and up.
    #[wire(angle, step = 0.001)]
    pub look: Vec2,
    pub crouch: bool,
    #[wire(press)]
    pub jump: bool,
    #[wire(press)]
    pub fire: bool,
    #[wire(press)]
    pub throw: bool,
    #[wire(press)]
    pub board: bool,
}

#[derive(Wire, Clone, Copy, PartialEq)]
pub enum Team {
    Blue,
    Red,
}

impl Team {
    /// As the level's markers have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Blue => "blue",
            Self::Red => "red",
        }
    }
}

#[derive(Wire, Clone, Copy)]
pub struct Soldier {
    pub team: Team,
    #[wire(range = 0..=FULL_HEALTH)]
    pub health: u8,
}

/// How far up a soldier looks. Its body has the turn.
#[derive(Wire, Clone, Copy, Default)]
pub struct Tilt(#[wire(step = 0.02)] pub f32);

/// Only its holder knows it.
#[derive(Wire, Clone, Default)]
pub struct Weapons {
    /// The tick of the last shot.
    pub fired: Tick,
    pub grenades: u8,
    pub restocked: Tick,
}

/// When and where a soldier returns. Only its holder knows.
#[derive(Wire, Clone)]
pub struct Respawn {
    pub tick: Tick,
    pub position: Vec3,
}

#[derive(Wire, Clone)]
pub struct Grenade {
    pub thrown: Tick,
}

/// The ticks on which it starts to open, and to close.
#[derive(Wire, Clone, Copy, Default)]
pub struct Door {
    pub opens: Tick,
    pub closes: Tick,
}

#[derive(Wire, Clone, Default)]
pub struct Score {
    pub round: u32,
    /// By team.
    pub kills: [u16; 2],
}

#[derive(Wire, Clone)]
pub struct Fired(#[wire(angle, step = 0.005)] pub Vec2);

/// The shooter's own client says that it hit a soldier.
#[derive(Wire, Clone)]
pub struct HitMarker;

#[derive(Wire, Clone)]
pub struct Exploded(#[wire(step = 0.05)] pub Vec3);

pub fn eye_height(is_low: bool) -> f32 {
    if is_low { 1.05 } else { 1.62 }
}

pub fn eye(body: &RigidBody, character: &Character) -> Vec3 {
    body.position + Vec3::Y * eye_height(character.crouching)
}

pub fn facing(look: Vec2) -> Vec3 {
    Quat::from_rotation_y(look.x) * Quat::from_rotation_x(look.y) * Vec3::NEG_Z
}

/// The look that faces along a line.
pub fn look_along(line: Vec3) -> Vec2 {
    vec2(vec2(-line.z, -line.x).to_angle(), vec2(line.with_y(0.0).length(), line.y).to_angle())
}
