//! A report says what really happened.

use crate::kit::*;
use tickwire::arena::Report;
use tickwire::d2::{Hitbox, Level, PhysicsDeclarations, Shape, Targets};

/// A shot straight up from here.
#[derive(Wire, Clone, Default)]
struct Shot {
    from: Vec2,
    #[wire(press)]
    fire: bool,
}

/// Each side casts at a runner, with a hitbox of its own. The bot aims at what it is shown.
fn shoot_at_a_runner(show: Show, [on_client, on_server]: [fn(&Mover) -> Hitbox; 2]) -> Report {
    let on_client = Targets::new(on_client, Level::default());
    let on_server = Targets::new(on_server, Level::default());
    let game = still().player(|_| ()).input::<Shot>().perceived::<Shot>().targets(&on_server);
    let game = game.predict::<Mover>().predicted_system(walk).on_start(move |step| {
        step.spawn((Mover { velocity: Vec2::X * 6.0, ..at(0.0, 10.0) }, show));
    });
    let game = game.client_system(move |step| {
        for shot in step.query::<&Shot>().iter().filter(|shot| shot.fire) {
            on_client.in_view(step.seen()).ray(shot.from, Vec2::Y, 100.0);
        }
    });
    let game = game.server_system(move |step| {
        for (owner, shot) in step.query::<(&Owner, &Shot)>().iter().filter(|it| it.1.fire) {
            on_server.rewound(step, &step.rewind(owner.0).unwrap()).ray(shot.from, Vec2::Y, 100.0);
        }
    });
    let game = game.bot(|bot| {
        let runner = bot.view().query::<&Mover>().iter().next().copied();
        if let Some(runner) = runner {
            let fire = bot.every(0.25);
            bot.set_input(Shot { from: vec2(runner.position.x, 0.0), fire });
        }
    });
    Arena::new(game).latency_ms(50).explain().run(10.0).unwrap()
}

fn head(mover: &Mover) -> Hitbox {
    Hitbox::at(mover.position).part("head", Shape::Ball(0.3), Vec2::ZERO)
}

fn leg(mover: &Mover) -> Hitbox {
    Hitbox::at(mover.position).part("leg", Shape::Ball(0.3), Vec2::ZERO)
}

#[test]
fn a_shot_is_confirmed_only_if_the_body_part_does() {
    let same = shoot_at_a_runner(Show::Interpolated, [head, head]);
    assert!(same.shots.seen_hits > 30 && same.shots.confirmed == same.shots.total, "{same}");
    let other = shoot_at_a_runner(Show::Interpolated, [head, leg]);
    assert!(other.shots.seen_hits > 30, "{other}");
    assert_eq!(other.shots.confirmed, other.shots.total - other.shots.seen_hits);
    assert_eq!(other.shots.agreed, other.shots.fired, "`agreed` is of the target alone");
    assert!(other.explanation.unwrap().disputes[0].server.outcome.ends_with("leg"));
}

#[test]
fn a_shot_at_a_predicted_target_is_compared_with_what_was_drawn() {
    let report = shoot_at_a_runner(Show::Predicted, [head, head]);
    assert!(report.shots.seen_hits > 30 && report.shots.agreed == report.shots.total, "{report}");
}

#[test]
fn predictions_past_the_end_of_a_match_are_not_counted() {
    let game = walking().effect::<A>().predict::<B>().predicted_system(|step| {
        for (entity, age) in &mut step.query::<(Entity, &mut B)>() {
            age.0 += 1;
            if age.0 == 12 {
                step.despawn(entity);
            }
        }
        for (entity, _) in step.query::<(Entity, &Pad)>().iter().filter(|_| step.tick().0 % 3 == 0) {
            step.effect(entity, A(1));
            step.spawn_from(entity, (B(0),));
        }
    });
    let report = Arena::new(game).latency_ms(100).run(5.0).unwrap();
    assert!(report.effects.delivered > 80 && report.shadows.spawned > 80, "{report}");
    assert_eq!((report.effects.cancelled, report.effects.duplicated), (0, 0));
    assert_eq!((report.shadows.expired, report.shadows.matched), (0, report.shadows.spawned));
}

#[test]
fn a_rollback_that_no_second_run_explains_has_an_unknown_cause() {
    // The same on every run, but each side has a game of its own.
    let climbing = |speed: f32| {
        walking().predicted_system(move |step| {
            step.query::<&mut Mover>().iter().for_each(|mover| mover.position.y += speed);
        })
    };
    let mut playing = Arena::new(climbing(0.1)).latency_ms(50).bots(0).explain().start().unwrap();
    playing.add_client(Client::new(&climbing(0.2)).unwrap(), b"");
    playing.advance(2.0);
    let rollbacks = playing.finish().explanation.unwrap().rollbacks;
    assert_eq!(*rollbacks[0].cause(), tickwire::explain::Cause::Unknown);
}

#[test]
fn effects_whose_numbers_are_mispredicted_are_neither_doubled_nor_lost() {
    for period in [1, 3, 10] {
        let game = walking().effect::<A>().predicted_system(move |step| {
            for (entity, mover) in
                step.query::<(Entity, &Mover)>().iter().filter(|_| step.tick().0 % period == 0)
            {
                step.effect(entity, A(mover.position.y as u32 % 3));
            }
        });
        let game = game.server_system(|step| {
            step.query::<&mut Mover>()
                .iter()
                .for_each(|it| it.position.y += f32::from(step.tick().0 % 17 == 0));
        });
        let report = Arena::new(game).latency_ms(50).run(6.0).unwrap();
        assert!(report.effects.delivered > 30 && report.prediction.rollbacks > 10, "{report}");
        assert_eq!((report.effects.duplicated, report.effects.lost), (0, 0), "{report}");
    }
}
