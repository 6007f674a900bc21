//! What befalls the world, the players and their links.

use super::game::*;
use super::ledger::Ledger;
use super::player::Seat;
use super::trouble::{change_link, pick, trouble};
use super::{Chaos, MOST_SEATS};
use crate::kit::*;
use tickwire::{KillCam, Random};

fn edit_stock(step: &ServerStep, entity: Entity, serial: u32, random: &Random) {
    let Ok(mut stock) = step.world().get::<&mut Stock>(entity) else {
        return step.insert(
            entity,
            (Stock((0..pick(random, &[0, 3, 200, 1_500])).map(|it| it * serial).collect()),),
        );
    };
    let items = &mut stock.0;
    let place = random.range(0..=items.len());
    match random.range(0..5) {
        0 => items.insert(place, serial),
        1 => items.truncate(place),
        2 => items.rotate_left(place),
        3 => _ = items.drain(place / 2..place),
        _ => items.iter_mut().skip(place).take(2).for_each(|item| *item = serial),
    }
}

fn change_entity(step: &ServerStep, ledger: &mut Ledger, random: &Random) {
    let somewhere = || Mover {
        position: random.direction() * random.range(0.0..RADIUS * 1.5),
        velocity: random.direction() * random.range(0..3) as f32 * 4.0,
        ..Mover::default()
    };
    let serial = ledger.serial();
    let entities: Vec<_> = step.query::<Entity>().without::<&Fuse>().iter().collect();
    let Some(&entity) = random.pick(&entities).filter(|_| entities.len() > 8 && random.chance(0.9)) else {
        step.spawn((A(serial), somewhere()));
        return;
    };
    let players: Vec<_> = step.players().map(|player| player.id).collect();
    let (is_prop, player) = (!step.world().satisfies::<&Hand>(entity), random.pick(&players).copied());
    match (random.range(0..33), player) {
        (26..30, _) => edit_stock(step, entity, serial, random),
        (30 | 31, _) => step.insert(entity, (Plan(random.range(0..3), serial),)),
        (32, _) => step.remove::<Stock>(entity),
        (0 | 1, _) if is_prop => step.despawn(entity),
        (2 | 3, _) => step.insert(entity, (A(serial), B(serial))),
        (4, _) => step.remove::<B>(entity),
        (5, _) => step.insert(entity, (Label(serial, "x".repeat(*random.pick(&[0, 9, 1_500]).unwrap())),)),
        (6, _) => step.remove::<Label>(entity),
        (7, _) => step.insert(entity, (Purse(serial),)),
        (8, _) => step.insert(entity, (Diary(serial, vec![word(serial)]),)),
        (9, _) => step.insert(entity, (Room(random.range(0..3)), A(serial))),
        (10, _) => step.remove::<Room>(entity),
        (11, _) => step.insert(entity, (Cloak(random.range(0..3)), A(serial))),
        (12, _) => step.insert(entity, (AlwaysRelevant, Priority(random.range(0.5..4.0)))),
        (13 | 14, _) => step
            .insert(entity, (*random.pick(&[Show::Predicted, Show::Interpolated, Show::Latest]).unwrap(),)),
        (15 | 16, Some(player)) if is_prop => {
            step.insert(entity, (Owner(player), Purse(serial), Diary(serial, vec![word(serial)])))
        }
        (17, Some(player)) if is_prop => step.control(entity, player),
        (18, _) if is_prop => step.release(entity),
        (19, _) if is_prop => step.remove::<Mover>(entity),
        (20, _) => step.insert(entity, (somewhere(),)),
        (21, _) => step.world().get::<&mut Hand>(entity).into_iter().for_each(|mut hand| overrule(&mut hand)),
        _ => {
            ledger.thuds.insert(serial, step.net_id(entity).unwrap());
            step.effect(entity, Thud(serial));
        }
    }
}

fn address_player(step: &ServerStep, ledger: &mut Ledger, random: &Random) {
    let players: Vec<_> = step.players().map(|player| player.id).collect();
    let Some(&player) = random.pick(&players) else { return };
    match random.range(0..100) {
        0 => step.kick(player, "chaos"),
        1..4 => step.respawn(player),
        4..12 => step.set_rooms(player, (0..3).filter(|_| random.chance(0.5)).map(Room)),
        40..44 if ledger.has_kill_cams => {
            step.show_kill_cam(player, KillCam::through(pick(random, &players), random.range(0.0..2.5)))
        }
        44 => step.end_kill_cam(player),
        12..40 => step.send(To::All, Rumour(ledger.serial())).unwrap(),
        _ => ledger.send_letter(step, player, *random.pick(&[0, 0, 0, 40, 2_000]).unwrap()),
    }
}

impl Chaos {
    fn pick<T: Copy>(&self, choices: &[T]) -> T {
        pick(&self.random, choices)
    }

    pub(super) fn add_seat(&mut self) {
        let (delay, predicts) = (self.pick(&[0, 0, 0, 4]), self.pick(&[1, 1, 1, 1, 1, 0]));
        let game = self.game.clone().configure(|settings| {
            (settings.input.delay_ticks, settings.prediction.enabled) = (delay, predicts == 1);
            settings.interpolation.delay_ms = self.pick(&[0, 0, 0, 100]);
        });
        let (seat, mut state) = (self.playing.add_client(Client::new(&game).unwrap(), b""), Seat::default());
        state.stand_in = Client::new(&game).ok();
        self.seats.push(state);
        change_link(&mut self.playing, seat, &self.random);
    }

    pub(super) fn make_mischief(&mut self) {
        let Self { playing, ledger, random, seats, .. } = self;
        for _ in 0..random.range(0..5) {
            playing.server().run(|step| change_entity(step, &mut ledger.lock(), random));
        }
        playing.server().run(|step| address_player(step, &mut ledger.lock(), random));
        trouble(playing, random.range(0..seats.len()), random);
        if seats.len() < MOST_SEATS && random.chance(0.02) {
            self.add_seat();
        }
    }
}
