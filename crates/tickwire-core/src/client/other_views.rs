//! The world as the server last told it, and its picture, to set beside the view.

use super::Client;
use crate::base::TypeMap;
use crate::drawing::Sketch;
use crate::systems::{Delivered, Frame};
use hecs::{Entity, World};
use rustc_hash::FxHashMap;
use std::time::Duration;
use tickwire_wire::NetId;

#[derive(Default)]
pub struct OtherView {
    pub world: World,
    pub entities: FxHashMap<NetId, Entity>,
}

impl Client {
    /// With nothing predicted or blended.
    pub(crate) fn last_heard_view(&self) -> OtherView {
        let mut view = OtherView::default();
        let Some(session) = &self.shown().session else { return view };
        let store = &session.receiver.store;
        let mut lanes = Vec::new();
        for remote in store.entries.iter().flatten() {
            let entity = view.world.spawn((remote.id,));
            view.entities.insert(remote.id, entity);
            for (component, component_type) in self.rules.components.iter().enumerate() {
                if store.last_heard(&self.rules, remote, component, &mut lanes) {
                    component_type.write(&mut view.world, entity, &lanes);
                }
            }
        }
        view
    }

    /// What the game's `present` systems draw of it.
    pub(crate) fn sketch_of(&self, mut view: OtherView) -> Sketch {
        let mut sketch = Sketch::default();
        let mut frame = Frame {
            view: &mut view.world,
            elapsed: Duration::ZERO,
            sketch: Some(&mut sketch),
            delivered: Delivered {
                channels: &self.rules.channels,
                effects: &[],
                cancelled: &[],
                messages: &[],
            },
            player: (self.id(), self.shown().view.character),
            kill_cam: self.kill_cam(),
            entities: &view.entities,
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
