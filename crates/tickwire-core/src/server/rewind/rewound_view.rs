//! Rebuilds what one client showed, from the datagrams that it held.

use super::held_states::HeldState;
use crate::base::{Moment, SendNumber, Tick};
use crate::game::Rules;
use crate::model::{AckWindow, Show};
use crate::protocol::{DrawnValue, Interpolator, NextState, Recovery};
use crate::server::connection::ScreenReports;
use crate::server::send::{InterestSet, SendHistory, Span};
use crate::systems::{PoseSource, Unseen};
use tickwire_wire::{NetId, from_lanes};

pub struct RewoundView<'a> {
    pub rules: &'a Rules,
    pub history: &'a SendHistory,
    pub private: &'a SendHistory,
    pub interest: &'a InterestSet,
    pub screen: &'a ScreenReports,
    /// What the client said of the entities that it predicts, for this very view.
    pub drawn: Option<&'a [DrawnValue]>,
    /// The tick that the player's input or command is for.
    pub tick: Tick,
    pub interpolator: Interpolator,
    pub bending_ms: u64,
    pub acks: AckWindow,
    /// What was sent by this send counts as held, unless the client lost only a short run of it. Otherwise it could
    /// backdate a target by denying every newer state.
    pub assumed_held_until: SendNumber,
    /// No state is used that is older.
    pub oldest: SendNumber,
}

/// A component's lanes at a send, and what comes after them.
type Bracket<'a> = ((SendNumber, &'a [i32]), NextState<'a>);

impl RewoundView<'_> {
    /// By the client's word, as far back as that goes.
    pub(super) fn is_held(&self, span: &Span) -> bool {
        self.acks.has(span.sequence).unwrap_or(span.acknowledged)
    }

    pub(super) fn row(&self, send: SendNumber, record: Option<u32>, component: usize) -> Option<&[i32]> {
        let record = record
            .filter(|record| self.history.records[*record as usize].archetype_at(send).has(component))?;
        let has_lanes = self.history.format.with_lanes.has(component);
        Some(if has_lanes { self.history.row(component, record, send) } else { &[] })
    }

    fn bracket(
        &self,
        states: &[HeldState],
        send: SendNumber,
        component: usize,
    ) -> Result<Bracket<'_>, Unseen> {
        let (earlier, later) = states.split_at(states.partition_point(|state| state.send <= send));
        let before = earlier.last().filter(|before| before.record.is_some()).ok_or(Unseen::NotHeld)?;
        let row = self.row(before.send, before.record, component).ok_or(Unseen::NoComponent)?;
        let next = later.first().map_or(NextState::Unknown, |after| {
            self.row(after.send, after.record, component)
                .map_or(NextState::Holds, |row| NextState::State(after.send, row))
        });
        Ok(((before.send, row), next))
    }

    /// Bends a pose as the client did, for each time that the entity was starved and a late state came.
    fn recover(&self, states: &[HeldState], component: usize, lanes: &mut [i32]) {
        let now = self.interpolator;
        let component_type = &self.rules.components[component];
        let last_gone = states.iter().rposition(|state| state.record.is_none() && state.send <= now.send());
        let states = &states[last_gone.map_or(0, |gone| gone + 1)..];
        for (place, [starved, late]) in states.array_windows().enumerate() {
            let Some(began) = late.lateness.filter(|began| starved.lateness != Some(*began)) else {
                continue;
            };
            let at = Interpolator { moment: began, ..now };
            if !Recovery::is_under_way(began, now) || began <= Moment::at(now.cadence.tick_of(starved.send)) {
                continue;
            }
            let then = states.iter().rfind(|state| state.send <= at.send()).unwrap_or(starved);
            let missed = starved.later_sends - then.later_sends;
            let arrived =
                states[place + 1..].iter().take_while(|state| state.lateness == Some(began)).count();
            if missed <= Recovery::most_missed(now.cadence)
                && !starved.is_assumed
                && Recovery::is_followed(starved.send, at, self.history.depth)
                && let Some(row) = self.row(starved.send, starved.record, component)
                && let Ok(truth) = self.bracket(&states[place..=place + arrived], at.send(), component)
                && let Some(recovery) = Recovery::new(at, component_type, (starved.send, row), truth)
            {
                recovery.apply(now, component_type, self.bending_ms, lanes);
            }
        }
    }
}

impl PoseSource for RewoundView<'_> {
    fn pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> Result<(), Unseen> {
        let Self { rules, interpolator, .. } = *self;
        let visits = self.interest.history.by_id.get(&id).ok_or(Unseen::NotHeld)?;
        let component_type = &rules.components[component];
        let is_recent = |late: Moment| Recovery::is_under_way(late.min(interpolator.moment), interpolator);
        let may_recover = component_type.interpolated && self.screen.last_late.is_some_and(is_recent);
        let since = interpolator.send().back(if may_recover {
            Recovery::reach(interpolator.cadence, self.history.depth)
        } else {
            0
        });
        let states = self.held_states(visits, since, may_recover);
        let newest = states.last().ok_or(Unseen::NotHeld)?;
        let show = self.row(newest.send, newest.record, rules.show).map(from_lanes::<Show>);
        let is_latest = show == Some(Show::Latest);
        let ((send, row), next) =
            self.bracket(&states, if is_latest { newest.send } else { interpolator.send() }, component)?;
        if component_type.is_rich() {
            return Err(Unseen::NoComponent);
        } else if is_latest {
            interpolator.pose(component_type, (send.min(interpolator.send()), row), NextState::Holds, lanes);
            return Ok(());
        }
        interpolator.pose(component_type, (send, row), next, lanes);
        if may_recover {
            self.recover(&states, component, lanes);
        }
        Ok(())
    }

    fn predicted_pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> bool {
        let rules = self.rules;
        if !(rules.stepped & rules.public & !rules.rich).has(component)
            || self.interest.predictions.is_empty()
        {
            return false;
        }
        let Some(drawn) = self.drawn else { return self.estimated_pose(id, component, lanes) };
        let value = drawn.iter().find(|value| value.id == id && value.component == component);
        value.is_some_and(|value| self.reported_pose(value, lanes))
    }

    fn ids(&self) -> Vec<NetId> {
        self.interest.history.by_id.keys().copied().collect()
    }
}
