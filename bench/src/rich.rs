//! What an edit of a collection costs, what still props add to a send, and how long a long value holds up chat.

use crate::rig::Rig;
use serde_json::{Value, json};
use std::error::Error;
use std::time::{Duration, Instant};
use tickwire::arena::{Link, Match};
use tickwire::net::{Connector, ListenOptions, Listener, Trust};
use tickwire::prelude::*;
use tickwire::{GameError, Random, Static, Tracked};

const PROPS: usize = 50_000;
const MOVERS: usize = 100;
const SENDS_A_SECOND: u32 = 20;

#[derive(Wire, Clone, Default, PartialEq)]
struct Item {
    kind: u16,
    count: u8,
}

#[derive(Wire, Clone, PartialEq)]
struct Inventory(Vec<Item>);

#[derive(Wire, Clone, PartialEq)]
struct Voxels(Tracked<Vec<u8>>);

#[derive(Wire, Clone)]
struct Place(#[wire(step = 0.01)] Vec3);

#[derive(Wire, Clone)]
struct Velocity(#[wire(step = 0.1)] Vec3);

/// With the tick that it was said on.
#[derive(Wire)]
struct Chat(u32);

fn inventory(slots: usize) -> Inventory {
    let random = Random::new(1, 0);
    Inventory((0..slots).map(|_| Item { kind: random.range(0..500), count: random.range(1..99) }).collect())
}

fn with_player(arena: Arena) -> Result<Match, GameError> {
    let mut playing = arena.bots(0).start()?;
    playing.add_player();
    playing.advance(2.0);
    Ok(playing)
}

fn has<C: Wire + PartialEq>(playing: &mut Match, value: &C) -> bool {
    playing.client(0).view().query::<&C>().iter().any(|shown| shown == value)
}

/// The bytes of a second with one edit, less those of a second with none. `None` if it did not arrive.
fn edit_bytes<C: Wire + Clone + PartialEq>(mut value: C, edit: fn(&mut C)) -> Result<Option<u64>, GameError> {
    let mut playing = with_player(Arena::new(Game::new("edits").replicate::<C>()))?;
    let entity = playing.server().world_mut().spawn((value.clone(),));
    playing.advance(3.0);
    let bytes_of_a_second = |playing: &mut Match| {
        let before = playing.server().stats().traffic.bytes_sent;
        playing.advance(1.0);
        playing.server().stats().traffic.bytes_sent - before
    };
    let idle = bytes_of_a_second(&mut playing);
    edit(&mut value);
    _ = playing.server().world_mut().insert_one(entity, value.clone());
    let edited = bytes_of_a_second(&mut playing);
    Ok(has(&mut playing, &value).then(|| edited.saturating_sub(idle)))
}

/// One client holds them all.
fn among_props(props: usize, are_static: bool) -> Rig {
    let game = Game::new("props").interpolate::<Place>().replicate::<Velocity>().server_system(|step| {
        for (place, velocity) in &mut step.query::<(&mut Place, &mut Velocity)>() {
            velocity.0 = (velocity.0 + step.random().direction().extend(0.0) * 0.3).clamp_length_max(6.0);
            place.0 += velocity.0 * step.dt();
        }
    });
    let mut rig = Rig::new(game, SENDS_A_SECOND, [2].into_iter(), 1, 0);
    let random = Random::new(1, 0);
    let somewhere = || Place(vec3(random.range(0.0..500.0), random.range(0.0..500.0), 0.0));
    let world = rig.server.world_mut();
    world.spawn_batch((0..MOVERS).map(|_| (somewhere(), Velocity(Vec3::ZERO)))).for_each(drop);
    if are_static {
        world.spawn_batch((0..props).map(|_| (somewhere(), Static))).for_each(drop);
    } else {
        world.spawn_batch((0..props).map(|_| (somewhere(),))).for_each(drop);
    }
    rig
}

/// With no props, with static ones, and with ones that do not say so. The three take turns, 100 sends at a time.
fn props() -> [Value; 3] {
    let mut rigs = [(0, false), (PROPS, true), (PROPS, false)].map(|it| (it.0, among_props(it.0, it.1)));
    for _ in 0..6 {
        for (props, rig) in &mut rigs {
            for _ in 0..100 {
                rig.send(|_, _, client| client.view().len() as usize == MOVERS + *props);
            }
        }
    }
    rigs.map(|(_, rig)| rig.figures("props"))
}

/// The longest that a line of chat takes in five seconds, in milliseconds.
fn slowest_chat(playing: &mut Match) -> f64 {
    let mut slowest = 0;
    for _ in 0..300 {
        let now = playing.server().current_tick().0 as u32 + 1;
        playing.watch(1.0 / 60.0, |_, client| {
            slowest =
                client.messages::<Chat>().map(|chat| now.saturating_sub(chat.0)).fold(slowest, u32::max);
        });
    }
    f64::from(slowest) * 1e3 / 60.0
}

fn chatting() -> Game {
    Game::new("bulk").replicate::<Voxels>().message::<Chat>().server_system(|step| {
        if step.tick().0.is_multiple_of(7) {
            _ = step.send(To::All, Chat(step.tick().0 as u32));
        }
    })
}

fn narrow_link() -> Link {
    let mut link = Link::default();
    link.latency_ms = 30;
    link.bytes_per_second = 200_000;
    link
}

fn noise() -> Voxels {
    let random = Random::new(1, 0);
    Voxels((0..(2 << 20) - 16).map(|_| random.range(0..=u8::MAX)).collect::<Vec<_>>().into())
}

/// The same as `bulk`, over QUIC on loopback and in real time.
fn bulk_over_quic() -> Result<(f64, Option<f64>), Box<dyn Error>> {
    const BEGINS: f64 = 4.0;
    let game = chatting();
    let mut server = Server::new(&game, [0; 32])?;
    let mut listener = Listener::bind("127.0.0.1:0", ListenOptions::default())?;
    let connector = Connector::new(Trust::Pin(listener.fingerprint()))?.over(narrow_link());
    let mut client = Client::new(&game)?;
    client.connect(connector.connect(&listener.address().to_string()), b"");
    let mut waiting = Some(noise());
    // Before it is sent, and after.
    let mut slowest = [0; 2];
    let start = Instant::now();
    let has_come = |client: &Client| client.view().query::<&Voxels>().iter().next().is_some();
    while !has_come(&client) && start.elapsed().as_secs() < 60 {
        if let Some(noise) = waiting.take_if(|_| start.elapsed().as_secs_f64() > BEGINS) {
            server.world_mut().spawn((noise,));
        }
        listener.feed(&mut server);
        server.update(start.elapsed());
        client.update(start.elapsed());
        for chat in client.messages::<Chat>().filter(|_| start.elapsed().as_secs() > 0) {
            let slowest = &mut slowest[usize::from(waiting.is_none())];
            *slowest = (server.current_tick().0 as u32 - chat.0).max(*slowest);
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    let seconds = has_come(&client).then(|| start.elapsed().as_secs_f64() - BEGINS);
    Ok(((f64::from(slowest[1]) - f64::from(slowest[0])) * 1e3 / 60.0, seconds))
}

/// How much later chat is while 2 MiB of noise cross a link of 200 kB/s, and the seconds that those take.
fn bulk() -> Result<(f64, Option<f64>), GameError> {
    let mut playing = with_player(Arena::new(chatting()).link(narrow_link()))?;
    let usual = slowest_chat(&mut playing);
    let noise = noise();
    let began = playing.now();
    playing.server().world_mut().spawn((noise.clone(),));
    let during = slowest_chat(&mut playing);
    let arrived = (0..300).find_map(|_| {
        playing.advance(0.1);
        has(&mut playing, &noise).then(|| (playing.now() - began).as_secs_f64())
    });
    Ok((during - usual, arrived))
}

pub fn run() -> Result<Value, Box<dyn Error>> {
    let terrain: Vec<u8> = (0..1 << 20).map(|index| (index / 300 % 5) as u8).collect();
    let slot_bytes = edit_bytes(inventory(200), |it| it.0[137] = Item { kind: 501, count: 1 })?;
    let voxel_bytes = edit_bytes(Voxels(terrain.into()), |it| it.0[777_777] = 9)?;
    let insert_bytes = edit_bytes(inventory(1_000), |it| it.0.insert(0, Item::default()))?;
    let [without, with, unmarked] = props();
    let ratio = |key: &str| Some(with[key].as_f64()? / without[key].as_f64()?);
    let (bulk_added_ms, bulk_seconds) = bulk()?;
    let (quic_added_ms, quic_seconds) = bulk_over_quic()?;
    let have_arrived =
        slot_bytes.and(voxel_bytes).and(insert_bytes).and(bulk_seconds).and(quic_seconds).is_some();
    Ok(json!({
        "benchmark": "rich",
        "slot_bytes": slot_bytes,
        "voxel_bytes": voxel_bytes,
        "insert_bytes": insert_bytes,
        "props": {
            "bytes_ratio": ratio("bytes_per_client_per_second"),
            "time_ratio": ratio("server_ms_per_send_p50"),
            "mean_time_ratio": ratio("server_ms_per_send_mean"),
            "send_ms": with["server_ms_per_send_p50"],
            "unmarked_send_ms": unmarked["server_ms_per_send_p50"],
        },
        "bulk_added_ms": bulk_added_ms,
        "bulk_seconds": bulk_seconds,
        "over_quic": { "bulk_added_ms": quic_added_ms, "bulk_seconds": quic_seconds },
        "verified": have_arrived && [with, without, unmarked].iter().all(|it| it["verified"] == true),
    }))
}
