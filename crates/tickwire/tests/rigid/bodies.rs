//! Bodies on the server: shapes, sleep, layers, sensors, joints and speed.

use crate::kit::*;
use proptest::prelude::*;

#[test]
fn every_form_of_body_comes_to_rest_on_every_form_of_level_and_sleeps() {
    let quad =
        [vec3(-20.0, 0.0, -20.0), vec3(20.0, 0.0, -20.0), vec3(20.0, 0.0, 20.0), vec3(-20.0, 0.0, 20.0)];
    let field = Part::height_field(&[0.0; 41 * 41], 41, 1.0).unwrap().moved(quad[0], Quat::IDENTITY);
    let mesh = Part::mesh(quad.into(), vec![[0, 1, 2], [0, 2, 3]]).unwrap();
    for level in [floor(20.0).into(), floor(1_000.0).into(), mesh, field] {
        let (mut physics, kinds) = yard_on(level);
        let pyramid = [vec3(-1.0, -0.5, -1.0), vec3(1.0, -0.5, -1.0), vec3(0.0, -0.5, 1.0), Vec3::Y * 0.5];
        let table = [block(vec3(0.1, 0.5, 0.5), Vec3::X), block(vec3(0.1, 0.5, 0.5), -Vec3::X)];
        let forms: [Geometry; 4] = [
            Shape::Cuboid(Vec3::splat(0.5)).into(),
            Shape::Ball(0.5).into(),
            Part::hull(&pyramid).unwrap().into(),
            table.into_iter().collect(),
        ];
        let forms = forms.map(|form| physics.define(BodyDef::dynamic(form, 10.0)));
        let mut playing = start(game(&physics, kinds), 0);
        let bodies = (0..).zip(forms).map(|(at, kind)| RigidBody::new(kind, vec3(at as f32 * 4.0, 3.0, 0.3)));
        let ids: Vec<_> = bodies.map(|body| playing.spawn((body,))).collect();
        playing.advance(3.0);
        for (at, id) in ids.into_iter().enumerate() {
            let body = playing.body(id);
            assert!(body.is_asleep(), "{body:?}");
            assert_near(body.position, vec3(at as f32 * 4.0, 0.5, 0.3), 0.05);
        }
    }
}

#[test]
fn a_stack_stands_and_falls_when_its_base_is_despawned() {
    let (physics, kinds) = yard();
    let mut playing = start(game(&physics, kinds), 0);
    let stack =
        [0.5, 1.5, 2.5, 3.5, 4.5].map(|y| playing.spawn((RigidBody::new(kinds.crate_, Vec3::Y * y),)));
    playing.advance(10.0);
    assert!(stack.iter().all(|id| playing.body(*id).is_asleep()));
    assert_near(playing.body(stack[4]).position, Vec3::Y * 4.5, 0.05);
    playing.despawn(stack[0]);
    playing.advance(3.0);
    assert_near(playing.body(stack[4]).position, Vec3::Y * 3.5, 0.3);
}

#[test]
fn a_body_spawned_asleep_stays_until_it_is_given_a_velocity() {
    let (physics, kinds) = yard();
    let mut playing = start(game(&physics, kinds), 0);
    let id = playing.spawn((RigidBody::new(kinds.crate_, Vec3::Y * 5.0).asleep(),));
    playing.advance(1.0);
    assert_eq!(playing.body(id).position, Vec3::Y * 5.0);
    playing.edit(id, |body: &mut RigidBody| body.velocity.x = 0.01);
    playing.advance(2.0);
    assert!(playing.body(id).position.y < 0.6);
}

#[test]
fn a_fast_body_passes_through_neither_a_thin_wall_nor_another_body() {
    let sheet = [vec3(10.0, -9.0, -9.0), vec3(10.0, 30.0, 0.0), vec3(10.0, -9.0, 9.0)];
    let level: Geometry =
        [floor(100.0).into(), Part::mesh(sheet.into(), vec![[0, 1, 2]]).unwrap()].into_iter().collect();
    for speed in [30.0, 110.0, 390.0] {
        let (mut physics, kinds) = yard_on(level.clone());
        let bullet = physics.define(BodyDef::dynamic(Shape::Ball(0.05), 0.1));
        let mut playing = start(game(&physics, kinds), 0);
        playing.spawn((RigidBody::new(kinds.wall, vec3(10.0, 2.0, 20.0)),));
        let struck = playing.spawn((RigidBody::new(kinds.crate_, vec3(10.0, 0.5, 40.0)).asleep(),));
        let starts = [vec3(0.0, 2.0, 0.0), vec3(0.0, 2.0, 20.0), vec3(3.0, 0.8, 40.0)];
        let ids = starts.map(|at| playing.spawn((RigidBody::new(bullet, at).moving(Vec3::X * speed),)));
        playing.advance(0.6);
        assert!(ids[..2].iter().all(|id| playing.body(*id).position.x < 10.0), "at {speed} m/s");
        assert!(playing.body(ids[2]).position.x < playing.body(struck).position.x, "at {speed} m/s");
    }
}

#[test]
fn layers_choose_what_meets_and_a_sensor_reports_without_stopping() {
    let (mut physics, kinds) = yard();
    let ghost = physics.define(BodyDef::dynamic(Shape::Ball(0.3), 1.0).layers(2, 4));
    let ball = physics.define(BodyDef::dynamic(Shape::Ball(0.3), 1.0).bounce(0.5));
    let hoop = physics.define(BodyDef::sensor(Shape::Ball(0.5)));
    let (log, writer) = Log::pair();
    let mut playing = start(game_logging(&physics, kinds, writer), 0);
    let crate_ = playing.spawn((RigidBody::new(kinds.crate_, Vec3::Y * 0.5).asleep(),));
    let ghost = playing.spawn((RigidBody::new(ghost, Vec3::Y * 3.0),));
    let hoop = playing.spawn((RigidBody::new(hoop, vec3(5.0, 3.0, 0.0)),));
    let ball = playing.spawn((RigidBody::new(ball, vec3(5.0, 5.3, 0.0)),));
    playing.advance(1.5);
    assert_near(playing.body(ghost).position, Vec3::Y * 0.3, 0.03);
    assert!(playing.body(crate_).is_asleep());
    assert!(playing.body(ball).position.y > 1.0, "it has bounced");

    let collisions = log.take();
    let sensed: Vec<_> = collisions.iter().filter(|it| it.0 == hoop).map(|it| it.1.other).collect();
    assert!(!sensed.is_empty() && sensed.iter().all(|other| *other == Some(ball)));
    let landing = collisions.iter().find(|it| it.0 == ball).unwrap().1;
    assert_eq!(landing.other, None);
    assert!((landing.speed - 9.9).abs() < 0.3, "{landing:?}");
    assert_near(landing.normal, Vec3::Y, 0.01);
    assert_near(landing.point, Vec3::X * 5.0, 0.2);
}

#[test]
fn each_joint_holds_and_a_body_falls_when_its_joint_goes() {
    let (physics, kinds) = yard();
    let mut playing = start(game(&physics, kinds), 0);
    let hook = |x: f32| vec3(x, 10.0, 0.0);
    let mut hang = |x: f32, joint: fn(Vec3) -> Joint| {
        playing.spawn((RigidBody::new(kinds.crate_, hook(x) + Vec3::Z), joint(hook(x))))
    };
    let fixed = hang(0.0, |hook| Joint::new(JointKind::Fixed, -Vec3::Z, None, hook));
    let ball = hang(10.0, |hook| Joint::new(JointKind::Ball, -Vec3::Z, None, hook));
    let hinge = hang(20.0, |hook| Joint::new(JointKind::Hinge, -Vec3::Z, None, hook).limited(-0.5, 0.5));
    let motor = hang(30.0, |hook| {
        Joint::new(JointKind::Hinge, -Vec3::Z, None, hook).along(Vec3::Y).driven(2.0, 500.0)
    });
    let slider = hang(40.0, |hook| {
        Joint::new(JointKind::Slider, -Vec3::Z, None, hook).along(Vec3::Y).limited(-2.0, 0.0)
    });
    let rope = hang(50.0, |hook| Joint::new(JointKind::Rope(3.0), Vec3::ZERO, None, hook + Vec3::Z));
    let spring = hang(60.0, |hook| {
        let spring = JointKind::Spring { length: 1.0, stiffness: 196.0, damping: 120.0 };
        Joint::new(spring, Vec3::ZERO, None, hook + Vec3::Z + Vec3::Y)
    });
    let link = Joint::new(JointKind::Ball, Vec3::Y, Some(fixed), -Vec3::Y);
    let chained = playing.spawn((RigidBody::new(kinds.crate_, vec3(0.0, 8.0, 1.0)), link));
    playing.advance(4.0);

    assert_near(playing.body(fixed).position, hook(0.0) + Vec3::Z, 0.02);
    assert_near(playing.body(chained).position, vec3(0.0, 8.0, 1.0), 0.03);
    assert!((playing.body(ball).position.distance(hook(10.0)) - 1.0).abs() < 0.02);
    assert_near(playing.body(hinge).position, hook(20.0) + vec3(0.0, -0.479, 0.878), 0.03);
    assert_near(playing.body(motor).spin, Vec3::Y * 2.0, 0.05);
    assert_near(playing.body(slider).position, vec3(40.0, 8.0, 1.0), 0.02);
    assert_near(playing.body(rope).position, vec3(50.0, 7.0, 1.0), 0.03);
    assert_near(playing.body(spring).position, vec3(60.0, 9.0, 1.0), 0.1);

    assert!(playing.body(rope).is_asleep() && playing.body(chained).is_asleep());
    playing.remove::<Joint>(rope);
    playing.despawn(fixed);
    playing.advance(2.0);
    assert!(playing.body(rope).position.y < 1.0 && playing.body(chained).position.y < 1.0);
}

#[test]
fn a_lift_carries_a_sleeping_crate() {
    let (physics, kinds) = yard();
    let mut playing = start(game(&physics, kinds), 0);
    let lift = playing.spawn((RigidBody::new(kinds.platform, Vec3::Y * 2.0),));
    let load = playing.spawn((RigidBody::new(kinds.crate_, Vec3::Y * 2.5).asleep(),));
    for velocity in [Vec3::Y * 0.03, Vec3::X, Vec3::X + Vec3::Y, Vec3::X - Vec3::Y] {
        playing.edit(lift, |body: &mut RigidBody| body.velocity = velocity);
        playing.advance(1.5);
        assert_near(playing.body(load).position, playing.body(lift).position + Vec3::Y * 0.5, 0.15);
    }
}

#[test]
fn a_wrong_definition_is_named_when_the_game_is_checked() {
    let mesh = Part::mesh(vec![Vec3::X, Vec3::Y, Vec3::Z], vec![[0, 1, 2]]).unwrap();
    let wrong = [
        (BodyDef::dynamic(mesh, 1.0), "make it of hulls"),
        (BodyDef::dynamic(Shape::Ball(1.0), 0.0), "mass"),
        (BodyDef::dynamic(Shape::Ball(0.0), 1.0), "no solid part"),
        (BodyDef::fixed(Shape::Ball(f32::NAN)), "not finite"),
        (BodyDef::fixed(Shape::Ball(1.0)).friction(-1.0), "friction"),
        (BodyDef::character(1.0, 1.0), "radius"),
        (BodyDef::character(0.3, 1.8).climbs(0.3, 45.0), "radians"),
        (BodyDef::fixed(Shape::Ball(1.0)).wheel(Wheel::new(Vec3::ZERO, 1.0)), "wheels"),
    ];
    for (def, cause) in wrong {
        let mut physics = Physics::new(GRAVITY);
        physics.define(def);
        let error = Game::new("wrong").rigid_bodies(&physics).check().unwrap_err().to_string();
        assert!(error.contains("kind of body number 1") && error.contains(cause), "{error}");
    }
}

fn wild_vector() -> impl Strategy<Value = Vec3> {
    let extremes =
        prop::sample::select(&[f32::NAN, f32::INFINITY, f32::MAX, -1e18, 1e9, 9e5, 1e-30, 0.0][..]);
    prop::array::uniform3(prop_oneof![5 => -3.0..3.0_f32, 1 => extremes]).prop_map(Vec3::from)
}

proptest! {
    #![proptest_config(crate::driving::seeded(48))]

    #[test]
    fn no_numbers_in_a_body_stop_the_server_or_disturb_a_distant_one(
        wild in prop::collection::vec((0..5_usize, prop::array::uniform5(wild_vector())), 1..8),
    ) {
        let (physics, kinds) = yard();
        let mut playing = Arena::new(game(&physics, kinds)).bots(0).start().unwrap();
        let distant = playing.spawn((RigidBody::new(kinds.crate_, vec3(400.0, 1.0, 400.0)),));
        let mut last = None;
        for (kind, [position, velocity, spin, turn, other]) in wild {
            let kind = [kinds.walker, kinds.crate_, kinds.platform, kinds.wall, kinds.car][kind];
            let mut body = RigidBody::new(kind, position).moving(velocity).turned(Quat::from_vec4(turn.extend(other.x)));
            body.spin = spin;
            let mut character = Character::default();
            (character.drift, character.grounded, character.ground) = (other, turn.x > 0.0, last);
            let mut vehicle = Vehicle::default();
            (vehicle.throttle, vehicle.steer, vehicle.brake) = other.into();
            let id = playing.spawn((body, character, vehicle, Joint::new(JointKind::Hinge, other, last, spin).along(turn)));
            if let Some(parent) = last.filter(|_| turn.y > 1.0) {
                playing.insert(id, (Attached::to(parent, other),));
            }
            last = Some(id);
        }
        playing.advance(0.6);
        prop_assert!(playing.body(distant).position.distance(vec3(400.0, 0.5, 400.0)) < 0.05);
    }
}
