//! That a rewind is what the shooter's screen drew, and how far that can be abused.

use crate::kit::*;
use std::collections::BTreeMap;
use tickwire::arena::Link;

fn dodge_and_fire(bot: &mut Bot) {
    if bot.every(0.4) {
        *bot.memory() = bot.random().direction();
    }
    let direction = *bot.memory();
    let fire = bot.every(0.1);
    bot.set_input(Pad { direction, fire });
}

/// The distance from each drawn position of another player to its rewound one, for every shot.
fn errors(game: Game, link: Link, seconds: f64) -> Vec<f32> {
    let (rewound, writer) = Log::pair();
    let game = game.perceived::<Pad>().bot(dodge_and_fire).server_system(move |step| {
        for (owner, _) in step.query::<(&Owner, &Pad)>().iter().filter(|it| it.1.fire) {
            let seen = step.rewind(owner.0).unwrap();
            writer.extend([((owner.0, seen.claimed()), seen.all::<Mover>())]);
        }
    });
    let mut playing = Arena::new(game).link(link).bots(8).start().unwrap();
    playing.advance(3.0);
    let mut screens = BTreeMap::new();
    playing.watch(seconds, |_, client| {
        let mut others = client.view().query::<(&NetId, &Mover)>().without::<&Owner>();
        let others: Vec<_> = others.iter().map(|(id, mover)| (*id, mover.position)).collect();
        screens.entry((client.id().unwrap(), client.moment().unwrap())).or_insert(Vec::new()).push(others);
    });
    let mut errors = Vec::new();
    for (view, movers) in rewound.take() {
        // A view that stands still draws one moment several times.
        let Some(frames) = screens.get(&view) else { continue };
        for (id, _) in &frames[0] {
            let rewound = movers.iter().find(|it| it.0 == *id).map_or(Vec2::MAX, |it| it.1.position);
            let drawn = frames.iter().flatten().filter(|it| it.0 == *id);
            errors.push(drawn.map(|it| it.1.distance(rewound)).fold(f32::INFINITY, f32::min));
        }
    }
    assert!(errors.len() as f64 > seconds * 500.0);
    errors
}

fn percent_over(errors: &[f32], metres: f32) -> f64 {
    let percent = errors.iter().filter(|error| **error > metres).count() as f64 * 100.0 / errors.len() as f64;
    println!("{percent:.3}% of {} are over {metres} m", errors.len());
    percent
}

#[test]
fn a_rewind_is_what_was_drawn_through_bursts_of_loss() {
    let errors = errors(walking(), Link::preset("mobile").unwrap(), 120.0);
    assert!(percent_over(&errors, 0.01) < 0.1);
}

#[test]
fn a_rewind_is_what_was_drawn_under_a_tight_budget_and_in_far_tiers() {
    let starving = walking().configure(|it| it.replication.bytes_per_second = 1_000);
    let tiered = walking().interest(|it: &Mover| it.position, tickwire::Reach::from(0.1).tier(500.0, 6));
    for game in [starving, tiered] {
        assert!(percent_over(&errors(game, Link::preset("wifi").unwrap(), 30.0), 0.01) < 0.1);
    }
}

#[test]
fn a_target_that_the_shooter_predicts_is_judged_where_it_was_drawn() {
    let shown_ahead = || walking().player(|_| (Mover::default(), Show::Predicted));
    for game in [shown_ahead(), shown_ahead().forward_input()] {
        assert!(percent_over(&errors(game, Link::preset("wifi").unwrap(), 20.0), 0.1) < 1.0);
    }
}

/// How many seconds ago a runner was where a rewind has it, at most, for a player who drops `lost` seconds in each 2.
fn greatest_age(limit_ms: u64, lost: f64) -> f32 {
    let (ages, writer) = Log::pair();
    let game = still().input::<Pad>().perceived::<Pad>().player(|_| (A(0),));
    let game = game.configure(|it| it.rewind.limit_ms = limit_ms).server_system(move |step| {
        for (id, runner) in &mut step.query::<(&NetId, &mut Mover)>() {
            runner.position.x += step.dt();
            let seen = step.players().filter_map(|player| step.rewind(player.id)?.get::<Mover>(*id).ok());
            writer.extend(seen.map(|seen| runner.position.x - seen.position.x));
        }
    });
    let mut playing = start(game, 1);
    playing.spawn((Mover::default(),));
    for _ in 0..6 {
        playing.advance(2.0 - lost);
        playing.lose(0, Direction::Down, lost);
    }
    ages.take().into_iter().fold(0.0, f32::max)
}

#[test]
fn missing_states_on_purpose_gains_half_a_second_at_most_and_a_game_can_set_a_limit() {
    for lost in [0.2, 0.45, 0.8, 1.2] {
        let age = greatest_age(0, lost);
        assert!((0.25..0.1 + 0.25 + 0.5 + 0.1).contains(&age), "{age} s after {lost}");
        assert!(greatest_age(200, lost) <= 0.2 + 0.06);
    }
}

#[test]
fn a_client_cannot_draw_a_predicted_target_wherever_it_likes() {
    let (rewound, writer) = Log::pair();
    let game = walking().perceived::<Pad>().server_system(move |step| {
        for (owner, _) in step.query::<(&Owner, &Pad)>().iter().filter(|it| it.1.fire) {
            writer.extend(step.rewind(owner.0).unwrap().all::<Mover>());
        }
    });
    let cheating = walking().perceived::<Pad>().predicted_system(|step| {
        for (mover, _) in step.query::<(&mut Mover, Option<&Pad>)>().iter().filter(|it| it.1.is_none()) {
            mover.position = Vec2::ZERO;
        }
    });
    let mut playing = start(game, 0);
    playing.add_client(Client::new(&cheating).unwrap(), b"");
    let target = playing.spawn((at(30.0, 0.0), Show::Predicted));
    playing.advance(3.0);
    assert!(playing.shown::<Mover>(0, target).unwrap().position.x < 1.0);
    playing.client(0).set_input(FIRE);
    playing.advance(0.5);
    assert_eq!(rewound.take().into_iter().find(|it| it.0 == target).unwrap().1.position.x, 30.0);
}
