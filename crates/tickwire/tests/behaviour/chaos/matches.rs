//! Players move between matches at random, while links fail and matches end, and nothing crosses between two.

use super::trouble::{WAYS, pick, play_seeds, random_link};
use crate::kit::*;
use crate::matches::{MatchRequest, RoutedMatches, duels};
use tickwire::{Random, Status};

const PLAYERS: usize = 5;

/// Each has the code of the match that it belongs to.
#[derive(Wire, Clone, Default)]
struct Home(String);
#[derive(Wire, Clone)]
struct Said(String);
#[derive(Wire, Clone)]
struct Muttered(String);

fn game(random: &Random, strays: Log<String>) -> Game {
    let game = duels().global(Home::default()).message::<Said>().command::<Said>();
    let game = game.unreliable_message::<Muttered>().unreliable_command::<Muttered>();
    let game = game.configure(|settings| {
        settings.matches.max = pick(random, &[2, 8]);
        settings.matches.empty_ms = pick(random, &[0, 5_000]);
        settings.matches.spectator_delay_ms = pick(random, &[0, 500]);
        settings.matches.queue_ms = 500;
        settings.matches.creations_per_minute = 1_000;
        settings.connection.resume_ms = pick(random, &[0, 1_000]);
    });
    game.on_start(|step| *step.global_mut() = Home(step.match_code().into())).server_system(move |step| {
        let code = step.match_code();
        let said = step.commands::<Said>().map(|it| it.value.0);
        let heard = said.chain(step.commands::<Muttered>().map(|it| it.value.0));
        strays.extend(
            heard.filter(|home| home != code).map(|home| format!("{code} heard a command for {home}")),
        );
        let players = step.players().filter(|player| !player.is_spectator).count();
        strays.extend((players > 2).then(|| format!("{code} has {players} players")));
        if step.is_send() {
            step.send(To::All, Said(code.into())).unwrap();
            step.send(To::All, Muttered(code.into())).unwrap();
        }
        if step.random().chance(0.002) {
            step.move_players(step.players().map(|player| player.id), MatchRequest::quick());
        }
    })
}

fn any_request(matches: &mut RoutedMatches, random: &Random) -> MatchRequest {
    let open = matches.router().matches();
    match (random.range(0..8), random.pick(&open)) {
        (0, _) => MatchRequest::lobby(),
        (1, _) => MatchRequest::create().option("mode", "tag"),
        (2, _) => MatchRequest::queue(random.range(0..300)),
        (3 | 4, Some(info)) => MatchRequest::code(&info.code),
        (5, Some(info)) => MatchRequest::code(&info.code).spectate(),
        _ => MatchRequest::quick(),
    }
}

/// Returns the matches that were entered.
fn play(seed: u64) -> usize {
    let random = Random::new(seed, 98);
    let (strays, writer) = Log::pair();
    let arena = Arena::new(game(&random, writer)).link(random_link(&random)).seed(seed);
    let mut matches = arena.bots(0).start_matches([]).unwrap();
    (0..PLAYERS).for_each(|_| _ = matches.add_player(&MatchRequest::quick()));
    let mut homes = vec![String::new(); PLAYERS];
    let mut entered = 0;
    let mut check = |player: usize, client: &mut Client| {
        if client.events().iter().any(|event| matches!(event, Event::Connected(_))) {
            // One that is moved on within the frame has no match left to ask about.
            homes[player] = client.current_match().map(|it| it.code).unwrap_or_default();
            entered += 1;
        }
        let home = &homes[player];
        let told =
            client.messages::<Said>().map(|it| it.0).chain(client.messages::<Muttered>().map(|it| it.0));
        for code in told.chain(client.global::<Home>().map(|it| it.0)) {
            assert!(home.is_empty() || code == *home, "the word of {code} reached {home}");
        }
        assert_eq!(client.stats().malformed, 0);
        _ = (client.command(Said(home.clone())), client.command(Muttered(home.clone())));
    };
    for _ in 0..60 {
        let player = random.range(0..PLAYERS);
        let request = any_request(&mut matches, &random);
        let open = matches.router().matches();
        match (random.range(0..20), random.pick(&open)) {
            (0..8, _) => matches.client(player).move_to(&request),
            (8, _) => matches.resume(player),
            (9 | 10, _) => matches.set_cut(player, pick(&random, &WAYS), true),
            (11, Some(info)) if random.chance(0.3) => _ = matches.router().end(&info.code, "chaos"),
            _ => WAYS.into_iter().for_each(|way| matches.set_cut(player, way, false)),
        }
        matches.watch(random.range(0.0..0.2), &mut check);
    }
    for player in 0..PLAYERS {
        WAYS.into_iter().for_each(|way| matches.set_cut(player, way, false));
    }
    matches.watch(2.0, &mut check);
    for player in 0..PLAYERS {
        if let Status::Disconnected(reason) = matches.client(player).status() {
            assert!(
                !matches!(reason, Reason::Malformed | Reason::Flooding | Reason::MatchFailed),
                "{reason}"
            );
        }
        matches.client(player).disconnect();
    }
    // Every place is given back, so every match ends.
    matches.advance(30.0);
    assert_eq!((matches.router().matches(), strays.take()), (vec![], vec![]));
    entered
}

#[test]
fn the_guarantees_hold_between_matches() {
    let entered = play_seeds(20, play);
    println!("{} matches entered", entered.iter().sum::<usize>());
    assert!(
        entered.len() < 20 || entered.iter().sum::<usize>() > entered.len() * (PLAYERS + 1),
        "few moves were made"
    );
}
