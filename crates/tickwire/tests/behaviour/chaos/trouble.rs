//! What every chaos test shares: its seeds, and what befalls links and clocks.
//!
//! `TICKWIRE_CASES` says how many seeds to play, and `TICKWIRE_SEED` which is the first.

use std::panic::{RefUnwindSafe, catch_unwind};
use tickwire::arena::{Direction, Link, Match};
use tickwire::{Random, Status};

pub const WAYS: [Direction; 2] = [Direction::Up, Direction::Down];

/// What each seed came to. It plays them all before it fails.
pub fn play_seeds<T>(usual_cases: u64, play: impl Fn(u64) -> T + RefUnwindSafe) -> Vec<T> {
    let number = |name, default| std::env::var(name).map_or(default, |text| text.parse::<u64>().unwrap());
    let first = number("TICKWIRE_SEED", 0);
    let mut outcomes = Vec::new();
    let mut failed = Vec::new();
    for seed in first..first + number("TICKWIRE_CASES", usual_cases) {
        match catch_unwind(|| play(seed)) {
            Ok(outcome) => outcomes.push(outcome),
            Err(_) => {
                eprintln!("rerun that alone with TICKWIRE_SEED={seed} TICKWIRE_CASES=1");
                failed.push(seed);
            }
        }
    }
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    outcomes
}

pub fn pick<T: Copy>(random: &Random, choices: &[T]) -> T {
    *random.pick(choices).unwrap()
}

/// One in four is narrow enough to be congested.
pub fn random_link(random: &Random) -> Link {
    let mut link = Link::default();
    link.latency_ms = pick(random, &[0, 10, 50, 150]);
    link.jitter_ms = pick(random, &[0, 0, 20, 120]);
    link.loss_ppm = pick(random, &[0, 0, 50_000, 250_000]);
    link.loss_burst = pick(random, &[1, 4]);
    link.duplicate_ppm = pick(random, &[0, 100_000]);
    link.bytes_per_second = pick(random, &[0, 0, 0, 0, 0, 0, 10_000, 4_000]);
    link.datagram_bytes = pick(random, &[256, 1_162]);
    link.seed = random.range(0..u64::MAX);
    link
}

pub fn change_link(playing: &mut Match, player: usize, random: &Random) {
    let link = random_link(random);
    playing.set_link(player, |old| *old = link.clone());
}

fn come_back(playing: &mut Match, player: usize, random: &Random) {
    if random.chance(0.7) { playing.resume(player) } else { playing.reconnect(player, b"") }
}

fn is_out(playing: &mut Match, player: usize) -> bool {
    matches!(playing.client(player).status(), Status::Disconnected(_))
}

/// About one time in three, something happens to this player's link or clock, or to the server's.
pub fn trouble(playing: &mut Match, player: usize, random: &Random) {
    match random.range(0..100) {
        0..30 if is_out(playing, player) => come_back(playing, player, random),
        0 => come_back(playing, player, random),
        1 => playing.client(player).disconnect(),
        4..8 => change_link(playing, player, random),
        8..12 => playing.set_cut(player, pick(random, &WAYS), true),
        12..28 => WAYS.into_iter().for_each(|way| playing.set_cut(player, way, false)),
        28 | 29 => playing.stall(player, pick(random, &[0.1, 0.5, 2.0])),
        30 => playing.stall_server(pick(random, &[0.1, 0.6])),
        31 | 32 => playing.set_drift(player, pick(random, &[-20_000, -1_000, 1_000, 20_000])),
        33 | 34 => playing.set_frame_rate(player, pick(random, &[10, 30, 60, 144])),
        _ => {}
    }
}

/// Ends every cut, and brings back whoever is out. A little loss stays.
pub fn mend_links(playing: &mut Match, players: usize, random: &Random) {
    for player in 0..players {
        WAYS.into_iter().for_each(|way| playing.set_cut(player, way, false));
        playing.set_link(player, |link| link.loss_ppm = link.loss_ppm.min(50_000));
        if is_out(playing, player) {
            come_back(playing, player, random);
        }
    }
}
