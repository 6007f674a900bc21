//! The view as it was last drawn, without bending: a client's side of a rewind.

use super::world::{Mode, View, ViewEntity};
use crate::base::{ClientId, Moment, SendNumber, Tick};
use crate::client::predict::{PredictedSnapshot, Predictor};
use crate::client::receive::{Bracket, RemoteEntity, StateStore};
use crate::game::Rules;
use crate::model::Show;
use crate::protocol::Interpolator;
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
}

impl<'a> ReceivedPoses<'a> {
    pub fn at(rules: &'a Rules, store: &'a StateStore, moment: Moment) -> Self {
        let extrapolation_ms = rules.settings.interpolation.extrapolation_ms;
        Self { rules, store, interpolator: Interpolator { cadence: store.cadence, moment, extrapolation_ms } }
    }

    /// As a player saw it for the input of `tick`, had it predicted nothing.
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
        let Self { rules, store, interpolator } = *self;
        let drawn = store
            .get(id)
            .and_then(|remote| drawn_from(rules, store, remote, interpolator.send(), remote.shared.drawn));
        let (around, _) = drawn.ok_or(Unseen::NotHeld)?;
        if !(around.state.archetype & rules.public & !rules.rich).has(component) {
            return Err(Unseen::NoComponent);
        }
        let (from, next) = around.component(&store.shared, component);
        interpolator.pose(&rules.components[component], from, next, lanes);
        Ok(())
    }

    fn predicted_pose(&self, _: NetId, _: usize, _: &mut Vec<i32>) -> bool {
        false
    }

    fn ids(&self) -> Vec<NetId> {
        self.store.entries.iter().flatten().map(|remote| remote.id).collect()
    }
}

/// The same, with what the player predicts placed as the server will place it.
pub struct PredictedPoses<'a> {
    received: ReceivedPoses<'a>,
    view: &'a View,
    /// The prediction for the last send before `tick`, which is the newest that the server will have captured.
    snapshot: PredictedSnapshot,
    tick: Tick,
}

impl<'a> PredictedPoses<'a> {
    /// As a player saw it for the input of `tick`.
    pub fn seen(
        received: ReceivedPoses<'a>,
        view: &'a View,
        predictor: &Predictor,
        player: ClientId,
        tick: Tick,
    ) -> Seen<'a> {
        let seen = received.seen(player, tick);
        let is_captured = |it: &&PredictedSnapshot| it.tick < tick && received.store.cadence.is_send(it.tick);
        match predictor.snapshots.iter().rfind(is_captured) {
            Some(snapshot) if snapshot.members.iter().any(|member| !member.is_owned) => {
                Seen { poses: Box::new(Self { received, view, snapshot: snapshot.clone(), tick }), ..seen }
            }
            _ => seen,
        }
    }
}

impl PoseSource for PredictedPoses<'_> {
    fn pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> Result<(), Unseen> {
        self.received.pose(id, component, lanes)
    }

    fn predicted_pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> bool {
        let ReceivedPoses { rules, store, interpolator } = self.received;
        let member =
            self.snapshot.member(id).filter(|member| !member.is_owned && rules.public.has(component));
        let exact = member.and_then(|member| self.snapshot.lanes(rules, member, component));
        let Some(exact) = exact.filter(|_| shown_predicted(&self.view.shown, store, id).is_some()) else {
            return false;
        };
        exact.clone_into(lanes);
        interpolator.predicted_pose(&rules.components[component], self.snapshot.tick, self.tick, lanes);
        true
    }

    fn ids(&self) -> Vec<NetId> {
        self.received.ids()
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

/// What the screen had: the same, but with predicted entities where they were drawn.
pub struct ScreenPoses<'a> {
    pub drawn: ReceivedPoses<'a>,
    pub view: &'a View,
}

impl PoseSource for ScreenPoses<'_> {
    fn pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> Result<(), Unseen> {
        self.drawn.pose(id, component, lanes)
    }

    fn predicted_pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> bool {
        let ReceivedPoses { rules, store, .. } = self.drawn;
        // A player's shots start inside its own character.
        let shown = shown_predicted(&self.view.shown, store, id).filter(|_| self.view.character != Some(id));
        lanes.clear();
        shown.is_some_and(|shown| rules.components[component].read(&self.view.world, shown.entity, lanes))
    }

    fn ids(&self) -> Vec<NetId> {
        self.drawn.ids()
    }
}
