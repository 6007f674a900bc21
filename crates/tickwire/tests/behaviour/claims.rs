//! Claimed movement and claimed hits.

use crate::kit::*;
use crate::tap::Tap;
use tickwire::d2::{Attack, HitRefusal, Level, MoveRefusal, Movement, PhysicsDeclarations, Shape};

#[derive(Wire, Clone, Debug, Default)]
struct Runner(#[wire(step = 0.01)] Vec2, f32, Cut);

#[derive(Wire, Clone)]
struct Punch(NetId);

struct Ring {
    playing: Match,
    moves: Log<MoveRefusal>,
    hits: Log<Result<(), HitRefusal>>,
}

/// Players may move at 6 m/s and punch 2 m twice a second. A wall stands along x = -1.
fn ring(arena: fn(Game) -> Arena, only_hits: bool, delay_ms: u64) -> Ring {
    let level: Level = [Shape::Cuboid(vec2(0.05, 50.0)).at(-Vec2::X)].into_iter().collect();
    let movement = Movement::new(|it: &Runner| it.0, |it| &mut it.2, 6.0).level(level.clone());
    let attack = Attack::new("punch", |it: &Runner| it.0, 2.0, 0.5).level(level);
    let attack = if only_hits { attack.only_hits_cool_down() } else { attack };
    let ((moves, log_move), (hits, log_hit)) = (Log::pair(), Log::pair());
    let game = Game::new("ring")
        .claimed::<Runner>()
        .interpolate::<Runner>()
        .claim_checks()
        .player(|_| (Runner::default(),));
    let game = game.command::<Punch>().perceived::<Punch>().server_system(move |step| {
        log_move.extend(movement.judge(step).into_iter().map(|refusal| refusal.1));
        log_hit.extend(
            step.commands::<Punch>()
                .map(|it| attack.judge(step, &step.rewind_command(&it).unwrap(), it.value.0).map(drop)),
        );
    });
    let mut playing =
        start_on(arena(game.configure(|settings| settings.interpolation.delay_ms = delay_ms)), 1);
    playing.advance(1.0);
    Ring { playing, moves, hits }
}

fn calm() -> Ring {
    ring(|game| Arena::new(game).latency_ms(50), false, 0)
}

impl Ring {
    /// Moves by `velocity` a second, once in each of `fps` frames, and returns where the server has the player.
    fn run(&mut self, velocity: Vec2, fps: u32, seconds: f64) -> Vec2 {
        self.playing.set_frame_rate(0, fps);
        self.playing
            .watch(seconds, |_, client| _ = client.claim(|it: &mut Runner| it.0 += velocity / fps as f32));
        self.playing.advance(0.5);
        let id = self.playing.character(0);
        self.playing.truth::<Runner>(id).unwrap().0
    }

    fn punch(&mut self, target: NetId, then_wait: f64) -> Result<(), HitRefusal> {
        self.playing.client(0).command(Punch(target)).unwrap();
        self.playing.advance(then_wait);
        self.hits.take().remove(0)
    }

    fn dummy(&mut self, x: f32) -> NetId {
        let id = self.playing.spawn((Runner(Vec2::X * x, 0.0, Cut::default()),));
        self.playing.advance(1.5);
        id
    }
}

#[test]
fn honest_movement_is_never_refused_however_its_packets_bunch() {
    for fps in [12, 60, 144] {
        let mut ring = ring(|game| bad_link(game).jitter_ms(120), false, 0);
        let end = ring.run(Vec2::from_angle(0.3) * 6.0, fps, 30.0);
        assert!(ring.moves.take().is_empty() && (end.length() - 180.0).abs() < 1.0, "{fps} fps");
        assert_eq!(ring.playing.client(0).stats().rollbacks, 0);
    }
}

#[test]
fn a_burst_passes_but_a_lasting_excess_is_caught_and_gains_nothing() {
    let mut ring = calm();
    let start = ring.run(Vec2::X * 6.0 * 1.45, 60, 0.9);
    assert_eq!(ring.moves.take(), []);
    let gone = ring.run(Vec2::X * 6.0 * 1.3, 60, 10.0).x - start.x;
    let refusals = ring.moves.take();
    assert!(
        !refusals.is_empty() && refusals.iter().all(|it| *it == MoveRefusal::TooFast) && gone <= 63.5,
        "{gone} {refusals:?}"
    );
}

#[test]
fn standing_still_banks_no_teleport_and_the_client_is_put_back() {
    let mut ring = calm();
    ring.playing.advance(20.0);
    assert_eq!(
        (ring.run(Vec2::X * 120.0, 60, TICK), ring.moves.take()),
        (Vec2::ZERO, vec![MoveRefusal::Teleport])
    );
    assert_eq!(ring.playing.client(0).mine::<Runner>().unwrap().0, Vec2::ZERO);
}

#[test]
fn the_first_claim_nan_and_a_wall_get_no_free_pass() {
    let mut ring = calm();
    ring.playing.reconnect(0, b"");
    let mut has_jumped = false;
    ring.playing
        .watch(2.0, |_, client| has_jumped = has_jumped || client.claim(|it: &mut Runner| it.0.x = 30.0));
    assert_eq!(ring.moves.take(), [MoveRefusal::Teleport]);
    ring.playing.client(0).claim(|it: &mut Runner| it.1 = f32::NAN);
    ring.playing.advance(0.5);
    assert_eq!(ring.moves.take(), [MoveRefusal::NotFinite]);
    assert!(ring.run(-Vec2::X * 5.0, 60, 2.0).x > -0.96);
    let refusals = ring.moves.take();
    assert!(!refusals.is_empty() && refusals.iter().all(|it| *it == MoveRefusal::ThroughWall));
}

#[test]
fn the_server_teleports_a_player_without_a_false_alarm() {
    let mut ring = calm();
    let id = ring.playing.character(0);
    ring.playing.watch(1.0, |_, client| _ = client.claim(|it: &mut Runner| it.0.x += 0.1));
    ring.playing.edit(id, |it: &mut Runner| (it.0, _) = (Vec2::Y * 500.0, it.2.mark()));
    let end = ring.run(Vec2::X * 6.0, 60, 1.0);
    assert!(ring.moves.take().is_empty() && end.y == 500.0 && end.x > 4.0);
}

#[test]
fn a_player_cannot_claim_for_what_it_no_longer_owns() {
    let mut ring = calm();
    let id = ring.playing.character(0);
    ring.playing.remove::<Owner>(id);
    ring.playing.set_cut(0, Direction::Down, true);
    assert_eq!(ring.run(Vec2::X * 3.0, 60, 0.5), Vec2::ZERO);
}

#[test]
fn each_wrong_hit_has_its_reason() {
    let mut ring = calm();
    let (own, [near, far, hidden, dead]) =
        (ring.playing.character(0), [2.35, 2.5, -1.5, 1.0].map(|x| ring.dummy(x)));
    ring.playing.despawn(dead);
    let verdicts =
        [near, far, hidden, dead, own, NetId::default()].map(|target| ring.punch(target, 0.6).err());
    let no_target = Some(HitRefusal::NoTarget);
    assert_eq!(
        verdicts,
        [None, Some(HitRefusal::TooFar), Some(HitRefusal::NoLineOfSight), no_target, no_target, no_target]
    );
    ring.playing.despawn(own);
    assert_eq!(ring.punch(near, 0.6), Err(HitRefusal::NoAttacker));
    assert_eq!(ring.playing.server().stats().traffic.claims_rejected, 6);
}

#[test]
fn an_early_hit_passes_but_gives_no_lasting_gain_in_rate() {
    let mut ring = calm();
    let target = ring.dummy(1.0);
    assert_eq!(
        [0.47, 0.3, 0.6].map(|wait| ring.punch(target, wait)),
        [Ok(()), Ok(()), Err(HitRefusal::TooSoon)]
    );
    ring.playing.watch(20.0, |_, client| client.command(Punch(target)).unwrap());
    assert!((40..=41).contains(&ring.hits.take().iter().flatten().count()));
}

#[test]
fn a_miss_starts_the_cooldown_unless_the_game_says_only_hits_do() {
    for only_hits in [false, true] {
        let mut ring = ring(|game| Arena::new(game).latency_ms(50), only_hits, 0);
        let (near, far) = (ring.dummy(1.0), ring.dummy(9.0));
        assert_eq!([far, near].map(|target| ring.punch(target, 0.2).is_ok()), [false, only_hits]);
    }
}

#[test]
fn a_hit_is_judged_where_the_target_was_seen_unless_the_view_is_backdated() {
    for (delay_ms, wait, verdict) in [(0, 0.05, Ok(())), (900, 0.7, Err(HitRefusal::Backdated))] {
        let mut ring = ring(|game| Arena::new(game).latency_ms(50), false, delay_ms);
        let target = ring.dummy(1.0);
        ring.playing.edit(target, |it: &mut Runner| (it.0.x, _) = (30.0, it.2.mark()));
        ring.playing.advance(wait);
        assert_eq!(ring.playing.shown::<Runner>(0, target).unwrap().0.x, 1.0);
        assert_eq!(ring.punch(target, 0.3), verdict);
    }
}

fn track(level: Level) -> (Game, Log<MoveRefusal>) {
    let (movement, (moves, log)) =
        (Movement::new(|it: &Runner| it.0, |it| &mut it.2, 6.0).level(level), Log::pair());
    let game = Game::new("track").claimed::<Runner>().claim_checks().player(|_| (Runner::default(),));
    (game.server_system(move |step| log.extend(movement.judge(step).into_iter().map(|it| it.1))), moves)
}

#[test]
fn withheld_claims_bank_no_dash() {
    let (game, moves) = track(Level::default());
    let mut tap = Tap::new(&game, 1);
    tap.run(120);
    let mut kept = Vec::new();
    for _ in 0..480 {
        tap.lines[0].client.claim(|it: &mut Runner| it.0.x += 0.1);
        tap.tick_with(|_, way, said| {
            if way == Direction::Up {
                kept.append(&mut said.datagrams)
            }
        });
    }
    let x = |tap: &mut Tap| tap.server.world().query::<&Runner>().iter().next().unwrap().0.x;
    let (before, mut ticks) = (x(&mut tap), 0);
    for datagram in kept.iter().step_by(25) {
        tap.tick_with(|_, way, said| {
            if way == Direction::Up {
                said.datagrams = vec![datagram.clone()]
            }
        });
        ticks += 1;
    }
    let gone = x(&mut tap) - before;
    assert!(gone < 10.0, "{gone} m in {ticks} ticks, refusals {:?}", moves.take());
}

#[test]
fn bunched_claims_follow_their_path_round_a_corner() {
    let (game, moves) = track([Shape::Cuboid(vec2(5.0, 5.0)).at(vec2(-4.7, 5.3))].into_iter().collect());
    let mut playing = start(game, 1);
    playing.advance(1.0);
    playing.set_cut(0, Direction::Up, true);
    playing.watch(0.1, |_, c| _ = c.claim(|it: &mut Runner| it.0.x += 0.09));
    playing.watch(0.2, |_, c| _ = c.claim(|it: &mut Runner| it.0.y += 0.09));
    playing.set_cut(0, Direction::Up, false);
    playing.advance(1.0);
    assert_eq!(moves.take(), []);
}

#[test]
fn backdated_claims_gain_nothing() {
    use tickwire_wire::{BitWriter, Schema, to_lanes};
    let (game, moves) = track(Level::default());
    let mut tap = Tap::new(&game.configure(|s| s.world.first_tick = 100_000), 1);
    let schema = Schema::of::<Runner>().unwrap();
    for _ in 0..5 {
        tap.tick_with(|_, way, said| {
            if way == Direction::Up {
                said.datagrams.clear()
            }
        });
    }
    let character = tap.server.world().query::<&NetId>().iter().next().unwrap().to_bits();
    for n in 0..600u64 {
        tap.tick_with(|_, way, said| {
            if way == Direction::Up {
                // An input datagram of one tick, long past, with a claim.
                let mut out = BitWriter::default();
                out.put(1, 2);
                out.put(0, 16);
                out.put(100_000 & 0xffff, 16);
                out.small(0);
                out.small(0);
                out.small(1);
                out.put((70_000 + n * 30) & 0xffff, 16);
                out.flag(false);
                out.flag(true);
                out.put(character, 33);
                out.flag(true);
                schema.pack(
                    &to_lanes(&Runner(Vec2::X * 2.9 * n as f32, 0.0, Cut::default())),
                    None,
                    None,
                    &mut out,
                );
                said.datagrams = vec![out.as_bytes().to_vec()];
            }
        });
    }
    let x = tap.server.world().query::<&Runner>().iter().next().unwrap().0.x;
    assert!(
        x < 70.0,
        "{x} m in 10 s, {} refusals, {} strikes",
        moves.take().len(),
        tap.server.stats().traffic.strikes
    );
}
