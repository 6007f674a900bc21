//! The same code in two dimensions.

use crate::driving::{Driving, start};
use tickwire::d2::Shape;
use tickwire::d2::rigid::*;
use tickwire::prelude::*;

#[derive(Wire, Clone, Default)]
struct Run(f32);

#[test]
fn a_runner_climbs_a_hill_topples_a_plank_and_swings_a_flap_with_no_rollback() {
    let mut heights = [1.0; 60];
    heights[..7].copy_from_slice(&[0.0, 0.0, 0.0, 0.0, 0.25, 0.5, 0.75]);
    let mut physics = Physics::new(Vec2::Y * -9.8);
    physics.add_level("hill", Part::height_field(&heights, 1.0).unwrap());
    let runner = physics.define(BodyDef::character(0.3, 1.6));
    let plank = physics.define(BodyDef::dynamic(Shape::Cuboid(vec2(0.1, 0.8)), 4.0));
    let wedge = physics.define(BodyDef::dynamic(Part::hull(&[Vec2::ZERO, Vec2::X, Vec2::ONE]).unwrap(), 4.0));
    let game = Game::new("flat").rigid_bodies(&physics).input::<Run>();
    let game = game.player(move |_| (RigidBody::new(runner, Vec2::X), Character::default()));
    let mut playing = start(
        game.predicted_system(move |step| {
            for (run, character) in &mut step.query::<(&Run, &mut Character)>() {
                character.walk = Vec2::X * run.0;
            }
            physics.step(step);
        }),
        1,
    );
    let hinge = Joint::new(JointKind::Hinge, Vec2::Y * 0.8, None, vec2(10.0, 3.6));
    let flap = playing.spawn((RigidBody::new(plank, vec2(10.0, 2.8)), hinge));
    let standing = playing.spawn((RigidBody::new(plank, vec2(16.0, 1.8)),));
    let wedge = playing.spawn((RigidBody::new(wedge, vec2(50.0, 3.0)),));
    playing.client(0).set_input(Run(4.0));
    playing.advance(7.0);

    let own = playing.character(0);
    let [own, flap, standing, wedge] =
        [own, flap, standing, wedge].map(|id| playing.truth::<RigidBody>(id).unwrap());
    assert!(own.position.x > 22.0 && own.position.y > 0.99, "{own:?}");
    assert!(flap.spin != 0.0 && (flap.position.distance(vec2(10.0, 3.6)) - 0.8).abs() < 0.01, "{flap:?}");
    assert!(standing.position.x > 16.5, "{standing:?}");
    assert!(wedge.is_asleep() && (wedge.position.y - 1.0).abs() < 0.02, "{wedge:?}");
    assert_eq!(playing.client(0).stats().rollbacks, 0);
}

#[test]
fn a_hull_with_no_area_is_refused() {
    for points in [
        &[][..],
        &[Vec2::ONE; 5],
        &[Vec2::ZERO, Vec2::ONE, Vec2::ONE * 2.0],
        &[Vec2::ZERO, Vec2::X, Vec2::NAN],
    ] {
        assert!(Part::hull(points).is_err(), "{points:?}");
    }
}
