//! One player's outgoing messages and effects, batched by tick.

use super::budget::Bucket;
use super::link::Link;
use super::origin::Sounding;
use super::profile::Part;
use crate::deliveries::Passage;
use crate::game::{MAX_MESSAGE_BYTES, Parcel, Rules};
use crate::protocol::datagram::size_limit;
use crate::protocol::entity::Key;
use crate::protocol::frames::Down;
use crate::protocol::parcels::{Gatherer, end_batch};
use crate::protocol::prerequisite::Prerequisite;
use hecs::Entity;
use std::sync::Arc;
use tickwire_wire::{BitWriter, Symbols};

/// A batch is closed once it passes this, so that a frame is never much larger than one value.
const BATCH_BYTES: usize = 32 << 10;
/// What may wait for a client that is not reading. Past it, the connection ends.
const MOST_BACKLOG: usize = 4 * MAX_MESSAGE_BYTES;

/// A message or a reply, for any number of players.
pub struct Message {
    pub parcel: Parcel,
    /// The entities that it names, where they are alive.
    pub named: Vec<Option<Entity>>,
}

/// How many sends ago an entity last changed, if one client is to hold it.
pub type AgeOf<'a> = &'a dyn Fn(Entity) -> Option<u32>;

#[derive(Default)]
pub struct Mail {
    /// A message that names an entity waits for the next send, which decides interest. So do those after it.
    pub waiting: Vec<Arc<Message>>,
    pub symbols: Symbols,
    /// Frames of effects written, which tells the client when it has heard of them all.
    pub effect_frames: u8,
    batch: BitWriter,
    /// Each unreliable message that waits to share a packet with state, and its channel.
    unreliable: Vec<(usize, BitWriter)>,
    gatherer: Gatherer,
}

impl Mail {
    pub fn is_overflowing(link: &Link) -> bool {
        link.outbox.backlog() > MOST_BACKLOG
    }

    pub fn post(&mut self, rules: &Rules, message: &Arc<Message>, link: &mut Link, budget: &mut Bucket) {
        if message.named.is_empty() && self.waiting.is_empty() {
            self.write(rules, message, link, budget, 0, &|_| None);
        } else {
            self.waiting.push(Arc::clone(message));
        }
    }

    pub fn post_waiting(
        &mut self,
        rules: &Rules,
        link: &mut Link,
        budget: &mut Bucket,
        send: u64,
        age_of: AgeOf<'_>,
    ) {
        for message in std::mem::take(&mut self.waiting) {
            self.write(rules, &message, link, budget, send, age_of);
        }
        self.end_messages(link);
    }

    /// An unreliable message is dropped if `budget` is spent.
    fn write(
        &mut self,
        rules: &Rules,
        message: &Message,
        link: &mut Link,
        budget: &mut Bucket,
        send: u64,
        age_of: AgeOf<'_>,
    ) {
        let Message { parcel, named } = message;
        let write_prerequisite = |out: &mut BitWriter| {
            if !named.is_empty() {
                out.put(send & 0xffff, 16);
                Prerequisite::write(named.iter().map(|entity| entity.and_then(age_of)), out);
            }
        };
        if !rules.channels[parcel.channel].reliable {
            if budget.left() == 0 {
                link.traffic.unreliable_dropped += 1;
                return;
            }
            let mut bits = BitWriter::default();
            parcel.write(&rules.channels, None, &mut bits);
            write_prerequisite(&mut bits);
            budget.spend(bits.as_bytes().len());
            self.unreliable.push((parcel.channel, bits));
        } else if !Self::is_overflowing(link) {
            let before = self.batch.bits();
            link.traffic.messages_sent += 1;
            parcel.write(&rules.channels, Some(&mut self.symbols), &mut self.batch);
            write_prerequisite(&mut self.batch);
            link.log.note(|| Passage::Message(parcel.clone()));
            link.count(|tab| tab.queue(Part::Channel(parcel.channel), self.batch.bits() - before));
            if self.batch.bits() > BATCH_BYTES * 8 {
                self.close_batch(link, |parcels| Down::Messages(parcels));
            }
        }
    }

    pub fn end_messages(&mut self, link: &mut Link) {
        self.close_batch(link, |parcels| Down::Messages(parcels));
    }

    /// Sends the unreliable messages, and returns the bytes that this took beyond those already spent.
    pub fn send_unreliable(&mut self, link: &mut Link) -> usize {
        if self.unreliable.is_empty() {
            return 0;
        }
        let (limit, mut paid) = (size_limit(&*link.transport), link.traffic.bytes_sent);
        for (channel, bits) in self.unreliable.drain(..) {
            paid += bits.as_bytes().len() as u64;
            link.count(|tab| tab.claim_sent(Part::Channel(channel), bits.bits()));
            self.gatherer.add(&bits, limit, |datagram| _ = link.send_datagram(datagram));
        }
        self.gatherer.flush(|datagram| _ = link.send_datagram(datagram));
        link.traffic.bytes_sent.saturating_sub(paid) as usize
    }

    pub fn post_effects<'a>(
        &mut self,
        rules: &Rules,
        tick: u64,
        effects: impl Iterator<Item = &'a Sounding>,
        link: &mut Link,
        age_of: AgeOf<'_>,
    ) {
        let mut effects = effects.peekable();
        while let Some(Sounding { effect, source, named, .. }) = effects.next() {
            let before = self.batch.bits();
            link.traffic.effects_sent += 1;
            let parcel = Parcel { channel: effect.channel, ticket: 0, lanes: effect.lanes.clone() };
            parcel.write(&rules.channels, Some(&mut self.symbols), &mut self.batch);
            Key { id: effect.source, owned: false }.write(&mut self.batch);
            self.batch.small((tick - effect.tick) as u32);
            self.batch.flag(effect.is_predictable);
            let entities = [Some(*source)].into_iter().chain(named.iter().copied());
            Prerequisite::write(entities.map(|entity| entity.and_then(age_of)), &mut self.batch);
            link.log.note(|| Passage::Effect(effect.clone()));
            link.count(|tab| tab.queue(Part::Channel(effect.channel), self.batch.bits() - before));
            if self.batch.bits() > BATCH_BYTES * 8 || effects.peek().is_none() {
                self.close_batch(link, |parcels| Down::Effects { tick, parcels });
                self.effect_frames = self.effect_frames.wrapping_add(1);
            }
        }
    }

    fn close_batch(&mut self, link: &mut Link, frame: impl FnOnce(&[u8]) -> Down<'_>) {
        if self.batch.bits() > 0 {
            end_batch(&mut self.batch);
            link.outbox.push(&frame(self.batch.as_bytes()));
            match self.batch.bits() > BATCH_BYTES * 8 {
                true => self.batch = BitWriter::default(),
                false => self.batch.clear(),
            }
        }
    }
}
