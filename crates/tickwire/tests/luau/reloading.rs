//! New rules in a running match.

use crate::kit::*;
use tickwire::replay::{Recorder, Recording};

fn moving_by(step: f64) -> Game {
    game(&format!(
        "game:predicted_system(function(step) for _, mover in step:query(Mover) do mover.x += {step} end end)"
    ))
}

#[test]
fn both_sides_change_rules_on_one_tick_and_a_recording_follows() {
    let mut playing = Arena::new(moving_by(1.0)).bots(2).latency_ms(60).start().unwrap();
    let file = Bytes::default();
    let recorder = Recorder::start(playing.server(), file.clone()).unwrap();
    playing.advance(2.0);
    let before = server_x(&mut playing);
    let now = playing.server().current_tick();
    let from = playing.server().reload(&moving_by(1_000.0)).unwrap();
    assert!(from.0 - now.0 <= 30);
    playing.advance(1.0);
    let last = playing.server().current_tick();
    let expected = before + (from.0 - now.0 - 1) as f64 + (last.0 - from.0 + 1) as f64 * 1_000.0;
    assert_eq!(server_x(&mut playing), expected);

    playing.add_bot();
    playing.advance(1.0);
    recorder.finish(playing.server()).unwrap();
    let report = playing.finish();
    assert!(report.converged && report.figures.prediction.rollbacks == 0, "{report:?}");
    assert!(report.per_bot[2].figures.prediction.checks > 5);

    let bytes = file.to_vec();
    let recording = Recording::open(&*bytes).unwrap();
    let recorded = luau::from_recording(&recording).unwrap();
    let outcome = recording.replay(&recorded).unwrap().finish().unwrap();
    assert!(outcome.first_difference.is_none() && outcome.ticks > 200);
}

#[test]
fn saves_in_quick_succession_end_with_the_last_on_a_bad_link() {
    let mut playing = Arena::new(moving_by(1.0)).bots(2).latency_ms(150).loss_ppm(100_000).start().unwrap();
    playing.advance(2.0);
    for step in [2.0, 1.0, 3.0, 1.0, 4.0] {
        playing.server().reload(&moving_by(step)).unwrap();
        playing.add_bot();
        playing.advance(0.17);
    }
    playing.advance(5.0);
    let rollbacks =
        |playing: &mut Match| (0..7).map(|bot| playing.client(bot).stats().rollbacks).sum::<u64>();
    let settled = rollbacks(&mut playing);
    playing.advance(2.0);
    assert_eq!(rollbacks(&mut playing), settled);
    assert!(playing.finish().converged);
}

#[test]
fn a_resource_outlasts_a_reload() {
    let counting = |by: u32| {
        game(&format!(
            "local Count = game:resource('Count', function() return {{ ticks = 0 }} end)
            game:server_system(function(step)
                step:resource(Count).ticks += {by}
                for _, mover in step:query(Mover) do mover.x = step:resource(Count).ticks end
            end)"
        ))
    };
    let mut playing = Arena::new(counting(1)).start().unwrap();
    playing.advance(2.0);
    playing.server().reload(&counting(0)).unwrap();
    playing.advance(2.0);
    assert!((120.0..150.0).contains(&server_x(&mut playing)));
}

#[test]
fn another_schema_or_tick_rate_is_refused_and_changes_nothing() {
    let mut playing = Arena::new(moving_by(1.0)).start().unwrap();
    playing.advance(1.0);
    for lines in [
        "game:component('Extra', {})",
        "game:nearby(Mover)",
        "game:configure({ world = { tick_rate = 20 } })",
    ] {
        assert_has(&playing.server().reload(&game(lines)).unwrap_err().to_string(), &["types or settings"]);
    }
    assert!(playing.server().reload(&Game::new("test")).is_err());
    let before = server_x(&mut playing);
    playing.advance(1.0);
    assert!(server_x(&mut playing) > before + 50.0);
}
