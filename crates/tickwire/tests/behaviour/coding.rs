//! What the learnt codes save, and that they lose nothing.

use crate::kit::*;
use std::collections::HashMap;

/// It declares no rate.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
struct Wheel {
    #[wire(step = 1.0)]
    along: f32,
    #[wire(step = 1.0, wrap = 0.0..1_000.0)]
    turn: f32,
}

struct Speed(f32);

const WHEELS: usize = 200;

fn rolling() -> Game {
    let game = still().replicate::<Wheel>().on_start(|step| {
        for _ in 0..WHEELS {
            step.spawn((Wheel { along: 0.0, turn: 0.0 }, Speed(step.random().range(-40..40) as f32)));
        }
    });
    game.server_system(|step| {
        for (wheel, speed) in &mut step.query::<(&mut Wheel, &Speed)>() {
            wheel.along += speed.0;
            wheel.turn = (wheel.turn + speed.0).rem_euclid(1_000.0);
        }
    })
}

#[test]
fn what_moves_or_turns_steadily_costs_next_to_nothing_with_no_declared_rate() {
    let mut playing = start(rolling(), 1);
    playing.advance(3.0);
    let before = playing.client(0).stats().bytes_received;
    playing.advance(1.0);
    let bits = (playing.client(0).stats().bytes_received - before) as f64 * 8.0 / 20.0 / WHEELS as f64;
    // Held against one baseline, each of its two lanes would take over six.
    assert!(bits < 2.5, "{bits}");
    playing.assert_converges();
}

#[test]
fn a_second_baseline_decodes_exactly_through_loss_tiers_and_changes_of_components() {
    for (seed, reach) in [(1, Reach::from(1e6)), (2, Reach::tiered(2e4)), (3, Reach::from(5e3).tier(2e4, 3))]
    {
        let (log, writer) = Log::pair();
        let game = rolling().server_system(|step| {
            // Most rest, and a few start or stop on each tick.
            for speed in &mut step.query::<&mut Speed>() {
                if step.tick().0 == 1 && step.random().chance(0.7) || step.random().chance(0.0005) {
                    speed.0 = if speed.0 == 0.0 { 9.0 } else { 0.0 };
                }
            }
        });
        let game = game.interest(|wheel: &Wheel| Vec2::X * wheel.along, reach);
        let game = game.on_join(|step, player| step.set_viewpoint(player.id, Viewpoint::Point(Vec3::ZERO)));
        let game = game.server_system(|step| {
            for entity in &mut step.query::<Entity>().with::<&Speed>() {
                match step.random().range(0..1_000) {
                    0 => step.insert(entity, (A(step.tick().0 as u32),)),
                    1 => step.remove::<A>(entity),
                    _ => {}
                }
            }
        });
        let game = game.after_step(move |step| {
            writer.extend(
                step.query::<(&NetId, &Wheel)>().iter().map(|(id, wheel)| ((step.tick(), *id), *wheel)),
            );
        });
        let mut playing = start_on(bad_link(game).seed(seed), 2);
        let mut had = HashMap::new();
        let mut checked = 0;
        playing.watch(8.0, |_, client| {
            had.extend(log.take());
            for id in &mut client.view().query::<&NetId>() {
                if let Some((tick, wheel)) = client.last_heard::<Wheel>(*id) {
                    assert_eq!(wheel, had[&(tick, *id)]);
                    checked += 1;
                }
            }
            assert_eq!(client.stats().malformed, 0);
        });
        assert!(checked > 50_000, "{checked}");
        playing.assert_converges();
    }
}

#[test]
fn what_rests_among_what_moves_has_no_bits_and_is_seen_to_wake() {
    let game = rolling()
        .on_start(|step| (0..WHEELS * 4).for_each(|_| _ = step.spawn((Wheel { along: 0.0, turn: 0.0 },))));
    let mut playing = start(game, 1);
    let sleeper = playing.spawn((Wheel { along: 0.0, turn: 0.0 },));
    playing.advance(3.0);
    let before = playing.client(0).stats().bytes_received;
    playing.advance(1.0);
    let bits = (playing.client(0).stats().bytes_received - before) as f64 * 8.0 / 20.0;
    assert!(bits < (WHEELS * 3) as f64, "{bits}");
    for along in [5.0, 0.0, 5.0] {
        playing.insert(sleeper, (Wheel { along, turn: 0.0 },));
        playing.advance(0.4);
        assert_eq!(playing.shown::<Wheel>(0, sleeper).unwrap().along, along);
    }
    playing.assert_converges();
}
