//! The bandwidth of a pile of cubes that is being knocked about.

use serde_json::{Value, json};
use tickwire::Arena;
use tickwire_games::cubes::{self, Cube};

const BOTS: usize = 8;
const SECONDS: usize = 60;

pub fn run() -> Value {
    let mut playing =
        Arena::new(cubes::game()).bots(BOTS).latency_ms(50).start().expect("the sample is sound");
    playing.advance(2.0);
    let (mut kilobits, mut moving) = (Vec::new(), 0);
    for _ in 0..SECONDS {
        let before = playing.client(0).stats().bytes_received;
        playing.advance(0.9);
        let earlier: Vec<_> =
            playing.server().world().query::<&Cube>().iter().map(|cube| cube.position).collect();
        playing.advance(0.1);
        let world = playing.server().world();
        moving += world
            .query::<&Cube>()
            .iter()
            .zip(earlier)
            .filter(|(cube, was)| cube.position.distance(*was) > 0.002)
            .count();
        kilobits.push((playing.client(0).stats().bytes_received - before) as f64 * 8.0 / 1e3);
    }
    let report = playing.finish();
    json!({
        "benchmark": "cubes",
        "kbit_per_second_mean": kilobits.iter().sum::<f64>() / SECONDS as f64,
        "kbit_per_second_peak": kilobits.iter().copied().fold(0.0, f64::max),
        "mean_cubes_moving": moving / SECONDS,
        "shots": report.shots,
        "verified": report.converged,
    })
}
