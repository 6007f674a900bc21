//! Neither side's heap grows with time, with turnover, or with what a peer does.

mod game;
mod matches;
mod rig;
#[cfg(feature = "luau")]
mod scripts;

use game::{Counter, fuller_game, game};
use rig::{Heaps, Rig};
use tickwire::{Random, Reason, Status, To};

const HOUR: u64 = 216_000;

#[track_caller]
fn assert_level(early: Heaps, late: Heaps) {
    println!("early: {early:?}\nlate: {late:?}");
    let pairs =
        [early.server].into_iter().chain(early.clients).zip([late.server].into_iter().chain(late.clients));
    for (early, late) in pairs {
        assert!(early > 10_000 && late * 100 <= early * 105, "a heap grew from {early} bytes to {late}");
    }
}

/// One player stays throughout. Another drops in every 1,000 ticks, by turns afresh and by resuming.
fn churn(ticks: u64) -> Heaps {
    let mut rig = Rig::new(&game(), 2, 0.0);
    rig.connect(0);
    for tick in 0..ticks {
        match tick % 2_000 {
            960 => rig.connect(1),
            1_000 => rig.abandon(1),
            1_960 => rig.resume(1),
            0 => rig.leave(1),
            _ => {}
        }
        rig.tick();
    }
    let (stats, visitor) = (rig.client(0).stats(), rig.client(1).id());
    assert_eq!((stats.rollbacks, visitor.map(|id| u64::from(id.0))), (0, Some(1 + ticks / 2_000)));
    assert!(rig.despawns_seen >= ticks / 10 && stats.shadows_matched > 0, "{stats:?}");
    rig.weigh()
}

#[test]
fn a_million_ticks_of_spawning_and_reconnecting_leave_the_heaps_level() {
    assert_level(churn(100_000), churn(1_000_000));
}

/// A second, in which one of three visitors may come or go.
fn come_and_go(rig: &mut Rig, random: &Random) {
    let bot = random.range(1..4);
    match random.range(0..40) {
        0 | 1 => rig.connect(bot),
        2 => rig.resume(bot),
        3 => rig.leave(bot),
        4 => rig.abandon(bot),
        _ => {}
    }
    (0..60).for_each(|_| rig.tick());
}

/// One player stays throughout and three come and go, on links that lose datagrams.
fn soak(ticks: u64) -> Heaps {
    let (mut rig, random) = (Rig::new(&fuller_game(), 4, 0.03), Random::new(1, 0));
    rig.connect(0);
    (0..ticks / 60).for_each(|_| come_and_go(&mut rig, &random));
    // So that each run is weighed in the same state: everyone here, and nobody awaited.
    (1..4).for_each(|bot| rig.connect(bot));
    (0..3_600).for_each(|_| rig.tick());
    assert!(rig.server.players().len() == 4 && rig.client(0).id().is_some_and(|id| id.0 == 1));
    println!("{} players have joined in {ticks} ticks", rig.server.players().last().unwrap().id.0);
    rig.weigh()
}

#[test]
#[ignore = "plays for minutes"]
fn a_week_of_players_coming_and_going_leaves_the_heaps_as_after_an_hour() {
    assert_level(soak(HOUR), soak(7 * 24 * HOUR));
}

#[test]
fn a_hidden_tab_costs_under_two_megabytes_on_each_side() {
    let game = game().configure(|settings| settings.connection.timeout_ms = 120_000).server_system(|step| {
        step.query::<&mut Counter>().iter().for_each(|counter| counter.0 += 1);
        step.tick().0.is_multiple_of(6).then(|| step.send(To::All, Counter(0)).unwrap());
    });
    let mut rig = Rig::new(&game, 1, 0.0);
    rig.server.world_mut().spawn_batch((0..500).map(|index| (Counter(index),))).for_each(drop);
    rig.connect(0);
    (0..60).for_each(|_| rig.tick());
    (0..3_600).for_each(|_| rig.server.tick());
    rig.tick();
    assert!(rig.client(0).messages::<Counter>().count() >= 600);
    let heaps = rig.weigh();
    assert!(heaps.server.max(heaps.clients[0]) < 2 << 20, "{heaps:?}");
}

#[test]
fn a_megabyte_batch_is_counted_and_leaves_nothing_behind() {
    let heap_after = |bytes: &[u8]| {
        let mut rig = Rig::new(&game(), 1, 0.0);
        rig.connect(0);
        (0..60).for_each(|_| rig.tick());
        rig.inject(0, bytes);
        (0..2).for_each(|_| rig.tick());
        let outcome = (rig.client(0).status().clone(), rig.server.stats().traffic.strikes);
        (outcome, rig.weigh().server)
    };
    let (honest, flooded) = (heap_after(&[]), heap_after(&[&[0x80, 0x80, 0x40][..], &[4; 1 << 20]].concat()));
    assert_eq!((honest.0, flooded.0), ((Status::Connected, 0), (Status::Disconnected(Reason::Malformed), 1)));
    assert!(flooded.1 <= honest.1, "{} bytes against {}", flooded.1, honest.1);
}
