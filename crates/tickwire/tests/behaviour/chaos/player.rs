//! One player: what it does, and what it must and must not be shown.

use super::game::*;
use super::ledger::{Fact, Ledger, Shot, facts};
use super::tally::Check;
use crate::kit::*;
use std::collections::{HashMap, HashSet};
use std::time::Duration;
use tickwire::{Moment, Random, RequestId, Status};

/// What lasts for one connection.
struct Connection {
    serial: u32,
    player: ClientId,
    is_open: bool,
    is_ready: bool,
    /// Unknown at first after a resume, since what was sent in between is not delivered.
    next_letter: Option<u32>,
    orders_sent: u32,
    moment: Option<Moment>,
    /// Effects delivered, less those cancelled.
    effects: i64,
    /// Live effects are not played during a kill-cam.
    has_had_kill_cam: bool,
}

#[derive(Default)]
pub struct Seat {
    pub stand_in: Option<Client>,
    connection: Option<Connection>,
    stick: Stick,
    /// How many inputs had been sampled at the last press, which the next must wait for.
    pressed_at: Option<u64>,
    asked: HashMap<RequestId, u32>,
    held: HashSet<NetId>,
    thuds: HashSet<u32>,
    last_letter: Option<(ClientId, u32)>,
    last_rumour: u32,
}

impl Seat {
    pub fn is_connected(&self) -> bool {
        self.connection.as_ref().is_some_and(|connection| connection.is_open)
    }

    pub fn play(&mut self, client: &mut Client, ledger: &mut Ledger, random: &Random) {
        let Some(connection) = self.connection.as_mut().filter(|it| it.is_open) else { return };
        let sampled = Some(client.stats().inputs_sent);
        let fire = self.pressed_at < sampled && random.chance(0.08);
        if fire {
            (self.stick.serial, self.pressed_at) = (ledger.serial(), sampled);
            ledger.presses.insert(self.stick.serial);
        }
        if random.chance(0.05) {
            self.stick.direction = random.direction();
        }
        client.set_input(Stick { fire, ..self.stick });
        let Connection { serial, orders_sent: number, player, .. } = *connection;
        match random.range(0..40) {
            0..4 if client.command(Order { connection: serial, number, word: word(number) }).is_ok() => {
                ledger.saw(Shot::Order(serial, number), &client.seen().unwrap());
                connection.orders_sent += 1;
            }
            4..7 => _ = client.command(Rumour(ledger.serial())),
            7 => {
                let (serial, patience) = (ledger.serial(), Duration::from_millis(random.range(50..1_500)));
                self.asked.extend(client.request(Ask(serial), patience).ok().map(|id| (id, serial)));
            }
            8..16 => _ = client.claim(|hand: &mut Hand| (hand.0, hand.1) = (player.0, hand.1 + 1)),
            _ => {}
        }
    }

    /// An input carries the view of the last frame before it is sampled.
    pub fn note_aim(&self, client: &Client, ledger: &mut Ledger) {
        if let Some(seen) = client.seen().filter(|_| self.pressed_at == Some(client.stats().inputs_sent)) {
            ledger.saw(Shot::Press(self.stick.serial), &seen);
        }
    }

    pub fn check_frame(&mut self, client: &Client, ledger: &mut Ledger) {
        assert_eq!(client.stats().malformed, 0, "an honest server's datagram was malformed");
        self.follow_events(client, ledger);
        self.check_replies(client, ledger);
        self.check_messages(client, ledger);
        assert_eq!(count::<NetId>(client), self.held.len(), "the view has a copy that no event told of");
        if let Some(followed) = client.kill_cam() {
            self.check_kill_cam(client, followed, ledger);
        } else {
            self.check_effects(client, ledger);
            self.check_view(client, ledger);
        }
    }

    fn check_kill_cam(&mut self, client: &Client, followed: ClientId, ledger: &mut Ledger) {
        let connection = self.connection.as_mut().unwrap();
        connection.has_had_kill_cam = true;
        let viewer = connection.player;
        ledger.in_kill_cam.insert(viewer);
        for id in &self.held {
            let entity = client.view().entity(client.entity(*id).unwrap()).unwrap();
            let is_followeds = ledger.owned.contains(&(followed, *id));
            // Its private part may come before the rest.
            let is_character = is_followeds && (entity.has::<Hand>() || !entity.has::<Mover>());
            let was_allowed = |player| ledger.first_allowed.contains_key(&(player, *id));
            assert!(was_allowed(followed), "a kill-cam has {id:?}, which the followed player never had");
            assert!(
                !ledger.has_cloaks || is_character || was_allowed(viewer),
                "a kill-cam has hidden {id:?}"
            );
            for fact in facts(entity).filter(|fact| *fact != Fact::Public(None, None)) {
                let entitled =
                    if matches!(fact, Fact::Secret(_) | Fact::Plan(..)) { viewer } else { followed };
                assert!(
                    ledger.allowed.contains(&(entitled, *id, fact)),
                    "a kill-cam shows {fact:?} of {id:?}"
                );
                ledger.tally.count(Check::KillCamFact, 1);
            }
        }
    }

    fn follow_events(&mut self, client: &Client, ledger: &mut Ledger) {
        for event in client.events() {
            match (event, &mut self.connection) {
                (&Event::Connected(player), before) => {
                    ledger.heard.retain(|(hearer, _), _| *hearer != player);
                    let is_resumed = before.as_ref().is_some_and(|before| before.player == player);
                    self.connection = Some(Connection {
                        serial: ledger.serial(),
                        player,
                        is_open: true,
                        is_ready: false,
                        next_letter: (!is_resumed).then_some(0),
                        orders_sent: 0,
                        moment: None,
                        effects: 0,
                        has_had_kill_cam: false,
                    });
                }
                (Event::Disconnected(reason), connection) => {
                    use Reason::*;
                    let is_fair = matches!(reason, Left | Kicked(_) | TimedOut | Lost | NothingToResume);
                    assert!(is_fair, "an honest client was cut off: {reason}");
                    connection.iter_mut().for_each(|connection| connection.is_open = false);
                }
                (Event::WorldReady, Some(connection)) => {
                    assert!(!std::mem::replace(&mut connection.is_ready, true), "the world was ready twice");
                }
                (Event::Spawned(_, id), _) => assert!(self.held.insert(*id), "{id:?} came into view twice"),
                (Event::Despawned(_, id), _) => assert!(self.held.remove(id), "{id:?} left the view twice"),
                _ => {}
            }
        }
    }

    fn check_replies(&mut self, client: &Client, ledger: &mut Ledger) {
        for (id, outcome) in client.replies::<Answer>() {
            let asked = self.asked.remove(&id).expect("a request had two outcomes");
            if let Ok(answer) = outcome {
                assert_eq!(answer.0, asked, "a reply answered another request");
                ledger.tally.count(Check::Answer, 1);
            }
        }
    }

    fn check_messages(&mut self, client: &Client, ledger: &mut Ledger) {
        for Letter(to, number, _) in client.messages() {
            let connection = self.connection.as_mut().unwrap();
            let expected = connection.next_letter.replace(number + 1).unwrap_or(number);
            assert_eq!((to, number), (connection.player, expected), "a message came out of turn");
            assert!(self.last_letter.replace((to, number)) < Some((to, number)), "a message came again");
            ledger.tally.count(Check::Letter, 1);
        }
        for Rumour(serial) in client.messages() {
            let last = std::mem::replace(&mut self.last_rumour, serial);
            assert!(last < serial, "an unreliable message was doubled or late");
            ledger.tally.count(Check::Rumour, 1);
        }
    }

    fn check_effects(&mut self, client: &Client, ledger: &mut Ledger) {
        let Some(connection) = &mut self.connection else { return };
        for thud in client.effects::<Thud>() {
            assert!(self.thuds.insert(thud.value.0), "an effect was delivered twice");
            assert_eq!(ledger.thuds[&thud.value.0], thud.source, "an effect has another's source");
            connection.effects += 1;
            ledger.tally.count(Check::Thud, 1);
        }
        connection.effects += client.effects::<Bang>().count() as i64;
        connection.effects -= client.cancelled_effects::<Bang>().count() as i64;
    }

    fn check_view(&mut self, client: &Client, ledger: &mut Ledger) {
        let Some(connection) = self.connection.as_mut().filter(|it| it.is_open) else { return };
        let before = std::mem::replace(&mut connection.moment, client.moment());
        assert!(before <= connection.moment, "the view's moment went back");
        for id in &self.held {
            let entity = client.view().entity(client.entity(*id).unwrap()).unwrap();
            let owner = entity.get::<&Owner>().map(|owner| owner.0);
            assert!(owner.is_none_or(|owner| owner == connection.player), "another's `Owner` is shown");
            let is_shadow = entity.has::<Fuse>() && owner.is_some();
            assert!(
                is_shadow || ledger.first_allowed.contains_key(&(connection.player, *id)),
                "hidden {id:?} is shown"
            );
            // What is predicted comes first in the budget, so the rest of its entity may trail it.
            let is_excused = |fact: &Fact| is_shadow || *fact == Fact::Public(None, None);
            for fact in facts(entity).filter(|fact| !is_excused(fact)) {
                assert!(
                    ledger.allowed.contains(&(connection.player, *id, fact)),
                    "a fact that is hidden or never was: {:?} is shown {fact:?} of {id:?}",
                    connection.player
                );
                ledger.tally.count(Check::Secret, usize::from(matches!(fact, Fact::Secret(_))));
                ledger.tally.count(Check::Stock, usize::from(matches!(fact, Fact::Stock(_))));
                ledger.tally.count(Check::Plan, usize::from(matches!(fact, Fact::Plan(..))));
            }
            if let Some(heard) = client.last_heard(*id) {
                let shown = connection.moment.unwrap_or_default().tick();
                ledger.check_position(connection.player, *id, shown, heard);
            }
        }
        ledger.in_kill_cam.remove(&connection.player);
    }

    /// Whether it has sent commands that the server's systems have yet to see.
    pub fn awaits_server(&self, ledger: &Ledger) -> bool {
        self.connection.as_ref().is_some_and(|it| {
            it.is_open && ledger.orders_taken.get(&it.serial).copied().unwrap_or(0) != it.orders_sent
        })
    }

    /// What is still to arrive or to agree.
    pub fn first_loose_end(&self, server: &Server, client: &Client, ledger: &Ledger) -> Option<String> {
        let connection = match client.status() {
            _ if !self.asked.is_empty() => return Some("a request has no outcome".into()),
            Status::Disconnected(_) => return None,
            Status::Connected => self.connection.as_ref()?,
            _ => return Some("it is still connecting".into()),
        };
        let (letters, traffic) = (ledger.letters_sent[&connection.player], server.traffic(connection.player));
        let effects = traffic.map(|traffic| traffic.effects_sent as i64);
        first_disagreement(server, client).or_else(|| match () {
            _ if !connection.is_ready => Some("the world was never ready".into()),
            _ if connection.next_letter.is_some_and(|next| next != letters) => {
                Some("a message is missing".into())
            }
            _ if self.awaits_server(ledger) => Some("a command is missing".into()),
            _ if client.kill_cam().is_some() => Some("a kill-cam goes on".into()),
            _ if Some(connection.effects) != effects && !connection.has_had_kill_cam => {
                Some(format!("{} effects stand, of {effects:?} sent", connection.effects))
            }
            _ => None,
        })
    }
}
