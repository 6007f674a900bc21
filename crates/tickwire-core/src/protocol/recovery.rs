//! How an entity that was starved of states comes back to its true path, without a jump.
//!
//! It is a pure function of the states and of the moment at which the late one arrived, so a rewind can follow it.

use super::interpolator::{Interpolator, NextState};
use crate::base::{Cadence, Moment, SendNumber};
use crate::model::ComponentType;
use tickwire_wire::Offset;

/// Nothing is left of one after this long.
const DURATION_MS: u64 = 500;
/// The longest run of sends that a client is believed to have missed.
const MOST_MISSED_MS: u64 = 500;

/// One component's.
pub struct Recovery {
    /// The last moment that was drawn without the late state.
    began: Moment,
    offset: Offset,
}

impl Recovery {
    /// `starved` is the state that was carried on until the moment of `at`. The others are what would have been drawn.
    pub fn new(
        at: Interpolator,
        component_type: &ComponentType,
        starved: (SendNumber, &[i32]),
        (from, next): ((SendNumber, &[i32]), NextState<'_>),
    ) -> Option<Self> {
        let mut drawn = Vec::new();
        let mut truth = Vec::new();
        at.pose(component_type, starved, NextState::Unknown, &mut drawn);
        at.pose(component_type, from, next, &mut truth);
        if drawn == truth {
            return None;
        }
        let mut offset = Offset::new(&component_type.schema);
        offset.absorb(&component_type.schema, &drawn, &truth);
        (!offset.is_zero()).then_some(Self { began: at.moment, offset })
    }

    pub fn apply(
        &self,
        now: Interpolator,
        component_type: &ComponentType,
        bending_ms: u64,
        exact: &mut [i32],
    ) {
        if !self.is_over(now) {
            let seconds = (now.moment.ticks() - self.began.ticks()) / now.cadence.tick_rate as f64;
            let spent = seconds * 1e3 / DURATION_MS as f64;
            let share = 1.0 - spent * spent;
            self.offset.add_to(
                &component_type.schema,
                exact,
                seconds,
                bending_ms as f64 / 1e3,
                share.max(0.0),
            );
        }
    }

    pub fn is_over(&self, now: Interpolator) -> bool {
        !Self::is_under_way(self.began, now)
    }

    pub fn is_under_way(began: Moment, now: Interpolator) -> bool {
        began <= now.moment && now.moment.0 - began.0 < now.cadence.ticks(DURATION_MS) * Moment::PER_TICK
    }

    pub fn most_missed(cadence: Cadence) -> u64 {
        (cadence.state_rate * MOST_MISSED_MS / 1_000).max(3)
    }

    /// The sends of starvation that a rewind follows, with a history of this depth.
    fn longest_gap(depth: u64) -> u64 {
        (depth / 2).saturating_sub(8)
    }

    /// Whether a rewind follows one that began at the moment of `at`, with the state of this send.
    pub fn is_followed(starved: SendNumber, at: Interpolator, depth: u64) -> bool {
        at.send().since(starved) <= Self::longest_gap(depth)
    }

    /// How many sends before a moment the states that it depends on may be.
    pub fn reach(cadence: Cadence, depth: u64) -> u64 {
        Self::longest_gap(depth) + cadence.state_rate * DURATION_MS / 1_000 + 2
    }
}
