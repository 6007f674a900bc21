//! Claims, effects and held input reach what they are about, through respawns, pets and resumes.

use crate::kit::*;
use crate::tap::Tap;
use std::collections::VecDeque;
use tickwire::arena::Report;

#[derive(Wire, Clone, Debug, Default)]
pub struct Runner(#[wire(step = 0.01)] pub f32, Cut);

/// Believes every claim.
pub fn trust(step: &ServerStep) {
    for claim in step.claims::<Runner>() {
        *step.world().get::<&mut Runner>(claim.entity).unwrap() = claim.value;
    }
}

fn running() -> Game {
    Game::new("track").claimed::<Runner>().player(|_| (Runner::default(),))
}

fn place_of_character(playing: &mut Match) -> [f32; 2] {
    let id = playing.character(0);
    [playing.truth::<Runner>(id).unwrap().0, playing.client(0).mine::<Runner>().unwrap().0]
}

#[test]
fn a_dead_characters_claims_do_not_move_the_next() {
    // The respawn comes between ticks, or in a system just before the one that judges.
    for is_mid_tick in [false, true] {
        let game = running().command::<A>();
        let game = game.server_system(|step| step.commands::<A>().for_each(|it| step.respawn(it.from)));
        let mut playing = start(game.server_system(trust), 1);
        playing.client(0).claim(|runner: &mut Runner| runner.0 = 20.0);
        playing.advance(0.5);
        assert_eq!(place_of_character(&mut playing), [20.0; 2]);
        if is_mid_tick {
            playing.client(0).command(A(0)).unwrap();
        } else {
            playing.server().run(|step| step.respawn(ClientId(1)));
        }
        playing.advance(1.0);
        assert_eq!(place_of_character(&mut playing), [0.0; 2]);
        playing.client(0).claim(|runner: &mut Runner| runner.0 = 3.0);
        playing.advance(0.5);
        assert_eq!(place_of_character(&mut playing), [3.0; 2]);
    }
}

#[test]
fn a_claim_is_about_the_character_and_a_pet_follows_the_server() {
    for seed in 0..12 {
        let mut playing = start_on(Arena::new(running().server_system(trust)).latency_ms(50).seed(seed), 1);
        let pet = playing.spawn((Runner(-5.0, Cut::default()), Owner(ClientId(1))));
        playing.advance(0.5);
        playing.client(0).claim(|runner: &mut Runner| runner.0 += 3.0);
        playing.edit(pet, |runner: &mut Runner| runner.0 = -7.0);
        playing.advance(1.5);
        assert_eq!(place_of_character(&mut playing), [3.0; 2], "seed {seed}");
        assert!((playing.shown::<Runner>(0, pet).unwrap().0 + 7.0).abs() < 1e-3, "seed {seed}");
    }
}

#[derive(Wire, Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Noise {
    Ouch,
    Swing(#[wire(step = 0.01)] f32),
    Numbered(u8),
}

/// What a player hears when it presses, and the server emits `other` so many ticks before the press lands.
fn hear(own: Noise, other: Noise, ticks_before: i64, is_from_predicted_system: bool) -> (Vec<Noise>, Report) {
    /// Only the server has it.
    struct Due(Tick);
    let emit = move |step: &Step| {
        for (entity, due) in &mut step.query::<(Entity, &Due)>() {
            if due.0 == step.tick() {
                step.effect(entity, other);
            }
        }
    };
    let game = walking().effect::<Noise>();
    let game = if is_from_predicted_system {
        game.predicted_system(emit)
    } else {
        game.server_system(move |step| emit(step))
    };
    let game = game.predicted_system(move |step| {
        for (entity, _) in step.query::<(Entity, &Pad)>().iter().filter(|it| it.1.fire) {
            step.effect(entity, own);
        }
    });
    let mut playing = start(game, 1);
    playing.advance(1.0);
    playing.client(0).set_input(FIRE);
    let pressed = playing.gather(0, TICK, |client| client.effects::<Noise>().collect::<Vec<_>>());
    let due = Tick(pressed[0].tick.0.strict_add_signed(-ticks_before));
    playing.insert(pressed[0].source, (Due(due),));
    let later = playing.gather(0, 1.0, |client| {
        assert_eq!(client.cancelled_effects::<Noise>().count(), 0);
        client.effects::<Noise>().collect::<Vec<_>>()
    });
    (pressed.iter().chain(&later).map(|effect| effect.value).collect(), playing.finish())
}

#[test]
fn two_effects_of_one_type_and_source_each_play_once() {
    let pairs = [
        (Noise::Swing(1.0), Noise::Ouch),
        (Noise::Numbered(1), Noise::Numbered(2)),
        (Noise::Swing(1.0), Noise::Swing(9.0)),
        (Noise::Ouch, Noise::Ouch),
    ];
    for (own, other) in pairs {
        for ticks_before in -3..=3 {
            for is_from_predicted_system in [false, true] {
                let (heard, report) = hear(own, other, ticks_before, is_from_predicted_system);
                assert_eq!(heard, [own, other], "{ticks_before} before, {is_from_predicted_system}");
                assert_eq!(report.effects.duplicated, 0);
            }
        }
    }
}

#[test]
fn an_effect_whose_value_was_a_little_mispredicted_plays_once() {
    let game = walking().effect::<Noise>().predicted_system(|step| {
        for (entity, mover, _) in step.query::<(Entity, &Mover, &Pad)>().iter().filter(|it| it.2.fire) {
            step.effect(entity, Noise::Swing(mover.position.y));
            step.effect(entity, Noise::Numbered((mover.position.y * 20.0) as u8));
        }
    });
    let game =
        game.server_system(|step| step.query::<&mut Mover>().iter().for_each(|it| it.position.y += 0.01));
    let mut playing = start(game, 1);
    playing.client(0).set_input(FIRE);
    let counts = playing.gather(0, 1.0, |client| {
        [(client.effects::<Noise>().count(), client.cancelled_effects::<Noise>().count())]
    });
    assert!(counts[0] == (2, 0) && counts[1..].iter().all(|count| *count == (0, 0)), "{counts:?}");
    assert_eq!(playing.finish().effects.duplicated, 0);
}

fn speed_of_character(playing: &mut Match) -> f32 {
    playing.advance(1.5);
    let id = playing.character(0);
    playing.truth::<Mover>(id).unwrap().velocity.x
}

#[test]
fn held_input_stands_through_a_resume_and_a_new_connection() {
    let game =
        walking().stick("move").sample(|actions| Pad { direction: actions.stick("move"), fire: false });
    let game = game.configure(|settings| settings.connection.timeout_ms = 500);
    let holds: [fn(&mut Client); 2] =
        [|client| client.set_input(RIGHT), |client| client.actions().set_stick("move", Vec2::X)];
    for hold in holds {
        let mut playing = start(game.clone(), 1);
        hold(playing.client(0));
        playing.lose(0, Direction::Down, 1.0);
        assert!(playing.client(0).id().is_none());
        playing.resume(0);
        assert_eq!(speed_of_character(&mut playing), 6.0);
        playing.reconnect(0, b"");
        assert_eq!(speed_of_character(&mut playing), 6.0);
    }
}

#[test]
fn a_resume_does_not_refill_a_rate_limit() {
    let (log, writer) = Log::pair();
    let game = walking().command::<A>().rate_limit::<A>(0.1);
    let mut playing = start(game.server_system(move |step| writer.extend(step.commands::<A>().map(drop))), 1);
    for _ in 0..3 {
        playing.client(0).command(A(0)).unwrap();
        playing.advance(0.5);
        playing.resume(0);
        playing.advance(0.5);
    }
    assert_eq!(log.take().len(), 1);
}

#[test]
fn holding_back_datagrams_buys_no_more_rewind_than_the_stream_shows() {
    for (way, honest_ticks) in [(Direction::Down, 0), (Direction::Down, 300), (Direction::Up, 0)] {
        let (log, writer) = Log::pair();
        let game = walking().perceived::<Pad>().server_system(move |step| {
            let seen = step.rewind(ClientId(1));
            writer.extend(seen.map(|seen| step.tick().since(seen.moment().tick())));
        });
        let mut tap = Tap::new(&game, 1);
        tap.run(honest_ticks);
        let mut late = VecDeque::from(vec![Vec::new(); 45]);
        for _ in 0..600 {
            tap.tick_with(|_, direction, said| {
                if direction == way {
                    late.push_back(std::mem::take(&mut said.datagrams));
                    said.datagrams = late.pop_front().unwrap();
                }
            });
        }
        // The allowance is 15 ticks, and an input waits a few more for its own.
        let furthest = log.take().into_iter().rev().take(200).max().unwrap();
        assert!((15..=20).contains(&furthest), "{way:?}: {furthest} ticks");
    }
}

#[test]
fn never_answering_a_ping_buys_no_rewind() {
    let mut tap = Tap::new(&walking().perceived::<Pad>(), 1);
    let mut late = VecDeque::from(vec![Vec::new(); 45]);
    for tick in 0..300 {
        tap.tick_with(|_, direction, said| match direction {
            Direction::Up if tick > 0 => said.stream.clear(),
            Direction::Up => {}
            Direction::Down => {
                late.push_back(std::mem::take(&mut said.datagrams));
                said.datagrams = late.pop_front().unwrap();
            }
        });
    }
    assert!(tap.server.players().next().unwrap().round_trip.as_millis() < 50);
}
