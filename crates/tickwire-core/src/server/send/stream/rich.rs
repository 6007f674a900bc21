//! Writes rich components to one client: only when changed, and never queued deep.

use crate::base::SendNumber;
use crate::instrumentation::BytePart;
use crate::protocol::{Feed, ServerFrame};
use crate::server::connection::BufferedTransport;
use crate::server::send::capture::RichValue;
use crate::server::send::interest::{InterestSet, Viewer};
use std::collections::BTreeMap;
use std::sync::Arc;
use tickwire_wire::{BitWriter, NetId, Symbols};

/// While this much waits on a client's stream, newer values supersede those not yet written.
const MOST_BACKLOG: usize = 8 << 10;

/// A value, and the last send at which the client was still to hold it.
type SentValue = (Arc<[i32]>, SendNumber);

/// The rich values that one client has been sent.
#[derive(Default)]
pub struct RichSent {
    sent: BTreeMap<(NetId, usize), SentValue>,
    /// The last send at which nothing was left to write.
    synced: SendNumber,
    /// The last send by which it had been sent some value of everything.
    pub introduced: SendNumber,
    /// Where the last pass ran out of room, so that the next starts there and nothing starves.
    cursor: usize,
}

impl RichSent {
    pub fn sync(
        &mut self,
        viewer: &Viewer<'_>,
        interest: &InterestSet,
        peer: &mut BufferedTransport,
        symbols: &mut Symbols,
    ) {
        let Viewer { rules, capture, .. } = viewer;
        let BufferedTransport { outbox, byte_counts, .. } = peer;
        let values = &capture.rich;
        let send = capture.shared.send;
        let tick = viewer.sight.tick;
        let feeds = [(&capture.private, &interest.private), (&capture.shared, &interest.shared)];
        let last_change = values.changed.max(interest.private.changed).max(interest.shared.changed);
        if rules.rich.is_empty() || last_change <= self.synced {
            self.synced = send;
            self.introduced = send;
            return;
        }
        let mut wanted = Vec::new();
        for (history, slots) in feeds {
            for record in slots
                .slots
                .iter()
                .filter(|slot| slot.is_held())
                .map(|slot| &history.records[slot.record as usize])
            {
                wanted.extend(
                    (record.archetype & rules.rich).iter().map(|component| (record.key.id, component)),
                );
            }
        }
        let start = self.cursor.min(wanted.len());
        let mut waiting = None;
        let mut bits = BitWriter::default();
        let mut lacks_any = false;
        for at in (start..wanted.len()).chain(0..start) {
            let key @ (id, component) = wanted[at];
            let sent = self.sent.get_mut(&key).map(|(lanes, met)| {
                *met = send;
                &*lanes
            });
            let is_news =
                |value: &&RichValue| value.fits && !sent.is_some_and(|sent| Arc::ptr_eq(sent, &value.lanes));
            let Some(value) = values.values.get(&key).filter(is_news) else { continue };
            if outbox.backlog() > MOST_BACKLOG {
                waiting.get_or_insert(at);
                lacks_any |= sent.is_none();
                continue;
            }
            bits.clear();
            let previous = sent.map(|sent| &sent[..]);
            let feed = if rules.public.has(component) { Feed::Shared } else { Feed::Private };
            rules.components[component].schema.pack_weighing(
                &value.lanes,
                previous,
                Some(symbols),
                &mut bits,
                &mut |field, bits| {
                    if let Some(byte_counts) = byte_counts {
                        byte_counts.queue(BytePart::Field(feed, component, Some(field)), bits);
                    }
                },
            );
            let before = outbox.backlog() * 8 + bits.bits();
            outbox.push(&ServerFrame::Rich {
                id,
                component: component as u8,
                tick,
                value: Some(bits.as_bytes()),
            });
            if let Some(byte_counts) = byte_counts {
                byte_counts
                    .queue(BytePart::Overhead("headers of rich values"), outbox.backlog() * 8 - before);
            }
            self.sent.insert(key, (Arc::clone(&value.lanes), send));
        }
        for ((id, component), _) in self.sent.extract_if(.., |_, (_, met)| *met != send) {
            outbox.push(&ServerFrame::Rich { id, component: component as u8, tick, value: None });
        }
        self.introduced = if lacks_any { self.introduced } else { send };
        match waiting {
            Some(at) => self.cursor = at,
            None => self.synced = send,
        }
    }
}
