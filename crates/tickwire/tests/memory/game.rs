//! A game that keeps every table and queue turning over.

use std::time::Duration;
use tickwire::prelude::*;
use tickwire::{Audience, KillCam};

#[derive(Wire, Clone, Copy, Default)]
struct Mover {
    #[wire(step = 0.01, rate = velocity)]
    position: Vec2,
    #[wire(step = 0.1)]
    velocity: Vec2,
}

#[derive(Wire, Clone, Default)]
struct Pad(#[wire(step = 0.01, range = -1.0..=1.0)] Vec2, #[wire(press)] bool);

#[derive(Wire, Clone)]
struct Fuse(u8);

#[derive(Wire, Clone)]
struct Name(String, Symbol);

#[derive(Wire, Clone)]
struct Purse(u32);

#[derive(Wire, Clone)]
pub struct Counter(pub u32);

fn simulate(step: &Step) {
    for (entity, mover, pad) in &mut step.query::<(Entity, &mut Mover, Option<&Pad>)>() {
        mover.velocity = pad.map_or(mover.velocity, |pad| pad.0 * 6.0);
        mover.position = (mover.position + mover.velocity * step.dt()).clamp_length_max(15.0);
        if pad.is_some_and(|pad| pad.1) {
            step.spawn_from(entity, (*mover, Fuse(9)));
            step.effect(entity, Fuse(0));
        }
    }
    for (entity, fuse) in &mut step.query::<(Entity, &mut Fuse)>() {
        fuse.0 -= 1;
        (fuse.0 == 0).then(|| step.despawn(entity));
    }
}

fn serve(step: &ServerStep) {
    let tick = step.tick().0;
    if tick.is_multiple_of(10) {
        let name = Name(format!("{tick:09}"), ["red", "blue"][tick as usize / 10 % 2].into());
        step.effect(step.spawn((name, Fuse(9))), Fuse(1));
    }
    for ask in step.commands::<Name>() {
        step.rewind_command(&ask).map(|seen| seen.all::<Mover>());
        // Some are left to time out.
        tick.is_multiple_of(2).then(|| step.reply(&ask, Purse(0)).unwrap());
        step.send(To::All, ask.value).unwrap();
    }
}

pub fn game() -> Game {
    Game::new("turnover")
        .player(|_| (Mover::default(), Purse(0)))
        .input::<Pad>()
        .predict::<Mover>()
        .interpolate::<Mover>()
        .predict::<Fuse>()
        .replicate::<Name>()
        .replicate::<Counter>()
        .own::<Purse>()
        .interest(|mover: &Mover| mover.position, Reach::tiered(8.0))
        .effect::<Fuse>()
        .message::<Name>()
        .message::<Counter>()
        .request::<Name, Purse>()
        .perceived::<Name>()
        .predicted_system(simulate)
        .server_system(serve)
}

#[derive(Wire, Clone)]
struct Stock(Vec<u32>);

#[derive(Wire, Clone)]
struct Plan(u32, Vec<u32>);

fn edit_and_show(step: &ServerStep) {
    let tick = step.tick().0;
    for (stock, plan) in step.query::<(&mut Stock, &mut Plan)>().iter().filter(|_| tick.is_multiple_of(20)) {
        stock.0.rotate_left(1);
        stock.0[7] = tick as u32;
        *plan = Plan((tick / 200 % 2) as u32, stock.0[..9].to_vec());
    }
    for player in step.players().filter(|_| tick % 3_600 == 600) {
        step.show_kill_cam(player.id, KillCam::through(ClientId(1), 0.5));
    }
}

/// With a collection, team state and kill-cams too, on a tight budget.
pub fn fuller_game() -> Game {
    game()
        .configure(|settings| settings.rewind.kill_cam_ms = 1_000)
        .configure(|settings| settings.replication.bytes_per_second = 2_500)
        .replicate::<Stock>()
        .replicate::<Plan>()
        .visible_to::<Plan>(Audience::room_of(|plan: &Plan| Room(plan.0)))
        .on_start(|step| _ = step.spawn((Stock(vec![0; 50]), Plan(0, Vec::new()))))
        .on_join(|step, player| step.set_rooms(player.id, [Room(player.seat as u32 % 2)]))
        .server_system(edit_and_show)
}

pub fn play(client: &mut Client, tick: u64) {
    let turn = (tick / 100 + client.id().map_or(0, |id| id.0.into())) % 7;
    client.set_input(Pad(Vec2::from_angle(turn as f32 * 0.9), tick % 50 == 25));
    if tick.is_multiple_of(125) {
        _ = client.request(Name("hello".into(), "red".into()), Duration::from_secs(1));
    }
}
