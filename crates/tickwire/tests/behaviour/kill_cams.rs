//! A player is shown the last seconds through another's eyes, while the match goes on.

use crate::kit::*;
use std::collections::BTreeSet;
use tickwire::replay::{Ending, Recorder, Recording};
use tickwire::{Audience, KillCam};

#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
struct Ammo(u32);

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
struct Plan(u32);

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
struct Bang(u64);

/// Only the player in this seat sees it.
struct Cloak(usize);

fn with_kill_cams(game: Game) -> Game {
    game.configure(|settings| settings.rewind.kill_cam_ms = 4_000)
}

/// The second player watches the first.
fn show(playing: &mut Match, describe: impl FnOnce(ClientId) -> KillCam) {
    let kill_cam = describe(playing.id(0));
    let viewer = playing.id(1);
    playing.server().run(|step| step.show_kill_cam(viewer, kill_cam));
}

fn x_of(client: &Client, id: NetId) -> Option<f32> {
    shown::<Mover>(client, id).map(|mover| mover.position.x)
}

#[test]
fn it_plays_the_last_seconds_and_returns_with_no_gap() {
    for arena in [Arena::new(with_kill_cams(walking())).latency_ms(50), bad_link(with_kill_cams(walking()))] {
        let mut playing = start_on(arena, 2);
        let [killer, victim] = [0, 1].map(|player| playing.character(player));
        let followed = playing.id(0);
        playing.client(0).set_input(RIGHT);
        playing.advance(4.0);
        let at_kill = playing.truth::<Mover>(killer).unwrap().position.x;
        show(&mut playing, |killer| KillCam::through(killer, 3.0));
        playing.client(1).set_input(Pad { direction: Vec2::Y, fire: false });

        let camera = playing.client(1).view_mut().spawn((B(9),));
        let mut known = BTreeSet::from([killer, victim]);
        let mut changes = Vec::new();
        let frames = playing.gather(1, 5.0, |client| {
            for event in client.events() {
                match event {
                    Event::Spawned(entity, id) => {
                        assert!(known.insert(*id) && client.entity(*id) == Some(*entity))
                    }
                    Event::Despawned(_, id) => assert!(known.remove(id)),
                    Event::KillCam(through) => changes.push(*through),
                    _ => {}
                }
            }
            assert_eq!((known.len(), count::<Mover>(client)), (2, 2), "no frame is empty");
            assert_eq!(client.view().get::<&B>(camera).unwrap().0, 9, "what the renderer spawned stays");
            let own = if client.kill_cam().is_some() { killer } else { victim };
            assert_eq!(client.character(), client.entity(own));
            let victim_y = shown::<Mover>(client, victim).unwrap().position.y;
            [(client.kill_cam().is_some(), x_of(client, killer).unwrap(), victim_y)]
        });
        assert_eq!(changes, [Some(followed), None]);
        let past: Vec<_> = frames.iter().filter(|frame| frame.0).map(|frame| vec2(frame.1, 0.0)).collect();
        // It walks at 6 m/s. Starting takes some of the three seconds, and the half second after them is its aftermath.
        assert!((at_kill - 18.0..at_kill - 13.0).contains(&past[0].x), "{} {at_kill}", past[0]);
        assert!((at_kill..at_kill + 3.1).contains(&past[past.len() - 1].x), "{past:?} {at_kill}");
        assert!(largest_jump(&past) < 0.5 && past.is_sorted_by(|a, b| a.x <= b.x), "{past:?}");
        // The first live frame is as far on as if there had been no kill-cam, and the viewer's input has counted.
        let (_, killer_x, victim_y) = frames[frames.iter().rposition(|frame| frame.0).unwrap() + 1];
        assert!(killer_x > at_kill + 18.0 && victim_y > 20.0, "{killer_x} {victim_y}");
        playing.assert_converges();
    }
}

#[test]
fn others_are_where_the_followed_player_saw_them() {
    let game = with_kill_cams(walking()).perceived::<Pad>();
    let mut playing = start_on(Arena::new(game).latency_ms(80), 2);
    let [killer, victim] = [0, 1].map(|player| playing.character(player));
    (0..2).for_each(|player| playing.client(player).set_input(RIGHT));
    playing.advance(4.0);
    let lead =
        |client: &mut Client| x_of(client, killer).zip(x_of(client, victim)).map(|(own, other)| own - other);
    let seen = playing.gather(0, 1.0, lead);
    let seen = seen.iter().sum::<f32>() / seen.len() as f32;
    show(&mut playing, |killer| KillCam::through(killer, 2.0));
    playing.advance(0.8);
    let shown = playing.gather(1, 1.0, lead);
    // They walk side by side, and each sees itself well ahead. A tick is 0.1 m.
    assert!(seen > 1.2 && shown.iter().all(|lead| (lead - seen).abs() < 0.15), "{seen} {shown:?}");
}

/// Each player is a team of its own, in the room of its seat.
fn secretive() -> Game {
    with_kill_cams(walking())
        .player(|player| (Ammo(7), Plan(player.seat as u32)))
        .replicate::<Ammo>()
        .own::<Ammo>()
        .replicate::<Plan>()
        .visible_to::<Plan>(Audience::room_of(|plan: &Plan| Room(plan.0)))
        .visible_if(|sight, entity| entity.get::<&Cloak>().is_none_or(|it| it.0 == sight.player.seat))
        .interest(|mover: &Mover| mover.position, 20.0)
        .effect::<Bang>()
        .on_join(|step, player| step.set_rooms(player.id, [Room(player.seat as u32)]))
        .server_system(|step| {
            for (entity, a) in &mut step.query::<(Entity, &A)>() {
                step.effect(entity, Bang(a.0.into()));
            }
        })
}

/// The killer's ammunition and plan, the victim's, which `A`s are seen, and which are heard.
type Glimpse = ([bool; 4], Vec<u32>, Vec<u32>);

fn glimpse(describe: fn(KillCam) -> KillCam) -> Glimpse {
    let mut playing = start(secretive(), 3);
    let [killer, victim] = [0, 1].map(|player| playing.character(player));
    playing.edit(victim, |mover: &mut Mover| mover.position.x = -15.0);
    // Near the killer alone; near the victim alone; the killer's team's; cloaked for the killer; a third team's; anyone's.
    playing.spawn((A(1), at(15.0, 0.0)));
    playing.spawn((A(2), at(-30.0, 0.0)));
    playing.spawn((A(3), at(0.0, 1.0), Room(0)));
    let cloaked = playing.spawn((A(4), at(0.0, 1.0), Cloak(0)));
    playing.spawn((A(5), at(0.0, 1.0), Room(2)));
    playing.spawn((A(6), at(0.0, 1.0)));
    playing.advance(3.0);
    // That it may be seen now does not show where it was.
    playing.remove::<Cloak>(cloaked);
    playing.edit(killer, |plan: &mut Plan| plan.0 = 1);
    show(&mut playing, |killer| describe(KillCam::through(killer, 2.0)));
    playing.advance(0.5);
    let heard: BTreeSet<_> = playing
        .gather(1, 1.0, |client| client.effects::<Bang>().map(|it| it.value.0 as u32).collect::<Vec<_>>())
        .into_iter()
        .collect();
    let client = playing.client(1);
    assert!(client.kill_cam().is_some());
    let has = |id| [shown::<Ammo>(client, id).is_some(), shown::<Plan>(client, id).is_some()];
    let seen: BTreeSet<_> = client.view().query::<&A>().iter().map(|a| a.0).collect();
    (
        [has(killer), has(victim)].concat().try_into().unwrap(),
        seen.into_iter().collect(),
        heard.into_iter().collect(),
    )
}

#[test]
fn what_the_viewer_may_not_see_stays_hidden_unless_the_game_reveals_it() {
    assert_eq!(glimpse(|it| it), ([false, false, false, true], vec![6], vec![6]));
    assert_eq!(glimpse(KillCam::revealing::<Ammo>), ([true, false, false, true], vec![6], vec![6]));
    assert_eq!(glimpse(KillCam::revealing::<Plan>), ([false, true, false, true], vec![6], vec![6]));
    assert_eq!(
        glimpse(KillCam::revealing_entities),
        ([false, false, false, true], vec![1, 3, 4, 6], vec![1, 3, 4, 6])
    );
}

#[test]
fn effects_are_the_pasts_and_messages_stay_live() {
    let game = with_kill_cams(walking()).effect::<Bang>().message::<B>().server_system(|step| {
        let Some(source) = step.players().next().and_then(|player| player.character) else { return };
        step.effect(source, Bang(step.tick().0));
        step.send(To::All, B(step.tick().0 as u32)).unwrap();
    });
    let mut playing = start(game, 2);
    playing.advance(3.0);
    let asked = playing.server().current_tick().0;
    show(&mut playing, |killer| KillCam::through(killer, 2.0));
    let mut messages = Vec::new();
    let bangs = playing.gather(1, 3.5, |client| {
        messages.extend(client.messages::<B>().map(|it| it.0));
        client
            .effects::<Bang>()
            .filter(|_| client.kill_cam().is_some())
            .map(|it| it.value.0)
            .collect::<Vec<_>>()
    });
    assert!(messages.len() > 200 && messages.is_sorted_by(|a, b| a + 1 == *b), "{messages:?}");
    assert!(
        bangs[0] < asked - 100 && bangs.contains(&asked) && bangs.is_sorted_by(|a, b| a + 1 == *b),
        "{bangs:?}"
    );
    playing.assert_converges();
}

#[test]
fn without_visible_if_it_has_what_only_the_followed_player_was_near() {
    let game = with_kill_cams(walking()).interest(|mover: &Mover| mover.position, 10.0);
    let mut playing = start(game, 2);
    let victim = playing.character(1);
    playing.edit(victim, |mover: &mut Mover| mover.position.x = 50.0);
    let [open, secret] = [playing.spawn((at(1.0, 0.0),)), playing.spawn((at(1.0, 0.0), Room(7)))];
    let killer = playing.id(0);
    playing.server().run(|step| step.set_rooms(killer, [Room(7)]));
    playing.advance(2.0);
    show(&mut playing, |killer| KillCam::through(killer, 1.0));
    playing.advance(0.6);
    assert_eq!([open, secret, victim].map(|id| playing.client(1).entity(id).is_some()), [true, false, false]);
}

#[test]
fn the_last_effect_of_what_the_followed_player_owned_plays_once() {
    let mut playing = start(with_kill_cams(walking()).effect::<Bang>(), 2);
    let killer = playing.id(0);
    let grenade = playing.spawn((at(1.0, 0.0), Owner(killer)));
    playing.advance(2.0);
    playing.server().run(|step| {
        step.effect(step.entity(grenade).unwrap(), Bang(1));
        step.despawn(step.entity(grenade).unwrap());
    });
    playing.advance(1.0);
    show(&mut playing, |killer| KillCam::through(killer, 2.0));
    assert_eq!(playing.gather(1, 3.0, |client| [client.effects::<Bang>().count()]).iter().sum::<usize>(), 1);
}

#[test]
fn what_leaves_and_comes_straight_back_is_shown_again_on_a_lossy_link() {
    let game = with_kill_cams(walking()).interest(|mover: &Mover| mover.position, 20.0);
    let mut playing = start_on(Arena::new(game).loss_ppm(300_000), 2);
    let props: Vec<_> = (0..20).map(|number| playing.spawn((A(number), at(1.0, 0.0)))).collect();
    playing.advance(1.0);
    for prop in &props {
        for x in [100.0, 1.0] {
            playing.edit(*prop, |mover: &mut Mover| mover.position.x = x);
            playing.next_send();
        }
    }
    playing.advance(1.0);
    show(&mut playing, |killer| KillCam::through(killer, 4.0));
    let frames = playing.gather(1, 5.0, |client| {
        let positions = props.iter().filter_map(|prop| x_of(client, *prop));
        client.kill_cam().map(|_| positions.collect::<Vec<_>>())
    });
    assert!(frames.iter().any(|frame| frame.len() < 20));
    assert!(frames.iter().flatten().all(|x| *x == 1.0), "none is drawn towards where it went");
    assert_eq!(frames.last().map(Vec::len), Some(20));
    assert_eq!(playing.client(1).stats().malformed, 0);
}

#[test]
fn it_ends_early_when_told_replaced_or_dropped() {
    let mut playing = start(with_kill_cams(walking()), 3);
    playing.advance(4.0);
    let [first, viewer, third] = [0, 1, 2].map(|player| playing.id(player));
    let mut after = |act: &dyn Fn(&mut Match)| {
        act(&mut playing);
        playing.advance(0.6);
        assert_eq!(count::<Mover>(playing.client(1)), 3);
        playing.client(1).kill_cam()
    };
    let through = |followed| move |playing: &mut Match| show(playing, |_| KillCam::through(followed, 3.0));
    assert_eq!(after(&through(first)), Some(first));
    assert_eq!(after(&through(third)), Some(third));
    assert_eq!(after(&|playing| playing.server().run(|step| step.end_kill_cam(viewer))), None);
    assert_eq!(after(&through(viewer)), Some(viewer));
    assert_eq!(after(&|playing| playing.resume(1)), None);
    assert_eq!(after(&through(ClientId(99))), None);
    for seconds in [f64::NAN, f64::INFINITY, -1.0] {
        after(&|playing| show(playing, |killer| KillCam::through(killer, seconds).lasting(seconds)));
    }
    playing.assert_converges();
}

#[test]
fn it_keeps_within_the_budget_and_brings_long_values() {
    #[derive(Wire, Clone, Debug, PartialEq)]
    struct Map(Vec<u32>);
    let game =
        with_kill_cams(walking()).replicate::<Map>().configure(|it| it.replication.bytes_per_second = 20_000);
    let mut playing = start(game, 2);
    let map = Map((0..1_000u32).map(|it| it.wrapping_mul(2_654_435_761)).collect());
    let holder = playing.spawn((map.clone(),));
    let random = tickwire::Random::new(3, 0);
    for _ in 0..300 {
        playing.spawn((Mover { velocity: vec2(random.range(-9.0..9.0), 3.0), ..at(0.0, 0.0) },));
    }
    playing.advance(5.0);
    show(&mut playing, |killer| KillCam::through(killer, 3.0));
    let before = playing.client(1).stats().bytes_received;
    playing.advance(3.0);
    assert!(playing.client(1).kill_cam().is_some());
    assert_eq!((playing.shown(1, holder), count::<Mover>(playing.client(1))), (Some(map), 302));
    assert!(playing.client(1).stats().bytes_received - before < 3 * 20_000 * 11 / 10);
}

#[test]
fn a_match_with_kill_cams_replays() {
    let game = with_kill_cams(walking()).server_system(|step| {
        for player in step.players().filter(|_| step.tick().0 % 100 == 0) {
            step.show_kill_cam(player.id, KillCam::through(ClientId(1), 1.0));
        }
    });
    let mut playing = Arena::new(game.clone()).bots(0).start().unwrap();
    let (file, writer) = Log::<u8>::pair();
    let recorder = Recorder::start(playing.server(), writer).unwrap();
    let player = playing.add_player();
    playing.advance(4.0);
    assert!(playing.client(player).kill_cam().is_some());
    recorder.finish(playing.server()).unwrap();
    let outcome = Recording::open(&file.take()[..]).unwrap().replay(&game).unwrap().finish().unwrap();
    assert!(outcome.ending == Ending::Complete && outcome.ticks > 200, "{outcome}");
}

#[test]
fn without_the_setting_it_is_a_mistake_that_names_the_cure() {
    let mut playing = start(walking(), 2);
    show(&mut playing, |killer| KillCam::through(killer, 1.0));
    assert!(playing.server().mistakes()[0].contains("set `rewind.kill_cam_ms`"));
}
