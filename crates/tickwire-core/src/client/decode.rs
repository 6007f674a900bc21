//! Reads state datagrams into the store. A datagram is taken whole, or not at all.

use super::store::Store;
use crate::cadence::expand;
use crate::game::{Held, Shape};
use crate::protocol::entity::{Feed, Key, Table};
use crate::protocol::frames::Welcome;
use crate::protocol::state::{Header, Mark, TABLE_NAMES, read_marks};
use crate::warm::warm;
use std::{collections::BTreeMap, ops::Range, sync::Arc};
use tickwire_wire::{BitReader, Malformed};

/// How many slots early an entity's states are asked for.
const AHEAD: usize = 4;

#[derive(Clone, Copy, Default)]
struct Slot {
    /// Its entry in the store, and whether it is as its owner sees it.
    holder: Option<(u32, bool)>,
    /// The last send that spoke of it.
    newest: u64,
}

/// What a datagram says of a slot. A state's shape, lanes and key wait in the decoder's lists.
#[derive(Clone, Copy)]
struct Change {
    feed: Feed,
    mark: Mark,
    slot: u32,
    /// How many lanes its state has, if it has a new one.
    lanes: Option<u16>,
}

/// Why a datagram was not taken.
pub enum Refusal {
    /// It is doubled, or a later one has overtaken it.
    Stale,
    Malformed,
}

impl From<Malformed> for Refusal {
    fn from(_: Malformed) -> Self {
        Self::Malformed
    }
}

pub struct Decoder {
    pub held: Held,
    pub newest_send: u64,
    /// The newest send whose private feed is complete.
    pub newest_whole: u64,
    pub tables: [Option<Arc<Table>>; TABLE_NAMES as usize],
    pub sends: super::timeline::ReceivedSends,
    pub most_entries: usize,
    most_slots: usize,
    depth: u64,
    /// By feed.
    slots: [Vec<Slot>; 2],
    /// By send: the private slots spoken of so far, and how many there are.
    coverage: BTreeMap<u64, (usize, Option<u32>)>,
    runs: Vec<(Mark, Range<usize>)>,
    changes: Vec<Change>,
    shapes: Vec<Shape>,
    keys: Vec<Key>,
    lanes: Vec<i32>,
}

impl Decoder {
    pub fn new(welcome: &Welcome, store: &Store) -> Self {
        let (slots, coverage, runs, changes, shapes, keys, lanes) = Default::default();
        Self {
            held: Held { newest: welcome.sequence.saturating_sub(1), missing: 0 },
            newest_send: welcome.cadence.send_by(welcome.tick),
            newest_whole: welcome.cadence.send_by(welcome.tick),
            tables: std::array::from_fn(|name| (name == 0).then(|| Arc::clone(&store.shared.fixed))),
            sends: Default::default(),
            // An entity that has left stays until the view has shown it go.
            most_entries: welcome.mapped as usize * 8 + 65_536,
            most_slots: welcome.mapped as usize * 2,
            depth: welcome.depth.into(),
            slots,
            coverage,
            runs,
            changes,
            shapes,
            keys,
            lanes,
        }
    }

    /// Reads what follows the kind, and returns the datagram's send and its header.
    pub fn read(
        &mut self,
        input: &mut BitReader<'_>,
        store: &mut Store,
        reads_shared: bool,
    ) -> Result<(u64, Header), Refusal> {
        let header = Header::read(input)?;
        let (sequence, send) =
            (expand(header.sequence, self.held.newest), expand(header.send, self.newest_send));
        if self.held.has(sequence) != Some(false) {
            return Err(Refusal::Stale);
        }
        let table = self.tables[usize::from(header.table)].clone().ok_or(Malformed)?;
        self.changes.clear();
        self.shapes.clear();
        self.keys.clear();
        self.lanes.clear();
        let covered = self.read_section(Feed::Private, &store.private.fixed, send, input, store)?;
        if reads_shared {
            self.read_section(Feed::Shared, &table, send, input, store)?;
            input.finish()?;
        }
        if store.by_id.len() > self.most_entries {
            return Err(Refusal::Malformed);
        }
        self.apply(send, store);
        self.held.insert(sequence);
        self.newest_send = self.newest_send.max(send);
        self.sends.note(send, sequence, header.summary.as_ref(), self.held);

        let coverage = self.coverage.entry(send).or_default();
        *coverage =
            (coverage.0 + covered, coverage.1.or(header.summary.and_then(|summary| summary.private_slots)));
        if coverage.1 == Some(coverage.0 as u32) {
            coverage.1 = None;
            self.newest_whole = self.newest_whole.max(send);
            store.whole.insert(send);
        }
        while self.coverage.len() > 8 && self.coverage.pop_first().is_some() {}
        while store.whole.len() > 64 && store.whole.pop_first().is_some() {}
        Ok((send, header))
    }

    /// Returns how many slots the section speaks of.
    fn read_section(
        &mut self,
        feed: Feed,
        table: &Table,
        send: u64,
        input: &mut BitReader<'_>,
        store: &Store,
    ) -> Result<usize, Refusal> {
        read_marks(input, self.most_slots, &mut self.runs)?;
        let (format, slots) = (store.format(feed), &mut self.slots[feed as usize]);
        slots.resize(slots.len().max(self.runs.last().map_or(0, |run| run.1.end)), Slot::default());
        for (mark, run) in self.runs.iter().map(|(mark, run)| (*mark, run.clone())) {
            // Keeping tracks in order makes them simple, and the newer state that is here is the better one.
            if mark != Mark::Deferred && slots[run.clone()].iter().any(|slot| slot.newest >= send) {
                return Err(Refusal::Stale);
            }
            let mut note = |slot: usize, shape: Option<Shape>, lanes: usize| {
                self.shapes.extend(shape);
                self.changes.push(Change {
                    feed,
                    mark,
                    slot: slot as u32,
                    lanes: shape.map(|_| lanes as u16),
                });
            };
            let Mark::Delta(age) = mark else {
                for index in run {
                    self.keys.extend((mark == Mark::Enter).then(|| Key::read(input)).transpose()?);
                    let (is_whole, start) = (
                        mark == Mark::Enter || mark == Mark::Whole && slots[index].holder.is_some(),
                        self.lanes.len(),
                    );
                    let shape = is_whole.then(|| format.read_whole(input, &mut self.lanes)).transpose()?;
                    note(index, shape, self.lanes.len() - start);
                }
                continue;
            };
            let baseline = send.checked_sub(age.into()).ok_or(Malformed)?;
            let known = |index: usize| store.entries.get(slots.get(index)?.holder?.0 as usize);
            for index in run {
                known(index + AHEAD * 2).into_iter().for_each(warm);
                known(index + AHEAD).into_iter().flatten().for_each(|known| known.shared.warm());
                let base = slots[index].holder.map(|(_, owned)| {
                    let known = known(index)?.as_ref()?;
                    let track =
                        if feed == Feed::Shared { &known.shared } else { known.private_track(owned)? };
                    track.at(baseline).filter(|base| baseline <= base.until)
                });
                let start = self.lanes.len();
                let shape = match base {
                    Some(Some(base)) => {
                        format.read_delta(table, (base.shape, &base.row), age, input, &mut self.lanes)?
                    }
                    Some(None) => return Err(Refusal::Malformed),
                    None => None,
                };
                note(index, shape, self.lanes.len() - start);
            }
        }
        Ok(self.runs.iter().filter(|run| run.0 != Mark::Deferred).map(|run| run.1.len()).sum())
    }

    fn apply(&mut self, send: u64, store: &mut Store) {
        let (most, mut lanes) = (self.depth as usize * 2, &self.lanes[..]);
        let (mut shapes, mut keys) = (self.shapes.iter().copied(), self.keys.iter().copied());
        for &Change { feed, mark, slot, lanes: count } in &self.changes {
            let slot = &mut self.slots[feed as usize][slot as usize];
            let state = count.and_then(|count| shapes.next().zip(lanes.split_off(..usize::from(count))));
            if matches!(mark, Mark::Enter | Mark::Leave) {
                refill(
                    slot,
                    (feed, (mark == Mark::Enter).then(|| keys.next()).flatten()),
                    (send, most),
                    store,
                );
            }
            slot.newest = if mark == Mark::Deferred { slot.newest } else { send };
            let Some((entry, owned)) = slot.holder else { continue };
            let baseline = if let Mark::Delta(age) = mark { Some(send - u64::from(age)) } else { None };
            let track = store.known(entry as usize).track(feed, owned);
            match (state, track.states.back_mut()) {
                _ if mark == Mark::Deferred => track.deferred = Some(send),
                (None, Some(last)) => (last.until, track.baseline) = (send, baseline.unwrap_or(last.from)),
                (None, None) => {}
                (Some(state), _) => {
                    track.baseline = baseline.unwrap_or(track.baseline.max(send.saturating_sub(self.depth)));
                    store.push(entry as usize, (feed, owned), send, state, most);
                }
            }
        }
    }
}

/// Empties a slot, and gives it to the entity that is entering it, if any, unless that holds it already.
#[inline(never)]
fn refill(
    slot: &mut Slot,
    (feed, entering): (Feed, Option<Key>),
    (send, most): (u64, usize),
    store: &mut Store,
) {
    if let Some((entry, owned)) = slot.holder {
        if entering == Some(Key { id: store.known(entry as usize).id, owned }) {
            return;
        }
        store.push(entry as usize, (feed, owned), send, (Shape::EMPTY, &[]), most);
    }
    // No server puts an entity in two slots, or takes one back in time.
    slot.holder = entering.map(|key| (store.open(key.id) as u32, key.owned)).filter(|(entry, owned)| {
        let track = store.known(*entry as usize).track(feed, *owned);
        track.live().is_none() && track.newest() < send
    });
}
