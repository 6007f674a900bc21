//! What a rewound cast costs as the world grows.

use cpu_time::ProcessTime;
use serde_json::{Value, json};
use tickwire::Random;
use tickwire::d2::{Hitbox, Level, PhysicsDeclarations, Shape, Targets};
use tickwire::prelude::*;

const SQUARE_METRES_EACH: f32 = 40.0;
const ROUNDS: usize = 40;
const CASTS: usize = 500;

#[derive(Wire, Clone)]
struct Walker {
    #[wire(step = 0.01, rate = velocity)]
    position: Vec2,
    #[wire(step = 0.1)]
    velocity: Vec2,
}

#[derive(Wire, Default)]
struct Nothing;

/// Microseconds for each cast, milliseconds for the median tick that sends, the share of casts that hit,
/// and whether a search of every target gave the same answers. The client holds every target.
fn measure(count: usize) -> (f64, f64, f64, bool) {
    let side = (count as f32 * SQUARE_METRES_EACH).sqrt();
    let describe = |it: &Walker| Hitbox::at(it.position).part("body", Shape::Ball(0.5), Vec2::ZERO);
    let targets = Targets::new(describe, Level::default());
    let game = Game::new("rewind").targets(&targets).input::<Nothing>().perceived::<Nothing>();
    let game = game.configure(|settings| {
        (settings.replication.bytes_per_second, settings.replication.state_rate) = (0, 20)
    });
    let game = game.configure(|settings| settings.world.tick_rate = 20).on_start(move |step| {
        let somewhere = || vec2(step.random().range(0.0..side), step.random().range(0.0..side));
        (0..count).for_each(|_| {
            _ = step.spawn((Walker { position: somewhere(), velocity: step.random().direction() * 4.0 },))
        });
    });
    let game = game.server_system(|step| {
        step.query::<&mut Walker>().iter().for_each(|it| it.position += it.velocity * step.dt());
    });
    let mut playing = Arena::new(game).latency_ms(50).start().expect("the benchmark's game is sound");
    playing.set_frame_rate(0, 20);
    playing.advance(4.0);

    let (random, mut times, mut hits, mut agrees) = (Random::new(1, 0), Vec::new(), 0, true);
    for _ in 0..ROUNDS {
        let ray = |_| (vec2(random.range(0.2..0.8), random.range(0.2..0.8)) * side, random.direction());
        let rays: Vec<_> = (0..CASTS).map(ray).collect();
        playing.advance(0.1);
        let (player, started) = (playing.client(0).id().unwrap_or_default(), ProcessTime::now());
        let (moment, outcomes) = playing.server().run(|step| {
            let cast = |(origin, direction): &(Vec2, Vec2)| {
                let seen = step.rewind(player)?;
                targets.rewound(step, &seen).ray(*origin, *direction, 30.0).outcome.ok()
            };
            (step.rewind(player).map(|seen| seen.moment()), rays.iter().map(cast).collect::<Vec<_>>())
        });
        times.push(started.elapsed().as_secs_f64() * 1e6 / CASTS as f64);
        hits += outcomes.iter().flatten().count();
        // The same moment without the index: every target that the player held.
        agrees &= moment.is_some()
            && playing.server().run(|step| {
                let Some(seen) = step.rewind(player) else { return false };
                let by_brute_force =
                    |ray: &(Vec2, Vec2)| targets.in_view(&seen).ray(ray.0, ray.1, 30.0).outcome.ok();
                rays.iter().zip(&outcomes).take(4).all(|(ray, outcome)| by_brute_force(ray) == *outcome)
            });
    }
    times.sort_by(f64::total_cmp);
    (times[ROUNDS / 2], playing.finish().tick_ms.p50, hits as f64 / (ROUNDS * CASTS) as f64, agrees)
}

pub fn run() -> Value {
    let [few, many] = [1_000, 10_000].map(measure);
    json!({
        "benchmark": "rewind",
        "cast_us_among_1000": few.0,
        "cast_us_among_10000": many.0,
        "ratio": many.0 / few.0,
        "tick_ms_among_1000": few.1,
        "tick_ms_among_10000": many.1,
        "share_hit": [few.2, many.2],
        "verified": few.3 && many.3,
    })
}
