//! Draws what nearly everything in a view is: an interpolated entity between two states, with nothing else
//! going on. It writes only the components that can have changed, each type in one batch.

use super::world::{Mode, ViewEntity};
use crate::base::SendNumber;
use crate::client::connection::ClientStats;
use crate::client::receive::{RemoteEntity, StoredState};
use crate::game::Rules;
use crate::protocol::{FeedFormat, Interpolator};
use hecs::{Entity, World};
use tickwire_wire::same;

#[derive(Default)]
pub struct BatchWriter {
    /// With the last send at or before its moment.
    interpolator: Option<(Interpolator, SendNumber)>,
    /// Two sends, and how far the moment is between them. Most entities have the same two.
    fraction: ((SendNumber, SendNumber), f64),
    /// By component: the entities to write, and their lanes.
    batches: Vec<(Vec<Entity>, Vec<i32>)>,
}

impl BatchWriter {
    pub fn begin(&mut self, rules: &Rules, interpolator: Interpolator) {
        self.interpolator = Some((interpolator, interpolator.send()));
        self.fraction = Default::default();
        self.batches.resize_with(rules.components.len(), Default::default);
    }

    /// Returns false, having done nothing, for an entity that needs more.
    #[inline]
    pub fn draw(
        &mut self,
        rules: &Rules,
        format: &FeedFormat,
        (remote, shown): (&RemoteEntity, &mut ViewEntity),
        stats: &mut ClientStats,
    ) -> bool {
        let is_plain = !remote.prediction.is_predicted && !remote.has_new_rich && remote.private.is_none();
        let is_calm = shown.mode == Some(Mode::Interpolated)
            && shown.offsets.is_empty()
            && remote.recoveries.is_empty();
        let Some((interpolator, send)) = self.interpolator.filter(|_| is_plain && is_calm) else {
            return false;
        };
        let Some(around) = remote.shared.around(send, SendNumber::MAX) else { return false };
        let Some(next) = around.after else { return false };
        let state = around.state;
        // `Show` takes effect from the newest state.
        let is_shown_so = |newest: &StoredState| !newest.archetype.has(rules.show);
        if state.archetype != shown.archetype
            || next.is_some_and(|next| next.archetype != state.archetype)
            || !remote.shared.states.back().is_some_and(is_shown_so)
        {
            return false;
        }
        stats.samples += u64::from(!(state.archetype & rules.interpolated).is_empty());
        let written = shown.written.replace(state.from);
        let is_written = written == Some(state.from);
        shown.resting = None;
        if is_written && next.is_none() {
            return true;
        }
        if let Some(sends) =
            next.map(|next| (around.send, next.from)).filter(|sends| *sends != self.fraction.0)
        {
            self.fraction = (sends, interpolator.fraction(sends.0, sends.1));
        }
        let earlier = remote
            .shared
            .begun_at(written.filter(|_| !is_written))
            .filter(|earlier| earlier.archetype == state.archetype);
        let from = &state.row[..];
        let to = &next.unwrap_or(state).row[..];
        let mut end = 0;
        let changeable = if is_written { rules.interpolated } else { state.archetype };
        for component in (state.archetype & format.with_lanes).iter() {
            let place = end..end + format.layouts[component].lanes();
            end = place.end;
            if !changeable.has(component) {
                continue;
            }
            let component_type = &rules.components[component];
            let (entities, lanes) = &mut self.batches[component];
            let own = &from[place.clone()];
            let later = &to[place.clone()];
            let moves = component_type.interpolated && !same(own, later);
            if moves
                || !is_written
                    && (component_type.interpolated
                        || !earlier.is_some_and(|earlier| same(own, &earlier.row[place])))
            {
                entities.push(shown.entity);
                component_type.tween.append(
                    &component_type.schema,
                    (own, later),
                    if moves { self.fraction.1 } else { 0.0 },
                    lanes,
                );
            }
        }
        true
    }

    pub fn finish(&mut self, rules: &Rules, view: &mut World) {
        for (component_type, (entities, lanes)) in
            rules.components.iter().zip(&mut self.batches).filter(|it| !it.1.0.is_empty())
        {
            component_type.overwrite_all(view, entities, lanes);
            entities.clear();
            lanes.clear();
        }
    }
}
