//! The server hits what the shooter saw, and nothing else.

use crate::kit::*;
use crate::tap::Tap;
use tickwire::d2::{Hitbox, Level, Miss, PhysicsDeclarations, Receipt, Shape, Targets};
use tickwire::{Random, Unseen};

/// A shot straight up from here.
#[derive(Wire, Clone, Default)]
struct Shot {
    from: Vec2,
    #[wire(press)]
    fire: bool,
}

#[derive(Wire, Clone)]
struct Look;

fn range(game: Game, level: Level) -> (Game, Log<Receipt>) {
    let targets =
        Targets::new(|it: &Mover| Hitbox::at(it.position).part("body", Shape::Ball(0.2), Vec2::ZERO), level);
    let (log, writer) = Log::pair();
    let game = game
        .player(|_| ())
        .input::<Shot>()
        .perceived::<Shot>()
        .predict::<Mover>()
        .predicted_system(walk)
        .targets(&targets);
    let game = game.server_system(move |step| {
        for (owner, shot) in step.query::<(&Owner, &Shot)>().iter().filter(|it| it.1.fire) {
            writer.extend([targets.rewound(step, &step.rewind(owner.0).unwrap()).ray(
                shot.from,
                Vec2::Y,
                100.0,
            )]);
        }
    });
    (game, log)
}

/// Shoots at a place, and follows the target's rendered centre until the shot is sampled.
fn shoot(playing: &mut Match, log: &Log<Receipt>, place: impl Fn(&Client) -> Vec2) -> Receipt {
    let shot = |client: &Client, fire| Shot { from: place(client) - Vec2::Y * 10.0, fire };
    let first = shot(playing.client(0), true);
    playing.client(0).set_input(first);
    playing.watch(0.7, |_, client| client.set_input(shot(client, false)));
    let [receipt] = log.take().try_into().unwrap();
    receipt
}

fn runner(playing: &mut Match) -> NetId {
    let id = playing.spawn((Mover { velocity: Vec2::X * 20.0, ..at(0.0, 10.0) },));
    playing.advance(2.0);
    id
}

#[test]
fn the_rendered_centre_is_hit_and_a_third_of_a_metre_aside_is_missed() {
    for latency_ms in [15, 50, 125] {
        let (game, log) = range(still(), Level::default());
        let mut playing = start_on(Arena::new(game).latency_ms(latency_ms), 1);
        playing.set_frame_rate(0, 97);
        let id = runner(&mut playing);
        for aside in [0.0, 0.33, -0.33].repeat(6) {
            let receipt = shoot(&mut playing, &log, |client| {
                shown::<Mover>(client, id).unwrap().position + Vec2::X * aside
            });
            assert_eq!(receipt.claimed, receipt.used);
            match receipt.outcome {
                Ok(hit) => {
                    assert!(aside == 0.0 && hit.target == id && (hit.contact.distance - 9.8).abs() < 1e-2)
                }
                Err(miss) => assert!(
                    aside != 0.0
                        && matches!(miss, Miss::Wide(near, gap) if near == id && (gap - 0.33).abs() < 1e-2)
                ),
            }
        }
    }
}

#[test]
fn with_the_rewind_off_the_same_shot_misses() {
    let (game, log) = range(still().configure(|settings| settings.rewind.history_ms = 0), Level::default());
    let mut playing = start(game, 1);
    let id = runner(&mut playing);
    assert!(
        shoot(&mut playing, &log, |client| shown::<Mover>(client, id).unwrap().position).outcome.is_err()
    );
}

#[test]
fn the_server_rebuilds_each_pose_bit_for_bit_through_loss_tiers_budgets_and_deaths() {
    let (log, writer) = Log::pair();
    let game = walking()
        .command::<Look>()
        .perceived::<Look>()
        .interest(|it: &Mover| it.position, Reach::tiered(10.0));
    let game = game.configure(|settings| {
        (settings.replication.bytes_per_second, settings.rewind.allowance_ms) = (3_000, 1_000)
    });
    let game = game.server_system(move |step| {
        let random = step.random();
        for (entity, mover) in
            step.query::<(Entity, &mut Mover)>().without::<&Pad>().iter().filter(|_| random.chance(0.05))
        {
            mover.velocity = random.direction() * 9.0;
            random.chance(0.1).then(|| mover.cut.mark());
            random.chance(0.2).then(|| step.despawn(entity));
            random.chance(0.05).then(|| step.insert(entity, (Show::Latest,)));
        }
        random.chance(0.4).then(|| step.spawn((at(random.range(-20.0..20.0), 0.0),)));
        let views = step.commands::<Look>().map(|look| step.rewind_command(&look).unwrap());
        writer.extend(views.map(|seen| (seen.claimed() == seen.moment()).then(|| seen.all::<Mover>())));
    });
    let (mut playing, random) =
        (start_on(Arena::new(game).latency_ms(40).jitter_ms(60).loss_ppm(80_000), 1), Random::new(1, 0));
    playing.advance(2.0);
    let seen = playing.gather(0, 30.0, |client| {
        (random.chance(0.3) && client.command(Look).is_ok()).then(|| client.seen().unwrap().all::<Mover>())
    });
    playing.advance(2.0);
    let rebuilt = log.take();
    assert!(rebuilt.iter().flatten().count() > 400 && seen.iter().map(Vec::len).sum::<usize>() > 10_000);
    seen.iter()
        .zip(&rebuilt)
        .filter_map(|(seen, rebuilt)| Some((seen, rebuilt.as_ref()?)))
        .for_each(|(seen, rebuilt)| assert_eq!(seen, rebuilt));
}

#[test]
fn the_midpoint_of_a_teleport_and_what_was_never_sent_cannot_be_hit() {
    let game = still().server_system(|step| {
        for mover in step.query::<&mut Mover>().with::<&A>().iter().filter(|_| step.is_send()) {
            (mover.position.x, _) = (-mover.position.x, mover.cut.mark());
        }
    });
    let (game, log) = range(game.command::<Look>().perceived::<Look>(), Level::default());
    let mut playing = start(game, 1);
    playing.set_frame_rate(0, 97);
    playing.spawn((at(0.3, 10.0), A(0)));
    let hidden = playing.spawn((at(50.0, 10.0), Room(1)));
    playing.advance(1.0);
    (0..10).for_each(|_| assert!(shoot(&mut playing, &log, |_| vec2(0.0, 10.0)).outcome.is_err()));
    assert_eq!(shoot(&mut playing, &log, |_| vec2(50.0, 10.0)).outcome, Err(Miss::Nothing));
    let player = playing.id(0);
    assert_eq!(
        playing.server().run(|step| step.rewind(player).unwrap().get::<Mover>(hidden)),
        Err(Unseen::NotHeld)
    );
}

#[test]
fn a_target_that_has_since_died_is_still_hit_and_a_wall_shields_one() {
    let (game, log) = range(still(), [Shape::Ball(1.0).at(vec2(9.0, 5.0))].into_iter().collect());
    let mut playing = start(game, 1);
    let (dying, shielded) = (playing.spawn((at(0.0, 10.0),)), playing.spawn((at(9.0, 10.0),)));
    playing.advance(1.0);
    playing.despawn(dying);
    assert_eq!(shoot(&mut playing, &log, |_| vec2(0.0, 10.0)).outcome.unwrap().target, dying);
    assert!(
        matches!(shoot(&mut playing, &log, |_| vec2(9.0, 10.0)).outcome, Err(Miss::Wall(_, Some(id))) if id == shielded)
    );
}

#[test]
fn a_backdated_moment_is_clamped_by_the_measured_lag() {
    let (game, log) = range(still(), Level::default());
    let mut playing = start(game.clone(), 0);
    playing.add_client(
        Client::new(&game.configure(|settings| settings.interpolation.delay_ms = 800)).unwrap(),
        b"",
    );
    playing.advance(3.0);
    let id = runner(&mut playing);
    let receipt = shoot(&mut playing, &log, |client| shown::<Mover>(client, id).unwrap().position);
    assert!(
        receipt.outcome.is_err() && (28.0..38.0).contains(&(receipt.used.ticks() - receipt.claimed.ticks())),
        "{receipt:?}"
    );
}

#[test]
fn compound_hitboxes_that_crouch_answer_rays_sweeps_and_overlaps_in_three_dimensions() {
    use tickwire::d3::{Aim, Hitbox, Level, PhysicsDeclarations, Shape, Targets};
    #[derive(Wire, Clone)]
    struct Soldier(#[wire(step = 0.01)] Vec3, bool);
    let describe = |Soldier(feet, crouches): &Soldier| {
        let half = if *crouches { 0.4 } else { 0.8 };
        let torso = Hitbox::at(*feet).part("torso", Shape::Cuboid(vec3(0.3, half, 0.2)), Vec3::Y * half);
        torso.part("head", Shape::Ball(0.15), Vec3::Y * (half * 2.0 + 0.15))
    };
    let ask = |aim: Aim<Soldier>| {
        let ray = |height| aim.ray(Vec3::Y * height, Vec3::Z, 50.0).outcome.ok();
        let swept = aim.sweep(Shape::Ball(0.5).at(vec3(0.7, 0.5, 0.0)), Vec3::Z, 50.0).outcome.ok();
        let blast = aim.overlapping(Shape::Ball(0.3).at(vec3(0.0, 2.1, 10.0))).pop();
        [ray(1.75), ray(0.95), swept, blast, aim.ray(Vec3::NAN, Vec3::Z, 1.0).outcome.ok()]
            .map(|hit| hit.map(|hit| hit.part))
    };
    let targets = Targets::new(describe, Level::default());
    let mut playing =
        start(PhysicsDeclarations::targets(still().input::<Pad>().perceived::<Pad>(), &targets), 1);
    let (player, id, friend) =
        (playing.id(0), playing.spawn(()), playing.spawn((Soldier(Vec3::Z * 5.0, false),)));
    for (crouches, parts) in [
        (false, [Some("head"), Some("torso"), Some("torso"), Some("head"), None]),
        (true, [None, Some("head"), Some("torso"), None, None]),
    ] {
        playing.insert(id, (Soldier(Vec3::Z * 10.0, crouches),));
        playing.advance(0.6);
        assert_eq!(ask(targets.in_view(&playing.client(0).seen().unwrap()).ignoring(friend)), parts);
        assert_eq!(
            playing
                .server()
                .run(|step| ask(targets.rewound(step, &step.rewind(player).unwrap()).ignoring(friend))),
            parts
        );
    }
}

#[test]
fn a_command_from_before_a_resume_has_no_view_rather_than_an_empty_one() {
    let (log, writer) = Log::pair();
    let game = walking().command::<Look>().perceived::<Look>();
    let mut playing = start(game.server_system(move |step| writer.extend(step.commands::<Look>())), 1);
    playing.client(0).command(Look).unwrap();
    playing.advance(0.2);
    let look = log.take().remove(0);
    assert!(playing.server().run(|step| step.rewind_command(&look).is_some()));
    playing.resume(0);
    playing.advance(0.2);
    assert!(playing.server().run(|step| step.rewind_command(&look).is_none()));
}

#[test]
fn a_forged_moment_of_any_size_is_clamped_and_the_next_honest_one_is_not() {
    let (log, writer) = Log::pair();
    let game = walking().perceived::<Pad>().configure(|settings| {
        (settings.connection.strikes, settings.world.first_tick) = (1_000, 100_000);
    });
    let game = game.server_system(move |step| {
        let views = step.players().filter_map(|player| step.rewind(player.id));
        let now = step.tick().0 as f64;
        writer
            .extend(views.map(|seen| {
                (seen.claimed().ticks() - now, seen.moment().ticks() - now, seen.all::<Mover>())
            }));
    });
    let mut claims = Vec::new();
    for ticks in [-8_000_000, -6_000, -70, 0, 70, 6_000, 8_000_000] {
        let mut tap = Tap::new(&game, 1);
        tap.run(30);
        log.take();
        for _ in 0..6 {
            // An input datagram of one neutral tick, whose moment is so many ticks from its own.
            let mut out = tickwire_wire::BitWriter::default();
            out.put(1, 2);
            out.put(0, 16);
            out.put(100_005 & 0xffff, 16);
            [0, 0, 0, 1].into_iter().for_each(|count| out.small(count));
            out.put((tap.lines[0].client.tick().unwrap().0 + 1) & 0xffff, 16);
            out.put(0b010, 3);
            out.signed(ticks);
            out.put(0x180, 9);
            out.small(0);
            tap.tick_with(|_, way, said| {
                if way == Direction::Up {
                    said.datagrams = vec![out.as_bytes().to_vec()];
                }
            });
        }
        tap.run(30);
        let views = log.take();
        assert!(
            views
                .iter()
                .all(|it| (-60.0..=0.0).contains(&it.1) && it.2.iter().all(|it| it.1.position.is_finite()))
        );
        assert_eq!(views.last().map(|it| (it.0, it.2.len())), views.last().map(|it| (it.1, 1)));
        claims.extend(views.iter().map(|it| it.0));
    }
    assert!(claims.iter().any(|ticks| *ticks < -5_000.0) && claims.iter().any(|ticks| *ticks > 5_000.0));
}
