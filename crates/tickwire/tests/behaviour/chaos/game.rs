//! A game that uses every feature, and tells the ledger what its server does.

use super::ledger::{Shared, Shot};
use super::tally::Check;
use crate::kit::*;
use tickwire::{Audience, Random};

pub const RADIUS: f32 = 12.0;

#[derive(Wire, Clone, Copy, Default)]
pub struct Stick {
    #[wire(step = 0.01, range = -1.0..=1.0)]
    pub direction: Vec2,
    /// Names the latest press.
    pub serial: u32,
    #[wire(press)]
    pub fire: bool,
}

/// What a character's player claims: that player's id, and a count.
#[derive(Wire, Clone, Default)]
pub struct Hand(pub u32, pub u32, Cut);

/// A bullet's ticks to live.
#[derive(Wire, Clone)]
pub struct Fuse(u32);

/// Hidden from the players whose seat has this parity.
pub struct Cloak(pub usize);

#[derive(Wire, Clone)]
pub struct Label(pub u32, pub String);

#[derive(Wire, Clone)]
pub struct Purse(pub u32);

#[derive(Wire, Clone)]
pub struct Diary(pub u32, pub Vec<Symbol>);

/// A collection that the server edits by element.
#[derive(Wire, Clone)]
pub struct Stock(pub Vec<u32>);

/// A predicted collection: a character's last presses.
#[derive(Wire, Clone, Default)]
pub struct Presses(Vec<u32>);

/// For the players in this room, with a serial.
#[derive(Wire, Clone)]
pub struct Plan(pub u32, pub u32);

/// A predicted effect.
#[derive(Wire)]
pub struct Bang;

/// A confirmed effect, with a serial.
#[derive(Wire)]
pub struct Thud(pub u32);

/// A guaranteed message, numbered for its player.
#[derive(Wire)]
pub struct Letter(pub ClientId, pub u32, pub String);

/// A guaranteed command, numbered for its connection.
#[derive(Wire)]
pub struct Order {
    pub connection: u32,
    pub number: u32,
    pub word: Symbol,
}

/// An unreliable message or command, with a serial.
#[derive(Wire)]
pub struct Rumour(pub u32);

#[derive(Wire)]
pub struct Ask(pub u32);

#[derive(Wire)]
pub struct Answer(pub u32);

pub fn word(number: u32) -> Symbol {
    format!("word {}", number % 7).as_str().into()
}

fn simulate(step: &Step) {
    for (mover, stick) in &mut step.query::<(&mut Mover, Option<&Stick>)>() {
        mover.velocity = stick.map_or(mover.velocity, |stick| stick.direction * 6.0);
        mover.position += mover.velocity * step.dt();
    }
    for (presses, stick) in step.query::<(&mut Presses, &Stick)>().iter().filter(|it| it.1.fire) {
        presses.0.insert(0, stick.serial);
        presses.0.truncate(5);
    }
    for (entity, fuse) in &mut step.query::<(Entity, &mut Fuse)>() {
        fuse.0 -= 1;
        (fuse.0 == 0).then(|| step.despawn(entity));
    }
    for (entity, mover, stick, _) in &mut step.query::<(Entity, &Mover, &Stick, &Hand)>() {
        if stick.fire {
            step.spawn_from(
                entity,
                (Mover { velocity: Vec2::X * 20.0, ..*mover }, Fuse(1 + stick.serial % 40)),
            );
            step.effect(entity, Bang);
        }
    }
}

fn serve(step: &ServerStep, ledger: &Shared) {
    let mut ledger = ledger.lock();
    ledger.note_silences(step);
    for (owner, stick) in step.query::<(&Owner, &Stick)>().with::<&Hand>().iter().filter(|it| it.1.fire) {
        ledger.take_press(stick.serial);
        ledger.rebuilt(step, Shot::Press(stick.serial), step.rewind(owner.0));
    }
    for order in step.commands::<Order>() {
        ledger.take_order(&order.value);
        ledger.rebuilt(
            step,
            Shot::Order(order.value.connection, order.value.number),
            step.rewind_command(&order),
        );
    }
    step.commands::<Rumour>().for_each(|rumour| ledger.take_rumour(rumour.from, rumour.value.0));
    step.commands::<Ask>().for_each(|ask| step.reply(&ask, Answer(ask.value.0)).unwrap());
    for claim in step.claims::<Hand>() {
        assert!([0, claim.from.0].contains(&claim.value.0), "a claim reached another player's character");
        ledger.tally.count(Check::Claim, usize::from(claim.value.0 != 0));
        step.insert(claim.entity, (claim.value,));
    }
}

pub fn overrule(hand: &mut Hand) {
    hand.1 = 0;
    hand.2.mark();
}

fn choose_settings(settings: &mut tickwire::Settings, random: &Random) {
    let pick = |choices: &[u64]| *random.pick(choices).unwrap();
    settings.world.tick_rate = pick(&[20, 30, 60, 60]);
    settings.world.first_tick = pick(&[0, 65_400, 65_536 * 3 - 200, (1 << 32) - 100]);
    settings.replication.state_rate = pick(&[7, 20, 20, 60]).min(settings.world.tick_rate);
    settings.replication.bytes_per_second = pick(&[0, 250_000, 8_000, 2_500]);
    settings.replication.mapped = pick(&[65_536, 65_536, 12]);
    settings.connection.timeout_ms = pick(&[1_500, 10_000]);
    settings.connection.resume_ms = pick(&[0, 1_000, 30_000, 30_000]);
    settings.rewind.allowance_ms = pick(&[250, 1_000]);
}

pub fn game(ledger: &Shared, random: &Random) -> Game {
    let [on_server, on_join, joined, after_step] = [0; 4].map(|_| ledger.clone());
    let game = still()
        .configure(|settings| choose_settings(settings, random))
        .configure(|settings| ledger.lock().half_second = settings.world.tick_rate / 2)
        .player(|player| (at(player.seat as f32 * 5.0, 0.0), Hand::default(), Presses::default()))
        .input::<Stick>()
        .perceived::<Stick>()
        .predict::<Mover>()
        .predict::<Fuse>()
        .claimed::<Hand>()
        .replicate::<Label>()
        .own::<Purse>()
        .own::<Diary>()
        .replicate::<Stock>()
        .predict::<Presses>()
        .replicate::<Plan>()
        .visible_to::<Plan>(Audience::room_of(|plan: &Plan| Room(plan.0)))
        .interest(
            |mover: &Mover| mover.position,
            if random.chance(0.5) { Reach::tiered(RADIUS / 2.0) } else { RADIUS.into() },
        )
        .effect::<Bang>()
        .confirmed_effect::<Thud>()
        .message::<Letter>()
        .command::<Order>()
        .perceived::<Order>()
        .unreliable_message::<Rumour>()
        .unreliable_command::<Rumour>()
        .request::<Ask, Answer>()
        .rate_limit::<Ask>(2.0)
        .predicted_system(simulate)
        .server_system(move |step| serve(step, &on_server))
        .on_join(move |step, player| {
            step.set_rooms(player.id, [Room(player.seat as u32 % 2)]);
            on_join.lock().send_letter(step, player.id, 0);
        })
        .on_join(move |step, _| joined.lock().note_join(step))
        .after_step(move |step| _ = step.is_send().then(|| after_step.lock().note_world(step)));
    let has_kill_cams = random.chance(0.5);
    ledger.lock().has_kill_cams = has_kill_cams;
    let game = game.configure(|settings| settings.rewind.kill_cam_ms = if has_kill_cams { 2_000 } else { 0 });
    let game = if random.chance(0.5) { game.forward_input() } else { game };
    if random.chance(0.5) {
        ledger.lock().has_cloaks = true;
        game.visible_if(|sight, entity| entity.get::<&Cloak>().is_none_or(|it| it.0 != sight.player.seat % 2))
    } else {
        game
    }
}
