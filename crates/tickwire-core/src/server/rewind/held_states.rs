//! Which states of one entity a client held, and how far its word on that is taken.

use super::rewound_view::RewoundView;
use crate::base::{Moment, SendNumber};
use crate::protocol::{Interpolator, Recovery};
use crate::server::send::{Slot, Visit};
use smallvec::SmallVec;

#[derive(Clone, Copy)]
pub struct HeldState {
    pub send: SendNumber,
    /// `None` if it said that the entity was gone.
    pub record: Option<u32>,
    /// The last moment that was drawn without it, if the client says that it came late.
    pub lateness: Option<Moment>,
    /// How many of the entity's states were sent after it, held or not.
    pub later_sends: u64,
    /// Whether it stands for what the client held, and may not be that.
    pub is_assumed: bool,
}

/// Oldest first.
pub type HeldStates = SmallVec<[HeldState; 16]>;

impl RewoundView<'_> {
    /// From the last that is at or before `since`. One that is older than `self.oldest` stands in as that send's.
    pub(super) fn held_states(&self, visits: &[Visit], since: SendNumber, with_lateness: bool) -> HeldStates {
        let mut held = HeldStates::new();
        let mut denied = HeldStates::new();
        let mut later_sends = 0;
        let kept = self.interest.shared.log.iter().rev().take_while(|span| span.send >= self.oldest);
        for span in kept {
            let visit = visits.iter().rfind(|visit| visit.entered <= span.send);
            let Some(visit) = visit.filter(|visit| span.slots.contains(&visit.slot)) else { continue };
            let record = (span.send < visit.left).then_some(visit.record);
            let lateness = if with_lateness { self.screen.lateness(span.sequence) } else { None };
            let state = HeldState { send: span.send, record, lateness, later_sends, is_assumed: false };
            later_sends += 1;
            if self.is_held(span) {
                self.overrule(&mut denied, &mut held);
                held.push(state);
                if span.send <= since {
                    held.reverse();
                    return held;
                }
            } else if span.sequence < self.acks.newest || span.send <= self.assumed_held_until {
                denied.push(state);
            }
        }
        self.overrule(&mut denied, &mut held);
        let has_arrived = |visit: &&Visit| {
            let slot = self.interest.shared.slots.get(visit.slot as usize);
            visit.entered < self.oldest && slot.is_none_or(|slot| slot.state != Slot::ENTERING)
        };
        if let Some(visit) =
            visits.iter().rfind(has_arrived).filter(|_| held.last().is_none_or(|it| it.send > self.oldest))
        {
            let record = (self.oldest < visit.left).then_some(visit.record);
            held.push(HeldState { send: self.oldest, record, lateness: None, later_sends, is_assumed: true });
        }
        held.reverse();
        held
    }

    /// A short run of losses is believed. Of a longer one, what is too old to rewind to counts as held.
    fn overrule(&self, denied: &mut HeldStates, held: &mut HeldStates) {
        let Interpolator { cadence, extrapolation_ms, .. } = self.interpolator;
        let is_old = |state: &&HeldState| state.send <= self.assumed_held_until;
        // With nothing later, an honest view stops once it has extrapolated, and so is at most that far past its state.
        let is_ongoing = held.is_empty() && denied.first().is_some_and(|newest| is_old(&newest));
        let extrapolated = 1 + extrapolation_ms * cadence.state_rate / 1_000;
        let believed = Recovery::most_missed(cadence).min(if is_ongoing { extrapolated } else { u64::MAX });
        if denied.len() as u64 > believed {
            held.extend(denied.iter().filter(is_old).map(|state| HeldState { is_assumed: true, ..*state }));
        }
        denied.clear();
    }
}
