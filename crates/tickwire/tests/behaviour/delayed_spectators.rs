//! A delayed spectator learns nothing of a match until the delay has passed.

use crate::kit::*;
use crate::matches::*;
use tickwire::{Audience, KillCam};

/// The tick, by each way that a server can tell it.
#[derive(Wire, Clone, Copy, Default)]
struct Now(u64);
#[derive(Wire, Clone)]
struct Announced(u64);
#[derive(Wire, Clone)]
struct Sounded(u64);
#[derive(Wire, Clone)]
struct Whispered(u64);

struct Cloak;

const DELAY_TICKS: u64 = 180;

fn delayed(game: Game) -> Game {
    game.configure(|settings| {
        settings.matches.spectator_delay_ms = 3_000;
        settings.matches.spectators = 2;
        settings.rewind.kill_cam_ms = 1_000;
    })
}

fn telling_the_time() -> Game {
    let game = duels().global(Now(0)).message::<Announced>().message::<Whispered>().effect::<Sounded>();
    delayed(game).server_system(|step| {
        let tick = step.tick().0;
        *step.global_mut() = Now(tick);
        step.send(To::All, Announced(tick)).unwrap();
        for player in step.players() {
            if let Some(character) = player.character {
                step.effect(character, Sounded(tick));
            } else {
                step.send(player.id, Whispered(tick)).unwrap();
                step.show_kill_cam(player.id, KillCam::through(ClientId(1), 0.1));
            }
        }
    })
}

#[test]
fn state_effects_and_broadcasts_all_come_late() {
    let mut matches = routed(telling_the_time());
    let player = join(&mut matches, MatchRequest::quick());
    let watcher = matches.add_player(&MatchRequest::quick().spectate());
    let code = code(&mut matches, player);
    let mut newest = [0; 4];
    let mut times_ready = 0;
    for frame in 0..600 {
        if frame == 400 {
            matches.resume(watcher);
        }
        matches.watch(TICK, |who, client| {
            if who == watcher {
                let is_ready = client.events().contains(&Event::WorldReady);
                assert!(!is_ready || client.global::<Now>().is_some(), "the world is ready once it has come");
                times_ready += usize::from(is_ready);
                let told = [
                    client.global::<Now>().map(|it| it.0),
                    client.messages::<Announced>().last().map(|it| it.0),
                    client.effects::<Sounded>().last().map(|it| it.value.0),
                    client.messages::<Whispered>().last().map(|it| it.0),
                ];
                newest = std::array::from_fn(|way| told[way].unwrap_or(newest[way]));
            }
        });
        let now = matches.router().server(&code).unwrap().current_tick().0;
        assert!(
            newest[..3].iter().all(|tick| *tick <= now.saturating_sub(DELAY_TICKS)),
            "{newest:?} at {now}"
        );
        if frame == 399 || frame == 599 {
            assert!(newest[..3].iter().all(|tick| now - tick < DELAY_TICKS + 15), "{newest:?} at {now}");
            assert!(now - newest[3] < 10, "what is sent to it by name is not delayed");
        }
    }
    assert_eq!(times_ready, 2);
}

#[test]
fn each_has_its_own_interest_and_none_sees_what_is_private() {
    let game = delayed(duels())
        .player(|_| (B(1),))
        .own::<B>()
        .replicate::<Now>()
        .visible_to::<Now>(Audience::when(|sight, _| !sight.player.is_spectator))
        .interest(|it: &Mover| it.position, 10.0)
        .visible_if(|_, entity| !entity.has::<Cloak>())
        .on_start(|step| {
            step.spawn((A(1), at(1.0, 0.0), Now(0)));
            step.spawn((A(2), at(50.0, 0.0)));
            step.spawn((A(3), at(1.0, 0.0), Cloak));
            step.spawn((A(4), at(50.0, 0.0), Room(1)));
            step.spawn((A(5), at(1.0, 0.0), Room(1)));
        })
        .on_join(|step, player| {
            if player.id == ClientId(3) {
                step.set_viewpoint(player.id, Viewpoint::Point(vec3(50.0, 0.0, 0.0)));
                step.set_rooms(player.id, [Room(1)]);
            }
        });
    let mut matches = routed(game);
    join(&mut matches, MatchRequest::quick());
    matches.advance(4.0);
    let watchers = [(); 2].map(|()| join(&mut matches, MatchRequest::quick().spectate()));
    for (watcher, expected) in watchers.into_iter().zip([vec![1], vec![2, 4]]) {
        let client = matches.client(watcher);
        let mut seen: Vec<_> = client.view().query::<&A>().iter().map(|a| a.0).collect();
        seen.sort();
        assert_eq!((seen, count::<B>(client), count::<Now>(client)), (expected, 0, 0));
    }
    matches.client(watchers[0]).move_to(&MatchRequest::quick());
    matches.advance(1.0);
    assert!(matches.client(watchers[0]).character().is_some());
}
