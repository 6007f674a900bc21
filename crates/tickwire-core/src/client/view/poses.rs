//! The view as it was last drawn: a client's side of a rewind.

use super::world::{Mode, View, ViewEntity};
use crate::base::{ClientId, Moment, SendNumber, Tick};
use crate::client::receive::{Bracket, RemoteEntity, StateStore};
use crate::game::Rules;
use crate::model::Show;
use crate::protocol::{DrawnValue, Interpolator};
use crate::systems::{PoseSource, Seen, Unseen};
use tickwire_wire::{NetId, from_lanes};

/// The states that an entity is drawn from at a send, of those up to `limit`, and whether it is
/// shown as last received.
pub fn drawn_from<'a>(
    rules: &Rules,
    store: &StateStore,
    remote: &'a RemoteEntity,
    send: SendNumber,
    limit: SendNumber,
) -> Option<(Bracket<'a>, bool)> {
    let newest = remote.shared.states.iter().rfind(|state| state.from <= limit)?;
    let show = newest
        .archetype
        .has(rules.show)
        .then(|| from_lanes(&newest.row[store.shared.place(newest.archetype, rules.show)]));
    match show {
        Some(Show::Latest) => Some((Bracket { send, state: newest, after: Some(None) }, true)),
        _ => Some((remote.shared.around(send, limit)?, false)),
    }
}

#[derive(Clone, Copy)]
pub struct ReceivedPoses<'a> {
    pub rules: &'a Rules,
    pub store: &'a StateStore,
    pub interpolator: Interpolator,
    /// Where the player drew what it predicts.
    pub drawn: &'a [DrawnValue],
}

impl<'a> ReceivedPoses<'a> {
    pub fn at(rules: &'a Rules, store: &'a StateStore, moment: Moment) -> Self {
        let extrapolation_ms = rules.settings.interpolation.extrapolation_ms;
        Self {
            rules,
            store,
            interpolator: Interpolator { cadence: store.cadence, moment, extrapolation_ms },
            drawn: &[],
        }
    }

    /// Each of an entity's predicted components that was drawn away from its interpolated value.
    pub fn displacements(self, view: &View, shown: &ViewEntity) -> impl Iterator<Item = DrawnValue> {
        let rules = self.rules;
        (shown.archetype & rules.stepped & rules.public & !rules.rich).iter().filter_map(move |component| {
            let mut lanes = Vec::new();
            let mut interpolated = Vec::new();
            rules.components[component].read(&view.world, shown.entity, &mut lanes).then_some(())?;
            rules.components[component].schema.make_finite(&mut lanes);
            rules.components[component].schema.settle(&mut lanes);
            let is_displaced =
                self.pose(shown.id, component, &mut interpolated).is_err() || interpolated != lanes;
            is_displaced.then_some(DrawnValue { id: shown.id, component, lanes })
        })
    }

    /// As a player saw it for the input of `tick`.
    pub fn seen(self, player: ClientId, tick: Tick) -> Seen<'a> {
        let moment = self.interpolator.moment;
        let components = &self.rules.components;
        Seen {
            poses: Box::new(self),
            on_screen: None,
            components,
            player,
            tick,
            claimed: moment,
            used: moment,
            shots: None,
        }
    }
}

impl PoseSource for ReceivedPoses<'_> {
    fn pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> Result<(), Unseen> {
        let Self { rules, store, interpolator, .. } = *self;
        let remote = store.get(id).ok_or(Unseen::NotHeld)?;
        let drawn = drawn_from(rules, store, remote, interpolator.send(), remote.shared.drawn);
        let (around, is_latest) = drawn.ok_or(Unseen::NotHeld)?;
        if !(around.state.archetype & rules.public & !rules.rich).has(component) {
            return Err(Unseen::NoComponent);
        }
        let (from, next) = around.component(&store.shared, component);
        interpolator.pose(&rules.components[component], from, next, lanes);
        if !is_latest {
            remote.recoveries.apply(rules, component, interpolator, true, lanes);
        }
        Ok(())
    }

    fn predicted_pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> bool {
        let value = self.drawn.iter().find(|value| value.id == id && value.component == component);
        value.map(|value| value.lanes.clone_into(lanes)).is_some()
    }

    fn ids(&self) -> Vec<NetId> {
        self.store.entries.iter().flatten().map(|remote| remote.id).collect()
    }
}

/// An entity's place in the view, if it was last drawn as predicted.
pub fn shown_predicted<'a>(
    shown: &'a [Option<ViewEntity>],
    store: &StateStore,
    id: NetId,
) -> Option<&'a ViewEntity> {
    shown.get(*store.by_id.get(&id)?)?.as_ref().filter(|shown| shown.mode == Some(Mode::Predicted))
}

/// What the screen had, with nothing left out: each entity as it was drawn, but for the player's own character.
pub struct ScreenPoses<'a> {
    pub drawn: ReceivedPoses<'a>,
    pub view: &'a View,
}

impl PoseSource for ScreenPoses<'_> {
    fn pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> Result<(), Unseen> {
        self.drawn.pose(id, component, lanes)?;
        // Some recoveries are too long for a rewind to follow.
        let ReceivedPoses { rules, store, interpolator, .. } = self.drawn;
        if let Some(remote) = store.get(id) {
            remote.recoveries.apply(rules, component, interpolator, false, lanes);
        }
        Ok(())
    }

    fn predicted_pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> bool {
        let ReceivedPoses { rules, store, .. } = self.drawn;
        // A player's shots start inside its own character.
        let shown = shown_predicted(&self.view.shown, store, id).filter(|_| self.view.character != Some(id));
        lanes.clear();
        shown.is_some_and(|shown| rules.components[component].read(&self.view.world, shown.entity, lanes))
            || self.drawn.predicted_pose(id, component, lanes)
    }

    fn ids(&self) -> Vec<NetId> {
        self.drawn.ids()
    }
}
