//! The newest values of rich components, which go on the stream and so need no history.

use crate::base::SendNumber;
use crate::game::Rules;
use crate::model::{ComponentSet, ComponentType, MAX_MESSAGE_BYTES};
use crate::protocol::{NO_VERSION, RichForm, rich_version};
use hecs::World;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use tickwire_wire::{BitWriter, NetId, Schema, Symbols};

/// A longer value is packed once for all the clients that had the same one before.
const MOST_PRIVATE_LANES: usize = 512;
const MOST_PACKINGS: usize = 4;

/// A value's bytes, for a client that has a certain earlier one or none.
pub struct Packing {
    pub form: RichForm,
    pub bytes: Vec<u8>,
    /// Each field's bits, before compression.
    pub weights: Vec<(usize, usize)>,
}

type SharedPacking = (Option<Weak<[i32]>>, Arc<Packing>);

#[derive(Default)]
pub struct RichValue {
    pub lanes: Arc<[i32]>,
    pub is_oversized: bool,
    stamp: Vec<i32>,
    met: SendNumber,
    changed: SendNumber,
    packings: Mutex<Vec<SharedPacking>>,
}

impl Packing {
    fn new(schema: &Schema, lanes: &[i32], previous: Option<&[i32]>, symbols: Option<&mut Symbols>) -> Self {
        let has_symbols = symbols.is_some();
        let mut bits = BitWriter::default();
        let mut weights = Vec::new();
        schema.pack_weighing(lanes, previous, symbols, &mut bits, &mut |field, bits| {
            weights.push((field, bits))
        });
        if previous.is_some() && bits.as_bytes().len() > MAX_MESSAGE_BYTES {
            return Self::new(schema, lanes, None, None);
        }
        let (form, bytes) = RichForm::of(bits.as_bytes(), previous.is_some(), has_symbols);
        Self { form, bytes: bytes.into(), weights }
    }
}

impl RichValue {
    /// The lane by which a client knows whether it has this value, and so can compare a prediction with it.
    pub fn version(&self) -> i32 {
        if self.is_oversized { NO_VERSION } else { rich_version(self.changed) }
    }

    /// Only a short value uses the connection's symbols, so it must be the next thing on the stream.
    pub fn pack(
        &self,
        schema: &Schema,
        previous: Option<&Arc<[i32]>>,
        symbols: &mut Symbols,
    ) -> Arc<Packing> {
        let pack = |symbols| Arc::new(Packing::new(schema, &self.lanes, previous.map(|it| &it[..]), symbols));
        if self.lanes.len() <= MOST_PRIVATE_LANES {
            return pack(Some(symbols));
        }
        let mut packings = self.packings.lock().unwrap_or_else(PoisonError::into_inner);
        let is_it =
            |shared: &&SharedPacking| shared.0.as_ref().map(Weak::as_ptr) == previous.map(Arc::as_ptr);
        if let Some((_, packing)) = packings.iter().find(is_it) {
            return Arc::clone(packing);
        }
        let packing = pack(None);
        packings.truncate(MOST_PACKINGS - 1);
        packings.insert(0, (previous.map(Arc::downgrade), Arc::clone(&packing)));
        packing
    }
}

/// Every rich component's newest value.
#[derive(Default)]
pub struct RichValues {
    pub values: FxHashMap<(NetId, usize), RichValue>,
    /// The last send at which any of them changed.
    pub changed: SendNumber,
    pub oversized: u64,
    /// Components with an audience that were on an entity that nobody is sent, until that is reported.
    pub unsendable: ComponentSet,
    /// Working memory, kept while some value needs that much on every send.
    lanes: Vec<i32>,
}

fn fits(component_type: &ComponentType, lanes: &[i32]) -> bool {
    let schema = &component_type.schema;
    let packs_small = || {
        let mut bits = BitWriter::default();
        schema.pack(lanes, None, None, &mut bits);
        bits.as_bytes().len() <= MAX_MESSAGE_BYTES
    };
    let is_surely_small = schema.most_bits(lanes) <= MAX_MESSAGE_BYTES * 8;
    lanes.len() <= component_type.most_lanes() && (is_surely_small || packs_small())
}

impl RichValues {
    pub fn capture(&mut self, rules: &Rules, world: &World, send: SendNumber) {
        let mut entities = Vec::new();
        let mut lanes = std::mem::take(&mut self.lanes);
        let before = self.values.len();
        for component in rules.rich.iter() {
            let component_type = &rules.components[component];
            component_type.read_all(world, None, &mut entities, None);
            for entity in entities.drain(..) {
                let id = world.get::<&NetId>(entity).map(|id| *id).unwrap_or_default();
                let value = self.values.entry((id, component)).or_default();
                value.met = send;
                value.packings.get_mut().unwrap_or_else(PoisonError::into_inner).retain(is_in_use);
                if !value.stamp.is_empty() && !send.0.is_multiple_of(component_type.period.into()) {
                    continue;
                }
                lanes.clear();
                component_type.read_stamp(world, entity, &mut lanes);
                if value.stamp == lanes && value.changed > SendNumber(0) {
                    continue;
                }
                value.stamp.clone_from(&lanes);
                lanes.clear();
                component_type.read(world, entity, &mut lanes);
                component_type.schema.settle(&mut lanes);
                if *value.lanes == lanes && value.changed > SendNumber(0) {
                    continue;
                }
                if rules.restricted.has(component) && !rules.is_public(world, entity) {
                    self.unsendable = self.unsendable.with(component);
                }
                let is_oversized = !fits(component_type, &lanes);
                if is_oversized && !value.is_oversized {
                    self.oversized += 1;
                    tracing::error!(
                        component = component_type.key.name,
                        most_bytes = MAX_MESSAGE_BYTES,
                        most_numbers = component_type.most_lanes(),
                        "too large to send"
                    );
                }
                value.lanes = lanes.as_slice().into();
                value.is_oversized = is_oversized;
                value.packings = Mutex::default();
                value.changed = send;
                self.changed = send;
            }
        }
        self.values.retain(|_, value| value.met == send);
        if self.values.len() != before {
            self.changed = send;
        }
        if self.values.values().any(|value| value.stamp.len() * 2 >= lanes.capacity()) {
            self.lanes = lanes;
        }
    }
}

/// Whether some client may still need it.
fn is_in_use((previous, _): &SharedPacking) -> bool {
    previous.as_ref().is_none_or(|previous| previous.strong_count() > 0)
}
