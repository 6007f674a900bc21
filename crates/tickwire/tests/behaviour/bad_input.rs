//! No peer's bytes cause a panic, and a bad peer disturbs no other.

use crate::kit::*;
use crate::tap::{Said, Tap};
use tickwire::{MemoryTransport, Random, Status, Transport};

#[derive(Wire, Clone)]
struct Words(Vec<Symbol>, Option<f32>);

/// Something of every kind is on the wire in each tick.
fn chatty() -> Game {
    let game =
        walking().replicate::<Words>().command::<Words>().message::<Words>().effect::<A>().perceived::<Pad>();
    game.unreliable_command::<B>().unreliable_message::<B>().server_system(|step| {
        let words = Words(vec![format!("word {}", step.tick().0 % 9).as_str().into()], Some(1.0));
        step.send(To::All, words.clone()).and(step.send(To::All, B(1))).unwrap();
        for player in step.players() {
            step.rewind(player.id).map(|seen| seen.all::<Mover>());
            player.character.into_iter().for_each(|it| step.insert(it, (words.clone(),)));
            player.character.into_iter().for_each(|it| step.effect(it, A(1)));
        }
    })
}

fn chatter(tap: &mut Tap, meddle: impl FnMut(usize, Direction, &mut Said)) {
    for line in &mut tap.lines {
        line.client.set_input(Pad {
            direction: Vec2::from_angle(tap.ticks as f32),
            fire: tap.ticks.is_multiple_of(7),
        });
        _ = line.client.command(Words(vec!["hello".into()], None)).and(line.client.command(B(2)));
    }
    tap.tick_with(meddle);
}

#[track_caller]
fn assert_undisturbed(mut tap: Tap) {
    let id = tap.lines[1].client.id().unwrap();
    let traffic = tap.server.traffic(id).unwrap();
    assert_eq!((traffic.inputs_late, traffic.strikes), (0, 0));
    tap.server.set_paused(true);
    tap.run(120);
    assert_eq!(first_disagreement(&tap.server, &tap.lines[1].client), None);
}

fn damage(bytes: &mut Vec<u8>, random: &Random) {
    match random.range(0..4) {
        0 => bytes.truncate(random.range(0..=bytes.len())),
        1 => *bytes = (0..random.range(0..64)).map(|_| random.range(0..=255)).collect(),
        _ if bytes.is_empty() => {}
        _ => (0..random.range(1..4)).for_each(|_| {
            let at = random.range(0..bytes.len());
            bytes[at] ^= 1 << random.range(0..8);
        }),
    }
}

#[test]
fn damaged_packets_never_panic_either_side() {
    let game = chatty().configure(|settings| settings.connection.strikes = 1_000);
    for seed in 0..std::env::var("TICKWIRE_CASES").map_or(200, |cases| cases.parse().unwrap()) {
        let (mut tap, random) = (Tap::new(&game, 2), Random::new(seed, 0));
        (0..30).for_each(|index| {
            _ = tap.spawn((Mover { velocity: Vec2::from_angle(index as f32), ..at(0.0, 0.0) },))
        });
        let (begins, way) = (random.range(0..40), [Direction::Up, Direction::Down][seed as usize % 2]);
        for tick in 0..120 {
            chatter(&mut tap, |who, direction, said| {
                if who == 0 && direction == way && tick >= begins {
                    said.datagrams
                        .iter_mut()
                        .filter(|_| random.chance(0.5))
                        .for_each(|it| damage(it, &random));
                    (seed % 4 < 2 && random.chance(0.1)).then(|| damage(&mut said.stream, &random));
                }
            });
        }
        assert_undisturbed(tap);
    }
}

#[test]
fn every_truncation_is_survived_and_too_many_strikes_disconnect() {
    for way in [Direction::Down, Direction::Up] {
        let mut tap = Tap::new(&chatty(), 2);
        tap.run(30);
        for _ in 0..30 {
            chatter(&mut tap, |who, direction, said| {
                let cut = said
                    .datagrams
                    .iter()
                    .flat_map(|whole| (0..whole.len()).map(|length| whole[..length].to_vec()));
                let cut: Vec<_> = cut.filter(|_| who == 0 && direction == way).collect();
                said.datagrams.splice(..0, cut);
            });
        }
        match way {
            Direction::Down => {
                assert!(tap.lines[0].client.stats().malformed > 100 && tap.lines[0].client.id().is_some())
            }
            Direction::Up => {
                assert_eq!(tap.lines[0].client.status(), &Status::Disconnected(Reason::Malformed))
            }
        }
        assert_undisturbed(tap);
    }
}

#[test]
fn an_input_far_ahead_is_a_strike() {
    // The same client, as if its server's clock were 30,000 ticks on; its acknowledgement says nothing.
    let from = |tick| walking().configure(|settings| settings.world.first_tick = tick);
    let (mut honest, mut ahead) = (Tap::new(&from(65_536), 2), Tap::new(&from(65_536), 1));
    let next_input = |tap: &mut Tap| {
        tap.record(2, Direction::Up).into_iter().find(|said| !said.datagrams.is_empty()).unwrap()
    };
    honest.run(60);
    ahead.run(30);
    let acknowledgement = next_input(&mut ahead).datagrams.remove(0);
    ahead.run(30_000);
    let mut forged = next_input(&mut ahead);
    forged.datagrams[0][..4].copy_from_slice(&acknowledgement[..4]);
    forged.datagrams[0][4] = forged.datagrams[0][4] & !3 | acknowledgement[4] & 3;
    forged.give(&mut honest.lines[0].to_server);
    honest.run(60);
    let traffic = honest.server.traffic(honest.lines[0].client.id().unwrap()).unwrap();
    assert_eq!((traffic.strikes, traffic.inputs_late), (1, 0));
    assert_undisturbed(honest);
}

#[test]
fn a_client_that_floods_is_cut_off() {
    let megabyte_batch =
        |said: &mut Said| said.stream.extend([0x80, 0x80, 0x40].into_iter().chain(vec![4; 1 << 20]));
    let repeated_datagrams =
        |said: &mut Said| said.datagrams = said.datagrams.iter().cycle().take(5_000).cloned().collect();
    let repeated_commands = |said: &mut Said| said.stream = said.stream.repeat(5_000);
    let floods: [(fn(&mut Said), _); 3] = [
        (megabyte_batch, Reason::Malformed),
        (repeated_datagrams, Reason::Flooding),
        (repeated_commands, Reason::Flooding),
    ];
    for (flood, reason) in floods {
        let mut tap =
            Tap::new(&chatty().server_system(|step| assert!(step.commands::<Words>().count() <= 2 * 72)), 2);
        (0..30).for_each(|_| chatter(&mut tap, |_, _, _| ()));
        for _ in 0..120 {
            chatter(&mut tap, |who, way, said| {
                _ = (who == 0 && way == Direction::Up && !said.datagrams.is_empty()).then(|| flood(said))
            });
        }
        assert_eq!(tap.lines[0].client.status(), &Status::Disconnected(reason));
        assert_undisturbed(tap);
    }
}

#[test]
fn a_client_that_stops_reading_is_cut_off() {
    let game =
        walking().message::<String>().server_system(|step| step.send(To::All, "x".repeat(50_000)).unwrap());
    let mut playing = start(game.configure(|settings| settings.replication.bytes_per_second = 0), 2);
    playing.set_link(1, |link| link.latency_ms = 5);
    playing.set_cut(0, Direction::Down, true);
    playing.advance(4.0);
    assert_eq!(playing.server().players().len(), 1);
    playing.set_cut(0, Direction::Down, false);
    playing.advance(1.0);
    assert_eq!(playing.client(0).status(), &Status::Disconnected(Reason::TooSlow));
    assert!(playing.client(1).id().is_some());
}

#[test]
fn connections_that_never_say_hello_are_bounded_and_time_out() {
    let mut tap = Tap::new(&walking().configure(|settings| settings.connection.max_players = 4), 2);
    tap.run(30);
    let mut silent: Vec<_> = (0..1_000)
        .map(|_| MemoryTransport::pair())
        .map(|(near, far)| (tap.server.accept(far), near).1)
        .collect();
    let mut open = |tap: &mut Tap, ticks| {
        tap.run(ticks);
        silent.iter_mut().for_each(|near| _ = Said::take(near));
        silent.iter().filter(|near| !near.is_closed()).count()
    };
    assert_eq!((open(&mut tap, 1), open(&mut tap, 620)), (258, 0));
    assert_undisturbed(tap);
}

#[test]
fn input_is_finite_and_in_range_before_a_system_sees_it() {
    #[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
    struct Wild(#[wire(step = 0.01, range = -1.0..=1.0)] f32, f32, #[wire(range = 0..=4)] u8, Quat);
    let (log, writer) = Log::pair();
    let game = still().player(|_| ()).input::<Wild>().command::<Words>().server_system(move |step| {
        writer.extend(step.query::<&Wild>().iter().copied());
        assert!(step.commands::<Words>().all(|it| it.value.1 == Some(0.0)));
    });
    let mut tap = Tap::new(&game.configure(|settings| settings.connection.strikes = 1_000), 1);
    tap.run(30);
    tap.lines[0].client.set_input(Wild(50.0, f32::NAN, 200, Quat::NAN));
    tap.lines[0].client.command(Words(vec![], Some(f32::INFINITY))).unwrap();
    tap.run(30);
    assert_eq!(log.take().pop(), Some(Wild(1.0, 0.0, 4, Quat::IDENTITY)));
    // A client need not be ours. One wrong bit makes 1.5 a NaN, or takes a number out of its range.
    let random = Random::new(1, 0);
    for tick in 0..3_000 {
        tap.lines[0].client.set_input(Wild(1.0, 1.5 + tick as f32 / 1e4, (tick % 5) as u8, Quat::IDENTITY));
        tap.tick_with(|_, way, said| {
            for datagram in said.datagrams.iter_mut().filter(|_| way == Direction::Up) {
                let at = datagram.len() - 1 - random.range(0..5);
                datagram[at] ^= 1 << random.range(0..8);
            }
        });
    }
    let seen = log.take();
    assert!(seen[60..].iter().any(|it| it.1 == 0.0), "a forged NaN arrived, as zero");
    assert!(seen.iter().all(|it| it.0.abs() <= 1.0 && it.1.is_finite() && it.2 <= 4 && it.3.is_finite()));
}

#[test]
fn a_component_in_the_wrong_feed_is_malformed() {
    for (component, is_private) in [(1, false), (2, false), (4, false), (5, true), (9, false)] {
        let mut tap = Tap::new(&walking(), 1);
        tap.run(120);
        for _ in 0..6 {
            tap.tick_with(|_, way, said| {
                if let (Direction::Down, Some(first)) = (way, said.datagrams.first_mut()) {
                    let mut out = tickwire_wire::BitWriter::default();
                    out.put(tickwire_wire::BitReader::new(first).take(37).unwrap(), 37);
                    out.flag(false);
                    // One private slot enters with just this component, and the shared feed is empty.
                    [1, 0, 0, 4, 0, 0, component, 0].into_iter().for_each(|n| out.small(n));
                    *first = out.as_bytes().to_vec();
                }
            });
        }
        assert_eq!(tap.lines[0].client.stats().malformed == 0, is_private, "{component}");
    }
}

#[test]
fn an_angle_with_no_step_is_brought_within_a_turn() {
    #[derive(Wire, Clone, Default)]
    struct Look(#[wire(angle)] f32);
    let (seen, log) = Log::pair();
    let game = still()
        .player(|_| (A(0),))
        .input::<Look>()
        .server_system(move |step| log.extend(step.query::<&Look>().iter().map(|it| it.0)));
    let mut playing = start(game, 1);
    playing.client(0).set_input(Look(1e30));
    playing.advance(0.5);
    let last = seen.take().pop().unwrap();
    assert!(last.abs() < 3.2, "{last}");
}

#[test]
fn a_frame_of_an_unknown_kind_ends_only_its_own_connection() {
    let unknown: &[u8] = &[1, 99];
    let unknown_to_an_inspector: &[u8] = &[3, 9, 1, 99];
    for (way, frame) in
        [(Direction::Up, unknown), (Direction::Down, unknown), (Direction::Up, unknown_to_an_inspector)]
    {
        let mut tap = Tap::new(&chatty(), 2);
        tap.run(30);
        chatter(&mut tap, |who, direction, said| {
            said.stream.extend(frame.iter().filter(|_| who == 0 && direction == way))
        });
        tap.run(2);
        assert_eq!(tap.lines[0].client.status(), &Status::Disconnected(Reason::Malformed));
        assert_undisturbed(tap);
    }
}
