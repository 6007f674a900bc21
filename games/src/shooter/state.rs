//! The shooter's components, messages and level.

use std::{collections::BTreeMap, sync::LazyLock};
use tickwire::d2::{Level, Shape};
use tickwire::prelude::*;

pub const FIELD: Vec2 = vec2(30.0, 20.0);
pub const RADIUS: f32 = 0.5;
pub const FULL_HEALTH: u8 = 100;

pub static LEVEL: LazyLock<Level> = LazyLock::new(|| {
    let block = |half: Vec2, centre: Vec2| [centre, -centre].map(|centre| Shape::Cuboid(half).at(centre));
    let blocks = [
        block(vec2(FIELD.x + 2.0, 1.0), vec2(0.0, FIELD.y + 1.0)),
        block(vec2(1.0, FIELD.y + 2.0), vec2(FIELD.x + 1.0, 0.0)),
        block(vec2(4.0, 0.5), vec2(14.0, 9.0)),
        block(vec2(0.5, 4.0), vec2(-12.0, 8.0)),
        block(vec2(3.0, 0.5), vec2(20.0, -8.0)).map(|slanted| slanted.turned(0.6)),
    ];
    blocks.into_iter().flatten().chain([Shape::Ball(2.0).at(Vec2::ZERO)]).collect()
});

#[derive(Wire, Clone, Default)]
pub struct Controls {
    #[wire(step = 0.05, range = -1.0..=1.0)]
    pub walk: Vec2,
    #[wire(angle, step = 0.002)]
    pub aim: f32,
    #[wire(press)]
    pub dash: bool,
    #[wire(press)]
    pub fire: bool,
    #[wire(press)]
    pub launch: bool,
}

#[derive(Wire, Clone, Copy, PartialEq)]
pub enum Kind {
    Player,
    Enemy,
}

#[derive(Wire, Clone, Copy)]
pub struct Health(#[wire(range = 0..=FULL_HEALTH)] pub u8);

#[derive(Wire, Clone)]
pub struct Name(pub String);

/// The tick on which it began.
#[derive(Wire, Clone, Default)]
pub struct Dash(pub Option<Tick>);

/// Only its holder knows it.
#[derive(Wire, Clone, Default)]
pub struct Ammunition {
    pub missiles: u8,
    pub restocked: Tick,
    /// The tick of the last hitscan shot.
    pub fired: Tick,
}

/// When and where a beaten fighter returns. Only its holder knows.
#[derive(Wire, Clone)]
pub struct Respawn {
    pub tick: Tick,
    pub position: Vec2,
}

#[derive(Wire, Clone)]
pub struct Missile {
    pub launched: Tick,
}

#[derive(Wire, Clone, Default)]
pub struct Scoreboard(pub BTreeMap<ClientId, Standing>);

#[derive(Wire, Clone, Default)]
pub struct Standing {
    pub name: Symbol,
    pub kills: u32,
}

#[derive(Wire, Clone)]
pub struct Dashed;

#[derive(Wire, Clone)]
pub struct Fired(#[wire(angle, step = 0.01)] pub f32);

/// The shooter's own client says that it hit.
#[derive(Wire, Clone)]
pub struct HitMarker(#[wire(step = 0.01)] pub Vec2);

#[derive(Wire, Clone)]
pub struct Exploded(#[wire(step = 0.05)] pub Vec2);

#[derive(Wire, Clone)]
pub struct Say(pub String);

#[derive(Wire, Clone)]
pub struct Chat {
    pub from: Symbol,
    pub text: String,
}
