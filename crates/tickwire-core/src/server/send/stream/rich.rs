//! Writes rich components to one client: only what changed, and never queued deep.

use super::transfers::Transfers;
use super::window::StreamWindow;
use crate::base::{Cadence, SendNumber};
use crate::instrumentation::{ByteCounts, BytePart};
use crate::protocol::{Feed, RichForm, RichUpdate, ServerFrame};
use crate::server::connection::BufferedTransport;
use crate::server::send::capture::Packing;
use crate::server::send::interest::{InterestSet, Viewer};
use std::collections::BTreeMap;
use std::sync::Arc;
use tickwire_wire::{NetId, Symbols};

/// While this much waits on a client's stream, newer values supersede those not yet written.
const MOST_BACKLOG: usize = 8 << 10;
/// A longer update goes in pieces.
const MOST_SHORT_BYTES: usize = 4 << 10;

type Key = (NetId, usize);
/// A value, and the last send at which the client was still to hold it.
type SentValue = (Arc<[i32]>, SendNumber);

/// The rich values that one client has been sent.
pub struct RichSent {
    pub window: StreamWindow,
    pub transfers: Transfers,
    sent: BTreeMap<Key, SentValue>,
    /// The last send at which nothing was left to write.
    synced: SendNumber,
    /// The last send by which it had been sent some value of everything.
    pub introduced: SendNumber,
    /// The lanes of the values that it is to hold, and how many of those are of values that it has yet to have.
    pub lanes: (usize, usize),
    /// Those with an audience that the last send allowed it, if the game has kill-cams.
    pub allowed: Vec<Key>,
    /// Where the last pass ran out of room, so that the next starts there and nothing starves.
    cursor: usize,
}

fn wanted_by(viewer: &Viewer<'_>, interest: &InterestSet) -> Vec<Key> {
    let Viewer { rules, capture, .. } = viewer;
    let mut wanted = Vec::new();
    for (history, slots) in [(&capture.private, &interest.private), (&capture.shared, &interest.shared)] {
        for slot in slots.slots.iter().filter(|slot| slot.is_held()) {
            let record = &history.records[slot.record as usize];
            wanted.extend((record.archetype & rules.rich).iter().map(|component| (record.key.id, component)));
        }
    }
    for (component, audience) in &rules.audiences {
        for slot in interest.shared.slots.iter().filter(|slot| slot.is_held()) {
            let key = (capture.shared.records[slot.record as usize].key.id, *component);
            let entity = || viewer.sight.world.entity(capture.entities[slot.record as usize].entity?).ok();
            if capture.rich.values.contains_key(&key)
                && entity().is_some_and(|it| audience.includes(&viewer.sight, it))
            {
                wanted.push(key);
            }
        }
    }
    wanted
}

/// Shares a frame's bytes among the fields of its value, and its header.
fn count_frame(counts: &mut ByteCounts, packing: &Packing, part: impl Fn(usize) -> BytePart, bytes: usize) {
    let packed = packing.weights.iter().map(|weight| weight.1).sum::<usize>().max(1);
    let sent = packed.min(packing.bytes.len() * 8);
    let mut header = bytes * 8;
    for (field, bits) in &packing.weights {
        counts.queue(part(*field), bits * sent / packed);
        header -= bits * sent / packed;
    }
    counts.queue(BytePart::Overhead("headers of rich values"), header);
}

impl RichSent {
    pub fn new(cadence: Cadence) -> Self {
        Self {
            window: StreamWindow::new(cadence),
            transfers: Transfers::default(),
            sent: BTreeMap::new(),
            synced: SendNumber(0),
            introduced: SendNumber(0),
            lanes: (0, 0),
            allowed: Vec::new(),
            cursor: 0,
        }
    }

    pub fn sync(
        &mut self,
        viewer: &Viewer<'_>,
        interest: &InterestSet,
        peer: &mut BufferedTransport,
        symbols: &mut Symbols,
    ) {
        let values = &viewer.capture.rich;
        let send = viewer.capture.shared.send;
        let last_change = values.changed.max(interest.private.changed).max(interest.shared.changed);
        if viewer.rules.rich.is_empty() || last_change <= self.synced && viewer.rules.audiences.is_empty() {
            self.synced = send;
            self.introduced = send;
            return;
        }
        let wanted = wanted_by(viewer, interest);
        if viewer.rules.settings.rewind.kill_cam_ms > 0 {
            self.allowed = wanted.iter().copied().filter(|key| viewer.rules.restricted.has(key.1)).collect();
        }
        let start = self.cursor.min(wanted.len());
        let mut waiting = None;
        self.lanes = (0, 0);
        for at in (start..wanted.len()).chain(0..start) {
            let key = wanted[at];
            let sent = self.sent.get_mut(&key).map(|(lanes, met)| {
                *met = send;
                &*lanes
            });
            let Some(value) = values.values.get(&key).filter(|value| !value.is_oversized) else { continue };
            let is_news = !sent.is_some_and(|sent| Arc::ptr_eq(sent, &value.lanes));
            if is_news && !self.write(viewer, key, peer, symbols) {
                waiting.get_or_insert(at);
            }
            let lacking = match self.transfers.progress(key) {
                Some((written, true)) => 1.0 - written,
                _ => f64::from(!self.sent.contains_key(&key)),
            };
            self.lanes.0 += value.lanes.len();
            self.lanes.1 += (lacking * value.lanes.len() as f64).ceil() as usize;
        }
        for (key @ (id, component), _) in self.sent.extract_if(.., |_, (_, met)| *met != send) {
            self.transfers.cancel(key, peer);
            let tick = viewer.sight.tick;
            let update =
                RichUpdate { id, component: component as u8, tick, form: RichForm::GONE, bytes: &[] };
            peer.outbox.push(&ServerFrame::Rich(update));
        }
        if self.lanes.1 == 0 {
            self.introduced = send;
        }
        self.cursor = waiting.unwrap_or(self.cursor);
        if waiting.is_none() && self.transfers.is_empty() {
            self.synced = send;
        }
    }

    /// Writes a value's update or queues it, unless it must wait.
    fn write(
        &mut self,
        viewer: &Viewer<'_>,
        key: Key,
        peer: &mut BufferedTransport,
        symbols: &mut Symbols,
    ) -> bool {
        let Viewer { rules, capture, .. } = viewer;
        let has_room = peer.outbox.backlog() <= MOST_BACKLOG && self.window.has_room_for_short();
        let value = &capture.rich.values[&key];
        let previous = self.sent.get(&key).map(|sent| &sent.0);
        // Packing a vast value only to learn that it must wait would cost too much.
        let is_surely_long = previous.is_none() && value.lanes.len() > 4 * MOST_SHORT_BYTES;
        if !has_room || self.transfers.progress(key).is_some() || is_surely_long && self.transfers.is_full() {
            return false;
        }
        let (id, component) = key;
        let packing = value.pack(&rules.components[component].schema, previous, symbols);
        let tick = viewer.sight.tick;
        let update =
            RichUpdate { id, component: component as u8, tick, form: packing.form, bytes: &packing.bytes };
        let feed = if rules.public.has(component) { Feed::Shared } else { Feed::Private };
        let part = |field| BytePart::Field(feed, component, Some(field));
        if packing.bytes.len() <= MOST_SHORT_BYTES || packing.form.has_symbols() {
            let before = peer.outbox.backlog();
            peer.outbox.push(&ServerFrame::Rich(update));
            let bytes = peer.outbox.backlog() - before;
            self.window.note_written(bytes);
            peer.count(|byte_counts| count_frame(byte_counts, &packing, part, bytes));
        } else if self.transfers.is_full() {
            return false;
        } else {
            let heaviest = packing.weights.iter().max_by_key(|weight| weight.1).map_or(0, |weight| weight.0);
            self.transfers.push(&update, part(heaviest), previous.is_none());
        }
        self.sent.insert(key, (Arc::clone(&value.lanes), capture.shared.send));
        true
    }
}
