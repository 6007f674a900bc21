//! A client's picture, for the stock page and the window.

use crate::base::TypeMap;
use crate::client::Client;
use crate::drawing::Sketch;
use crate::systems::{Delivered, Frame};
use hecs::World;
use rustc_hash::FxHashMap;
use std::time::Duration;

/// Drawing.
impl Client {
    /// What the `present` systems drew in the last frame. They start to once this has been called.
    pub fn sketch(&mut self) -> &Sketch {
        self.sketch.get_or_insert_default()
    }

    /// The same for the server's last word on each entity, with nothing predicted or blended.
    pub fn sketch_last_heard(&self) -> Sketch {
        let mut view = World::new();
        let mut sketch = Sketch::default();
        let mut lanes = Vec::new();
        let mut entities = FxHashMap::default();
        let stores = self.session.iter().map(|session| &session.receiver.store);
        for (store, remote) in
            stores.flat_map(|store| store.entries.iter().flatten().map(move |it| (store, it)))
        {
            let entity = *entities.entry(remote.id).or_insert(view.spawn((remote.id,)));
            for (component, component_type) in self.rules.components.iter().enumerate() {
                if store.last_heard(&self.rules, remote, component, &mut lanes) {
                    component_type.write(&mut view, entity, &lanes);
                }
            }
        }
        let channels = &self.rules.channels;
        let elapsed = Duration::ZERO;
        let mut frame = Frame {
            view: &mut view,
            elapsed,
            sketch: Some(&mut sketch),
            delivered: Delivered { channels, effects: &[], cancelled: &[], messages: &[] },
            player: (self.id(), self.view.character),
            entities: &entities,
            received: None,
            is_predicted: &|_| false,
            memories: &mut TypeMap::default(),
        };
        for system in &self.rules.present {
            system(&mut frame);
        }
        sketch
    }
}
