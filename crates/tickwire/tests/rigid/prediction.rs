//! Which bodies a client predicts, and how well.

use crate::kit::*;
use tickwire::Room;
use tickwire::replay::{Recorder, Recording};

/// Stacks and loose crates for 40 m along x.
fn scatter(step: &ServerStep, kinds: Kinds) {
    for at in 0..12_u8 {
        let position = vec3(4.0 + f32::from(at) * 3.0, 0.5, f32::from(at % 3) * 0.5 - 0.5);
        for level in 0..=at % 3 {
            let turn = Quat::from_rotation_y(f32::from(at + level));
            step.spawn((RigidBody::new(kinds.crate_, position + Vec3::Y * f32::from(level)).turned(turn),));
        }
    }
}

/// Runs at the nearest crate, and now and then turns away or jumps.
fn barge(bot: &mut Bot) {
    let Some(own) = bot.mine::<RigidBody>().filter(|_| bot.every(0.7)) else { return };
    let crates: Vec<_> =
        bot.view().query::<&RigidBody>().without::<&Character>().iter().map(|it| it.position).collect();
    let Some(goal) = bot.random().pick(&crates).copied() else { return };
    let jump = bot.random().range(0..4) == 0;
    bot.set_input(Pad { jump, ..walking((goal - own.position).with_y(0.0).normalize_or_zero() * 6.0) });
}

fn crates() -> Game {
    let (physics, kinds) = yard();
    game(&physics, kinds).on_start(move |step| scatter(step, kinds)).bot(barge)
}

#[test]
fn a_player_alone_with_crates_has_no_rollback_on_a_clean_link() {
    for (latency_ms, seed) in [(0, 1), (30, 2), (75, 3), (150, 4)] {
        let arena = Arena::new(crates()).bots(1).latency_ms(latency_ms).seed(seed).check_determinism();
        let mut playing = arena.start().unwrap();
        playing.advance(20.0);
        let mut bodies = playing.server().world().query::<&RigidBody>();
        let scattered = bodies.iter().filter(|body| body.position.z.abs() > 1.0).count();
        drop(bodies);
        assert!(scattered > 4, "only {scattered} were moved");
        assert!(playing.client(0).stats().handovers > 10);
        let report = playing.finish();
        assert!(report.converged && report.prediction.rollbacks == 0, "{report}");
        assert!(report.determinism.is_some_and(|it| it.ticks_checked > 1_000 && it.fault.is_none()));
    }
}

#[test]
fn several_players_converge_on_a_bad_link_and_every_tick_is_repeatable() {
    let report = crate::driving::bad_link(crates()).bots(4).check_determinism().run(10.0).unwrap();
    assert!(report.converged && report.prediction.rollbacks > 0, "{report}");
    assert!(report.determinism.is_some_and(|it| it.ticks_checked > 500 && it.fault.is_none()));
}

#[test]
fn a_push_shows_before_the_server_has_heard_of_it() {
    let (physics, kinds) = yard();
    let mut playing = start_on(Arena::new(game(&physics, kinds)).latency_ms(200), 1);
    let id = playing.spawn((RigidBody::new(kinds.crate_, vec3(0.9, 0.5, 0.0)).asleep(),));
    playing.advance(1.0);
    playing.play(0, walking(Vec3::X * 5.0), 0.19);
    assert!(playing.shown::<RigidBody>(0, id).unwrap().position.x > 1.0);
    assert!(playing.body(id).is_asleep());
}

#[test]
fn a_body_that_rolls_away_is_handed_back_without_a_jump_or_a_step_backwards() {
    let (mut physics, kinds) = yard();
    let ball = physics.define(BodyDef::dynamic(Shape::Ball(0.5), 5.0).damping(0.0, 0.0));
    let mut playing = start_on(Arena::new(game(&physics, kinds)).latency_ms(100), 1);
    let id = playing.spawn((RigidBody::new(ball, vec3(-40.0, 0.5, 1.5)).moving(Vec3::X * 14.0),));
    playing.advance(1.5);
    let (mut path, mut leads) = (Vec::new(), Vec::new());
    for _ in 0..600 {
        path.extend(playing.gather(0, TICK, |client| shown::<RigidBody>(client, id).map(|it| it.position.x)));
        leads.push(path[path.len() - 1] - playing.body(id).position.x);
    }
    assert!(leads[0] < 0.0 && leads.iter().any(|lead| *lead > 0.5) && leads[599] < 0.0, "{leads:?}");
    let strides: Vec<_> = path.windows(2).map(|pair| (pair[1] - pair[0]) / (10.0 * TICK as f32)).collect();
    assert!(strides.iter().all(|stride| (0.4..4.0).contains(stride)), "{strides:?}");
    assert_eq!(playing.rollbacks(0), 0);
}

#[test]
fn a_body_that_a_player_may_not_see_is_not_sent_to_be_predicted() {
    let (physics, kinds) = yard();
    let mut playing = start(game(&physics, kinds), 1);
    let hidden = playing.spawn((RigidBody::new(kinds.crate_, vec3(1.5, 0.5, 0.0)), Room(7)));
    let opted_out = playing.spawn((RigidBody::new(kinds.crate_, vec3(-1.5, 0.5, 0.0)), Show::Interpolated));
    playing.advance(1.0);
    assert!(playing.client(0).entity(hidden).is_none() && playing.client(0).entity(opted_out).is_some());
    assert_eq!(playing.client(0).stats().handovers, 0);
}

#[test]
fn a_recording_replays_to_the_same_world() {
    let mut playing = crate::driving::bad_link(crates()).bots(3).start().unwrap();
    let (file, writer) = Log::pair();
    let recorder = Recorder::start(playing.server(), writer).unwrap();
    playing.advance(5.0);
    recorder.finish(playing.server()).unwrap();
    let file = file.take();
    let outcome = Recording::open(&file[..]).unwrap().replay(&crates()).unwrap().finish().unwrap();
    assert_eq!(outcome.world_digest, playing.finish().world_digest);
}
