//! The view as it was last drawn, without bending: a client's side of a rewind.

use super::world::{Mode, View, ViewEntity};
use crate::base::{ClientId, Moment, SendNumber, Tick};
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

    fn ids(&self) -> Vec<NetId> {
        self.store.entries.iter().flatten().map(|remote| remote.id).collect()
    }
}

/// What the screen had: the same, but with predicted entities where they were drawn.
pub struct ScreenPoses<'a> {
    pub drawn: ReceivedPoses<'a>,
    pub view: &'a View,
}

impl PoseSource for ScreenPoses<'_> {
    fn pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> Result<(), Unseen> {
        let shown = self.drawn.store.by_id.get(&id).and_then(|index| self.view.shown.get(*index)?.as_ref());
        // A player's shots start inside its own character.
        let is_predicted =
            |shown: &&ViewEntity| shown.mode == Some(Mode::Predicted) && self.view.character != Some(id);
        let Some(shown) = shown.filter(is_predicted) else { return self.drawn.pose(id, component, lanes) };
        lanes.clear();
        let is_held = self.drawn.rules.components[component].read(&self.view.world, shown.entity, lanes);
        if is_held { Ok(()) } else { Err(Unseen::NoComponent) }
    }

    fn ids(&self) -> Vec<NetId> {
        self.drawn.ids()
    }
}
