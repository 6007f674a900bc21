//! Any history, on any link, converges and never shows what the server did not have.

use crate::kit::*;
use proptest::prelude::*;
use std::collections::HashMap;

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
struct Place(#[wire(step = 0.5)] Vec3);

#[derive(Wire, Clone, Debug, PartialEq)]
struct Label(String);

#[derive(Wire, Clone, Debug, PartialEq)]
struct Purse(u32);

#[derive(Wire, Clone, Debug, PartialEq)]
struct Tag;

type State = (Option<A>, Option<B>, Option<Place>, Option<Tag>);

fn act(playing: &mut Match, live: &mut Vec<NetId>, (kind, which, value): (u8, usize, u32)) {
    let place = Place(vec3((value % 40) as f32, (value / 40 % 8) as f32, (value / 320 % 8) as f32) - 10.0);
    if kind < 3 || live.is_empty() {
        return live.push(playing.spawn((A(value), place)));
    }
    let (at, owner) = (which % live.len(), Owner(ClientId(1 + value % 2)));
    let id = live[at];
    match kind {
        3 => playing.despawn(live.swap_remove(at)),
        4 | 5 => playing.insert(id, (A(value % 3),)),
        6 => playing.insert(id, (B(value), Tag)),
        7 => playing.remove::<A>(id),
        8 => playing.remove::<B>(id),
        9 => playing.remove::<Place>(id),
        10 => playing.insert(id, (Label(value.to_string()),)),
        11 => playing.remove::<Label>(id),
        12 => playing.insert(id, (Room(value % 2),)),
        13 => playing.remove::<Room>(id),
        14 => playing.insert(id, (owner, Purse(value))),
        15 => playing.remove::<Owner>(id),
        16 => playing.insert(id, ([Show::Predicted, Show::Interpolated, Show::Latest][value as usize % 3],)),
        17 => playing.insert(id, (Mover { velocity: vec2(value as f32 % 5.0, 1.0), ..Mover::default() },)),
        _ => playing.insert(id, (place,)),
    }
}

fn cases() -> u32 {
    std::env::var("TICKWIRE_CASES").map_or(100, |cases| cases.parse().unwrap())
}

proptest! {
    #![proptest_config(seeded(cases()))]

    #[test]
    fn any_history_converges_and_shows_only_what_the_server_had(
        history in prop::collection::vec(((0..22u8, any::<usize>(), any::<u32>()), 0..4u32), 1..200),
        (latency, jitter, loss, seed) in (0..150u64, 0..150u64, 0..400_000u64, any::<u64>()),
        (budget, state_rate, tiered) in (prop_oneof![Just(0), 500..3_000u64], prop_oneof![Just(20), 7..=60u64], any::<bool>()),
    ) {
        let (log, writer) = Log::<((Tick, NetId), State)>::pair();
        let game = still()
            .replicate::<Place>()
            .replicate::<Tag>()
            .replicate::<Label>()
            .own::<Purse>()
            .predict::<Mover>()
            .predicted_system(walk)
            .interest(|place: &Place| place.0, if tiered { Reach::tiered(6.0) } else { 12.0.into() })
            .configure(|settings| (settings.replication.bytes_per_second, settings.replication.state_rate) = (budget, state_rate))
            .on_join(|step, player| {
                step.set_viewpoint(player.id, Viewpoint::Point(Vec3::X * 10.0 * player.seat as f32));
                step.set_rooms(player.id, [Room(player.seat as u32)]);
            })
            .after_step(move |step| {
                let mut states = step.query::<(&NetId, Option<&A>, Option<&B>, Option<&Place>, Option<&Tag>)>();
                writer.extend(states.iter().map(|(id, a, b, place, tag)| ((step.tick(), *id), (a.copied(), b.copied(), place.copied(), tag.cloned()))));
            });
        let arena = Arena::new(game).latency_ms(latency).jitter_ms(jitter).loss_ppm(loss).duplicate_ppm(50_000).seed(seed);
        let (mut playing, mut live, mut had) = (start_on(arena, 2), Vec::new(), HashMap::new());
        for (action, ticks) in history {
            act(&mut playing, &mut live, action);
            playing.watch(f64::from(ticks) * TICK, |_, client| {
                had.extend(log.take());
                for id in &mut client.view().query::<&NetId>() {
                    let (a, b, place, tag) = (client.last_heard(*id), client.last_heard(*id), client.last_heard(*id), client.last_heard(*id));
                    let ticks = [a.map(|it| it.0), b.map(|it| it.0), place.map(|it| it.0), tag.as_ref().map(|it| it.0)];
                    if let Some(tick) = ticks.into_iter().flatten().next() {
                        assert_eq!((a.map(|it| it.1), b.map(|it| it.1), place.map(|it| it.1), tag.map(|it| it.1)), had[&(tick, *id)]);
                    }
                    let (now, value) = (client.tick().unwrap_or(Tick(10_000)).0 + 60, shown::<A>(client, *id));
                    assert!(value.is_none() || (0..now).rev().any(|tick| had.get(&(Tick(tick), *id)).is_some_and(|had| had.0 == value)));
                }
                assert_eq!(client.stats().malformed, 0);
            });
        }
        prop_assert_eq!(playing.server().stats().traffic.strikes, 0);
        let report = playing.finish();
        prop_assert!(report.converged, "{}", report);
    }
}
