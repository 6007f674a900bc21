//! One entity's recoveries from starvation that are still under way.

use super::track::Track;
use crate::base::SendNumber;
use crate::game::Rules;
use crate::protocol::{FeedFormat, Interpolator, Recovery};

struct ComponentRecovery {
    component: usize,
    /// The state that had been carried on.
    starved: SendNumber,
    /// Whether a rewind has it too.
    is_followed: bool,
    recovery: Recovery,
}

#[derive(Default)]
pub struct Recoveries(Vec<ComponentRecovery>);

fn has_gone(track: &Track, after: SendNumber, by: SendNumber) -> bool {
    track.states.iter().any(|state| state.archetype.is_empty() && state.from > after && state.from <= by)
}

impl Recoveries {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// For a track that was starved when `last` was drawn, and has had a state since. `reported_depth` is that of the
    /// server's history, if it can be told of this. Returns whether it needs to be.
    pub fn begin(
        &mut self,
        rules: &Rules,
        format: &FeedFormat,
        track: &Track,
        last: Interpolator,
        reported_depth: Option<u64>,
    ) -> bool {
        let starved = track.drawn;
        let brackets = track.around(last.send(), starved).zip(track.around(last.send(), SendNumber::MAX));
        let Some((drawn, truth)) = brackets.filter(|_| !has_gone(track, starved, last.send())) else {
            return false;
        };
        let is_followed = reported_depth.is_some_and(|depth| Recovery::is_followed(starved, last, depth));
        let count = self.0.len();
        for component in
            (drawn.state.archetype & truth.state.archetype & rules.interpolated & !rules.rich).iter()
        {
            let from = drawn.component(format, component).0;
            let recovery =
                Recovery::new(last, &rules.components[component], from, truth.component(format, component));
            self.0.extend(recovery.map(|recovery| ComponentRecovery {
                component,
                starved,
                is_followed,
                recovery,
            }));
        }
        is_followed && self.0.len() > count
    }

    /// Call it before the track is trimmed.
    pub fn forget(&mut self, track: &Track, now: Interpolator) {
        self.0.retain(|it| !it.recovery.is_over(now) && !has_gone(track, it.starved, now.send()));
    }

    /// Bends a pose by those that a rewind follows, or by the rest.
    pub fn apply(
        &self,
        rules: &Rules,
        component: usize,
        now: Interpolator,
        is_followed: bool,
        exact: &mut [i32],
    ) {
        for it in self.0.iter().filter(|it| it.component == component && it.is_followed == is_followed) {
            it.recovery.apply(now, &rules.components[component], rules.settings.bending.others_ms, exact);
        }
    }
}
