//! State reaches a client, whatever is lost on the way.

use crate::kit::*;
use crate::tap::{Said, Tap};

#[test]
fn spawns_additions_removals_and_despawns_are_events() {
    let mut playing = start(still(), 1);
    let id = playing.spawn((A(1),));
    let spawned = playing.events(0, 0.5);
    let entity = playing.client(0).entity(id).unwrap();
    assert_eq!(spawned, [Event::Spawned(entity, id)]);
    playing.insert(id, (B(2),));
    assert_eq!(playing.events(0, 0.5), [Event::Added(entity, "B")]);
    playing.remove::<A>(id);
    assert_eq!(playing.events(0, 0.5), [Event::Removed(entity, "A")]);
    playing.despawn(id);
    assert_eq!(playing.events(0, 0.5), [Event::Despawned(entity, id)]);
    assert_eq!(playing.client(0).view().len(), 0);
}

#[test]
fn a_late_joiner_has_the_whole_state_when_the_world_is_ready() {
    let mut playing = bad_link(still()).bots(0).start().unwrap();
    (0..3_000).for_each(|index| _ = playing.spawn((A(index), at(index as f32, 0.0))));
    playing.advance(1.0);
    playing.add_player();
    let held = playing
        .gather(0, 5.0, |client| client.events().contains(&Event::WorldReady).then(|| count::<A>(client)));
    assert_eq!(held, [3_000]);
}

#[test]
fn the_last_update_arrives_though_it_was_lost() {
    for state_rate in [20, 1] {
        let mut playing =
            start(still().configure(|settings| settings.replication.state_rate = state_rate), 1);
        let id = playing.spawn((A(1),));
        playing.advance(3.0);
        playing.insert(id, (A(2),));
        playing.set_cut(0, Direction::Down, true);
        playing.next_send();
        playing.set_cut(0, Direction::Down, false);
        playing.insert(id, (B(3),));
        playing.advance(4.0);
        assert_eq!((playing.shown(0, id), playing.shown(0, id)), (Some(A(2)), Some(B(3))));
    }
}

#[test]
fn a_change_that_is_undone_is_not_missed() {
    let mut playing = start(still(), 1);
    let id = playing.spawn((A(1),));
    playing.advance(0.5);
    playing.set_cut(0, Direction::Up, true);
    for value in [2, 1] {
        playing.insert(id, (A(value),));
        playing.advance(0.3);
        assert_eq!(playing.shown(0, id), Some(A(value)));
    }
}

/// Sets `A` and runs one send, whose datagrams it withholds and returns.
fn withheld(tap: &mut Tap, entity: Entity, value: u32) -> Said {
    tap.server.world_mut().insert_one(entity, A(value)).unwrap();
    let mut kept = Said::default();
    tap.tick_with(|_, way, said| {
        kept.datagrams.extend(said.datagrams.extract_if(.., |_| way == Direction::Down))
    });
    kept
}

#[test]
fn deltas_decode_in_any_order_and_whichever_acknowledgement_gets_through() {
    for order in [[0, 1, 0, 1], [1, 0, 1, 0]] {
        let mut tap = Tap::new(&still().configure(|settings| settings.replication.state_rate = 60), 1);
        tap.run(10);
        let (entity, id) = tap.spawn(());
        let heard = |tap: &Tap| tap.lines[0].client.last_heard::<A>(id).map(|heard| heard.1.0);
        withheld(&mut tap, entity, 1);
        tap.run(5);
        assert_eq!(heard(&tap), Some(1), "the first full state was dropped");

        let sends = [3, 5].map(|value| withheld(&mut tap, entity, value));
        order.iter().for_each(|at| sends[*at].give(&mut tap.lines[0].to_client));
        let seven = withheld(&mut tap, entity, 7);
        assert_eq!(heard(&tap), Some(5));

        seven.give(&mut tap.lines[0].to_client);
        withheld(&mut tap, entity, 10).give(&mut tap.lines[0].to_client);
        tap.server.world_mut().insert_one(entity, A(12)).unwrap();
        tap.tick_with(|_, way, said| said.datagrams.retain(|_| way == Direction::Down));
        assert_eq!((heard(&tap), tap.lines[0].client.stats().malformed), (Some(12), 0));
    }
}

#[test]
fn what_is_undone_within_a_send_is_no_event_and_nothing_is_resurrected() {
    let mut playing = start(still(), 1);
    let [kept, bare, gone] = [0; 3].map(|_| playing.spawn((A(1), at(0.0, 0.0))));
    playing.advance(0.5);
    let gone_entity = playing.client(0).entity(gone).unwrap();
    playing.next_send();
    playing.remove::<A>(kept);
    playing.insert(bare, (B(1),));
    playing.remove::<A>(gone);
    playing.advance(TICK);
    playing.insert(kept, (A(2),));
    playing.remove::<B>(bare);
    playing.despawn(gone);
    assert_eq!(playing.events(0, 0.5), [Event::Despawned(gone_entity, gone)]);
    assert_eq!((playing.shown(0, kept), playing.shown::<B>(0, bare)), (Some(A(2)), None));

    playing.insert(kept, (A(3),));
    playing.set_link(0, |link| link.latency_ms = 400);
    playing.next_send();
    playing.set_link(0, |link| link.latency_ms = 50);
    playing.remove::<A>(kept);
    playing.advance(1.0);
    assert_eq!(playing.shown::<A>(0, kept), None, "an old edit came after the removal");
}

#[test]
fn a_value_that_is_not_finite_is_sent_once_and_recovers() {
    let mut playing = start(walking(), 2);
    let id = playing.character(0);
    let bytes_in_a_second = |playing: &mut Match| {
        playing.advance(1.0);
        let before = playing.server().stats().traffic;
        playing.advance(1.0);
        let after = playing.server().stats().traffic;
        (after.bytes_sent - after.stream_bytes_sent) - (before.bytes_sent - before.stream_bytes_sent)
    };
    let idle = bytes_in_a_second(&mut playing);
    playing.edit(id, |mover: &mut Mover| mover.position = vec2(f32::NAN, f32::INFINITY));
    assert!(bytes_in_a_second(&mut playing) <= idle + 40);
    assert_eq!(playing.client(0).stats().rollbacks, 1);
    playing.insert(id, (at(4.0, 5.0),));
    playing.advance(2.0);
    assert_eq!([0, 1].map(|player| playing.shown(player, id)), [Some(at(4.0, 5.0)); 2]);
}

#[test]
fn a_large_world_converges_while_those_already_in_it_keep_their_rate() {
    for entities in [2_000, 40_000] {
        let game = still()
            .configure(|settings| settings.replication.bytes_per_second = 256_000)
            .server_system(|step| {
                step.query::<&mut A>()
                    .iter()
                    .skip(step.tick().0 as usize % 100)
                    .step_by(100)
                    .for_each(|a| a.0 += 1);
            });
        let mut playing = Arena::new(game).latency_ms(50).loss_ppm(50_000).bots(0).start().unwrap();
        playing.server().world_mut().spawn_batch((0..entities).map(|index| (A(index),))).for_each(drop);
        playing.add_player();
        playing.set_frame_rate(0, 20);
        playing.advance(4.0);
        assert_eq!(count::<A>(playing.client(0)), entities as usize);
        let before = playing.client(0).stats().bytes_received;
        playing.advance(1.0);
        let alone = playing.client(0).stats().bytes_received - before;
        playing.add_player();
        playing.set_frame_rate(1, 20);
        playing.advance(1.0);
        assert!(playing.client(0).stats().bytes_received - before - alone > alone / 2);
        playing.assert_converges();
    }
}

#[test]
fn replication_goes_on_when_the_datagram_limit_shrinks_below_one_entity() {
    #[derive(Wire, Clone)]
    struct Large([u32; 100]);
    let game = still().interpolate::<Large>().server_system(|step| {
        step.query::<&mut Large>()
            .iter()
            .for_each(|large| large.0 = large.0.map(|_| step.random().range(0..u32::MAX)));
    });
    let mut playing = start(game, 1);
    let ids = [0; 8].map(|_| playing.spawn((Large([0; 100]),)));
    for (bytes, loss_ppm) in [(1_450, 0), (1_450, 150_000), (1_200, 0), (256, 0)] {
        playing.set_link(0, |link| (link.datagram_bytes, link.loss_ppm) = (bytes, loss_ppm));
        playing.advance(1.0);
        let now = playing.server().current_tick();
        assert!(
            ids.iter().all(|id| now.0 - playing.client(0).last_heard::<Large>(*id).unwrap().0.0 < 20),
            "at {bytes}"
        );
    }
    playing.assert_converges();
}

#[test]
fn learnt_tables_take_fewer_bytes_than_the_fixed_one() {
    let bytes = |learn| {
        let mut playing = start(walking().configure(|settings| settings.replication.learn = learn), 1);
        (0..300).for_each(|index| {
            _ = playing.spawn((Mover { velocity: Vec2::from_angle(index as f32) * 3.0, ..at(0.0, 0.0) },))
        });
        playing.advance(6.0);
        let report = playing.finish();
        assert!(report.converged);
        report.bytes_per_client_per_second
    };
    assert!(bytes(true) < bytes(false) * 0.7);
}

#[test]
fn converged_is_false_when_a_client_is_kept_from_the_state() {
    let mut playing = start(still().configure(|settings| settings.connection.timeout_ms = 120_000), 2);
    let id = playing.spawn((A(1),));
    playing.advance(0.5);
    playing.set_cut(1, Direction::Down, true);
    playing.insert(id, (A(2),));
    let report = playing.finish();
    assert!(!report.converged && report.per_bot[0].disagreement.is_none());
    assert!(report.per_bot[1].disagreement.as_ref().unwrap().contains("another `A`"));
}

/// Each send gives every `T` values that no baseline predicts.
fn restless<T: Wire + AsMut<[u32]>>() -> Game {
    let game = still().interpolate::<T>().configure(|settings| settings.replication.bytes_per_second = 0);
    game.server_system(|step| {
        let mut values = step.query::<&mut T>();
        values
            .iter()
            .filter(|_| step.is_send())
            .flat_map(T::as_mut)
            .for_each(|value| *value = noise(step.tick()));
    })
}

fn noise(tick: Tick) -> u32 {
    (tick.0 as u32 % 5 + 1).wrapping_mul(0x3333_3333).wrapping_add((tick.0 * tick.0 % 65_521) as u32)
}

#[test]
fn a_send_of_more_datagrams_than_one_acknowledgement_covers_is_acknowledged() {
    let mut playing = start(restless::<[u32; 12]>(), 0);
    (0..2_000).for_each(|_| _ = playing.spawn(([0u32; 12],)));
    playing.add_player();
    assert!(playing.events(0, 2.0).contains(&Event::WorldReady));
}

#[test]
fn a_stale_fragment_is_not_joined_when_its_number_comes_round() {
    let game = restless::<[u32; 360]>()
        .configure(|settings| (settings.replication.state_rate, settings.replication.learn) = (60, false));
    let mut tap = Tap::new(&game, 1);
    let (_, id) = tap.spawn(([0u32; 360],));
    tap.run(101);
    tap.tick_with(|_, way, said| {
        assert!(way == Direction::Up || said.datagrams.len() > 1 && said.datagrams.remove(0).len() > 1_000)
    });
    tap.run(66_000);
    let (tick, values) = tap.lines[0].client.last_heard::<[u32; 360]>(id).unwrap();
    assert!(values == [noise(tick); 360] && tap.lines[0].client.stats().malformed == 0);
}

#[test]
fn the_last_update_of_what_is_sent_every_two_seconds_arrives_though_it_was_lost() {
    let mut playing = start(walking().interest(|it: &Mover| it.position, Reach::from(5.0).tier(50.0, 40)), 1);
    let id = playing.spawn((A(1), at(30.0, 0.0)));
    playing.advance(3.0);
    playing.insert(id, (A(2),));
    playing.lose(0, Direction::Down, 2.1);
    assert_eq!(playing.shown(0, id), Some(A(1)));
    playing.advance(4.5);
    assert_eq!(playing.shown(0, id), Some(A(2)));
}

#[test]
fn still_props_add_almost_no_bytes() {
    let [alone, with_props] = [0, 20_000].map(|props| {
        let swerve = |step: &ServerStep| {
            step.query::<&mut Mover>().iter().for_each(|it| it.velocity += step.random().direction() * 0.2)
        };
        let mut playing = start(walking().server_system(swerve), 0);
        playing.server().world_mut().spawn_batch((0..props).map(|index| (A(index),))).for_each(drop);
        for _ in 0..100 {
            playing.spawn((Mover::default(),));
        }
        playing.add_player();
        playing.advance(4.0);
        assert_eq!(playing.client(0).view().len(), props + 101);
        let before = playing.server().stats().traffic.bytes_sent;
        playing.advance(2.0);
        playing.server().stats().traffic.bytes_sent - before
    });
    assert!(with_props * 100 <= alone * 105, "{with_props} against {alone}");
}
