//! Admission, endings, resuming and embedded play.

use crate::kit::*;
use crate::tap::{Said, Tap};
use std::{sync::Mutex, time::Duration};
use tickwire::{Embedded, MemoryTransport, Status};

fn ending(playing: &mut Match, player: usize) -> Option<Reason> {
    match playing.client(player).status() {
        Status::Disconnected(reason) => Some(reason.clone()),
        _ => None,
    }
}

/// Why a client of one game cannot join a server of another.
fn refusal(server: Game, client: Game) -> Option<String> {
    let mut playing = start(server, 0);
    playing.add_client(Client::new(&client).unwrap(), b"");
    playing.advance(1.0);
    assert_eq!(ending(&mut playing, 0).is_none(), playing.client(0).id().is_some());
    ending(&mut playing, 0).map(|reason| reason.to_string())
}

#[test]
fn the_handshake_names_the_first_difference() {
    mod same {
        #[derive(tickwire::Wire)]
        pub struct A(pub u32);
    }
    mod longer {
        #[derive(tickwire::Wire)]
        pub struct A(pub u32, pub bool);
    }
    mod coarse {
        #[derive(tickwire::Wire)]
        pub struct Size(#[wire(step = 0.1)] pub f32);
    }
    #[derive(Wire)]
    struct Size(#[wire(step = 0.01)] f32);
    let game = || Game::new("test");
    for (server, client, words) in [
        (
            game().replicate::<A>().replicate::<B>(),
            game().replicate::<B>().replicate::<A>(),
            ["`component A`", "`component B`"],
        ),
        (game().replicate::<A>(), game().replicate::<longer::A>(), ["the client has", "A.1: bool"]),
        (game().replicate::<Size>(), game().replicate::<coarse::Size>(), ["steps of 0.01`", "steps of 0.1`"]),
        (game(), Game::new("chess"), ["game test", "game chess"]),
    ] {
        let reason = refusal(server, client).unwrap();
        assert!(words.iter().all(|word| reason.contains(word)), "{reason}");
    }
    assert_eq!(refusal(game(), game()), None);
    assert_eq!(refusal(game().replicate::<A>(), game().replicate::<same::A>()), None);
    assert_eq!(refusal(walking().configure(|settings| settings.world.tick_rate = 30), walking()), None);
}

#[test]
fn admission_accepts_rejects_or_answers_later() {
    static WAITING: Mutex<Vec<tickwire::Applicant>> = Mutex::new(Vec::new());
    let game = walking().admit(|applicant| match (applicant.token(), applicant.players()) {
        (b"good", players) => applicant.accept(format!("after {players}")),
        (b"bad", _) => applicant.reject("wrong password"),
        (b"forgotten", _) => {}
        _ => WAITING.lock().unwrap().push(applicant),
    });
    let mut playing = start(game.clone(), 0);
    for token in ["good", "bad", "forgotten", "slow", "never", &"x".repeat(9_000)] {
        playing.add_client(Client::new(&game).unwrap(), token.as_bytes());
        playing.advance(0.5);
    }
    assert_eq!((playing.client(3).status().clone(), playing.server().world().len()), (Status::Connecting, 1));
    WAITING.lock().unwrap().remove(0).accept("patient");
    playing.advance(11.0);
    assert_eq!(
        playing.server().players().map(|player| &*player.identity).collect::<Vec<_>>(),
        ["after 0", "patient"]
    );
    assert_eq!(ending(&mut playing, 1), Some(Reason::Rejected("wrong password".into())));
    assert!(
        [2, 5].into_iter().all(|player| matches!(ending(&mut playing, player), Some(Reason::Rejected(_))))
    );
    assert_eq!(ending(&mut playing, 4), Some(Reason::TimedOut));
}

#[test]
fn every_ending_has_a_reason_on_both_sides() {
    let (log, writer) = Log::pair();
    let game = walking()
        .message::<A>()
        .configure(|settings| (settings.connection.max_players, settings.connection.resume_ms) = (4, 0));
    let mut playing = start(game.on_leave(move |_, _, reason| writer.extend([reason.clone()])), 0);
    for _ in 0..5 {
        playing.add_player();
        playing.advance(0.2);
    }
    let kicked = playing.id(0);
    playing.server().run(|step| step.send(kicked, A(1)).map(|()| step.kick(kicked, "rude"))).unwrap();
    assert_eq!(playing.gather(0, 0.5, |client| client.messages::<A>().collect::<Vec<_>>()), [A(1)]);
    playing.client(1).disconnect();
    [Direction::Up, Direction::Down].into_iter().for_each(|way| playing.set_cut(2, way, true));
    playing.advance(11.0);
    playing.server().close();
    playing.advance(0.5);
    let reasons =
        [Reason::Kicked("rude".into()), Reason::Left, Reason::TimedOut, Reason::Closing, Reason::Full];
    assert_eq!([0, 1, 2, 3, 4].map(|player| ending(&mut playing, player).unwrap()), reasons);
    assert_eq!((&log.take()[..], playing.server().world().len()), (&reasons[..4], 0));
}

#[test]
fn a_dropped_client_resumes_as_the_same_player_with_no_leftovers() {
    let mut playing = start(walking().configure(|settings| settings.connection.timeout_ms = 2_000), 1);
    let (player, character) = (playing.id(0), playing.character(0));
    let (gone, stripped) = (playing.spawn((A(1),)), playing.spawn((A(2), B(2))));
    playing.advance(0.5);
    [Direction::Up, Direction::Down].into_iter().for_each(|way| playing.set_cut(0, way, true));
    playing.despawn(gone);
    playing.remove::<B>(stripped);
    playing.spawn((A(3),));
    playing.advance(5.0);
    assert_eq!(ending(&mut playing, 0), Some(Reason::TimedOut));
    playing.resume(0);
    playing.advance(1.0);
    assert_eq!((playing.id(0), playing.client(0).mine::<NetId>()), (player, Some(character)));
    playing.resume(0);
    playing.advance(1.0);
    assert_eq!((playing.id(0), count::<A>(playing.client(0)), count::<B>(playing.client(0))), (player, 2, 0));
    playing.assert_converges();
}

#[test]
fn a_resume_that_was_given_up_does_not_end_the_next_by_coming_late() {
    let mut tap = Tap::new(&walking(), 1);
    tap.run(30);
    let player = tap.lines[0].client.id();
    let (near, mut to_client) = MemoryTransport::pair();
    tap.lines[0].client.resume(near);
    tap.run(1);
    let delayed = Said::take(&mut to_client);

    let (near, far) = MemoryTransport::pair();
    tap.lines[0].client.resume(near);
    tap.server.accept(far);
    tap.run(30);
    let (mut to_server, far) = MemoryTransport::pair();
    delayed.give(&mut to_server);
    tap.server.accept(far);
    tap.run(30);
    let client = &tap.lines[0].client;
    assert_eq!((client.status(), client.id()), (&Status::Connected, player));
    assert_eq!(tap.server.stats().refused, 1);
}

#[test]
fn there_is_nothing_to_resume_after_the_grace_period_a_kick_or_on_another_server() {
    let mut playing = start(walking(), 3);
    playing.set_cut(0, Direction::Up, true);
    let kicked = playing.id(1);
    playing.server().kick(kicked, "");
    playing.advance(41.0);
    (0..2).for_each(|player| playing.resume(player));
    playing.advance(1.0);
    assert_eq!(
        [0, 1].map(|player| ending(&mut playing, player).unwrap()),
        [Reason::NothingToResume, Reason::NothingToResume]
    );

    let (mut other, (near, far)) = (Embedded::new(&walking(), [9; 32]).unwrap(), MemoryTransport::pair());
    other.server.accept(far);
    playing.client(2).resume(near);
    for frame in 0..30 {
        other.update(Duration::from_secs(frame) / 60);
        playing.advance(TICK);
    }
    assert_eq!(ending(&mut playing, 2), Some(Reason::NothingToResume));
}

#[test]
fn nothing_of_one_match_survives_into_the_next() {
    let from =
        |tick| walking().command::<A>().message::<A>().configure(|settings| settings.world.first_tick = tick);
    let mut first = start(from(50_000), 1);
    first.spawn((B(1),));
    first.advance(0.5);
    first.server().run(|step| step.send(To::All, A(1))).unwrap();
    first.advance(TICK);
    let mut client = std::mem::replace(first.client(0), Client::new(&from(0)).unwrap());
    client.command(A(2)).unwrap();
    client.set_input(FIRE);
    let mut second =
        start(from(10).server_system(|step| assert!(step.query::<&Pad>().iter().all(|pad| !pad.fire))), 0);
    second.advance(1.0);
    second.add_client(client, b"");
    assert_eq!(second.gather(0, 4.0, |client| client.messages::<A>().collect::<Vec<_>>()), []);
    assert!(second.client(0).tick().unwrap().0 < 400 && count::<B>(second.client(0)) == 0);
    assert_eq!(second.server().stats().traffic.commands_received, 0);
    second.assert_converges();
}

#[test]
fn embedded_play_means_the_same_as_a_remote_client() {
    let game =
        walking().message::<A>().interest(|mover: &Mover| mover.position, 20.0).server_system(|step| {
            if step.tick().0.is_multiple_of(50) {
                step.send(To::All, A(step.tick().0 as u32)).unwrap();
                step.spawn((at(step.tick().0 as f32 / 10.0 - 20.0, 0.0), B(0)));
            }
            step.query::<(Entity, &Pad)>()
                .iter()
                .filter(|it| it.1.fire)
                .for_each(|_| step.send(To::All, A(0)).unwrap());
        });
    let script = |client: &mut Client, log: &mut Vec<String>| {
        let next = client.tick().map_or(0, |tick| tick.0 + 1);
        client.set_input(Pad {
            direction: if (100..400).contains(&next) { Vec2::X } else { Vec2::ZERO },
            fire: next % 100 == 77,
        });
        log.extend(client.messages::<A>().map(|it| format!("{it:?}")));
        log.extend(
            client.events().iter().map(|event| format!("{event:?}").split('(').next().unwrap().to_string()),
        );
    };
    let (mut embedded, mut near) = (Embedded::new(&game, [0; 32]).unwrap(), Vec::new());
    for frame in 0..620 {
        embedded.update(Duration::from_secs(frame) / 60 + Duration::from_micros(frame.min(1) * 10));
        script(&mut embedded.client, &mut near);
    }
    let (mut playing, mut far) = (Arena::new(game).start().unwrap(), Vec::new());
    playing.watch(620.0 * TICK, |_, client| script(client, &mut far));
    assert!(near.len() > 30);
    assert_eq!(near, far);
    assert_eq!(embedded.client.mine::<Mover>(), playing.client(0).mine::<Mover>());
    assert_eq!(count::<B>(&embedded.client), count::<B>(playing.client(0)));
}

#[test]
fn a_character_that_changed_hands_outlives_its_first_player() {
    let mut playing = start(walking(), 2);
    let (first, second) = (playing.character(0), playing.id(1));
    playing.server().run(|step| step.set_character(second, step.entity(first).unwrap()));
    playing.client(0).disconnect();
    playing.advance(1.0);
    assert!(playing.truth::<Mover>(first).is_some());
}

#[test]
fn a_host_has_no_event_for_what_is_undone_within_a_send_either() {
    let (mut host, mut frame) = (Embedded::new(&still(), [0; 32]).unwrap(), 0);
    let mut play = |host: &mut Embedded, frames: u64| {
        let mut events = Vec::new();
        for _ in 0..frames {
            frame += 1;
            host.update(Duration::from_millis(17 * frame));
            events.extend_from_slice(host.client.events());
        }
        events
    };
    let [kept, bare, gone] = [0; 3].map(|_| host.server.world_mut().spawn((A(1), at(0.0, 0.0))));
    play(&mut host, 30);
    while !host.server.run(|step| step.is_send()) {
        play(&mut host, 1);
    }
    host.server.run(|step| (step.remove::<A>(kept), step.insert(bare, (B(1),)), step.remove::<A>(gone)));
    let mut events = play(&mut host, 1);
    host.server.run(|step| (step.insert(kept, (A(2),)), step.remove::<B>(bare), step.despawn(gone)));
    events.extend(play(&mut host, 30));
    assert!(matches!(events[..], [Event::Despawned(..)]), "{events:?}");
    assert_eq!(first_disagreement(&host.server, &host.client), None);
}

#[test]
fn a_client_that_joins_afresh_after_an_outage_has_no_leftovers() {
    let mut playing = start(still(), 1);
    let (gone, stripped) = (playing.spawn((A(1),)), playing.spawn((A(2), B(2))));
    playing.advance(0.5);
    playing.despawn(gone);
    playing.remove::<B>(stripped);
    playing.spawn((A(3),));
    playing.lose(0, Direction::Down, 5.0);
    assert_eq!(count::<B>(playing.client(0)), 1);
    playing.reconnect(0, b"");
    playing.advance(1.0);
    assert_eq!((playing.client(0).view().len(), count::<B>(playing.client(0))), (2, 0));
    playing.assert_converges();
}

#[test]
fn a_client_knows_its_character_from_a_vehicle_that_it_drives() {
    let (log, writer) = Log::pair();
    let game = walking().present(move |frame| {
        *frame.memory::<u32>() += 1;
        writer.extend([(frame.id(), frame.character(), *frame.memory::<u32>())]);
    });
    let mut playing = start(game, 1);
    let (id, soldier, jeep) = (playing.id(0), playing.character(0), playing.spawn((at(5.0, 0.0), A(4))));
    playing.server().run(|step| step.control(step.entity(jeep).unwrap(), id));
    playing.advance(0.5);
    let (client, frames) = (playing.client(0), log.take());
    assert_eq!(
        (client.character(), client.driven().len(), client.mine()),
        (client.entity(soldier), 2, Some(A(4)))
    );
    assert_eq!(frames.last(), Some(&(Some(id), client.entity(soldier), frames.len() as u32)));
    playing.despawn(soldier);
    playing.advance(0.5);
    assert_eq!((playing.client(0).character(), playing.client(0).driven().len()), (None, 1));
}
