//! One player's outgoing messages and effects, batched by tick.

use crate::base::{SendNumber, Tick};
use crate::game::Rules;
use crate::instrumentation::{BytePart, DeliveryEvent};
use crate::model::{MAX_MESSAGE_BYTES, Payload};
use crate::protocol::{Prerequisite, ServerFrame, SlotKey, UnreliableBatcher, end_batch, size_limit};
use crate::server::connection::BufferedTransport;
use crate::server::send::budget::Bucket;
use crate::server::simulation::PendingEffect;
use hecs::Entity;
use std::sync::Arc;
use tickwire_wire::{BitWriter, Symbols};

/// A batch is closed once it passes this, so that a frame is never much larger than one value.
const BATCH_BYTES: usize = 32 << 10;
/// What may wait for a client that is not reading. Past it, the connection ends.
const MOST_BACKLOG: usize = 4 * MAX_MESSAGE_BYTES;

/// A message or a reply, for any number of players.
pub struct OutgoingMessage {
    pub payload: Payload,
    /// The entities that it names, where they are alive.
    pub named: Vec<Option<Entity>>,
}

/// How many sends ago an entity last changed, if one client is to hold it.
pub type AgeOf<'a> = &'a dyn Fn(Entity) -> Option<u32>;

#[derive(Default)]
pub struct MessageWriter {
    /// A message that names an entity waits for the next send, which decides interest. So do those after it.
    pub waiting: Vec<Arc<OutgoingMessage>>,
    pub symbols: Symbols,
    /// Frames of effects written, which tells the client when it has heard of them all.
    pub effect_frames: u8,
    batch: BitWriter,
    /// Each unreliable message that waits to share a packet with state, and its channel.
    unreliable: Vec<(usize, BitWriter)>,
    batcher: UnreliableBatcher,
}

impl MessageWriter {
    pub fn is_overflowing(peer: &BufferedTransport) -> bool {
        peer.outbox.backlog() > MOST_BACKLOG
    }

    pub fn post(
        &mut self,
        rules: &Rules,
        message: &Arc<OutgoingMessage>,
        peer: &mut BufferedTransport,
        budget: &mut Bucket,
    ) {
        if message.named.is_empty() && self.waiting.is_empty() {
            self.write(rules, message, peer, budget, SendNumber(0), &|_| None);
        } else {
            self.waiting.push(Arc::clone(message));
        }
    }

    pub fn post_waiting(
        &mut self,
        rules: &Rules,
        peer: &mut BufferedTransport,
        budget: &mut Bucket,
        send: SendNumber,
        age_of: AgeOf<'_>,
    ) {
        for message in std::mem::take(&mut self.waiting) {
            self.write(rules, &message, peer, budget, send, age_of);
        }
        self.end_messages(peer);
    }

    /// An unreliable message is dropped if `budget` is spent.
    fn write(
        &mut self,
        rules: &Rules,
        message: &OutgoingMessage,
        peer: &mut BufferedTransport,
        budget: &mut Bucket,
        send: SendNumber,
        age_of: AgeOf<'_>,
    ) {
        let OutgoingMessage { payload, named } = message;
        let write_prerequisite = |out: &mut BitWriter| {
            if !named.is_empty() {
                out.put(send.0 & 0xffff, 16);
                Prerequisite::write(named.iter().map(|entity| entity.and_then(age_of)), out);
            }
        };
        if !rules.channels[payload.channel].reliable {
            if budget.left() == 0 {
                peer.traffic.unreliable_dropped += 1;
                return;
            }
            let mut bits = BitWriter::default();
            payload.write(&rules.channels, None, &mut bits);
            write_prerequisite(&mut bits);
            budget.spend(bits.as_bytes().len());
            self.unreliable.push((payload.channel, bits));
        } else if !Self::is_overflowing(peer) {
            let before = self.batch.bits();
            peer.traffic.messages_sent += 1;
            payload.write(&rules.channels, Some(&mut self.symbols), &mut self.batch);
            write_prerequisite(&mut self.batch);
            peer.log.note(|| DeliveryEvent::Message(payload.clone()));
            peer.count(|byte_counts| {
                byte_counts.queue(BytePart::Channel(payload.channel), self.batch.bits() - before)
            });
            if self.batch.bits() > BATCH_BYTES * 8 {
                self.close_batch(peer, |payloads| ServerFrame::Messages(payloads));
            }
        }
    }

    pub fn end_messages(&mut self, peer: &mut BufferedTransport) {
        self.close_batch(peer, |payloads| ServerFrame::Messages(payloads));
    }

    /// Sends what waits, as far as the budget allows. Returns whether more does.
    pub fn flush(&mut self, peer: &mut BufferedTransport, budget: &mut Bucket) -> bool {
        budget.spend(self.send_unreliable(peer));
        if peer.outbox.backlog() > 0 && !Self::is_overflowing(peer) {
            budget.spend(peer.flush(budget.left()));
        }
        peer.outbox.backlog() > 0
    }

    /// Sends the unreliable messages, and returns the bytes that this took beyond those already spent.
    fn send_unreliable(&mut self, peer: &mut BufferedTransport) -> usize {
        if self.unreliable.is_empty() {
            return 0;
        }
        let limit = size_limit(&peer.transport);
        let mut paid = peer.traffic.bytes_sent;
        for (channel, bits) in self.unreliable.drain(..) {
            paid += bits.as_bytes().len() as u64;
            peer.count(|byte_counts| byte_counts.attribute_sent(BytePart::Channel(channel), bits.bits()));
            self.batcher.add(&bits, limit, |datagram| _ = peer.send_datagram(datagram));
        }
        self.batcher.flush(|datagram| _ = peer.send_datagram(datagram));
        peer.traffic.bytes_sent.saturating_sub(paid) as usize
    }

    pub fn post_effects<'a>(
        &mut self,
        rules: &Rules,
        tick: Tick,
        effects: impl Iterator<Item = &'a PendingEffect>,
        peer: &mut BufferedTransport,
        age_of: AgeOf<'_>,
    ) {
        let mut effects = effects.peekable();
        while let Some(PendingEffect { effect, source, named, .. }) = effects.next() {
            let before = self.batch.bits();
            peer.traffic.effects_sent += 1;
            let payload = Payload { channel: effect.channel, request_number: 0, lanes: effect.lanes.clone() };
            payload.write(&rules.channels, Some(&mut self.symbols), &mut self.batch);
            SlotKey { id: effect.source, owned: false }.write(&mut self.batch);
            self.batch.small(tick.since(effect.tick) as u32);
            self.batch.flag(effect.is_predictable);
            let entities = [Some(*source)].into_iter().chain(named.iter().copied());
            Prerequisite::write(entities.map(|entity| entity.and_then(age_of)), &mut self.batch);
            peer.log.note(|| DeliveryEvent::Effect(effect.clone()));
            peer.count(|byte_counts| {
                byte_counts.queue(BytePart::Channel(effect.channel), self.batch.bits() - before)
            });
            if self.batch.bits() > BATCH_BYTES * 8 || effects.peek().is_none() {
                self.close_batch(peer, |payloads| ServerFrame::Effects { tick, payloads });
                self.effect_frames = self.effect_frames.wrapping_add(1);
            }
        }
    }

    fn close_batch(&mut self, peer: &mut BufferedTransport, frame: impl FnOnce(&[u8]) -> ServerFrame<'_>) {
        if self.batch.bits() > 0 {
            end_batch(&mut self.batch);
            peer.outbox.push(&frame(self.batch.as_bytes()));
            if self.batch.bits() > BATCH_BYTES * 8 {
                self.batch = BitWriter::default()
            } else {
                self.batch.clear()
            }
        }
    }
}
