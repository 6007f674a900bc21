//! A long value on its way holds nothing else up.

use crate::kit::*;
use tickwire::Random;
use tickwire::arena::Link;

#[derive(Wire, Clone, Debug, PartialEq)]
struct Blob(Vec<u32>);

fn noise(bytes: usize) -> Blob {
    let random = Random::new(bytes as u64, 0);
    // Each takes 32 bits.
    Blob((0..bytes / 4).map(|_| random.range(1 << 25..1 << 26)).collect())
}

fn narrow(game: Game, latency_ms: u64) -> Arena {
    let mut link = Link::default();
    link.latency_ms = latency_ms;
    link.bytes_per_second = 200_000;
    Arena::new(game.replicate::<Blob>()).link(link)
}

/// The longest that any of a few seconds' messages and effects took, in ticks.
fn slowest(playing: &mut Match) -> u64 {
    let mut slowest = 0;
    for _ in 0..6 * 60 {
        let now = playing.server().current_tick().0 as u32;
        let heard = playing.gather(0, TICK, |client| {
            let effects = client.effects::<B>().map(|it| it.value.0);
            client.messages::<A>().map(|it| it.0).chain(effects).collect::<Vec<_>>()
        });
        slowest = heard.into_iter().map(|sent| u64::from(now - sent.min(now))).fold(slowest, u64::max);
    }
    slowest
}

#[test]
fn chat_and_effects_are_at_most_100_ms_later_while_2_mib_cross_a_narrow_link() {
    let game = walking().message::<A>().confirmed_effect::<B>().server_system(|step| {
        let tick = step.tick().0 as u32;
        for entity in step.query::<Entity>().with::<&Owner>().iter().filter(|_| tick.is_multiple_of(7)) {
            step.send(To::All, A(tick)).unwrap();
            step.effect(entity, B(tick));
        }
    });
    for latency_ms in [5, 30, 60, 100] {
        let mut playing = start_on(narrow(game.clone(), latency_ms), 1);
        let usual = slowest(&mut playing);
        let id = playing.spawn((noise(2_090_000),));
        let during = slowest(&mut playing);
        assert!(
            playing.shown::<Blob>(0, id).is_none() && during <= usual + 6,
            "{during} against {usual} at {latency_ms} ms"
        );
        playing.advance(10.0);
        assert!(playing.shown(0, id) == Some(noise(2_090_000)), "at {latency_ms} ms");
    }
}

#[test]
fn a_joining_client_can_show_its_progress() {
    let mut playing = start_on(narrow(still(), 20), 0);
    let id = playing.spawn((noise(600_000),));
    playing.add_player();
    let progress = playing.gather(0, 6.0, |client| {
        assert!(client.loaded() < 1.0 || shown::<Blob>(client, id).is_some());
        [(client.loaded() * 10.0) as u32]
    });
    assert!(progress.is_sorted() && (0..=10).all(|tenth| progress.contains(&tenth)), "{progress:?}");
}

#[test]
fn a_long_value_that_is_despawned_on_its_way_is_given_up() {
    let mut playing = start_on(narrow(still(), 20), 1);
    let first = playing.spawn((noise(2_000_000),));
    playing.advance(1.0);
    playing.despawn(first);
    let second = playing.spawn((noise(50_000),));
    playing.advance(1.0);
    assert_eq!(playing.shown(0, second), Some(noise(50_000)));
    playing.assert_converges();
}

#[test]
fn loss_does_not_choke_a_long_value() {
    for (preset, seconds) in [("wifi", 7.0), ("mobile", 10.0), ("awful", 12.0)] {
        let mut playing =
            start_on(Arena::new(still().replicate::<Blob>()).link(Link::preset(preset).unwrap()), 1);
        let id = playing.spawn((noise(1_000_000),));
        playing.advance(seconds);
        assert!(playing.shown::<Blob>(0, id).is_some(), "on {preset}");
    }
}
