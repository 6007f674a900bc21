//! A replicated component with its Rust type erased.

use super::error::GameError;
use super::storage::{DerivedStorage, Storage};
use hecs::{Entity, World};
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;
use tickwire_wire::{MAX_VALUE_LANES, Schema, Tween, TypeKey, Wire};

/// A component with more lanes than this goes on the stream, unless it is predicted, claimed or interpolated.
const MOST_DATAGRAM_LANES: usize = 128;
const MOST_PREDICTED_LANES: usize = 8_192;

#[derive(Clone)]
pub(crate) struct ComponentType {
    pub key: TypeKey,
    pub schema: Schema,
    pub tween: Tween,
    pub predicted: bool,
    pub interpolated: bool,
    pub nearby: bool,
    pub own: bool,
    pub claimed: bool,
    /// Whether it has an audience.
    pub restricted: bool,
    /// The sends between two captures of it.
    pub period: u32,
    pub storage: Arc<dyn Storage>,
}

impl Deref for ComponentType {
    type Target = dyn Storage;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &*self.storage
    }
}

impl ComponentType {
    /// The one registration, which a derived type and one declared at run time both end in.
    pub fn new(key: TypeKey, schema: Schema, storage: Arc<dyn Storage>) -> Self {
        Self {
            key,
            tween: Tween::new(&schema),
            schema,
            predicted: false,
            interpolated: false,
            nearby: false,
            own: false,
            claimed: false,
            restricted: false,
            period: 1,
            storage,
        }
    }

    pub fn of<C: Wire>() -> Result<Self, GameError> {
        Ok(Self::new(TypeKey::of::<C>(), Schema::of::<C>()?, Arc::new(DerivedStorage::<C>(PhantomData))))
    }

    /// Sets or inserts the component.
    #[inline]
    pub fn write(&self, world: &mut World, entity: Entity, lanes: &[i32]) {
        if !self.overwrite(world, entity, lanes) {
            self.insert(world, entity, lanes);
        }
    }

    /// Whether a client's own steps may change it.
    pub fn is_stepped(&self) -> bool {
        self.predicted || self.claimed
    }

    /// The most lanes in a rich value. Prediction keeps a copy for each tick.
    pub fn most_lanes(&self) -> usize {
        if self.predicted { MOST_PREDICTED_LANES } else { MAX_VALUE_LANES }
    }

    /// Whether its values go on the reliable stream, so that datagrams carry at most its presence and its version.
    pub fn is_rich(&self) -> bool {
        let large = self.schema.lanes > MOST_DATAGRAM_LANES;
        self.restricted || !self.schema.is_fixed() || large && !self.is_stepped() && !self.interpolated
    }
}
