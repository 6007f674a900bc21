//! Rebuilds what one client showed, from the datagrams that it held.

use crate::base::{SendNumber, Tick};
use crate::game::Rules;
use crate::model::{AckWindow, Show};
use crate::protocol::{Interpolator, NextState};
use crate::server::send::{InterestSet, SendHistory, Slot, Span, Visit};
use crate::systems::{PoseSource, Unseen};
use tickwire_wire::{NetId, from_lanes};

/// A state that the client held: its send, and its record unless it said that the entity was gone.
type HeldState = (SendNumber, Option<u32>);

pub struct RewoundView<'a> {
    pub rules: &'a Rules,
    pub history: &'a SendHistory,
    pub private: &'a SendHistory,
    pub interest: &'a InterestSet,
    /// The tick that the player's input or command is for.
    pub tick: Tick,
    pub interpolator: Interpolator,
    pub acks: AckWindow,
    /// What was sent by this send counts as held whatever the client says. Otherwise it could
    /// backdate a target by denying every newer state.
    pub assumed_held_until: SendNumber,
}

impl RewoundView<'_> {
    /// The last state held at or before `send`, and the first after it.
    fn around(&self, visits: &[Visit], send: SendNumber) -> (Option<HeldState>, Option<HeldState>) {
        let mut before: Option<HeldState> = None;
        let mut after: Option<HeldState> = None;
        for (index, visit) in visits.iter().enumerate() {
            let sends = visit.entered..visits.get(index + 1).map_or(SendNumber::MAX, |next| next.entered);
            // The log is no longer than the history. A state older than both stands in as the oldest kept.
            let oldest = self.history.oldest();
            let arrived = self
                .interest
                .shared
                .slots
                .get(visit.slot as usize)
                .is_none_or(|slot| slot.state != Slot::ENTERING);
            if visit.entered < oldest && arrived {
                before = Some((oldest, (oldest < visit.left).then_some(visit.record)));
            }
            for span in self
                .interest
                .shared
                .log
                .iter()
                .filter(|span| span.slots.contains(&visit.slot) && sends.contains(&span.send))
            {
                let is_held = self.acks.has(span.sequence).unwrap_or(span.acknowledged)
                    || span.send <= self.assumed_held_until;
                let state = (span.send, (span.send < visit.left).then_some(visit.record));
                match (is_held && span.send >= oldest, span.send <= send) {
                    (true, true) => before = Some(state),
                    (true, false) => after = after.or(Some(state)),
                    (false, _) => {}
                }
            }
        }
        (before, after)
    }

    fn row(&self, (send, record): HeldState, component: usize) -> Option<&[i32]> {
        let record = record
            .filter(|record| self.history.records[*record as usize].archetype_at(send).has(component))?;
        let has_lanes = self.history.format.with_lanes.has(component);
        Some(if has_lanes { self.history.row(component, record, send) } else { &[] })
    }
}

impl PoseSource for RewoundView<'_> {
    fn pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> Result<(), Unseen> {
        let visits = self.interest.history.by_id.get(&id).ok_or(Unseen::NotHeld)?;
        let component_type = &self.rules.components[component];
        // Most games never use `Show`.
        let newest = self.history.columns[self.rules.show]
            .was_used()
            .then(|| self.around(visits, SendNumber::MAX).0)
            .flatten();
        let show = newest.and_then(|newest| self.row(newest, self.rules.show)).map(from_lanes::<Show>);
        let is_latest = show == Some(Show::Latest);
        let (before, after) =
            if is_latest { (newest, None) } else { self.around(visits, self.interpolator.send()) };
        let before = before.filter(|before| before.1.is_some()).ok_or(Unseen::NotHeld)?;
        let row =
            self.row(before, component).filter(|_| !component_type.is_rich()).ok_or(Unseen::NoComponent)?;
        let next = match after {
            Some(after) => {
                self.row(after, component).map_or(NextState::Holds, |row| NextState::State(after.0, row))
            }
            None if is_latest => NextState::Holds,
            None => NextState::Unknown,
        };
        self.interpolator.pose(component_type, (before.0.min(self.interpolator.send()), row), next, lanes);
        Ok(())
    }

    fn predicted_pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> bool {
        let Self { rules, private, interest, .. } = *self;
        if !(rules.stepped & rules.public).has(component) || interest.predictions.is_empty() {
            return false;
        }
        let is_held = |span: &&Span| self.acks.has(span.sequence).unwrap_or(span.acknowledged);
        let heard = interest.private.log.iter().rfind(is_held).map_or(private.send, |span| span.send);
        let Some(record) = interest.predictions.record(id, heard) else { return false };
        let captured = &private.records[record as usize];
        if captured.key.id != id || !captured.archetype.has(component) {
            return false;
        }
        lanes.clear();
        if private.format.with_lanes.has(component) {
            lanes.extend(private.row(component, record, private.send));
        }
        let from = self.interpolator.cadence.tick_of(private.send);
        self.interpolator.predicted_pose(&rules.components[component], from, self.tick, lanes);
        true
    }

    fn ids(&self) -> Vec<NetId> {
        self.interest.history.by_id.keys().copied().collect()
    }
}
