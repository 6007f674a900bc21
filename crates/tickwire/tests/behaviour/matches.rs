//! Many matches on one router: how they start, end and fail, and how players move between them.

use crate::kit::*;
use std::time::Duration;
pub use tickwire::arena::RoutedMatches;
pub use tickwire::matches::MatchRequest;
use tickwire::matches::Router;
use tickwire::replay::{Ending, Recorder, Recording};
use tickwire::{MemoryTransport, Status};

/// With matches of two, and a choice of mode.
pub fn duels() -> Game {
    walking().option("mode", ["duel", "tag"]).configure(|settings| {
        settings.matches.max = 8;
        settings.matches.players = 2;
        settings.matches.spectators = 1;
    })
}

pub fn routed(game: Game) -> RoutedMatches {
    Arena::new(game).bots(0).latency_ms(30).start_matches([]).unwrap()
}

/// A player, a second after asking.
pub fn join(matches: &mut RoutedMatches, request: MatchRequest) -> usize {
    let player = matches.add_player(&request);
    matches.advance(1.0);
    player
}

#[track_caller]
pub fn code(matches: &mut RoutedMatches, player: usize) -> String {
    let client = matches.client(player);
    assert_eq!(*client.status(), Status::Connected);
    client.current_match().unwrap().code
}

#[track_caller]
pub fn ending(matches: &mut RoutedMatches, player: usize) -> Reason {
    let Status::Disconnected(reason) = matches.client(player).status().clone() else {
        panic!("it is still there")
    };
    reason
}

#[track_caller]
pub fn refusal(matches: &mut RoutedMatches, request: MatchRequest) -> String {
    let player = join(matches, request);
    ending(matches, player).to_string()
}

/// What a player is told about its connection in the next second.
pub fn news(matches: &mut RoutedMatches, player: usize) -> Vec<Event> {
    let mut events = Vec::new();
    matches
        .watch(1.0, |who, client| events.extend(client.events().iter().filter(|_| who == player).cloned()));
    events.retain(|it| {
        matches!(it, Event::Connected(_) | Event::Disconnected(_) | Event::Moving | Event::MoveRefused(_))
    });
    events
}

#[test]
fn each_has_its_own_world_seed_and_options_and_ends_once_empty() {
    let (log, writer) = Log::pair();
    let game = duels()
        .on_start(move |step| writer.extend([(step.option("mode").to_string(), step.settings().world.seed)]));
    let mut matches = routed(game);
    assert!(matches.router().matches().is_empty());
    let players =
        ["duel", "tag", "duel"].map(|mode| join(&mut matches, MatchRequest::quick().option("mode", mode)));
    assert_eq!(players.map(|player| count::<Mover>(matches.client(player))), [2, 1, 2]);
    let started = log.take();
    assert!(started[0].0 == "duel" && started[1].0 == "tag" && started[0].1 != started[1].1, "{started:?}");

    matches.client(players[1]).disconnect();
    matches.advance(4.0);
    assert_eq!(matches.router().matches().len(), 2);
    matches.advance(2.0);
    assert_eq!(matches.router().matches().len(), 1);
    let stats = matches.router().stats();
    assert_eq!((stats.started, stats.peak, stats.failed), (2, 2, 0));
}

#[test]
fn one_that_nobody_is_in_runs_no_tick_and_owes_none() {
    let mut matches = routed(duels());
    let code = matches.router().create(&MatchRequest::create()).unwrap().code;
    matches.advance(30.0);
    assert_eq!(matches.router().server(&code).unwrap().stats().ticks, 0);
    join(&mut matches, MatchRequest::code(&code));
    let stats = matches.router().server(&code).unwrap().stats();
    assert!((50..=61).contains(&stats.ticks) && stats.ticks_skipped == 0, "{stats:?}");
}

#[test]
fn a_panic_anywhere_in_a_game_ends_that_match_alone() {
    let in_tag = |step: &ServerStep| assert!(step.option("mode") != "tag", "a bug in tag");
    let games = [
        duels().on_start(in_tag),
        duels().on_join(move |step, _| in_tag(step)),
        duels()
            .server_system(move |step| {
                if step.tick().0 > 30 {
                    in_tag(step)
                }
            })
            .on_leave(move |step, _, _| in_tag(step)),
    ];
    for game in games {
        let mut matches = routed(game);
        let unharmed = join(&mut matches, MatchRequest::quick());
        let player = join(&mut matches, MatchRequest::quick().option("mode", "tag"));
        let reason = ending(&mut matches, player);
        assert_eq!(reason, Reason::MatchFailed);
        assert_eq!(matches.router().matches().len(), 1);
        assert_eq!(matches.router().stats().failed, 1);
        assert_eq!(*matches.client(unharmed).status(), Status::Connected);
    }
}

#[test]
fn the_game_ends_its_match_after_its_last_message_with_a_router_or_without() {
    let game = duels().message::<A>().server_system(|step| {
        if step.tick() == Tick(70) {
            step.send(To::All, A(7)).unwrap();
            step.end_match("time is up");
        }
    });
    let ended = Reason::MatchEnded("time is up".into());
    let mut matches = routed(game.clone());
    let player = join(&mut matches, MatchRequest::quick());
    let mut messages = Vec::new();
    matches.watch(1.0, |_, client| messages.extend(client.messages::<A>()));
    assert_eq!((messages, ending(&mut matches, player)), (vec![A(7)], ended.clone()));
    assert!(matches.router().matches().is_empty());
    assert!(start(game, 1).events(0, 1.0).contains(&Event::Disconnected(ended)));
}

#[test]
fn a_player_moves_again_and_again_on_a_bad_link_and_nothing_of_one_match_reaches_the_next() {
    let game = duels().unreliable_message::<A>().unreliable_command::<B>().command::<A>();
    let number =
        |code: &str| code.bytes().fold(0u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    let game = game.server_system(move |step| {
        step.send(To::All, A(number(step.match_code()))).unwrap();
        let said = step.commands::<A>().map(|it| it.value.0).chain(step.commands::<B>().map(|it| it.value.0));
        said.for_each(|said| assert_eq!(said, number(step.match_code())));
    });
    let mut matches = bad_link(game).bots(0).start_matches([]).unwrap();
    let player = matches.add_player(&MatchRequest::quick());
    let mut visited = std::collections::BTreeSet::new();
    for _ in 0..12 {
        matches.watch(2.5, |_, client| {
            let Some(joined) = client.current_match().filter(|_| client.id().is_some()) else { return };
            assert!(client.messages::<A>().all(|heard| heard.0 == number(&joined.code)));
            client.set_input(RIGHT);
            _ = client.command(A(number(&joined.code)));
            _ = client.command(B(number(&joined.code)));
        });
        let code = code(&mut matches, player);
        assert_eq!(matches.router().server(&code).unwrap().stats().traffic.strikes, 0);
        assert_eq!(count::<Mover>(matches.client(player)), 1);
        visited.insert(code);
        matches.client(player).move_to(&MatchRequest::create());
    }
    assert_eq!(
        (visited.len(), matches.client(player).stats().malformed, matches.router().stats().failed),
        (12, 0, 0)
    );
}

#[test]
fn a_move_asked_for_during_the_handshake_is_made_after_it() {
    let mut matches = routed(duels());
    let player = matches.add_player(&MatchRequest::quick());
    matches.client(player).move_to(&MatchRequest::lobby());
    assert_eq!(news(&mut matches, player), [Event::Connected(ClientId(1)), Event::Moving]);
    assert_eq!(*matches.client(player).status(), Status::Waiting);
}

#[test]
fn a_refused_move_loses_nothing_and_a_made_one_keeps_the_identity() {
    let (log, writer) = Log::pair();
    let game = duels().on_leave(move |_, _, reason| writer.extend([reason.clone()])).admit(|applicant| {
        let identity = format!("{}{}", applicant.identity(), String::from_utf8_lossy(applicant.token()));
        applicant.accept(identity);
    });
    let mut matches = routed(game.clone());
    let player = matches.add_client(Client::new(&game).unwrap(), b"ann", &MatchRequest::quick());
    matches.advance(1.0);
    let first = code(&mut matches, player);
    matches.client(player).move_to(&MatchRequest::code("NOWHERE"));
    assert_eq!(
        news(&mut matches, player),
        [Event::MoveRefused(Reason::NoMatch("no match has that code".into()))]
    );
    assert_eq!(code(&mut matches, player), first);

    matches.client(player).move_to(&MatchRequest::quick());
    assert_eq!(news(&mut matches, player), [Event::Moving, Event::Connected(ClientId(1))]);
    let second = code(&mut matches, player);
    assert_eq!(
        (log.take(), &*matches.router().members(&second)[0].identity),
        (vec![Reason::Moved], "annann")
    );
    assert!(matches.router().members(&first).is_empty());
}

#[test]
fn the_game_moves_its_players_together_before_it_ends() {
    let mut matches = routed(duels());
    let players = [(); 2].map(|()| join(&mut matches, MatchRequest::quick()));
    let watcher = join(&mut matches, MatchRequest::quick().spectate());
    let first = code(&mut matches, players[0]);
    matches.router().server(&first).unwrap().run(|step| {
        let playing = step.players().filter(|player| !player.is_spectator).map(|player| player.id);
        step.move_players(playing, MatchRequest::private().option("mode", "tag"));
        step.end_match("on to the next");
    });
    matches.advance(1.0);
    let [next] = &matches.router().matches()[..] else { panic!("there should be one") };
    assert!(next.private && next.options["mode"] == "tag");
    assert_eq!(players.map(|player| code(&mut matches, player)), [next.code.clone(), next.code.clone()]);
    assert_eq!(ending(&mut matches, watcher), Reason::MatchEnded("on to the next".into()));
}

#[test]
fn a_dropped_player_keeps_its_place_and_resumes_in_its_own_match() {
    let mut matches = routed(duels().configure(|settings| settings.connection.timeout_ms = 1_000));
    let players = [(); 4].map(|()| join(&mut matches, MatchRequest::quick()));
    let own = code(&mut matches, players[3]);
    let id = matches.client(players[3]).id();
    for direction in [Direction::Up, Direction::Down] {
        matches.set_cut(players[3], direction, true);
    }
    matches.advance(2.0);
    assert_eq!(refusal(&mut matches, MatchRequest::code(&own)), "the server is full");
    matches.resume(players[3]);
    matches.advance(1.0);
    assert_eq!((code(&mut matches, players[3]), matches.client(players[3]).id()), (own, id));
}

#[test]
fn a_client_gets_the_game_that_it_has() {
    let other = Game::new("other").replicate::<A>();
    let mut matches = Arena::new(duels()).bots(1).start_matches([other.clone()]).unwrap();
    let player = matches.add_client(Client::new(&other).unwrap(), b"", &MatchRequest::quick());
    matches.advance(1.0);
    assert_eq!(matches.client(player).current_match().unwrap().game, "other");
    assert!(refusal(&mut matches, MatchRequest::quick().game("other")).contains("a different game"));
    assert_eq!(
        refusal(&mut matches, MatchRequest::quick().game("chess")),
        "no match: this server's games are test, other"
    );
}

#[test]
fn a_draining_router_starts_nothing_and_lets_its_matches_end() {
    let mut matches = routed(duels());
    let player = join(&mut matches, MatchRequest::quick());
    let waiting = join(&mut matches, MatchRequest::queue(0));
    matches.router().drain();
    assert_eq!(refusal(&mut matches, MatchRequest::quick()), "the server is closing");
    assert_eq!(ending(&mut matches, waiting), Reason::Closing);
    let running = code(&mut matches, player);
    let friend = join(&mut matches, MatchRequest::code(&running));
    assert!(code(&mut matches, friend) == running && !matches.router().is_finished());
    matches.client(player).disconnect();
    matches.client(friend).disconnect();
    matches.advance(6.0);
    assert!(matches.router().is_finished());
}

#[test]
fn a_server_of_one_match_takes_everyone_and_starts_again_when_that_ends() {
    let mut matches = routed(duels().configure(|settings| settings.matches.max = 1));
    let players = [(); 3].map(|()| join(&mut matches, MatchRequest::quick()));
    assert_eq!(count::<Mover>(matches.client(players[0])), 3);
    assert!(refusal(&mut matches, MatchRequest::create()).contains("has one match"));
    let only = matches.router().matches().remove(0).code;
    assert!(matches.router().end(&only, "again"));
    let later = join(&mut matches, MatchRequest::quick());
    assert_eq!(ending(&mut matches, players[0]), Reason::MatchEnded("again".into()));
    assert_eq!(count::<Mover>(matches.client(later)), 1);
}

#[test]
fn a_server_with_no_router_says_so() {
    let mut playing = start(duels(), 1);
    playing.client(0).move_to(&MatchRequest::create());
    assert_eq!(
        playing.events(0, 1.0),
        [Event::MoveRefused(Reason::NoMatch("this server has one match".into()))]
    );
    let (near, far) = MemoryTransport::pair();
    playing.server().accept(far);
    playing.client(0).join(near, b"", &MatchRequest::quick().spectate());
    playing.advance(0.5);
    assert!(matches!(playing.client(0).status(), Status::Disconnected(Reason::NoMatch(_))));
}

#[test]
fn a_recording_replays_with_its_options_code_and_spectators() {
    let game = duels().on_start(|step| {
        _ = step.spawn((A(step.option("mode").len() as u32), B(step.match_code().len() as u32)))
    });
    let mut matches = routed(game.clone());
    let code = matches.router().create(&MatchRequest::create().option("mode", "tag")).unwrap().code;
    matches.advance(0.1);
    let (file, writer) = Log::<u8>::pair();
    let recorder = Recorder::start(matches.router().server(&code).unwrap(), writer).unwrap();
    let player = join(&mut matches, MatchRequest::code(&code));
    matches.client(player).set_input(RIGHT);
    join(&mut matches, MatchRequest::code(&code).spectate());
    matches.client(player).move_to(&MatchRequest::lobby());
    matches.advance(1.0);
    recorder.finish(matches.router().server(&code).unwrap()).unwrap();
    let outcome = Recording::open(&file.take()[..]).unwrap().replay(&game).unwrap().finish().unwrap();
    assert!(outcome.ending == Ending::Complete && outcome.ticks > 150, "{outcome}");
}

#[test]
fn nonsense_and_silence_are_refused_and_start_no_match() {
    use tickwire::Transport;
    let mut router = Router::new([duels()], [0; 32]).unwrap();
    let random = tickwire::Random::new(1, 0);
    let mut strangers = Vec::new();
    for length in 0..200 {
        let (mut near, far) = MemoryTransport::pair();
        near.write_stream(&(0..length).map(|_| random.range(0..6u8)).collect::<Vec<_>>());
        router.accept(far);
        strangers.push(near);
    }
    for second in 0..12 {
        router.update(Duration::from_secs(second));
    }
    assert_eq!((router.stats().refused, router.stats().started), (200, 0));
}
