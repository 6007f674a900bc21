//! Walking: steps, slopes, platforms, pushing and crouching.

use crate::kit::*;

fn among(solids: impl IntoIterator<Item = Solid>) -> Match {
    let (physics, kinds) = yard_on(solids.into_iter().chain([floor(100.0)]).collect::<Geometry>());
    start(game(&physics, kinds), 1)
}

#[test]
fn a_step_is_climbed_up_to_the_set_height_and_no_higher() {
    for (height, climbs) in [(0.12, true), (0.35, true), (0.37, false), (0.5, false), (0.69, false)] {
        for heading in [Vec3::X, vec3(0.8, 0.0, 0.6)] {
            let mut playing = among([block(vec3(10.0, height, 50.0), Vec3::X * 12.0)]);
            playing.play(0, walking(heading * 4.0), 2.0);
            let (body, character) = playing.walker(0);
            assert!(character.grounded);
            assert_eq!(body.position.x > 3.0, climbs, "{height}: {body:?}");
            assert!(
                (body.position.y - if climbs { height } else { 0.0 }).abs() < 0.002,
                "{height}: {body:?}"
            );
            assert_eq!(playing.rollbacks(0), 0);
        }
    }
}

#[test]
fn stairs_are_walked_up_and_down_without_leaving_the_ground() {
    let stair = |at: u8| block(vec3(10.0, 0.2 * f32::from(at), 2.0), Vec3::X * (12.0 + 0.3 * f32::from(at)));
    let mut playing = among((1..=10).map(stair));
    let id = playing.character(0);
    for (speed, height) in [(5.0, 2.0), (-5.0, 0.0)] {
        playing.client(0).set_input(walking(Vec3::X * speed));
        let frames = playing.gather(0, 2.0, |client| shown::<Character>(client, id));
        assert!(frames.iter().all(|character| character.grounded));
        assert!((playing.walker(0).0.position.y - height).abs() < 0.002);
    }
}

#[test]
fn a_slope_is_climbed_up_to_the_set_angle_and_a_steeper_one_is_slid_down() {
    for (degrees, climbs) in [(20.0_f32, true), (39.0, true), (42.0, false), (60.0, false)] {
        let tilt = Quat::from_rotation_z(degrees.to_radians());
        let ramp = block(vec3(20.0, 1.0, 5.0), Vec3::X * 2.0 + tilt * -Vec3::Y).turned(tilt);
        let mut playing = among([ramp]);
        playing.play(0, walking(Vec3::X * 3.0), 2.0);
        playing.play(0, Pad::default(), 0.5);
        let (body, character) = playing.walker(0);
        let surface = ((body.position.x - 2.0) * degrees.to_radians().tan()).max(0.0);
        assert_eq!(body.position.x > 5.0, climbs, "{degrees}: {body:?}");
        assert!(character.grounded && (body.position.y - surface).abs() < 0.01, "{degrees}: {body:?}");

        playing.put(0, Vec3::X * 2.0 + tilt * Vec3::X * 4.0 + Vec3::Y * 0.5);
        playing.advance(2.0);
        assert_eq!(playing.walker(0).0.position.y > 1.0, climbs, "{degrees}");
    }
}

#[test]
fn a_wall_is_slid_along_and_stops_any_speed() {
    for speed in [4.0, 300.0] {
        let mut playing = among([block(vec3(0.05, 3.0, 100.0), Vec3::X * 2.0)]);
        playing.play(0, walking(vec3(speed, 0.0, 3.0)), 2.0);
        let body = playing.walker(0).0;
        assert!((body.position.x - 1.59).abs() < 0.01, "{body:?}");
        assert!((body.velocity.z - 3.0).abs() < 0.1 + speed / 1_000.0, "{body:?}");
    }
}

#[test]
fn a_floor_two_kilometres_wide_holds_as_well_as_one_of_twenty_metres() {
    for half in [10.0, 1_000.0] {
        let corners =
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, z)| vec3(x, 0.0, z) * half);
        for level in [floor(half).into(), Part::mesh(corners.into(), vec![[0, 1, 2], [0, 2, 3]]).unwrap()] {
            for from in [vec3(-3.0, 0.0, -3.0), vec3(half - 9.0, 0.0, 1.0 - half)] {
                let (physics, kinds) = yard_on(level.clone());
                let mut playing = start(game(&physics, kinds), 1);
                let id = playing.character(0);
                playing.put(0, from);
                playing.client(0).set_input(walking(vec3(3.0, 0.0, 3.0)));
                let frames = playing.gather(0, 2.0, |client| {
                    shown::<RigidBody>(client, id).zip(shown::<Character>(client, id))
                });
                assert!(
                    frames
                        .iter()
                        .all(|(body, character)| character.grounded && body.position.y.abs() < 0.001)
                );
                playing.play(0, Pad::default(), 0.5);
                assert_near(playing.walker(0).0.position, from + vec3(6.0, 0.0, 6.0), 0.15);
            }
        }
    }
}

#[test]
fn a_lift_a_platform_and_a_turntable_carry_their_rider_with_no_rollback() {
    let centre = vec3(20.0, 5.0, 0.0);
    for (span, turning) in [(Vec3::Y * 3.0, 0.0), (Vec3::X * 5.0, 0.0), (vec3(2.0, 2.0, 0.0), 1.0)] {
        let (physics, kinds) = yard();
        let mut playing = start(game(&physics, kinds), 1);
        let platform =
            playing.spawn((RigidBody::new(kinds.platform, centre), Track { centre, span, turning }));
        playing.advance(0.1);
        let above = playing.body(platform).position + vec3(0.7, 0.05, 0.0);
        playing.put(0, above);
        playing.advance(1.0);
        let on_board = |playing: &mut Match| {
            let platform = playing.body(platform);
            platform.rotation.inverse() * (playing.walker(0).0.position - platform.position)
        };
        let (before, rollbacks) = (on_board(&mut playing), playing.rollbacks(0));
        playing.advance(8.0);
        assert_eq!(playing.walker(0).1.ground, Some(platform));
        assert_near(on_board(&mut playing), before.with_y(0.0), 0.01);
        playing.play(0, Pad { jump: true, ..Pad::default() }, 0.4);
        assert!(!playing.walker(0).1.grounded);
        playing.advance(2.0);
        assert_eq!(playing.rollbacks(0), rollbacks);
    }
}

#[test]
fn another_player_on_a_predicted_lift_is_drawn_on_its_floor() {
    let (physics, kinds) = yard();
    let mut playing = start(game(&physics, kinds), 2);
    let centre = vec3(20.0, 5.0, 0.0);
    let lift = playing
        .spawn((RigidBody::new(kinds.platform, centre), Track { centre, span: Vec3::Y * 3.0, turning: 0.0 }));
    playing.put(0, centre + vec3(1.0, 3.0, 0.0));
    playing.put(1, centre + vec3(-1.0, 3.0, 0.0));
    playing.advance(2.0);
    let other = playing.character(1);
    let gaps = playing.gather(0, 6.0, |client| {
        Some(shown::<RigidBody>(client, other)?.position.y - shown::<RigidBody>(client, lift)?.position.y)
    });
    assert!(gaps.len() > 300 && gaps.iter().all(|gap| gap.abs() < 0.01), "{gaps:?}");
}

#[test]
fn a_light_crate_is_pushed_and_a_heavy_one_is_not() {
    for (mass, moves) in [(20.0, true), (1_000.0, false)] {
        let (mut physics, kinds) = yard();
        let kind = physics.define(BodyDef::dynamic(Shape::Cuboid(vec3(0.8, 0.5, 0.8)), mass));
        let mut playing = start(game(&physics, kinds), 1);
        let id = playing.spawn((RigidBody::new(kind, vec3(2.0, 0.5, 0.0)),));
        playing.play(0, walking(Vec3::X * 3.0), 2.5);
        let position = playing.body(id).position;
        assert!(if moves { position.x > 7.0 } else { position.x < 2.1 }, "{position}");
        assert!(playing.walker(0).0.position.x < position.x - 1.1);
    }
}

#[test]
fn it_crouches_under_a_beam_and_stands_only_when_it_has_room() {
    let mut playing = among([block(vec3(2.0, 0.5, 5.0), vec3(4.0, 1.8, 0.0))]);
    playing.play(0, walking(Vec3::X * 2.0), 1.5);
    assert!(playing.walker(0).0.position.x < 1.8);
    playing.play(0, Pad { crouch: true, ..walking(Vec3::X * 2.0) }, 1.0);
    playing.play(0, walking(Vec3::X * 2.0), 0.5);
    let (body, character) = playing.walker(0);
    assert!(character.crouching && body.position.x > 4.0, "{body:?}");
    playing.advance(1.5);
    assert!(!playing.walker(0).1.crouching);
    assert_eq!(playing.rollbacks(0), 0);
}

#[test]
fn a_jump_lands_on_a_crate_which_it_then_knows_as_its_ground() {
    let (physics, kinds) = yard();
    let mut playing = start(game(&physics, kinds), 1);
    let id = playing.spawn((RigidBody::new(kinds.crate_, vec3(1.5, 0.5, 0.0)),));
    playing.play(0, Pad { jump: true, ..walking(Vec3::X * 2.0) }, 0.7);
    playing.play(0, Pad::default(), 1.5);
    let (body, character) = playing.walker(0);
    assert_eq!(character.ground, Some(id));
    assert!((body.position.y - 1.0).abs() < 0.02);
}

#[test]
fn a_moving_wall_shoves_it_aside() {
    let (mut physics, kinds) = yard();
    let door = physics.define(BodyDef::kinematic(Shape::Cuboid(vec3(0.1, 2.0, 2.0))));
    let mut playing = start(game(&physics, kinds), 1);
    let door = playing.spawn((RigidBody::new(door, -Vec3::X * 3.0).moving(Vec3::X * 2.0),));
    playing.advance(3.0);
    assert_near(playing.walker(0).0.position, playing.body(door).position + Vec3::X * 0.455, 0.02);
    assert_eq!(playing.rollbacks(0), 0);
}

#[test]
fn a_fixed_body_that_is_given_a_velocity_carries_nobody() {
    let (physics, kinds) = yard();
    let mut playing = start(game(&physics, kinds), 1);
    let id = playing.character(0);
    playing.spawn((RigidBody::new(kinds.wall, Vec3::Y * -1.0).moving(Vec3::Y * 30.0),));
    playing.edit(id, |body: &mut RigidBody| body.teleport(Vec3::Y * 1.2));
    playing.advance(1.0);
    let (body, character) = playing.walker(0);
    assert!(character.grounded && (body.position.y - 1.0).abs() < 0.01, "{body:?}");
}

#[test]
fn a_character_of_no_characters_kind_is_a_mistake() {
    let (physics, kinds) = yard();
    let mut playing = start(game(&physics, kinds), 0);
    playing.spawn((RigidBody::default(), Character::default()));
    playing.advance(0.1);
    assert!(playing.finish().mistakes[0].contains("set its `kind`"));
}
