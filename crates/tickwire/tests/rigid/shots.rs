//! Shots against bodies, as their shooter saw them.

use crate::kit::*;
use tickwire::d3::{Hitbox, Miss, PhysicsDeclarations};

type Outcome = Result<(NetId, &'static str), Miss>;

fn soldier(seen: &Seen, id: NetId, plain: Hitbox) -> Hitbox {
    let Ok(character) = seen.get::<Character>(id) else { return plain };
    let height = if character.crouching { 1.0 } else { 1.6 };
    let hitbox =
        Hitbox::turned(plain.position(), plain.rotation()).part("head", Shape::Ball(0.2), Vec3::Y * height);
    hitbox.part("legs", Shape::Ball(0.4), Vec3::Y * 0.4)
}

fn range(physics: &Physics, kinds: Kinds, players: usize) -> (Match, Log<Outcome>) {
    let targets = physics.targets().refined(soldier);
    let on_client = physics.targets().refined(soldier);
    let (log, writer) = Log::pair();
    let game = game(physics, kinds).perceived::<Pad>().targets(&targets);
    let game = game.client_system(move |step| {
        for (id, pad) in step.query::<(&NetId, &Pad)>().iter().filter(|it| it.1.fire) {
            on_client.in_view(step.seen()).ignoring(*id).ray(pad.origin, pad.aim, 100.0);
        }
    });
    let game = game.server_system(move |step| {
        for (id, owner, pad) in step.query::<(&NetId, &Owner, &Pad)>().iter().filter(|it| it.2.fire) {
            let seen = step.rewind(owner.0).unwrap();
            let receipt = targets.rewound(step, &seen).ignoring(*id).ray(pad.origin, pad.aim, 100.0);
            writer.extend([receipt.outcome.map(|hit| (hit.target, hit.part))]);
        }
    });
    (start_on(Arena::new(game).latency_ms(90), players), log)
}

fn fire(playing: &mut Match, log: &Log<Outcome>, origin: Vec3, at: Vec3) -> Outcome {
    playing.play(0, Pad { fire: true, origin, aim: at - origin, ..Pad::default() }, 0.4);
    let [outcome] = log.take()[..] else { panic!("not one shot") };
    outcome
}

#[test]
fn the_level_and_a_spawned_wall_stop_a_shot_and_a_sensor_does_not() {
    let (mut physics, kinds) = yard();
    let sensor = physics.define(BodyDef::sensor(Shape::Ball(2.0)));
    let (mut playing, log) = range(&physics, kinds, 1);
    playing.spawn((RigidBody::new(sensor, Vec3::X * 5.0),));
    let target = playing.spawn((RigidBody::new(kinds.crate_, vec3(20.0, 0.5, 0.0)),));
    playing.advance(0.5);
    assert_eq!(fire(&mut playing, &log, Vec3::Y, vec3(20.0, 0.5, 0.0)), Ok((target, "body")));
    assert!(matches!(
        fire(&mut playing, &log, -Vec3::Y * 5.0, vec3(20.0, 0.5, 0.0)),
        Err(Miss::Wall(_, Some(_)))
    ));
    let wall = playing.spawn((RigidBody::new(kinds.wall, Vec3::X * 10.0),));
    playing.advance(0.5);
    assert_eq!(fire(&mut playing, &log, Vec3::Y, vec3(20.0, 0.5, 0.0)), Ok((wall, "body")));
}

#[test]
fn a_moving_body_is_hit_where_it_was_drawn_whether_predicted_or_not() {
    for distance in [2.0, 40.0] {
        let (mut physics, kinds) = yard();
        let parts = [
            Part::from(Shape::Ball(0.15)).named("bull"),
            Part::from(block(Vec3::splat(0.2), Vec3::Y)).named("top"),
        ];
        let duck = physics.define(BodyDef::kinematic(parts.into_iter().collect::<Geometry>()));
        let (mut playing, log) = range(&physics, kinds, 1);
        let centre = vec3(distance, 1.0, 0.0);
        let duck = playing
            .spawn((RigidBody::new(duck, centre), Track { centre, span: Vec3::Z * 2.5, turning: 0.0 }));
        playing.advance(2.0);
        for (height, part) in [(0.0, "bull"), (1.0, "top")].repeat(8) {
            let drawn = playing.shown::<RigidBody>(0, duck).unwrap().position;
            assert_eq!(fire(&mut playing, &log, Vec3::Y, drawn + Vec3::Y * height), Ok((duck, part)));
        }
        assert_eq!(playing.client(0).stats().handovers > 0, distance < 10.0);
        let shots = playing.finish().figures.shots;
        assert_eq!((shots.fired, shots.agreed), (16, 16));
    }
}

#[test]
fn a_hitbox_crouches_and_rides_with_its_parent() {
    let (physics, kinds) = yard();
    let (mut playing, log) = range(&physics, kinds, 2);
    let target = playing.character(1);
    let eye = Vec3::Y * 1.6;
    assert_eq!(fire(&mut playing, &log, eye, vec3(0.0, 1.6, 3.0)), Ok((target, "head")));
    playing.play(1, Pad { crouch: true, ..Pad::default() }, 0.6);
    assert!(fire(&mut playing, &log, eye, vec3(0.0, 1.6, 3.0)).is_err());
    assert_eq!(fire(&mut playing, &log, eye, vec3(0.0, 1.0, 3.0)), Ok((target, "head")));

    let centre = vec3(0.0, 0.2, 4.0);
    let float = playing
        .spawn((RigidBody::new(kinds.platform, centre), Track { centre, span: Vec3::X * 3.0, turning: 0.0 }));
    playing.insert(target, (Attached::to(float, Vec3::ZERO),));
    playing.advance(2.0);
    for _ in 0..12 {
        let head = playing.shown::<RigidBody>(0, target).unwrap().position + Vec3::Y * 1.6;
        assert_eq!(fire(&mut playing, &log, eye, head), Ok((target, "head")));
    }
}

#[test]
fn a_wall_that_is_a_body_shields_from_a_blast() {
    let (physics, kinds) = yard();
    let targets = physics.targets();
    let mut playing = start(game(&physics, kinds).perceived::<Pad>().targets(&targets), 1);
    let wall = playing.spawn((RigidBody::new(kinds.wall, Vec3::X * 11.0),));
    let [open, _shielded] =
        [8.0, 12.0].map(|x| playing.spawn((RigidBody::new(kinds.crate_, vec3(x, 0.5, 0.0)),)));
    playing.advance(1.0);
    let player = playing.id(0);
    let mut caught: Vec<_> = playing.server().run(|step| {
        let seen = step.rewind(player).unwrap();
        let blast = Shape::Ball(4.0).at(vec3(10.0, 0.5, 0.0));
        targets.rewound(step, &seen).overlapping(blast).iter().map(|hit| hit.target).collect()
    });
    caught.sort_by_key(|id| *id == wall);
    assert_eq!(caught, [open, wall]);
}
