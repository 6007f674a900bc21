//! Whatever the server did on one tick appears together: state, messages, effects and the character.

use crate::kit::*;
use crate::tap::Tap;
use std::time::Duration;

#[derive(Wire, Clone, Debug, PartialEq)]
struct About(NetId);

#[derive(Wire, Clone, Debug, PartialEq)]
enum News {
    Plain(u32),
    Nested(u32, Vec<Option<About>>),
}

#[derive(Wire, Clone, Debug, PartialEq)]
struct Name(String);

/// A clean link, a lossy one, and a narrow one on which a crowd competes for the budget.
fn links(game: Game) -> [Match; 3] {
    let narrow = game.clone().configure(|settings| settings.replication.bytes_per_second = 2_500);
    let narrow = narrow.on_start(|step| {
        for index in 0..40 {
            step.spawn((Mover { velocity: Vec2::from_angle(index as f32), ..at(0.0, 0.0) },));
        }
    });
    let lossy = Arena::new(game.clone()).latency_ms(50).jitter_ms(20).loss_ppm(150_000);
    let mut all = [start(game, 1), start_on(lossy, 1), start(narrow, 1)];
    all.iter_mut().for_each(|playing| playing.advance(2.0));
    all
}

/// Does `act` at each phase of a send, many times, and has `check` judge the frames that follow. It returns how
/// many things it judged.
fn at_each_phase<T>(
    playing: &mut Match,
    act: impl Fn(&ServerStep) -> T,
    check: impl Fn(&Client, &T) -> usize,
) -> usize {
    let mut judged = 0;
    for round in 0..30 {
        playing.next_send();
        playing.advance(f64::from(round % 3) * TICK);
        let done = playing.server().run(&act);
        playing.watch(1.6, |_, client| judged += check(client, &done));
    }
    judged
}

fn spawn(step: &ServerStep, components: impl DynamicBundle) -> (Entity, NetId) {
    let entity = step.spawn(components);
    (entity, step.net_id(entity).unwrap())
}

#[test]
fn a_message_waits_for_the_entity_that_it_names() {
    for mut playing in links(walking().message::<News>().replicate::<Name>()) {
        let act = |step: &ServerStep| {
            let id = spawn(step, (A(1), Name("oak".into()))).1;
            step.send(To::All, News::Nested(0, vec![None, Some(About(id))])).unwrap();
            id
        };
        let check = |client: &Client, id: &NetId| {
            let count = client.messages::<News>().count();
            assert!(count == 0 || shown::<A>(client, *id).is_some() && shown::<Name>(client, *id).is_some());
            count
        };
        assert_eq!(at_each_phase(&mut playing, act, check), 30);
    }
}

#[test]
fn a_message_waits_for_a_change_and_for_a_despawn() {
    for mut playing in links(walking().message::<About>().unreliable_message::<News>()) {
        let changed = playing.spawn((A(0),));
        let change = |step: &ServerStep| {
            step.insert(step.entity(changed).unwrap(), (A(step.tick().0 as u32),));
            step.send(To::All, News::Nested(0, vec![Some(About(changed))])).unwrap();
            A(step.tick().0 as u32)
        };
        let is_changed = |client: &Client, value: &A| {
            let count = client.messages::<News>().count();
            assert!(count == 0 || shown(client, changed) == Some(*value));
            count
        };
        assert!(at_each_phase(&mut playing, change, is_changed) > 20);

        let doomed: Vec<_> = (0..30).map(|_| playing.spawn((B(0),))).collect();
        playing.advance(2.0);
        let despawn = |step: &ServerStep| {
            let (id, entity) = doomed.iter().find_map(|id| Some((*id, step.entity(*id)?))).unwrap();
            step.despawn(entity);
            step.send(To::All, About(id)).unwrap();
        };
        let is_gone = |client: &Client, (): &()| {
            client.messages::<About>().inspect(|about| assert!(client.entity(about.0).is_none())).count()
        };
        assert_eq!(at_each_phase(&mut playing, despawn, is_gone), 30);
    }
}

#[test]
fn a_reply_waits_for_the_entity_that_it_names() {
    let game = walking().request::<A, About>().server_system(|step| {
        for request in step.commands::<A>() {
            step.reply(&request, About(spawn(step, (request.value,)).1)).unwrap();
        }
    });
    for mut playing in links(game) {
        for _ in 0..20 {
            playing.client(0).request(A(1), Duration::from_secs(5)).unwrap();
            let found = playing.gather(0, 2.01, |client| {
                let ids = client.replies::<About>().map(|reply| reply.1.unwrap().0);
                ids.map(|id| client.entity(id).is_some()).collect::<Vec<_>>()
            });
            assert_eq!(found, [true]);
        }
    }
}

#[test]
fn messages_keep_their_order_while_some_wait() {
    let game = walking().message::<News>().server_system(|step| {
        let number = step.tick().0 as u32;
        let news = match number % 7 {
            0 => News::Nested(number, vec![Some(About(spawn(step, (A(0),)).1))]),
            _ => News::Plain(number),
        };
        step.send(To::All, news).unwrap();
    });
    for mut playing in links(game) {
        let numbers = playing.gather(0, 4.0, |client| {
            let number = |(News::Plain(number) | News::Nested(number, _))| number;
            client.messages::<News>().map(number).collect::<Vec<_>>()
        });
        assert!(numbers.len() > 150 && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]), "{numbers:?}");
    }
}

/// Frames from a message's sending to its delivery.
fn frames_until_heard(playing: &mut Match, about: NetId) -> usize {
    playing.next_send();
    playing.server().run(|step| step.send(To::All, About(about)).unwrap());
    let counts = playing.gather(0, 3.0, |client| [client.messages::<About>().count()]);
    counts.iter().position(|count| *count == 1).expect("the message never came")
}

#[test]
fn a_message_about_nothing_in_interest_does_not_wait() {
    let mut playing = start(walking().message::<About>().interest(|it: &Mover| it.position, 10.0), 1);
    let far = playing.spawn((at(99.0, 0.0),));
    let near = playing.spawn((at(1.0, 0.0),));
    let plain = frames_until_heard(&mut playing, NetId::default());
    assert_eq!(frames_until_heard(&mut playing, far), plain);
    assert!(frames_until_heard(&mut playing, near) > plain);
}

#[test]
fn a_message_waits_only_so_long_for_state_that_does_not_come() {
    let mut tap = Tap::new(&walking().message::<About>(), 1);
    tap.run(60);
    let id = tap.spawn((A(1),)).1;
    tap.server.run(|step| step.send(To::All, About(id)).unwrap());
    let heard = (0..120).position(|_| {
        tap.tick_with(|_, _, said| said.datagrams.clear());
        tap.lines[0].client.messages::<About>().count() == 1
    });
    assert!(heard.is_some_and(|frames| (55..=70).contains(&frames)), "{heard:?}");
}

#[test]
fn a_waiting_message_is_delivered_when_its_connection_ends() {
    for ticks_before_the_kick in 0..8 {
        let mut playing = start(walking().message::<About>(), 1);
        playing.server().run(|step| step.send(To::All, About(spawn(step, (A(1),)).1)).unwrap());
        let heard = |client: &mut Client| client.messages::<About>().collect::<Vec<_>>();
        let before = playing.gather(0, f64::from(ticks_before_the_kick + 1) * TICK, heard);
        playing.server().kick(ClientId(1), "over");
        assert_eq!(before.len() + playing.gather(0, 1.0, heard).len(), 1);
    }
}

#[test]
fn an_effect_plays_with_the_entity_that_its_tick_spawned() {
    for mut playing in links(walking().effect::<B>()) {
        let act = |step: &ServerStep| step.effect(step.spawn((A(1),)), B(1));
        let check = |client: &Client, (): &()| {
            client.effects::<B>().inspect(|effect| assert!(client.entity(effect.source).is_some())).count()
        };
        assert_eq!(at_each_phase(&mut playing, act, check), 30);
    }
}

#[test]
fn an_effect_of_the_players_own_character_plays_with_what_its_tick_changed() {
    for mut playing in links(walking().effect::<About>()) {
        let own = playing.character(0);
        let act = |step: &ServerStep| {
            let character = step.entity(own).unwrap();
            step.insert(character, (A(step.tick().0 as u32),));
            step.effect(character, About(spawn(step, (B(1),)).1));
            A(step.tick().0 as u32)
        };
        let check = |client: &Client, value: &A| {
            let is_shown = |id| client.entity(id).is_some() && shown(client, own) == Some(*value);
            client.effects::<About>().inspect(|effect| assert!(is_shown(effect.value.0))).count()
        };
        assert_eq!(at_each_phase(&mut playing, act, check), 30);
    }
}

#[test]
fn the_character_changes_with_the_view_through_respawns_and_handovers() {
    for (seed, is_predicted) in (0..12).map(|seed| (seed, seed % 3 > 0)) {
        let game = walking().configure(|settings| settings.prediction.enabled = is_predicted);
        let mut playing = start_on(Arena::new(game).latency_ms(50).loss_ppm(200_000).seed(seed), 1);
        playing.advance(2.0);
        for round in 0..10 {
            let player = playing.id(0);
            playing.server().run(|step| {
                let earlier = step.player(player).unwrap().character.unwrap();
                if round % 2 == 0 {
                    step.respawn(player);
                } else {
                    step.set_character(player, step.spawn((at(5.0, 0.0),)));
                    step.despawn(earlier);
                }
            });
            playing.watch(1.0, |_, client| {
                for driven in client.driven() {
                    assert_eq!(client.character(), Some(driven), "seed {seed}, round {round}");
                }
            });
            let id = playing.character(0);
            assert!(playing.client(0).character().is_some());
            assert_eq!(playing.client(0).character(), playing.client(0).entity(id));
        }
    }
}

#[test]
fn a_far_entity_does_not_wait_for_its_turn_when_a_message_or_an_effect_is_about_it() {
    let game = walking().message::<About>().effect::<B>();
    let mut playing = start(game.interest(|it: &Mover| it.position, Reach::from(5.0).tier(500.0, 40)), 1);
    let far = playing.spawn((at(20.0, 0.0), A(0)));
    playing.advance(1.0);
    for round in 1..=10 {
        playing.server().run(|step| {
            let entity = step.entity(far).unwrap();
            step.insert(entity, (A(round),));
            if round % 2 == 0 { step.effect(entity, B(0)) } else { step.send(To::All, About(far)).unwrap() }
        });
        let shown = playing.gather(0, 0.25, |client| {
            let count = client.messages::<About>().count() + client.effects::<B>().count();
            vec![shown::<A>(client, far); count]
        });
        assert_eq!(shown, [Some(A(round))]);
    }
}

#[test]
fn an_effect_that_has_been_sent_plays_though_its_connection_then_ends() {
    for ticks_after_the_send in 0..6 {
        let mut playing = start(walking().effect::<B>(), 1);
        let own = playing.character(0);
        playing.server().run(|step| step.effect(step.entity(own).unwrap(), B(1)));
        playing.next_send();
        let played = |client: &mut Client| client.effects::<B>().collect::<Vec<_>>();
        let before = playing.gather(0, f64::from(ticks_after_the_send) * TICK, played);
        playing.server().kick(ClientId(1), "over");
        assert_eq!(before.len() + playing.gather(0, 1.0, played).len(), 1);
    }
}
