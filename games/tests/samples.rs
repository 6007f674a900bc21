//! What each sample must show in the arena.

use tickwire::arena::Report;
use tickwire::d2::Body;
use tickwire::prelude::*;
use tickwire_games::{brawl, crowd, cubes, pong, shooter, starter};

fn rough(game: Game) -> Arena {
    Arena::new(game).latency_ms(75).jitter_ms(20).loss_ppm(50_000)
}

fn awful(game: Game) -> Arena {
    Arena::new(game).latency_ms(100).jitter_ms(30).loss_ppm(100_000).duplicate_ppm(20_000)
}

#[track_caller]
fn play(arena: Arena, bots: usize, seconds: f64) -> Report {
    let report = arena.bots(bots).run(seconds).unwrap();
    assert!(report.converged, "{report}");
    report
}

fn percent(part: u64, whole: u64) -> f64 {
    part as f64 * 100.0 / whole as f64
}

#[test]
fn starter_and_crowd_converge_on_a_perfect_link_and_an_awful_one() {
    for game in [starter::game(), crowd::game()] {
        play(Arena::new(game.clone()), 4, 3.0);
        play(awful(game), 4, 5.0);
    }
}

#[test]
fn the_same_arguments_give_the_same_digest_and_another_seed_another() {
    for game in tickwire_games::all() {
        let [first, again, other] = [1, 1, 2].map(|seed| play(awful(game.clone()).seed(seed), 2, 1.5));
        assert_eq!(
            (&first.digest, &first.world_digest),
            (&again.digest, &again.world_digest),
            "{}",
            game.name()
        );
        assert_ne!(first.digest, other.digest);
    }
}

#[test]
fn starter_has_no_rollback_and_no_late_input_on_a_lossless_link() {
    for latency_ms in [0, 50] {
        let report = play(Arena::new(starter::game()).latency_ms(latency_ms), 16, 20.0);
        assert!(report.prediction.checks > 6_000 && report.interpolation.delay_ms <= 70.0, "{report}");
        assert_eq!(
            (report.prediction.rollbacks, report.inputs.late, report.interpolation.starved),
            (0, 0, 0)
        );
    }
}

#[test]
fn starter_feels_local_on_a_rough_link() {
    for seed in 1..=4 {
        let report = play(rough(starter::game()).seed(seed), 8, 20.0);
        let (inputs, prediction, shown) = (&report.inputs, &report.prediction, &report.interpolation);
        let shares = [
            percent(inputs.late, inputs.sent),
            percent(prediction.rollbacks, prediction.checks),
            percent(shown.starved, shown.samples),
        ];
        assert!(shares.iter().all(|share| *share < 1.0) && shown.delay_ms <= 150.0, "{report}");
    }
}

#[test]
fn crowd_stays_within_a_tight_budget() {
    let game = crowd::game().configure(|settings| settings.replication.bytes_per_second = 2_000);
    let report = play(rough(game), 16, 6.0);
    assert!(report.per_bot.iter().all(|bot| bot.figures.bytes_per_client_per_second <= 2_000.0), "{report}");
}

#[test]
fn a_lone_shooter_slides_along_walls_with_no_rollback() {
    let mut playing = Arena::new(shooter::game()).latency_ms(100).start().unwrap();
    let mut frames_at_a_wall = 0;
    playing.watch(120.0, |_, client| {
        let at = client.mine::<Body>().unwrap_or_default().position;
        frames_at_a_wall += u32::from(
            Vec2::AXES.iter().any(|axis| !shooter::LEVEL.is_clear(at - axis * 0.6, at + axis * 0.6)),
        );
    });
    let report = playing.finish();
    assert!(frames_at_a_wall > 200 && report.prediction.rollbacks == 0, "{frames_at_a_wall} {report}");
}

#[test]
fn the_server_agrees_with_every_shot_on_a_lossless_link() {
    for latency_ms in [0, 50, 150] {
        let report = play(Arena::new(shooter::game()).latency_ms(latency_ms), 16, 30.0);
        let shots = &report.shots;
        assert!(shots.fired > 2_000 && shots.agreed == shots.fired, "{report}");
        assert!((30.0..80.0).contains(&percent(shots.seen_hits, shots.fired)), "{report}");
        assert!(percent(shots.mispredicted, shots.fired + shots.mispredicted) < 2.0, "{report}");
    }
}

#[test]
fn shots_effects_and_shadows_hold_up_on_a_rough_link() {
    let report = play(rough(shooter::game()), 16, 30.0);
    let (shots, shadows) = (&report.shots, &report.shadows);
    assert!(
        percent(shots.agreed, shots.fired) >= 99.0 && percent(shadows.matched, shadows.spawned) >= 95.0,
        "{report}"
    );
    assert!(report.effects.delivered > 2_000 && report.effects.duplicated == 0, "{report}");
    assert_eq!(shadows.matched + shadows.expired, shadows.spawned);
}

#[test]
fn shots_hold_up_under_a_tight_budget_on_a_rough_link() {
    let game = shooter::game().configure(|settings| settings.replication.bytes_per_second = 1_200);
    let report = play(rough(game), 16, 30.0);
    assert!(percent(report.shots.confirmed, report.shots.total) >= 99.0, "{report}");
}

#[test]
fn agreement_collapses_with_the_rewind_off() {
    let game = shooter::game().configure(|settings| settings.rewind.history_ms = 0);
    let report = play(Arena::new(game).latency_ms(150), 8, 10.0);
    assert!(percent(report.shots.agreed, report.shots.fired) < 65.0, "{report}");
}

#[test]
fn every_line_of_chat_arrives_at_a_fifth_lost() {
    let report = play(awful(shooter::game()).loss_ppm(200_000), 8, 15.0);
    assert!(report.messages.sent > 300 && report.messages.delivered == report.messages.sent, "{report}");
}

#[test]
fn bending_cuts_the_jump_of_a_corrected_ball_to_under_a_quarter() {
    let largest_jump = |others_ms| {
        let game = pong::game().configure(|settings| settings.bending.others_ms = others_ms);
        let mut playing = Arena::new(game).latency_ms(75).bots(0).start().unwrap();
        playing.add_player();
        playing.advance(1.5);
        let mut balls =
            playing.server().world_mut().query_mut::<&mut Body>().with::<&pong::Ball>().into_iter();
        *balls.next().unwrap() = Body { velocity: Vec2::X * 4.0, ..Body::default() };
        playing.advance(1.0);
        playing
            .server()
            .world_mut()
            .query_mut::<&mut Body>()
            .with::<&pong::Ball>()
            .into_iter()
            .for_each(|ball| ball.position.y += 3.0);
        let mut path = Vec::new();
        playing.watch(1.0, |_, client| {
            path.extend(client.view().query::<&Body>().with::<&pong::Ball>().iter().map(|ball| ball.position))
        });
        path.windows(2).map(|pair| pair[0].distance(pair[1])).fold(0.0, f32::max)
    };
    let (bent, snapped) = (largest_jump(pong::game().settings().bending.others_ms), largest_jump(0));
    assert!(snapped > 2.9 && bent < snapped / 4.0, "{bent} against {snapped}");
}

#[test]
fn pong_bots_keep_rallies_going() {
    let report = play(rough(pong::game()), 2, 30.0);
    assert!(report.effects.delivered > 30 && report.effects.duplicated == 0, "{report}");
}

#[test]
fn no_honest_claim_in_a_brawl_is_rejected() {
    let game = brawl::game().after_step(|step| {
        let brawl::Refusals { moves, hits } = &*step.resource();
        assert!(moves.is_empty() && hits.is_empty(), "{moves:?} {hits:?}");
    });
    let report = play(rough(game), 8, 60.0);
    assert!(
        report.claims.made > 20_000 && report.claims.rejected == 0 && report.prediction.rollbacks > 10,
        "{report}"
    );
}

#[test]
fn cubes_are_hit_where_they_were_seen() {
    let report = play(Arena::new(cubes::game()).latency_ms(50), 4, 6.0);
    assert!(
        report.entities > 880 && report.shots.seen_hits > 15 && report.shots.agreed == report.shots.fired,
        "{report}"
    );
}

#[test]
fn a_shot_that_the_server_will_not_rewind_for_is_disputed_with_both_receipts() {
    let game = shooter::game().configure(|settings| settings.rewind.allowance_ms = 0);
    let report = rough(game).bots(4).explain().run(6.0).unwrap();
    let disputes = &report.explanation.as_ref().unwrap().disputes;
    assert!(
        !disputes.is_empty() && disputes.len() as u64 == (report.shots.fired - report.shots.agreed).min(50),
        "{report}"
    );
    for tickwire::arena::Dispute { client, server, .. } in disputes {
        assert!(
            client.outcome != server.outcome && !client.tested.is_empty() && server.used > server.claimed
        );
    }
}

#[test]
fn an_entering_entity_does_not_repeat_what_its_kind_shares() {
    let down = play(awful(shooter::game()).explain(), 8, 30.0).explanation.unwrap().profile.down;
    let colliders = down.iter().filter(|share| share.name == "Collider").map(|share| share.bits).sum();
    let share = percent(colliders, down.iter().map(|share| share.bits).sum());
    // Repeating it would take 15%. What is left is mostly the two bits that say that it has not changed.
    assert!(colliders > 0 && share < 7.0, "{share:.1}%");
}
