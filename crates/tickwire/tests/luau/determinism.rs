//! What could differ between a server and a client is the same, or is reported.

use crate::kit::*;
use tickwire::replay::{Recorder, Recording};

fn predicted(before: &str, line: &str) -> String {
    format!(
        "{before}; game:predicted_system(function(step) for entity, mover in step:query(Mover) do\n{line}\nend end)"
    )
}

#[test]
fn state_outside_components_is_reported_with_its_line() {
    let cases = [
        ("local count = 0", "count += 1", "upvalue `count`"),
        ("local last", "last, mover.x = 1, 2", "upvalue `last`"),
        ("local seen = {}", "seen[entity] = true", "frozen"),
        ("local state = { inner = { list = {} } }", "table.insert(state.inner.list, 1)", "frozen"),
        ("local a = 1", "total = a", "`total` is a global"),
        ("local a = 1", "_G.total = a", "frozen"),
        ("local a = 1", "for _ in { [{}] = 1, [{}] = 2 } do end", "its order differs"),
        ("local a = 1", "setmetatable({}, { __mode = 'v' })", "weak tables"),
    ];
    for (before, line, cause) in cases {
        assert_has(&error_in_play(&predicted(before, line)), &["game.luau:2", cause]);
    }
    let counter = "local function counter() local n = 0 return function()\nn += 1 return n end end local next_number = counter()";
    assert_has(
        &error_in_play(&predicted(counter, "mover.x = next_number()")),
        &["game.luau:2", "upvalue `n`", "game.luau:3"],
    );
}

#[test]
fn what_lasts_for_one_call_is_not_state() {
    let line = "local sum, seen = 0, {} local function add(n) sum += n seen[n] = true end add(1) add(2) mover.x += sum";
    let report = play(game(&predicted("local unused", line)), 1.0);
    assert!(report.mistakes.is_empty() && report.converged, "{:?}", report.mistakes);
}

#[test]
fn state_that_only_running_twice_can_find_is_named_by_its_system() {
    let lines = predicted(
        "local bytes = buffer.create(8)",
        "mover.x = buffer.readf64(bytes, 0) + 1 buffer.writef64(bytes, 0, mover.x)",
    );
    let report = Arena::new(game(&lines)).check_determinism().run(1.0).unwrap();
    assert_has(&report.determinism.unwrap().fault.unwrap().to_string(), &["game.luau:1"]);
}

#[test]
fn random_numbers_are_predicted_among_other_players() {
    let lines = predicted("local unused", "mover.x += math.random() + math.random(1, 6)");
    let report = Arena::new(game(&lines)).bots(4).latency_ms(60).check_determinism().run(3.0).unwrap();
    assert!(report.figures.prediction.checks > 100 && report.figures.prediction.rollbacks == 0, "{report:?}");
    assert!(report.determinism.unwrap().fault.is_none());
}

#[test]
fn trigonometry_and_powers_are_libms() {
    let mut checks = String::new();
    for index in 1..200 {
        let x = f64::from(index) * 0.737;
        let results = [
            ("math.sin(x)", libm::sin(x)),
            ("math.cos(x)", libm::cos(x)),
            ("math.tan(x)", libm::tan(x)),
            ("math.exp(x)", libm::exp(x)),
            ("math.log(x)", libm::log(x)),
            ("math.atan2(x, 3)", libm::atan2(x, 3.0)),
            ("x ^ 1.37", libm::pow(x, 1.37)),
            ("(function() local y = x y ^= 1.37 return y end)()", libm::pow(x, 1.37)),
        ];
        for (expression, expected) in results {
            checks +=
                &format!("do local x = {x:?} assert({expression} == {expected:?}, '{expression}') end\n");
        }
    }
    game(&checks);
}

#[test]
fn the_samples_play_without_a_fault_and_replay_from_their_recordings_alone() {
    for sample in ["starter", "shooter", "maths", "playground"] {
        let game = luau::load(format!("{}/../../games/luau/{sample}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let mut playing = Arena::new(game).bots(3).latency_ms(50).check_determinism().start().unwrap();
        let file = Bytes::default();
        let recorder = Recorder::start(playing.server(), file.clone()).unwrap();
        playing.advance(4.0);
        recorder.finish(playing.server()).unwrap();
        let report = playing.finish();
        assert!(report.mistakes.is_empty() && report.converged, "{sample}: {:?}", report.mistakes);
        assert!(report.determinism.unwrap().fault.is_none() && report.figures.prediction.checks > 100);
        assert!(
            ["shooter", "playground"].contains(&sample) || report.figures.prediction.rollbacks == 0,
            "{sample}"
        );

        let bytes = file.to_vec();
        let recording = Recording::open(&*bytes).unwrap();
        let recorded = luau::from_recording(&recording).unwrap();
        let outcome = recording.replay(&recorded).unwrap().finish().unwrap();
        assert!(outcome.first_difference.is_none() && outcome.checks > 100, "{sample}");
    }
}
