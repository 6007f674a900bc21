//! A recorded match plays again to the same world.

use crate::kit::*;
use std::io;
use tickwire::replay::{Ending, Outcome, Recorder, Recording, ReplayError};

/// A file of each format, as `TICKWIRE_SAVE_RECORDING=FILE` wrote it at the time, and its world's digest.
const STORED: &[(&[u8], &str)] = &[
    (include_bytes!("../recordings/format-1.tickwire"), "0a446c7222c0e215"),
    (include_bytes!("../recordings/format-2.tickwire"), "1c14b382cde608e4"),
];
const TOKEN: &[u8] = b"a-secret-login-token";

// The stored files are of this game, so its declarations and what its systems do must never change.
#[derive(Wire, Clone, Default)]
struct Runner {
    #[wire(step = 0.01)]
    position: Vec2,
    heard: u64,
}

#[derive(Wire, Clone, Default)]
struct Hand {
    #[wire(step = 0.01)]
    reach: f32,
    cut: Cut,
}

#[derive(Wire, Clone, Default)]
struct Keys {
    #[wire(step = 0.1, range = -1.0..=1.0)]
    run: Vec2,
    #[wire(press)]
    look: bool,
}

#[derive(Wire)]
enum Shout {
    Words(String, Vec<Option<u8>>),
    At(NetId),
}

/// Folds all that the network's side tells a system into the world.
fn listen(step: &ServerStep) {
    let hear = |from: ClientId, news: u64| {
        let character = step.player(from).and_then(|player| player.character);
        if let Some(mut runner) = character.and_then(|it| step.world().get::<&mut Runner>(it).ok()) {
            runner.heard = runner.heard.wrapping_mul(31).wrapping_add(news);
        }
    };
    let sum = |seen: Seen| {
        seen.all::<Runner>().iter().map(|it| u64::from(it.1.position.x.to_bits())).sum::<u64>()
            + (seen.moment().ticks() * 256.0) as u64
    };
    for player in step.players() {
        hear(
            player.id,
            player.round_trip.as_nanos() as u64
                + u64::from(player.input_guessed)
                + u64::from(player.connected) * 2,
        );
        hear(player.id, (player.identity.len() + player.seat) as u64 + step.random().range(0..9));
        if player.character.is_some_and(|it| step.world().get::<&Keys>(it).is_ok_and(|keys| keys.look)) {
            hear(player.id, step.rewind(player.id).map_or(0, sum));
        }
    }
    for shout in step.commands::<Shout>() {
        match &shout.value {
            Shout::Words(text, list) => hear(shout.from, (text.len() + list.len()) as u64),
            Shout::At(id) => hear(
                shout.from,
                step.rewind_command(&shout)
                    .map_or(0, |seen| seen.get::<Runner>(*id).map_or(1, |it| it.heard)),
            ),
        }
    }
    for claim in step.claims::<Hand>() {
        hear(claim.from, claim.tick.0);
        *step.world().get::<&mut Hand>(claim.entity).unwrap() = claim.value;
    }
}

fn game() -> Game {
    game_after(|_| ())
}

fn game_after(first: fn(&ServerStep)) -> Game {
    let game = Game::new("recorded")
        .player(|_| (Runner::default(), Hand::default()))
        .predict::<Runner>()
        .interpolate::<Runner>();
    let game =
        game.claimed::<Hand>().input::<Keys>().perceived::<Keys>().command::<Shout>().perceived::<Shout>();
    let game = game.admit(|applicant| {
        let name = "x".repeat(applicant.players() + 1);
        applicant.accept(name);
    });
    let game = game.predicted_system(|step| {
        step.query::<(&mut Runner, &Keys)>()
            .iter()
            .for_each(|(runner, keys)| runner.position += keys.run * step.dt());
    });
    let game = game.server_system(first).server_system(listen).on_leave(|step, _, reason| {
        step.spawn((Runner { heard: reason.is_resumable().into(), ..Runner::default() },));
    });
    game.bot(|bot| {
        let (run, look, reach) =
            (vec2(bot.random().range(-1.0..1.0), 0.5), bot.every(0.5), bot.random().range(0.0..1.0));
        if bot.every(0.25) {
            bot.set_input(Keys { run, look });
            bot.claim(|hand: &mut Hand| hand.reach = reach);
            let first = bot.view().query::<&NetId>().iter().min().copied().unwrap_or_default();
            _ = bot.command(if look {
                Shout::At(first)
            } else {
                Shout::Words("hi".into(), vec![Some(1), None])
            });
        }
    })
}

fn record(game: Game) -> (Match, Recorder, Log<u8>) {
    let game = game.configure(|it| {
        (it.world.seed, it.world.tick_rate, it.connection.timeout_ms, it.connection.resume_ms) =
            (5, 30, 600, 900)
    });
    let (mut playing, (file, writer)) = (bad_link(game).bots(4).start().unwrap(), Log::pair());
    let recorder = Recorder::start(playing.server(), writer).unwrap();
    (playing, recorder, file)
}

/// A match with a pause, a kick, a drop that resumes, one that does not, and a late joiner. Returns its digest too.
fn eventful() -> (Vec<u8>, String) {
    let (mut playing, recorder, file) = record(game());
    playing.advance(1.5);
    playing.server().set_paused(true);
    playing.advance(0.2);
    playing.server().set_paused(false);
    playing.server().kick(ClientId(4), "enough");
    playing.set_cut(2, Direction::Up, true);
    playing.lose(1, Direction::Up, 0.8);
    playing.resume(1);
    playing.reconnect(0, TOKEN);
    playing.advance(1.5);
    recorder.finish(playing.server()).unwrap();
    (file.take(), playing.finish().world_digest)
}

fn replay(file: &[u8], game: &Game) -> Result<Outcome, ReplayError> {
    Recording::open(file)?.replay(game)?.finish()
}

#[test]
fn a_match_replays_to_the_same_world_with_its_own_settings() {
    let (file, digest) = eventful();
    let outcome = replay(&file, &game()).unwrap();
    assert_eq!((outcome.ending, outcome.ticks, outcome.world_digest), (Ending::Complete, 120, digest));
    assert!(outcome.checks > 120 && outcome.first_outside_access.is_none());
    if let Some(path) = std::env::var_os("TICKWIRE_SAVE_RECORDING") {
        std::fs::write(path, file).unwrap();
    }
}

#[test]
fn a_stored_file_of_each_format_replays_whole() {
    for &(file, digest) in STORED {
        let outcome = replay(file, &game()).unwrap();
        assert_eq!((outcome.ending, outcome.ticks, &*outcome.world_digest), (Ending::Complete, 120, digest));
    }
}

#[test]
fn a_stored_file_shows_the_world_that_it_replays_to() {
    let open = |file| Recording::open(io::Cursor::new(file)).unwrap();
    assert!(matches!(open(STORED[0].0).watch(&game()), Err(ReplayError::NoState)));
    let runners = |world: &tickwire::hecs::World| -> std::collections::BTreeMap<_, _> {
        world
            .query::<(&NetId, &Runner)>()
            .iter()
            .map(|(id, it)| (*id, ((it.position * 100.0).round(), it.heard)))
            .collect()
    };
    for &(file, _) in &STORED[1..] {
        let mut viewer = open(file).watch(&game()).unwrap();
        let mut replay = open(file).replay(&game()).unwrap();
        let mut compared = 0;
        while viewer.step().unwrap() {
            while replay.tick() < viewer.tick() {
                assert!(replay.step().unwrap());
            }
            assert_eq!(runners(viewer.world()), runners(replay.world()));
            compared += runners(viewer.world()).len();
        }
        assert!(compared > 200 && viewer.differences().is_empty());
    }
}

#[test]
fn no_token_is_recorded() {
    let (file, mut content) = (eventful().0, Vec::new());
    let mut rest = &file[20..];
    while let Some((length, after)) = rest.split_first_chunk() {
        let block;
        (block, rest) = after[4..].split_at(u32::from_le_bytes(*length) as usize + 4);
        content.extend(miniz_oxide::inflate::decompress_to_vec(&block[..block.len() - 4]).unwrap());
    }
    let holds = |text: &[u8]| content.windows(text.len()).any(|window| window == text);
    assert!(holds(b"enough") && !holds(TOKEN));
}

#[test]
fn a_changed_system_is_caught_on_the_tick_that_it_first_differs() {
    let changed = game().server_system(|step| {
        step.query::<&mut Runner>()
            .iter()
            .filter(|_| step.tick().0 >= 77)
            .for_each(|runner| runner.position.y += 1e-3);
    });
    let outcome = replay(&eventful().0, &changed).unwrap();
    assert_eq!(
        (outcome.ending, outcome.first_difference, outcome.last_agreement),
        (Ending::Differed, Some(Tick(77)), Tick(76))
    );
    assert_eq!(outcome.components, ["Runner"]);
}

#[test]
fn a_change_from_outside_the_game_is_pointed_out() {
    let (mut playing, recorder, file) = record(game());
    playing.advance(1.0);
    playing.spawn((Runner::default(),));
    playing.advance(0.2);
    recorder.finish(playing.server()).unwrap();
    let outcome = replay(&file.take(), &game()).unwrap();
    assert_eq!((outcome.first_outside_access, outcome.first_difference), (Some(Tick(30)), Some(Tick(31))));
}

#[test]
fn a_replay_can_be_stepped_and_looked_into() {
    let file = eventful().0;
    let (mut replay, mut populations) =
        (Recording::open(&file[..]).unwrap().replay(&game()).unwrap(), Vec::new());
    while replay.step().unwrap() {
        populations.push(replay.world().query::<&Owner>().iter().count());
        assert_eq!(replay.tick().0, populations.len() as u64);
    }
    assert_eq!((populations[0], populations[40], populations.len()), (0, 4, 120));
}

#[test]
fn a_file_cut_anywhere_replays_up_to_the_cut_and_says_so() {
    let (file, mut ticks) = (eventful().0, 0);
    for length in (1..file.len()).step_by(37).chain([file.len() - 1]) {
        match replay(&file[..length], &game()) {
            Err(ReplayError::NoHeader) => assert_eq!(ticks, 0),
            outcome => {
                let outcome = outcome.unwrap();
                assert!(
                    outcome.ending == Ending::CutShort
                        && outcome.ticks >= ticks
                        && outcome.to_string().contains("cut short")
                );
                ticks = outcome.ticks;
            }
        }
    }
    assert_eq!(ticks, 120);
}

#[test]
fn a_damaged_file_is_refused_with_the_reason() {
    let file = eventful().0;
    for at in (0..file.len()).step_by(29).chain(16..28).chain(file.len() - 14..file.len()) {
        let mut damaged = file.clone();
        damaged[at] ^= 1 << (at % 8);
        match (at, replay(&damaged, &game()).unwrap_err()) {
            (..16, ReplayError::NotARecording) | (16..20, ReplayError::Version(_)) => {}
            (20.., ReplayError::Corrupt(block)) if block <= at as u64 => {}
            (_, error) => panic!("byte {at}: {error}"),
        }
    }
    assert!(matches!(replay(&[&file[..], b"more"].concat(), &game()), Err(ReplayError::Corrupt(_))));
    assert!(matches!(replay(b"", &game()), Err(ReplayError::NotARecording)));
}

#[test]
fn another_games_file_is_refused_with_the_first_difference() {
    let refusal = |game: Game| replay(&eventful().0, &game).unwrap_err().to_string();
    assert!(
        refusal(walking()).contains("the recording has `game recorded` where this program has `game test`")
    );
    assert!(refusal(game().replicate::<A>()).contains("component A"));
}

#[test]
fn a_panic_is_recorded_so_that_it_happens_again() {
    let doomed = || {
        game().server_system(|step| {
            assert!(step.tick().0 < 45 || step.commands::<Shout>().count() == 0, "planted")
        })
    };
    let (mut playing, recorder, file) = record(doomed());
    assert!(
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(move || (
            playing.advance(3.0),
            drop(recorder)
        )))
        .is_err()
    );
    let file = file.take();
    assert!(std::panic::catch_unwind(|| replay(&file, &doomed()).is_ok()).is_err());
    assert_eq!(replay(&file, &game()).unwrap().ending, Ending::CutShort);
}

#[test]
fn a_full_disk_stops_the_recording_and_not_the_game() {
    let mut playing = Arena::new(game()).start().unwrap();
    let recorder = Recorder::start(playing.server(), io::Cursor::new([0; 1_500])).unwrap();
    playing.advance(10.0);
    assert!(matches!(recorder.finish(playing.server()), Err(ReplayError::Io(_))));
    assert!(matches!(Recorder::start(playing.server(), io::sink()), Err(ReplayError::TooLate)));
    playing.assert_converges();
}

#[test]
fn absent_fields_whose_range_leaves_out_zero_replay() {
    #[derive(Wire, Clone, Default)]
    struct Choice(#[wire(range = 1..=5)] Option<u8>, #[wire(bits = 9)] Option<Quat>);
    #[derive(Wire, Clone, Default)]
    struct Held(Choice);
    let game = Game::new("absent")
        .player(|_| (Held::default(),))
        .interpolate::<Held>()
        .input::<Choice>()
        .perceived::<Choice>();
    let game = game.server_system(|step| {
        step.players().for_each(|it| _ = step.rewind(it.id).map(|seen| seen.all::<Held>()))
    });
    let (mut playing, recorder, file) = record(game.clone());
    playing.advance(2.0);
    recorder.finish(playing.server()).unwrap();
    assert_eq!(replay(&file.take(), &game).unwrap().ending, Ending::Complete);
}

#[test]
fn a_system_added_to_look_at_views_changes_no_other_answer() {
    let prying = |step: &ServerStep| {
        step.players().for_each(|it| _ = step.rewind(it.id).map(|seen| seen.all::<Runner>()))
    };
    assert_eq!(replay(&eventful().0, &game_after(prying)).unwrap().ending, Ending::Complete);
}

#[test]
fn a_world_built_from_outside_before_the_recording_is_pointed_out() {
    let (mut server, (file, writer)) = (Server::new(&game(), [0; 32]).unwrap(), Log::pair());
    server.run(|step| step.spawn((Runner::default(),)));
    Recorder::start(&mut server, writer).unwrap().finish(&mut server).unwrap();
    let outcome = replay(&file.take(), &game()).unwrap();
    assert_eq!((outcome.ending, outcome.first_outside_access), (Ending::Differed, Some(Tick(0))));
}

#[test]
fn a_turn_that_no_server_would_write_is_corrupt_though_its_checksums_hold() {
    let file = eventful().0;
    let after_block = |at: usize| at + 12 + u32::from_le_bytes(*file[at..].first_chunk().unwrap()) as usize;
    let header = after_block(after_block(20));
    // Many ticks in one turn, and more happenings than any tick has.
    for turn in
        [[&[100][..], &[0; 101]].concat(), [&[0x81, 0x80, 0x40][..], &[7; (1 << 20) + 1], &[0]].concat()]
    {
        let (mut forged, deflated) =
            (file[..header].to_vec(), miniz_oxide::deflate::compress_to_vec(&[&[1], &turn[..]].concat(), 1));
        let mut sum = crc32fast::Hasher::new_with_initial(u32::from_le_bytes(*forged.last_chunk().unwrap()));
        for part in [&(deflated.len() as u32).to_le_bytes()[..], &deflated] {
            sum.update(part);
            forged.extend([part, &sum.clone().finalize().to_le_bytes()].concat());
        }
        assert!(matches!(replay(&forged, &game()), Err(ReplayError::Corrupt(at)) if at == header as u64));
    }
}

/// A second `player` once replaced the first, and a claim once passed to a character made on its tick.
fn game_whose_ticks_have_been_corrected() -> Game {
    use crate::identity::{Runner, trust};
    let game = still().claimed::<Runner>().player(|_| (A(1),)).player(|_| (Runner::default(),));
    let game = game.server_system(|step| {
        step.players().filter(|_| step.tick().0 % 25 == 0).for_each(|player| step.respawn(player.id));
    });
    game.server_system(trust).bot(|bot| _ = bot.claim(|runner: &mut Runner| runner.0 += 0.1))
}

#[test]
fn a_recording_replays_by_the_rules_of_the_release_that_made_it() {
    let game = game_whose_ticks_have_been_corrected();
    let (mut playing, recorder, file) = record(game.clone());
    playing.advance(3.0);
    recorder.finish(playing.server()).unwrap();
    let file = file.take();
    let stored = include_bytes!("../recordings/format-1-revision-0.tickwire");
    for file in [&stored[..], &file] {
        let outcome = replay(file, &game).unwrap();
        assert_eq!((outcome.ending, outcome.ticks), (Ending::Complete, 90));
    }
}
