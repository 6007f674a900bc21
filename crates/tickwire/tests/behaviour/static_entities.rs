//! `Static` entities, which a send passes over.

use crate::kit::*;
use proptest::prelude::*;
use tickwire::Static;

/// With enough props, held for long enough, that their slots have settled.
fn among_props(arena: Arena) -> (Match, Vec<NetId>) {
    let mut playing = start_on(arena, 1);
    let props = (0..100u8).map(|n| playing.spawn((at(n.into(), 0.0), A(0), Static))).collect();
    playing.spawn((Mover { velocity: Vec2::Y, ..Mover::default() },));
    playing.advance(2.0);
    (playing, props)
}

#[test]
fn one_that_takes_the_place_of_another_is_sent_at_once() {
    let (mut playing, props) = among_props(Arena::new(walking()));
    let new = playing.spawn((at(7.0, 7.0), A(1), Static));
    playing.despawn(props[50]);
    playing.advance(0.3);
    assert_eq!([new, props[50]].map(|id| playing.shown::<A>(0, id)), [Some(A(1)), None]);
    playing.assert_converges();
}

#[test]
fn a_change_waits_for_at_most_five_seconds_or_until_the_marker_goes() {
    let (mut playing, props) = among_props(Arena::new(walking()));
    playing.edit(props[30], |value: &mut A| value.0 = 1);
    playing.advance(1.0);
    assert_eq!(playing.shown(0, props[30]), Some(A(0)), "the server has not read it");
    playing.advance(2.3);
    assert_eq!(playing.shown(0, props[30]), Some(A(1)));

    playing.remove::<Static>(props[60]);
    for value in 1..4 {
        playing.insert(props[60], (A(value),));
        playing.advance(0.3);
        assert_eq!(playing.shown(0, props[60]), Some(A(value)));
    }
    playing.assert_converges();
}

#[test]
fn they_enter_and_leave_as_a_player_walks_by() {
    let (mut playing, props) = among_props(Arena::new(walking().interest(|it: &Mover| it.position, 30.0)));
    let held = |playing: &mut Match| [0, 25, 75].map(|n| playing.shown::<A>(0, props[n]).is_some());
    assert_eq!(held(&mut playing), [true, true, false]);
    playing.client(0).set_input(RIGHT);
    playing.advance(8.5);
    assert_eq!(held(&mut playing), [false, true, true]);
    playing.assert_converges();
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn whatever_comes_goes_or_gains_the_marker_converges(
        history in prop::collection::vec(((0..6u8, any::<usize>(), 0..60u8), prop_oneof![4 => Just(0.0), 1 => 0.0..1.0]), 1..30),
        (has_reach, seed) in (any::<bool>(), any::<u64>()),
    ) {
        let game = if has_reach { walking().interest(|it: &Mover| it.position, 50.0) } else { walking() };
        let (mut playing, mut live) = among_props(Arena::new(game).latency_ms(30).loss_ppm(100_000).seed(seed));
        for ((kind, which, value), seconds) in history {
            let place = which % live.len();
            match kind {
                0 => live.push(playing.spawn((at(value.into(), 1.0), A(value.into()), Static))),
                1 => live.push(playing.spawn((at(value.into(), 1.0), A(value.into())))),
                2 => playing.despawn(live.swap_remove(place)),
                3 => playing.insert(live[place], (Static,)),
                4 => playing.insert(live[place], (B(1),)),
                _ => {
                    playing.remove::<Static>(live[place]);
                    playing.insert(live[place], (at(value.into(), 2.0), A(value.into())));
                    playing.next_send();
                }
            }
            playing.advance(seconds);
        }
        let report = playing.finish();
        prop_assert!(report.converged, "{}", report);
    }
}
