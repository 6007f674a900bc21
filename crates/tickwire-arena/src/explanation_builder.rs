//! Gathers an explanation as a match goes.

use crate::explanation::{Example, Rollbacks, Stretch};
use std::time::Duration;
use tickwire_core::{ClientStats, Rollback};

const EXAMPLES: usize = 5;
const MOST_STRETCHES: usize = 240;

#[derive(Clone, Copy, Default)]
struct Sums {
    seconds: f64,
    player_seconds: f64,
    ticks: u64,
    tick_time: Duration,
    late: u64,
    clients: ClientStats,
}

impl Sums {
    fn add(&mut self, other: &Self) {
        (self.seconds, self.player_seconds) =
            (self.seconds + other.seconds, self.player_seconds + other.player_seconds);
        (self.ticks, self.tick_time, self.late) =
            (self.ticks + other.ticks, self.tick_time + other.tick_time, self.late + other.late);
        self.clients += other.clients;
    }
}

#[derive(Default)]
pub struct ExplanationBuilder {
    /// Each under its cause and its field, in words.
    rollbacks: Vec<((String, String), Rollbacks)>,
    stretches: Vec<Sums>,
    /// Each stretch is two to the power of this many seconds.
    doublings: u32,
    /// The time and the late inputs at the last tick.
    last: (f64, u64),
}

impl ExplanationBuilder {
    pub fn note_rollback(&mut self, bot: usize, rollback: Rollback) {
        tracing::debug!(bot, "rollback at {rollback}");
        let key = (
            rollback.cause.to_string(),
            rollback.difference.path() + &rollback.difference.components.join(","),
        );
        let at = self.rollbacks.iter().position(|group| group.0 == key).unwrap_or_else(|| {
            self.rollbacks.push((key, Rollbacks { count: 0, examples: Vec::new() }));
            self.rollbacks.len() - 1
        });
        let group = &mut self.rollbacks[at].1;
        group.count += 1;
        group.examples.extend((group.examples.len() < EXAMPLES).then_some(Example { bot, rollback }));
    }

    fn stretch(&mut self, now: f64) -> &mut Sums {
        while now as usize >> self.doublings >= MOST_STRETCHES {
            let merged =
                |pair: &[Sums]| pair.iter().fold(Sums::default(), |mut sum, it| (sum.add(it), sum).1);
            (self.stretches, self.doublings) =
                (self.stretches.chunks(2).map(merged).collect(), self.doublings + 1);
        }
        let at = now as usize >> self.doublings;
        self.stretches.resize(self.stretches.len().max(at + 1), Sums::default());
        &mut self.stretches[at]
    }

    /// `done` is what one client did in one frame.
    pub fn note_frame(&mut self, now: f64, done: ClientStats) {
        self.stretch(now).clients += done;
    }

    pub fn note_tick(&mut self, now: f64, tick_time: Duration, players: usize, late_in_all: u64) {
        let (before, late_before) = std::mem::replace(&mut self.last, (now, late_in_all));
        let (seconds, late) = (now - before, late_in_all - late_before);
        let sums = Sums {
            seconds,
            player_seconds: seconds * players as f64,
            ticks: 1,
            tick_time,
            late,
            ..Sums::default()
        };
        self.stretch(now).add(&sums);
    }

    pub fn finish(self) -> (Vec<Rollbacks>, Vec<Stretch>) {
        let mut rollbacks: Vec<_> = self.rollbacks.into_iter().map(|group| group.1).collect();
        rollbacks.sort_by_key(|group| std::cmp::Reverse(group.count));
        let stretch = |(index, sums): (u64, &Sums)| Stretch {
            end: ((index << self.doublings) as f64).min(self.last.0),
            players: sums.player_seconds / sums.seconds,
            bytes_per_client_per_second: sums.clients.bytes_received as f64
                / sums.player_seconds.max(sums.seconds),
            rollbacks_per_second: sums.clients.rollbacks as f64 / sums.seconds,
            late_inputs_per_second: sums.late as f64 / sums.seconds,
            starved: sums.clients.starved as f64 / sums.clients.samples.max(1) as f64,
            tick_ms: sums.tick_time.as_secs_f64() * 1e3 / sums.ticks as f64,
        };
        // A sliver at the end would be all noise.
        (rollbacks, (1..).zip(&self.stretches).filter(|(_, sums)| sums.seconds > 0.25).map(stretch).collect())
    }
}
