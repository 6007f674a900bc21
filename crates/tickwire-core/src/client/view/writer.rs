//! Brings the view to this frame: each entity predicted, interpolated or latest, and bent.

use super::batch::BatchWriter;
use super::poses::drawn_from;
use super::world::{Mode, View, ViewEntity};
use crate::base::{Moment, SendNumber, Tick, prefetch};
use crate::client::connection::{ClientStats, Event};
use crate::client::predict::Predictor;
use crate::client::receive::{Bracket, RemoteEntity, StateStore};
use crate::game::Rules;
use crate::model::ComponentSet;
use crate::protocol::{Feed, Interpolator};
use hecs::Entity;

/// Up to this many entities stay in the cache from frame to frame, so they are not prefetched.
const FEW_ENTITIES: usize = 128;

#[derive(Clone, Copy)]
enum PredictionPhase {
    /// It is in the predicted world.
    Live(Entity),
    Undecided,
    /// By the server, at this send.
    Ended(SendNumber),
}

pub struct ViewWriter<'a> {
    pub rules: &'a Rules,
    pub predictor: &'a Predictor,
    pub interpolator: Interpolator,
    /// How far the view is from the tick before the predicted one, to that one.
    pub fraction: f64,
    pub seconds: f64,
    pub view: &'a mut View,
    pub events: &'a mut Vec<Event>,
    pub stats: &'a mut ClientStats,
    /// The last frame's, unless nothing is to recover from starvation in this one.
    pub last: Option<Interpolator>,
    /// The depth of the server's history, if it can be told of this frame's late states. Then whether it needs to be.
    pub reported_depth: Option<u64>,
    pub must_report: bool,
    /// Collects the entities that are predicted, or are being bent back from that.
    pub displaced: &'a mut Vec<usize>,
    /// A value, and the one that it takes over from.
    pub lanes: Vec<i32>,
    pub before: Vec<i32>,
}

impl ViewWriter<'_> {
    pub fn draw(&mut self, store: &mut StateStore, batch: &mut BatchWriter) {
        self.view.shown.resize_with(store.entries.len(), || None);
        self.bend_corrections(store);
        let send = self.interpolator.send();
        let tick = self.interpolator.moment.tick();
        let oldest_private = if self.predictor.tick().is_some() { self.predictor.confirmed } else { send };
        batch.begin(self.rules, self.interpolator);
        // A state of this send or an earlier one was being carried on.
        let starved = self
            .last
            .map(|last| (last, last.cadence.send_by(Moment(last.moment.0.saturating_sub(1)).tick())));
        for index in 0..store.entries.len() {
            if store.entries.len() > FEW_ENTITIES {
                for remote in store.entries.get(index + 4).into_iter().flatten() {
                    remote.shared.prefetch();
                }
                if let Some(item) = self.view.shown.get(index + 8) {
                    prefetch(item);
                }
            }
            let Some(remote) = &mut store.entries[index] else { continue };
            if let Some((last, starved)) = starved
                && remote.shared.drawn <= starved
                && remote.shared.drawn < remote.shared.newest()
            {
                self.must_report |= remote.recoveries.begin(
                    self.rules,
                    &store.shared,
                    &remote.shared,
                    last,
                    self.reported_depth,
                );
            }
            if self.view.aids.interpolation
                && let Some(shown) = &mut self.view.shown[index]
                && batch.draw(self.rules, &store.shared, (remote, shown), self.stats)
            {
                remote.dirty = false;
                remote.shared.drawn = remote.shared.newest();
                remote.shared.trim(send);
                continue;
            }
            remote.recoveries.forget(&remote.shared, self.interpolator);
            let phase = self.phase_of(remote);
            let Some(remote) = &store.entries[index] else { continue };
            let still_predicted = self.draw_entity(store, index, remote, phase);
            let Some(remote) = &mut store.entries[index] else { continue };
            remote.prediction.is_predicted = still_predicted;
            remote.dirty = false;
            remote.shared.drawn = remote.shared.newest();
            remote.shared.trim(send);
            remote.has_new_rich = false;
            for track in remote.private.iter_mut().flat_map(|tracks| &mut **tracks) {
                track.trim(oldest_private);
            }
            remote.private.take_if(|tracks| tracks.iter().all(|track| track.states.is_empty()));
            remote.rich.retain_mut(|rich| {
                while rich.values.get(1).is_some_and(|next| next.0 <= tick)
                    && rich.values.pop_front().is_some()
                {}
                remote.has_new_rich |= rich.values.back().is_some_and(|last| last.0 > tick);
                rich.values.iter().any(|value| value.1.is_some() || value.0 > tick)
            });
            remote.dirty = remote.has_new_rich;
            let is_spent = remote.shared.states.is_empty()
                && remote.private.is_none()
                && remote.rich.is_empty()
                && !remote.touched
                && !self.is_undecided(remote)
                && self.predictor.scene.entity(remote.id).is_none();
            if is_spent {
                self.view.remove(index, self.events);
                store.close(index);
            }
        }
        batch.finish(self.rules, &mut self.view.world);
    }

    fn bend_corrections(&mut self, store: &StateStore) {
        for (before, after) in &self.predictor.corrections {
            for (was, is) in before.members.iter().filter_map(|was| Some((was, after.member(was.id)?))) {
                let shown = store.by_id.get(&was.id).and_then(|index| self.view.shown[*index].as_mut());
                let Some(shown) = shown.filter(|shown| shown.mode == Some(Mode::Predicted)) else { continue };
                for component in (was.archetype & is.archetype).iter() {
                    let [was, is] =
                        [(before, was), (after, is)].map(|(side, it)| side.lanes(self.rules, it, component));
                    shown.absorb(self.rules, component, was.unwrap_or_default(), is.unwrap_or_default());
                }
            }
        }
    }

    /// Whether a rollback could still bring it into the predicted world.
    fn is_undecided(&self, remote: &RemoteEntity) -> bool {
        let prediction = remote.prediction;
        prediction.is_predicted
            && (prediction.shadow.is_some() || prediction.confirmed == self.predictor.confirmed)
    }

    /// `None` if it is not predicted. This also remembers when a prediction ended.
    fn phase_of(&self, remote: &mut RemoteEntity) -> Option<PredictionPhase> {
        let ended = remote.prediction.ended.take().unwrap_or(self.predictor.confirmed);
        if !remote.prediction.is_predicted {
            None
        } else if let Some(entity) = self.predictor.scene.entity(remote.id) {
            Some(PredictionPhase::Live(entity))
        } else if self.is_undecided(remote) {
            Some(PredictionPhase::Undecided)
        } else {
            remote.prediction.ended = Some(ended);
            Some(PredictionPhase::Ended(ended))
        }
    }

    /// Returns whether prediction still has it.
    fn draw_entity(
        &mut self,
        store: &StateStore,
        index: usize,
        remote: &RemoteEntity,
        phase: Option<PredictionPhase>,
    ) -> bool {
        let rules = self.rules;
        match phase.filter(|_| self.view.aids.prediction) {
            Some(PredictionPhase::Live(entity)) => {
                self.draw_predicted(index, remote, entity);
                return true;
            }
            Some(PredictionPhase::Undecided) => {
                self.view.hide(index, self.events);
                return true;
            }
            // Only if the entity outlives its prediction is it handed back to interpolation; otherwise the view
            // would show its last moments a second time.
            Some(PredictionPhase::Ended(ended)) => match remote.shared.live() {
                Some(state) if state.until < ended => return true,
                None if remote.private_live().is_none() => {
                    self.view.remove(index, self.events);
                    return true;
                }
                _ => {}
            },
            None => {}
        }
        let latest = |state| (Bracket { send: self.interpolator.send(), state, after: Some(None) }, true);
        let drawn = if self.view.aids.interpolation {
            drawn_from(rules, store, remote, self.interpolator.send(), SendNumber::MAX)
        } else {
            remote.shared.live().map(latest)
        };
        let is_private = remote.shared.states.is_empty() && remote.owned_live().is_some();
        let was_predicted =
            self.view.shown[index].as_ref().is_some_and(|shown| shown.mode == Some(Mode::Predicted));
        if drawn.is_some() || is_private {
            self.draw_received(store, index, remote, drawn);
        } else if !was_predicted || remote.shared.live().is_none() {
            self.view.remove(index, self.events);
        }
        remote.prediction.is_predicted && !self.view.aids.prediction
    }

    fn draw_predicted(&mut self, index: usize, remote: &RemoteEntity, entity: Entity) {
        let Self { rules, predictor, .. } = *self;
        let mut shown = self.view.open(index, remote.id, self.events);
        let is_stale =
            remote.dirty || shown.mode != Some(Mode::Predicted) || !predictor.corrections.is_empty();
        let earlier = predictor
            .snapshots
            .iter()
            .nth_back(1)
            .and_then(|earlier| Some((earlier, earlier.member(remote.id)?)));
        let mut archetype = ComponentSet::EMPTY;
        for (component, component_type) in
            rules.components.iter().enumerate().filter(|(at, _)| *at != rules.simulated)
        {
            self.lanes.clear();
            if !is_stale && !component_type.is_stepped() && component != rules.input {
                archetype = archetype | shown.archetype & ComponentSet::EMPTY.with(component);
            } else if component_type.read(&predictor.scene.world, entity, &mut self.lanes) {
                // From the present backwards, so that discrete fields and cuts show at once.
                if !rules.rich.has(component)
                    && let Some((earlier, member)) = earlier
                    && let Some(earlier) = earlier.lanes(rules, member, component)
                {
                    component_type.schema.blend(&mut self.lanes, earlier, 1.0 - self.fraction);
                }
                self.write(&mut shown, component, Mode::Predicted);
                archetype = archetype.with(component);
            }
        }
        shown.resting = None;
        self.close(index, shown, archetype, Mode::Predicted);
    }

    fn draw_received(
        &mut self,
        store: &StateStore,
        index: usize,
        remote: &RemoteEntity,
        drawn: Option<(Bracket<'_>, bool)>,
    ) {
        let Self { rules, interpolator, .. } = *self;
        let (around, is_latest) = drawn.map_or((None, true), |(around, is_latest)| (Some(around), is_latest));
        let mode = if is_latest { Mode::Latest } else { Mode::Interpolated };
        let is_past = |send| interpolator.moment > Moment::at(interpolator.cadence.tick_of(send));
        let starved = around
            .as_ref()
            .filter(|around| around.after.is_none() && is_past(around.send))
            .map(|around| around.send);
        if around
            .as_ref()
            .is_some_and(|around| !is_latest && !(around.state.archetype & rules.interpolated).is_empty())
        {
            let is_reduced = remote
                .shared
                .deferred
                .is_some_and(|send| send + interpolator.cadence.state_rate > interpolator.send());
            self.stats.samples += 1;
            self.stats.starved += u64::from(starved.is_some() && !is_reduced);
        }
        let resting = around
            .as_ref()
            .filter(|around| {
                matches!(around.after, Some(None)) && (is_latest || remote.recoveries.is_empty())
            })
            .map(|around| around.state.from);
        let is_drawn = |shown: &ViewEntity| {
            shown.mode == Some(mode) && shown.resting == resting && shown.offsets.is_empty()
        };
        if resting.is_some() && !remote.dirty && self.view.shown[index].as_ref().is_some_and(is_drawn) {
            return;
        }

        let mut shown = self.view.open(index, remote.id, self.events);
        let mut archetype = ComponentSet::EMPTY;
        let tick = if is_latest { Tick::MAX } else { interpolator.moment.tick() };
        let is_stale = remote.has_new_rich || shown.mode != Some(mode);
        let restricted: ComponentSet = remote.rich.iter().map(|rich| rich.component).collect();
        let components = |it: &Bracket<'_>| it.state.archetype & rules.public | restricted & rules.restricted;
        for (around, component) in around.iter().flat_map(|it| components(it).iter().map(move |at| (it, at)))
        {
            let component_type = &rules.components[component];
            if !rules.rich.has(component) {
                let (from, next) = around.component(&store.shared, component);
                interpolator.pose(component_type, from, next, &mut self.lanes);
                for is_followed in [true, false].into_iter().filter(|_| !is_latest) {
                    remote.recoveries.apply(rules, component, interpolator, is_followed, &mut self.lanes);
                }
                self.write(&mut shown, component, mode);
            } else if is_stale || !shown.archetype.has(component) {
                let Some(lanes) = remote.rich_at(component, tick) else { continue };
                component_type.write(&mut self.view.world, shown.entity, lanes);
            }
            archetype = archetype.with(component);
        }
        if let Some(state) = remote.owned_live() {
            for component in
                (state.archetype & !rules.public).iter().filter(|component| *component != rules.simulated)
            {
                if store.value(rules, remote, (Feed::Private, state), (component, Tick::MAX), &mut self.lanes)
                {
                    self.write(&mut shown, component, mode);
                    archetype = archetype.with(component);
                }
            }
        }
        shown.resting = resting;
        self.close(index, shown, archetype, mode);
    }

    /// Bends `self.lanes` and writes them into the view.
    #[inline]
    fn write(&mut self, shown: &mut ViewEntity, component: usize, mode: Mode) {
        let component_type = &self.rules.components[component];
        let bending = &self.rules.settings.bending;
        if shown.mode.is_some_and(|earlier| earlier != mode)
            && (component_type.is_stepped() || component_type.interpolated)
            && !self.rules.rich.has(component)
        {
            self.before.clear();
            shown.offsets.retain(|offset| offset.0 != component);
            if component_type.read(&self.view.world, shown.entity, &mut self.before) {
                // It was drawn there a frame ago.
                component_type.schema.extrapolate(&mut self.before, self.seconds);
                shown.absorb(self.rules, component, &self.before, &self.lanes);
            }
        }
        if !self.view.aids.bending {
            shown.offsets.clear();
        }
        let half_life =
            if shown.archetype.has(self.rules.owner) { bending.own_ms } else { bending.others_ms };
        shown.offsets.retain_mut(|(bent, offset)| {
            *bent != component
                || offset.apply(&component_type.schema, &mut self.lanes, self.seconds, half_life as f64 / 1e3)
        });
        component_type.write(&mut self.view.world, shown.entity, &self.lanes);
    }

    fn close(&mut self, index: usize, mut shown: ViewEntity, archetype: ComponentSet, mode: Mode) {
        self.view.reshape(self.rules, &mut shown, archetype, self.events);
        shown.mode = Some(mode);
        shown.written = None;
        let is_displaced = mode == Mode::Predicted || shown.is_displaced && !shown.offsets.is_empty();
        shown.is_displaced = is_displaced && !archetype.has(self.rules.owner);
        if shown.is_displaced && self.rules.perceives {
            self.displaced.push(index);
        }
        self.view.shown[index] = Some(shown);
    }
}
