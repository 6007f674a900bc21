//! 901 cubes that rapier simulates on the server alone. Clients interpolate them, predict a player who
//! meets them through `nearby`, and knock them over with a rewound shot.

use crate::look;
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};
use std::f32::consts::FRAC_PI_2;
use std::sync::LazyLock;
use tickwire::d3::{
    Aim, Body, Character, Collider, Hit, Hitbox, Level, Physics, PhysicsDeclarations, Shape, Targets,
};
use tickwire::prelude::*;
use tickwire::{Camera, Mesh};

const CUBES: usize = 901;
const HALF: f32 = 0.25;
/// Stacks are this many cubes high, and stand on a square of this many to a side.
const STACKS: (usize, usize) = (4, 15);
const FLOOR: Vec3 = vec3(60.0, 1.0, 60.0);
const PLAYER: (f32, f32) = (0.5, 0.4);
const EYE: Vec3 = vec3(0.0, 0.6, 0.0);

#[derive(Wire, Clone, Copy)]
pub struct Cube {
    #[wire(step = 0.002)]
    pub position: Vec3,
    #[wire(bits = 9)]
    pub rotation: Quat,
}

#[derive(Wire, Clone, Default)]
pub struct Controls {
    #[wire(step = 0.05, range = -1.0..=1.0)]
    pub walk: Vec2,
    /// Yaw and pitch.
    #[wire(angle, step = 0.001)]
    pub look: Vec2,
    #[wire(press)]
    pub jump: bool,
    #[wire(press)]
    pub fire: bool,
}

/// The shooter's own client says that it hit.
#[derive(Wire, Clone)]
pub struct HitMarker(#[wire(step = 0.01)] pub Vec3);

/// An entity's body in rapier, which holds the true state of the cubes.
struct Rigid(RigidBodyHandle);

static LEVEL: LazyLock<Level> =
    LazyLock::new(|| [Shape::Cuboid(FLOOR).at(-Vec3::Y * FLOOR.y)].into_iter().collect());
static PHYSICS: LazyLock<Physics> = LazyLock::new(|| Physics::new(Vec3::Y * -20.0, LEVEL.clone()));
static TARGETS: LazyLock<Targets<Cube>> = LazyLock::new(|| {
    let hitbox = |cube: &Cube| Hitbox::turned(cube.position, cube.rotation).part("cube", SHAPE, Vec3::ZERO);
    Targets::new(hitbox, LEVEL.clone())
});
const SHAPE: Shape = Shape::Cuboid(Vec3::splat(HALF));

fn build_pile(step: &ServerStep) {
    let (mut rapier, (high, side)) = (step.resource::<PhysicsWorld>(), STACKS);
    rapier.integration_parameters.dt = step.dt();
    rapier.insert(
        RigidBodyBuilder::fixed().translation(-Vec3::Y * FLOOR.y),
        ColliderBuilder::cuboid(FLOOR.x, FLOOR.y, FLOOR.z),
    );
    for index in 0..CUBES {
        // The odd one out stands on top of the middle stack.
        let (stack, level) =
            if index < high * side * side { (index / high, index % high) } else { (side * side / 2, high) };
        let [x, z] = [stack % side, stack / side].map(|place| (place as f32 - (side / 2) as f32) * 1.5);
        let position = vec3(x, HALF + level as f32 * HALF * 2.0, z);
        let (handle, _) = rapier.insert(
            RigidBodyBuilder::dynamic().translation(position),
            ColliderBuilder::cuboid(HALF, HALF, HALF),
        );
        step.spawn((Cube { position, rotation: Quat::IDENTITY }, Rigid(handle)));
    }
}

fn player(player: &Player) -> (Body, Collider, Character) {
    let ground = Vec2::from_angle(player.seat as f32 * 2.4) * 19.0;
    let collider =
        Collider { meets: 0, ..Collider::new(Shape::Capsule { half_height: PLAYER.0, radius: PLAYER.1 }) };
    (Body::at(vec3(ground.x, 1.0, ground.y)), collider, Character::default())
}

fn walk(step: &Step) {
    let mut walkers = Vec::new();
    for (body, character, controls) in &mut step.query::<(&mut Body, &mut Character, &Controls)>() {
        let walk = controls.walk.clamp_length_max(1.0) * 5.0;
        (character.walk, character.jump) = (vec3(walk.x, 0.0, walk.y), if controls.jump { 7.0 } else { 0.0 });
        body.position = body.position.clamp(1.0 - FLOOR.with_y(100.0), FLOOR.with_y(100.0) - 1.0);
        walkers.push(body.position);
    }
    let is_near =
        |(_, cube): &(NetId, Cube)| walkers.iter().any(|walker| walker.distance_squared(cube.position) < 4.0);
    let cubes = step.nearby_rounded::<Cube>().into_iter().filter(is_near);
    PHYSICS.step_among(
        step,
        cubes.map(|(id, cube)| (id, SHAPE.at(cube.position).turned(cube.rotation))).collect(),
    );
}

fn facing(look: Vec2) -> Vec3 {
    let (yaw, pitch) = (Vec2::from_angle(look.x), Vec2::from_angle(look.y));
    vec3(yaw.x * pitch.x, pitch.y, yaw.y * pitch.x)
}

fn trace(aim: Aim<Cube>, body: &Body, controls: &Controls) -> Option<Hit> {
    aim.ray(body.position + EYE, facing(controls.look), 60.0).outcome.ok()
}

fn mark_hits(step: &ClientStep) {
    for (entity, body, controls) in step.query::<(Entity, &Body, &Controls)>().iter().filter(|it| it.2.fire) {
        if let Some(hit) = trace(TARGETS.in_view(step.seen()), body, controls) {
            step.effect(entity, HitMarker(hit.contact.point));
        }
    }
}

fn resolve_shots(step: &ServerStep) {
    for (owner, body, controls) in step.query::<(&Owner, &Body, &Controls)>().iter().filter(|it| it.2.fire) {
        if let Some(seen) = step.rewind(owner.0)
            && let Some(hit) = trace(TARGETS.rewound(step, &seen), body, controls)
            && let Some(rigid) =
                step.entity(hit.target).and_then(|cube| step.world().get::<&Rigid>(cube).ok())
        {
            let cube = &mut step.resource::<PhysicsWorld>().bodies[rigid.0];
            let (push, lever) = (facing(controls.look) * cube.mass() * 6.0, hit.contact.normal * HALF);
            cube.apply_impulse_at_point(push, cube.translation() + lever, true);
        }
    }
}

fn simulate_cubes(step: &ServerStep) {
    let mut rapier = step.resource::<PhysicsWorld>();
    rapier.step();
    for (entity, cube, rigid) in &mut step.query::<(Entity, &mut Cube, &Rigid)>() {
        let body = &rapier.bodies[rigid.0];
        *cube = Cube { position: body.translation(), rotation: *body.rotation() };
        if cube.position.y < -10.0 {
            rapier.remove_body(rigid.0);
            step.despawn(entity);
        }
    }
}

fn roam_and_shoot(bot: &mut Bot) {
    let Some(body) = bot.mine::<Body>() else { return };
    if bot.every(0.45) {
        let inwards = -vec2(body.position.x, body.position.z) / 40.0;
        let direction = bot.random().direction() + inwards;
        bot.actions().set_stick("move", direction);
    }
    if bot.every(2.3) {
        bot.actions().tap("jump");
    }
    if bot.every(0.7) {
        let cubes: Vec<_> = bot.view().query::<&Cube>().iter().map(|cube| cube.position).collect();
        let line = bot.random().pick(&cubes).map_or(Vec3::X, |cube| cube - body.position - EYE);
        let rise = line.y + line.length() * bot.random().range(-0.08..0.08);
        bot.actions().set_stick("aim", vec2(line.x, line.z));
        bot.actions().set_axis("rise", rise);
        bot.actions().tap("fire");
    }
}

/// Whether the player has been turned to face the pile.
#[derive(Default)]
struct HasTurned(bool);

/// In first person. The higher a cube, the warmer its colour.
fn draw(frame: &mut Frame) {
    let own = frame.character();
    let position = own.and_then(|own| frame.view.get::<&Body>(own).ok().map(|body| body.position));
    let is_new = position.is_some() && !std::mem::replace(&mut frame.memory::<HasTurned>().0, true);
    let Frame { view, sketch: Some(sketch), .. } = frame else { return };
    let eye = position.unwrap_or(vec3(0.0, 6.0, 25.0)) + EYE;
    if is_new {
        sketch.look = vec2(vec2(eye.z, eye.x).to_angle(), 0.0);
    }
    sketch.camera = Some(Camera::new(eye, sketch.look));
    sketch.place(&Mesh::cube(), -Vec3::Y * FLOOR.y, Quat::IDENTITY, FLOOR, 0xaeb6c2ff);
    for cube in view.query_mut::<&Cube>() {
        let warmth = (cube.position.y * 90.0).clamp(0.0, 180.0) as u8;
        let colour = u32::from_be_bytes([70 + warmth, 140 + warmth / 5, 240 - warmth, u8::MAX]);
        sketch.place(&Mesh::cube(), cube.position, cube.rotation, Vec3::splat(HALF), colour);
    }
    for (_, body) in view.query_mut::<(Entity, &Body)>().into_iter().filter(|it| Some(it.0) != own) {
        let size = vec3(PLAYER.1, PLAYER.0 + PLAYER.1, PLAYER.1);
        sketch.place(&Mesh::ball(), body.position, Quat::IDENTITY, size, look::DANGER);
    }
    sketch.draw(Vec2::ZERO, look::TEXT, Figure::Disc(0.15));
}

/// A person turns `look`, and walks the way that they face. A bot points `aim` and `rise`, and walks by the compass.
fn sample(actions: &Actions) -> Controls {
    let aim = actions.stick("aim");
    let mut walk = actions.stick("move");
    let mut look = vec2(aim.to_angle(), actions.axis("rise").atan2(aim.length()));
    if aim == Vec2::ZERO {
        look = vec2(-FRAC_PI_2 - actions.stick("look").x, actions.stick("look").y);
        walk = Vec2::from_angle(look.x).rotate(vec2(walk.y, walk.x));
    }
    Controls { walk, look, jump: actions.pressed("jump"), fire: actions.pressed("fire") }
}

pub fn game() -> Game {
    Game::new("cubes")
        .configure(|settings| settings.replication.state_rate = 60)
        .targets(&TARGETS)
        .nearby::<Cube>()
        .bodies()
        .resource(PhysicsWorld::new)
        .player(player)
        .input::<Controls>()
        .perceived::<Controls>()
        .stick("move")
        .stick("aim")
        .bind("aim", Binding::Nothing)
        .stick("look")
        .bind("look", Binding::Look)
        .axis("rise")
        .bind("rise", Binding::Nothing)
        .button("jump")
        .button("fire")
        .sample(sample)
        .effect::<HitMarker>()
        .on_start(build_pile)
        .client_system(mark_hits)
        .server_system(resolve_shots)
        .predicted_system(walk)
        .server_system(simulate_cubes)
        .present(draw)
        .bot(roam_and_shoot)
}
