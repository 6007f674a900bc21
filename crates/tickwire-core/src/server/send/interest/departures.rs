//! Keeps an entity out of two slots on a server that shows states.
//!
//! There, one that goes and comes back is a new record, so the slot that it is leaving does not hold it back.

use super::slots::Slots;
use crate::server::send::capture::SendHistory;
use rustc_hash::FxHashMap;
use tickwire_wire::NetId;

/// The slot that each entity is leaving. Its record may be given to another before that is acknowledged.
#[derive(Default)]
pub struct Departures(FxHashMap<NetId, usize>);

impl Departures {
    /// Takes out of `wanted` those that are still leaving. Call it after a send's leaving, and before its entering.
    pub fn hold_back(&mut self, slots: &Slots, history: &SendHistory, wanted: &mut Vec<u32>) {
        let id = |record: u32| history.records[record as usize].key.id;
        self.0.retain(|_, slot| slots.is_leaving(*slot));
        for (index, slot) in slots.slots.iter().enumerate() {
            if slots.began_leaving(index, history.send) {
                self.0.insert(id(slot.record), index);
            }
        }
        wanted.retain(|record| !self.0.contains_key(&id(*record)));
    }
}
