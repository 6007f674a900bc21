//! What the page's inspector is told, over a real protocol, with the server's secret and without.

use crate::kit::*;
use std::sync::Arc;
use std::time::Duration;
use tickwire::Embedded;
use tickwire::d2::{Hitbox, PhysicsDeclarations, Shape, Targets};
use tickwire::explain::Cause;
use tickwire_core::inspecting::{Findings, Inspector, ServerSide, allow_inspection};

const SECRET: &str = "only the operator and the test know it";

fn shove(step: &ServerStep) {
    for (mover, _) in step.query::<(&mut Mover, &Pad)>().iter().filter(|_| step.tick().0.is_multiple_of(30)) {
        mover.position.y += 0.01;
    }
}

fn range() -> Game {
    let targets = Arc::new(Targets::new(
        |mover: &Mover| Hitbox::at(mover.position).part("body", Shape::Ball(1.0), Vec2::ZERO),
        Default::default(),
    ));
    let [on_client, on_server] = [targets.clone(), targets.clone()];
    let fires = |step: &Step| step.query::<&Pad>().iter().any(|pad| pad.fire);
    let origin = vec2(0.0, 5.0);
    walking()
        .perceived::<Pad>()
        .targets(&targets)
        .on_start(|step| _ = step.spawn((Mover { velocity: vec2(3.0, 0.0), ..at(9.0, 5.0) },)))
        .client_system(move |step| {
            _ = fires(step).then(|| on_client.in_view(step.seen()).ray(origin, Vec2::X, 90.0))
        })
        .server_system(move |step| {
            if let Some(seen) = step.rewind(ClientId(1)).filter(|_| fires(step)) {
                _ = on_server.rewound(step, &seen).ray(origin, Vec2::X, 90.0);
            }
        })
        .server_system(shove)
}

/// All that three seconds show.
fn inspect(game: Game, secret: &str) -> (Findings, Match, Inspector) {
    let mut playing = start(game, 1);
    let mut inspector = Inspector::default();
    inspector.give_secret(secret);
    playing.watch(1.0, |_, client| _ = inspector.observe(client));
    let mut all = Findings::default();
    playing.watch(3.0, |_, client| {
        let findings = inspector.observe(client);
        all.server = findings.server;
        all.rollbacks.extend(findings.rollbacks);
        all.bits = findings.bits.or(all.bits.take());
    });
    (all, playing, inspector)
}

#[test]
fn with_the_secret_it_has_exact_causes_and_bytes() {
    let (found, mut playing, mut inspector) = inspect(allow_inspection(range(), SECRET.into()), SECRET);
    assert_eq!((&found.server, found.rollbacks.len()), (&ServerSide::On, 6));
    for rollback in &found.rollbacks {
        assert!(
            matches!(&rollback.cause, Cause::ServerSystem { system, .. } if system.ends_with("shove")),
            "{rollback}"
        );
        assert!(rollback.exact && rollback.tick.0.is_multiple_of(30), "{rollback}");
    }
    assert!(found.bits.unwrap().iter().any(|(name, bits)| name == "Mover" && *bits > 0));

    playing.resume(0);
    let sides = playing.gather(0, 1.0, |client| [inspector.observe(client).server]);
    assert!(sides.contains(&ServerSide::Asked) && sides.last() == Some(&ServerSide::On));
    inspector.close(playing.client(0));
    playing.advance(0.5);
    let mut unasked = Inspector::default();
    assert_eq!(playing.gather(0, 1.0, |client| unasked.observe(client).bits), [] as [Vec<_>; 0]);
    playing.assert_converges();
}

#[test]
fn without_it_there_is_only_what_the_player_has() {
    for (game, given, reason) in [
        (allow_inspection(range(), SECRET.into()), "a guess", "that is not the server's secret"),
        (allow_inspection(range(), SECRET.into()), "", "that is not the server's secret"),
        (range(), "", "the server has no `inspector.secret_file`"),
    ] {
        let (found, ..) = inspect(game, given);
        assert_eq!((found.server, found.bits), (ServerSide::Refused(reason.into()), None));
        assert!(found.rollbacks.len() == 6 && found.rollbacks.iter().all(|rollback| !rollback.exact));
    }
}

#[test]
fn it_measures_loss() {
    let mut playing = start_on(Arena::new(walking()).loss_ppm(200_000), 1);
    playing.advance(4.0);
    let mut inspector = Inspector::default();
    let losses = playing.gather(0, 60.0, |client| [inspector.observe(client).loss]);
    let mean = losses.iter().sum::<f64>() / losses.len() as f64;
    assert!((0.16..0.24).contains(&mean), "{mean}");
}

#[test]
fn a_shot_has_the_shooters_hitboxes_and_with_the_secret_the_servers() {
    // The arena takes each side's shots for its own report.
    let shots_with = |secret| {
        let Embedded { mut server, mut client, .. } =
            Embedded::new(&allow_inspection(range(), SECRET.into()), [0; 32]).unwrap();
        let mut inspector = Inspector::default();
        inspector.give_secret(secret);
        let mut shots = Vec::new();
        for frame in 0..120 {
            client.set_input(Pad { fire: frame == 60, ..Pad::default() });
            server.update(Duration::from_secs(frame) / 60);
            client.update(Duration::from_secs(frame) / 60);
            shots.extend(inspector.observe(&mut client).shots);
        }
        shots
    };
    let [shooter, server] = shots_with(SECRET).try_into().unwrap();
    assert!(!shooter.is_servers && server.is_servers && server.parts[0].is_hit);
    assert_eq!((&shooter.parts, shooter.claimed), (&server.parts, server.claimed));
    assert_eq!(shots_with("a guess"), [shooter]);
}
