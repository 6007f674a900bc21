//! What `squad` must show in the arena.

use std::collections::{BTreeMap, BTreeSet};
use tickwire::arena::Link;
use tickwire::d3::rigid::{Attached, Character, RigidBody, Vehicle};
use tickwire::prelude::*;
use tickwire_games::squad::{self, Controls, Fired, Grenade, Score, WORLD, Weapons};

#[test]
fn bots_use_everything_and_the_server_agrees_with_their_shots_on_wifi() {
    let wifi = Link::preset("wifi").unwrap();
    let mut playing = Arena::new(squad::game()).link(wifi).bots(8).start().unwrap();
    let mut used = BTreeSet::new();
    for _ in 0..900 {
        playing.advance(0.1);
        let world = playing.server().world();
        let lift = world
            .query::<(&NetId, &RigidBody)>()
            .iter()
            .find(|it| it.1.kind == WORLD.kinds.lift)
            .map(|it| *it.0);
        for (body, character, attached) in &mut world.query::<(&RigidBody, &Character, &Attached)>() {
            let at = body.position;
            let uses = [
                ("lift", character.ground == lift && at.y > 2.0),
                ("stairs", character.grounded && at.z > 5.0 && at.z < 7.4 && (2.0..3.5).contains(&at.y)),
                ("door", at.distance(WORLD.place("door")) < 1.0),
                ("crouch", character.crouching),
                ("seat", attached.parent.is_some()),
            ];
            used.extend(uses.into_iter().filter(|it| it.1).map(|it| it.0));
        }
        for (body, vehicle, grenade) in &mut world.query::<(&RigidBody, Option<&Vehicle>, Option<&Grenade>)>()
        {
            let is_fast = body.velocity.with_y(0.0).length() > 3.0;
            let uses = [
                ("jeep", vehicle.is_some()),
                ("grenade", grenade.is_some()),
                ("crate", body.kind == WORLD.kinds.crate_),
            ];
            used.extend(uses.into_iter().filter(|it| it.1 && is_fast).map(|it| it.0));
        }
    }
    assert_eq!(
        Vec::from_iter(used),
        ["crate", "crouch", "door", "grenade", "jeep", "lift", "seat", "stairs"]
    );
    let report = playing.finish();
    assert!(report.converged && report.mistakes.is_empty(), "{report}");
    assert!(
        report.shots.total > 500 && report.shots.confirmed * 1_000 >= report.shots.total * 995,
        "{report}"
    );
}

#[test]
fn a_lone_soldier_walks_through_the_door_and_into_a_crate_with_no_rollback() {
    let mut playing = Arena::new(squad::game()).bots(0).latency_ms(75).start().unwrap();
    playing.add_player();
    playing.advance(1.0);
    let mut position = Vec3::ZERO;
    playing.watch(12.0, |_, client| {
        position = client.mine::<RigidBody>().unwrap().position;
        let goal = if position.x < -13.0 { vec3(-12.0, 0.0, 0.2) } else { vec3(12.0, 0.0, 0.2) };
        let look = squad::look_along(goal - position);
        client.set_input(Controls { walk: Vec2::Y, look, ..Controls::default() });
    });
    let report = playing.finish();
    assert!(position.x > 2.0 && report.prediction.rollbacks == 0, "{position} {report}");
}

#[test]
fn a_beaten_soldier_sees_its_killer_aim_at_it() {
    let mut playing = Arena::new(squad::game()).latency_ms(60).bots(6).start().unwrap();
    let mut soldiers = BTreeMap::new();
    // For each kill-cam, the nearest that the followed soldier's aim comes to the viewer's, as a shot is fired.
    let mut misses = Vec::new();
    let mut nearest = BTreeMap::new();
    playing.watch(60.0, |bot, client| {
        if client.kill_cam().is_none() {
            soldiers.extend(client.mine::<NetId>().map(|id| (bot, id)));
            return misses.extend(nearest.remove(&bot));
        }
        assert!(client.mine::<Weapons>().is_none());
        let victim = client
            .entity(soldiers[&bot])
            .and_then(|it| client.view().get::<&RigidBody>(it).ok().map(|it| it.position));
        for shot in client.effects::<Fired>().filter(|shot| Some(shot.source) == client.mine()) {
            let line = victim.unwrap() - client.mine::<RigidBody>().unwrap().position;
            let miss = line.with_y(0.0).reject_from(squad::facing(shot.value.0).with_y(0.0)).length();
            nearest.entry(bot).and_modify(|least: &mut f32| *least = least.min(miss)).or_insert(miss);
        }
    });
    // A grenade kills too, and then its thrower may be shooting elsewhere.
    let on_target = misses.iter().filter(|miss| **miss < 0.4).count();
    assert!(misses.len() >= 5 && on_target * 10 >= misses.len() * 8, "{misses:?}");
    assert!(playing.finish().converged);
}

#[test]
fn a_win_starts_a_round_on_the_other_level() {
    let mut playing = Arena::new(squad::game()).bots(2).start().unwrap();
    playing.advance(1.0);
    playing.server().run(|step| step.global_mut::<Score>().kills[0] = 25);
    playing.advance(1.5);
    assert_eq!(
        playing.server().run(|step| WORLD.physics.level(step).map(|level| level.0)),
        Some("barricades")
    );
    assert!(playing.finish().converged);
}
