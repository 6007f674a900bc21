//! When each entity has lately been in one client's interest, which the rewind needs to know.

use crate::base::SendNumber;
use crate::server::send::capture::SendHistory;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use tickwire_wire::NetId;

/// What changed for one client in the shared feed.
#[derive(Default)]
pub struct InterestChanges {
    /// Each record and its slot.
    pub entered: Vec<(u32, u32)>,
    pub left: Vec<u32>,
    /// Whether `replication.mapped` left anything out.
    pub capped: bool,
}

/// One stretch of sends for which an entity was in a client's interest.
#[derive(Clone, Copy)]
pub struct Visit {
    pub record: u32,
    pub slot: u32,
    pub entered: SendNumber,
    pub left: SendNumber,
}

/// Where each entity has lately been in one client's slots.
#[derive(Default)]
pub struct InterestHistory {
    pub by_id: FxHashMap<NetId, Vec<Visit>>,
    ended: VecDeque<(SendNumber, NetId)>,
}

impl InterestHistory {
    pub fn note(&mut self, history: &SendHistory, changes: &InterestChanges) {
        let send = history.send;
        let id = |record: u32| history.records[record as usize].key.id;
        for &record in &changes.left {
            if let Some(visit) = self.by_id.get_mut(&id(record)).and_then(|visits| visits.last_mut()) {
                visit.left = send;
                self.ended.push_back((send, id(record)));
            }
        }
        for &(record, slot) in &changes.entered {
            self.by_id.entry(id(record)).or_default().push(Visit {
                record,
                slot,
                entered: send,
                left: SendNumber::MAX,
            });
        }
        while let Some((_, id)) = self.ended.pop_front_if(|(left, _)| *left <= history.oldest()) {
            let visits = self.by_id.entry(id).or_default();
            visits.retain(|visit| visit.left > history.oldest());
            if visits.is_empty() {
                self.by_id.remove(&id);
            }
        }
    }
}
