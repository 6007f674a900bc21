//! A game with every kind of field, component and channel.

use std::{collections::BTreeMap, time::Duration};
use tickwire::prelude::*;
use tickwire::{Audience, KillCam};
use tickwire_core::inspecting::allow_inspection;

pub const SECRET: &str = "secret";

#[derive(Wire, Clone, Default)]
struct Body {
    #[wire(step = 0.01, rate = velocity, snap = 5.0)]
    position: Vec2,
    #[wire(step = 0.1)]
    velocity: Vec2,
    #[wire(angle, step = 0.01)]
    yaw: f32,
    #[wire(bits = 9)]
    rotation: Quat,
    cut: Cut,
}

#[derive(Wire, Clone, Default)]
enum Stance {
    #[default]
    Idle,
    Running(#[wire(range = 1..=9)] u8),
    Flying(Option<i16>, f64),
}

#[derive(Wire, Clone, Default)]
struct Numbers {
    flags: [bool; 2],
    wide: (u64, i64),
    #[wire(wrap = 0.0..50.0)]
    wrapped: f32,
    #[wire(step = 0.001, atomic)]
    double: f64,
    rotation: Quat,
    stance: Stance,
    other: NetId,
}

#[derive(Wire, Clone, Default)]
struct Words {
    text: String,
    tree: BTreeMap<Symbol, Vec<Stance>>,
    numbers: Option<Numbers>,
}

#[derive(Wire, Clone, Default)]
struct Pad {
    #[wire(step = 0.01, range = -1.0..=1.0)]
    direction: Vec2,
    #[wire(bits = 9)]
    look: Quat,
    stance: Stance,
    #[wire(press)]
    fire: bool,
}

#[derive(Wire, Clone, Default)]
struct Hand(#[wire(step = 0.01)] Vec3, f32, Cut);

#[derive(Wire, Clone)]
struct Fuse(u8);

#[derive(Wire, Clone)]
struct Purse(u32);

#[derive(Wire, Clone)]
struct Diary(Vec<Symbol>);

#[derive(Wire, Clone)]
struct Hour(u32);

#[derive(Wire, Clone)]
struct Stock(Vec<u16>);

#[derive(Wire, Clone)]
struct Loose(Words);

#[derive(Wire, Clone)]
struct Ask(Symbol);

fn numbers(tick: u64) -> Numbers {
    let stance = [Stance::Idle, Stance::Running(3), Stance::Flying(Some(-4), 0.5)][tick as usize % 3].clone();
    Numbers { wide: (tick << 30, -1), wrapped: tick as f32, stance, ..Numbers::default() }
}

fn words(tick: u64) -> Words {
    let tree = [(["a", "bc"][tick as usize / 8 % 2].into(), vec![numbers(tick).stance])].into();
    Words { text: "é".into(), tree, numbers: tick.is_multiple_of(3).then(|| numbers(tick)) }
}

fn simulate(step: &Step) {
    step.nearby_rounded::<Numbers>();
    for (entity, body, pad) in &mut step.query::<(Entity, &mut Body, Option<&Pad>)>() {
        body.velocity = pad.map_or(body.velocity, |pad| pad.direction * 6.0);
        body.position += body.velocity * step.dt();
        if pad.is_some_and(|pad| pad.fire) {
            step.spawn_from(entity, (body.clone(), Fuse(8)));
            step.effect(entity, Fuse(0));
        }
    }
    for (entity, fuse) in &mut step.query::<(Entity, &mut Fuse)>() {
        fuse.0 = fuse.0.saturating_sub(1);
        (fuse.0 == 0).then(|| step.despawn(entity));
    }
}

/// Passes what a player says on to the others, so that whatever the server accepts it must also encode.
fn answer(step: &ServerStep) {
    for said in step.commands::<Words>() {
        step.rewind_command(&said).map(|seen| seen.all::<Body>());
        if let Some(character) = step.player(said.from).and_then(|player| player.character) {
            step.insert(character, (said.value.clone(), said.value.numbers.clone().unwrap_or_default()));
        }
        step.send(To::All, said.value).unwrap();
    }
    step.commands::<Loose>().for_each(|said| _ = step.send(To::All, said.value));
    step.commands::<Ask>().for_each(|ask| step.reply(&ask, Diary(vec![ask.value.0.clone()])).unwrap());
    step.claims::<Hand>().into_iter().for_each(|claim| step.insert(claim.entity, (claim.value,)));
    for (owner, _) in step.query::<(&Owner, &Pad)>().iter().filter(|(_, pad)| pad.fire) {
        step.rewind(owner.0).map(|seen| seen.all::<Body>());
    }
}

fn stir(step: &ServerStep) {
    let tick = step.tick().0;
    step.global_mut::<Hour>().0 = tick as u32 / 8;
    for stock in step.query::<&mut Stock>().iter().filter(|_| tick.is_multiple_of(3)) {
        stock.0.remove(tick as usize % 200);
        stock.0.insert(tick as usize % 7, tick as u16);
    }
    // A rollback, for an inspector to ask about.
    for (body, _) in step.query::<(&mut Body, &Pad)>().iter().filter(|_| tick.is_multiple_of(7)) {
        body.yaw += 1.0;
    }
    if tick.is_multiple_of(5) {
        let show = [Show::Predicted, Show::Latest, Show::Interpolated][tick as usize % 3];
        let entity = step.spawn((Body::default(), numbers(tick), words(tick), Fuse(12), show));
        step.effect(entity, words(tick));
    }
}

/// Each player is often in a kill-cam, so that tunnels are among the traffic.
fn show_kill_cams(step: &ServerStep) {
    for player in step.players().filter(|_| step.tick().0 % 20 == 12) {
        step.show_kill_cam(player.id, KillCam::through(ClientId(1), 0.1).lasting(0.25));
    }
}

pub fn game() -> Game {
    allow_inspection(Game::new("everything"), SECRET.into())
        .configure(|settings| settings.rewind.kill_cam_ms = 200)
        .replicate::<Stock>()
        .visible_to::<Stock>(Audience::all_but_owner())
        .on_start(|step| _ = step.spawn((Hour(0), Stock((0..300).collect()))))
        .server_system(show_kill_cams)
        .configure(|settings| (settings.replication.state_rate, settings.connection.strikes) = (30, 50))
        .player(|_| (Body::default(), Hand::default(), Purse(7), Diary(vec!["a".into()])))
        .input::<Pad>()
        .perceived::<Pad>()
        .forward_input()
        .predict::<Body>()
        .interpolate::<Body>()
        .predict::<Fuse>()
        .interpolate::<Numbers>()
        .nearby::<Numbers>()
        .replicate::<Words>()
        .claimed::<Hand>()
        .interpolate::<Hand>()
        .own::<Purse>()
        .own::<Diary>()
        .global(Hour(0))
        .interest(|body: &Body| body.position, Reach::tiered(20.0))
        .message::<Words>()
        .unreliable_message::<Loose>()
        .command::<Words>()
        .perceived::<Words>()
        .unreliable_command::<Loose>()
        .request::<Ask, Diary>()
        .rate_limit::<Ask>(2.0)
        .effect::<Fuse>()
        .confirmed_effect::<Words>()
        .on_start(|step| {
            for index in 0..12 {
                step.spawn((Body { velocity: Vec2::from_angle(index as f32) * 3.0, ..Body::default() },));
            }
        })
        .predicted_system(simulate)
        .server_system(answer)
        .server_system(stir)
}

/// Does a frame's worth of all that a player can, and reads all that it has been told.
pub fn play(client: &mut Client, frame: u64) {
    let (direction, stance) = (Vec2::from_angle(frame as f32), numbers(frame).stance);
    client.set_input(Pad { direction, look: Quat::IDENTITY, stance, fire: frame.is_multiple_of(5) });
    client.claim(|hand: &mut Hand| hand.0.x += 0.1);
    match frame % 8 {
        1 => _ = client.command(words(frame)),
        3 => _ = client.command(Loose(words(frame))),
        5 => _ = client.request(Ask("a".into()), Duration::from_secs(1)),
        7 => _ = (client.seen().map(|seen| seen.all::<Body>()), client.sketch_last_heard()),
        _ => {}
    }
    client.messages::<Words>().for_each(drop);
    client.messages::<Loose>().for_each(drop);
    client.replies::<Diary>().for_each(drop);
    client.effects::<Words>().for_each(drop);
    client.cancelled_effects::<Fuse>().for_each(drop);
    _ = (client.round_trip(), client.server_time());
}
