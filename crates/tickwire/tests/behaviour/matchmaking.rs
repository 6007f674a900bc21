//! Finding a match: quickly, by code, from the list and through the queue.

use crate::kit::*;
use crate::matches::*;
use tickwire::Status;

fn fours() -> Game {
    duels().configure(|settings| settings.matches.players = 4)
}

#[test]
fn a_quick_match_fills_the_fullest_open_one_first_and_the_last_place_once() {
    let mut matches = routed(fours());
    let lone = join(&mut matches, MatchRequest::create());
    let host = join(&mut matches, MatchRequest::create());
    let fuller = code(&mut matches, host);
    join(&mut matches, MatchRequest::code(fuller.to_lowercase()));
    let rush = [(); 4].map(|()| matches.add_player(&MatchRequest::quick()));
    matches.advance(1.0);
    let mut codes = rush.map(|player| code(&mut matches, player));
    codes.sort_by_key(|code| *code != fuller);
    let emptier = code(&mut matches, lone);
    assert_eq!(codes, [fuller.clone(), fuller, emptier.clone(), emptier]);
}

#[test]
fn a_private_match_is_neither_listed_nor_offered() {
    let mut matches = routed(duels());
    let host = join(&mut matches, MatchRequest::private());
    let stranger = join(&mut matches, MatchRequest::quick());
    let browser = join(&mut matches, MatchRequest::lobby());
    let lobby = matches.client(browser).lobby().unwrap();
    assert_eq!(
        lobby.matches.iter().map(|it| it.code.clone()).collect::<Vec<_>>(),
        [code(&mut matches, stranger)]
    );
    assert_eq!(lobby.games["test"]["mode"], ["duel", "tag"]);
    let secret = code(&mut matches, host);
    matches.client(browser).move_to(&MatchRequest::code(&secret));
    matches.advance(1.0);
    assert_eq!((code(&mut matches, browser), matches.client(browser).lobby()), (secret, None));
}

#[test]
fn the_list_follows_players_metadata_and_the_lock_and_its_reader_never_times_out() {
    let mut matches = routed(fours());
    let browser = join(&mut matches, MatchRequest::lobby());
    let host = join(&mut matches, MatchRequest::quick());
    let running = code(&mut matches, host);
    matches.router().server(&running).unwrap().run(|step| {
        assert!(step.set_metadata("score", "<b>3</b>") && !step.set_metadata("long", &"x".repeat(101)));
        step.lock_match(true);
    });
    matches.advance(30.0);
    let listed = matches.client(browser).lobby().unwrap().matches.remove(0);
    assert!(
        listed.locked && (listed.players, listed.places) == (1, 4) && listed.metadata["score"] == "<b>3</b>"
    );
    assert_eq!(refusal(&mut matches, MatchRequest::code(&running)), "no match: the match is locked");
    let elsewhere = join(&mut matches, MatchRequest::quick());
    assert_ne!(code(&mut matches, elsewhere), running);
    matches.client(elsewhere).disconnect();

    matches.router().server(&running).unwrap().run(|step| step.lock_match(false));
    matches.advance(0.5);
    let backfill = join(&mut matches, MatchRequest::quick());
    assert_eq!(code(&mut matches, backfill), running);
}

#[test]
fn a_spectator_has_no_character_takes_no_seat_and_follows_a_player() {
    let (seats, writer) = Log::pair();
    let game = duels()
        .interest(|it: &Mover| it.position, 5.0)
        .on_join(move |_, it| writer.extend([(it.seat, it.is_spectator)]));
    let mut matches = routed(game);
    assert_eq!(refusal(&mut matches, MatchRequest::quick().spectate()), "no match: there is none to watch");
    let player = join(&mut matches, MatchRequest::quick());
    matches.client(player).set_input(RIGHT);
    let watcher = join(&mut matches, MatchRequest::quick().spectate());
    join(&mut matches, MatchRequest::quick());
    matches.advance(2.0);
    assert_eq!(seats.take(), [(0, false), (0, true), (1, false)]);
    assert_eq!((matches.client(watcher).character(), count::<Mover>(matches.client(watcher))), (None, 1));
    let full = MatchRequest::code(code(&mut matches, player)).spectate();
    assert_eq!(refusal(&mut matches, full), "no match: the match has no place for a spectator");
}

#[test]
fn the_queue_widens_its_range_with_time() {
    let mut matches = routed(duels());
    let [low, high, near] =
        [1_000, 1_300, 1_050].map(|skill| matches.add_player(&MatchRequest::queue(skill)));
    let far = matches.add_player(&MatchRequest::queue(1_600));
    matches.advance(1.5);
    assert_eq!(code(&mut matches, low), code(&mut matches, near));
    matches.advance(8.0);
    assert_eq!(matches.client(high).lobby().unwrap().queued, Some(2));
    // 100, and 20 a second, reach 300 after ten seconds.
    matches.advance(1.5);
    assert_eq!(code(&mut matches, high), code(&mut matches, far));
    assert!(matches.router().matches().iter().all(|info| info.private));
}

#[test]
fn a_party_waits_to_be_whole_and_is_never_split() {
    let mut matches = routed(fours());
    let trio = |skill| MatchRequest::queue(skill).party("trio", 3);
    let pair = MatchRequest::queue(0).party("pair", 2);
    let mut players = vec![matches.add_player(&trio(-500)), matches.add_player(&trio(500))];
    let pair = [(); 2].map(|()| matches.add_player(&pair));
    matches.advance(2.0);
    players.push(join(&mut matches, trio(0)));
    assert!(matches.router().matches().is_empty());
    players.push(join(&mut matches, MatchRequest::queue(10)));
    let together = code(&mut matches, players[0]);
    assert!(players.iter().all(|player| code(&mut matches, *player) == together));
    assert!(pair.iter().all(|player| *matches.client(*player).status() == Status::Waiting));
    assert_eq!(
        refusal(&mut matches, MatchRequest::queue(0).party("crowd", 5)),
        "no match: a party has from 1 to 4 players"
    );
}

#[test]
fn a_long_wait_starts_a_short_match_which_the_queue_then_fills() {
    let mut matches = routed(fours().configure(|settings| settings.matches.queue_ms = 3_000));
    let first = matches.add_player(&MatchRequest::queue(0));
    let gone = matches.add_player(&MatchRequest::queue(0));
    matches.advance(1.0);
    matches.client(gone).move_to(&MatchRequest::lobby());
    matches.advance(3.0);
    let short = code(&mut matches, first);
    assert_eq!(matches.client(gone).lobby().unwrap().queued, None);
    let [like, unlike, other_mode] =
        [MatchRequest::queue(50), MatchRequest::queue(5_000), MatchRequest::queue(0).option("mode", "tag")]
            .map(|request| matches.add_player(&request));
    matches.advance(1.0);
    assert_eq!(code(&mut matches, like), short);
    assert!([unlike, other_mode].iter().all(|player| *matches.client(*player).status() == Status::Waiting));
}

#[test]
fn players_queue_from_a_match_and_play_on_meanwhile() {
    let mut matches = routed(duels());
    let [one, other] = [(); 2].map(|()| join(&mut matches, MatchRequest::create()));
    let hub = code(&mut matches, one);
    matches.client(one).move_to(&MatchRequest::queue(0));
    assert!(news(&mut matches, one).is_empty());
    matches.client(other).move_to(&MatchRequest::queue(0));
    matches.advance(1.0);
    assert!(code(&mut matches, one) == code(&mut matches, other) && code(&mut matches, one) != hub);
}

#[test]
fn each_limit_refuses_at_once_and_says_which_it_is() {
    let mut matches = routed(duels().configure(|settings| {
        settings.matches.max = 3;
        settings.matches.creations_per_minute = 2;
        settings.matches.guesses_per_minute = 2;
    }));
    let [host, _] = [(); 2].map(|()| join(&mut matches, MatchRequest::private()));
    assert!(refusal(&mut matches, MatchRequest::create()).contains("started too many"));
    let right = MatchRequest::code(code(&mut matches, host));
    for _ in 0..2 {
        assert!(refusal(&mut matches, MatchRequest::code("WRONG")).contains("no match has that code"));
    }
    assert!(refusal(&mut matches, right.clone()).contains("too many wrong codes"));
    matches.advance(60.0);
    let [friend, third] = [right, MatchRequest::create()].map(|request| join(&mut matches, request));
    assert_ne!(code(&mut matches, friend), code(&mut matches, third));
    assert_eq!(refusal(&mut matches, MatchRequest::create()), "the server is full");
    assert!(
        refusal(&mut matches, MatchRequest::quick().option("mode", "chess")).ends_with("is one of duel, tag")
    );
    assert!(refusal(&mut matches, MatchRequest::quick().option("map", "")).contains("has no option \"map\""));
    assert!(refusal(&mut matches, MatchRequest::code("x".repeat(9_000))).contains("the limit is 8192"));
}
