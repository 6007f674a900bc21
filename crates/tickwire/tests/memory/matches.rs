//! A router keeps nothing of the matches that have ended, nor a client of those that it has left.

use crate::assert_level;
use crate::game::{game, play};
use crate::rig::{Heaps, freed_with, take_turn};
use std::time::Duration;
use tickwire::matches::{MatchRequest, Router};
use tickwire::{Client, Event, MemoryTransport};

const TICKS_A_MATCH: u64 = 30;

fn visit(matches: u64) -> Heaps {
    let _turn = take_turn();
    let game = game().configure(|settings| {
        settings.matches.max = 50;
        settings.matches.empty_ms = 0;
        settings.matches.creations_per_minute = 1_000;
    });
    let mut router = Router::new([game.clone()], [7; 32]).unwrap();
    let mut client = Client::new(&game).unwrap();
    let (near, far) = MemoryTransport::pair();
    router.accept(far);
    client.join(near, b"", &MatchRequest::create());
    let mut entered = 0;
    for tick in 1..matches * TICKS_A_MATCH {
        if tick.is_multiple_of(TICKS_A_MATCH) {
            client.move_to(&MatchRequest::create());
        }
        let now = Duration::from_secs(tick) / 60;
        router.update(now);
        client.update(now);
        play(&mut client, tick);
        entered += client.events().iter().filter(|event| matches!(event, Event::Connected(_))).count();
    }
    assert_eq!(entered as u64, matches);
    Heaps { server: freed_with(router), clients: vec![freed_with(client)] }
}

#[test]
fn two_thousand_matches_leave_the_heaps_as_two_hundred_do() {
    assert_level(visit(200), visit(2_000));
}
