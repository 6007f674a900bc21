//! Who is sent a component, how often, and from how far.

use crate::kit::*;
use tickwire::{Audience, InterestRadius};

#[derive(Wire, Clone, Debug, PartialEq)]
struct Plan {
    team: u32,
    goal: u32,
}

fn teams() -> Game {
    let game = walking().on_join(|step, player| step.set_rooms(player.id, [Room(player.seat as u32)]));
    game.visible_to::<Plan>(Audience::room_of(|plan: &Plan| Room(plan.team)))
}

fn holders(playing: &mut Match, id: NetId) -> [bool; 2] {
    playing.advance(0.5);
    [0, 1].map(|player| playing.shown::<Plan>(player, id).is_some())
}

#[test]
fn a_teams_component_follows_the_team_and_its_players() {
    let mut playing = start(teams(), 2);
    for id in [playing.spawn((A(0),)), playing.character(0)] {
        playing.insert(id, (Plan { team: 0, goal: 1 },));
        assert_eq!(holders(&mut playing, id), [true, false]);
        playing.edit(id, |plan: &mut Plan| plan.team = 1);
        assert_eq!(holders(&mut playing, id), [false, true]);

        let first = playing.id(0);
        playing.server().run(|step| step.set_rooms(first, [Room(1)]));
        assert_eq!(holders(&mut playing, id), [true, true]);
        playing.server().run(|step| step.set_rooms(first, [Room(0)]));
        let events = playing.events(0, 0.5);
        assert!(events.iter().any(|event| matches!(event, Event::Removed(_, "Plan"))), "{events:?}");
        assert_eq!(playing.shown(1, id), Some(Plan { team: 1, goal: 1 }));
    }
    playing.assert_converges();
}

#[test]
fn an_audience_can_be_all_but_the_owner_or_a_function_of_the_player() {
    let by_seat = Audience::when(|sight, _| sight.player.seat == 0);
    for (audience, expected) in [(Audience::all_but_owner(), [false, true]), (by_seat, [true, false])] {
        let mut playing = start(walking().visible_to::<Plan>(audience), 2);
        let id = playing.character(0);
        playing.insert(id, (Plan { team: 0, goal: 1 },));
        assert_eq!(holders(&mut playing, id), expected);
        playing.remove::<Plan>(id);
        assert_eq!(holders(&mut playing, id), [false, false]);
    }
}

#[test]
fn an_outsiders_bytes_say_nothing_of_the_component() {
    let [without, with] = [false, true].map(|has_plan| {
        let game =
            teams().server_system(|step| step.query::<&mut Plan>().iter().for_each(|plan| plan.goal += 1));
        let mut playing = start(game, 1);
        let id = playing.spawn((A(0),));
        if has_plan {
            playing.insert(id, (Plan { team: 9, goal: 0 },));
        }
        playing.advance(2.0);
        playing.client(0).stats().bytes_received
    });
    assert_eq!(without, with);
}

#[test]
fn a_component_can_have_a_rate_of_its_own() {
    #[derive(Wire, Clone)]
    struct Roll(Vec<u32>);
    let game = still().send_every::<B>(10).send_every::<Roll>(10).server_system(|step| {
        for (a, b, roll) in &mut step.query::<(&mut A, &mut B, &mut Roll)>() {
            a.0 += 1;
            b.0 += 1;
            roll.0 = vec![a.0];
        }
    });
    let mut playing = start(game, 1);
    let id = playing.spawn((A(0), B(0), Roll(Vec::new())));
    playing.advance(1.0);
    let values = playing.gather(0, 5.0, |client| {
        [[
            shown::<A>(client, id).unwrap().0,
            shown::<B>(client, id).unwrap().0,
            shown::<Roll>(client, id).unwrap().0[0],
        ]]
    });
    let changes = [0, 1, 2].map(|which| values.array_windows().filter(|[a, b]| a[which] != b[which]).count());
    assert!((99..=100).contains(&changes[0]) && changes[1..] == [10, 10], "{changes:?}");
    playing.assert_converges();
}

#[test]
fn an_entity_can_have_a_shorter_reach() {
    let mut playing = start(walking().interest(|it: &Mover| it.position, 300.0), 1);
    let far = playing.spawn((at(200.0, 0.0),));
    let prop = playing.spawn((at(60.0, 0.0), InterestRadius(50.0)));
    for (x, is_held) in [(51.0, false), (50.0, true), (52.0, true), (53.0, false)] {
        playing.insert(prop, (at(x, 0.0),));
        playing.advance(0.5);
        assert_eq!([far, prop].map(|id| playing.shown::<Mover>(0, id).is_some()), [true, is_held], "at {x}");
    }
    playing.assert_converges();
}

#[test]
fn what_cannot_work_is_refused_with_its_cure() {
    let cases = [
        (teams().predict::<Plan>(), "has an audience"),
        (teams().visible_to::<Plan>(Audience::all_but_owner()), "two audiences"),
        (walking().send_every::<Mover>(2), "`send_every`"),
        (walking().send_every::<A>(0), "at least 1"),
    ];
    for (game, words) in cases {
        assert!(game.check().unwrap_err().to_string().contains(words), "{words}");
    }
}

#[test]
fn an_entity_with_only_a_teams_component_is_a_mistake() {
    let mut playing = start(teams(), 1);
    playing.spawn((A(0), Plan { team: 0, goal: 1 }));
    playing.advance(0.2);
    assert_eq!(playing.server().mistakes(), [""; 0]);
    playing.spawn((Plan { team: 0, goal: 1 },));
    playing.advance(0.2);
    assert!(playing.server().mistakes()[0].starts_with("`Plan` is on an entity with nothing"));
}
