//! Reads state datagrams into the store. A datagram is taken whole, or not at all.

use super::store::StateStore;
use crate::base::{SendNumber, expand, prefetch};
use crate::model::{AckWindow, ComponentSet};
use crate::protocol::{
    CodeTable, Feed, Mark, SecondBaseline, SlotKey, StateHeader, TABLE_NAMES, Welcome, read_marks,
};
use litemap::LiteMap;
use std::ops::Range;
use std::sync::Arc;
use tickwire_wire::{Baseline, BitReader, Malformed, same};

/// How many slots early an entity's states are asked for.
const AHEAD: usize = 4;

#[derive(Clone, Copy, Default)]
struct ClientSlot {
    /// Its entry in the store, and whether it is as its owner sees it.
    holder: Option<(u32, bool)>,
    /// The last send that spoke of it.
    newest: SendNumber,
}

/// What a datagram says of a slot. A state's archetype, lanes and key wait in the decoder's lists.
#[derive(Clone, Copy)]
struct Change {
    feed: Feed,
    mark: Mark,
    slot: u32,
    /// How many lanes its state has, if it has a new one.
    lanes: Option<u16>,
}

/// Why a datagram was not taken.
pub enum DecodeError {
    /// It is doubled, or a later one has overtaken it.
    Stale,
    Malformed,
}

impl From<Malformed> for DecodeError {
    fn from(_: Malformed) -> Self {
        Self::Malformed
    }
}

/// A datagram that is being read.
pub struct StateDatagram {
    pub header: StateHeader,
    pub sequence: u64,
    pub send: SendNumber,
    table: Arc<CodeTable>,
    /// How many it speaks of.
    private_slots: usize,
}

pub struct StateDecoder {
    pub acks: AckWindow,
    pub newest_send: SendNumber,
    /// The newest send whose private feed is complete.
    pub newest_private_complete: SendNumber,
    tables: [Option<Arc<CodeTable>>; TABLE_NAMES as usize],
    pub most_entries: usize,
    most_slots: usize,
    /// The sends that the server keeps.
    pub depth: u64,
    /// By feed.
    slots: [Vec<ClientSlot>; 2],
    /// By send: the private slots spoken of so far, and how many there are.
    coverage: LiteMap<SendNumber, (usize, Option<u32>)>,
    runs: Vec<(Mark, Range<usize>)>,
    changes: Vec<Change>,
    archetypes: Vec<ComponentSet>,
    keys: Vec<SlotKey>,
    lanes: Vec<i32>,
}

impl StateDecoder {
    pub fn new(welcome: &Welcome, store: &StateStore) -> Self {
        let send = welcome.cadence.send_by(welcome.tick);
        Self {
            acks: AckWindow::new(welcome.sequence.saturating_sub(1), 0),
            newest_send: send,
            newest_private_complete: send,
            tables: std::array::from_fn(|name| (name == 0).then(|| Arc::clone(&store.shared.fixed))),
            // An entity that has left stays until the view has shown it go.
            most_entries: welcome.mapped as usize * 8 + 65_536,
            most_slots: welcome.mapped as usize * 2,
            depth: welcome.depth.into(),
            slots: [Vec::new(), Vec::new()],
            coverage: LiteMap::new(),
            runs: Vec::new(),
            changes: Vec::new(),
            archetypes: Vec::new(),
            keys: Vec::new(),
            lanes: Vec::new(),
        }
    }

    pub fn add_table(&mut self, name: u8, table: CodeTable) -> Result<(), Malformed> {
        let learnt = &mut self.tables[1..];
        let place =
            usize::from(name).checked_sub(1).filter(|place| *place < learnt.len()).ok_or(Malformed)?;
        learnt[place] = Some(Arc::new(table));
        // The server is using the one before, and a late datagram may use the one before that.
        learnt[(place + learnt.len() - 3) % learnt.len()] = None;
        Ok(())
    }

    /// Begins a datagram: reads what follows its kind, up to the end of its private section.
    pub fn read_private(
        &mut self,
        input: &mut BitReader<'_>,
        store: &StateStore,
    ) -> Result<StateDatagram, DecodeError> {
        let header = StateHeader::read(input)?;
        let sequence = expand(header.sequence, self.acks.newest);
        let send = self.newest_send.expand(header.send);
        if self.acks.has(sequence) != Some(false) {
            return Err(DecodeError::Stale);
        }
        let table = self.tables[usize::from(header.table)].clone().ok_or(Malformed)?;
        self.changes.clear();
        self.archetypes.clear();
        self.keys.clear();
        self.lanes.clear();
        let private_slots = self.read_section(Feed::Private, &store.private.fixed, send, input, store)?;
        Ok(StateDatagram { header, sequence, send, table, private_slots })
    }

    /// Reads the rest of it.
    pub fn read_shared(
        &mut self,
        datagram: &StateDatagram,
        input: &mut BitReader<'_>,
        store: &StateStore,
    ) -> Result<(), DecodeError> {
        self.read_section(Feed::Shared, &datagram.table, datagram.send, input, store)?;
        Ok(input.finish()?)
    }

    /// Stores what has been read, and counts the datagram as held.
    pub fn commit(&mut self, datagram: &StateDatagram, store: &mut StateStore) -> Result<(), Malformed> {
        let StateDatagram { header, sequence, send, private_slots, .. } = *datagram;
        if store.by_id.len() > self.most_entries {
            return Err(Malformed);
        }
        self.apply(send, store);
        self.acks.insert(sequence);
        self.newest_send = self.newest_send.max(send);

        let (covered, total) = self.coverage.entry(send).or_default();
        *covered += private_slots;
        *total = total.or(header.summary.and_then(|summary| summary.private_slots));
        if total.take_if(|total| *total == *covered as u32).is_some() {
            self.newest_private_complete = self.newest_private_complete.max(send);
            if let Err(place) = store.private_complete.binary_search(&send) {
                store.private_complete.insert(place, send);
            }
        }
        if self.coverage.len() > 8
            && let Some((&oldest, _)) = self.coverage.first()
        {
            self.coverage.remove(&oldest);
        }
        if store.private_complete.len() > 64 {
            store.private_complete.pop_front();
        }
        Ok(())
    }

    /// Returns how many slots the section speaks of.
    fn read_section(
        &mut self,
        feed: Feed,
        table: &CodeTable,
        send: SendNumber,
        input: &mut BitReader<'_>,
        store: &StateStore,
    ) -> Result<usize, DecodeError> {
        read_marks(input, self.most_slots, &mut self.runs)?;
        let format = store.format(feed);
        let slots = &mut self.slots[feed as usize];
        slots.resize(slots.len().max(self.runs.last().map_or(0, |run| run.1.end)), ClientSlot::default());
        for (mark, run) in self.runs.iter().map(|(mark, run)| (*mark, run.clone())) {
            // Keeping tracks in order makes them simple, and the newer state that is here is the better one.
            if mark != Mark::Deferred && slots[run.clone()].iter().any(|slot| slot.newest >= send) {
                return Err(DecodeError::Stale);
            }
            let mut note = |slot: usize, archetype: Option<ComponentSet>, lanes: usize| {
                self.archetypes.extend(archetype);
                self.changes.push(Change {
                    feed,
                    mark,
                    slot: slot as u32,
                    lanes: archetype.map(|_| lanes as u16),
                });
            };
            let Mark::Delta(baselines) = mark else {
                for index in run {
                    if mark == Mark::Enter {
                        self.keys.push(SlotKey::read(input)?);
                    }
                    let is_whole =
                        mark == Mark::Enter || mark == Mark::Whole && slots[index].holder.is_some();
                    let start = self.lanes.len();
                    let archetype =
                        is_whole.then(|| format.read_whole(table, input, &mut self.lanes)).transpose()?;
                    note(index, archetype, self.lanes.len() - start);
                }
                continue;
            };
            let age = baselines.age;
            let baseline = send.0.checked_sub(age.into()).map(SendNumber).ok_or(Malformed)?;
            let second_baseline = baselines.second(send);
            let remote = |index: usize| store.entries.get(slots.get(index)?.holder?.0 as usize);
            for index in run {
                if let Some(item) = remote(index + AHEAD * 2) {
                    prefetch(item);
                }
                for remote in remote(index + AHEAD).into_iter().flatten() {
                    remote.shared.prefetch();
                }
                let base = slots[index].holder.map(|(_, owned)| {
                    let remote = remote(index)?.as_ref()?;
                    let track =
                        if feed == Feed::Shared { &remote.shared } else { remote.private_track(owned)? };
                    let base = track.known_at(baseline)?;
                    let second =
                        if base.from <= second_baseline { base } else { track.known_at(second_baseline)? };
                    Some((base, second))
                });
                let start = self.lanes.len();
                let archetype = match base {
                    Some(Some((base, second))) => {
                        let is_steady = second.archetype == base.archetype;
                        let before = Baseline {
                            lanes: &base.row,
                            second: if is_steady { &second.row } else { &base.row },
                            age,
                        };
                        if baselines.second == SecondBaseline::ForResting
                            && is_steady
                            && same(before.lanes, before.second)
                        {
                            None
                        } else {
                            format.read_delta(table, (base.archetype, before), input, &mut self.lanes)?
                        }
                    }
                    Some(None) => return Err(DecodeError::Malformed),
                    None => None,
                };
                note(index, archetype, self.lanes.len() - start);
            }
        }
        Ok(self.runs.iter().filter(|run| run.0 != Mark::Deferred).map(|run| run.1.len()).sum())
    }

    fn apply(&mut self, send: SendNumber, store: &mut StateStore) {
        let most = self.depth as usize * 2;
        let mut lanes = &self.lanes[..];
        let mut archetypes = self.archetypes.iter().copied();
        let mut keys = self.keys.iter().copied();
        for &Change { feed, mark, slot, lanes: count } in &self.changes {
            let slot = &mut self.slots[feed as usize][slot as usize];
            let state = count.and_then(|count| archetypes.next().zip(lanes.split_off(..usize::from(count))));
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
            let baseline = if let Mark::Delta(baselines) = mark { Some(baselines.first(send)) } else { None };
            let track = store.remote(entry as usize).track(feed, owned);
            match (state, track.states.back_mut()) {
                _ if mark == Mark::Deferred => track.deferred = Some(send),
                (None, Some(last)) => (last.until, track.baseline) = (send, baseline.unwrap_or(last.from)),
                (None, None) => {}
                (Some(state), _) => {
                    track.baseline = baseline.unwrap_or(track.baseline.max(send.back(self.depth)));
                    store.push(entry as usize, (feed, owned), send, state, most);
                }
            }
        }
    }
}

/// Empties a slot, and gives it to the entity that is entering it, if any, unless that holds it already.
#[inline(never)]
fn refill(
    slot: &mut ClientSlot,
    (feed, entering): (Feed, Option<SlotKey>),
    (send, most): (SendNumber, usize),
    store: &mut StateStore,
) {
    if let Some((entry, owned)) = slot.holder {
        if entering == Some(SlotKey { id: store.remote(entry as usize).id, owned }) {
            return;
        }
        store.push(entry as usize, (feed, owned), send, (ComponentSet::EMPTY, &[]), most);
    }
    // No server puts an entity in two slots, or takes one back in time.
    slot.holder = entering.map(|key| (store.open(key.id) as u32, key.owned)).filter(|(entry, owned)| {
        let track = store.remote(*entry as usize).track(feed, *owned);
        track.live().is_none() && track.newest() < send
    });
}
