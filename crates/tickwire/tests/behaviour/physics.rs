//! The simple physics, on both sides.

use crate::kit::*;

mod flat {
    use super::*;
    use tickwire::d2::{Body, Character, Collider, Collision, Physics, PhysicsDeclarations, Shape};

    /// A floor along y = 0 and a thin wall along x = 10. A player walks at 6 m/s, and fire jumps.
    fn platformer(gravity: f32) -> (Match, Log<Collision>, Physics) {
        let level = [
            Shape::Cuboid(vec2(100.0, 1.0)).at(-Vec2::Y),
            Shape::Cuboid(vec2(0.01, 50.0)).at(Vec2::X * 10.0),
        ];
        let (physics, (log, writer)) =
            (Physics::new(Vec2::Y * -gravity, level.into_iter().collect()), Log::pair());
        let (stepped, capsule) =
            (physics.clone(), Collider::new(Shape::Capsule { half_height: 0.5, radius: 0.5 }));
        let game = Game::new("flat")
            .bodies()
            .input::<Pad>()
            .player(move |_| (Body::at(Vec2::Y * 2.0), capsule, Character::default()));
        let game = game.predicted_system(move |step| {
            for (character, pad) in &mut step.query::<(&mut Character, &Pad)>() {
                (character.walk, character.jump) = (pad.direction * 6.0, if pad.fire { 8.0 } else { 0.0 });
            }
            writer.extend(stepped.step(step));
        });
        (start(game, 1), log, physics)
    }

    fn ball(position: Vec2, velocity: Vec2, bounce: f32) -> (Body, Collider) {
        (Body { velocity, ..Body::at(position) }, Collider { bounce, ..Collider::new(Shape::Ball(0.5)) })
    }

    fn path(playing: &mut Match, input: Pad, seconds: f64) -> Vec<Vec2> {
        playing.client(0).set_input(input);
        playing.gather(0, seconds, |client| client.mine::<Body>().map(|body| body.position))
    }

    #[test]
    fn a_character_lands_walks_stops_at_a_wall_and_jumps_only_from_the_ground() {
        let (mut playing, ..) = platformer(20.0);
        let walked = path(&mut playing, RIGHT, 2.0);
        assert!(
            walked.iter().all(|at| (at.y - 1.0).abs() < 0.01) && (walked[60].x - 6.0).abs() < 0.15,
            "{walked:?}"
        );
        assert!(
            (walked[119].x - 9.49).abs() < 0.01 && playing.client(0).mine::<Character>().unwrap().grounded
        );
        let jumps =
            [0.3, 1.0].map(|seconds| path(&mut playing, Pad { fire: true, ..RIGHT }, seconds)).concat();
        let peak = jumps.iter().map(|at| at.y).fold(0.0, f32::max);
        assert!((2.55..2.75).contains(&peak) && (jumps.last().unwrap().y - 1.0).abs() < 0.01, "{peak}");
        assert_eq!(playing.client(0).stats().rollbacks, 0);
    }

    #[test]
    fn a_character_climbs_a_gentle_slope_and_not_a_steep_one() {
        for (angle, climbs) in [(0.4, true), (1.1, false)] {
            let (mut playing, ..) = platformer(20.0);
            playing.spawn((Shape::Cuboid(vec2(6.0, 0.1)).at(Vec2::X * 3.0).turned(angle),));
            playing.advance(0.5);
            let walked = path(&mut playing, RIGHT, 1.2);
            assert_eq!(walked.iter().any(|at| at.y > 1.5), climbs, "{walked:?}");
            assert_eq!(playing.client(0).stats().rollbacks, 0);
        }
    }

    #[test]
    fn a_ball_bounces_lower_each_time_comes_to_rest_and_reports_it() {
        let (mut playing, log, _) = platformer(10.0);
        let id = playing.spawn(ball(vec2(-20.0, 5.5), Vec2::ZERO, 0.5));
        log.take();
        playing.advance(6.0);
        let impacts: Vec<_> = log
            .take()
            .iter()
            .filter(|it| it.speed > 2.0 && it.normal.y > 0.99)
            .map(|it| it.speed.round())
            .collect();
        assert_eq!(impacts[..2], [10.0, 5.0]);
        let body = playing.truth::<Body>(id).unwrap();
        assert!((body.position.y - 0.5).abs() < 0.01 && body.velocity.length() < 1e-3, "{body:?}");
    }

    #[test]
    fn bodies_trade_momentum_never_tunnel_and_set_off_sensors() {
        let (mut playing, log, _) = platformer(0.0);
        let [cue, struck] = [(-30.0, 5.0), (-27.0, 0.0)]
            .map(|(x, speed)| playing.spawn(ball(vec2(x, 5.0), Vec2::X * speed, 1.0)));
        let bullet = playing.spawn(ball(vec2(0.0, 20.0), Vec2::X * 5_000.0, 0.0));
        playing.spawn((
            Body::at(vec2(-25.0, 5.0)),
            Collider { sensor: true, ..Collider::new(Shape::Ball(0.2)) },
        ));
        playing.spawn(ball(Vec2::NAN, Vec2::INFINITY, 0.0));
        playing.advance(1.5);
        let [cue, after, bullet] = [cue, struck, bullet].map(|id| playing.truth::<Body>(id).unwrap());
        assert!(
            cue.velocity.length() < 1e-3 && (after.velocity.x - 5.0).abs() < 1e-3 && bullet.position.x < 9.5
        );
        assert!(log.take().iter().any(|it| it.other == Some(struck) && it.speed == 0.0));
    }

    #[test]
    fn casts_meet_the_level_and_nearby_bodies() {
        let (mut playing, _, physics) = platformer(0.0);
        let id = playing.spawn(ball(vec2(5.0, 9.0), Vec2::ZERO, 0.0));
        let scenery = playing.server().run(|step| physics.scenery(step));
        let met = [
            scenery.ray(Vec2::Y * 9.0, Vec2::X, 50.0, |_| true),
            scenery.ray(Vec2::Y * 9.0, Vec2::X, 50.0, |other| other != id),
            scenery.sweep(Shape::Ball(1.0).at(Vec2::Y * 9.0), Vec2::X, 50.0, |_| true),
        ];
        assert_eq!(
            met.map(|met| met.map(|(what, at)| (what, (at.distance * 10.0).round()))),
            [Some((Some(id), 45.0)), Some((None, 100.0)), Some((Some(id), 35.0))]
        );
        assert_eq!(scenery.overlapping(Shape::Ball(1.0).at(vec2(4.0, 9.0))), [Some(id)]);
    }
}

#[test]
fn in_three_dimensions_a_character_slides_along_a_wall_and_jumps_with_no_rollback() {
    use tickwire::d3::{Body, Character, Collider, Physics, PhysicsDeclarations, Shape};
    let level = [
        Shape::Cuboid(vec3(100.0, 1.0, 100.0)).at(-Vec3::Y),
        Shape::Cuboid(vec3(0.5, 9.0, 100.0)).at(Vec3::X * 3.0),
    ];
    let (physics, capsule) = (
        Physics::new(Vec3::Y * -20.0, level.into_iter().collect()),
        Shape::Capsule { half_height: 0.5, radius: 0.5 },
    );
    let game = Game::new("solid")
        .bodies()
        .input::<Pad>()
        .player(move |_| (Body::at(Vec3::Y * 2.0), Collider::new(capsule), Character::default()));
    let game = game.predicted_system(move |step| {
        for (character, pad) in &mut step.query::<(&mut Character, &Pad)>() {
            (character.walk, character.jump) =
                (vec3(pad.direction.x, 0.0, pad.direction.y) * 4.0, if pad.fire { 8.0 } else { 0.0 });
        }
        physics.step(step);
    });
    let mut playing = start(game, 1);
    playing.client(0).set_input(Pad { direction: Vec2::ONE, fire: true });
    let path = playing.gather(0, 5.0, |client| client.mine::<Body>().map(|body| body.position));
    assert!(
        path.last().unwrap().abs_diff_eq(vec3(2.0, 1.0, 19.9), 0.2) && path.iter().any(|at| at.y > 2.5),
        "{:?}",
        path.last()
    );
    assert_eq!(playing.client(0).stats().rollbacks, 0);
}

#[test]
fn what_could_cross_a_catch_unwind_in_the_first_release_still_can() {
    fn crosses<T: std::panic::UnwindSafe + std::panic::RefUnwindSafe + Send + Sync>() {}
    use tickwire::{d2, d3, net};
    crosses::<(d2::Targets<Mover>, d2::Attack<Mover>, d2::Movement<Mover>, d2::Hitbox, d2::Level)>();
    crosses::<(d3::Targets<Mover>, d3::Attack<Mover>, d3::Movement<Mover>, d3::Hitbox, d3::Level)>();
    crosses::<(net::WebOptions, net::ListenOptions)>();
}
