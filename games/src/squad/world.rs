//! The levels, the kinds of body, and what stands where. The places are the markers of `depot.gltf`.

use super::state::Door;
use std::sync::LazyLock;
use tickwire::d3::Shape;
use tickwire::d3::rigid::{BodyDef, BodyKind, Geometry, Part, Physics, RigidBody, Vehicle, Wheel};
use tickwire::prelude::*;

pub const LEVELS: [&str; 2] = ["depot", "barricades"];

const SCENERY: u16 = 1;
const SOLDIERS: u16 = 2;
const GRENADES: u16 = 4;
const SENSORS: u16 = 8;

const STEEL: u32 = 0x3f4756ff;
const YELLOW: u32 = 0xf2b632ff;
const OLIVE: u32 = 0x6f8447ff;

pub struct Kinds {
    pub soldier: BodyKind,
    pub crate_: BodyKind,
    pub grenade: BodyKind,
    pub lift: BodyKind,
    pub door: BodyKind,
    pub door_sensor: BodyKind,
    pub jeep: BodyKind,
}

pub struct World {
    pub physics: Physics,
    pub kinds: Kinds,
    pub depot: Geometry,
}

impl World {
    /// Where the markers of one name are, in the file's order.
    pub fn places(&self, name: &str) -> Vec<Vec3> {
        self.depot.markers().iter().filter(|it| it.name == name).map(|it| it.position).collect()
    }

    pub fn place(&self, name: &str) -> Vec3 {
        self.depot.markers().iter().find(|it| it.name == name).map_or(Vec3::ZERO, |it| it.position)
    }
}

pub static WORLD: LazyLock<World> = LazyLock::new(|| {
    let depot = Geometry::from_gltf(include_bytes!("depot.gltf")).expect("the sample's level is sound");
    let barricade = |(x, z)| block([1.5, 0.55, 0.3], [x, 0.55, z], 0x9a8a62ff);
    let barricades = [(-14.0, -3.0), (14.0, 3.0), (-5.0, -11.0), (5.0, 10.5)].map(barricade);
    let mut physics = Physics::new(Vec3::Y * -14.0);
    physics.add_level(LEVELS[0], depot.clone());
    physics.add_level(LEVELS[1], depot.parts().iter().cloned().chain(barricades).collect::<Geometry>());
    // Soldiers pass through each other: a client could not predict meeting one that it sees in the past.
    let soldier = BodyDef::character(0.35, 1.8).top_speed(6.0).layers(SOLDIERS, SCENERY | SENSORS).hidden();
    let grenade = BodyDef::dynamic(Part::from(Shape::Ball(0.1)).coloured(0x2f3d24ff), 0.4);
    let kinds = Kinds {
        soldier: physics.define(soldier),
        crate_: physics.define(BodyDef::dynamic(wooden_crate(), 25.0)),
        grenade: physics.define(grenade.bounce(0.35).damping(0.2, 4.0).layers(GRENADES, SCENERY)),
        lift: physics.define(BodyDef::kinematic(lift())),
        door: physics.define(BodyDef::kinematic(door())),
        door_sensor: physics.define(BodyDef::sensor(Shape::Ball(5.5)).layers(SENSORS, SOLDIERS)),
        jeep: physics.define(jeep()),
    };
    World { physics, kinds, depot }
});

fn block(half: [f32; 3], centre: [f32; 3], colour: u32) -> Part {
    Part::from(Shape::Cuboid(half.into()).at(centre.into())).coloured(colour)
}

fn wooden_crate() -> Geometry {
    let mut parts = vec![block([0.45; 3], [0.0; 3], 0xc8934fff).named("crate")];
    for axis in Vec3::AXES {
        let across = vec3(axis.y, axis.z, axis.x);
        for corner in [Vec2::ONE, Vec2::NEG_ONE, vec2(1.0, -1.0), vec2(-1.0, 1.0)] {
            let centre = (across * corner.x + axis.cross(across) * corner.y) * 0.41;
            parts.push(block((axis * 0.405 + 0.055).into(), centre.into(), 0x8a5c2eff).decoration());
        }
    }
    parts.into_iter().collect()
}

/// It is solid down to the ground, so that nobody can be under it.
fn lift() -> Geometry {
    let column = block([1.5, 2.1, 1.5], [0.0, -2.1, 0.0], STEEL).named("lift");
    [column, block([1.51, 0.08, 1.51], [0.0, -0.07, 0.0], YELLOW).decoration()].into_iter().collect()
}

fn door() -> Geometry {
    let panel = block([0.08, 1.45, 1.55], [0.0, 1.45, 0.0], 0x3a9aa0ff).named("door");
    [panel, block([0.09, 0.15, 1.54], [0.0, 1.2, 0.0], YELLOW).decoration()].into_iter().collect()
}

fn jeep() -> BodyDef {
    let mut parts = vec![
        block([0.9, 0.28, 1.9], [0.0, 0.05, 0.0], OLIVE).named("jeep"),
        block([0.75, 0.14, 0.6], [0.0, 0.45, -1.25], OLIVE).named("bonnet"),
        block([0.85, 0.04, 0.04], [0.0, 1.2, -0.6], STEEL).decoration(),
        block([0.85, 0.04, 0.04], [0.0, 1.35, 0.9], STEEL).decoration(),
        block([0.95, 0.08, 0.1], [0.0, -0.1, -1.95], STEEL).decoration(),
        block([0.4, 0.17, 0.02], [0.0, 0.3, -1.9], STEEL).decoration(),
        block([0.88, 0.14, 0.45], [0.0, 0.45, 1.42], OLIVE).decoration(),
    ];
    for side in [-1.0, 1.0] {
        let fittings = [
            block([0.04, 0.45, 0.04], [side * 0.82, 0.78, -0.6], STEEL),
            block([0.04, 0.52, 0.04], [side * 0.82, 0.85, 0.9], STEEL),
            block([0.3, 0.3, 0.06], [side * 0.42, 0.6, 0.55], 0x4a3a2aff),
            block([0.1, 0.1, 0.03], [side * 0.6, 0.4, -1.87], 0xfff3c4ff),
        ];
        parts.extend(fittings.map(Part::decoration));
    }
    let mut jeep = BodyDef::dynamic(parts.into_iter().collect::<Geometry>(), 1_100.0);
    for (x, z) in [(-0.92, -1.25), (0.92, -1.25), (-0.92, 1.25), (0.92, 1.25)] {
        jeep = jeep.wheel(Wheel::new(vec3(x, -0.1, z), 0.44).steered(if z < 0.0 { 0.65 } else { 0.0 }));
    }
    jeep.centre_of_mass(Vec3::Y * -0.35)
        .engine(9.0, 20.0)
        .seat(vec3(-0.42, 0.1, 0.2))
        .seat(vec3(0.42, 0.1, 0.2))
}

/// Where a body goes back to. Only the server has it.
pub struct Home(pub Vec3);

pub fn furnish(step: &ServerStep) {
    let kinds = &WORLD.kinds;
    step.spawn((RigidBody::new(kinds.lift, WORLD.place("lift")),));
    step.spawn((RigidBody::new(kinds.door, WORLD.place("door")), Door::default()));
    step.spawn((RigidBody::new(kinds.door_sensor, WORLD.place("door")),));
    step.spawn((
        RigidBody::new(kinds.jeep, WORLD.place("jeep")),
        Vehicle::default(),
        Home(WORLD.place("jeep")),
    ));
    for place in WORLD.places("crate") {
        step.spawn((RigidBody::new(kinds.crate_, place), Home(place)));
    }
}

pub fn send_home(body: &mut RigidBody, home: &Home) {
    body.teleport(home.0);
    body.rotation = Quat::IDENTITY;
}

/// Brings back what has left the yard, and a jeep that lies on its side.
pub fn recover(step: &ServerStep) {
    for (body, home) in &mut step.query::<(&mut RigidBody, &Home)>() {
        let is_overturned = body.kind == WORLD.kinds.jeep && (body.rotation * Vec3::Y).y < 0.4;
        let is_outside = body.position.abs().cmpgt(vec3(33.0, 50.0, 23.0)).any();
        if is_outside || is_overturned && body.velocity.length() < 0.5 {
            send_home(body, home);
        }
    }
}
