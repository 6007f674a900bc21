//! What a `present` system is handed.

use super::components::GLOBALS;
use hecs::{Component, DynamicBundle, Entity, Query, World};
use std::time::Duration;
use tickwire_wire::NetId;

/// One frame of a client's view. What a `present` system adds to it stays on this client, and goes
/// when its entity does. Replicated components are rewritten by Tickwire as they change.
#[non_exhaustive]
pub struct Frame<'a> {
    /// The view.
    pub view: &'a mut World,
    /// Time since the last frame.
    pub elapsed: Duration,
}

impl Frame<'_> {
    /// Gives each entity that matches `Q` the components that `describe` makes of it.
    pub fn derive<Q: Query, B: DynamicBundle>(&mut self, mut describe: impl FnMut(Q::Item<'_>) -> B) {
        let matches = self.view.query_mut::<(Entity, Q)>().into_iter();
        let described: Vec<_> = matches.map(|(entity, item)| (entity, describe(item))).collect();
        described.into_iter().for_each(|(entity, components)| _ = self.view.insert(entity, components));
    }

    /// A copy of some world-wide state, once it has arrived.
    pub fn global<G: Component + Clone>(&self) -> Option<G> {
        self.view
            .query::<(&NetId, &G)>()
            .iter()
            .find(|(id, _)| **id == GLOBALS)
            .map(|(_, value)| value.clone())
    }
}
