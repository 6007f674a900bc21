//! Each input is applied once, and a missing one is guessed.

use crate::kit::*;

/// Logs each tick's input on the server, and whether it was guessed.
fn logged(game: Game) -> (Game, Log<(Tick, Pad, bool)>) {
    let (log, writer) = Log::pair();
    let game = game.server_system(move |step| {
        let guessed = |owner: &Owner| step.player(owner.0).unwrap().input_guessed;
        writer.extend(
            step.query::<(&Pad, &Owner)>().iter().map(|(pad, owner)| (step.tick(), *pad, guessed(owner))),
        );
    });
    (game, log)
}

#[test]
fn a_hundred_taps_are_a_hundred_presses_and_a_hundred_effects() {
    for (fps, delay, by_action) in
        [(10, 0, true), (60, 0, false), (240, 0, true), (10, 5, false), (60, 5, true), (240, 5, false)]
    {
        let game = walking()
            .button("fire")
            .sample(|actions| Pad { fire: actions.pressed("fire"), ..Pad::default() });
        let game = game
            .effect::<A>()
            .configure(|settings| settings.input.delay_ticks = delay)
            .predicted_system(|step| {
                step.query::<(Entity, &Pad)>()
                    .iter()
                    .filter(|it| it.1.fire)
                    .for_each(|it| step.effect(it.0, A(0)));
            });
        let (game, log) =
            logged(game.server_system(|step| {
                step.query::<&mut Mover>().iter().for_each(|it| it.position.y += 0.01)
            }));
        let mut playing = start(game, 1);
        playing.set_frame_rate(0, fps);
        playing.advance(2.0);
        let (random, mut taps) = (tickwire::Random::new(fps.into(), delay), 0);
        let effects = playing.gather(0, 40.0, |client| {
            // Sometimes twice in a frame.
            while taps < 100 && random.chance(4.0 / f64::from(fps)) {
                if by_action {
                    client.actions().tap("fire")
                } else {
                    client.set_input(FIRE)
                }
                taps += 1;
            }
            client.effects::<A>().collect::<Vec<_>>()
        });
        let (presses, stats) = (log.take().iter().filter(|it| it.1.fire).count(), playing.client(0).stats());
        assert_eq!(
            (taps, presses, effects.len(), stats.effects_cancelled),
            (100, 100, 100, 0),
            "{fps} fps, delay {delay}"
        );
        assert!(stats.rollbacks > 300);
    }
}

#[test]
fn a_press_that_comes_late_still_arrives_once() {
    let (game, log) = logged(walking());
    let mut playing = start(game, 1);
    playing.client(0).set_input(FIRE);
    playing.lose(0, Direction::Up, 0.4);
    playing.advance(1.0);
    assert_eq!(log.take().iter().filter(|it| it.1.fire).count(), 1);
}

#[test]
fn a_few_lost_packets_change_no_input_and_many_spoil_none_after_them() {
    for lost in [3, 30] {
        let (game, log) = logged(walking());
        let mut playing = start(game, 1);
        let release = playing.client(0).tick().unwrap().0 + 60;
        let wanted = |tick: u64| if (release - 20..release).contains(&tick) { RIGHT } else { Pad::default() };
        let play = |playing: &mut Match, ticks: u32| {
            playing.watch(f64::from(ticks) * TICK, |_, client| {
                client.set_input(wanted(client.tick().unwrap().0 + 1))
            });
        };
        play(&mut playing, 58);
        playing.set_cut(0, Direction::Up, true);
        play(&mut playing, lost);
        playing.set_cut(0, Direction::Up, false);
        play(&mut playing, 60);
        let seen = log.take().split_off(40);
        assert!(seen.iter().all(|(tick, pad, guessed)| *guessed || *pad == wanted(tick.0)));
        let guessed: Vec<_> = seen.iter().filter(|it| it.2).map(|it| it.1).collect();
        match lost {
            3 => assert!(seen.iter().all(|(tick, pad, _)| *pad == wanted(tick.0)), "{guessed:?}"),
            _ => assert!(
                guessed.len() <= 30
                    && guessed[..8] == [RIGHT; 8]
                    && guessed[10..].iter().all(|it| *it == Pad::default())
            ),
        }
    }
}

#[test]
fn no_input_is_late_on_a_perfect_link_at_any_phase() {
    for (tick_rate, latency_ms) in [(15, 0), (15, 1), (60, 0), (60, 1), (128, 0), (128, 1)] {
        let game = walking().configure(|settings| {
            (settings.world.tick_rate, settings.replication.state_rate) = (tick_rate, 15)
        });
        let mut playing = start_on(Arena::new(game).latency_ms(latency_ms), 4);
        // Drift sweeps each client's frames through every phase of the server's ticks.
        [(0, 59), (1, 61), (2, 144)]
            .into_iter()
            .for_each(|(player, fps)| playing.set_frame_rate(player, fps));
        playing.set_drift(3, 900);
        playing.advance(2_600.0 / tick_rate as f64);
        let traffic = playing.server().stats().traffic;
        assert!(traffic.input_ticks > 10_000 && traffic.inputs_late == 0, "{tick_rate} Hz: {traffic:?}");
    }
}

#[test]
fn a_fast_clock_does_not_move_a_player_faster() {
    let mut playing = start(walking(), 1);
    let id = playing.character(0);
    playing.set_drift(0, 1_000_000);
    playing.client(0).set_input(RIGHT);
    playing.advance(5.0);
    assert!((1.0..=30.0).contains(&playing.truth::<Mover>(id).unwrap().position.x));
}

#[test]
fn input_drives_another_entity_and_control_changes_hands() {
    let mut playing = start(still().input::<Pad>().predict::<Mover>().predicted_system(walk), 2);
    let vehicle = playing.spawn((Mover::default(),));
    playing.client(0).set_input(RIGHT);
    playing.client(1).set_input(Pad { direction: Vec2::Y, fire: false });
    for (driver, velocity) in [(Some(0), Vec2::X * 6.0), (Some(1), Vec2::Y * 6.0), (None, Vec2::ZERO)] {
        let player = driver.map(|driver| playing.id(driver));
        playing.server().run(|step| {
            let vehicle = step.entity(vehicle).unwrap();
            player.map_or_else(|| step.release(vehicle), |player| step.control(vehicle, player));
        });
        playing.advance(1.0);
        let truth = playing.truth::<Mover>(vehicle).unwrap();
        assert_eq!(truth.velocity, velocity);
        let is_ahead = [0, 1].map(|it| {
            (playing.shown::<Mover>(it, vehicle).unwrap().position - truth.position).dot(velocity) > 0.0
        });
        assert_eq!(is_ahead, [0, 1].map(|it| driver == Some(it)));
    }
}

#[test]
fn a_press_survives_a_lost_datagram_and_then_a_stall() {
    let (fired, log) = Log::pair();
    let mut playing = start(
        walking()
            .server_system(move |step| log.extend(step.query::<&Pad>().iter().filter(|p| p.fire).map(drop))),
        1,
    );
    playing.set_cut(0, Direction::Up, true);
    playing.client(0).set_input(FIRE);
    playing.advance(TICK * 2.0);
    playing.set_cut(0, Direction::Up, false);
    playing.stall(0, 0.35);
    playing.advance(2.0);
    assert_eq!(fired.take().len(), 1);
}
