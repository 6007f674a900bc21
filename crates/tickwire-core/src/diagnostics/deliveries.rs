//! Pairs each message, command and effect that one side delivered with one that the other sent.
//!
//! It knows nothing of how either side avoids doubles, so that it can catch them failing to.

use crate::base::Tick;
use crate::client::Client;
use crate::game::Rules;
use crate::instrumentation::{ConnectionId, ConnectionLog, DeliveryEvent};
use crate::model::{EmittedEffect, Payload};
use crate::server::Server;
use std::collections::{BTreeMap, VecDeque};

/// How far apart a predicted effect and the server's may be, after any number of corrections.
const MOST_DRIFT_TICKS: u64 = 30;

/// One client's counts. Predictions for ticks that the match never reached are left out.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "the arena's report defines each")]
pub struct Deliveries {
    pub effects_predicted: u64,
    pub effects_cancelled: u64,
    pub effects_duplicated: u64,
    pub effects_lost: u64,
    pub messages_duplicated: u64,
    pub shadows_spawned: u64,
    pub shadows_matched: u64,
    pub shadows_expired: u64,
}

/// The delivery that a sent effect has been paired with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pairing {
    None,
    Relayed,
    Predicted,
}

/// What has yet to be paired on one connection.
#[derive(Default)]
struct Unpaired {
    seat: Option<usize>,
    messages: VecDeque<Payload>,
    commands: VecDeque<Payload>,
    /// In order of tick.
    sent_effects: Vec<(EmittedEffect, Pairing)>,
    /// Those that have not been cancelled.
    predicted_effects: Vec<EmittedEffect>,
    has_ended: bool,
}

/// Takes the first that `delivered` is a copy of, and returns whether there was one.
fn pair_payload(rules: &Rules, sent: &mut VecDeque<Payload>, delivered: &Payload) -> bool {
    let schema = &rules.channels[delivered.channel].schema;
    let is_original = |sent: &Payload| {
        if (sent.channel, sent.request_number) != (delivered.channel, delivered.request_number) {
            return false;
        }
        // The server makes a command's numbers finite, so a NaN is the same as a zero.
        let [sent, delivered] = [sent, delivered].map(|payload| {
            let mut lanes = payload.lanes.clone();
            schema.settle(&mut lanes);
            schema.make_finite(&mut lanes);
            lanes
        });
        schema
            .differing_fields(&sent, &delivered)
            .is_some_and(|count| count == 0 || schema.arrives_as(&sent, &delivered))
    };
    sent.iter().position(is_original).and_then(|at| sent.remove(at)).is_some()
}

impl Unpaired {
    /// The first sent effect with this pairing that `played` is an exact copy of.
    fn original(&mut self, rules: &Rules, played: &EmittedEffect, pairing: Pairing) -> Option<&mut Pairing> {
        let schema = &rules.channels[played.channel].schema;
        let is_original = |sent: &EmittedEffect| {
            (sent.channel, sent.source, sent.tick) == (played.channel, played.source, played.tick)
                && (sent.lanes == played.lanes || schema.arrives_as(&sent.lanes, &played.lanes))
        };
        self.sent_effects
            .iter_mut()
            .find(|sent| sent.1 == pairing && is_original(&sent.0))
            .map(|sent| &mut sent.1)
    }

    /// Pairs an effect that was played on the server's word, and returns whether it could.
    fn pair_relayed(&mut self, rules: &Rules, played: &EmittedEffect) -> bool {
        self.original(rules, played, Pairing::None).map(|pairing| *pairing = Pairing::Relayed).is_some()
    }

    /// Pairs a predicted effect with the oldest sent one that it may be, which never takes a later one's only partner.
    fn pair_predicted(&mut self, rules: &Rules, played: &EmittedEffect) -> bool {
        // One that was also relayed has played twice, even if another of its kind went missing.
        if self.original(rules, played, Pairing::Relayed).is_some()
            && self.original(rules, played, Pairing::None).is_none()
        {
            return false;
        }
        let schema = &rules.channels[played.channel].schema;
        let may_be = |sent: &EmittedEffect| {
            (sent.channel, sent.source, sent.is_predictable) == (played.channel, played.source, true)
                && sent.tick.0.abs_diff(played.tick.0) <= MOST_DRIFT_TICKS
                && schema.differing_fields(&sent.lanes, &played.lanes).is_some()
        };
        let oldest = self.sent_effects.iter_mut().find(|sent| sent.1 == Pairing::None && may_be(&sent.0));
        oldest.map(|sent| sent.1 = Pairing::Predicted).is_some()
    }

    /// Counts what is left over among the effects before `tick`.
    fn settle(&mut self, rules: &Rules, tick: Tick, counts: &mut Deliveries) {
        let mut due: Vec<_> = self.predicted_effects.extract_if(.., |it| it.tick < tick).collect();
        due.sort_by_key(|played| played.tick);
        for played in &due {
            counts.effects_duplicated += u64::from(!self.pair_predicted(rules, played));
        }
        let old = self.sent_effects.extract_if(.., |(sent, _)| sent.tick + MOST_DRIFT_TICKS < tick);
        counts.effects_lost += old.filter(|sent| sent.1 == Pairing::None).count() as u64;
    }
}

type Counter = fn(&mut Deliveries) -> &mut u64;

/// Audits a server and its clients, each of which has a seat: a number that outlasts its connections.
#[derive(Default)]
pub struct DeliveryAudit {
    connections: BTreeMap<ConnectionId, Unpaired>,
    counts: BTreeMap<usize, Deliveries>,
    /// Predictions that count once the match has reached their tick.
    ahead: Vec<(Tick, usize, Counter)>,
    /// The tick on which play ended.
    last_tick: Option<Tick>,
}

impl DeliveryAudit {
    /// Call it before the client connects, and then before each of the server's ticks.
    pub fn hear_client(&mut self, seat: usize, client: &mut Client) {
        for ConnectionLog(connection, events) in client.take_delivery_logs() {
            let rules = &*client.rules;
            let unpaired = self.connections.entry(connection).or_default();
            let counts = self.counts.entry(seat).or_default();
            unpaired.seat = Some(seat);
            for event in events {
                match event {
                    DeliveryEvent::Message(message) => {
                        counts.messages_duplicated +=
                            u64::from(!pair_payload(rules, &mut unpaired.messages, &message));
                    }
                    DeliveryEvent::Command(command) => unpaired.commands.push_back(command),
                    DeliveryEvent::Effect(effect) => {
                        counts.effects_duplicated += u64::from(!unpaired.pair_relayed(rules, &effect))
                    }
                    DeliveryEvent::PredictedEffect(effect) => {
                        self.ahead.push((effect.tick, seat, |counts| &mut counts.effects_predicted));
                        unpaired.predicted_effects.push(effect);
                    }
                    DeliveryEvent::CancelledEffect(effect) => {
                        self.ahead.push((effect.tick, seat, |counts| &mut counts.effects_cancelled));
                        if let Some(at) = unpaired.predicted_effects.iter().position(|it| *it == effect) {
                            unpaired.predicted_effects.remove(at);
                        }
                    }
                    DeliveryEvent::EffectsSettledBefore(tick) => {
                        unpaired.settle(rules, tick.back(MOST_DRIFT_TICKS), counts)
                    }
                    DeliveryEvent::Shadow(born) => {
                        self.ahead.push((born, seat, |counts| &mut counts.shadows_spawned))
                    }
                    DeliveryEvent::ShadowAnswered { born, is_matched: true } => {
                        self.ahead.push((born, seat, |counts| &mut counts.shadows_matched));
                    }
                    DeliveryEvent::ShadowAnswered { born, is_matched: false } => {
                        self.ahead.push((born, seat, |counts| &mut counts.shadows_expired));
                    }
                    DeliveryEvent::Ended => unpaired.has_ended = true,
                }
            }
        }
    }

    /// Call it before anyone connects, and then after each of the server's ticks.
    pub fn hear_server(&mut self, server: &mut Server) {
        for ConnectionLog(connection, events) in server.take_delivery_logs() {
            let unpaired = self.connections.entry(connection).or_default();
            for event in events {
                match event {
                    DeliveryEvent::Message(message) => unpaired.messages.push_back(message),
                    DeliveryEvent::Effect(effect) => unpaired.sent_effects.push((effect, Pairing::None)),
                    DeliveryEvent::Command(command) => {
                        let is_double = !pair_payload(&server.rules, &mut unpaired.commands, &command);
                        if let Some(seat) = unpaired.seat {
                            self.counts.entry(seat).or_default().messages_duplicated += u64::from(is_double);
                        }
                    }
                    _ => {}
                }
            }
        }
        // A client that has not read its welcome in ten times its timeout is given up on.
        let patience =
            server.rules.settings.connection.timeout_ms * server.rules.settings.world.tick_rate / 100;
        self.connections.retain(|(player, admitted), it| {
            let is_abandoned = it.seat.is_none() && *admitted + patience < server.current_tick();
            !(it.has_ended || is_abandoned) || server.is_connected(*player, *admitted)
        });
        let reached = self.last_tick.unwrap_or(server.current_tick());
        for (_, seat, counter) in self.ahead.extract_if(.., |prediction| prediction.0 <= reached) {
            *counter(self.counts.entry(seat).or_default()) += 1;
        }
    }

    /// What clients predict for later ticks never was in play.
    pub fn end_play(&mut self, last_tick: Tick) {
        self.last_tick = Some(last_tick);
    }

    /// Whether a connected seat has effects that have yet to be paired, or given up on.
    pub fn is_waiting(&self, seat: usize) -> bool {
        let mut open = self.connections.values().filter(|it| it.seat == Some(seat) && !it.has_ended);
        open.any(|it| {
            !it.predicted_effects.is_empty() || it.sent_effects.iter().any(|sent| sent.1 == Pairing::None)
        })
    }

    /// One seat's counts so far.
    pub fn counts(&self, seat: usize) -> Deliveries {
        self.counts.get(&seat).copied().unwrap_or_default()
    }
}

// No client that works delivers anything twice, so these cannot be shown through the public API.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use tickwire_wire::NetId;

    /// Effects doubled and lost, given those sent, relayed and predicted, each as its tick and its value.
    fn audit([sent, relayed, predicted]: [&[(u64, i32)]; 3]) -> (u64, u64) {
        let rules = Game::new("test").effect::<u8>().rules().unwrap();
        let effect = |&(tick, value): &(u64, i32)| EmittedEffect {
            channel: 0,
            source: NetId::from_bits(1),
            tick: Tick(tick),
            lanes: vec![value],
            is_predictable: true,
        };
        let mut unpaired = Unpaired {
            sent_effects: sent.iter().map(|it| (effect(it), Pairing::None)).collect(),
            predicted_effects: predicted.iter().map(effect).collect(),
            ..Unpaired::default()
        };
        let unsent = relayed.iter().filter(|it| !unpaired.pair_relayed(&rules, &effect(it))).count();
        let mut counts = Deliveries::default();
        unpaired.settle(&rules, Tick(1_000), &mut counts);
        (counts.effects_duplicated + unsent as u64, counts.effects_lost)
    }

    #[test]
    fn a_lost_effect_does_not_hide_a_doubled_one() {
        let sent = &[(8, 1), (10, 2)][..];
        assert_eq!(audit([sent, &[(8, 1)], &[(10, 2)]]), (0, 0));
        assert_eq!(audit([sent, &[(8, 1)], &[(11, 3)]]), (0, 0));
        assert_eq!(audit([&[(10, 5), (10, 6)], &[], &[(10, 5), (10, 5)]]), (0, 0));
        assert_eq!(audit([sent, &[(10, 2)], &[(10, 2)]]), (1, 1));
        assert_eq!(audit([sent, &[(10, 2), (10, 2)], &[]]), (1, 1));
    }

    #[test]
    fn a_lost_message_does_not_hide_a_doubled_one() {
        let rules = Game::new("test").message::<u8>().rules().unwrap();
        let message = |value| Payload { channel: 0, request_number: 0, lanes: vec![value] };
        let mut sent = VecDeque::from([1, 2].map(message));
        assert_eq!([2, 2].map(|value| pair_payload(&rules, &mut sent, &message(value))), [true, false]);
    }
}
