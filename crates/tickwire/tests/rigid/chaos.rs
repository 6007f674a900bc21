//! Bodies, cars and parents come, go and are tangled at random, on random links.

use crate::kit::*;
use crate::trouble::{change_link, mend_links, pick, play_seeds, trouble};
use tickwire::Random;

const PLAYERS: usize = 3;

fn meddle(step: &ServerStep, kinds: Kinds, random: &Random) {
    let somewhere = vec3(random.range(-5.0..5.0), random.range(0.6..3.0), random.range(-2.0..8.0));
    let bodies: Vec<_> =
        step.query::<(Entity, &NetId)>().with::<&RigidBody>().iter().map(|it| (it.0, *it.1)).collect();
    let Some(&(entity, _)) = random.pick(&bodies) else { return };
    let is_character = step.world().satisfies::<&Character>(entity);
    match random.range(0..16) {
        0..3 if bodies.len() < 14 => {
            _ = step.spawn((RigidBody::new(kinds.crate_, somewhere).moving(-somewhere),))
        }
        3 if step.query::<&Vehicle>().iter().count() == 0 => {
            step.spawn((RigidBody::new(kinds.car, somewhere), Vehicle::default()));
        }
        4 if bodies.len() < 14 => {
            step.spawn((
                RigidBody::new(kinds.platform, somewhere),
                Track { centre: somewhere, span: Vec3::X, turning: 0.5 },
            ));
        }
        5 if !is_character => step.despawn(entity),
        // Its own id, and a cycle, are among the choices.
        6 | 7 => step.insert(entity, (Attached::to(pick(random, &bodies).1, Vec3::Y * 2.0),)),
        8 => step.insert(entity, (Attached::default(),)),
        9 => step.world().get::<&mut RigidBody>(entity).unwrap().teleport(somewhere),
        _ => {}
    }
}

/// Returns how many children it judged.
fn check_view(client: &Client) -> usize {
    let mut children = 0;
    for (body, attached) in &mut client.view().query::<(&RigidBody, Option<&Attached>)>() {
        assert!(
            body.position.is_finite() && body.rotation.is_normalized() && body.velocity.is_finite(),
            "{body:?}"
        );
        let Some((attached, parent)) = attached.and_then(|it| Some((it, client.entity(it.parent?)?))) else {
            continue;
        };
        // A link of a cycle, or of a chain, is the tests of parents' to judge.
        let is_root = !client.view().get::<&Attached>(parent).is_ok_and(|it| it.parent.is_some());
        // The private part of a player's own entity may come before its body.
        let is_own = client.view().satisfies::<&Owner>(parent);
        if is_root && (!is_own || client.view().satisfies::<&RigidBody>(parent)) {
            let parent = client.view().get::<&RigidBody>(parent).unwrap();
            assert_near(body.position, parent.position + parent.rotation * attached.position, 0.01);
            children += 1;
        }
    }
    children
}

fn play(seed: u64) -> usize {
    let random = Random::new(seed, 97);
    let (physics, kinds) = yard();
    let game = game(&physics, kinds).player(|_| (Attached::default(),)).configure(|settings| {
        settings.world.tick_rate = pick(&random, &[30, 60]);
        settings.replication.bytes_per_second = pick(&random, &[0, 8_000]);
    });
    let game = if random.chance(0.5) { game.interest(|body: &RigidBody| body.position, 8.0) } else { game };
    let mut playing = Arena::new(game).seed(seed).bots(0).check_determinism().start().unwrap();
    for _ in 0..PLAYERS {
        let player = playing.add_player();
        change_link(&mut playing, player, &random);
    }
    let mut children = 0;
    for _ in 0..60 {
        playing.server().run(|step| meddle(step, kinds, &random));
        let player = random.range(0..PLAYERS);
        trouble(&mut playing, player, &random);
        let way = random.direction();
        let pad = Pad {
            throttle: way.x,
            steer: way.y,
            crouch: random.chance(0.2),
            ..walking(vec3(way.x, 0.0, way.y) * 4.0)
        };
        playing.client(player).set_input(Pad { jump: random.chance(0.2), board: random.chance(0.2), ..pad });
        playing.watch(random.range(0.0..0.12), |_, client| children += check_view(client));
    }
    mend_links(&mut playing, PLAYERS, &random);
    playing.advance(3.0);
    mend_links(&mut playing, PLAYERS, &random);
    playing.advance(1.0);
    let report = playing.finish();
    let is_repeatable = report.determinism.as_ref().is_some_and(|check| check.fault.is_none());
    assert!(
        report.per_bot.iter().all(|bot| bot.disagreement.is_none() || bot.status != "connected"),
        "{report}"
    );
    assert!(report.mistakes.is_empty() && is_repeatable, "{report}");
    children
}

#[test]
fn the_guarantees_hold_among_rigid_bodies() {
    let children = play_seeds(8, play);
    println!("{} children judged", children.iter().sum::<usize>());
    assert!(children.len() < 8 || children.iter().sum::<usize>() > children.len() * 50);
}
