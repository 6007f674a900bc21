//! A component's value at a moment: a pure function of that moment and the states held.
//!
//! A client draws with it and the server rewinds with it, which is why they agree exactly.

use crate::base::{Cadence, Moment, SendNumber};
use crate::model::ComponentType;

/// What is known of a component after the last state at or before the moment.
#[derive(Clone, Copy)]
pub enum NextState<'a> {
    /// Its rounded lanes at a later send.
    State(SendNumber, &'a [i32]),
    /// It stays as it is for as long as it lasts.
    Holds,
    /// Nothing later has come.
    Unknown,
}

#[derive(Clone, Copy)]
pub struct Interpolator {
    pub cadence: Cadence,
    pub moment: Moment,
    pub extrapolation_ms: u64,
}

impl Interpolator {
    /// The last send at or before the moment.
    #[inline]
    pub fn send(&self) -> SendNumber {
        self.cadence.send_by(self.moment.tick())
    }

    /// How far the moment is from one send to another.
    #[inline]
    pub fn fraction(&self, from: SendNumber, to: SendNumber) -> f64 {
        let [start, end] = [from, to].map(|send| Moment::at(self.cadence.tick_of(send)).0);
        (self.moment.0 - start) as f64 / (end - start) as f64
    }

    /// Replaces `exact` by the pose, given the rounded lanes of the send `from`.
    pub fn pose(
        &self,
        component_type: &ComponentType,
        (from, rounded): (SendNumber, &[i32]),
        next: NextState<'_>,
        exact: &mut Vec<i32>,
    ) {
        let (to, fraction) = match next {
            NextState::State(to, next) if component_type.interpolated => (next, self.fraction(from, to)),
            _ => (rounded, 0.0),
        };
        exact.clear();
        component_type.tween.append(&component_type.schema, (rounded, to), fraction, exact);
        if component_type.interpolated && matches!(next, NextState::Unknown) {
            let since = self.moment.0 - Moment::at(self.cadence.tick_of(from)).0;
            let seconds = since as f64 / (Moment::PER_TICK * self.cadence.tick_rate) as f64;
            component_type.schema.extrapolate(exact, seconds.min(self.extrapolation_ms as f64 / 1e3));
        }
    }
}
