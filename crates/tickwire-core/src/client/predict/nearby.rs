//! The components that predicted systems read but do not write, as last heard.

use super::Predictor;
use crate::client::receive::{RemoteEntity, StateStore, StoredState};
use crate::game::Rules;
use hecs::Entity;
use tickwire_wire::{NetId, same};

impl Predictor {
    /// Takes in what has changed among the components that are read but not predicted.
    pub fn update_nearby(&mut self, rules: &Rules, store: &mut StateStore) {
        while let Some(index) = store.touched.pop() {
            store.remote(index).touched = false;
            let Some(remote) = &store.entries[index] else { continue };
            if let Some(entity) = self.scene.entity(remote.id) {
                self.refresh(rules, store, entity, remote.id);
            }
            let is_predicted =
                remote.private_live().is_some_and(|state| state.archetype.has(rules.simulated));
            let state = remote
                .shared
                .live()
                .filter(|state| !is_predicted && !(state.archetype & rules.nearby).is_empty());
            match state {
                None if remote.nearby_from.is_none() => {}
                None => self.nearby.despawn(remote.id),
                Some(state) => self.load_nearby(rules, store, remote, state),
            }
            let nearby_from = state.map(|state| state.from);
            store.remote(index).nearby_from = nearby_from;
        }
    }

    fn load_nearby(&mut self, rules: &Rules, store: &StateStore, remote: &RemoteEntity, state: &StoredState) {
        let entity = self.nearby.entity_or_spawn(remote.id);
        let earlier = remote.shared.begun_at(remote.nearby_from).filter(|it| {
            it.archetype == state.archetype && remote.private.is_none() && !remote.prediction.is_predicted
        });
        for (component, component_type) in rules.nearby.iter().map(|at| (at, &rules.components[at])) {
            let lanes = || store.shared.place(state.archetype, component);
            let is_same = |earlier: &StoredState| {
                !state.archetype.has(component) || same(&earlier.row[lanes()], &state.row[lanes()])
            };
            if rules.rich.has(component) || !earlier.is_some_and(is_same) {
                if store.last_heard(rules, remote, component, &mut self.lanes) {
                    component_type.write(&mut self.nearby.world, entity, &self.lanes)
                } else {
                    component_type.remove(&mut self.nearby.world, entity)
                }
            }
        }
    }

    pub(crate) fn refresh(&mut self, rules: &Rules, store: &StateStore, entity: Entity, id: NetId) {
        // A shadow keeps what it was spawned with until the server speaks of it.
        let Some(remote) = store.get(id).filter(|remote| remote.private_live().is_some()) else { return };
        for (component, component_type) in
            rules.components.iter().enumerate().filter(|(_, component_type)| !component_type.is_stepped())
        {
            if store.last_heard(rules, remote, component, &mut self.lanes) {
                if component == rules.input {
                    for lane in &rules.presses {
                        self.lanes[*lane] = 0;
                    }
                }
                component_type.write(&mut self.scene.world, entity, &self.lanes);
            } else if component_type.own || remote.shared.live().is_some() {
                component_type.remove(&mut self.scene.world, entity);
            }
        }
    }
}
