//! Chooses the entities that a send speaks of, when tiers or the budget leave some for later.

use crate::model::Reach;
use crate::server::send::capture::SendHistory;
use crate::server::send::encode::StateEncoder;
use crate::server::send::interest::{Slot, Slots, Viewer};
use std::cell::RefCell;

/// What one chosen entity adds in marks, roughly. The budget is charged what was really written.
const MARK_BITS: usize = 20;
/// An entity that has not changed needs only confirming now and then.
const IDLE_SHARE: f32 = 0.05;

/// An entity that a message or an effect waits for gains as much as a near one does in eight sends.
const AWAITED_SHARE: f32 = 64.0;

/// Working memory for choosing which slots a send speaks of.
#[derive(Default)]
pub struct SlotChooser {
    pub chosen: Vec<bool>,
    /// The records that this send's messages and effects name, and that the client holds.
    pub awaited: RefCell<Vec<u32>>,
    /// Each due slot's urgency and index, and whether it has bits.
    due: Vec<(f32, u32, bool)>,
}

impl SlotChooser {
    /// Makes due and urgent each awaited entity with a change that the client has yet to acknowledge.
    pub fn hurry_awaited(&mut self, history: &SendHistory, slots: &mut Slots) {
        let awaited = self.awaited.get_mut();
        if awaited.is_empty() {
            return;
        }
        awaited.sort_unstable();
        slots.urgency.resize(slots.slots.len(), 0.0);
        for (slot, urgency) in slots.slots.iter().zip(&mut slots.urgency) {
            if awaited.binary_search(&slot.record).is_ok()
                && slot.baseline(history.send) < Some(history.changed[slot.record as usize])
            {
                *urgency += AWAITED_SHARE;
            }
        }
        awaited.clear();
    }

    /// Chooses the slots whose tier has its `turn`, and those that still wait from an earlier one.
    pub fn by_tier(&mut self, viewer: &Viewer<'_>, slots: &Slots, turn: u64) {
        let has_turn = |(index, slot): (usize, &Slot)| {
            let period = |reach: &Reach| reach.period(viewer.distance(slot.record));
            slot.state >= Slot::ENTERING
                || slots.urgency.get(index).is_some_and(|urgency| *urgency > 0.0)
                || turn.is_multiple_of(viewer.rules.reach.as_ref().map_or(1, period).into())
        };
        self.chosen.clear();
        self.chosen.extend(slots.slots.iter().enumerate().map(has_turn));
    }

    /// Narrows the choice to `bytes`, most urgent first. Whatever waits grows more urgent, so nothing
    /// starves. With `at_least_one`, the first is taken even if it alone is too large.
    pub fn by_urgency(
        &mut self,
        viewer: &Viewer<'_>,
        mut encoder: StateEncoder<'_>,
        slots: &mut Slots,
        bytes: usize,
        at_least_one: bool,
    ) {
        let history = &viewer.capture.shared;
        slots.urgency.resize(slots.slots.len(), 0.0);
        self.due.clear();
        for (index, (slot, urgency)) in slots.slots.iter().zip(&mut slots.urgency).enumerate() {
            let has_turn = std::mem::take(&mut self.chosen[index]);
            let (share, has_bits) = match slot.state {
                _ if !has_turn => continue,
                Slot::EMPTY => continue,
                Slot::LEAVING => (16.0, false),
                _ if slot.baseline(history.send) >= Some(history.changed[slot.record as usize]) => {
                    (viewer.importance(slot.record) * IDLE_SHARE, false)
                }
                _ => (viewer.importance(slot.record), true),
            };
            *urgency += share;
            self.due.push((*urgency, index as u32, has_bits));
        }
        let order = |a: &(f32, u32, bool), b: &(f32, u32, bool)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
        let most = bytes * 8 / MARK_BITS + 1;
        if most < self.due.len() {
            self.due.select_nth_unstable_by(most, order);
            self.due.truncate(most);
        }
        self.due.sort_unstable_by(order);
        let mut left = bytes * 8;
        for (rank, &(_, index, has_bits)) in self.due.iter().enumerate() {
            let slot @ Slot { state, record } = slots.slots[index as usize];
            let baselines = slot.baselines(history, encoder.table.second_baseline).unwrap_or_default();
            let code = if has_bits { encoder.code(baselines, record).bits() } else { 0 };
            let bits = MARK_BITS + code + if state == Slot::ENTERING { 33 } else { 0 };
            // Stopping here, rather than trying smaller ones, lets credit gather for a large entity.
            if bits > left && !(rank == 0 && at_least_one) {
                break;
            }
            left = left.saturating_sub(bits);
            self.chosen[index as usize] = true;
            slots.urgency[index as usize] = 0.0;
        }
    }
}
