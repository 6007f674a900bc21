//! The cost of predicted rigid bodies, beside a plain rapier world of the same scene.

mod plain;
mod scene;
mod served;

use cpu_time::ProcessTime;
use plain::PlainWorld;
use scene::{SLEEPERS, TOSSED};
use serde_json::{Value, json};
use served::ServedWorld;

/// Long enough for every client to have been sent every sleeper that it can see.
const WARM_UP_TICKS: usize = 600;
const ROUNDS: usize = 21;
const TICKS_A_ROUND: usize = 30;

fn timed(work: impl FnOnce()) -> f64 {
    let started = ProcessTime::now();
    work();
    started.elapsed().as_secs_f64() * 1e3
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

fn mean_of(ticks: usize, mut tick: impl FnMut() -> f64) -> f64 {
    (0..ticks).map(|_| tick()).sum::<f64>() / ticks as f64
}

pub fn run() -> Value {
    let mut served = ServedWorld::new(false);
    let mut crowded = ServedWorld::new(true);
    let mut plain = PlainWorld::new();
    let mut round = |ticks| {
        [
            mean_of(ticks, || served.step()),
            mean_of(ticks, || crowded.step()),
            mean_of(ticks, || timed(|| plain.step())),
        ]
    };
    round(WARM_UP_TICKS);
    // They take turns, so that all three meet the same noise.
    let rounds: Vec<_> = (0..ROUNDS).map(|_| round(TICKS_A_ROUND)).collect();
    let [tick_ms, with_sleepers_ms, plain_rapier_ms] =
        [0, 1, 2].map(|which| median(rounds.iter().map(|round| round[which])).unwrap_or_default());
    let rollback_ms = median(served.rollbacks.iter().map(|rollback| rollback.0));

    let awake = [served.awake_crates(), crowded.awake_crates(), plain.awake_crates()];
    let verified = awake.iter().all(|awake| (TOSSED..TOSSED * 3 / 2).contains(awake))
        && served.is_lively()
        && crowded.is_lively()
        && plain.is_lively()
        && crowded.sleeping() >= served.sleeping() + SLEEPERS - TOSSED
        && served.rollbacks.len() >= ROUNDS;
    json!({
        "benchmark": "rigid",
        "tick_ms": tick_ms,
        "plain_rapier_ms": plain_rapier_ms,
        "with_sleepers_ms": with_sleepers_ms,
        "rollback_ms": rollback_ms,
        "tick_ratio": tick_ms / plain_rapier_ms,
        "sleepers_ratio": with_sleepers_ms / tick_ms,
        "rollback_ratio": rollback_ms.map(|ms| ms / tick_ms),
        "rollback_ticks": median(served.rollbacks.iter().map(|rollback| rollback.1 as f64)),
        "awake_crates": awake,
        "mean_visible": [served.mean_visible(), crowded.mean_visible()],
        "verified": verified,
    })
}
