//! Feeds every decoder through the public API. A panic, a hang or a heap past its bound is a finding.
//!
//! An input is a head and a [`script`]. A session's head says how much of a real match is played first, so
//! that a short script meets baselines, tables and symbols. The real match then goes on for a moment.

// The reader of settings is private to its crate.
#[expect(dead_code)]
#[path = "../../crates/tickwire-host/src/config.rs"]
mod config;
#[expect(dead_code)]
#[path = "../../crates/tickwire-host/src/failure.rs"]
mod failure;
mod game;
mod recording;
mod script;
mod sides;

use script::Step;
use sides::{ClientSide, RouterSide, ServerSide, Side};
use std::{alloc::System, fs, path::Path, sync::LazyLock, time::Duration};
use tickwire::matches::MatchRequest;
use tickwire::replay::{Recorder, Recording};
use tickwire::{Client, Game, Settings};
use tickwire_core::setting_keys::setting_entries;
use tickwire_core::untyped::{Description, UntypedClient};

/// libFuzzer's own limit on allocation needs a sanitizer.
#[global_allocator]
static HEAP: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

const SERVER_HEAP: usize = 16 << 20;
const CLIENT_HEAP: usize = 64 << 20;
const REPLAY_HEAP: usize = 128 << 20;
/// A welcome may raise `replication.mapped` to a million, and a client's tables follow that.
const WELCOMED_HEAP: usize = 1 << 30;
/// The latest start of a script, by when a learnt table is in use.
const LATEST_START: usize = 40;
const SEED_TICKS: usize = 4;

/// What each side of a real match said, by tick.
struct Real {
    game: Game,
    down: Vec<Vec<Step>>,
    up: Vec<Vec<Step>>,
    /// Its recording, and the blocks of that.
    file: Vec<u8>,
    blocks: Vec<Vec<u8>>,
}

static REAL: LazyLock<Real> = LazyLock::new(|| {
    let (game, mut down, mut up) = (game::game(), Vec::new(), Vec::new());
    let (mut server, mut client) = (ServerSide::new(&game), typed_client(&game));
    let file = recording::Shared::default();
    let recorder = Recorder::start(&mut server.server, file.clone()).unwrap();
    client.pass(0);
    for _ in 0..LATEST_START + 2 * SEED_TICKS {
        up.push(script::relay(client.peer(), server.peer()));
        server.pass(1);
        down.push(script::relay(server.peer(), client.peer()));
        client.pass(1);
    }
    recorder.finish(&mut server.server).unwrap();
    let file = file.0.lock().unwrap().clone();
    Real { game, down, up, blocks: recording::unwrap(&file), file }
});

fn typed_client(game: &Game) -> ClientSide {
    ClientSide::new(Client::new(game).unwrap(), game::play)
}

fn interrupt(mut side: impl Side, real: &[Vec<Step>], start: usize, script: &[Step]) {
    side.hear(real[..start].iter().flatten());
    side.hear(script);
    side.hear(real[start + SEED_TICKS..][..SEED_TICKS].iter().flatten());
}

fn start_of(head: &[u8]) -> usize {
    head.first().map_or(0, |byte| usize::from(*byte)) % LATEST_START + 1
}

fn feed_server(start: usize, script: &[Step]) {
    HEAP.set_limit(SERVER_HEAP).unwrap();
    interrupt(ServerSide::new(&REAL.game), &REAL.up, start, script);
}

fn feed_client(start: usize, script: &[Step]) {
    HEAP.set_limit(if start == 0 { WELCOMED_HEAP } else { CLIENT_HEAP }).unwrap();
    interrupt(typed_client(&REAL.game), &REAL.down, start, script);
}

/// A server, from a connection's first byte.
pub fn server_handshake(bytes: &[u8]) {
    feed_server(0, &script::read(bytes).1);
}

/// An admitted player's inputs, claims, commands and fragments.
pub fn server_session(bytes: &[u8]) {
    let (head, script) = script::read(bytes);
    feed_server(start_of(head), &script);
}

/// A client, from a connection's first byte.
pub fn client_handshake(bytes: &[u8]) {
    feed_client(0, &script::read(bytes).1);
}

/// State, fragments, tables, messages, replies, effects and rich values.
pub fn client_session(bytes: &[u8]) {
    let (head, script) = script::read(bytes);
    feed_client(start_of(head), &script);
}

/// The head is a game's description, with which a client that has no types follows a match.
pub fn schema(bytes: &[u8]) {
    HEAP.set_limit(CLIENT_HEAP).unwrap();
    let (head, script) = script::read(bytes);
    let Ok(client) = Description::game_from_bytes(head).and_then(|game| Client::new(&game)) else { return };
    let follow = |client: &mut Client, frame: u64| {
        _ = (client.view_lanes(), client.output_lanes());
        (0..32).any(|length| client.set_input_lanes(vec![frame as i32; length]));
        // Lanes must cover the whole type, and zeroes do for any that an input can describe.
        _ = client.command_lanes(
            frame as usize % 8,
            vec![0; 6_000],
            (frame % 8 > 3).then_some(Duration::ZERO),
        );
    };
    interrupt(ClientSide::new(client, follow), &REAL.down, 1, &script);
}

/// The first byte says which block of a real recording the rest stands for, or that it is a whole file.
pub fn replay(bytes: &[u8]) {
    HEAP.set_limit(REPLAY_HEAP).unwrap();
    let Some((place, content)) = bytes.split_first() else { return };
    let mut blocks: Vec<_> = REAL.blocks.iter().map(Vec::as_slice).collect();
    let is_block = blocks.get_mut(usize::from(*place)).map(|block| *block = content).is_some();
    let file = if is_block { recording::wrap(&REAL.file, &blocks) } else { content.to_vec() };
    _ = Recording::open(&file[..]).and_then(|recording| recording.replay(&REAL.game)?.finish());
    // Its index is found by offsets, which another block may have moved. Without one, every state is read.
    for file in [&file[..], &file[..file.len().saturating_sub(1)]] {
        _ = Recording::open(std::io::Cursor::new(file)).and_then(|recording| {
            let mut viewer = recording.watch(&REAL.game)?;
            while viewer.step()? {}
            viewer.seek(*viewer.ticks().end())
        });
    }
}

/// A server of many matches, from a connection's first byte: requests, the lobby, the queue and moves.
pub fn router(bytes: &[u8]) {
    HEAP.set_limit(CLIENT_HEAP).unwrap();
    let mut side = RouterSide::new(&REAL.game);
    side.hear(&script::read(bytes).1);
    side.pass(1);
}

/// A level's file.
pub fn gltf(bytes: &[u8]) {
    HEAP.set_limit(WELCOMED_HEAP).unwrap();
    _ = tickwire::d3::rigid::Geometry::from_gltf(bytes);
}

/// A game's source, which is rewritten before it is compiled, and then its declarations and a few ticks.
pub fn luau(bytes: &[u8]) {
    HEAP.set_limit(WELCOMED_HEAP).unwrap();
    let game = tickwire::luau::from_modules([("game.luau", &*String::from_utf8_lossy(bytes))]);
    if let Ok(game) = game {
        play_briefly(&game);
    }
}

/// A settings file, then a zero byte before each `--set`. Settings that are accepted must also play.
pub fn settings(bytes: &[u8]) {
    HEAP.set_limit(WELCOMED_HEAP).unwrap();
    let mut parts = bytes.split(|byte| *byte == 0);
    let file = std::env::temp_dir().join(format!("tickwire-fuzz-{}.toml", std::process::id()));
    fs::write(&file, parts.next().unwrap_or_default()).unwrap();
    let assignments: Vec<_> = parts.map(|part| String::from_utf8_lossy(part).into_owned()).collect();
    let loaded = config::Config::load(Settings::default(), Some(&file), &assignments);
    fs::remove_file(file).unwrap();
    if let Ok(config) = loaded {
        _ = (config.links(), config.listen_options());
        play_briefly(&REAL.game.clone().configure(|settings| *settings = config.core.clone()));
    }
}

fn play_briefly(game: &Game) {
    let Ok(mut embedded) = tickwire::Embedded::new(game, [7; 32]) else { return };
    for frame in 0..8 {
        embedded.server.tick();
        embedded.client.update(Duration::from_secs(frame) / 60);
    }
}

/// What a client says to a router, in each of its first ticks, when it asks for this and then moves.
fn routed_traffic(request: &MatchRequest) -> Vec<u8> {
    let mut router = RouterSide::new(&REAL.game);
    let mut client = ClientSide::new(Client::new(&REAL.game).unwrap(), |client, frame| {
        if frame == 6 {
            client.move_to(&MatchRequest::create().option("mode", "tag"));
        }
    });
    client.join(request);
    let mut steps = Vec::new();
    for _ in 0..14 {
        client.pass(1);
        steps.extend(script::relay(client.peer(), router.peer()));
        router.pass(1);
        script::relay(router.peer(), client.peer());
    }
    script::write(&steps)
}

/// Writes the real traffic that this target starts from.
pub fn fill_corpus(target: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&folder).unwrap();
    for (index, (_, bytes)) in seeds().into_iter().filter(|seed| seed.0 == target).enumerate() {
        fs::write(folder.join(format!("seed-{index}")), bytes).unwrap();
    }
}

/// Each setting at both ends of its range, and the manual's files.
fn settings_seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for entry in setting_entries(&mut Settings::default()) {
        seeds.push(format!("{} = {}\n", entry.key, entry.allowed.start()).into());
        seeds.push(format!("\0{}={}", entry.key, entry.allowed.end()).into());
    }
    let examples =
        include_str!("../../docs/settings.md").split("```").filter_map(|it| it.strip_prefix("toml"));
    seeds.extend(examples.map(Vec::from));
    seeds.push(b"[arena]\nlinks = ['wifi', 'mobile']\n[log]\nlevel = 'warn'\0network.quic.preset=lan".into());
    seeds
}

fn seeds() -> Vec<(&'static str, Vec<u8>)> {
    let Real { game, down, up, file, blocks } = &*REAL;
    let from = |real: &[Vec<Step>], start: usize| script::write(real[start..][..SEED_TICKS].iter().flatten());
    let mut seeds = vec![("server_handshake", from(up, 0)), ("client_handshake", from(down, 0))];
    for start in 1..=LATEST_START {
        for (target, real) in [("server_session", up), ("client_session", down)] {
            seeds.push((target, [vec![start as u8 - 1], from(real, start)].concat()));
        }
    }
    let requests = [
        MatchRequest::quick(),
        MatchRequest::lobby(),
        MatchRequest::private(),
        MatchRequest::queue(9).party("a", 1),
        MatchRequest::code("ABCD").spectate().ticket("t"),
    ];
    seeds.extend(requests.iter().map(|request| ("router", routed_traffic(request))));
    seeds.extend(settings_seeds().into_iter().map(|bytes| ("settings", bytes)));
    seeds.push(("gltf", include_bytes!("../../games/src/squad/depot.gltf").to_vec()));
    for source in [
        include_str!("../../games/luau/starter/game.luau"),
        include_str!("../../games/luau/maths/game.luau"),
        include_str!("../../games/luau/rounds/game.luau"),
        include_str!("../../games/luau/playground/game.luau"),
        include_str!("../../crates/tickwire-cli/tests/games/fields/game.luau"),
        include_str!("../../crates/tickwire-cli/tests/games/talk/game.luau"),
    ] {
        seeds.push(("luau", source.into()));
    }
    for game in [game, &Game::new("empty")] {
        seeds.push(("schema", [Description::of_game(game).unwrap().to_bytes(), from(down, 1)].concat()));
    }
    assert_eq!(
        Recording::open(&recording::wrap(file, &blocks.iter().map(Vec::as_slice).collect::<Vec<_>>())[..])
            .unwrap()
            .game(),
        game.name()
    );
    seeds.extend(
        (0..)
            .zip(blocks.iter().chain([file]))
            .map(|(place, bytes)| ("replay", [&[place], &bytes[..]].concat())),
    );
    seeds
}
