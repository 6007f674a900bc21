//! Effects: at once, once, and taken back if wrong.

use crate::kit::*;

/// A press emits `A`, which is predicted, and `B`, which is not, unless the player has a `Tick`.
fn flashing() -> Game {
    walking().effect::<A>().confirmed_effect::<B>().replicate::<Tick>().predicted_system(|step| {
        for (entity, ..) in
            step.query::<(Entity, &Pad, Option<&Tick>)>().iter().filter(|it| it.1.fire && it.2.is_none())
        {
            step.effect(entity, A(1));
            step.effect(entity, B(2));
        }
    })
}

/// The frames, counted from a press, on which a player was given `A`, given `B`, and had `A` cancelled.
fn after_a_press(playing: &mut Match, player: usize) -> [Vec<usize>; 3] {
    playing.client(0).set_input(FIRE);
    let frames = playing.gather(player, 1.0, |it| {
        [[it.effects::<A>().count(), it.effects::<B>().count(), it.cancelled_effects::<A>().count()]]
    });
    [0, 1, 2]
        .map(|kind| frames.iter().enumerate().flat_map(|(frame, counts)| vec![frame; counts[kind]]).collect())
}

#[test]
fn a_predicted_effect_is_immediate_and_single_and_a_confirmed_one_waits() {
    let nudged = flashing()
        .server_system(|step| step.query::<&mut Mover>().iter().for_each(|it| it.position.y += 0.01));
    let mut playing = start(nudged, 1);
    let [predicted, confirmed, cancelled] = after_a_press(&mut playing, 0);
    assert!(predicted == [0] && confirmed.len() == 1 && confirmed[0] >= 6 && cancelled.is_empty());
    assert!(playing.client(0).stats().steps_replayed > 100);
}

#[test]
fn an_effect_that_did_not_happen_is_cancelled() {
    for ticks_before in 0..3 {
        let mut playing = start(flashing(), 1);
        let id = playing.character(0);
        playing.insert(id, (Tick(0),));
        playing.advance(f64::from(ticks_before) * TICK);
        let [predicted, confirmed, cancelled] = after_a_press(&mut playing, 0);
        assert!(predicted == [0] && confirmed.is_empty() && cancelled.len() == 1 && cancelled[0] < 20);
    }
}

#[test]
fn an_effect_that_was_not_predicted_arrives_from_the_server() {
    let mut playing = start(flashing(), 1);
    let id = playing.character(0);
    playing.insert(id, (Tick(0),));
    playing.advance(0.5);
    playing.remove::<Tick>(id);
    let [given, _, cancelled] = after_a_press(&mut playing, 0);
    assert!(given.len() == 1 && given[0] > 0 && cancelled.is_empty());
}

#[test]
fn anothers_effect_plays_when_interpolation_reaches_its_tick() {
    let mut playing = start(flashing(), 2);
    let source = playing.character(0);
    playing.client(0).set_input(FIRE);
    let played = playing.gather(1, 1.0, |client| {
        client.effects::<A>().map(|effect| (effect, client.moment().unwrap())).collect::<Vec<_>>()
    });
    let [(effect, moment)] = &played[..] else { panic!("{played:?}") };
    assert!(
        effect.source == source
            && (0.0..1.1).contains(&(moment.ticks() - effect.tick.0.next_multiple_of(3) as f64)),
        "{played:?}"
    );
}

#[test]
fn the_effect_of_an_entity_that_no_send_saw_reaches_those_near_it() {
    for (x, room, heard) in [(1.0, None, 1), (99.0, None, 0), (1.0, Some(Room(1)), 0)] {
        let mut playing = start(flashing().interest(|mover: &Mover| mover.position, 10.0), 1);
        let id = playing.spawn((at(x, 0.0),));
        room.into_iter().for_each(|room| playing.insert(id, (room,)));
        playing.server().run(|step| step.effect(step.entity(id).unwrap(), A(1)));
        playing.despawn(id);
        assert_eq!(playing.gather(0, 1.0, |client| client.effects::<A>().collect::<Vec<_>>()).len(), heard);
    }
}

#[test]
fn the_effect_of_an_entity_that_is_being_spawned_reaches_its_owner() {
    let mut playing = start(Game::new("test").own::<A>().effect::<B>(), 2);
    let owner = Owner(playing.id(0));
    playing.server().run(|step| step.effect(step.spawn((owner, A(1))), B(2)));
    let mut hearers = Vec::new();
    playing.watch(1.0, |player, client| hearers.extend(client.effects::<B>().map(|_| player)));
    assert_eq!(hearers, [0]);
}
