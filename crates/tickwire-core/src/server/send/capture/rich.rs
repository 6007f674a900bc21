//! The newest values of rich components, which go on the stream and so need no history.

use crate::base::SendNumber;
use crate::game::Rules;
use crate::model::MAX_MESSAGE_BYTES;
use hecs::World;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use tickwire_wire::{BitWriter, MAX_VALUE_LANES, NetId, Schema};

pub struct RichValue {
    pub lanes: Arc<[i32]>,
    pub fits: bool,
    met: SendNumber,
}

/// Every rich component's newest value.
#[derive(Default)]
pub struct RichValues {
    pub values: FxHashMap<(NetId, usize), RichValue>,
    /// The last send at which any of them changed.
    pub changed: SendNumber,
    pub oversized: u64,
}

fn fits(schema: &Schema, lanes: &[i32]) -> bool {
    let packs_small = || {
        let mut bits = BitWriter::default();
        schema.pack(lanes, None, None, &mut bits);
        bits.as_bytes().len() <= MAX_MESSAGE_BYTES
    };
    // No lane packs to more than eight bytes.
    lanes.len() * 8 <= MAX_MESSAGE_BYTES || lanes.len() <= MAX_VALUE_LANES && packs_small()
}

impl RichValues {
    pub fn capture(&mut self, rules: &Rules, world: &mut World, send: SendNumber) {
        let mut entities = Vec::new();
        let mut lanes = Vec::new();
        let before = self.values.len();
        for component in rules.rich.iter() {
            let component_type = &rules.components[component];
            component_type.read_all(world, &mut entities, None);
            for entity in entities.drain(..) {
                lanes.clear();
                component_type.read(world, entity, &mut lanes);
                component_type.schema.settle(&mut lanes);
                let key = (world.get::<&NetId>(entity).map(|id| *id).unwrap_or_default(), component);
                let value = self.values.entry(key).or_insert(RichValue {
                    lanes: Arc::default(),
                    fits: true,
                    met: send,
                });
                value.met = send;
                if *value.lanes != lanes {
                    let fitted = std::mem::replace(&mut value.fits, fits(&component_type.schema, &lanes));
                    value.lanes = lanes.as_slice().into();
                    self.changed = send;
                    if fitted && !value.fits {
                        self.oversized += 1;
                        tracing::error!(
                            component = component_type.key.name,
                            limit = MAX_MESSAGE_BYTES,
                            "too large to send"
                        );
                    }
                }
            }
        }
        self.values.retain(|_, value| value.met == send);
        self.changed = if self.values.len() == before { self.changed } else { send };
    }
}
