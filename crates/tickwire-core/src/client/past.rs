//! The view as it was last drawn, without bending: a client's side of a rewind.

use super::store::{Around, Known, Store};
use crate::game::{Past, Rules};
use crate::protocol::pose::Poser;
use crate::{Show, Unseen};
use tickwire_wire::{NetId, from_lanes};

/// The states that an entity is drawn from at a send, of those up to `limit`, and whether it is
/// shown as last received.
pub fn drawn_from<'a>(
    rules: &Rules,
    store: &Store,
    known: &'a Known,
    send: u64,
    limit: u64,
) -> Option<(Around<'a>, bool)> {
    let newest = known.shared.states.iter().rfind(|state| state.from <= limit)?;
    let show = newest
        .shape
        .has(rules.show)
        .then(|| from_lanes(&newest.row[store.shared.place(newest.shape, rules.show)]));
    match show {
        Some(Show::Latest) => Some((Around { send, state: newest, after: Some(None) }, true)),
        _ => Some((known.shared.around(send, limit)?, false)),
    }
}

pub struct Drawn<'a> {
    pub rules: &'a Rules,
    pub store: &'a Store,
    pub poser: Poser,
}

impl Past for Drawn<'_> {
    fn pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> Result<(), Unseen> {
        let Self { rules, store, poser } = *self;
        let drawn =
            store.get(id).and_then(|known| drawn_from(rules, store, known, poser.send(), known.shared.drawn));
        let (around, _) = drawn.ok_or(Unseen::NotHeld)?;
        if !(around.state.shape & rules.public & !rules.rich).has(component) {
            return Err(Unseen::NoComponent);
        }
        let (from, next) = around.component(&store.shared, component);
        poser.pose(&rules.replicas[component], from, next, lanes);
        Ok(())
    }

    fn ids(&self) -> Vec<NetId> {
        self.store.entries.iter().flatten().map(|known| known.id).collect()
    }
}

/// What the screen had: the same, but with predicted entities where they were drawn.
pub struct OnScreen<'a> {
    pub drawn: Drawn<'a>,
    pub view: &'a super::view::View,
}

impl Past for OnScreen<'_> {
    fn pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> Result<(), Unseen> {
        let shown = self.drawn.store.by_id.get(&id).and_then(|index| self.view.shown.get(*index)?.as_ref());
        // A player's shots start inside its own character.
        let is_predicted = |shown: &&super::view::Shown| {
            shown.mode == Some(super::view::Mode::Predicted) && self.view.character != Some(id)
        };
        let Some(shown) = shown.filter(is_predicted) else { return self.drawn.pose(id, component, lanes) };
        lanes.clear();
        let is_held = self.drawn.rules.replicas[component].read(&self.view.world, shown.entity, lanes);
        if is_held { Ok(()) } else { Err(Unseen::NoComponent) }
    }

    fn ids(&self) -> Vec<NetId> {
        self.drawn.ids()
    }
}
